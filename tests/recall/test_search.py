import json
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from actors.agents.rendering import MAX_ANSWER_CHARACTERS, compact
from bench.rig.browsing import memory_socket
from tests.hub.browser import connected
from tests.hub.running import until
from tests.journeys.rig import files_with, paired, recording
from tests.recall.rig import added, ago, imported, search, titles, visit

BOOTS, SOCKS, RAMEN, CATS = "Waterproof hiking boots", "Wool socks", "味噌ラーメンの作り方", "幼猫粮推荐"


async def test_words_are_found_as_people_spell_them(hub):
    # Dated here, since midnight may have passed since this file was read.
    await imported(
        hub,
        visit("https://www.outfitter.com/boots", BOOTS, "Leather uppers and a Vibram sole.", days=40),
        visit("https://shop.knitwear.org/socks", SOCKS, "They go well with boots.", days=3),
        visit("https://ryouri.jp/1", RAMEN, days=20),
        visit("https://mao.cn/1", CATS, days=21),
    )
    for query, expected in {
        "boot": [BOOTS, SOCKS],
        "that site where I saw hikes": [BOOTS],
        "waterprof": [BOOTS],
        "hikng": [BOOTS],
        "waterprufe": [BOOTS],
        "vibr": [BOOTS],
        "knitwear": [SOCKS],
        "ラーメンを作る": [RAMEN],
        "猫": [CATS],
        "boots 3 days ago": [SOCKS],
        "what did I look at 20 days ago": [RAMEN],
        "'); DROP TABLE items; -- \\ % \0 \ud800": [],
    }.items():
        assert await titles(hub, query.encode(errors="replace").decode()) == expected, query
    assert await titles(hub, "boots", site="https://www.outfitter.com/") == [BOOTS]
    assert await titles(hub, "boots", site="knitwear.org") == [SOCKS]
    assert await titles(hub, "boots", since=ago(days=10)) == [SOCKS]
    assert await titles(hub, "boots", until=ago(days=40)[:10]) == [BOOTS]
    assert await titles(hub, "boots", limit=1) == [BOOTS]

    found = await search(hub, "vibram soles yesterday")
    assert found["items"][0]["pages"] == [{"url": "https://www.outfitter.com/boots", "title": BOOTS}]
    assert found["items"][0]["excerpt"] == "Leather uppers and a Vibram sole."
    assert "from other times" in found["note"]
    assert "no embedding model" in found["note"]


async def test_a_faulty_search_names_its_argument(hub):
    for name, arguments in {
        "query": {"query": " "},
        "since": {"query": "a", "since": "soon"},
        "until": {"query": "a", "until": "2026-13-01"},
        "site": {"query": "a", "site": "not a host"},
        "limit": {"query": "a", "limit": 0},
    }.items():
        error = (await hub.call("memory_search", arguments))["error"]
        assert (error["code"], error["message"].partition(":")[0]) == ("INVALID_ARGUMENT", name)
    assert (await hub.call("memory_get", {"id": "j_1"}))["error"]["code"] == "INVALID_ARGUMENT"
    assert (await hub.request("GET", "/v1/memory/search?q=a&tz=../etc")).status_code == 400
    other = await hub.new_key(providers=["browser"])
    assert (await hub.request("GET", "/v1/memory/search?q=a", other["key"])).status_code == 403


async def test_yesterday_is_the_persons(hub):
    zone = ZoneInfo("Pacific/Kiritimati")
    midnight = datetime.now(zone).replace(hour=0, minute=0, second=0) - timedelta(days=1)
    for title, minutes in (("Kettle early", -5), ("Kettle late", 5)):
        await added(hub, title, time=(midnight + timedelta(minutes=minutes)).astimezone(UTC).isoformat())
    async with memory_socket(hub.url, (await paired(hub))["token"], timeZone=zone.key):
        assert await titles(hub, "kettle yesterday") == ["Kettle late"]
        assert await titles(hub, "kettle", until=f"{midnight - timedelta(days=1):%F}") == ["Kettle early"]


async def test_an_open_journey_is_found_as_it_grows(hub):
    async with recording(hub) as person:
        tab = person.tab().search("copper kettle")
        await person.sync()
        (item,) = (await search(hub, "kettles"))["items"]
        assert item["open"]
        tab.go("https://teashop.example/1", "Whistling stovetop model")
        await person.sync()
        assert [found["id"] for found in (await search(hub, "whistle"))["items"]] == [item["id"]]
        (item,) = (await search(hub, "copper kettle"))["items"]
        assert [page["title"] for page in item["pages"]] == [
            "Whistling stovetop model",
            "copper kettle - Search",
        ]


async def test_a_send_and_its_message_are_found_together(hub):
    async with recording(hub) as person:
        tab = person.tab().go("https://mail.google.com/mail/u/0/", "Inbox", how="typed", stay=60)
        tab.do("send")
        sent_at = person.browsing.now + 20_000
        await person.idle()
        person.tab().search("garden hose")
        await person.idle()
    await added(hub, "Lease renewal", "Dear landlord", source="mail", namespace="mail/Sent", time=sent_at)
    await added(hub, "Newsletter", source="mail", namespace="mail/INBOX", time=ago(days=2))
    send = "Sent a message on google.com"

    assert await titles(hub, "the landlord") == ["Lease renewal", send]
    assert (await titles(hub, "did I send that email?"))[:2] == [send, "Lease renewal"]
    assert await titles(hub, "mail", namespace="sent") == ["Lease renewal"]
    assert await titles(hub, "garden hose") == ["garden hose"]


async def test_an_empty_result_says_what_is_not_recorded(hub):
    assert "no browser has the Memory extension" in (await search(hub, "kettle"))["note"]
    assert not list((hub.data / "memory").glob("*.duckdb"))
    async with recording(hub) as person:
        await person.set(
            level="sites",
            pausedUntil="resumed",
            categories={"shopping": False},
            siteRules={"diary.org": "never"},
        )
    found = await search(hub, "kettle")
    assert found["items"] == []
    for words in ("level sites", "paused", "shopping", "1 site has the rule never", "banks"):
        assert words in found["note"]
    assert "diary" not in found["note"]
    assert "Nothing of this site" in (await search(hub, "kettle", site="diary.org"))["note"]


async def test_a_finished_task_is_found_until_its_browser_is_forgotten(hub):
    async with connected(hub):
        task = (await hub.call("browser_start_task", {"goal": "Renew the parking permit"}))["data"]["taskId"]
        assert await titles(hub, "parking") == []
        summary = "Paid for zone Quillfeather; receipt to ann@example.org"
        await hub.call("browser_end_task", {"taskId": task, "outcome": "done", "summary": summary})
        for query in ("parking", "quillfeather"):
            (item,) = (await search(hub, query))["items"]
            assert (item["id"], item["kind"], item["outcome"]) == (task, "task", "done")
        assert "ann@" not in item["summary"]
        (browser,) = (await hub.ask("GET", "/v1/browsers"))["browsers"]
        await hub.ask("DELETE", f"/v1/browsers/{browser['id']}?forget=true")
    assert await titles(hub, "parking") == []


async def test_answers_are_bounded_and_the_rest_can_be_reached(hub):
    text = " ".join(f"line{number}" for number in range(700))
    long = [
        visit(f"https://long.org/{n}", f"Chapter {n}", f"opening{n} {text}", days=9, seconds=-30 * n)
        for n in range(6)
    ]
    many = [
        visit(f"https://many.org/{n}/{'x' * 90}", f"Teapot {n} {'é' * 90}", hours=n + 1) for n in range(90)
    ]
    await imported(hub, *long, *many)

    async def pages_of(tool, arguments):
        cursor = None
        while True:
            answer = await hub.call(tool, arguments | {"cursor": cursor})
            assert len(compact(answer)) <= MAX_ANSWER_CHARACTERS
            yield answer["data"]
            if not (cursor := answer["data"].get("nextCursor")):
                return

    answer = await hub.call("memory_search", {"query": "teapot", "limit": 500})
    assert len(compact(answer)) <= MAX_ANSWER_CHARACTERS
    assert "more did not fit" in answer["data"]["note"]

    listed = [
        item
        async for data in pages_of("memory_timeline", {"since": ago(days=5), "until": ago(days=0)})
        for item in data["items"]
    ]
    assert [item["title"].split()[1] for item in listed] == [str(n) for n in reversed(range(90))]

    (item,) = (await search(hub, "opening4"))["items"]
    assert item["pages"][0]["url"] == "https://long.org/4"
    excerpts = {}
    async for data in pages_of("memory_get", {"id": item["id"]}):
        for page in data["item"]["pages"]:
            assert page["url"] in excerpts or len(page["excerpt"]) >= 2000
            excerpts[page["url"]] = excerpts.get(page["url"], "") + page["excerpt"]
    whole = (await hub.ask("GET", f"/v1/memory/items/{item['id']}"))["item"]
    assert excerpts == {page["url"]: page["excerpt"] for page in whole["pages"]}


async def test_an_item_is_redacted_counted_once_and_stays_forgotten(hub):
    note = {
        "time": "2026-01-05T10:00:00Z",
        "url": "https://notes.example/7?access_token=abcdef0123456789abcdef",
    }
    text = "Zanzibarwood shelves; card 4242 4242 4242 4242, bob@example.org"
    first = await added(hub, "Carpenter", text, **note)
    assert (await added(hub, "Carpenter", text, **note)) == first | {"added": 0, "duplicates": 1}
    found = json.dumps(await search(hub, "zanzibarwood"))
    assert "Zanzibarwood shelves" in found
    assert not files_with(hub.data, "4242 4242", "bob@", "abcdef0123")
    assert files_with(hub.data, "zanzibarwood")

    await hub.ask("DELETE", f"/v1/memory/items/{first['id']}")
    assert (await added(hub, "Carpenter", text, **note))["added"] == 0
    assert await titles(hub, "zanzibarwod") == []

    async def gone():
        return not files_with(hub.data, "zanzibarwood", "carpent")

    await until(gone)
    faulty = await hub.request("POST", "/v1/memory/items", json={"source": "a", "title": "b", "time": "noon"})
    assert (faulty.status_code, faulty.json()["error"]["message"][:5]) == (400, "time:")


async def test_the_command_prints_text_as_text(hub):
    await added(hub, "Kettle \x1b[2J\u202e sale", url="https://tea.example/kettle")
    done = await hub.run("recall", "a", "kettle")
    assert done.stdout.splitlines()[:3:2] == [
        r"Kettle \u001b[2J\u202e sale",
        "  https://tea.example/kettle",
    ]
    assert "no embedding model" in done.stderr

import json

import trio

from tests.journeys.rig import files_with, recording
from tests.recall.rig import added, ago, imported, search, titles, visit

SPELL = (
    visit("https://duckduckgo.com/?q=copper+kettle", "copper kettle at DuckDuckGo", hours=30),
    visit(
        "https://tea.example/1?token=abcdef0123456789abcdef", "Whistler", "Ring +1 415 555 2671", hours=29.99
    ),
    visit("https://www.chase.com/accounts", "Savings balance", hours=29.98),
    visit("https://diary.org/today", "Dear diary", hours=29.97),
    visit("chrome://settings/", "Settings", hours=29.96),
    visit("https://garden.example/hose", "Garden hose", hours=20),
)


def counts(answer):
    return [answer[name] for name in ("imported", "duplicates", "withheld", "journeys")]


async def test_an_import_passes_the_rules_counts_once_and_leaves_out_what_was_forgotten(hub):
    async with recording(hub) as person:
        await person.set(siteRules={"diary.org": "never"})
    answers = []

    async def send():
        answers.append(counts(await imported(hub, *SPELL)))

    async with trio.open_nursery() as nursery:
        nursery.start_soon(send)
        nursery.start_soon(send)
    assert answers == [[3, 0, 3, 2], [0, 3, 3, 0]]
    (item,) = (await search(hub, "whistler"))["items"]
    assert (item["title"], item["sites"]) == ("copper kettle", ["duckduckgo.com", "tea.example"])
    assert not files_with(hub.data, "Savings", "chase", "Dear diary", "555 2671", "abcdef0123")

    trace = await hub.ask("GET", "/v1/trace")
    await imported(hub, *SPELL)
    assert await hub.ask("GET", "/v1/trace") == trace

    await hub.ask("DELETE", f"/v1/journeys/{item['id']}")
    assert counts(await imported(hub, *SPELL)) == [0, 3, 3, 0]
    assert await titles(hub, "copper kettle") == []


async def test_what_the_extension_recorded_is_not_imported_again_even_once_forgotten(hub):
    async with recording(hub) as person:
        began = person.browsing.now
        person.tab().go("https://tea.example/kettle?ref=1", "Copper kettle", how="typed")
        await person.idle()
        (journey,) = await person.journeys()
    same = {"url": "https://tea.example/kettle?ref=1#top", "title": "Copper kettle", "time": began - 900}
    assert counts(await imported(hub, same)) == [0, 1, 0, 0]
    await hub.ask("DELETE", f"/v1/journeys/{journey['id']}")
    assert counts(await imported(hub, same)) == [0, 1, 0, 0]
    assert counts(await imported(hub, same | {"time": began - 3_600_000})) == [1, 0, 0, 1]


async def test_a_forgotten_journey_does_not_come_back_by_the_visits_that_were_no_steps(hub):
    async with recording(hub) as person:
        tab, history = person.tab(), []
        for path, seconds in (("kettle", 60), ("glance", 1), ("lids", 60), ("kettle", 60)):
            history.append({"url": f"https://tea.example/{path}", "title": path, "time": person.browsing.now})
            tab.go(history[-1]["url"], path, stay=seconds)
        await person.idle()
        (journey,) = await person.journeys()
    await hub.ask("DELETE", f"/v1/journeys/{journey['id']}")
    assert counts(await imported(hub, *history)) == [0, 4, 0, 0]


async def test_an_import_keeps_no_sign_in_page_and_no_shipping_section(hub):
    order = "Thank you for your order\nKettle £30.00\nShipping\nAda Zqmark\n12 Acacia Road\nTotal £30.00"
    answer = await imported(
        hub,
        visit("https://tea.example/account", "Log in | Zqmark", hours=3),
        visit("https://tea.example/wiki/Login", "Login - Teapedia", hours=2),
        visit("https://tea.example/done", "Done", order, hours=1),
    )
    await added(
        hub, "Dispatched", "It has left.\n\nDelivery address:\n\nAda Zqmark\nLeeds\n\nEnjoy the teapot."
    )
    assert counts(answer) == [2, 0, 1, 2]
    kept = ("Teapedia", "Kettle £30.00", "Total £30.00", "Enjoy the teapot")
    assert {text for _, text in files_with(hub.data, "zqmark", "Acacia", *kept)} == set(kept)
    totals = (await hub.ask("GET", "/v1/trace/stats?by=kind"))["rows"]
    assert {row["key"]: row["removals"] for row in totals} == {"page": 1, "shipping or contact details": 1}


async def test_a_faulty_body_or_visit_gets_its_cause(hub):
    async def refusal(content, key=None):
        response = await hub.request("POST", "/v1/memory/import", key, content=content)
        return response.status_code, response.json().get("error", {}).get("message", "")[:26]

    assert await refusal("{") == (400, "The body is not valid JSON")
    assert await refusal("[]") == (400, "visits: should be a list o")
    assert await refusal('{"visits": [{}]}') == (400, "No visit can be read: visi")
    assert (await refusal('{"visits": []}', hub.key))[0] == 403
    assert (await refusal('{"visits": []}'.ljust(10_000_000)))[0] == 200
    assert (await refusal('{"visits": []}'.ljust(11_000_000)))[0] == 413

    good = visit("tea.example/\ud800", "Half \ud800 a pair \0", days=1)
    faulty = [
        7,
        good | {"url": "no address"},
        good | {"time": "noon"},
        good | {"title": []},
        good | {"time": 1e308},
        good | {"url": "http://[x"},
    ]
    response = await hub.request("POST", "/v1/memory/import", content=json.dumps({"visits": [*faulty, good]}))
    assert [entry["reason"].partition(":")[0] for entry in response.json()["rejected"]] == [
        "url",
        "url",
        "time",
        "title",
        "time",
        "url",
    ]
    assert counts(response.json()) == [1, 0, 0, 1]


async def test_the_command_reports_bad_rows_by_their_line(hub, tmp_path):
    rows = [
        "URL;Time;Title",
        f"https://tea.example/;{ago(days=2)};Kettles",
        "https://a.example/;noon;",
        f"nowhere;{ago(days=1)};",
    ]
    (tmp_path / "h.csv").write_text("\n".join(rows))
    done = await hub.run("import-history", str(tmp_path / "h.csv"))
    assert (done.returncode, done.stdout) == (0, "Imported 1 visit as 1 journey. Left out: 2 unreadable.\n")
    assert [line[:14] for line in done.stderr.splitlines()[:2]] == ["Skipped line 3", "Skipped line 4"]
    assert await titles(hub, "kettle") == ["Kettles"]

"""One spell of browsing gives the same journeys at each level, and whatever fails on the way."""

import signal
from contextlib import ExitStack

import pytest
import trio

from bench.rig.site import redirect, serve_site
from hub.cli import unpacked
from tests.capture import web
from tests.capture.person import LEAST_STAY_MS, MEMORY, at_the_browser, capturing
from tests.e2e.cdp import until
from tests.hub.clients import call, over_http

PROSE = "A stiff sole and a high cuff suit rocky ground, where a light shoe would bruise the foot."
BUY = """<h1>Trail boots</h1><p>£89.00</p><p>Questions? help@gear.example</p>
<form method=post action=/buy><button id=buy>Buy now</button></form>"""
QUESTIONS = ("that gear site with the hiking boots", "did I send that email?", "bruise the foot")

JOURNEYS = [
    (
        "Compared salomon hiking boots and merrell hiking boots",
        [
            ("find.example", "Results", "search"),
            ("review.example", "Boots tested", "same_tab"),
            ("find.example", "Results", "shared_word"),
            ("gear.example", "Trail boots", "same_tab"),
            ("gear.example", "Order placed", "same_tab"),
        ],
    ),
    ("pasta carbonara recipe", [("find.example", "Results", "unrelated_search")]),
    ("Sent a message on post.example", [("post.example", None, "visit")]),
    ("Clips", [("tube.example", "Clips", "visit"), ("tube.example", "Lacing boots", "same_tab")]),
]
REMOVALS = {"token": 1, "shipping or contact details": 2, "page content": 1}
SITES = [
    (
        "Visited find.example, review.example and gear.example",
        [
            ("find.example", None, "visit"),
            ("review.example", None, "same_tab"),
            ("gear.example", None, "same_tab"),
        ],
    ),
    ("Visited post.example", [("post.example", None, "visit")]),
    ("Visited tube.example", [("tube.example", None, "visit")]),
]

A_DAY_BEHIND_AND_AN_HOUR_LATER = """new Promise((moved) => {
  const [hour, now] = [3_600_000, Date.now];
  Date.now = () => now() - 24 * hour;
  indexedDB.open("memory").onsuccess = ({ target: { result: database } }) => {
    const writing = database.transaction("events", "readwrite");
    writing.objectStore("events").openCursor().onsuccess = ({ target: { result: cursor } }) => {
      cursor?.update({ ...cursor.value, at: cursor.value.at - 25 * hour });
      cursor?.continue();
    };
    writing.oncomplete = () => moved();
  };
})"""


def lay_out(site):
    review = site.page(f"<h1>Boots tested</h1><p>{PROSE}", "/review", "www.review.example", "Boots tested")
    shop = site.page(BUY, "/boots", "www.gear.example", "Trail boots")
    results = f"<h3><a id=one href={review}?token=s3cr3tvalue>Tested</a></h3>"
    results += f"<h3><a id=two href={shop}>Shop</a></h3>"
    site.page(results, "/search", title="Results")
    confirmation = web.CONFIRMATION.format(name="Ada", street="12 Acacia Road", contact="Front desk")
    site.page(confirmation, "/thanks", title="Order placed")
    site.route("/buy", redirect("/thanks"))
    site.page(web.MAIL.format(received="Hello"), "/inbox")
    site.page("<h1>Balance</h1>", "/accounts")
    site.page(web.SIGN_IN, "/welcome", title="Sign in")
    app = web.APP.format(route="/clips/lacing", first="Clips", second="Lacing boots", body=web.PLAYER)
    site.page(app, "/clips", title="Clips")


async def change_tabs(person):
    old = person.tab
    await person.new_tab()
    await old.close()


async def spell(person, midway):
    site, reads = person.site, person.level == "reading"

    def search(words):
        return person.go(site.url(f"/search?q={words}", "find.example"))

    await person.stay(search("salomon+hiking+boots"))
    await person.stay(person.click("#one"))
    if reads:
        await person.excerpt("/review")
    await person.stay(search("merrell+hiking+boots"))
    await midway(search("pasta+carbonara+recipe"))
    await person.stay(search("salomon+hiking+boots"))
    await person.stay(person.click("#two"))
    if reads:
        await person.excerpt("/boots")
    await person.stay(person.click("#buy"))
    if person.level != "sites":
        await person.recorded("order")

    await change_tabs(person)
    await person.go(site.url("/accounts", "www.acmebank.example"))
    await person.go(site.url("/welcome", "id.example"))
    await person.worker.wait(
        "chrome.storage.session.get().then((all) => /a sign-in/.test(JSON.stringify(all)))"
    )
    await person.stay(person.go(site.url("/inbox", "mail.post.example")))
    await person.type("#to", "grace@example.org")
    await person.type("#body", "See you at six")
    await person.click("#send")

    await change_tabs(person)
    await person.stay(person.go(site.url("/clips", "tube.example")))
    await person.stay(person.click("#next"))
    await person.click("#play")
    await person.tab.wait("v.currentTime > 0.2")
    await person.tab.close()
    if person.level != "sites":
        await person.recorded("media", count=2)
    await person.recorded("leave", "tube.example", count=2)


async def with_faults(person):
    """The hub dies with a batch unanswered, and then the worker. The rest is browsed offline."""
    up = person.rig.up

    async def break_both(next_page):
        assert await person.worker.eval("tapped.frames.length")
        up.end(signal.SIGKILL)
        killed = person.worker.target_id
        await person.events()
        await person.worker.close()
        await until(lambda: _is_gone(person, killed))
        await next_page
        await person.tab.wait(
            f"performance.now() > {LEAST_STAY_MS} + performance.timing.responseEnd - performance.timeOrigin"
        )
        await person.tap()

    up.send_signal(signal.SIGSTOP)
    try:
        await spell(person, break_both)
    finally:
        up.end(signal.SIGKILL)
    await person.worker.eval(A_DAY_BEHIND_AND_AN_HOUR_LATER)
    await person.worker.eval(
        "self.afterSend = (socket, frame) => frame.length > 1000 && (self.afterSend = socket.close())"
    )
    await trio.to_thread.run_sync(up.start)
    assert (await person.frames()).count(b"Order placed") == 2


async def _is_gone(person, target_id):
    return all(target["targetId"] != target_id for target in await person.cdp.targets(MEMORY))


async def outline(person):
    journeys = [
        (found["title"], [(step["site"], step["title"], step["reason"]["code"]) for step in found["steps"]])
        for found in await person.journeys()
    ]
    kinds = (await person.rig.admin("GET", "/v1/trace/stats?by=kind"))["rows"]
    return journeys, {row["key"]: row["removals"] for row in kinds if row["removals"]}


async def recalled(person):
    """The best answer to each question, as an agent gets it."""
    async with over_http(person.rig.hub, "auto") as agent:
        answers = [await call(agent, "memory_search", {"query": query}) for query in QUESTIONS]
        boots, mail, words = (answer["data"]["items"][:1] for answer in answers)
        whole = await call(agent, "memory_get", {"id": boots[0]["id"]})
    found = [[(item["title"], item.get("outcome")) for item in best] for best in (boots, mail, words)]
    return found, PROSE in str(whole["data"]["item"])


@pytest.mark.slow
async def test_a_spell_of_browsing(tmp_path):
    seen, answers = {}, {}

    async def browse(name, level):
        up = capturing(tmp_path / name, level)
        stack.callback(up.close)
        await trio.to_thread.run_sync(up.start)
        async with at_the_browser(up, site) as person:
            person.level = level
            await (spell(person, person.stay) if name == level else with_faults(person))
            seen[name] = await outline(person)
            answers[name] = await recalled(person)

    unpacked.built()  # Or all four would build the extensions at once.
    with serve_site() as site, ExitStack() as stack:
        lay_out(site)
        async with trio.open_nursery() as nursery:
            for level in ("sites", "journeys", "reading"):
                nursery.start_soon(browse, level, level)
            nursery.start_soon(browse, "faulty", "journeys")

    assert seen["sites"] == (SITES, {})
    assert seen["journeys"] == (JOURNEYS, REMOVALS)
    assert seen["faulty"] == seen["journeys"]
    assert seen["reading"] == (JOURNEYS, REMOVALS | {"email address": 1})
    boots, mail = [(JOURNEYS[0][0], "ordered")], [(JOURNEYS[2][0], "sent_message")]
    assert answers["reading"] == ([boots, mail, boots], True)
    assert answers["journeys"] == answers["faulty"] == ([boots, mail, []], False)
    assert (answers["sites"][0][0][0][0], answers["sites"][1]) == (SITES[0][0], False)

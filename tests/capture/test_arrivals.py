"""How the person came to a page: redirects, reloads, the back button and an app's routes."""

from tests.capture import web


async def test_how_each_page_was_reached(person):
    site = person.site
    app = web.APP.format(route="/second", first="First", second="Second", body="<p>The second route.")
    canonical = "<script>setTimeout(() => history.replaceState(null, '', '/first?utm_source=x'), 50)</script>"
    site.page(app + canonical, "/entry", title="First")
    hop = site.page("<script>location.replace('/entry')</script>", "/hop", "short.example")
    start = await person.visit(f"<a id=on href={hop}?token=zqmark1>On</a>", host="start.example")
    await person.click("#on")
    await person.recorded("visit", "/first")
    await person.arriving(person.click("#next"))
    assert await person.excerpt("/second") == "Second\nThe second route."
    await person.arriving(person.tab.eval("history.go(-2)"))
    await person.arriving(person.tab.send("Page.reload"))

    visits = await person.events("visit")
    assert [(visit["how"], visit.get("title")) for visit in visits if visit["url"] == start] == [
        ("typed", "Page"),
        ("back", "Page"),
        ("reload", "Page"),
    ]
    first, second = visits[-4:-2]
    assert (first["title"], second["title"], second["how"]) == ("First", "Second", "route")
    assert [visit["ledBy"] for visit in visits[1:]] == [visit["page"] for visit in visits[:-1]]
    events = await person.events()
    assert "zqmark" not in str(events)
    assert [removal["kind"] for event in events for removal in event.get("removals", [])] == ["token"]


async def test_a_link_and_its_page_s_time_are_kept_though_the_last_report_is_lost(person):
    deaf = """<script>for (const type of ["pagehide", "visibilitychange"])
        addEventListener(type, (event) => event.stopImmediatePropagation(), true)</script>"""
    onward = person.site.page("There", host="there.example")
    url = await person.visit(f"{deaf}<a id=on href={onward}>Onward</a>")
    await person.arriving(person.click("#on"))
    assert await person.told("link", "text", on=url) == [("Onward",)]
    assert await person.events("time", on=url)

"""Every page and dialog: under axe, by keyboard, at phone width, with hostile text, and for each role."""

import re

import pytest

from tests.e2e.console.driver import open_console, plain_browser
from tests.e2e.console.lived_in import ask_for_consent, lived_in
from tests.hub.running import hub_in_process

SHARED_PAGES = ["/access", "/access/members", "/access/collections", "/access/you"]
MARKUP = " <img id=ran src=x onerror=faults.push(1)>"
TEAM_WORDS = re.compile(r"\b(organi[sz]ation|project|collection|member)", re.IGNORECASE)


async def signed_in(hub, cdp, member="me", **options):
    link = (await hub.ask("POST", f"/v1/members/{member}/link"))["link"]
    console = await open_console(cdp, link, **options)
    if member != "me":
        await console.choose("Accept the invitation")
    await console.has("nav")
    return console


async def check(console, where):
    await console.settled()
    assert await console.violations() == [], where
    assert await console.missed_by_keyboard() == [], where
    await console.resize(360, 740)
    assert not await console.scrolls_sideways(), where
    await console.resize(1280, 800)
    assert not await console.page.eval("!!document.querySelector('#ran')"), where
    assert await console.faults() == [], where


async def check_dialog(console, opener):
    await console.choose(opener, "main")
    await console.has("dialog[open]")
    await check(console, opener)
    await console.press("Escape")
    await console.page.wait("!document.querySelector('dialog') && document.activeElement.ariaHasPopup")


@pytest.mark.slow
async def test_every_page(tmp_path):
    async with (
        hub_in_process(tmp_path / "data", embedding_model="none") as hub,
        plain_browser(tmp_path / "profile") as cdp,
    ):
        await check(await open_console(cdp, hub.url), "signed out")
        console = await signed_in(hub, cdp)
        links = "[...document.querySelectorAll('nav[aria-label=Pages] a')]"
        pages = await console.page.eval(f"{links}.map((link) => link.pathname.replace('/console', ''))")
        assert "/access" in pages
        for path in pages:
            await console.visit(path)
            await check(console, f"{path}, empty")
            assert not TEAM_WORDS.search(await console.text()), path

        async with lived_in(hub, MARKUP) as details:
            await check_lived_in(hub, console, pages, details)
            await check_roles(hub, cdp, console, details)
            await check_settling(hub, console)
        for path in SHARED_PAGES:
            await console.visit(path)
            await check(console, path)
        await check_warnings(hub, cdp, console)


async def check_warnings(hub, cdp, console):
    """Where someone else could use a browser that is paired next."""
    await hub.ask("POST", "/v1/collections", {"name": "desk"})
    await console.visit("/browsers")
    await console.lacks("nobody's own")
    await console.select("Collection", "desk")
    await console.shows("nobody's own")
    sent = await open_console(cdp, (await hub.ask("POST", "/v1/members/me/link"))["link"], stranger=True)
    await sent.shows("only if you made this link yourself")


async def check_lived_in(hub, console, pages, details):
    await console.visit(await ask_for_consent(hub, f"Notes{MARKUP}"))
    await console.shows(MARKUP.strip())
    await check(console, "consent")
    assert not TEAM_WORDS.search(await console.text())

    for path in pages + details:
        await console.visit(path)
        await console.shows("shop.example" if path == "/sites" else MARKUP.strip(), "main")
        await check(console, path)
        assert not TEAM_WORDS.search(await console.text()), path
    await console.visit("/agents")
    await check_rules(hub, console)
    for path, opener in [("/access", "New key"), ("/access", "Delete"), (details[0], "Disconnect")]:
        await console.visit(path)
        await check_dialog(console, opener)


async def check_rules(hub, console):
    await console.type("Site to add to Always allowed", "https://Rail.example/fares")
    await console.press("Enter")
    await console.shows("rail.example", "[data-setting=alwaysAllowed] ul")
    await console.choose("Claude Code", "[data-setting=showsApprovals]")
    await console.has("[data-setting=showsApprovals] [aria-checked=true]")
    assert (await hub.settings(sensitiveSites=True))["alwaysAllowed"] == ["rail.example"]
    await console.has("[data-setting=sensitiveSites] [aria-checked=true]")
    trusted = [key["name"] for key in (await hub.ask("GET", "/v1/keys"))["keys"] if key["showsApprovals"]]
    assert trusted == [f"Claude Code{MARKUP}"]


async def check_settling(hub, console):
    await console.visit("/agents")
    await console.choose("It did not")
    await console.shows("Nothing is in doubt")
    (effect,) = [one for one in (await hub.ask("GET", "/v1/effects"))["effects"] if one.get("settledBy")]
    assert (effect["state"], effect["settledBy"]) == ("not_executed", "person")


async def offered_to(console, paths, hidden=None):
    """The names of all controls on these pages, none of which shows a refusal."""
    names = set()
    for path in paths:
        await console.visit(path)
        names |= set(await console.controls())
        assert await console.page.eval("document.querySelector('.problem')?.innerText") is None, path
        assert not (hidden and re.search(hidden, await console.text())), path
    assert await console.faults() == []
    return names


async def check_roles(hub, cdp, own_console, details):
    """The person, and three members who look at the person's collection."""
    paths, offered = ["/", "/browsers", "/agents", *details, "/access/collections"], {}
    for role in ("viewer", "developer", "admin"):
        member = await hub.ask("POST", "/v1/members", {"name": f"A {role}{MARKUP}", "role": role})
        console = await signed_in(hub, cdp, member["id"], stranger=True)
        await console.select("Collection", "me")
        offered[role] = await offered_to(
            console, paths, role != "admin" and "Kettle|58.60|hiking|Delivery is"
        )
        if role == "viewer":
            await check_recovery(hub, console, member["id"])
        await console.page.close()
    offered["person"] = await offered_to(own_console, paths)

    def roles_with(words):
        return [role for role, names in offered.items() if any(name.startswith(words) for name in names)]

    assert roles_with("Forget") == ["developer", "admin", "person"]
    for tightening in (
        "Disconnect",
        "Let agents use",
        "Block",
        "Site to add to Blocked",
        "Invite",
        "New coll",
    ):
        assert roles_with(tightening) == ["admin", "person"], tightening
    for loosening in (
        "Pair",
        "Allow once",
        "It happened",
        "Add to Allowed",
        "Remove payroll",
        "Browser that",
    ):
        assert roles_with(loosening) == ["person"], loosening


async def check_recovery(hub, console, member_id):
    link = (await hub.ask("POST", f"/v1/members/{member_id}/link"))["link"]
    await console.page.send("Page.navigate", url=link)
    await console.shows("disconnects your browsers")
    await check(console, "recovery")
    await console.choose("Recover my access")
    await console.shows("Welcome to Pillion")
    await hub.ask("DELETE", f"/v1/members/{member_id}")
    await console.shows("Sign in to Pillion")

"""The Sites page, and the commands that show and share the same lessons."""

import json
import subprocess

import pytest

from actors import wire
from tests.e2e.console.driver import plain_browser
from tests.e2e.console.test_pages import check, check_dialog, signed_in
from tests.hub.browser import connected
from tests.hub.running import command_running, hub_in_process, read_until, sentence, until

MARKUP = "<img id=ran src=x onerror=faults.push(1)>"
SHOP = "https://shop.example/"


async def teach(hub, markup=MARKUP):
    async with connected(hub) as browser:
        listing = {"url": f"{SHOP}api/products/17", "method": "GET", "params": ["q"], "carried": True}
        adding = {"url": f"{SHOP}api/basket", "method": "POST", "fields": ["product", "quantity"]}
        answered = {"page": SHOP, "status": 200, "content_type": "application/json"}
        browser.send(
            wire.Observed(requests=[wire.SeenRequest(**one, **answered) for one in (listing, adding)])
        )

        async def mapped():
            return (await hub.ask("GET", "/v1/endpoints"))["endpoints"]

        await until(mapped)
    for gist in ("Orders ship in two days.", f"Orders ship in three days. {markup}"):
        await hub.call(
            "domain_remember", {"url": SHOP, "kind": "fact", "title": f"Delivery {markup}", "gist": gist}
        )
    steps = [
        {"name": "navigate", "arguments": {"url": "/search?q={{product}}"}},
        {"name": "click", "arguments": {"locator": {"role": "button", "name": f"Add {markup}"}}},
    ]
    saved = {"url": SHOP, "name": "add_to_basket", "description": f"Adds a product. {markup}"}
    assert (await hub.call("procedure_save", saved | {"params": ["product"], "steps": steps}))["ok"]


@pytest.mark.slow
async def test_the_person_reads_accepts_corrects_and_deletes(tmp_path):
    async with (
        hub_in_process(tmp_path / "data", embedding_model="none") as hub,
        plain_browser(tmp_path / "profile") as cdp,
    ):

        async def brief():
            return (await hub.ask("GET", f"/v1/site-memory/explanation?url={SHOP}"))["brief"]

        console = await signed_in(hub, cdp)
        await console.go("Sites")
        await teach(hub)
        await console.shows("1 to review")
        await check_dialog(console, "Import")
        await console.choose("shop.example", "main")
        for summary in ("1 earlier version", "2 steps"):
            await console.choose(summary)
        await console.shows("/api/products/:id")
        await check(console, "a site")
        await check_dialog(console, "Correct add_to_basket")
        assert "three days" not in await brief()

        await console.choose("Accept Delivery")
        await console.shows("Accepted by you")
        assert "three days" in await brief()
        await check_dialog(console, "Correct Delivery")
        await console.choose("Correct Delivery")
        await console.type("In short", "Four days in winter.")
        await console.choose("Save")
        await console.shows("Written by you")
        assert "Four days in winter." in await brief()
        await console.choose("Delete POST /api/basket")
        await console.choose("Delete")
        await console.lacks("/api/basket")
        await console.choose("Forget all")
        await console.choose("Delete")
        await console.shows("Nothing learned yet")
        assert await brief() == ""


async def test_watching_explaining_and_sharing(tmp_path):
    file = tmp_path / "lessons.json"
    async with hub_in_process(tmp_path / "data", embedding_model="none") as hub:
        async with command_running(hub.data, "watch", stdout=subprocess.PIPE) as watching:
            await teach(hub, "\x1b[31m")
            watched = await read_until(watching.stdout, b"proc_add_to_basket")
        assert "shop.example  mapped     GET /api/products/:id" in watched and "\x1b" not in watched
        explained = (await hub.run("explain", "www.shop.example", "--goal", "list products")).stdout
        assert "shares product with the goal" in explained and "held until you accept it" in explained

        await hub.run("lessons", "export", str(file))
        (lesson,) = json.loads(file.read_text())["lessons"]
        file.write_text(
            json.dumps([lesson, lesson | {"site": "b.example", "origin": "person"}, {"site": "c.example"}])
        )
        imported = await hub.run("lessons", "import", str(file))
        assert imported.stdout.startswith("Imported 1, already known 1, rejected 1.")
        assert (imported.returncode, imported.stderr[:27]) == (1, "Lesson 3: kind: is required")
        (theirs,) = (await hub.ask("GET", "/v1/lessons?site=b.example"))["lessons"]
        assert (theirs["status"], theirs["origin"]) == ("held", "agent")
        assert "line 1, column 2" in sentence(await hub.run("lessons", "import", "-", stdin=b"{"))

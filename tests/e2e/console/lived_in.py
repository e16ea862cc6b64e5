"""Fills a hub as use would. `mark` ends every text that a page, an agent or a person wrote."""

import base64
import hashlib
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta

import trio
from trio_websocket import ConnectionClosed, open_websocket_url

from actors import wire
from actors.agents.answers import Answer
from tests.fake_browser import FakeBrowser, claim_body, failed

ERRANDS = [
    ("waterproof hiking boots", "fellgear.example", "Ridgeline GTX boots, reviewed"),
    ("sleeper train to inverness", "rail.example", "Sleeper cabins and fares"),
    ("sourdough starter not rising", "crumb.example", "Why a starter stalls, and what helps"),
]
STEPS = [
    ("browser_navigate", {"url": "https://shop.example/"}),
    ("browser_observe_page", {}),
    ("browser_fill", {"elementRef": 1, "value": "kettle"}),
    ("browser_click", {"elementRef": 404}),
    ("browser_click", {"elementRef": 2}),
    ("browser_read_page", {}),
]


def scripted(mark):
    async def script(browser, command):
        ref = command.arguments.get("elementRef")
        if ref == 404:
            return failed("ELEMENT_NOT_FOUND")
        if ref == 500:
            await browser.until(wire.Committed, lambda sent: sent.action_id == command.action_id)
            return browser.disconnect()
        if ref == 402:
            text = f'shop.example: press "Pay £58.60{mark}"?'
            await browser.ask(command, "high", text=text, reason=f"It pays{mark}")
        return Answer(ok=True, verification="passed" if ref or "check" in command.arguments else "not_run")

    return script


@asynccontextmanager
async def fake_browser(hub, name, script):
    async def receive():
        try:
            return await socket.get_message()
        except ConnectionClosed:
            return None

    async def run(task_status):
        async with socket:
            await browser.run(socket.send_message, receive, task_status=task_status)

    code = (await hub.ask("POST", "/v1/pairing/codes"))["code"]
    claimed = await hub.ask("POST", "/v1/pairing/claim", claim_body(code, name[:20]) | {"name": name})
    browser = FakeBrowser(claimed["token"], script)
    address = hub.url.replace("http", "ws") + "/v1/browser/socket"
    async with open_websocket_url(address) as socket, trio.open_nursery() as nursery:
        await nursery.start(run)
        yield claimed["browserId"]
        nursery.cancel_scope.cancel()


async def pair_memory(hub, name):
    code = (await hub.ask("POST", "/v1/pairing/codes"))["code"]
    claim = claim_body(code, name[:20]) | {"name": name, "extension": "memory"}
    browser_id = (await hub.ask("POST", "/v1/pairing/claim", claim))["browserId"]
    await hub.ask("PATCH", f"/v1/browsers/{browser_id}/capture", {"level": "journeys"})


async def import_journeys(hub, count, mark=""):
    """Three pages each, and far enough apart to stay apart. The newest has only just ended."""
    visits, newest = [], datetime.now(UTC) - timedelta(seconds=30)
    for number in range(count):
        words, site, title = ERRANDS[number % len(ERRANDS)]
        start = newest - timedelta(minutes=45 * number)
        pages = [
            (f"https://www.google.com/search?q={words.replace(' ', '+')}", words),
            (f"https://{site}/{number}", title + mark),
            (f"https://{site}/{number}/more", f"More on {words}{mark}"),
        ]
        for step, (url, name) in enumerate(pages):
            visits.append(
                {"url": url, "title": name, "time": (start + timedelta(seconds=10 * step)).isoformat()}
            )
    for start in range(0, len(visits), 3000):
        await hub.ask("POST", "/v1/memory/import", {"visits": visits[start : start + 3000]})


async def ask_for_consent(hub, name):
    """Registers an app, and returns the path of the page to which it sends the person."""
    back = "http://127.0.0.1:1/callback"
    server = await hub.ask("GET", "/.well-known/oauth-authorization-server")
    body = {"client_name": name, "redirect_uris": [back], "token_endpoint_auth_method": "none"}
    client = (await hub.http.post(server["registration_endpoint"], json=body)).json()
    challenge = base64.urlsafe_b64encode(hashlib.sha256(b"v" * 43).digest()).decode().rstrip("=")
    query = {"client_id": client["client_id"], "redirect_uri": back, "response_type": "code"}
    query |= {"code_challenge": challenge, "code_challenge_method": "S256"}
    sent = await hub.http.get(server["authorization_endpoint"], params=query)
    return "/consent" + sent.headers["location"].partition("/consent")[2]


@asynccontextmanager
async def lived_in(hub, mark="", journeys=3):
    """Yields the paths of the pages that show one thing. A question waits throughout."""
    key = (await hub.new_key(name=f"Claude Code{mark}"))["key"]
    await hub.new_key("read", name="Research notes", providers=["memory"])
    await hub.settings(enabled=True, medium="allow", blockedSites=["payroll.example"])
    # Nothing is asked of this model.
    await hub.ask("PATCH", "/v1/assistant/settings", {"model": "small", "url": hub.url})
    await hub.ask("POST", "/v1/chats", {"title": f"My latest bill{mark}"})

    async def task(title, goal, steps, ending=None, **more):
        started = await hub.call(
            "browser_start_task", {"title": title + mark, "goal": goal + mark, **more}, key
        )
        named = {"taskId": started["data"]["taskId"]}
        for tool, arguments in steps:
            await hub.call(tool, arguments | named, key)
        if ending:
            await hub.call(
                "browser_end_task", {"outcome": ending[0], "summary": ending[1] + mark, **named}, key
            )
        return named

    async def keep_asking(named):
        body = {"name": "browser_click", "arguments": {"elementRef": 402, **named}}
        while True:  # Silence ends a question after 80 seconds, which is longer than the client would wait.
            (await hub.request("POST", "/v1/actions/call", key, json=body, timeout=None)).raise_for_status()

    async with fake_browser(hub, "Old desktop", scripted(mark)):
        lost = [STEPS[0], ("browser_click", {"elementRef": 500})]
        await task(
            "Renew the parking permit", "Renew it for a year", lost, ("failed", "The browser went away.")
        )
    name = f"Chrome on Mac{mark}"
    await pair_memory(hub, name)
    async with fake_browser(hub, name, scripted(mark)) as browser_id, trio.open_nursery() as nursery:
        await task(
            "Compare broadband prices", "Find the cheapest fibre offer", STEPS[:2], ("done", "Found three.")
        )
        checked = await task(
            "Order printer ink",
            "Put two black cartridges for the office printer into the basket",
            STEPS,
            ("done", "Two cartridges are in the basket, at £31.98."),
            successCriteria=[{"check": "text", "expected": "2 items"}],
        )
        waiting = await task("Kettle and mugs", "Buy the steel kettle and two mugs", STEPS[:3])
        await import_journeys(hub, journeys, mark)
        lesson = {"kind": "fact", "title": f"Delivery is free over £40{mark}", "gist": f"At checkout.{mark}"}
        await hub.call("domain_remember", {"url": "https://shop.example/", **lesson}, key)
        nursery.start_soon(keep_asking, waiting)
        await hub.approval()
        tasks = [f"/agents/tasks/{one['taskId']}" for one in (checked, waiting)]
        yield [f"/browsers/{browser_id}", "/sites/shop.example", *tasks]
        nursery.cancel_scope.cancel()

"""Forgetting, holding, expiry and the webhook."""

import base64
import hmac
import json
import signal
from contextlib import asynccontextmanager

import pytest
import trio

from actors.memory import webhook
from bench.rig.browsing import memory_socket
from storage import memory_files
from tests.hub.running import hub_in_process, hub_process, until
from tests.journeys.rig import files_with, recording

SECRETS = ("quokkafruit", "Wombatshire", "numbat-lane.org", "bilbyburrow", "potoroo")


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(memory_files, "REWRITE_DELAY", 0.01)
    monkeypatch.setattr(webhook, "FIRST_PAUSE", 0.01)


def browse(person):
    tab = person.tab().search("quokkafruit").go("https://numbat-lane.org/bilbyburrow", "Wombatshire")
    tab.do("page", excerpt="Potoroo " * 900).do("click", control="tab", name="Potoroo")
    person.tab().go("https://other.org/", "Echidna")
    return tab


async def found(hub, query):
    return [item["title"] for item in (await hub.ask("GET", f"/v1/memory/search?query={query}"))["items"]]


async def gone(hub):
    async def is_clean():
        return not files_with(hub.data, *SECRETS) and not list(hub.data.rglob("*.stale"))

    await until(is_clean)
    assert files_with(hub.data, "Echidna"), "the search can still find what was not forgotten"


class Target:
    """A webhook's receiver."""

    def __init__(self):
        self.status = 200
        self.posts = []
        self.url = None

    async def serve(self, stream):
        data = b""
        async for more in stream:
            head, _, body = (data := data + more).partition(b"\r\n\r\n")
            headers = dict(line.split(": ", 1) for line in head.decode().split("\r\n")[1:] if ": " in line)
            if len(body) == int(headers.get("Content-Length", -1)):
                self.posts.append((self.status, headers, body))
                await stream.send_all(f"HTTP/1.1 {self.status} X\r\nconnection: close\r\n\r\n".encode())
                return

    async def took(self, count, status=200):
        async def enough():
            posts = [json.loads(body) for answered, _, body in self.posts if answered == status]
            return len(posts) >= count and posts

        return await until(enough)


@asynccontextmanager
async def receiving():
    target, (listener,) = Target(), await trio.open_tcp_listeners(0, host="127.0.0.1")
    target.url = f"http://127.0.0.1:{listener.socket.getsockname()[1]}/hook"
    async with trio.open_nursery() as nursery:
        nursery.start_soon(trio.serve_listeners, target.serve, [listener])
        yield target
        nursery.cancel_scope.cancel()


async def test_forgetting_leaves_no_bytes_and_tells_the_webhook(hub, person):
    async with receiving() as target:
        target.status = 503
        await hub.ask("PATCH", "/v1/memory/settings", {"webhookUrl": target.url})
        tab = browse(person)
        await person.idle()
        tab.do("leave")
        await person.sync()
        assert await found(hub, "wombatshire") == ["quokkafruit"]
        assert {text for _, text in files_with(hub.data, *SECRETS)} == set(SECRETS)

        _, journey = await person.journeys()
        await hub.ask("DELETE", f"/v1/journeys/{journey['id']}")
        assert await found(hub, "wombatshire") == []
        left = {name: value for name, value in (await person.detail(journey)).items() if value}
        assert left == {"id": journey["id"], "status": "forgotten", "startedAt": journey["startedAt"]}
        await gone(hub)

        target.status = 200
        posts = await target.took(2)
        assert {(post["type"], post["id"] == journey["id"]) for post in posts} == {
            ("forgotten", True),
            ("item", False),
        }


async def test_a_forgotten_journeys_open_tab_does_not_bring_it_back(hub, person):
    tab = browse(person)
    await person.sync()
    assert await found(hub, "wombatshire") == ["quokkafruit"], "an open journey is found too"
    assert await hub.ask("DELETE", "/v1/journeys?site=www.numbat-lane.org") == {"forgotten": 1}
    tab.do("return", awayMs=5000, title="Wombatshire").do("time", ms=900).go("https://next.org/", "Next")
    await person.sync()
    assert [journey["title"] for journey in await person.journeys()] == ["Next", "Echidna", None]
    await gone(hub)


async def test_forgetting_a_browser_leaves_the_others(hub, person):
    async with recording(hub, "profile-2") as other:
        other.tab().go("https://other.org/", "Echidna")
        await other.sync()
    browse(person)
    await person.sync()
    await hub.ask("DELETE", f"/v1/browsers/{person.id}?forget=true")
    assert [journey["browserId"] for journey in await person.journeys()] == [other.id]
    await gone(hub)


async def test_a_hub_that_is_killed_loses_no_event_and_finishes_a_forgetting(tmp_path):
    async with hub_process(tmp_path, PILLION_EMBEDDING_MODEL="none") as hub, recording(hub) as person:
        browse(person)
        acknowledged = await person.sync()
        _, journey = await person.journeys()
        await hub.ask("DELETE", f"/v1/journeys/{journey['id']}")
        tab = person.tab().search("rye bread")
        for number in range(300):
            tab.go(f"https://bake.org/{number}").do("scroll", quarter=1)
        batch = person.browsing.take()
        await person.socket.send(type="batch", events=batch, now=person.browsing.now, more=False)
        await hub.end(signal.SIGKILL)

    async with hub_in_process(tmp_path, embedding_model="none") as hub:
        await gone(hub)
        async with memory_socket(hub.url, person.token) as socket:
            assert await socket.batch([], person.browsing.now, more=True) in (acknowledged, batch[-1]["id"])
            await socket.batch(batch, person.browsing.now)
        person.hub = hub
        bread, *older = await person.journeys()
        assert [journey["status"] for journey in older] == ["open", "forgotten"]
        assert (bread["stepCount"], (await person.detail(bread))["technical"]["total"]) == (301, len(batch))


async def test_posts_are_signed_and_outlast_a_restart(tmp_path):
    async with receiving() as target:
        target.status = 500
        async with hub_in_process(tmp_path, embedding_model="none") as hub, recording(hub) as person:
            secret = (await hub.ask("PATCH", "/v1/memory/settings", {"webhookUrl": target.url}))[
                "webhookSecret"
            ]
            assert (await hub.ask("GET", "/v1/memory/settings", key=person.token))["webhookSecret"] is None
            person.tab().search("boots")
            await person.idle()
            await target.took(2, 500)
            waiting = (await person.detail(*await person.journeys()))["deliveries"][-1]
            assert (waiting["state"], waiting["note"]) == ("waiting", "The target answered 500.")
        target.status = 200
        async with hub_in_process(tmp_path, embedding_model="none") as person.hub:
            (post,) = await target.took(1)
            assert (post["item"]["searches"], post["item"]["outcome"]) == (["boots"], "left")

            async def noted():
                return (await person.detail(post))["deliveries"][-1]["state"] == "delivered"

            await until(noted)
    assert len({headers["webhook-id"] for _, headers, _ in target.posts}) == 1
    _, headers, body = target.posts[-1]
    signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + body
    digest = hmac.digest(base64.b64decode(secret.removeprefix("whsec_")), signed, "sha256")
    assert headers["webhook-signature"] == f"v1,{base64.b64encode(digest).decode()}"


async def test_held_journeys_are_delivered_on_resuming_unless_they_have_expired(hub, person, days_pass):
    async def statuses():
        return [(journey["title"], journey["status"]) for journey in await person.journeys()]

    person.tab().search("quokkafruit")
    await person.sync()
    await hub.ask("PATCH", "/v1/memory/settings", {"deliveriesPaused": True})
    await person.idle()
    days_pass(4)
    person.tab().go("https://other.org/", "Echidna")
    await person.idle()
    person.tab().search("rye bread")
    await person.sync()
    assert await statuses() == [("rye bread", "held"), ("Echidna", "held"), ("quokkafruit", "held")]
    assert await found(hub, "quokkafruit+echidna+bread") == []

    await hub.ask("DELETE", f"/v1/browsers/{person.id}/trace")
    days_pass(3.1)
    await hub.ask("PATCH", "/v1/memory/settings", {"deliveriesPaused": False})
    assert await statuses() == [("rye bread", "open"), ("Echidna", "delivered")]
    assert sorted(await found(hub, "quokkafruit+echidna+bread")) == ["Echidna", "rye bread"]
    await gone(hub)


async def test_detail_lasts_seven_quiet_days_and_the_list_and_memory_longer(hub, person, days_pass):
    browse(person)
    await person.sync()
    other, journey = await person.journeys()
    await hub.ask("DELETE", f"/v1/journeys/{other['id']}")
    days_pass(6.9)
    assert len((await person.detail(journey))["steps"]) == len(await person.journeys()) == 2
    days_pass(0.2)
    (journey,) = await person.journeys()
    detail = await person.detail(journey)
    assert (detail["status"], detail["searches"]) == ("delivered", ["quokkafruit"])
    assert (detail["steps"], detail["deliveries"], detail["item"], detail["technical"]) == (
        [],
        [],
        None,
        None,
    )
    trace = await hub.ask("GET", "/v1/trace")
    assert (trace["days"], trace["technical"]["total"]) == ([], 0)
    assert await found(hub, "wombatshire") == ["quokkafruit"]

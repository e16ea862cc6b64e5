"""After each delete, what went is in no answer and no file, and all else is as it was."""

import json
from unittest.mock import AsyncMock

import pytest
import trio

from storage import erasure
from storage.chats import ChatTables
from storage.errors import StorageError
from tests.access.team import Life, holding, plain_hub
from tests.hub.running import until
from tests.journeys.rig import files_with

BROWSED = ("title", "search", "path", "excerpt")
READS = (
    "export",
    "journeys",
    "trace",
    "tasks",
    "activity",
    "browsers",
    "keys",
    "members",
    "collections",
    "projects",
)


async def answers(caller):
    texts = [(await caller.request("GET", f"/v1/{path}")).text for path in READS]
    return " ".join([*texts, json.dumps(await caller.call("memory_search", query="boots find"))])


async def assert_gone(hub, callers, texts):
    async def in_no_file():
        return not files_with(hub.data, *texts)

    for caller in callers:
        sent = await answers(caller)
        assert not [text for text in texts if text in sent]
    await until(in_no_file)


async def assert_kept(hub, caller, texts):
    sent = await answers(caller)
    assert not [text for text in texts if text not in sent]


async def add_others(life):
    """What came from no browser."""
    lesson, note = f"lesson{life.tag}qz", f"note{life.tag}qz"
    remembered = await life.agent.call(
        "domain_remember", url="https://shop.example/", kind="fact", title=lesson, gist="So."
    )
    assert remembered["ok"], remembered
    item = {"source": "notes", "time": "2026-01-02T03:04:05Z", "title": note, "text": "Boots."}
    await life.person.ask("POST", "/v1/memory/items", item)
    return [lesson, note]


async def test_a_browser_goes_with_or_without_what_came_from_it(hub, operator):
    async with trio.open_nursery() as nursery:
        kept, first, last = [await Life(operator, tag).live(nursery) for tag in ("kept", "first", "last")]
        others = await add_others(last)
        _, waiting = await last.ask_approval(nursery)
        assert {text for _, text in files_with(hub.data, *first.marks.values())} == set(first.marks.values())

        await operator.ask("DELETE", f"/v1/browsers/{kept.browser_id}?forget=false")
        assert await holding(hub, kept.memory_pairing["token"]).status("GET", "/v1/journeys") == 401
        await operator.ask("DELETE", f"/v1/browsers/{first.browser_id}?forget=true")
        await assert_gone(hub, [operator], [*(first.marks[kind] for kind in BROWSED), "browserfirstqz"])
        await assert_kept(hub, operator, [*kept.marks.values(), *last.marks.values(), first.marks["goal"]])
        assert (await operator.ask("GET", "/v1/agents/settings"))["enabled"]

        await operator.ask("DELETE", f"/v1/browsers/{last.browser_id}?forget=true")
        assert not (await waiting.receive())["ok"]
        agents = [life.marks[kind] for life in (kept, first, last) for kind in ("goal", "summary")]
        await assert_gone(hub, [operator], [*last.marks.values(), *agents, "blocked.example"])
        await assert_kept(hub, operator, [*others, *(kept.marks[kind] for kind in BROWSED)])
        assert not (await operator.ask("GET", "/v1/agents/settings"))["enabled"]
        nursery.cancel_scope.cancel()


async def test_a_last_browser_that_was_kept_can_be_forgotten_later(hub, operator):
    async with trio.open_nursery() as nursery:
        life = await Life(operator, "kept").live(nursery)
        for forget in ("false", "true"):
            await operator.ask("DELETE", f"/v1/browsers/{life.browser_id}?forget={forget}")
        await assert_gone(hub, [operator], life.marks.values())
        nursery.cancel_scope.cancel()


async def doomed(operator, kind):
    """Whoever lives in what is to be deleted, and the path that deletes it."""
    named = {"name": "namedgoneqz"}
    if kind == "member":
        person = await operator.invite(named["name"], "developer")
        return person, f"members/{person.member_id}?forget=true"
    if kind == "organisation":
        made = await operator.ask("POST", "/v1/organisations", named)
        return holding(operator.hub, made["adminKey"]), f"organisations/{made['id']}"
    project = (await operator.ask("POST", "/v1/projects", named))["id"] if kind == "project" else None
    await operator.ask("POST", "/v1/collections", named | {"projectId": project})
    return operator.within("namedgoneqz"), f"projects/{project}" if project else "collections/namedgoneqz"


@pytest.mark.parametrize("kind", ["collection", "project", "organisation", "member"])
async def test_all_within_goes_and_nothing_else(tmp_path, kind):
    async with plain_hub(tmp_path) as hub, trio.open_nursery() as nursery:
        operator = holding(hub, hub.admin_key)
        person, path = await doomed(operator, kind)
        kept, gone = await Life(operator, "kept").live(nursery), await Life(person, "gone").live(nursery)
        texts = [*gone.marks.values(), *await add_others(gone), "namedgoneqz", "browsergoneqz", "keygoneqz"]
        await add_others(kept)
        assert (await kept.agent.call("browser_fill", elementRef=1, value="x"))["ok"]
        before = [(await operator.request("GET", f"/v1/{name}")).text for name in ("export", "effects")]
        _, waiting = await gone.ask_approval(nursery)
        assert {text for _, text in files_with(tmp_path, *texts)} == set(texts)

        await operator.ask("DELETE", f"/v1/{path}")
        assert not files_with(tmp_path, *texts)
        assert not (await waiting.receive())["ok"]
        await gone.browser.closed.wait()
        for token in (gone.agent.secret, gone.agent_pairing["token"], gone.memory_pairing["token"]):
            assert await holding(hub, token).status("GET", "/v1/tasks") == 401
        assert await operator.status("DELETE", f"/v1/{path}") == 404
        assert [
            (await operator.request("GET", f"/v1/{name}")).text for name in ("export", "effects")
        ] == before
        assert (await kept.agent.call("browser_observe_page"))["ok"]
        await assert_gone(hub, [operator], texts)
        nursery.cancel_scope.cancel()
    assert [len(list(tmp_path.glob(f"{folder}/*.duckdb*"))) for folder in ("collections", "memory")] == [1, 1]
    async with plain_hub(tmp_path) as hub:
        await assert_kept(hub, holding(hub, hub.admin_key), kept.marks.values())


async def test_a_key_does_not_reach_a_later_collection_of_the_same_name(operator):
    key = await operator.key(collections=["sam", "kim"])
    await operator.ask("DELETE", "/v1/collections/sam")
    await operator.ask("POST", "/v1/collections", {"name": "sam"})
    assert [await key.within(name).status("GET", "/v1/tasks") for name in ("sam", "kim")] == [403, 200]


@pytest.mark.parametrize("path", ["collections/me", "projects/p_1", "organisations/o_1"])
async def test_the_hubs_own_begins_again_empty_with_the_same_start_up_keys(tmp_path, path):
    async with plain_hub(tmp_path) as hub, trio.open_nursery() as nursery:
        operator = holding(hub, hub.admin_key)
        life = await Life(operator, "gone").live(nursery)
        await operator.ask("DELETE", f"/v1/{path}")
        await assert_gone(hub, [operator], life.marks.values())
        assert await life.agent.status("GET", "/v1/tasks") == 401
        assert (await holding(hub, hub.key).call("browser_status"))["ok"]
        assert (await (await operator.again()).ask("GET", "/v1/session"))["alone"]
    async with plain_hub(tmp_path) as again:
        assert (again.key, again.admin_key) == (hub.key, hub.admin_key)


async def test_a_deletion_that_was_cut_short_is_finished_at_the_next_start(tmp_path, monkeypatch):
    async def fail(*arguments):
        raise StorageError("The disk has gone.")

    async with plain_hub(tmp_path) as hub, trio.open_nursery() as nursery:
        operator = holding(hub, hub.admin_key)
        person, path = await doomed(operator, "collection")
        life = await Life(person, "gone").live(nursery)
        with monkeypatch.context() as patch:
            patch.setattr(erasure, "erase_collection", fail)
            assert await operator.status("DELETE", f"/v1/{path}") == 500
        assert await person.status("GET", "/v1/journeys") == 403
    assert files_with(tmp_path, *life.marks.values())
    async with plain_hub(tmp_path):
        assert not files_with(tmp_path, *life.marks.values(), "namedgoneqz")


async def test_a_members_chats_go_at_the_next_start_if_not_at_once(tmp_path, monkeypatch):
    async with plain_hub(tmp_path) as hub:
        operator = holding(hub, hub.admin_key)
        member = await operator.invite("Sam", "admin")
        await member.within("me").ask("POST", "/v1/chats", {"title": "chatgoneqz"})
        with monkeypatch.context() as patch:
            patch.setattr(
                ChatTables, "delete_member", AsyncMock(side_effect=StorageError("The disk has gone."))
            )
            assert await operator.status("DELETE", f"/v1/members/{member.member_id}?forget=true") == 500
    assert files_with(tmp_path, "chatgoneqz")
    async with plain_hub(tmp_path):
        pass
    assert not files_with(tmp_path, "chatgoneqz")


async def test_a_collection_whose_file_is_damaged_can_be_deleted(tmp_path):
    async with plain_hub(tmp_path) as hub:
        operator = holding(hub, hub.admin_key)
        made = await operator.ask("POST", "/v1/collections", {"name": "sam"})
        await operator.within("sam").pair()
        await operator.within("sam").ask("PATCH", "/v1/agents/settings", {"enabled": True})
    damaged = tmp_path / "collections" / f"{made['id']}.duckdb"
    damaged.write_bytes(b"not a database" * 1000)
    async with plain_hub(tmp_path) as hub:
        await holding(hub, hub.admin_key).ask("DELETE", "/v1/collections/sam")
    assert not damaged.exists()

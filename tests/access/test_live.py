import json
from contextlib import asynccontextmanager

import trio

from tests.access.team import Life, holding


@asynccontextmanager
async def following(caller):
    """Yields a function that reads on until it has seen some topics, or with none until the end."""

    async def read(*topics):
        seen = []
        with trio.fail_after(10):
            while not topics or not set(topics) <= {change["topic"] for change in seen}:
                if (line := await anext(lines, None)) is None:
                    assert not topics
                    break
                seen += [json.loads(line[5:])] if line.startswith("data:") else []
        return seen

    async with caller.hub.http.stream("GET", f"{caller.url}/v1/changes", headers=caller.headers) as response:
        lines = response.aiter_lines()
        await read("ready")
        yield read
        await lines.aclose()


async def test_a_viewer_hears_topics_alone_and_only_within_reach(hub, operator):
    viewer, narrow = await operator.invite("Vi", "viewer"), await operator.key("admin", collections=["kim"])
    outsider = await operator.ask("POST", "/v1/organisations", {"name": "Other"})
    outsider = holding(hub, outsider["adminKey"])
    async with following(viewer) as read, following(narrow) as narrowly, following(outsider) as outside:
        async with trio.open_nursery() as nursery:
            life = await Life(operator, "a").live(nursery)
            await life.ask_approval(nursery)
            seen = await read("browsers", "settings", "journeys", "tasks", "activity", "approvals", "keys")
            assert {field for change in seen for field in change} == {"topic", "collection"}
            assert "qz" not in str(seen) and {"topic": "tasks", "collection": "me"} in seen
            nursery.cancel_scope.cancel()

        await narrow.ask("PATCH", "/v1/agents/settings", {"enabled": True})
        assert {change.get("collection") for change in await narrowly("settings")} <= {None, "kim"}
        await outsider.ask("POST", "/v1/projects", {"name": "x"})
        assert await outside("projects") == [{"topic": "projects"}]
        await operator.ask("DELETE", f"/v1/members/{viewer.member_id}")
        await read()

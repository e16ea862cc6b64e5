"""Every route and socket, as every kind of caller, against the table in `rows/`."""

import re
import runpy
from pathlib import Path

import trio

from actors import wire
from bench.rig.browsing import memory_socket
from hub.mcp.protocol import PATH as MCP
from hub.reference.sections import routes
from tests.access.table import ANYONE
from tests.access.team import attach
from tests.access.things import Things

TABLES = [runpy.run_path(str(path))["ROWS"] for path in sorted(Path(__file__).with_name("rows").glob("*.py"))]
ROWS = {route: row for table in TABLES for route, row in table.items()}
LAST = ("DELETE /v1/browsers/{id}$", "DELETE", "socket")
"""Routes that end or replace something, from the very last."""
BLIND = ("developer", "viewer", "outsider", "nobody")
STATE = (
    "keys",
    "apps",
    "members",
    "collections",
    "projects",
    "organisations",
    "agents/settings",
    "approvals",
)


def test_every_route_has_one_row():
    assert sorted(route for table in TABLES for route in table) == sorted(route for route, _ in routes())
    assert all(row.allowed <= ANYONE for row in ROWS.values())


async def attempt(caller, route, path, row):
    """The status and the body. A socket that welcomes is 200, and one that refuses 401."""
    if route == "/v1/memory/socket":
        async with memory_socket(caller.url, caller.secret) as socket:
            return (401 if socket.first["type"] == "refused" else 200), str(socket.first)
    if route == "/v1/browser/socket":
        async with trio.open_nursery() as nursery:
            (first,) = (await nursery.start(attach, caller.hub, caller.secret)).received
            nursery.cancel_scope.cancel()
        return (200 if isinstance(first, wire.Welcome) else 401), str(first)
    method = route.split()[0] if " " in route else "GET" if "well-known" in route else "POST"
    headers = caller.headers | ({"accept": "application/json, text/event-stream"} if route == MCP else {})
    caller.hub.http.cookies.clear()
    async with caller.hub.http.stream(method, caller.url + path, headers=headers, json=row.body) as response:
        endless = route == "GET /v1/changes" and response.is_success
        body = b"" if endless else await response.aread()
        # To OAuth, a request with no client is a 401 whoever makes it.
        status = 400 if b"client" in body and route in ("/token", "/revoke") else response.status_code
        return status, body.decode(errors="replace")


async def state_of(team):
    seen = [await team["owner"].ask("GET", f"/v1/{name}") for name in STATE]
    for listing in (*seen[0]["keys"], *seen[1]["apps"]):
        del listing["lastUsedAt"]
    browsers = (await team.pat.ask("GET", "/v1/browsers"))["browsers"]
    return seen, [one["name"] for one in browsers], (await team.pat.request("GET", "/v1/export")).text


async def test_every_caller_gets_what_the_table_says(team):
    assert set(team.callers) == ANYONE
    things, wrong = await Things(team).prepare(), []
    await team.operator.ask("POST", "/v1/members", {"name": "Last", "role": "viewer"})
    hidden = team.life.marks.values()

    before = await state_of(team)
    for route, row in ROWS.items():
        path, exists = await things.path(route, row)
        for name in sorted(ANYONE - row.allowed):
            status, body = await attempt(team[name], route, path, row)
            refusals = (401,) if name == "nobody" else (401, 403, 404) if exists else (401, 403)
            if status not in refusals or any(mark in body for mark in hidden):
                wrong.append(f"{route} did not refuse {name}: {status} {body[:200]}")
    assert not wrong, "\n".join(wrong)
    assert await state_of(team) == before

    for route, row in sorted(
        ROWS.items(), key=lambda pair: [bool(re.search(last, pair[0])) for last in LAST]
    ):
        for name in sorted(row.allowed):
            caller = (await team[name].again()) if route == "DELETE /v1/session" else team[name]
            path, exists = await things.path(route, row, caller if "DELETE" in route else None)
            status, body = await attempt(caller, route, path, row)
            # The first answer to an approval wins.
            missing = status == 404 and exists and "approvals" not in route
            if status in (401, 403) or status >= 500 or missing:
                wrong.append(f"{route} refused {name}: {status} {body[:200]}")
            if name in BLIND and any(mark in body for mark in hidden):
                wrong.append(f"{route} showed content to {name}")
            if name == "outsider" and any(own in body for own in ('"pat"', '"Pat"', '"o_1"', "keypatqz")):
                wrong.append(f"{route} showed the organisation to an outsider")
    assert not wrong, "\n".join(wrong)

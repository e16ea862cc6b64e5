"""A caller with many requests open has the further ones begin in turn."""

import json
import socket
from contextlib import ExitStack, contextmanager

import pytest
import trio
from starlette.datastructures import Headers

from actors.agents.limits import Limits
from actors.hub import open_hub
from hub.api.admission import Admission


def waits(admission, stack, count, line="POST /v1/actions/call", **headers):
    method, _, address = line.partition(" ")
    path, _, query = address.partition("?")
    scope = {"method": method, "path": path, "query_string": query.encode()}
    return [round(stack.enter_context(admission.request(scope, Headers(headers))), 3) for _ in range(count)]


async def test_only_the_caller_with_many_open_waits(tmp_path, mock_clock):
    async with open_hub(tmp_path) as hub:
        admission = Admission(hub)
        with ExitStack() as stack:
            assert waits(admission, stack, 12, authorization="Bearer a") == [0] * 9 + [0.05, 0.1, 0.15]
            assert waits(admission, stack, 1, authorization="Bearer b") == [0]
            assert waits(admission, stack, 20) == [0] * 20
            assert waits(admission, stack, 1, "GET /v1/tasks", authorization="Bearer a") == [0.2]
            for line in (
                "GET /v1/tasks?collection=other",
                "POST /v1/approvals/q_1",
                "POST /v1/actions/mcp",
                "PATCH /v1/agents/settings",
                "DELETE /v1/browser/sessions/s_1",
            ):
                assert waits(admission, stack, 1, line, authorization="Bearer a") == [0]
            mock_clock.jump(1)
            assert waits(admission, stack, 2, authorization="Bearer a") == [0, 0.05]
        with ExitStack() as stack:
            assert waits(admission, stack, 1, authorization="Bearer a") == [0]


async def test_requests_that_left_leave_no_queue(tmp_path, mock_clock):
    async with open_hub(tmp_path) as hub:
        admission = Admission(hub)
        with ExitStack() as stream:
            waits(admission, stream, 1, authorization="Bearer a")
            with ExitStack() as flood:
                waits(admission, flood, 500, authorization="Bearer a")
            assert waits(admission, stream, 1, authorization="Bearer a") == [0.1]


async def test_a_call_whose_caller_leaves_before_its_turn_is_not_made(hub, browser, monkeypatch):
    left = trio.Event()

    @contextmanager
    def request(*_):
        yield 0.2
        left.set()

    body = json.dumps({"name": "browser_start_task", "arguments": {"goal": "Too late"}})
    head = f"Host: localhost\r\nAuthorization: Bearer {hub.key}\r\nContent-Length: {len(body)}"
    with monkeypatch.context() as patched, trio.fail_after(30):
        patched.setattr(Admission, "request", request)
        with socket.create_connection(("127.0.0.1", hub.port)) as connection:
            connection.sendall(f"POST /v1/actions/call HTTP/1.1\r\n{head}\r\n\r\n{body}".encode())
        await left.wait()
    assert (await hub.ask("GET", "/v1/activity"))["activity"] == []


@pytest.mark.parametrize(
    ("limits", "last"), [(Limits(max_concurrent_calls=50), 0), (Limits(calls_per_second=200), 0.027)]
)
async def test_raised_limits_shorten_the_wait(tmp_path, mock_clock, limits, last):
    async with open_hub(tmp_path, limits) as hub:
        with ExitStack() as stack:
            assert waits(Admission(hub), stack, 20, authorization="Bearer a")[-1] == last

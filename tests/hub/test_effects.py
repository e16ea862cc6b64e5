import json

import pytest
import trio

from tests.hub.browser import CLICK
from tests.hub.clients import ERAS, call, over_http
from tests.hub.running import until

FILL = ("browser_fill", {"elementRef": 1, "value": "x"})


async def answered(hub):
    return [effect["answered"] for effect in (await hub.ask("GET", "/v1/effects?state=executed"))["effects"]]


async def test_a_key_over_rest(hub, browser):
    async def click(**more):
        body = {"name": CLICK[0], "arguments": CLICK[1] | more}
        reply = await hub.request("POST", "/v1/actions/call", hub.key, {"Idempotency-Key": "k"}, json=body)
        return reply.status_code, reply.json().get("replayed"), reply.json().get("error", {}).get("code")

    async with trio.open_nursery() as nursery:
        nursery.start_soon(click)
        command = await browser.command()
        assert await click() == (409, None, "IN_PROGRESS")
        browser.finish(command)
    assert await click() == await click(idempotencyKey="k") == (200, True, None)
    assert await click(idempotencyKey="other") == await click(elementRef=1) == (400, None, "INVALID_ARGUMENT")
    assert (await hub.request("GET", "/v1/effects?state=paid")).status_code == 400


@pytest.mark.parametrize("era", ERAS)
async def test_over_mcp_an_answer_counts_as_arrived_and_a_keys_fault_is_a_result(hub, browser, era):
    async with over_http(hub, era) as client:
        assert (await call(client, FILL[0], FILL[1] | {"idempotencyKey": "k"}))["ok"]
        other = await call(client, FILL[0], FILL[1] | {"idempotencyKey": "k", "value": "y"})
    assert other["error"]["code"] == "INVALID_ARGUMENT"
    assert await answered(hub) == [True]


@pytest.mark.parametrize("reads", [True, False])
async def test_a_caller_that_closes_with_its_answer_unread_has_not_got_it(hub, browser, reads):
    body = json.dumps({"name": FILL[0], "arguments": FILL[1]})
    head = f"Host: localhost\r\nAuthorization: Bearer {hub.key}\r\nContent-Length: {len(body)}"
    async with await trio.open_tcp_stream("127.0.0.1", hub.port) as stream:
        await stream.send_all(f"POST /v1/actions/call HTTP/1.1\r\n{head}\r\n\r\n{body}".encode())

        async def written():
            return await answered(hub) == [True]

        await until(written)
        if reads:
            assert b'"ok":true' in await stream.receive_some()
    assert (await hub.call(*FILL)).get("error", {}).get("code") == (None if reads else "OUTCOME_UNKNOWN")


async def test_an_answer_that_crosses_its_cancellation_has_not_arrived(hub, browser):
    async def post(message, headers=()):
        return await hub.request(
            "POST", "/v1/actions/mcp", hub.key, headers, json={"jsonrpc": "2.0"} | message
        )

    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "t", "version": "1"}}
    opened = await post({"id": 0, "method": "initialize", "params": hello})
    session = {"mcp-session-id": opened.headers["mcp-session-id"]}
    await post({"id": 1, "method": "tools/call", "params": {"name": FILL[0], "arguments": FILL[1]}}, session)
    assert await answered(hub) == [True]
    await post({"method": "notifications/cancelled", "params": {"requestId": 1}}, session)
    assert await answered(hub) == [False]

"""The official clients against the real server: both protocol eras, over HTTP and through `pillion mcp`."""

import json
import signal

import mcp_types as types
import pytest
import trio

from actors.agents.catalogue import TOOLS
from tests.hub.browser import CLICK, connected
from tests.hub.clients import ERAS, call, over, over_http, over_stdio, tool_names, typescript
from tests.hub.running import PILLION, environment, hub_in_process, hub_process, until

WHILE_OFF = ["browser_status", *(name for name, tool in TOOLS.items() if tool.run)]
MCP = "/v1/actions/mcp"
eras = pytest.mark.parametrize("era", ERAS)
transports = pytest.mark.parametrize("transport", ["http", "stdio"])


async def task_of(client):
    answer = await call(client, "browser_read_page")
    assert answer["ok"], answer
    return answer["metadata"]["taskId"]


@eras
@transports
async def test_tools_and_results(hub, browser, transport, era, nursery):
    async def answer_with_a_picture():
        picture = {"mimeType": "image/png", "data": "AAAA"}
        browser.finish(await browser.command(), data={"title": "日本語 🙂", "url": ""}, image=picture)

    async with over(transport, hub, era) as client:
        assert "browser_status" in client.instructions
        listed = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert list(listed) == list(TOOLS)
        assert listed["browser_read_page"].annotations.read_only_hint is True
        assert listed["browser_click"].annotations.destructive_hint is True

        nursery.start_soon(answer_with_a_picture)
        result = await client.call_tool("browser_click", {"elementRef": "12", "locator": None})
        text, image = result.content
        assert text.text.startswith(
            '{"ok":true,"data":{"title":"日本語 🙂"},"verification":"passed","metadata":{'
        )
        assert (image.mime_type, image.data) == ("image/png", "AAAA")
        assert (result.is_error, result.structured_content) == (False, None)

        for name, arguments in (("browser_click", {"elementRef": "twelve"}), ("no_such_tool é", {})):
            assert (await call(client, name, arguments))["error"]["code"] == "INVALID_ARGUMENT"


@eras
@transports
async def test_each_connection_has_its_own_automatic_task(hub, browser, transport, era):
    async with over(transport, hub, era) as first, over(transport, hub, era) as second:
        assert await task_of(first) == await task_of(first) != await task_of(second)


@eras
async def test_the_key_and_the_query_choose_the_tools(hub, browser, era):
    async with over_http(hub, era, (await hub.new_key("read"))["key"]) as client:
        assert await tool_names(client) == [name for name, tool in TOOLS.items() if tool.scope == "read"]
        assert (await call(client, *CLICK))["error"]["code"] == "PERMISSION_DENIED"
    async with over_http(hub, era, query="?providers=memory") as client:
        assert "browser_click" not in await tool_names(client)


@eras
@transports
async def test_cancelling_a_request_cancels_its_call(hub, browser, transport, era):
    async with over(transport, hub, era) as client:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(call, client, *CLICK)
            command = await browser.command()
            nursery.cancel_scope.cancel()
        assert await browser.cancelled() == command.action_id
        assert (await call(client, "browser_status"))["ok"]


async def open_session(hub, key):
    params = {
        "protocolVersion": "2025-03-26",
        "capabilities": {},
        "clientInfo": {"name": "t", "version": "1"},
    }
    response = await hub.request("POST", MCP, key, json=rpc("initialize", params))
    assert response.json()["result"]["protocolVersion"] == "2025-03-26"
    return {"mcp-session-id": response.headers["mcp-session-id"]}


def rpc(method, params=None):
    return {"jsonrpc": "2.0", "id": 1, "method": method, "params": params or {}}


RPC_CLICK = rpc("tools/call", {"name": CLICK[0], "arguments": CLICK[1]})


async def test_a_dropped_connection_cancels_its_call(hub, browser):
    session = await open_session(hub, hub.key)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(lambda: hub.request("POST", MCP, hub.key, session, json=RPC_CLICK))
        command = await browser.command()
        nursery.cancel_scope.cancel()
    assert await browser.cancelled() == command.action_id


async def test_a_session_is_bound_to_its_key(hub, browser):
    other = (await hub.new_key())["key"]
    session, others_session = await open_session(hub, hub.key), await open_session(hub, other)
    assert (await hub.request("POST", MCP, other, session, json=rpc("tools/list"))).status_code == 404

    async def cancel_as_both():
        command = await browser.command()
        cancel = {"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 1}}
        assert (await hub.request("POST", MCP, other, others_session, json=cancel)).status_code == 202
        browser.finish(command)
        command = await browser.command()
        await hub.request("POST", MCP, hub.key, session, json=cancel)
        assert await browser.cancelled() == command.action_id

    async with trio.open_nursery() as nursery:
        nursery.start_soon(cancel_as_both)
        replies = [(await hub.request("POST", MCP, hub.key, session, json=RPC_CLICK)).json() for _ in "12"]
    assert replies[0]["result"]["isError"] is False
    assert replies[1]["error"]["code"] == -32800


@eras
@transports
async def test_the_switch_changes_the_list(hub, browser, transport, era):
    changed = trio.Event()

    async def note(message):
        if isinstance(message, types.ToolListChangedNotification):
            changed.set()

    async def listen():
        async with client.listen(tools_list_changed=True) as events:
            await anext(aiter(events))
            changed.set()

    async def flip():
        # The stream opens in the background, and a change before that is not announced.
        await hub.settings(enabled=True)
        await hub.settings(enabled=False)
        return changed.is_set()

    async with over(transport, hub, era, message_handler=note) as client, trio.open_nursery() as nursery:
        if era == "auto":
            nursery.start_soon(listen)
        await until(flip)
        assert await tool_names(client) == WHILE_OFF
        assert "switch" in (await call(client, "browser_status"))["data"]["message"]


@eras
async def test_the_bridge_outlasts_hubs(tmp_path, era):
    async with over_stdio(tmp_path, era) as client:
        assert await tool_names(client) == list(TOOLS)
        for _ in "12":
            down = await call(client, "browser_status")
            assert (down["error"]["code"], down["verification"]) == ("BROWSER_OFFLINE", "not_run")
            assert "pillion up" in down["error"]["message"]
            async with hub_in_process(tmp_path) as hub, connected(hub):
                assert await task_of(client)


async def test_every_client_carries_on_after_a_crash(tmp_path):
    answers = []

    async def click(client):
        answers.append(await call(client, *CLICK))

    async with hub_process(tmp_path) as hub:
        url, bridge = hub.ready["mcpUrl"], {"command": PILLION, "env": environment(tmp_path)}
        async with (
            over_http(hub, "legacy") as old,
            over_http(hub, "auto") as new,
            over_stdio(tmp_path, "legacy") as bridged,
            typescript("sdk", url=url, key=hub.key) as (old_found, old_typescript),
            typescript("client", url=url, key=hub.key) as (new_found, new_typescript),
            typescript("client", **bridge) as (bridged_found, bridged_typescript),
        ):
            assert old_found["tools"] == new_found["tools"] == bridged_found["tools"] == WHILE_OFF
            assert new_found["version"] == bridged_found["version"] == "2026-07-28"
            async with connected(hub) as browser, trio.open_nursery() as nursery:
                nursery.start_soon(click, bridged)
                await browser.command()
                await hub.end(signal.SIGKILL)
            assert answers[0]["error"]["code"] == "BROWSER_DISCONNECTED"
            assert (answers[0]["verification"], answers[0]["error"]["retryable"]) == ("inconclusive", False)

            async with hub_process(tmp_path, port=hub.port) as again, connected(again):
                for client in (old, new, bridged):
                    assert await task_of(client)
                for call_tool in (old_typescript, new_typescript, bridged_typescript):
                    assert (await call_tool("browser_read_page"))["ok"]


async def test_the_bridge_answers_bad_lines_and_goes_on(hub):
    lines = [
        "{",
        "[]",
        '{"id": {}, "method": "ping"}',
        '{"id": 7, "method": "ping"}',
        "",
        json.dumps(rpc("ping")),
    ]
    done = await hub.run("mcp", stdin="\n".join(lines).encode())
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    assert [reply["error"]["code"] for reply in replies if reply["id"] is None] == [-32700, -32600, -32600]
    by_id = {reply["id"]: reply for reply in replies}
    assert (by_id[7]["error"]["code"], by_id[1]["result"]) == (-32600, {})
    assert (done.returncode, done.stderr) == (0, "")

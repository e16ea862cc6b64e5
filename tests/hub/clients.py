"""The official MCP clients, set up for a running hub."""

import json
import subprocess
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

import trio
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from tests.hub.running import PILLION, http_client, read_until

ERAS = ["legacy", "auto"]


@asynccontextmanager
async def over_http(hub, era, key=None, query="", **options):
    async with http_client(headers={"authorization": f"Bearer {key or hub.key}"}) as http:
        transport = streamable_http_client(f"{hub.url}/v1/actions/mcp{query}", http_client=http)
        async with Client(transport, mode=era, **options) as client:
            assert (client.protocol_version == "2026-07-28") == (era == "auto")
            yield client


@asynccontextmanager
async def over_stdio(data, era, **options):
    bridge = StdioServerParameters(command=PILLION, args=["mcp"], env={"PILLION_DATA": str(data)})
    async with Client(bridge, mode=era, **options) as client:
        assert (client.protocol_version == "2026-07-28") == (era == "auto")
        yield client


def over(transport, hub, era, **options):
    return over_http(hub, era, **options) if transport == "http" else over_stdio(hub.data, era, **options)


async def call(client, name, arguments=None):
    result = await client.call_tool(name, arguments)
    answer = json.loads(result.content[0].text)
    assert result.is_error is not answer["ok"]
    return answer


async def tool_names(client):
    return [tool.name for tool in (await client.list_tools()).tools]


@asynccontextmanager
async def typescript(generation, **where):
    """Yields what the client found when it connected, and a function that calls a tool."""
    script = Path(__file__).with_name("client.mjs")
    command = ["node", str(script), json.dumps({"generation": generation, **where})]

    async def call_tool(name, arguments=None):
        await process.stdin.send_all(
            json.dumps({"name": name, "arguments": arguments or {}}).encode() + b"\n"
        )
        return json.loads(await read_until(process.stdout, b"\n"))

    async with trio.open_nursery() as nursery:
        process = await nursery.start(
            partial(trio.run_process, command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        )
        yield json.loads(await read_until(process.stdout, b"\n")), call_tool
        await process.stdin.aclose()

"""Odd frames on both sockets, and odd calls of every tool, which a browser answers oddly."""

import json
import re
from contextlib import suppress

import msgpack
import trio
from pydantic import TypeAdapter
from trio_websocket import ConnectionClosed, open_websocket_url

from actors import wire
from actors.agents.answers import Answer
from actors.frames import Unwelcome, decode
from actors.memory.events import Event
from bench.rig.browsing import memory_socket
from tests.fuzz.over_http import to_mcp
from tests.fuzz.stage import PATIENCE_SECONDS
from tests.fuzz.values import NOW

_FROM_AGENT = TypeAdapter(wire.FromExtension).json_schema()
_RESULT = wire.Result.model_json_schema()
_EVENT = TypeAdapter(Event).json_schema()
_LOOSE = {"enabled": True, "medium": "allow", "high": "allow", "askBeforeDataOut": False}
_STEPS = [
    {"name": "browser_navigate", "arguments": {"url": "https://shop.example/?q={{a}}"}},
    {"name": "browser_fill", "arguments": {"locator": {"label": "Name"}, "value": "{{a}}"}},
    {"name": "browser_click", "arguments": {"locator": {"role": "button", "within": {"text": "a"}}}},
    {"name": "domain_fetch", "arguments": {"url": "https://shop.example/api/items/7?q={{a}}"}},
]
_DATA = {"url": "https://shop.example/a", "title": "A", "outline": "[1] link", "markdown": "A", "tabId": 1}
_DATA |= {"tabs": [{"tabId": 1, "url": "https://shop.example/"}], "changes": {"url": "a"}, "status": 200}


def packed(value):
    return msgpack.packb(value, unicode_errors="surrogatepass", default=str)


async def tools(stage, rounds):
    maker, browser = stage.maker, stage.team.life.browser
    maker.known |= {"params": [{"a": "b"}], "data": [_DATA], "locator": [{"role": "link", "name": "A"}]}

    async def answer(browser, command):
        result = maker.made(_RESULT) | {"actionId": command.action_id}
        if maker.coin(0.7):
            result["answer"] = {"ok": True, "verification": "passed", "data": maker.spoilt(_DATA)}
        try:
            decode(frame := packed(result))
        except Unwelcome:
            return Answer(ok=True, verification="passed", data=_DATA)
        browser.send(frame)
        return None

    browser.script = answer
    await stage.team.pat.ask("PATCH", "/v1/agents/settings", _LOOSE)
    for _ in range(rounds):
        for tool in (await stage.team.life.agent.ask("GET", "/v1/actions/tools"))["tools"][:80]:
            call = {"name": tool["name"], "arguments": _arguments(stage, tool)}
            if maker.coin(0.2):
                text = await to_mcp(stage, "tools", {"id": 1, "method": "tools/call", "params": call})
            else:
                text = await stage.send("tools", "write key", "POST", "/v1/actions/call?irreversible=1", call)
            for name, found in re.findall(r'"(taskId|actionId|id)":"(\w+)"', text):
                for field in (name, f"{name}s"):
                    maker.known[field] = [*maker.known.get(field, [])[-2:], found]


def _arguments(stage, tool):
    maker, schema = stage.maker, tool["inputSchema"]
    arguments, fields = maker.made(schema), schema["properties"]
    if "elementRef" in fields and not {"elementRef", "locator"} & set(arguments):
        arguments["elementRef"] = 1
    if "steps" in fields and maker.coin(0.8):
        arguments["steps"] = [maker.spoilt(stage.pick(_STEPS)) for _ in range(2)]
        arguments |= {"params": [maker.spoilt({"name": "a"})]} if "params" in fields else {}
    return {name: json.dumps(value) if maker.coin(0.05) else value for name, value in arguments.items()}


def _frame(stage, message):
    frame = bytearray(packed(message))
    if stage.maker.coin(0.05):
        frame[stage.maker.random.randrange(len(frame))] = stage.maker.random.randrange(256)
    return bytes(frame)


async def _exchange(stage, fuzzer, socket, frames, answer):
    """False once the hub has refused the socket, and said why."""
    status, said = 0, {}
    with trio.move_on_after(PATIENCE_SECONDS), suppress(ConnectionClosed):
        with suppress(ConnectionClosed):
            for frame in frames:
                await socket.send_message(frame)
        while said.get("type") not in (answer, "refused"):
            said = msgpack.unpackb(await socket.get_message())
        status = 200 if said["type"] == answer else 400
    stage.judge(fuzzer, status, said.get("message", ""), repr(frames[0][:1500]))
    return status == 200


async def agent_frames(stage, rounds):
    token = (await stage.team.pat.pair("agent", "profile-fuzzed"))["token"]
    hello = {"type": "hello", "wire": wire.WIRE_VERSION, "token": token, "version": "1", "journalId": "j"}
    hello["state"] = {"stopped": False, "siteAccess": True, "offeredTabs": []}
    stage.maker.known |= {"patch": [{"blockedSites": ["a.example"], "browserId": None, "low": "allow"}]}
    left = 20 * rounds
    while left > 0:
        async with open_websocket_url(f"{stage.hub.url.replace('http', 'ws')}/v1/browser/socket") as socket:
            first = stage.maker.spoilt(hello) if stage.maker.coin(0.2) else hello
            is_open = await _exchange(stage, "agent frames", socket, [packed(first)], "welcome")
            while is_open and (left := left - 1) > 0:
                if (message := stage.maker.made(_FROM_AGENT)).get("type") not in ("unpair", "ping"):
                    frames = [_frame(stage, message), packed({"type": "ping"})]
                    is_open = await _exchange(stage, "agent frames", socket, frames, "pong")


async def memory_frames(stage, rounds):
    maker, now = stage.maker, NOW.timestamp() * 1000
    pairing = await stage.team.pat.pair("memory", "profile-fuzzed")
    await stage.team.pat.ask("PATCH", f"/v1/browsers/{pairing['browserId']}/capture", {"level": "reading"})
    maker.known |= {"at": [now, now + 5000, 0, 4_102_444_800_000], "page": ["p1", "p2"], "ledBy": ["p1"]}
    for number in range(rounds):
        zone = maker.text("timeZone").encode(errors="replace").decode()[:64]
        async with memory_socket(
            stage.hub.url, pairing["token"], queueId=f"q{number}", timeZone=zone
        ) as socket:
            events = [maker.made(_EVENT) | {"id": place + 1} for place in range(100)]
            batch = {"type": "batch", "events": events, "now": stage.pick(maker.known["at"]), "more": False}
            await _exchange(stage, "memory frames", socket._socket, [_frame(stage, batch)], "ack")
    del maker.known["page"]

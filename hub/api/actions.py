"""Tools, over REST."""

from typing import Any
from urllib.parse import parse_qsl

import trio
from quart import Blueprint, Response
from starlette.datastructures import Headers
from starlette.types import Receive, Scope, Send

from actors.agents.answers import Answer, Metadata
from actors.agents.caller import Caller
from actors.agents.rendering import compact, output
from actors.effects.receipts import Replay
from actors.faults import invalid
from actors.hub import Hub
from actors.model import Model
from actors.views import ToolList
from hub.api.bodies import json_response, parse_object, raw_body
from hub.api.callers import caller_of, current_caller, current_hub
from hub.api.faults import as_fault, send_fault
from hub.api.schemas import described
from hub.server import peer_of

routes = Blueprint("actions", __name__)

CALL_PATH = "/v1/actions/call"
_QUERY = {
    "providers": "Tool families, with commas between.",
    "irreversible": "1 lets high risk run unasked where the setting `high` is `allow`.",
}


class CallRequest(Model):
    name: str
    arguments: dict[str, Any] | None = None


class Output(Answer):
    metadata: Metadata | None = None  # type: ignore[assignment]
    """Like every empty field, it is left out where it holds nothing."""


class CallAnswer(Model):
    output: Output
    replayed: bool


@routes.get("/v1/actions/tools")
@described(ToolList, query=_QUERY)
async def tools() -> Response:
    """Any key. `{tools: [{name, description, inputSchema}], providers: {browser: {online, stopped}}}`."""
    return json_response((await current_hub().tools.listed(current_caller())).plain())


@routes.post(CALL_PATH)
@described(CallAnswer, CallRequest, _QUERY)
async def call() -> Response:
    """Any key. Body `{name, arguments}`. Answers `{output, replayed}`. Disconnecting cancels the call.

    A write tool takes an `Idempotency-Key` header.
    """
    return json_response(await _called(current_hub(), current_caller(), raw_body()))


async def _called(hub: Hub, caller: Caller, content: bytes) -> dict[str, Any]:
    body = parse_object(content)
    name, arguments = body.get("name"), body.get("arguments")
    if not isinstance(name, str):
        raise invalid("name: should be the name of a tool.")
    answer = await hub.call(caller, name, {} if arguments is None else arguments)
    return {"output": output(answer), "replayed": isinstance(answer, Replay)}


def is_call(scope: Scope) -> bool:
    """Over HTTP/1.1, where a connection carries one request at a time."""
    return (scope["method"], scope["path"], scope["http_version"]) == ("POST", CALL_PATH, "1.1")


async def call_directly(hub: Hub, scope: Scope, receive: Receive, send: Send) -> None:
    """The route above without the framework, which would add a quarter to the commonest request's cost."""

    async def until_disconnect() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        nursery.cancel_scope.cancel()

    async with trio.open_nursery() as nursery:
        nursery.start_soon(until_disconnect)
        try:
            # The first of a repeated parameter counts, as in the framework.
            query = dict(reversed(parse_qsl(scope["query_string"].decode("latin-1"), keep_blank_values=True)))
            caller = caller_of(hub, Headers(scope=scope), query, scope)
            content = compact(await _called(hub, caller, scope["body"])).encode()
        except Exception as error:
            await send_fault(send, as_fault(error))
        else:
            await _answer(scope, send, content)
        nursery.cancel_scope.cancel()


async def _answer(scope: Scope, send: Send, content: bytes) -> None:
    headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(content))]
    peer = peer_of(scope)
    peer.holding = True
    await send({"type": "http.response.start", "status": 200, "headers": headers})
    peer.holding = False
    await send({"type": "http.response.body", "body": content})

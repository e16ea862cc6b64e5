"""Tools, over REST."""

from typing import Any

from quart import Blueprint, Response

from actors.agents.answers import Answer, Metadata
from actors.agents.rendering import output
from actors.effects.receipts import Replay
from actors.faults import invalid
from actors.model import Model
from actors.views import ToolList
from hub.api.bodies import json_body, json_response
from hub.api.callers import current_caller, current_hub
from hub.api.schemas import described

routes = Blueprint("actions", __name__)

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


@routes.post("/v1/actions/call")
@described(CallAnswer, CallRequest, _QUERY)
async def call() -> Response:
    """Any key. Body `{name, arguments}`. Answers `{output, replayed}`. Disconnecting cancels the call.

    A write tool takes an `Idempotency-Key` header.
    """
    caller, body = current_caller(), json_body()
    name, arguments = body.get("name"), body.get("arguments")
    if not isinstance(name, str):
        raise invalid("name: should be the name of a tool.")
    answer = await current_hub().call(caller, name, {} if arguments is None else arguments)
    return json_response({"output": output(answer), "replayed": isinstance(answer, Replay)})

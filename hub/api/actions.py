"""Tools, over REST."""

from quart import Blueprint, Response

from actors.agents.rendering import output
from actors.effects.receipts import Replay
from actors.faults import invalid
from hub.api.bodies import json_body, json_response
from hub.api.callers import current_caller, current_hub

routes = Blueprint("actions", __name__)


@routes.get("/v1/actions/tools")
async def tools() -> Response:
    """Any key. `{tools: [{name, description, inputSchema}], providers: {browser: {online, stopped}}}`."""
    return json_response((await current_hub().tools(current_caller())).plain())


@routes.post("/v1/actions/call")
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

"""Browser sessions, and executors over plain HTTP."""

from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import Any

from quart import Blueprint, Response, request

from actors.agents.rendering import compact, output
from actors.executors import views
from hub.api.actions import Output
from hub.api.bodies import json_body, json_response, raw_body, streamed
from hub.api.callers import current_caller, current_hub, flag
from hub.api.changes import EVENTS
from hub.api.schemas import Deleted, described

routes = Blueprint("executors", __name__)


class RunAnswer(Output):
    result: Any = None
    """What the executor reported, redacted. From a side panel, the same as `data`."""


@routes.post("/api/v1/browser/sessions")
@described(views.BrowserSession, views.NewSession)
async def connect() -> Response:
    """A write key or an app. Body `{label}`. Connects an executor."""
    caller, body = current_caller(), json_body() if raw_body().strip() else {}
    return json_response((await current_hub().executors.connect(caller, body)).plain())


@routes.get("/api/v1/browser/sessions")
@described(views.BrowserSessions)
async def sessions() -> Response:
    """The member's own executors and open side panels."""
    return json_response(current_hub().executors.listed(current_caller()).plain())


@routes.delete("/api/v1/browser/sessions/<id>")
@described(Deleted)
async def disconnect(id: str) -> Response:
    """Closes it, and ends its calls."""
    current_hub().executors.disconnect(current_caller(), id)
    return json_response(Deleted(id=id).plain())


@routes.get("/api/v1/browser/sessions/<id>/actions")
@described(
    EVENTS, query={"once": "`true` ends the stream when the queue is empty."}, events=views.ExecutorAction
)
async def actions(id: str) -> Response:
    """Server-sent `action` events, `{id, tool, args, chat}`. Each is handed out once."""
    queue = current_hub().executors.actions(current_caller(), id, once=flag(request.args, "once"))

    async def events() -> AsyncIterator[bytes]:
        yield b": connected\n\n"
        async with aclosing(queue):
            async for action in queue:
                told = f"event: action\ndata: {compact(action.model_dump())}" if action else ": keep-alive"
                yield f"{told}\n\n".encode()

    return streamed(events(), EVENTS, {"x-accel-buffering": "no"})


@routes.post("/api/v1/browser/actions/<id>")
@described(views.ReportTaken, views.ActionReport)
async def report(id: str) -> Response:
    """Body `{ok, result}` or `{ok: false, error}`: how an action ended."""
    return json_response((await current_hub().executors.report(current_caller(), id, json_body())).plain())


@routes.post("/api/v1/browser/sessions/<id>/run")
@described(RunAnswer, views.RunRequest)
async def run(id: str) -> Response:
    """Body `{tool, args}`. Runs one action in that session, and answers as a tool does, with `result`."""
    answer = await current_hub().executors.run_action(current_caller(), id, json_body())
    data = {name: value for name, value in (answer.data or {}).items() if value is not None}
    result = data.get("result") if (answer.data or {}).keys() == {"result"} else data
    return json_response(output(answer) | ({"result": result} if answer.ok else {}))

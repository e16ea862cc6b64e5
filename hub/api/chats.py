"""The assistant's chats, and its model. Each route is served under `/api` too."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import aclosing

from quart import Blueprint, Response, request

from actors.agents.rendering import compact
from actors.assistant import views
from actors.views import File
from hub.api.approvals import Decided, DecisionRequest
from hub.api.bodies import json_body, json_response, raw_body, streamed
from hub.api.callers import current_caller, current_hub
from hub.api.changes import EVENTS
from hub.api.files import OPAQUE, attachment
from hub.api.schemas import CURSOR, Deleted, described

routes = Blueprint("chats", __name__)


@routes.post("/v1/chats")
@described(views.WholeChat, views.NewChat)
async def create() -> Response:
    """A write key, an app or the console. Body `{title?}`, or none. Starts a chat of the member's."""
    caller, body = current_caller(), json_body() if raw_body().strip() else {}
    return json_response((await current_hub().assistant.create(caller, body)).plain())


@routes.get("/v1/chats")
@described(views.ChatPage, query=CURSOR)
async def chats() -> Response:
    """The member's own chats, the latest first."""
    page = await current_hub().assistant.listed(current_caller(), request.args.get("cursor"))
    return json_response(page.plain())


@routes.get("/v1/chats/<id>")
@described(views.WholeChat)
async def chat(id: str) -> Response:
    """Its messages with their steps and citations, its files, and the approvals that wait."""
    return json_response((await current_hub().assistant.whole(current_caller(), id)).plain())


@routes.delete("/v1/chats/<id>")
@described(Deleted)
async def delete(id: str) -> Response:
    """Stops its answer, and deletes it with its files. What was imported stays in memory."""
    await current_hub().assistant.delete(current_caller(), id)
    return json_response(Deleted(id=id).plain())


@routes.post("/v1/chats/<id>/messages")
@described(EVENTS, views.NewMessage, events=views.ChatEvent)
async def send(id: str) -> Response:
    """Body `{text, browser?}`. The answer as server-sent events, of which `done` is the last.

    Disconnecting stops the answer.
    """
    batches = await current_hub().assistant.send(current_caller(), id, json_body())

    async def events() -> AsyncIterator[bytes]:
        async with aclosing(batches):
            async for batch in batches:
                told = "".join(f"event: {one.type}\ndata: {compact(one.plain())}\n\n" for one in batch)
                yield (told or ": keep-alive\n\n").encode()

    return streamed(events(), EVENTS, {"x-accel-buffering": "no"})


@routes.post("/v1/chats/<id>/stop")
@described(views.ChatListing)
async def stop(id: str) -> Response:
    """Ends the chat's answer and its actions, and answers once they have ended."""
    return json_response((await current_hub().assistant.stop(current_caller(), id)).plain())


@routes.post("/v1/chats/<id>/approvals/<approval>")
@described(Decided, DecisionRequest)
async def decide(id: str, approval: str) -> Response:
    """Body `{decision}`. A write key may deny any of the chat's questions, and allow only `import_files`."""
    caller, decision = current_caller(), json_body().get("decision")
    await current_hub().assistant.decide(caller, id, approval, decision)
    return json_response({"id": approval, "decision": decision})


@routes.post("/v1/chats/<id>/files")
@described(views.ChatFile, OPAQUE, {"name": "The file's name."})
async def attach(id: str) -> Response:
    """`?name=`, with the file's bytes as the body. Attaches it to the chat."""
    name, kind = request.args.get("name") or "file", request.content_type or OPAQUE
    if kind.startswith((OPAQUE, "application/x-www-form-urlencoded")):
        kind = mimetypes.guess_type(name)[0] or OPAQUE
    file = File(name, kind, raw_body())
    return json_response((await current_hub().assistant.attach(current_caller(), id, file)).plain())


@routes.get("/v1/chats/<id>/files/<file>")
@described(OPAQUE)
async def download(id: str, file: str) -> Response:
    """The file, or once the hub has let go of that, its text."""
    return attachment(await current_hub().assistant.file(current_caller(), id, file))


@routes.delete("/v1/chats/<id>/files/<file>")
@described(Deleted)
async def detach(id: str, file: str) -> Response:
    """Takes the file out of the chat."""
    await current_hub().assistant.delete_file(current_caller(), id, file)
    return json_response(Deleted(id=file).plain())


@routes.get("/v1/assistant/settings")
@described(views.ModelSettings)
async def model() -> Response:
    """The member's model and its server. Of the key, only whether there is one."""
    return json_response((await current_hub().assistant.models.read(current_caller())).plain())


@routes.patch("/v1/assistant/settings")
@described(views.ModelSettings, views.ModelChange)
async def choose() -> Response:
    """The console or an admin key. Body `{model?, url?, provider?, key?}`. A `model` of null clears all."""
    return json_response((await current_hub().assistant.models.change(current_caller(), json_body())).plain())


@routes.get("/v1/assistant/models")
@described(views.ModelList)
async def models() -> Response:
    """The models that the member's server offers."""
    return json_response((await current_hub().assistant.models.listed(current_caller())).plain())

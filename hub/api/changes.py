"""Live updates."""

from collections.abc import AsyncIterator
from contextlib import aclosing

from quart import Blueprint, Response

from actors.agents.rendering import compact
from hub.api.bodies import streamed
from hub.api.callers import current_caller, current_hub
from hub.api.schemas import described

EVENTS = "text/event-stream"

routes = Blueprint("changes", __name__)


@routes.get("/v1/changes")
@described(EVENTS)
async def changes() -> Response:
    """Any member. Server-sent events, each `{topic, collection?}`: what to read again, never its content."""
    batches = current_hub().live.follow(current_caller())

    async def events() -> AsyncIterator[bytes]:
        async with aclosing(batches):
            async for batch in batches:
                yield (
                    "".join(f"data: {compact(change.plain())}\n\n" for change in batch) or ":\n\n"
                ).encode()

    return streamed(events(), EVENTS, {"x-accel-buffering": "no"})

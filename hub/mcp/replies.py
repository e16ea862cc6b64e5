"""The HTTP response to one MCP message: plain JSON, or an event stream once anything has to precede it."""

import trio
from starlette.types import Send

from actors.agents.rendering import compact
from hub.mcp.protocol import Message


class Reply:
    def __init__(self, send: Send, headers: dict[str, str] | None = None) -> None:
        self._send = send
        self._headers = headers or {}
        self._streaming = False
        self._ended = False
        self._turn = trio.Lock()

    async def empty(self, status: int) -> None:
        await self._start(status, {"content-length": "0"})
        await self._send({"type": "http.response.body"})

    async def finish(self, message: Message, status: int = 200) -> None:
        if self._streaming:
            await self.event(message)
            await self.end_stream()
            return
        self._ended = True
        body = compact(message).encode()
        await self._start(status, {"content-type": "application/json", "content-length": str(len(body))})
        await self._send({"type": "http.response.body", "body": body})

    async def event(self, message: Message) -> None:
        await self._stream(f"event: message\ndata: {compact(message)}\n\n")

    async def comment(self) -> None:
        await self._stream(": open\n\n")

    async def end_stream(self) -> None:
        await self._stream("", more=False)

    async def _stream(self, text: str, *, more: bool = True) -> None:
        async with self._turn:
            if self._ended:
                return
            self._ended = not more
            # Half a write would leave Hypercorn's state and the wire out of step.
            with trio.CancelScope(shield=True):
                if not self._streaming:
                    self._streaming = True
                    await self._start(200, {"content-type": "text/event-stream", "x-accel-buffering": "no"})
                await self._send({"type": "http.response.body", "body": text.encode(), "more_body": more})

    async def _start(self, status: int, headers: dict[str, str]) -> None:
        encoded = [(name.encode(), value.encode()) for name, value in (self._headers | headers).items()]
        await self._send({"type": "http.response.start", "status": status, "headers": encoded})

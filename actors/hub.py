"""All that the edges may ask of the hub. Every method raises `RequestFault` for a faulty request."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from actors.agents.answers import Answer
from actors.agents.caller import Caller
from actors.agents.limits import Limits
from actors.agents.settings import AgentSettings
from actors.views import (
    DEFAULT_COLLECTION,
    ActivityPage,
    BrowserListing,
    File,
    FileReceipt,
    Key,
    NewKey,
    PairingCode,
    StartUpKeys,
    TaskPage,
    Timeline,
    ToolList,
)
from actors.wire import Approval, Pairing
from storage.errors import StorageError

__all__ = ["MAX_FILE_BYTES", "MAX_FRAME_BYTES", "Hub", "StorageError", "open_hub"]

MAX_FILE_BYTES = 25 * 2**20
MAX_FRAME_BYTES = 16 * 2**20


class Hub:
    """Bodies are passed as the JSON that came in: the hub validates them, and checks scope and grant."""

    def authenticate(self, secret: str | None) -> Key:
        """401 for a missing, unknown or ended key."""
        raise NotImplementedError

    def check(self, caller: Caller) -> None:
        """401, 403 or 400 for an ended key, a collection beyond it, an unknown provider.

        Every method that takes a caller does this too.
        """
        raise NotImplementedError

    async def start_up_keys(self, known: StartUpKeys | None) -> StartUpKeys:
        """Returns `known` where it still holds, and replaces a key that was lost or ended."""
        raise NotImplementedError

    async def tools(self, caller: Caller) -> ToolList:
        raise NotImplementedError

    async def tools_changed(self, caller: Caller) -> None:
        """Returns at the next change of the collection's tool list."""
        raise NotImplementedError

    async def call(self, caller: Caller, name: str, arguments: object) -> Answer:
        """Cancel this when the caller goes away. Send it with `actors.agents.rendering.render`."""
        raise NotImplementedError

    async def settings(self, caller: Caller) -> AgentSettings:
        raise NotImplementedError

    async def change_settings(self, caller: Caller, patch: object) -> AgentSettings:
        raise NotImplementedError

    async def approvals(self, caller: Caller, wait: float = 0) -> list[Approval]:
        raise NotImplementedError

    async def answer_approval(self, caller: Caller, approval_id: str, decision: object) -> None:
        """`decision` is the body's field of that name. 404 when the question is no longer open."""
        raise NotImplementedError

    async def tasks(self, caller: Caller, cursor: str | None = None) -> TaskPage:
        raise NotImplementedError

    async def timeline(self, caller: Caller, task_id: str, cursor: str | None = None) -> Timeline:
        raise NotImplementedError

    async def activity(self, caller: Caller, cursor: str | None = None) -> ActivityPage:
        raise NotImplementedError

    async def create_key(self, caller: Caller, body: object) -> NewKey:
        raise NotImplementedError

    async def keys(self, caller: Caller) -> list[Key]:
        raise NotImplementedError

    async def delete_key(self, caller: Caller, key_id: str) -> None:
        raise NotImplementedError

    async def pairing_code(self, caller: Caller) -> PairingCode:
        raise NotImplementedError

    def pairing_secret(self, collection: str = DEFAULT_COLLECTION) -> str:
        """For the browser that `pillion up` starts. It is claimed like a code, once."""
        raise NotImplementedError

    async def claim(self, body: object) -> Pairing:
        """Needs no key. `body` is a `PairingClaim`. 403 for a wrong code, 429 after too many."""
        raise NotImplementedError

    async def browsers(self, caller: Caller) -> list[BrowserListing]:
        raise NotImplementedError

    async def browser_online(self, collection: str = DEFAULT_COLLECTION, *, launched: bool = False) -> str:
        """Waits for a connected browser, and returns its id.

        With `launched`, only one that was paired by a `pairing_secret`, now or at an earlier start.
        """
        raise NotImplementedError

    async def delete_browser(self, caller: Caller, browser_id: str, *, forget: bool = False) -> None:
        raise NotImplementedError

    async def serve_extension(
        self, send: Callable[[bytes], Awaitable[None]], receive: Callable[[], Awaitable[bytes | str | None]]
    ) -> None:
        """Returns when the socket should be closed. Cancel it, or receive None, when the peer has left."""
        raise NotImplementedError

    async def file(self, caller: Caller, file_id: str) -> File:
        raise NotImplementedError

    def authenticate_browser(self, token: str | None) -> None:
        """401 unless an extension holds this token: ask before reading a large body."""
        raise NotImplementedError

    async def put_browser_file(self, token: str | None, action_id: str, file: File) -> FileReceipt:
        """`POST /v1/browser/files?action=ID&name=NAME`, from a running `browser_import`."""
        raise NotImplementedError

    async def browser_file(self, token: str | None, action_id: str, file_id: str) -> File:
        """`GET /v1/browser/files/{id}?action=ID`, from a running `browser_upload`."""
        raise NotImplementedError


@asynccontextmanager
async def open_hub(data_dir: Path, limits: Limits | None = None) -> AsyncIterator[Hub]:
    """Raises a bare `StorageError` when the folder cannot be used. Leaving flushes and closes it."""
    yield Hub()

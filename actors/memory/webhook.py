"""Posts a collection's outbox to its webhook, signed in the manner of Standard Webhooks."""

import binascii
import hmac
import time
from base64 import b64decode, b64encode
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Literal

import trio

from actors.memory.filing import KEPT_FOR
from actors.memory.recorder import Recorder
from actors.runtime import incident
from actors.stamps import stamp
from storage import outbox
from storage.journey_rows import DeliveryRow, OutboxRow

if TYPE_CHECKING:
    import httpx2

POST_SECONDS = 15
FIRST_PAUSE = 1.0
LONGEST_PAUSE = 300.0


def signed_headers(secret: str, message_id: str, body: str, now: int) -> dict[str, str]:
    """The id stays the same in a retry, so that the target can tell a repeat."""
    key = secret.encode()
    if secret.startswith("whsec_"):
        with suppress(binascii.Error, ValueError):
            key = b64decode(secret.removeprefix("whsec_"), validate=True)
    signature = b64encode(hmac.digest(key, f"{message_id}.{now}.{body}".encode(), "sha256")).decode()
    return {"webhook-id": message_id, "webhook-timestamp": str(now), "webhook-signature": f"v1,{signature}"}


class Courier:
    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder
        self._due = trio.Event()
        self.life = trio.CancelScope()

    def wake(self) -> None:
        self._due.set()

    async def run(self) -> None:
        pause = FIRST_PAUSE
        with self.life:
            while True:
                self._due = trio.Event()
                try:
                    sent, emptied = await self._send_all()
                except Exception as error:
                    incident(error, "webhook")
                    sent, emptied = 0, False
                pause = FIRST_PAUSE if sent or emptied else pause
                if emptied:
                    await self._due.wait()
                    continue
                # Something new is tried at once, but not so often as to flood a target that is down.
                await trio.sleep(FIRST_PAUSE)
                with trio.move_on_after(pause - FIRST_PAUSE):
                    await self._due.wait()
                pause = min(2 * pause, LONGEST_PAUSE)

    async def _send_all(self) -> tuple[int, bool]:
        """Until one fails. Returns how many went, and whether none is left."""
        if not await self._next():
            return 0, True
        sent = 0
        async with await trio.to_thread.run_sync(_client) as client:
            while row := await self._next():
                failure = await self._post(client, row)
                delivery = DeliveryRow(
                    row.item_id, stamp(), "webhook", _state(row, failure), row.attempts + 1, failure
                )
                await self._recorder.settle(partial(outbox.settle, row=row, delivery=delivery))
                if failure:
                    return sent, False
                sent += 1
        return sent, True

    async def _next(self) -> OutboxRow | None:
        recorder = self._recorder
        if not recorder.settings.webhook_url:
            return None
        return await recorder.read(
            partial(outbox.next_up, with_items=not recorder.settings.deliveries_paused)
        )

    async def _post(self, client: "httpx2.AsyncClient", row: OutboxRow) -> str | None:
        """Returns why it failed, in words that hold neither the address nor the target's answer."""
        import httpx2

        settings = self._recorder.settings
        headers = signed_headers(settings.webhook_secret or "", f"msg_{row.id}", row.body, int(time.time()))
        headers["content-type"] = "application/json"
        try:
            with trio.move_on_after(POST_SECONDS):
                url = settings.webhook_url or ""
                async with client.stream("POST", url, content=row.body, headers=headers) as response:
                    return None if response.is_success else f"The target answered {response.status_code}."
        except (httpx2.HTTPError, httpx2.InvalidURL, OSError, UnicodeError):
            return "The target could not be reached."
        return f"The target did not answer within {POST_SECONDS} seconds."


def _state(row: OutboxRow, failure: str | None) -> Literal["delivered", "waiting", "failed"]:
    """A forgetting is never given up."""
    if not failure:
        return "delivered"
    return "failed" if row.kind == "item" and row.id < stamp() - KEPT_FOR else "waiting"


def _client() -> "httpx2.AsyncClient":
    """Slow, as it loads the certificates. It follows no redirect: items go only where the admin said."""
    import httpx2

    return httpx2.AsyncClient(timeout=None, trust_env=False)

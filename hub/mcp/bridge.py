"""`pillion mcp`: carries MCP between stdio and the running hub.

It passes messages on as they are, in threads and with the standard library alone: loading the SDK would
take most of a second at every start. A request is never sent twice.
"""

import json
import secrets
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from hub.cli.link import NoHub, Refusal
from hub.mcp import stand_in
from hub.mcp.protocol import NOT_ONE_MESSAGE, TOOLS_CHANGED, Message, RequestId, rpc_error
from hub.mcp.upstream import Cord, Interrupted, Upstream, params_of

MAX_IN_FLIGHT = 128
MAX_SUBSCRIPTIONS = 16
MAX_LINE_BYTES = 32 * 2**20
RETRY_SECONDS = 1
LAST_ANSWERS_SECONDS = 1
PARSE_ERROR, INVALID_REQUEST, INTERNAL_ERROR = -32700, -32600, -32603


_WENT_AWAY = stand_in.failure(
    "BROWSER_DISCONNECTED",
    "The hub went away during the call, which may have been done. Look at the page before you call again.",
    verification="inconclusive",
)


class Bridge:
    def __init__(self, data: Path, output: BinaryIO) -> None:
        self._upstream = Upstream(data, secrets.token_hex(12))
        self._output = output
        self._writing = threading.Lock()
        self._in_flight: dict[RequestId, tuple[Cord, threading.Thread]] = {}
        self._subscriptions: set[RequestId | None] = set()
        """Who wants to hear of changed tools. None is a client that opened with a handshake."""
        self._watcher = threading.Thread(target=self._watch_tools, daemon=True)
        self._missed_changes = False

    def run(self, lines: BinaryIO) -> None:
        """Returns at the end of the input. Ending the process then cancels what is still in flight."""
        with suppress(KeyboardInterrupt):
            while line := lines.readline(MAX_LINE_BYTES):
                if len(line) == MAX_LINE_BYTES:
                    while line and not line.endswith(b"\n"):
                        line = lines.readline(MAX_LINE_BYTES)
                    self._write(rpc_error(None, INVALID_REQUEST, "The message is too large."))
                elif line.strip():
                    self._receive(line)
            deadline = time.monotonic() + LAST_ANSWERS_SECONDS
            for _, thread in list(self._in_flight.values()):
                thread.join(max(0, deadline - time.monotonic()))
        # No thread may be in the middle of a write when the interpreter closes the output.
        self._writing.acquire(timeout=LAST_ANSWERS_SECONDS)

    def _receive(self, line: bytes) -> None:
        try:
            message = json.loads(line)
        except (ValueError, RecursionError):
            self._write(rpc_error(None, PARSE_ERROR, "The line is not valid JSON."))
            return
        if not isinstance(message, dict) or not isinstance(message.get("id", 0), RequestId):
            self._write(rpc_error(None, INVALID_REQUEST, NOT_ONE_MESSAGE))
        elif "method" not in message:
            with suppress(NoHub, Refusal, Interrupted):
                list(self._upstream.post(message, Cord()))
        elif "id" not in message:
            self._notified(message)
        elif message["method"] == "initialize":
            self._upstream.remember_handshake(message)
            self._relay(message, Cord())
        elif message["method"] == "subscriptions/listen":
            self._listen(message)
        elif len(self._in_flight) >= MAX_IN_FLIGHT:
            self._write(rpc_error(message["id"], INTERNAL_ERROR, "Too many requests are in flight."))
        else:
            cord = Cord()
            thread = threading.Thread(target=self._relay, args=(message, cord), daemon=True)
            self._in_flight[message["id"]] = cord, thread
            thread.start()

    def _notified(self, message: Message) -> None:
        request_id = params_of(message).get("requestId")
        if message["method"] == "notifications/initialized":
            self._subscribe(None)
        elif message["method"] == "notifications/cancelled" and isinstance(request_id, RequestId):
            self._subscriptions.discard(request_id)
            if running := self._in_flight.get(request_id):
                running[0].cut()
            # Its answer may be on its way already. The client will drop it, and the hub has to know.
            with suppress(NoHub, Refusal, Interrupted):
                list(self._upstream.post(message, Cord()))

    def _relay(self, request: Message, cord: Cord) -> None:
        response, instead = None, _WENT_AWAY
        try:
            for message in self._upstream.post(request, cord):
                if "method" in message:
                    self._write(message)
                else:
                    response = message | {"id": request["id"]}
        except NoHub as problem:
            self._missed_changes = True
            advice = f"{problem.message} Ask the person to do so, and then call again."
            instead = stand_in.failure("BROWSER_OFFLINE", advice, retryable=True)
        except Refusal as refusal:
            if refusal.status == 401:
                advice = (
                    "The start-up key was ended. Ask the person to restart the hub, which makes a new one."
                )
                instead = stand_in.failure("PERMISSION_DENIED", advice)
            else:
                response = rpc_error(request["id"], INVALID_REQUEST, refusal.message)
        except Interrupted:
            pass
        if not cord.is_cut:
            self._write(response or stand_in.reply(request, instead))
        self._in_flight.pop(request["id"], None)

    def _listen(self, request: Message) -> None:
        """Served here, so that a subscription outlives a restart of the hub."""
        if len(self._subscriptions) >= MAX_SUBSCRIPTIONS:
            self._write(rpc_error(request["id"], INTERNAL_ERROR, "Too many subscriptions are open."))
            return
        asked = params_of(request).get("notifications")
        honoured = (
            {"toolsListChanged": True} if isinstance(asked, dict) and asked.get("toolsListChanged") else {}
        )
        self._notify("notifications/subscriptions/acknowledged", request["id"], notifications=honoured)
        if honoured:
            self._subscribe(request["id"])

    def _subscribe(self, subscription: RequestId | None) -> None:
        self._subscriptions.add(subscription)
        if self._watcher.ident is None:
            self._watcher.start()

    def _watch_tools(self) -> None:
        while True:
            with suppress(NoHub, Refusal, Interrupted):
                for count, _ in enumerate(self._upstream.changes()):
                    if count or self._missed_changes:
                        for subscription in list(self._subscriptions):
                            self._notify(TOOLS_CHANGED, subscription)
            self._missed_changes = True
            time.sleep(RETRY_SECONDS)

    def _notify(self, method: str, subscription: RequestId | None, **params: object) -> None:
        if subscription is not None:
            params["_meta"] = {"io.modelcontextprotocol/subscriptionId": subscription}
        self._write({"jsonrpc": "2.0", "method": method, "params": params})

    def _write(self, message: Message) -> None:
        line = json.dumps(message, separators=(",", ":")).encode() + b"\n"
        with self._writing, suppress(OSError):
            self._output.write(line)
            self._output.flush()

"""The bridge's side towards the hub: HTTP connections that are kept, to wherever the hub is now."""

import json
import select
import socket
import threading
from base64 import b64encode
from collections.abc import Iterator
from contextlib import suppress
from http.client import HTTPConnection, HTTPException, HTTPResponse
from pathlib import Path

from hub.cli.link import Link, NoHub, Refusal
from hub.mcp.protocol import CONNECTION_HEADER, PATH, SESSION_HEADER, Message

MAX_IDLE_CONNECTIONS = 8
VERSION_META = "io.modelcontextprotocol/protocolVersion"


class Interrupted(Exception):
    """The connection broke after the message had gone out, so the hub may have acted on it."""


class Cord:
    """Lets another thread cut a request's connection, which makes the hub cancel the call."""

    def __init__(self) -> None:
        self.is_cut = False
        self._socket: socket.socket | None = None
        self._lock = threading.Lock()

    def attach(self, connected: socket.socket | None) -> None:
        with self._lock:
            self._socket = connected
            if self.is_cut:
                raise Interrupted

    def cut(self) -> None:
        with self._lock, suppress(OSError):
            self.is_cut = True
            if self._socket:
                self._socket.shutdown(socket.SHUT_RDWR)


def modern_version(message: Message) -> str | None:
    """The protocol version that a sessionless request carries."""
    meta = params_of(message).get("_meta")
    version = meta.get(VERSION_META) if isinstance(meta, dict) else None
    return version if isinstance(version, str) and message.get("method") != "initialize" else None


def params_of(message: Message) -> Message:
    params = message.get("params")
    return params if isinstance(params, dict) else {}


class Upstream:
    def __init__(self, data: Path, connection_id: str) -> None:
        self._data = data
        self._connection_id = connection_id
        self._idle: list[tuple[Link, HTTPConnection]] = []
        self._lock = threading.Lock()
        self._handshake: Message | None = None
        self._sessions: dict[str, dict[str, str]] = {}
        """The headers of the session, by the key that opened it. A session outlives a restart."""

    def post(self, message: Message, cord: Cord) -> Iterator[Message]:
        """Yields all that the hub sends back. After `NoHub` or `Refusal`, nothing was done."""
        link, connection = self._connection()
        try:
            if message.get("method") == "initialize":
                yield self._open_session(link, connection)
            else:
                headers = self._headers(link) | self._routing(link, connection, message)
                cord.attach(connection.sock)
                connection.request("POST", PATH, json.dumps(message).encode(), headers)
                yield from _messages(connection.getresponse())
                cord.attach(None)
        except BaseException as error:
            connection.close()
            if isinstance(error, OSError | HTTPException | ValueError):
                raise Interrupted from None
            raise
        with self._lock:
            if connection.sock and len(self._idle) < MAX_IDLE_CONNECTIONS:
                self._idle.append((link, connection))
                return
        connection.close()

    def remember_handshake(self, message: Message) -> None:
        self._handshake = message

    def changes(self) -> Iterator[None]:
        """Yields once when it is listening, and then at each change of the tools, until the hub goes."""
        link = Link.find(self._data)
        connection = link.connect()
        try:
            connection.request("GET", PATH, headers=self._headers(link))
            response = connection.getresponse()
            if response.status == 200:
                yield
                for _ in _messages(response):
                    yield
        except (OSError, HTTPException, ValueError):
            raise Interrupted from None
        finally:
            connection.close()

    def _connection(self) -> tuple[Link, HTTPConnection]:
        with self._lock:
            while self._idle:
                link, connection = self._idle.pop()
                # An idle connection has something to read only when the hub has closed it.
                if not select.select([connection.sock], [], [], 0)[0]:
                    return link, connection
                connection.close()
        link = Link.find(self._data)
        return link, link.connect()

    def _headers(self, link: Link) -> dict[str, str]:
        return {
            "authorization": f"Bearer {link.key}",
            "content-type": "application/json",
            "accept": "application/json, text/event-stream",
            CONNECTION_HEADER: self._connection_id,
        }

    def _routing(self, link: Link, connection: HTTPConnection, message: Message) -> dict[str, str]:
        if version := modern_version(message):
            named = {"mcp-protocol-version": version, "mcp-method": message.get("method")}
            named["mcp-name"] = params_of(message).get("name")
            return {header: _header_value(text) for header, text in named.items() if isinstance(text, str)}
        if self._handshake and link.key not in self._sessions:
            try:
                self._open_session(link, connection)
            except (OSError, HTTPException, ValueError):
                raise NoHub(self._data) from None
        return self._sessions.get(link.key, {})

    def _open_session(self, link: Link, connection: HTTPConnection) -> Message:
        connection.request("POST", PATH, json.dumps(self._handshake).encode(), self._headers(link))
        response = connection.getresponse()
        (reply,) = _messages(response)
        if "result" in reply:
            session = {SESSION_HEADER: response.getheader(SESSION_HEADER, "")}
            self._sessions = {
                link.key: session | {"mcp-protocol-version": reply["result"]["protocolVersion"]}
            }
        return reply


def _header_value(text: str) -> str:
    if text.isascii() and text.isprintable() and text == text.strip() and not text.startswith("=?"):
        return text
    return f"=?base64?{b64encode(text.encode(errors='replace')).decode()}?="


def _messages(response: HTTPResponse) -> Iterator[Message]:
    if response.getheader("content-type", "").startswith("text/event-stream"):
        yield from (json.loads(line[5:]) for line in response if line.startswith(b"data:"))
    elif body := response.read():
        message = json.loads(body)
        if not isinstance(message, dict) or "jsonrpc" not in message:
            raise Refusal(response.status, message)
        yield message

"""A model server on loopback that speaks Anthropic's Messages API and OpenAI's chat completions.

    with ModelServer([Reply(calls=[("browser_navigate", {"url": url})]), "It is open."]) as model:
        ...  # give the hub `model.variables()`, and read `model.requests` afterwards

`script` is a list, of which each request takes the next, or a function of the `Request`. Either gives a
`Reply`, a `Fault`, a string, or a function of the `Request` that does. Set it again at any time. The server
runs on threads, so it serves trio and plain tests alike. Like the real ones, it refuses a conversation in
which a tool call lacks its result.
"""

import itertools
import json
import select
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

MODELS = {"anthropic": "claude-test", "openai": "small-test"}
PIECE = 7

_ids = itertools.count(1)


@dataclass
class Reply:
    text: str = ""
    calls: list = field(default_factory=list)
    """Of `(tool, arguments)`. Arguments that are a string go out as they are."""
    cut: str | None = None
    """Stops just before the reply's end: `drop` the connection, `end` the body, or send an `error`."""
    hold: threading.Event | None = None
    """After the text, waits until this is set or the client leaves."""
    too_long: bool = False
    """Ends as a reply does that has reached its limit of tokens."""


@dataclass
class Fault:
    status: int
    message: str = "It failed."
    headers: dict = field(default_factory=dict)
    code: str | None = None


def rate_limited(seconds):
    return Fault(429, "Rate limit reached.", {"retry-after": str(seconds)}, "rate_limit_exceeded")


def context_too_long(request):
    if request.dialect == "anthropic":
        return Fault(400, "prompt is too long: 200251 tokens > 200000 maximum")
    return Fault(400, "This model's maximum context length is 8192 tokens.", code="context_length_exceeded")


@dataclass
class Request:
    dialect: str
    path: str
    headers: dict
    body: dict
    left: threading.Event = field(default_factory=threading.Event)
    """The client hung up while the reply was held."""

    @property
    def turns(self):
        """`(role, text)` in either dialect, where a tool's result has the role `tool`."""
        found = []
        for message in self.body["messages"]:
            for block in _blocks(message.get("content")):
                if block["type"] == "text" and message["role"] != "system":
                    found.append((message["role"], block["text"]))
                elif block["type"] == "tool_result":
                    found.append(
                        ("tool", "".join(part.get("text", "") for part in _blocks(block["content"])))
                    )
        return found

    @property
    def asked(self):
        """The person's latest message, with what the hub added to it."""
        return [text for role, text in self.turns if role == "user"][-1]

    @property
    def results(self):
        """The texts of the tools' results since the person's latest message."""
        since = itertools.takewhile(lambda turn: turn[0] != "user", reversed(self.turns))
        return [text for role, text in since if role == "tool"][::-1]

    @property
    def answers(self):
        """The same, as the tools' JSON."""
        return [json.loads(text[text.index("{") : text.rindex("}") + 1]) for text in self.results]

    @property
    def tools(self):
        return [tool.get("function", tool)["name"] for tool in self.body.get("tools", [])]


def _blocks(content):
    return [{"type": "text", "text": content}] if isinstance(content, str) else content or []


class ModelServer:
    def __init__(self, script=(), *, key=None, dialects=tuple(MODELS)):
        self.script = script if callable(script) else list(script)
        self.key = key
        self.dialects = dialects
        self.requests = []
        self.closing = threading.Event()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.model = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"

    def variables(self, dialect="openai"):
        given = {"PILLION_MODEL": MODELS[dialect], "PILLION_MODEL_URL": self.url}
        return given | ({"PILLION_MODEL_KEY": self.key} if self.key else {})

    def settings(self, dialect="openai"):
        """The body for `PATCH /v1/assistant/settings`."""
        return {"model": MODELS[dialect], "url": self.url, "key": self.key}

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.closing.set()
        self._http.shutdown()
        self._http.server_close()

    def reply_to(self, request):
        self.requests.append(request)
        if problem := _malformed(request):
            return Fault(400, problem)
        if not self.script:
            return Fault(400, "The script has no reply left.")
        reply = self.script if callable(self.script) else self.script.pop(0)
        while callable(reply):
            reply = reply(request)
        return Reply(reply) if isinstance(reply, str) else reply


def _malformed(request):
    messages, awaited = request.body["messages"], set()
    if request.dialect == "anthropic":
        if "max_tokens" not in request.body or "anthropic-version" not in request.headers:
            return "max_tokens and anthropic-version are required."
        if messages[0]["role"] != "user" or json.dumps(request.body).count('"cache_control"') > 4:
            return "The first message must be the user's, and four blocks may have cache_control."
        if not all(_blocks(one["content"]) for one in messages) or "" in (
            t.strip() for _, t in request.turns
        ):
            return "text content blocks must be non-empty"
    for message in messages:
        blocks = _blocks(message.get("content"))
        given = {block["tool_use_id"] for block in blocks if block["type"] == "tool_result"}
        given |= {message["tool_call_id"]} if message["role"] == "tool" else set()
        if given - awaited or (awaited - given and message["role"] != "tool"):
            return "Each tool call must be followed by its result."
        awaited -= given
        awaited |= {call["id"] for call in message.get("tool_calls", [])}
        awaited |= {block["id"] for block in blocks if block["type"] == "tool_use"}
    return "The last message must be the user's or a result." if messages[-1]["role"] == "assistant" else None


def _pieces(value):
    text = value if isinstance(value, str) else json.dumps(value)
    return [text[at : at + PIECE] for at in range(0, len(text), PIECE)]


def _anthropic(reply, model):
    """The events up to the end of the text, those of the calls, and those that end the reply."""
    usage = {"input_tokens": 10, "cache_read_input_tokens": 90, "output_tokens": 1}
    message = {"id": "msg_1", "type": "message", "role": "assistant", "model": model, "content": []}
    numbers = itertools.count()

    def block(start, kind, name, value):
        index = next(numbers)
        deltas = [{"type": kind, name: piece} for piece in _pieces(value)]
        return [
            {"type": "content_block_start", "index": index, "content_block": start},
            *({"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas),
            {"type": "content_block_stop", "index": index},
        ]

    text = [{"type": "message_start", "message": message | {"usage": usage}}, {"type": "ping"}]
    text += block({"type": "text", "text": ""}, "text_delta", "text", reply.text) if reply.text else []
    calls = []
    for name, arguments in reply.calls:
        start = {"type": "tool_use", "id": f"toolu_{next(_ids)}", "name": name, "input": {}}
        calls += block(start, "input_json_delta", "partial_json", arguments or "")
    reason = "max_tokens" if reply.too_long else "tool_use" if reply.calls else "end_turn"
    delta = {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": {"output_tokens": 5}}
    return text, calls, [delta, {"type": "message_stop"}]


def _openai(reply, model):
    head = {"id": "chatcmpl-1", "object": "chat.completion.chunk", "created": 1, "model": model}

    def chunk(delta, reason=None):
        return head | {"choices": [{"index": 0, "delta": delta, "finish_reason": reason}]}

    text = [chunk({"role": "assistant"}), *(chunk({"content": piece}) for piece in _pieces(reply.text))]
    calls = []
    for index, (name, arguments) in enumerate(reply.calls):
        first = {"id": f"call_{next(_ids)}", "type": "function", "function": {"name": name, "arguments": ""}}
        parts = [first, *({"function": {"arguments": piece}} for piece in _pieces(arguments))]
        calls += [chunk({"tool_calls": [{"index": index} | part]}) for part in parts]
    reason = "length" if reply.too_long else "tool_calls" if reply.calls else "stop"
    usage = {"prompt_tokens": 100, "completion_tokens": 5, "prompt_tokens_details": {"cached_tokens": 90}}
    return text, calls, [chunk({}, reason), head | {"choices": [], "usage": usage}, "[DONE]"]


def _error(dialect, fault):
    kinds = {401: "authentication_error", 404: "not_found_error", 429: "rate_limit_error"}
    kind = kinds.get(fault.status, "overloaded_error" if fault.status >= 500 else "invalid_request_error")
    if dialect == "anthropic":
        return {"type": "error", "error": {"type": kind, "message": fault.message}}
    return {"error": {"message": fault.message, "type": kind, "param": None, "code": fault.code}}


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *arguments):
        pass

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        dialect = "anthropic" if "anthropic-version" in self.headers else "openai"
        if self.path.partition("?")[0] != "/v1/models":
            return self._fail(dialect, Fault(404, "Not found."))
        listed = [
            {"id": name, "type": "model", "object": "model"} for name in (*MODELS.values(), "large-test")
        ]
        return self._admits(dialect) and self._json(
            200, {"object": "list", "data": listed, "has_more": False}
        )

    def do_POST(self):
        model, body = self.server.model, json.loads(self.rfile.read(int(self.headers["content-length"])))
        dialect = {"/v1/messages": "anthropic", "/v1/chat/completions": "openai"}.get(self.path)
        if dialect not in model.dialects:
            return self._fail("openai", Fault(404, "Not found."))
        if not self._admits(dialect):
            return None
        request = Request(dialect, self.path, {k.lower(): v for k, v in self.headers.items()}, body)
        reply = model.reply_to(request)
        return self._fail(dialect, reply) if isinstance(reply, Fault) else self._stream(request, reply)

    def _admits(self, dialect):
        given = self.headers.get("x-api-key") or self.headers.get("authorization", "").removeprefix("Bearer ")
        if self.server.model.key in (None, given):
            return True
        # As real servers do, it repeats the key.
        self._fail(dialect, Fault(401, f"Incorrect API key provided: {given}.", code="invalid_api_key"))
        return False

    def _fail(self, dialect, fault):
        self._json(fault.status, _error(dialect, fault), fault.headers)

    def _json(self, status, value, headers=()):
        body = json.dumps(value).encode()
        self._head(status, {"content-type": "application/json", "content-length": len(body), **dict(headers)})
        self.wfile.write(body)

    def _head(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()

    def _stream(self, request, reply):
        dialect = request.dialect
        text, calls, end = (_anthropic if dialect == "anthropic" else _openai)(reply, request.body["model"])
        self._head(200, {"content-type": "text/event-stream", "transfer-encoding": "chunked"})
        self._events(dialect, text)
        while reply.hold and not reply.hold.is_set():
            if select.select([self.connection], [], [], 0.01)[0] or self.server.model.closing.is_set():
                self.close_connection = True
                return request.left.set()
        cut = [_error(dialect, Fault(529, "Overloaded"))] if reply.cut == "error" else []
        self._events(dialect, calls + (cut if reply.cut else end))
        self.close_connection = reply.cut == "drop"
        return self.close_connection or self.wfile.write(b"0\r\n\r\n")

    def _events(self, dialect, events):
        for event in events:
            name = f"event: {event['type']}\n" if dialect == "anthropic" else ""
            data = f"{name}data: {event if isinstance(event, str) else json.dumps(event)}\n\n".encode()
            self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data))

"""A web server on loopback that answers for every host name, and keeps what it was asked."""

import itertools
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass(frozen=True)
class Request:
    method: str
    host: str
    path: str
    query: dict[str, str]
    headers: dict[str, str]
    body: bytes

    @property
    def form(self) -> dict[str, str]:
        return dict(parse_qsl(self.body.decode(), keep_blank_values=True))

    def cookie(self, name: str) -> str | None:
        found = SimpleCookie(self.headers.get("cookie", "")).get(name)
        return found.value if found else None


@dataclass(frozen=True)
class Response:
    body: str | bytes | Iterable[bytes] = ""
    """An iterable is streamed, and the connection closes after it."""
    status: int = 200
    content_type: str = "text/html; charset=utf-8"
    headers: dict[str, str] = field(default_factory=dict)


Handler = Callable[[Request], Response]


def redirect(to: str, **headers: str) -> Response:
    return Response(status=303, headers={"Location": to, **headers})


class Site:
    def __init__(self) -> None:
        self.port = 0
        self.requests: list[Request] = []
        self.closing = threading.Event()
        """Set when the server ends: what a slow handler waits on."""
        self._routes: dict[str, Handler] = {}
        self._numbers = itertools.count(1)

    def url(self, path: str = "/", host: str = "app.example") -> str:
        return f"http://{host}:{self.port}{path}"

    def route(self, path: str, answer: Handler | Response, host: str = "app.example") -> str:
        """Serves a path, on every host. Returns its address on this one."""
        self._routes[path] = answer if callable(answer) else lambda _request: answer
        return self.url(path, host)

    def page(self, body: str, path: str | None = None, host: str = "app.example", title: str = "Page") -> str:
        html = f"<!doctype html><html lang=en><meta charset=utf-8><title>{title}</title><body>{body}"
        return self.route(path or f"/page{next(self._numbers)}", Response(html), host)

    def got(self, path: str, method: str | None = None) -> list[Request]:
        return [seen for seen in self.requests if seen.path == path and method in (None, seen.method)]

    def answer(self, request: Request) -> Response:
        self.requests.append(request)
        if handler := self._routes.get(request.path):
            return handler(request)
        if request.method == "GET":
            return Response("<title>Not found</title>Not found", 404)
        return Response("{}", content_type="application/json")


def _handler_for(site: Site) -> type[BaseHTTPRequestHandler]:
    class Exchange(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def handle(self) -> None:
            with suppress(ConnectionError):
                super().handle()

        def exchange(self) -> None:
            address = urlsplit(self.path)
            headers = {name.lower(): value for name, value in self.headers.items()}
            body = self.rfile.read(int(headers.get("content-length", 0)))
            host = headers.get("host", "").rsplit(":", 1)[0]
            query = dict(parse_qsl(address.query))
            response = site.answer(Request(self.command, host, address.path, query, headers, body))
            content = response.body.encode() if isinstance(response.body, str) else response.body
            self.send_response(response.status)
            for name, value in {"Content-Type": response.content_type, **response.headers}.items():
                self.send_header(name, value)
            if isinstance(content, bytes):
                self.send_header("Content-Length", str(len(content)))
            else:
                self.send_header("Connection", "close")
            self.end_headers()
            for part in [content] if isinstance(content, bytes) else content:
                self.wfile.write(part)

        do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = exchange

        def log_message(self, format: str, *args: object) -> None:
            pass

    return Exchange


@contextmanager
def serve_site() -> Iterator[Site]:
    site = Site()
    with ThreadingHTTPServer(("127.0.0.1", 0), _handler_for(site)) as server:
        site.port = server.server_port
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield site
        finally:
            site.closing.set()
            server.shutdown()

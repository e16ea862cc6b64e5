"""A faulty request is refused clearly, and the hub goes on."""

import json

import msgpack
import pytest
import trio
from hypothesis import given, settings
from hypothesis import strategies as st
from trio_websocket import ConnectionClosed, ConnectionRejected, open_websocket, open_websocket_url

from actors.documents import MAX_NESTING
from actors.faults import RequestFault
from hub.api.app import rest_routes
from hub.api.bodies import MAX_BODY_BYTES, parse
from hub.api.guard import EXTENSION_ORIGIN
from hub.api.openapi import operations
from hub.reference.sections import routes
from tests.hub.running import hub_in_process, read_until

CALL, MCP, SOCKET = "/v1/actions/call", "/v1/actions/mcp", "/v1/browser/socket"
HTTP_ROUTES = [("POST", MCP), *(route.replace("{id}", "x").split() for route, _ in routes() if " " in route)]


def refusal(response):
    assert response.headers["content-type"] == "application/json"
    error = response.json()["error"]
    assert error["code"]
    return response.status_code, error["message"]


def nested(levels):
    return b'{"a":' * levels + b"1" + b"}" * levels


async def goes_on(hub):
    return (await hub.call("browser_status"))["ok"]


async def test_bad_bodies(hub):
    async def too_much_in_chunks():
        for _ in range(MAX_BODY_BYTES // 2**20 + 4):
            yield b" " * 2**20

    for path in (CALL, MCP):
        for body, status, words in [
            (b'{"name": ', 400, "not valid JSON: Expecting value at line 1, column 10"),
            (b"", 400, "not valid JSON"),
            (b'{"name": "\xff"}', 400, "not UTF-8"),
            (b'{"name": NaN}', 400, "out of range"),
            (b'{"name": 1e999}', 400, "out of range"),
            (b'{"name": ' + b"9" * 5000 + b"}", 400, "out of range"),
            (b"[]", 400, "should be"),
            (b"null", 400, "should be"),
            (b"{}", 400, "should be"),
            (nested(MAX_NESTING + 1), 400, "limit of 32 levels"),
            (b"[" * 200_000, 400, "limit of 32 levels"),
            (b" " * (MAX_BODY_BYTES + 1), 413, "limit of 8 MiB"),
            (too_much_in_chunks(), 413, "limit of 8 MiB"),
        ]:
            found, message = refusal(await hub.request("POST", path, hub.key, content=body))
            assert found == status and words in message, (path, words, message)
            assert await goes_on(hub)


async def test_a_body_at_the_limit_is_taken(hub):
    body = b'{"name": "browser_status"}'.ljust(MAX_BODY_BYTES)
    assert (await hub.request("POST", CALL, content=body)).json()["output"]["ok"]
    assert parse(nested(MAX_NESTING))


async def test_too_much_is_refused_before_it_is_sent(hub):
    async with await trio.open_tcp_stream("127.0.0.1", hub.port) as stream:
        await stream.send_all(
            f"POST {CALL} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {2**40}\r\n\r\n".encode()
        )
        assert (await read_until(stream, b"MiB")).startswith("HTTP/1.1 413")


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.binary(max_size=40) | st.text('{}[]":,1e-\\ua', max_size=30).map(str.encode))
def test_any_bytes_are_json_or_a_fault(body):
    try:
        json.dumps(parse(body), allow_nan=False)
    except RequestFault as fault:
        assert fault.status == 400


async def test_foreign_hosts_and_origins_on_every_route(hub):
    own = f"127.0.0.1:{hub.port}"
    foreign = [("host", host) for host in ("shop.example", "localhost.shop.example", f"shop.example@{own}")]
    foreign += [("origin", origin) for origin in ("https://shop.example", "null", "http://127.0.0.1:1")]
    foreign += [("origin", "chrome-extension://" + "a" * 32)]
    for method, path in HTTP_ROUTES:
        for header, value in foreign:
            response = await hub.request(method, path, headers={header: value})
            status, message = refusal(response)
            assert status == 403 and header.title() in message, (path, value)
            assert "access-control-allow-origin" not in response.headers
    for header in ({"host": f"localhost:{hub.port}"}, {"host": "[::1]:80"}, {"origin": hub.url}):
        assert (await hub.request("GET", "/v1/keys", headers=header)).status_code == 200


async def test_an_operator_can_name_a_host(tmp_path):
    async with hub_in_process(tmp_path, allowed_hosts="Hub.example, other.example:8443") as hub:
        for host, status in (("hub.example:443", 200), ("other.example", 200), ("sub.hub.example", 403)):
            assert (await hub.request("GET", "/v1/health", headers={"host": host})).status_code == status


async def test_the_extension_may_use_its_own_routes_only(hub):
    origin = {"origin": EXTENSION_ORIGIN}
    for method, path in (
        ("OPTIONS", "/v1/pairing/claim"),
        ("GET", "/v1/health"),
        ("POST", "/v1/browser/files"),
    ):
        response = await hub.request(method, path, headers=origin)
        assert response.status_code != 403
        assert response.headers["access-control-allow-origin"] == EXTENSION_ORIGIN
    for path in ("/v1/keys", "/v1/browsers", MCP):
        assert (await hub.request("GET", path, headers=origin)).status_code == 403


async def test_a_foreign_socket_is_refused(hub):
    stream = await trio.open_tcp_stream("127.0.0.1", hub.port)
    async with stream:
        handshake = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
        handshake += "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
        await stream.send_all(f"GET {SOCKET} HTTP/1.1\r\nHost: shop.example\r\n{handshake}".encode())
        assert (await read_until(stream, b"PILLION_ALLOWED_HOSTS")).startswith("HTTP/1.1 403")
    for path, origin, status in ((SOCKET, "https://shop.example", 403), ("/v1/other", hub.url, 404)):
        with pytest.raises(ConnectionRejected) as rejected:
            async with open_websocket(
                "127.0.0.1", hub.port, path, use_ssl=False, extra_headers=[("origin", origin)]
            ):
                pass
        assert rejected.value.status_code == status


async def test_bad_frames(hub):
    address = hub.url.replace("http", "ws") + SOCKET
    for frame in (b"\xc1", b"", "text", msgpack.packb({"type": "ping"}), b"\x91" * 5000 + b"\x01"):
        async with open_websocket_url(address) as socket:
            await socket.send_message(frame)
            refused = msgpack.unpackb(await socket.get_message())
            assert (refused["type"], refused["reason"]) == ("refused", "bad_frame")
            with pytest.raises(ConnectionClosed):
                await socket.get_message()
    async with open_websocket_url(address) as socket:
        with pytest.raises(ConnectionClosed) as closed:
            await socket.send_message(bytes(16 * 2**20 + 1))
            await socket.get_message()
        assert closed.value.reason.name == "MESSAGE_TOO_BIG"
    assert await goes_on(hub)


async def test_every_route_needs_a_key(hub):
    keyless = {
        (o.method, o.path) for o in operations(rest_routes()) if o.description and o.description.keyless
    }
    for method, path in HTTP_ROUTES:
        if path.startswith("/v1/") and (method, path) not in keyless:
            for headers in ({}, {"authorization": "Bearer wrong"}, {"authorization": f"Basic {hub.key}"}):
                response = await hub.http.request(method, hub.url + path, headers=headers, content=b"{")
                assert refusal(response)[0] == 401, path


async def test_an_agents_key_cannot_widen_its_authority(hub):
    for method, path, body in [
        ("PATCH", "/v1/agents/settings", {"high": "allow"}),
        ("POST", "/v1/approvals/x", {"decision": "allow"}),
        ("GET", "/v1/approvals", None),
        ("POST", "/v1/keys", {"name": "mine", "scope": "admin"}),
        ("GET", "/v1/keys", None),
        ("DELETE", "/v1/keys/x", None),
        ("POST", "/v1/pairing/codes", None),
        ("DELETE", "/v1/browsers/x", None),
    ]:
        assert refusal(await hub.request(method, path, hub.key, json=body))[0] == 403, path
    for header in ("x-pillion-user", "x-alexein-user"):
        assert refusal(await hub.request("GET", "/v1/actions/tools", hub.key, {header: "other"}))[0] == 403
    assert (await hub.ask("GET", "/v1/agents/settings"))["high"] == "ask"


async def test_other_faults_are_json_too(hub):
    for method, path, status in [
        ("GET", "/nothing", 404),
        ("GET", "/v1//keys", 404),
        ("GET", "/v1/tasks/%00", 404),
        ("GET", "/v1/files/none", 404),
        ("GET", CALL, 405),
        ("PUT", MCP, 405),
        ("GET", "/v1/approvals?wait=soon", 400),
        ("GET", "/v1/approvals?wait=nan", 400),
        ("GET", "/v1/activity?cursor=%ff", 400),
        ("GET", "/v1/actions/tools?providers=nonsense", 400),
        ("GET", "/v1/actions/tools?irreversible=maybe", 400),
    ]:
        assert refusal(await hub.request(method, path))[0] == status, path

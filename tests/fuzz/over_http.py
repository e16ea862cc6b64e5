"""Odd values in each route's path, query, headers and body, in OAuth's forms, and in MCP's messages."""

import re
from urllib.parse import quote

from hub.mcp.protocol import PATH as MCP
from tests.access.rows.agents import INITIALIZE
from tests.access.team import CALLBACK
from tests.access.test_table import ROWS
from tests.fuzz.stage import in_order
from tests.fuzz.values import ODD_TEXTS

_HEADERS = [
    *(
        "x-pillion-user",
        "x-alexein-user",
        "idempotency-key",
        "x-pillion-connection",
        "x-pillion-proof",
        "cookie",
    ),
    *(
        "authorization",
        "content-type",
        "accept",
        "origin",
        "host",
        "x-forwarded-for",
        "x-forwarded-proto",
        "range",
    ),
    *(
        "mcp-session-id",
        "mcp-protocol-version",
        "mcp-name",
        "last-event-id",
        "if-none-match",
        "content-encoding",
    ),
]
_MODERN = "2026-07-28"
_META = {"io.modelcontextprotocol/protocolVersion": _MODERN, "io.modelcontextprotocol/clientCapabilities": {}}
_MESSAGES = [
    INITIALIZE,
    {"id": 1, "method": "tools/list", "params": {"cursor": "1"}},
    {"id": "a", "method": "tools/call", "params": {"name": "browser_status", "arguments": {}}},
    {
        "id": 2,
        "method": "tools/call",
        "params": {"name": "domain_index", "requestState": "a", "inputResponses": {}},
    },
    {"id": 3, "method": "ping"},
    {"id": 4, "method": "server/discover"},
    {"id": 5, "method": "subscriptions/listen", "params": {"notifications": {"toolsListChanged": True}}},
    {"method": "notifications/cancelled", "params": {"requestId": 1}},
    {"id": "q_1", "result": {"action": "accept", "content": {}}},
    {"id": "q_1", "error": {"code": 1, "message": "No."}},
]


def escaped(value):
    return quote(str(value), safe="", errors="surrogatepass")


def _form(fields):
    return "&".join(f"{name}={escaped(value)}" for name, value in fields.items())


def _odd_header(stage):
    if not stage.maker.coin(0.15):
        return {}
    name = stage.pick(_HEADERS)
    text = stage.pick(["", "Bearer ", "Bearer pila_", "Bearer pilb_", "a=", "text/plain; charset="])
    value = (text + stage.pick(ODD_TEXTS)).encode(errors="surrogatepass")
    return {name: re.sub(rb"[\0\r\n]", b"\xff", value).strip()}


async def routes(stage, rounds):
    for route, operation in in_order(stage.document):
        method, row = route.split()[0], ROWS[route]
        real, _ = await stage.things.path(route, row)
        for _ in range(rounds):
            path = real.partition("?")[0]
            # Nothing that the other fuzzers need is deleted.
            if method == "DELETE" or stage.maker.coin(0.15):
                path = re.sub(r"\{\w+\}", lambda _: escaped(f"{stage.pick(ODD_TEXTS)}x"), route.split()[1])
            admitted, others = stage.callers(route)
            if route == "DELETE /v1/session":
                admitted = others
            caller = stage.pick(others if others and stage.maker.coin(0.1) else admitted)
            target = f"{path}?{_form(_query(stage, operation))}&{row.query}"
            await stage.send(
                "routes", caller, method, target, _body(stage, operation, row), _odd_header(stage)
            )


def _query(stage, operation):
    names = [one["name"] for one in operation["parameters"] if one["in"] == "query"]
    query = {name: stage.maker.text(name) for name in names if stage.maker.coin(min(0.8, 2 / len(names)))}
    return without_waits(query)


def without_waits(query):
    """A long poll that waits as it was told to is no hang."""
    try:
        return query | {"wait": "0"} if float(query.get("wait", "")) > 0 else query
    except (ValueError, TypeError):
        return query


def _body(stage, operation, row):
    content = operation.get("requestBody", {}).get("content", {}).get("application/json")
    if not content:
        return None
    if row.body and stage.maker.coin(0.3):
        return stage.maker.spoilt(row.body)
    return stage.maker.made(content["schema"], stage.document)


async def oauth(stage, rounds):
    app, spoilt = stage.team.app, stage.maker.spoilt
    client = {"client_id": app.registration["client_id"]}
    form = {"content-type": "application/x-www-form-urlencoded"}
    registration = {"client_name": "A", "redirect_uris": [CALLBACK], "scope": "read", "jwks": {}}
    registration |= {"grant_types": ["authorization_code", "refresh_token"], "response_types": ["code"]}
    asked = client | {"response_type": "code", "state": "a", "redirect_uri": CALLBACK, "scope": "read"}
    asked |= {"code_challenge": "a" * 43, "code_challenge_method": "S256", "resource": stage.hub.url}

    def fields(valid):
        return _form({name: spoilt(value) for name, value in valid.items()})

    for _ in range(rounds):
        await stage.send("oauth", "nobody", "POST", "/register", spoilt(registration), _odd_header(stage))
        await stage.send("oauth", "nobody", "GET", f"/authorize?{fields(asked)}", None, _odd_header(stage))
        grant = {"grant_type": "authorization_code", "code": await app.code(stage.team.pat)}
        grant |= {"code_verifier": "b" * 43, "redirect_uri": CALLBACK, "resource": stage.hub.url}
        renewal = {"grant_type": "refresh_token", "refresh_token": "pilr_a_b", "scope": "read"}
        for path, valid in (("/token", grant), ("/token", renewal), ("/revoke", {"token": "a"})):
            content = fields(client | {"client_secret": "a"} | valid)
            await stage.send("oauth", "nobody", "POST", path, None, form | _odd_header(stage), content)


async def mcp(stage, rounds):
    for _ in range(rounds):
        for message in _MESSAGES:
            await to_mcp(stage, "mcp", message, stage.maker.spoilt, _odd_header(stage))


async def to_mcp(stage, fuzzer, message, spoil=lambda message: message, more=()):
    """In either era of the protocol."""
    headers, params = {"accept": "application/json, text/event-stream"}, message.get("params", {})
    if stage.maker.coin():
        headers |= {"mcp-protocol-version": _MODERN, "mcp-method": message.get("method", "")}
        headers |= {"mcp-name": params["name"]} if "name" in params else {}
        message = message | {"params": params | {"_meta": _META}}
    body = spoil({"jsonrpc": "2.0"} | message)
    return await stage.send(fuzzer, "write key", "POST", MCP, body, headers | dict(more))

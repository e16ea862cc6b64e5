"""What the bridge answers by itself while it cannot reach the hub, so that a client starts all the same."""

import json
from typing import Any

from hub.mcp.protocol import INSTRUCTIONS, Message, rpc_error, rpc_result
from hub.mcp.upstream import modern_version, params_of
from hub.version import VERSION

METHOD_NOT_FOUND = -32601
_CAPABILITIES = {"tools": {"listChanged": True}}
_SERVER = {"name": "pillion", "title": "Pillion", "version": VERSION}
_UNCACHED = {"ttlMs": 0, "cacheScope": "private"}


def failure(code: str, message: str, *, retryable: bool = False, verification: str = "not_run") -> Message:
    error = {"code": code, "message": message, "retryable": retryable}
    return {"ok": False, "error": error, "verification": verification}


def reply(request: Message, answer: Message) -> Message:
    """`answer` is what a call to a tool gets."""
    result = _result(request, answer)
    if result is None:
        return rpc_error(request["id"], METHOD_NOT_FOUND, "Method not found")
    if modern_version(request):
        result |= {"resultType": "complete", "_meta": {"io.modelcontextprotocol/serverInfo": _SERVER}}
    return rpc_result(request["id"], result)


def _result(request: Message, answer: Message) -> dict[str, Any] | None:
    from mcp_types.version import HANDSHAKE_PROTOCOL_VERSIONS, MODERN_PROTOCOL_VERSIONS

    about = {"capabilities": _CAPABILITIES, "instructions": INSTRUCTIONS}
    match request["method"]:
        case "initialize":
            asked = params_of(request).get("protocolVersion")
            version = asked if asked in HANDSHAKE_PROTOCOL_VERSIONS else HANDSHAKE_PROTOCOL_VERSIONS[-1]
            return {"protocolVersion": version, "serverInfo": _SERVER, **about}
        case "server/discover":
            return {"supportedVersions": MODERN_PROTOCOL_VERSIONS, **about, **_UNCACHED}
        case "tools/list":
            return {"tools": _every_tool(), **(_UNCACHED if modern_version(request) else {})}
        case "tools/call":
            text = json.dumps(answer, ensure_ascii=False, separators=(",", ":"))
            return {"content": [{"type": "text", "text": text}], "isError": True}
        case "ping":
            return {}
    return None


def _every_tool() -> list[Message]:
    """Many clients list the tools only once. They must have them all when the hub comes up."""
    from actors.agents.catalogue import TOOLS

    return [tool.listing.plain() for tool in TOOLS.values()]

from tests.access.table import (
    AGENT_EXTENSION,
    ANYONE,
    DECIDE,
    EXTENSION,
    LOOK,
    MANAGE,
    MEMORY_EXTENSION,
    REACH,
    Row,
)

INITIALIZE = {
    "jsonrpc": "2.0",
    "id": 1,
    "method": "initialize",
    "params": {
        "protocolVersion": "2025-11-25",
        "capabilities": {},
        "clientInfo": {"name": "t", "version": "1"},
    },
}

ROWS = {
    "/v1/actions/mcp": Row(REACH, INITIALIZE),
    "GET /v1/actions/tools": Row(REACH),
    "POST /v1/actions/call": Row(REACH, {"name": "browser_status"}),
    "GET /v1/agents/settings": Row(LOOK | AGENT_EXTENSION),
    "PATCH /v1/agents/settings": Row(MANAGE | AGENT_EXTENSION, {"typeSecrets": False}),
    "GET /v1/approvals": Row(LOOK),
    "POST /v1/approvals/{id}": Row(DECIDE, {"decision": "allow"}),
    "GET /v1/tasks": Row(REACH),
    "GET /v1/tasks/{id}": Row(LOOK | {"write key"}),
    "GET /v1/activity": Row(REACH),
    "GET /v1/effects": Row(REACH),
    "POST /v1/effects/{id}": Row(DECIDE, {"resolution": "happened"}),
    "GET /v1/files/{id}": Row(frozenset({"write key"})),
    "POST /v1/browser/consent": Row(AGENT_EXTENSION, {}),
    "POST /v1/browser/files": Row(AGENT_EXTENSION),
    "GET /v1/browser/files/{id}": Row(AGENT_EXTENSION),
    "GET /v1/health": Row(ANYONE),
    "POST /v1/pairing/codes": Row(DECIDE),
    "POST /v1/pairing/claim": Row(ANYONE, {}),
    "GET /v1/browsers": Row(LOOK | EXTENSION),
    "DELETE /v1/browsers/{id}": Row(MANAGE | EXTENSION),
    "/v1/browser/socket": Row(AGENT_EXTENSION),
    "/v1/memory/socket": Row(MEMORY_EXTENSION),
}

from tests.access.table import AGENTS, EXTENSION, LOOK, MANAGE, READ, TIDY, Row

ITEM = {"source": "notes", "time": "2026-01-01T00:00:00Z", "title": "A note"}

ROWS = {
    "GET /v1/memory/search": Row(READ | AGENTS | EXTENSION, query="query=boots"),
    "GET /v1/memory/status": Row(LOOK | EXTENSION),
    "POST /v1/memory/items": Row(READ | AGENTS - {"read key"}, ITEM),
    "GET /v1/memory/items/{id}": Row(READ | AGENTS | EXTENSION),
    "DELETE /v1/memory/items/{id}": Row(TIDY | EXTENSION),
    "POST /v1/memory/import": Row(MANAGE | EXTENSION, {"visits": []}),
}

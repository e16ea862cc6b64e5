from tests.access.table import DECIDE, LOOK, MANAGE, READ, Row

LESSON = {"url": "https://shop.example/", "kind": "fact", "title": "Prices", "gist": "They include tax."}

ROWS = {
    "GET /v1/sites": Row(LOOK),
    "DELETE /v1/sites/{site}": Row(MANAGE),
    "GET /v1/site-memory/explanation": Row(READ, query="url=https://shop.example/"),
    "GET /v1/site-memory/decisions": Row(READ),
    "GET /v1/lessons": Row(READ),
    "POST /v1/lessons": Row(DECIDE, LESSON),
    "PATCH /v1/lessons/{id}": Row(DECIDE, {"accepted": True}),
    "DELETE /v1/lessons/{id}": Row(MANAGE),
    "GET /v1/lessons/export": Row(READ),
    "POST /v1/lessons/import": Row(DECIDE, {"lessons": []}),
    "GET /v1/endpoints": Row(READ),
    "DELETE /v1/endpoints/{id}": Row(MANAGE),
    "GET /v1/procedures": Row(READ),
    "PATCH /v1/procedures/{name}": Row(DECIDE, {}),
    "DELETE /v1/procedures/{name}": Row(MANAGE),
}

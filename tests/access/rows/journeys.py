from tests.access.table import EXTENSION, LOOK, MANAGE, TIDY, Row

ROWS = {
    "GET /v1/journeys": Row(LOOK | EXTENSION),
    "DELETE /v1/journeys": Row(TIDY | EXTENSION),
    "GET /v1/journeys/{id}": Row(LOOK | EXTENSION),
    "DELETE /v1/journeys/{id}": Row(TIDY | EXTENSION),
    "GET /v1/trace": Row(LOOK | EXTENSION),
    "GET /v1/trace/stats": Row(LOOK | EXTENSION),
    "DELETE /v1/browsers/{id}/trace": Row(TIDY | EXTENSION),
    "GET /v1/browsers/{id}/capture": Row(LOOK | EXTENSION),
    "PATCH /v1/browsers/{id}/capture": Row(TIDY | EXTENSION, {"siteRules": {"example.com": "never"}}),
    "PATCH /v1/browsers/{id}": Row(MANAGE | EXTENSION, {"name": "Laptop"}),
    "GET /v1/memory/settings": Row(LOOK | EXTENSION),
    "PATCH /v1/memory/settings": Row(MANAGE, {}),
}

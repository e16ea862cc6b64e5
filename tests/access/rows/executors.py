from tests.access.table import AGENTS, PERSON, Row

OWNER = PERSON | AGENTS - {"read key"}

ROWS = {
    "POST /api/v1/browser/sessions": Row(OWNER, {"label": "A script"}),
    "GET /api/v1/browser/sessions": Row(OWNER),
    "DELETE /api/v1/browser/sessions/{id}": Row(OWNER),
    "GET /api/v1/browser/sessions/{id}/actions": Row(OWNER, query="once=true"),
    "POST /api/v1/browser/actions/{id}": Row(OWNER, {"ok": True}),
    "POST /api/v1/browser/sessions/{id}/run": Row(OWNER, {"tool": "status"}),
}

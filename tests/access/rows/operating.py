from tests.access.table import ANYONE, Row

ROWS = {
    "GET /healthz": Row(ANYONE),
    "GET /metrics": Row(frozenset({"start-up key"})),
    "GET /v1/backup": Row(frozenset({"start-up key"})),
}

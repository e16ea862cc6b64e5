from tests.access.table import ANYONE, Row

ROWS = {
    "GET /": Row(ANYONE),
    "GET /console/": Row(ANYONE),
    "GET /console/{path}": Row(ANYONE),
    "GET /v1/extensions/{name}.zip": Row(ANYONE),
    "GET /v1/clients": Row(ANYONE),
}

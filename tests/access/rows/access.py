from hub.mcp.protocol import OAUTH_PATHS
from tests.access.table import ANYONE, DECIDE, LEADERS, LOOK, MANAGE, MEMBERS, OUTSIDER, READ, Row

SIGNED_IN = (MEMBERS | OUTSIDER) - {"start-up key"}
OWNERS = LEADERS - {"admin"}
NAME = {"name": "Renamed"}

ROWS = {path: Row(ANYONE) for path in OAUTH_PATHS} | {
    "GET /v1/openapi.json": Row(ANYONE),
    "GET /v1/changes": Row(LOOK | OUTSIDER),
    "GET /v1/export": Row(READ),
    "GET /v1/keys": Row(LOOK | OUTSIDER),
    "POST /v1/keys": Row(DECIDE, {"name": "Agent", "scope": "write"}),
    "PATCH /v1/keys/{id}": Row(MANAGE, NAME),
    "DELETE /v1/keys/{id}": Row(MANAGE),
    "GET /v1/apps": Row(LOOK | OUTSIDER),
    "PATCH /v1/apps/{id}": Row(DECIDE, {"showsApprovals": True}),
    "DELETE /v1/apps/{id}": Row(MANAGE),
    "GET /v1/consents/{id}": Row(LOOK | OUTSIDER),
    "POST /v1/consents/{id}": Row(DECIDE, {"allow": True, "collection": "pat"}),
    "GET /v1/session": Row(LOOK | OUTSIDER),
    "POST /v1/session": Row(ANYONE, {}),
    "DELETE /v1/session": Row(SIGNED_IN),
    "POST /v1/session/link": Row(ANYONE, {}),
    "POST /v1/session/challenge": Row(ANYONE),
    "GET /v1/passkeys": Row(SIGNED_IN),
    "POST /v1/passkeys": Row(SIGNED_IN, {}),
    "POST /v1/passkeys/challenge": Row(SIGNED_IN),
    "DELETE /v1/passkeys/{id}": Row(SIGNED_IN),
    "GET /v1/members": Row(MEMBERS | OUTSIDER),
    "POST /v1/members": Row(LEADERS | OUTSIDER, {"name": "New", "role": "viewer"}),
    "PATCH /v1/members/{id}": Row(LEADERS, {"role": "developer"}),
    "POST /v1/members/{id}/link": Row(LEADERS),
    "DELETE /v1/members/{id}": Row(LEADERS),
    "GET /v1/organisations": Row(MEMBERS | OUTSIDER),
    "POST /v1/organisations": Row(OWNERS, NAME),
    "PATCH /v1/organisations/{id}": Row(LEADERS, NAME),
    "DELETE /v1/organisations/{id}": Row(OWNERS),
    "GET /v1/projects": Row(MEMBERS | OUTSIDER),
    "POST /v1/projects": Row(LEADERS | OUTSIDER, NAME),
    "DELETE /v1/projects/{id}": Row(LEADERS),
    "GET /v1/collections": Row(LOOK | OUTSIDER),
    "POST /v1/collections": Row(LEADERS | OUTSIDER, {"name": "shared"}),
    "DELETE /v1/collections/{name}": Row(MANAGE),
}

from tests.access.table import AGENTS, PERSON, READ, Row

WRITERS = AGENTS - {"read key"}
ANY_CHAT = READ | WRITERS
PATS_CHAT = PERSON | WRITERS

ROWS = {
    "POST /v1/chats": Row(ANY_CHAT, {}),
    "GET /v1/chats": Row(ANY_CHAT),
    "GET /v1/chats/{id}": Row(PATS_CHAT),
    "DELETE /v1/chats/{id}": Row(PATS_CHAT),
    "POST /v1/chats/{id}/messages": Row(PATS_CHAT, {"text": "Hello"}),
    "POST /v1/chats/{id}/stop": Row(PATS_CHAT),
    "POST /v1/chats/{id}/approvals/{approval}": Row(PATS_CHAT, {"decision": "deny"}),
    "POST /v1/chats/{id}/files": Row(PATS_CHAT),
    "GET /v1/chats/{id}/files/{file}": Row(PATS_CHAT),
    "DELETE /v1/chats/{id}/files/{file}": Row(PATS_CHAT),
    "GET /v1/assistant/settings": Row(ANY_CHAT),
    "PATCH /v1/assistant/settings": Row(READ, {"model": None}),
    "GET /v1/assistant/models": Row(ANY_CHAT),
}

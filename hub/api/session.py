"""Signing in to the console, and passkeys."""

from quart import Blueprint, Response, request

from actors.access.requests import LinkRequest, PasskeyRequest, SignInRequest
from actors.access.views import LinkPreview, Passkey, Session
from hub.api.addresses import own_origin
from hub.api.bodies import json_body, json_response
from hub.api.callers import current_caller, current_hub
from hub.api.cookies import PROOF_HEADER, proof_of, session_cookie
from hub.api.schemas import JSON, Deleted, described, listing

routes = Blueprint("session", __name__)


@routes.get("/v1/session")
@described(Session)
async def current() -> Response:
    """Any member. Who is asking, and what they may do in each collection."""
    return json_response(current_hub().sessions.current(current_caller().key).model_dump())


@routes.post("/v1/session")
@described(Session, SignInRequest, keyless=True)
async def sign_in() -> Response:
    """No key. Body `{token}` from a one-time link, or `{credential}` from a passkey.

    Sets the cookie, and answers the `X-Pillion-Proof` header that must go with it.
    """
    secret, session = await current_hub().sessions.begin(json_body(), own_origin(request.scope))
    response = json_response(session.model_dump())
    response.headers["set-cookie"] = session_cookie(request.scope, secret)
    response.headers[PROOF_HEADER] = proof_of(current_hub().seals, secret)
    return response


@routes.delete("/v1/session")
@described(Deleted)
async def sign_out() -> Response:
    """The console. Signs out."""
    caller = current_caller()
    await current_hub().sessions.end(caller)
    response = json_response(Deleted(id=caller.key.id).plain())
    response.headers["set-cookie"] = session_cookie(request.scope, None)
    return response


@routes.post("/v1/session/link")
@described(LinkPreview, LinkRequest, keyless=True)
async def preview() -> Response:
    """No key. Body `{token}`. Says whom a one-time link signs in, without using it."""
    return json_response(current_hub().sessions.preview(json_body()).plain())


@routes.post("/v1/session/challenge")
@described(JSON, keyless=True)
async def challenge() -> Response:
    """No key. WebAuthn's options for signing in with a passkey."""
    return json_response(current_hub().passkeys.request_options(own_origin(request.scope)))


@routes.get("/v1/passkeys")
@described(listing("passkeys", Passkey))
async def passkeys() -> Response:
    """The console. `{passkeys}`: the member's own."""
    found = current_hub().passkeys.listed(current_caller().key)
    return json_response({"passkeys": [passkey.model_dump() for passkey in found]})


@routes.post("/v1/passkeys/challenge")
@described(JSON)
async def creation_options() -> Response:
    """The console. WebAuthn's options for making a passkey."""
    key, origin = current_caller().key, own_origin(request.scope)
    return json_response(await current_hub().passkeys.creation_options(key, origin))


@routes.post("/v1/passkeys")
@described(Passkey, PasskeyRequest)
async def add_passkey() -> Response:
    """The console. Body `{credential, name?}`."""
    made = await current_hub().passkeys.add(current_caller().key, json_body(), own_origin(request.scope))
    return json_response(made.model_dump())


@routes.delete("/v1/passkeys/<id>")
@described(Deleted)
async def delete_passkey(id: str) -> Response:
    """The console. Removes one of the member's own."""
    await current_hub().passkeys.delete(current_caller().key, id)
    return json_response(Deleted(id=id).plain())

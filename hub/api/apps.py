"""Apps that connect by OAuth, and the consent that lets them."""

from quart import Blueprint, Response, request

from actors.access.requests import ConsentRequest, KeyPatch, PanelSignIn
from actors.access.views import AppList, Consent, ConsentAnswer, PanelCode
from actors.views import Key
from hub.api.bodies import json_body, json_response
from hub.api.callers import bearer, current_caller, current_hub
from hub.api.schemas import Deleted, described

routes = Blueprint("apps", __name__)


@routes.get("/v1/apps")
@described(AppList)
async def apps() -> Response:
    """Any member: their own; owner or admin: all. `{apps, appSignIn}`."""
    return json_response(current_hub().apps.listed(current_caller().key).model_dump())


@routes.patch("/v1/apps/<id>")
@described(Key, KeyPatch)
async def change(id: str) -> Response:
    """As for a key."""
    return json_response(
        (await current_hub().keys.change(current_caller(), id, json_body(), "app")).model_dump()
    )


@routes.delete("/v1/apps/<id>")
@described(Deleted)
async def delete(id: str) -> Response:
    """Owner, admin or whoever allowed it. Ends its tokens and its waiting calls."""
    await current_hub().keys.delete(current_caller(), id, "app")
    return json_response(Deleted(id=id).plain())


@routes.get("/v1/consents/<id>")
@described(Consent)
async def consent(id: str) -> Response:
    """Any member. What an app asks for, and the collections that they could grant."""
    return json_response(current_hub().apps.consent(current_caller().key, id).plain())


@routes.post("/v1/consents/<id>")
@described(ConsentAnswer, ConsentRequest)
async def answer(id: str) -> Response:
    """The collection's person. Body `{allow, collection?, scope?}`. Answers where the browser goes next."""
    return json_response(current_hub().apps.answer(current_caller(), id, json_body()).plain())


@routes.post("/v1/browser/consent")
@described(PanelCode, PanelSignIn)
async def vouch() -> Response:
    """For the Agent extension: an OAuth code for its side panel, whose access ends with the pairing."""
    hub, token = current_hub(), bearer(request.headers)
    hub.permits.pairing(token)
    return json_response(hub.apps.vouch(token, json_body()).plain())

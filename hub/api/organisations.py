"""Organisations, projects and collections."""

from quart import Blueprint, Response, request

from actors.access.requests import CollectionRequest, NameRequest, OrganisationPatch, ProjectRequest
from actors.access.views import CollectionListing, NewOrganisation, Organisation, Project
from hub.api.addresses import console_origin_of
from hub.api.bodies import json_body, json_response
from hub.api.callers import current_caller, current_hub
from hub.api.schemas import Deleted, described, listing

routes = Blueprint("organisations", __name__)


@routes.get("/v1/organisations")
@described(listing("organisations", Organisation))
async def organisations() -> Response:
    """Any member. `{organisations}`: their own, and those that they founded."""
    found = current_hub().organisations.listed(current_caller().key)
    return json_response({"organisations": [row.plain() for row in found]})


@routes.post("/v1/organisations")
@described(NewOrganisation, NameRequest)
async def found() -> Response:
    """An owner of the first. Body `{name}`.

    Answers, this once, its owner's `link`, and an `adminKey` that holds until the link is used.
    """
    key, origin = current_caller().key, console_origin_of(request.scope)
    return json_response((await current_hub().organisations.found(key, json_body(), origin)).plain())


@routes.patch("/v1/organisations/<id>")
@described(Organisation, OrganisationPatch)
async def change(id: str) -> Response:
    """Owner or admin. Body `{name?, appSignIn?, assistantBrowsing?}`."""
    return json_response(
        (await current_hub().organisations.change(current_caller().key, id, json_body())).plain()
    )


@routes.delete("/v1/organisations/<id>")
@described(Deleted)
async def delete(id: str) -> Response:
    """Its owner or its founder. Deletes its members, and every collection within."""
    await current_hub().organisations.delete(current_caller().key, id)
    return json_response(Deleted(id=id).plain())


@routes.get("/v1/projects")
@described(listing("projects", Project))
async def projects() -> Response:
    """Any member. `{projects}`."""
    found = current_hub().organisations.projects(current_caller().key)
    return json_response({"projects": [row.plain() for row in found]})


@routes.post("/v1/projects")
@described(Project, ProjectRequest)
async def add_project() -> Response:
    """Owner or admin. Body `{name}`."""
    return json_response(
        (await current_hub().organisations.add_project(current_caller().key, json_body())).plain()
    )


@routes.delete("/v1/projects/<id>")
@described(Deleted)
async def delete_project(id: str) -> Response:
    """Owner or admin. Deletes every collection within."""
    await current_hub().organisations.delete_project(current_caller().key, id)
    return json_response(Deleted(id=id).plain())


@routes.get("/v1/collections")
@described(listing("collections", CollectionListing))
async def collections() -> Response:
    """Any member. `{collections}`: those that the caller reaches."""
    found = current_hub().organisations.collections(current_caller().key)
    return json_response({"collections": [row.model_dump() for row in found]})


@routes.post("/v1/collections")
@described(CollectionListing, CollectionRequest)
async def add_collection() -> Response:
    """Owner or admin. Body `{name, projectId?, memberId?}`."""
    made = await current_hub().organisations.add_collection(current_caller().key, json_body())
    return json_response(made.model_dump())


@routes.delete("/v1/collections/<name>")
@described(Deleted)
async def delete_collection(name: str) -> Response:
    """Owner, admin or its person. Deletes all that it holds. The hub's `me` begins again, empty."""
    deleted = await current_hub().organisations.delete_collection(current_caller(), name)
    return json_response(Deleted(id=deleted).plain())

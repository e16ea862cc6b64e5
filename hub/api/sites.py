"""Site memory, for the person: lessons, the API map and procedures."""

from quart import Blueprint, Response, request

from actors.sites import views
from hub.api.bodies import json_body, json_response
from hub.api.callers import current_caller, current_hub
from hub.api.schemas import CURSOR, Deleted, described, listing

routes = Blueprint("sites", __name__)

_SITE = {"site": "Only this site's. `*` is the lessons for all sites."}


def _given(name: str) -> str | None:
    return request.args.get(name) or None


@routes.get("/v1/sites")
@described(views.SiteList)
async def sites() -> Response:
    """Any role. The sites that agents have learned something about, with counts."""
    return json_response((await current_hub().sites.listed(current_caller())).plain())


@routes.delete("/v1/sites/<site>")
@described(Deleted)
async def forget_site(site: str) -> Response:
    """Admin. Deletes a site's lessons, endpoints and procedures."""
    await current_hub().sites.forget_site(current_caller(), site)
    return json_response(Deleted(id=site).plain())


@routes.get("/v1/site-memory/explanation")
@described(views.Explanation, query={"url": "The address that a task reaches.", "goal": "That task's goal."})
async def explanation() -> Response:
    """Admin. The brief that `?url=` would get, and why each lesson is in it or not."""
    explained = await current_hub().sites.explain(current_caller(), _given("url") or "", _given("goal"))
    return json_response(explained.plain())


@routes.get("/v1/site-memory/decisions")
@described(
    views.SiteDecisions,
    query={"cursor": "Of the last one read.", "wait": "Seconds to wait for one, up to 60."},
)
async def decisions() -> Response:
    """Admin. What was learned and served lately: the last 200 decisions, or those after `?cursor=`."""
    found = await current_hub().sites.decisions(current_caller(), _given("cursor"), _given("wait"))
    return json_response(found.plain())


@routes.get("/v1/lessons")
@described(views.LessonPage, query=_SITE | CURSOR | {"status": "`served`, `held` or `retired`."})
async def lessons() -> Response:
    """Admin. Lessons with their versions, 50 at a time. Those that wait to be accepted come first."""
    page = await current_hub().sites.lessons(
        current_caller(), _given("site"), _given("status"), _given("cursor")
    )
    return json_response(page.plain())


@routes.post("/v1/lessons")
@described(views.LessonView, views.NewLesson)
async def add_lesson() -> Response:
    """The person. Adds a lesson of their own, which no agent can change."""
    return json_response((await current_hub().sites.add_lesson(current_caller(), json_body())).plain())


@routes.patch("/v1/lessons/<id>")
@described(views.LessonView, views.LessonChange)
async def change_lesson(id: str) -> Response:
    """The person. `{accepted}` accepts or holds a lesson. Changing its words makes it their own."""
    return json_response((await current_hub().sites.change_lesson(current_caller(), id, json_body())).plain())


@routes.delete("/v1/lessons/<id>")
@described(Deleted)
async def forget_lesson(id: str) -> Response:
    """Admin. Deletes a lesson."""
    await current_hub().sites.forget_lesson(current_caller(), id)
    return json_response(Deleted(id=id).plain())


@routes.get("/v1/lessons/export")
@described(views.SharedLessons, query=_SITE)
async def export_lessons() -> Response:
    """Admin. The lessons that are served, without ids and trust, to share."""
    return json_response((await current_hub().sites.export_lessons(current_caller(), _given("site"))).plain())


@routes.post("/v1/lessons/import")
@described(views.LessonsImported, views.LessonImport)
async def import_lessons() -> Response:
    """The person. Adds exported lessons, held unless `accept` is true. It overwrites none."""
    return json_response((await current_hub().sites.import_lessons(current_caller(), json_body())).plain())


@routes.get("/v1/endpoints")
@described(views.EndpointPage, query=_SITE | CURSOR)
async def endpoints() -> Response:
    """Admin. The API map, the most called first, 50 at a time."""
    page = await current_hub().sites.endpoints(current_caller(), _given("site"), _given("cursor"))
    return json_response(page.plain())


@routes.delete("/v1/endpoints/<id>")
@described(Deleted)
async def forget_endpoint(id: str) -> Response:
    """Admin. Takes an endpoint off the map, until a page calls it again."""
    await current_hub().sites.forget_endpoint(current_caller(), id)
    return json_response(Deleted(id=id).plain())


@routes.get("/v1/procedures")
@described(listing("procedures", views.ProcedureView), query=_SITE)
async def procedures() -> Response:
    """Admin. Procedures with their steps, status and run counts."""
    found = await current_hub().sites.procedures(current_caller(), _given("site"))
    return json_response({"procedures": [procedure.plain() for procedure in found]})


@routes.patch("/v1/procedures/<name>")
@described(views.ProcedureView, views.ProcedureChange)
async def change_procedure(name: str) -> Response:
    """The person. Corrects a procedure. With other steps it is `unverified` again."""
    return json_response(
        (await current_hub().sites.change_procedure(current_caller(), name, json_body())).plain()
    )


@routes.delete("/v1/procedures/<name>")
@described(Deleted)
async def delete_procedure(name: str) -> Response:
    """Admin. Deletes a procedure."""
    await current_hub().sites.delete_procedure(current_caller(), name)
    return json_response(Deleted(id=name).plain())

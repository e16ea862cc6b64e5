"""What the edges may ask of site memory: its tools for agents, and its routes for the person."""

from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from pydantic import ValidationError

from actors.access.rights import Need
from actors.agents.answers import Answer, Metadata
from actors.agents.caller import Caller
from actors.agents.failures import Refusal
from actors.agents.hosts import web_address
from actors.agents.tool import HubArguments
from actors.faults import RequestFault, describe, invalid, not_found
from actors.model import Model
from actors.part import Exported, Part
from actors.sites import arguments as a
from actors.sites import lesson_tools, procedure_tools, sharing, views
from actors.sites.attendant import Attendant
from actors.sites.explaining import explain
from actors.sites.kinds import EVERY_SITE
from actors.sites.lesson_tools import Data, host_named, site_named, text_from
from actors.sites.lessons import standing, text_of
from actors.sites.memory import SWITCHED_OFF, SiteMemory
from actors.sites.procedures import Procedure
from actors.sites.saving import checked
from storage.sites import Lesson

if TYPE_CHECKING:
    from actors.hub import Hub

M = TypeVar("M", bound=Model)

PAGE_SIZE = 50
LONGEST_WAIT = 60

_WRITING = (a.Remember, a.Report, a.Forget, a.Curate, a.SaveProcedure, a.DeleteProcedure)
_LOOKING = (a.Brief, a.Open, a.Unstick, a.Index, a.Interface, a.ListProcedures)


class SitesPart(Part):
    exported = (
        Exported("lessons", without=("terms",)),
        Exported("endpoints"),
        Exported("procedures"),
        Exported("site_visits"),
    )

    def __init__(self, hub: "Hub") -> None:
        super().__init__(hub)
        self.without: set[str] = set()
        """The layers that are switched off."""

    def close(self) -> None:
        for collection in self.hub.collections.values():
            collection.sites.learner.catch_up()

    async def collection_erased(self, collection_id: str) -> None:
        if collection := self.hub.collections.get(collection_id):
            collection.sites.clear()

    async def answer(self, caller: Caller, asked: HubArguments) -> Answer:
        sites = await self._reached(caller, "reach")
        if not sites.memory.on and isinstance(asked, _LOOKING):
            return Answer(ok=True, data={"note": SWITCHED_OFF.message})
        if not isinstance(asked, a.Forget | a.DeleteProcedure):
            sites.memory.require(
                "procedures" if isinstance(asked, a.DraftProcedure | a.SaveProcedure) else None
            )
        data = _data(sites, caller, asked)
        if isinstance(asked, _WRITING):
            await self._commit(caller, erasing=isinstance(asked, a.Forget | a.DeleteProcedure))
        shows_text = not isinstance(asked, _WRITING) or isinstance(asked, a.Curate)
        return Answer(ok=True, data=data, metadata=Metadata(untrusted=shows_text or None))

    async def listed(self, caller: Caller) -> views.SiteList:
        memory = await self._memory(caller, "look")
        sites = [views.SiteCounts(**lesson_tools.counts(memory, site)) for site in memory.known_sites()]
        return views.SiteList(sites=sites, learning=memory.on)

    async def forget_site(self, caller: Caller, site: str) -> None:
        memory = await self._memory(caller, "manage")
        if site not in memory.known_sites():
            raise not_found("Nothing is known about this site.")
        memory.forget_site(site)
        await self._commit(caller, erasing=True)

    async def lessons(
        self, caller: Caller, site: str | None, status: str | None, cursor: str | None
    ) -> views.LessonPage:
        """Those that wait for the person come first."""
        memory = await self._memory(caller, "read")
        if status not in (None, "served", "held", "retired"):
            raise invalid("status: should be served, held or retired.")
        sites = [_site(site)] if site else sorted(memory.library.shelves)
        found = [one for name in sites for one in memory.library.of(name) if status in (None, standing(one))]
        found.sort(key=lambda lesson: standing(lesson) != "held")
        page, more = _page(cursor, len(found))
        return views.LessonPage(
            lessons=[views.LessonView.of(lesson) for lesson in found[page]], next_cursor=more
        )

    async def add_lesson(self, caller: Caller, body: object) -> views.LessonView:
        memory, asked = await self._memory(caller, "decide"), _valid(views.NewLesson, body)
        text = text_from(asked, memory.typed)
        lesson = memory.library.write(site_named(asked.url), host_named(asked.url), text, "person")
        await self._commit(caller)
        return views.LessonView.of(lesson)

    async def change_lesson(self, caller: Caller, lesson_id: str, body: object) -> views.LessonView:
        """A lesson whose words the person has changed is their own."""
        memory = await self._memory(caller, "decide")
        lesson, change = _lesson(memory, lesson_id), _valid(views.LessonChange, body)
        if change.version not in (None, lesson.version):
            raise RequestFault(
                409, "INVALID_ARGUMENT", "This lesson has changed since you read it. Read it again."
            )
        if words := change.model_dump(exclude_unset=True, exclude={"version", "accepted"}):
            old = {name: said for name, said in text_of(lesson).items() if name != "origin"} | {
                "tags": lesson.tags
            }
            lesson = memory.library.correct(
                lesson, text_from(_valid(a.Wording, old | words), memory.typed), "person"
            )
        if change.accepted is not None:
            lesson = memory.library.accept(lesson, change.accepted)
        await self._commit(caller)
        return views.LessonView.of(lesson)

    async def forget_lesson(self, caller: Caller, lesson_id: str) -> None:
        memory = await self._memory(caller, "manage")
        memory.library.forget(_lesson(memory, lesson_id))
        await self._commit(caller, erasing=True)

    async def export_lessons(self, caller: Caller, site: str | None) -> views.SharedLessons:
        return sharing.exported(await self._memory(caller, "read"), site and _site(site))

    async def import_lessons(self, caller: Caller, body: object) -> views.LessonsImported:
        memory = await self._memory(caller, "decide")
        done = await sharing.import_lessons(memory, _valid(views.LessonImport, body))
        await self._commit(caller)
        return done

    async def endpoints(self, caller: Caller, site: str | None, cursor: str | None) -> views.EndpointPage:
        api = (await self._memory(caller, "read")).api
        found = [
            endpoint for name in ([_site(site)] if site else sorted(api.sites)) for endpoint in api.of(name)
        ]
        page, more = _page(cursor, len(found))
        return views.EndpointPage(
            endpoints=[views.EndpointView.of(one) for one in found[page]], next_cursor=more
        )

    async def forget_endpoint(self, caller: Caller, endpoint_id: str) -> None:
        api = (await self._memory(caller, "manage")).api
        if not (endpoint := api.get(endpoint_id)):
            raise not_found("No endpoint has this id.")
        api.forget(endpoint)
        await self._commit(caller, erasing=True)

    async def procedures(self, caller: Caller, site: str | None) -> list[views.ProcedureView]:
        repertoire = (await self._memory(caller, "read")).repertoire
        found = repertoire.of(_site(site)) if site else repertoire.procedures.values()
        return [views.ProcedureView.of(procedure) for procedure in found]

    async def change_procedure(self, caller: Caller, name: str, body: object) -> views.ProcedureView:
        """It has earned its status only if its steps are the same."""
        memory = await self._memory(caller, "decide")
        old, change = _procedure(memory, name), _valid(views.ProcedureChange, body)
        whole = old.model_dump(include={"name", "description", "params", "steps", "expects"}) | change.plain()
        try:
            new = checked(_valid(a.SaveProcedure, whole | {"url": old.origin}), caller, memory)
        except Refusal as refusal:
            raise invalid(refusal.failure.message) from None
        if (new.steps, new.expects) == (old.steps, old.expects):
            new = old.model_copy(update={"description": new.description, "params": new.params})
        new.doubted, new.author = False, old.author
        memory.repertoire.save(new)
        await self._commit(caller)
        return views.ProcedureView.of(new)

    async def delete_procedure(self, caller: Caller, name: str) -> None:
        memory = await self._memory(caller, "manage")
        memory.repertoire.delete(_procedure(memory, name))
        await self._commit(caller, erasing=True)

    async def explain(self, caller: Caller, url: str, goal: str | None) -> views.Explanation:
        memory = await self._memory(caller, "read")
        try:
            return explain(memory, web_address(url), goal)
        except ValueError as error:
            raise invalid(f"url: {error}.") from None

    async def decisions(self, caller: Caller, cursor: str | None, wait: str | None) -> views.SiteDecisions:
        memory = await self._memory(caller, "read")
        found = await memory.decisions.after(
            _number("cursor", cursor), min(_number("wait", wait), LONGEST_WAIT)
        )
        self.hub.permit(caller, "read")
        return views.SiteDecisions(decisions=found)

    async def _reached(self, caller: Caller, need: Need) -> Attendant:
        collection = self.hub.collection(self.hub.permit(caller, need).collection_id)
        await collection.started()
        collection.sites.learner.catch_up()
        return collection.sites

    async def _memory(self, caller: Caller, need: Need) -> SiteMemory:
        return (await self._reached(caller, need)).memory

    async def _commit(self, caller: Caller, *, erasing: bool = False) -> None:
        collection_id = self.hub.permit(caller, "reach").collection_id
        if erasing:
            self.hub.store.collections.note_erasing(collection_id)
        await self.hub.commit(collection_id)


def _data(sites: Attendant, caller: Caller, asked: HubArguments) -> Data:
    memory = sites.memory
    match asked:
        case a.Brief():
            return lesson_tools.brief(memory, asked)
        case a.Open():
            return lesson_tools.open_lessons(memory, asked)
        case a.Unstick():
            return lesson_tools.unstick(memory, asked)
        case a.Remember():
            return lesson_tools.remember(memory, caller, asked)
        case a.Report():
            return lesson_tools.report(memory, asked)
        case a.Forget():
            return lesson_tools.forget(memory, asked)
        case a.Index():
            return lesson_tools.index(memory, asked)
        case a.Interface():
            return lesson_tools.interface(memory, asked)
        case a.Curate():
            return lesson_tools.curate(memory, asked)
        case a.DraftProcedure():
            return procedure_tools.draft(memory, sites.learner, caller, asked)
        case a.SaveProcedure():
            return procedure_tools.save(memory, caller, asked)
        case a.ListProcedures():
            return procedure_tools.listed(memory, asked)
    assert isinstance(asked, a.DeleteProcedure)
    return procedure_tools.delete(memory, asked)


def _valid(model: type[M], body: object) -> M:
    try:
        return model.model_validate(body)
    except ValidationError as error:
        raise invalid(describe(error)) from None


def _site(named: str) -> str:
    """Takes a host or an address too."""
    with suppress(ValueError):
        return site_named(named if named == EVERY_SITE else web_address(named))
    return named


def _number(name: str, given: str | None) -> int:
    if given and not (given.isascii() and given.isdigit() and len(given) < 19):
        raise invalid(f"{name}: should be a whole number.")
    return int(given or 0)


def _page(cursor: str | None, count: int) -> tuple[slice, str | None]:
    start = _number("cursor", cursor)
    return slice(start, start + PAGE_SIZE), str(start + PAGE_SIZE) if start + PAGE_SIZE < count else None


def _lesson(memory: SiteMemory, lesson_id: str) -> Lesson:
    if lesson := memory.library.get(lesson_id):
        return lesson
    raise not_found("No lesson has this id.")


def _procedure(memory: SiteMemory, name: str) -> Procedure:
    if procedure := memory.repertoire.procedures.get(name):
        return procedure
    raise not_found("No procedure has this name.")

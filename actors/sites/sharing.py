"""Lessons as a file, to give to somebody else."""

from typing import Any

import trio
from pydantic import ConfigDict, ValidationError, model_validator

from actors.faults import RequestFault, describe
from actors.sites.arguments import Place, Wording
from actors.sites.kinds import Origin
from actors.sites.lesson_tools import host_named, site_named, text_from
from actors.sites.lessons import standing
from actors.sites.memory import SiteMemory
from actors.sites.views import LessonImport, LessonsImported, RejectedLesson, SharedLesson, SharedLessons

_BETWEEN_PAUSES = 20


class _Incoming(Wording):
    # Trust and ids mean nothing on another hub.
    model_config = ConfigDict(extra="ignore")

    site: Place
    origin: Origin = "agent"

    @model_validator(mode="before")
    @classmethod
    def _as_a_tool_takes_it(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        named = {str(name).strip().lower(): value for name, value in given.items()}
        site = named.get("site") or named.get("url")
        # A site need not have a dot: an intranet's has none.
        bare = isinstance(site, str) and site.strip().replace("-", "").isalnum()
        return named | ({"site": f"http://{str(site).strip()}" if bare else site} if site else {})


def exported(memory: SiteMemory, site: str | None) -> SharedLessons:
    """What is served here, and so nothing that the person has yet to accept."""
    sites = [site] if site else sorted(memory.library.shelves)
    lessons = [lesson for name in sites for lesson in memory.library.of(name) if standing(lesson) == "served"]
    return SharedLessons(
        lessons=[SharedLesson.model_validate(vars(one) | {"tags": one.tags or None}) for one in lessons]
    )


async def import_lessons(memory: SiteMemory, given: LessonImport) -> LessonsImported:
    """Another person's lesson is not this person's own, whatever the file says."""
    imported, known, rejected = 0, 0, []
    for index, entry in enumerate(given.lessons):
        if index % _BETWEEN_PAUSES == 0:
            await trio.lowlevel.checkpoint()
        try:
            incoming = _Incoming.model_validate(entry)
            site, text = site_named(incoming.site), text_from(incoming, memory.typed)
            if memory.library.titled(site, text.title):
                known += 1
                continue
            origin: Origin = "inferred" if given.accept and incoming.origin == "inferred" else "agent"
            memory.library.write(
                site, host_named(incoming.site), text, origin, author="a file", doubted=not given.accept
            )
            imported += 1
        except (ValidationError, RequestFault) as error:
            reason = describe(error) if isinstance(error, ValidationError) else error.message
            rejected.append(RejectedLesson(index=index, reason=reason))
    return LessonsImported(
        imported=imported, held=0 if given.accept else imported, already_known=known, rejected=rejected
    )

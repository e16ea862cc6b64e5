"""Site memory as the person sees it, and what they may send."""

from typing import Any

from pydantic import ConfigDict, Field

from actors.model import Model
from actors.sites.arguments import Place, Wording
from actors.sites.decisions import SiteDecision
from actors.sites.kinds import Kind, Origin, Standing
from actors.sites.lessons import earlier_versions, standing, trust
from actors.sites.procedures import Param, Procedure, ProcedureStep, Status
from actors.stamps import iso, iso_or_none
from storage.sites import Endpoint, Lesson


class SiteCounts(Model):
    site: str
    lessons: int
    held: int
    endpoints: int
    procedures: int


class SiteList(Model):
    sites: list[SiteCounts]
    learning: bool


class LessonVersion(Model):
    version: int
    kind: Kind
    title: str
    gist: str
    body: str | None = None
    trigger: str | None = None
    origin: Origin
    updated_at: str


class LessonView(LessonVersion):
    id: str
    site: str
    tags: list[str]
    author: str | None = None
    status: Standing
    accepted: bool
    trust: float
    worked: int
    failed: int
    note: str | None = None
    versions: list[LessonVersion]

    @classmethod
    def of(cls, lesson: Lesson) -> "LessonView":
        known = {
            "status": standing(lesson),
            "trust": round(trust(lesson), 2),
            "versions": earlier_versions(lesson),
        }
        return cls.model_validate(vars(lesson) | known | {"updated_at": iso(lesson.confirmed_at)})


class LessonPage(Model):
    lessons: list[LessonView]
    next_cursor: str | None = None


class NewLesson(Wording):
    url: Place


class LessonChange(Model):
    model_config = ConfigDict(extra="forbid")

    version: int | None = None
    """The one that the person read. If the lesson has changed since, nothing is done."""
    accepted: bool | None = None
    kind: str | None = None
    title: str | None = None
    gist: str | None = None
    body: str | None = None
    trigger: str | None = None
    tags: list[str] | None = None


class EndpointView(Model):
    id: str
    method: str
    origin: str
    path: str
    operation: str | None = None
    params: list[str]
    fields: list[str]
    status: int | None = None
    content_type: str | None = None
    count: int
    last_seen_at: str

    @classmethod
    def of(cls, endpoint: Endpoint) -> "EndpointView":
        return cls.model_validate(vars(endpoint) | {"last_seen_at": iso(endpoint.seen_at)})


class EndpointPage(Model):
    endpoints: list[EndpointView]
    next_cursor: str | None = None


class ProcedureView(Model):
    name: str
    site: str
    description: str
    params: list[Param]
    steps: list[ProcedureStep]
    expects: list[dict[str, Any]]
    author: str | None = None
    status: Status
    successes: int
    failures: int
    failed_step: int | None = None
    last_run_at: str | None = None

    @classmethod
    def of(cls, procedure: Procedure) -> "ProcedureView":
        return cls.model_validate(
            dict(procedure) | {"status": procedure.status, "last_run_at": iso_or_none(procedure.ran_at)}
        )


class ProcedureChange(Model):
    model_config = ConfigDict(extra="forbid")

    description: str | None = None
    params: list[dict[str, Any]] | None = None
    steps: list[dict[str, Any]] | None = None
    expects: list[dict[str, Any]] | None = None


class SharedLesson(Model):
    site: str
    kind: Kind
    title: str
    gist: str
    body: str | None = None
    trigger: str | None = None
    tags: list[str] | None = None
    origin: Origin | None = None


class SharedLessons(Model):
    lessons: list[SharedLesson]


class LessonImport(Model):
    lessons: list[Any] = Field(max_length=20_000)
    """As `GET /v1/lessons/export` gives them."""
    accept: bool = False
    """Otherwise they are held until the person accepts each."""


class RejectedLesson(Model):
    index: int
    reason: str


class LessonsImported(Model):
    imported: int
    held: int
    already_known: int
    """A lesson with that title was here, and stays as it is."""
    rejected: list[RejectedLesson]


class Weighed(Model):
    id: str
    kind: Kind
    title: str
    origin: Origin
    in_brief: bool
    why: str


class Explanation(Model):
    site: str
    brief: str
    note: str | None = None
    lessons: list[Weighed]


class SiteDecisions(Model):
    decisions: list[SiteDecision]

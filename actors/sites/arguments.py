"""The arguments of the site tools that run on the hub."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, model_validator

from actors.agents.arguments import Address
from actors.agents.hosts import web_address
from actors.agents.leniency import Lenient, parsed
from actors.agents.tool import HubArguments
from actors.sites.kinds import EVERY_SITE, Kind
from actors.sites.procedures import MOST_STEPS, Param, ProcedureName, ProcedureStep


def _site_or_all(written: str) -> str:
    return EVERY_SITE if written.strip() == EVERY_SITE else web_address(written)


def _kind(given: Any) -> Any:
    return given.strip().lower().replace("_", "-").replace(" ", "-") if isinstance(given, str) else given


def _listed(given: Any) -> Any:
    return (
        [part.strip() for item in given for part in str(item).split(",") if part.strip()]
        if isinstance(given, list)
        else given
    )


Place = Annotated[str, AfterValidator(_site_or_all)]
Title = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
Gist = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]
Tags = Annotated[list[Annotated[str, Field(max_length=60)]], Field(max_length=20), BeforeValidator(_listed)]


class Wording(Lenient):
    kind: Annotated[Kind, BeforeValidator(_kind)]
    title: Title
    gist: Gist
    body: str | None = Field(None, max_length=6000)
    trigger: str | None = Field(None, max_length=200)
    tags: Tags | None = None


class AboutSite(HubArguments):
    url: Place


class Brief(AboutSite):
    goal: str | None = Field(None, max_length=2000)
    limit: int | None = Field(None, ge=0)


class Open(AboutSite):
    ids: Annotated[list[str], Field(min_length=1, max_length=100), BeforeValidator(_listed)]


class Unstick(AboutSite):
    symptom: str = Field(min_length=1, max_length=10_000)


class Remember(Wording, AboutSite):
    pass


class Report(AboutSite):
    id: str
    outcome: Literal["worked", "failed"]
    note: str | None = Field(None, max_length=1000)


class Forget(AboutSite):
    id: str


class Index(HubArguments):
    cursor: int | None = Field(None, ge=0)


class Interface(AboutSite):
    cursor: int | None = Field(None, ge=0)


class Curate(AboutSite):
    done: bool | None = None


class DraftProcedure(HubArguments):
    ignores = ("tabId", "timeoutMs")

    task_id: str | None = None
    url: Address | None = None
    endpoint: str | None = Field(None, max_length=2000)

    @model_validator(mode="before")
    @classmethod
    def _endpoint_as_listed(cls, given: Any) -> Any:
        if isinstance(given, dict) and isinstance(listed := parsed(given.get("endpoint")), dict):
            named = (str(listed[key]) for key in ("method", "path", "operation") if listed.get(key))
            return given | {"endpoint": listed.get("id") or " ".join(named)}
        return given

    @model_validator(mode="after")
    def _has_a_source(self) -> Self:
        if not (self.url if self.endpoint else self.task_id):
            raise ValueError("give taskId, or url and endpoint")
        return self


class SaveProcedure(HubArguments):
    # A draft may be passed on whole.
    ignores = (*HubArguments.ignores, "note")

    url: Address
    name: ProcedureName
    description: str = Field(min_length=1, max_length=10_000)
    params: list[Param] = Field(default_factory=list, max_length=MOST_STEPS)
    steps: list[ProcedureStep] = Field(min_length=1, max_length=MOST_STEPS)
    expects: list[dict[str, object]] = Field(default_factory=list, max_length=25)


class ListProcedures(HubArguments):
    url: Place | None = None
    cursor: int | None = Field(None, ge=0)


class DeleteProcedure(HubArguments):
    ignores = (*HubArguments.ignores, "url")

    name: str

"""The arguments of the tools that look."""

from typing import Literal, Self

from pydantic import model_validator

from actors.agents.arguments.bases import TabArguments
from actors.agents.arguments.targets import Check, Locator, Target


class ObservePage(TabArguments):
    region: str | None = None
    cursor: str | None = None


class ReadPage(TabArguments):
    section: str | None = None
    find: str | None = None
    cursor: str | None = None
    load_more: bool | None = None


class FindElement(TabArguments):
    locator: Locator


class WaitFor(TabArguments, Target):
    condition: Literal["element_visible", "element_gone", "text", "url", "ready"]
    text: str | None = None
    url: str | None = None

    @model_validator(mode="after")
    def _has_what_the_condition_needs(self) -> Self:
        self.require_target(self.condition.startswith("element_"))
        if self.condition in ("text", "url") and getattr(self, self.condition) is None:
            raise ValueError(f"{self.condition}: is required for the condition {self.condition}")
        return self


class VerifyResult(TabArguments, Check):
    pass


class Tabs(TabArguments):
    action: Literal["list", "select", "close"]

    @model_validator(mode="after")
    def _names_the_tab_to_select(self) -> Self:
        if self.action == "select" and self.tab_id is None:
            raise ValueError("tabId: is required for the action select")
        return self


class Screenshot(TabArguments, Target):
    full_page: bool | None = None
    labels: bool | None = None


class Diagnostics(TabArguments):
    pass

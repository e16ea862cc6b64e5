"""The arguments of the tools that send input to a page."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from actors.agents.arguments.bases import LARGEST, Address, WriteArguments, at_most_one
from actors.agents.arguments.targets import Locator, Ref, Target
from actors.agents.leniency import as_modifier

LONGEST_VALUE = 1_000_000
MOST_OPTIONS = 1000

Modifier = Annotated[Literal["Alt", "Control", "Meta", "Shift"], BeforeValidator(as_modifier)]


class Navigate(WriteArguments):
    url: Address | None = None
    history: Literal["back", "forward", "reload"] | None = None
    new_tab: bool | None = None

    @model_validator(mode="after")
    def _goes_one_way(self) -> Self:
        at_most_one(True, url=self.url, history=self.history)
        if self.new_tab and self.history:
            raise ValueError("newTab: needs url, since a new tab has no history")
        return self


class Click(WriteArguments, Target):
    needs_target = True

    button: Literal["left", "right", "middle"] | None = None
    click_count: int | None = Field(None, ge=1, le=3)
    modifiers: list[Modifier] | None = Field(None, max_length=8)


class Hover(WriteArguments, Target):
    needs_target = True


class Fill(WriteArguments, Target):
    needs_target = True

    value: str = Field(max_length=LONGEST_VALUE)
    submit: bool | None = None


class PressKey(WriteArguments, Target):
    key: str = Field(min_length=1, max_length=100)


class SelectOption(WriteArguments, Target):
    needs_target = True
    keeps_empty = frozenset({"option", "options"})

    option: str | None = None
    options: list[str] | None = Field(None, max_length=MOST_OPTIONS)

    @model_validator(mode="before")
    @classmethod
    def _drop_the_unused_one(cls, given: Any) -> Any:
        # Alone, "" is an option's value and [] clears the choice. Beside the other, each is a filler.
        if isinstance(given, dict) and given.get("option") == "" and given.get("options"):
            return given | {"option": None}
        if isinstance(given, dict) and given.get("options") == [] and given.get("option") is not None:
            return given | {"options": None}
        return given

    @model_validator(mode="after")
    def _chooses_one_way(self) -> Self:
        at_most_one(True, option=self.option, options=self.options)
        return self


class Scroll(WriteArguments, Target):
    direction: Literal["up", "down", "left", "right", "top", "bottom"]
    amount: int | None = Field(None, ge=1, le=LARGEST)


class HandleDialog(WriteArguments):
    keeps_empty = frozenset({"text"})

    accept: bool
    text: str | None = None


class Drag(WriteArguments, Target):
    needs_target = True

    to_ref: Ref | None = None
    to_locator: Locator | None = None

    @model_validator(mode="after")
    def _has_one_destination(self) -> Self:
        at_most_one(True, toRef=self.to_ref, toLocator=self.to_locator)
        return self

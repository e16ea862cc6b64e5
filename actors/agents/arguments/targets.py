"""How a call names an element, and what it checks of one."""

import re
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, model_validator

from actors.agents.arguments.bases import Whole, at_most_one
from actors.agents.leniency import Lenient, as_ref

_NO_XPATH = "XPath is not supported: use role and name, label, text, or css"
_XPATH_AS_CSS = re.compile(r"\s*+(xpath\s*[=:]|\(*+\s*\.{0,2}/)|[^\"']*\[\s*@", re.IGNORECASE)
# Narrower, since a link's text may well be a path.
_XPATH_AS_TEXT = re.compile(r"\s*(xpath\s*=|\(*\.?//[\w*/-]+\[|/html/body\b)", re.IGNORECASE)


def _ref(value: Any) -> Any:
    if isinstance(value, str) and _XPATH_AS_CSS.match(value):
        raise ValueError(_NO_XPATH)
    return as_ref(value)


Ref = Annotated[Whole, BeforeValidator(_ref)]


class Container(Lenient):
    role: str | None = None
    name: str | None = None
    label: str | None = None
    placeholder: str | None = None
    text: str | None = None
    test_id: str | None = None
    css: str | None = None
    nth: Whole | None = None

    @model_validator(mode="before")
    @classmethod
    def _is_no_xpath(cls, given: Any) -> Any:
        if isinstance(given, str) and _XPATH_AS_CSS.match(given):
            raise ValueError(_NO_XPATH)
        for name, value in given.items() if isinstance(given, dict) else ():
            pattern = _XPATH_AS_CSS if name == "css" else _XPATH_AS_TEXT
            if str(name).lower() == "xpath" or (isinstance(value, str) and pattern.match(value)):
                raise ValueError(_NO_XPATH)
        return given

    @model_validator(mode="after")
    def _describes_something(self) -> Self:
        if not any((self.role, self.name, self.label, self.placeholder, self.text, self.test_id, self.css)):
            raise ValueError("give role, name, label, placeholder, text, testId or css")
        return self


class Locator(Container):
    within: Container | None = None


class Target(Lenient):
    needs_target: ClassVar[bool] = False

    element_ref: Ref | None = None
    locator: Locator | None = None

    def require_target(self, required: bool) -> None:
        at_most_one(required, elementRef=self.element_ref, locator=self.locator)

    @model_validator(mode="after")
    def _has_one_target(self) -> Self:
        self.require_target(self.needs_target)
        return self


class Check(Target):
    keeps_empty = frozenset({"expected"})

    check: Literal["url", "text", "element", "value", "element_state"]
    expected: str | None = None

    @model_validator(mode="after")
    def _has_what_the_check_needs(self) -> Self:
        self.require_target(self.check not in ("url", "text"))
        missing = self.expected is None if self.check == "value" else not self.expected
        if missing and self.check != "element":
            raise ValueError(f"expected: is required for the check {self.check}")
        return self

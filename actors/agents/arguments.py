"""The arguments of every browser tool, and the rules between them. No message repeats a value."""

import json
import re
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from actors.agents.answers import Risk
from actors.agents.hosts import HostList, web_address
from actors.agents.leniency import Lenient, as_modifier, as_ref
from actors.effects.states import Resolution

_LARGEST = 2**31 - 1
_NO_XPATH = "XPath is not supported: use role and name, label, text, or css"
_XPATH_AS_CSS = re.compile(r"\s*(xpath\s*[=:]|\(*\s*\.{0,2}/)|[^\"']*\[\s*@", re.IGNORECASE)
# Narrower, since a link's text may well be a path.
_XPATH_AS_TEXT = re.compile(r"\s*(xpath\s*=|\(*\.?//[\w*/-]+\[|/html/body\b)", re.IGNORECASE)


def _ref(value: Any) -> Any:
    if isinstance(value, str) and _XPATH_AS_CSS.match(value):
        raise ValueError(_NO_XPATH)
    return as_ref(value)


def _download(value: str) -> str:
    """A file that a page made itself has that page's origin after `blob:`."""
    return f"blob:{web_address(value[5:])}" if value.startswith("blob:") else web_address(value)


def _upper(value: Any) -> Any:
    return value.strip().upper() if isinstance(value, str) else value


Whole = Annotated[int, Field(ge=0, le=_LARGEST)]
Ref = Annotated[Whole, BeforeValidator(_ref)]
Address = Annotated[str, AfterValidator(web_address)]
Modifier = Annotated[Literal["Alt", "Control", "Meta", "Shift"], BeforeValidator(as_modifier)]


def _at_most_one(required: bool, **given: object) -> None:
    count = sum(value is not None for value in given.values())
    if count > 1:
        raise ValueError(f"give only one of {' and '.join(given)}")
    if required and count == 0:
        raise ValueError(f"give {' or '.join(given)}")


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
        _at_most_one(required, elementRef=self.element_ref, locator=self.locator)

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


class TaskArguments(Lenient):
    task_id: str | None = None


class TabArguments(TaskArguments):
    tab_id: Whole | None = None
    timeout_ms: int | None = Field(None, ge=1, le=60_000)


class WriteArguments(TabArguments):
    idempotency_key: str | None = Field(None, max_length=255)
    consequential: bool | None = None


class Status(Lenient):
    ignores = ("taskId", "tabId", "timeoutMs")


class StartTask(Lenient):
    ignores = Status.ignores

    goal: str = Field(min_length=1, max_length=2000)
    title: str | None = Field(None, max_length=200)
    success_criteria: list[Check] | None = Field(None, max_length=25)
    sites: HostList | None = None
    max_risk: Risk | None = None


class EndTask(Lenient):
    ignores = ("tabId", "timeoutMs")

    task_id: str
    outcome: Literal["done", "failed", "abandoned", "handed_over"]
    summary: str | None = Field(None, max_length=4000)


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


class Navigate(WriteArguments):
    url: Address | None = None
    history: Literal["back", "forward", "reload"] | None = None
    new_tab: bool | None = None

    @model_validator(mode="after")
    def _goes_one_way(self) -> Self:
        _at_most_one(True, url=self.url, history=self.history)
        if self.new_tab and self.history:
            raise ValueError("newTab: needs url, since a new tab has no history")
        return self


class Click(WriteArguments, Target):
    needs_target = True

    button: Literal["left", "right", "middle"] | None = None
    click_count: int | None = Field(None, ge=1, le=3)
    modifiers: list[Modifier] | None = None


class Hover(WriteArguments, Target):
    needs_target = True


class Fill(WriteArguments, Target):
    needs_target = True

    value: str
    submit: bool | None = None


class PressKey(WriteArguments, Target):
    key: str = Field(min_length=1, max_length=100)


class SelectOption(WriteArguments, Target):
    needs_target = True
    keeps_empty = frozenset({"option", "options"})

    option: str | None = None
    options: list[str] | None = None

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
        _at_most_one(True, option=self.option, options=self.options)
        return self


class Scroll(WriteArguments, Target):
    direction: Literal["up", "down", "left", "right", "top", "bottom"]
    amount: int | None = Field(None, ge=1, le=_LARGEST)


class RequestTab(WriteArguments):
    reason: str = Field(min_length=1, max_length=500)


class AskUser(WriteArguments):
    need: Literal["login", "captcha", "payment", "form_field", "consent", "other"]
    what: str = Field(min_length=1, max_length=500)
    until_text: str | None = None
    until_text_gone: str | None = None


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
        _at_most_one(True, toRef=self.to_ref, toLocator=self.to_locator)
        return self


class UploadFile(Lenient):
    keeps_empty = frozenset({"base64"})

    file_id: str | None = None
    name: str | None = None
    mime_type: str | None = None
    base64: str | None = None

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        _at_most_one(self.base64 is None, fileId=self.file_id, base64=self.base64 or None)
        if self.file_id is None and self.name is None:
            raise ValueError("name: is required with base64")
        return self


class Upload(WriteArguments, Target):
    needs_target = True

    files: list[UploadFile] = Field(min_length=1, max_length=20)


class Import(WriteArguments, Target):
    url: Annotated[str, AfterValidator(_download)] | None = None
    save: bool | None = None

    @model_validator(mode="after")
    def _has_at_most_one_source(self) -> Self:
        _at_most_one(False, url=self.url, elementRef=self.element_ref, locator=self.locator)
        return self


class Diagnostics(TabArguments):
    pass


class ResolveEffect(WriteArguments):
    action_id: str
    resolution: Resolution
    note: str | None = Field(None, max_length=500)
    ask_to_repeat: bool | None = None


class Fetch(WriteArguments):
    url: Address
    method: Annotated[Literal["GET", "POST", "PUT", "PATCH", "DELETE"], BeforeValidator(_upper)] | None = None
    body: str | None = Field(None, max_length=200_000)

    @model_validator(mode="before")
    @classmethod
    def _body_as_text(cls, given: Any) -> Any:
        if isinstance(given, dict) and isinstance(body := given.get("body"), dict | list):
            filler = not body and str(given.get("method") or "GET").upper() == "GET"
            return given | {"body": None if filler else json.dumps(body, ensure_ascii=False)}
        return given

    @model_validator(mode="after")
    def _has_no_body_to_get(self) -> Self:
        if self.body and self.method in (None, "GET"):
            raise ValueError("body: needs a method such as POST")
        return self


class RunProcedure(WriteArguments):
    ignores = ("url",)

    name: str
    params: dict[str, object] = Field(default_factory=dict)
    from_step: Whole | None = None


SHARED_BY_RUNS = ("taskId", "tabId", "timeoutMs", "idempotencyKey", "consequential", "fromStep")
"""What the tool `proc_NAME` takes beside its procedure's parameters."""


class Step(Lenient):
    name: str
    arguments: dict[str, object] = Field(default_factory=dict)


class Batch(WriteArguments):
    steps: list[Step] = Field(min_length=1, max_length=25)


# The tools that an extension carries out. The others end at the hub.
PAGE_ARGUMENTS: dict[str, type[TabArguments]] = {
    "browser_observe_page": ObservePage,
    "browser_read_page": ReadPage,
    "browser_find_element": FindElement,
    "browser_wait_for": WaitFor,
    "browser_verify_result": VerifyResult,
    "browser_navigate": Navigate,
    "browser_click": Click,
    "browser_hover": Hover,
    "browser_fill": Fill,
    "browser_press_key": PressKey,
    "browser_select_option": SelectOption,
    "browser_scroll": Scroll,
    "browser_request_tab": RequestTab,
    "browser_ask_user": AskUser,
    "browser_tabs": Tabs,
    "browser_screenshot": Screenshot,
    "browser_handle_dialog": HandleDialog,
    "browser_drag": Drag,
    "browser_upload": Upload,
    "browser_import": Import,
    "browser_diagnostics": Diagnostics,
    "browser_resolve_effect": ResolveEffect,
    "domain_fetch": Fetch,
}

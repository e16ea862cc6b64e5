"""The arguments of every browser tool. A field's docstring is what the model reads, so it is short."""

from typing import Literal

from pydantic import Field

from actors.agents.answers import Risk
from actors.model import Model


class Container(Model):
    role: str | None = None
    name: str | None = None
    label: str | None = None
    placeholder: str | None = None
    text: str | None = None
    test_id: str | None = None
    css: str | None = None
    nth: int | None = Field(None, ge=0)


class Locator(Container):
    within: Container | None = None


class Target(Model):
    element_ref: int | None = Field(None, ge=0)
    locator: Locator | None = None


class Check(Target):
    check: Literal["url", "text", "element", "value", "element_state"]
    expected: str | None = None


class TaskArguments(Model):
    task_id: str | None = None


class TabArguments(TaskArguments):
    tab_id: int | None = None
    timeout_ms: int | None = Field(None, ge=1, le=60_000)


class WriteArguments(TabArguments):
    idempotency_key: str | None = Field(None, max_length=255)
    consequential: bool | None = None


class Status(Model):
    pass


class StartTask(Model):
    goal: str = Field(max_length=2000)
    title: str | None = Field(None, max_length=200)
    success_criteria: list[Check] | None = Field(None, max_length=25)
    sites: list[str] | None = Field(None, max_length=100)
    max_risk: Risk | None = None


class EndTask(Model):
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


class VerifyResult(TabArguments, Check):
    pass


class Navigate(WriteArguments):
    url: str | None = None
    history: Literal["back", "forward", "reload"] | None = None
    new_tab: bool | None = None


class Click(WriteArguments, Target):
    button: Literal["left", "right", "middle"] | None = None
    click_count: int | None = Field(None, ge=1, le=3)
    modifiers: list[Literal["Alt", "Control", "Meta", "Shift"]] | None = None


class Hover(WriteArguments, Target):
    pass


class Fill(WriteArguments, Target):
    value: str
    submit: bool | None = None


class PressKey(WriteArguments, Target):
    key: str


class SelectOption(WriteArguments, Target):
    option: str | None = None
    options: list[str] | None = None


class Scroll(WriteArguments, Target):
    direction: Literal["up", "down", "left", "right", "top", "bottom"]
    amount: int | None = Field(None, ge=1)


class RequestTab(WriteArguments):
    reason: str = Field(max_length=500)


class AskUser(WriteArguments):
    need: Literal["login", "captcha", "payment", "form_field", "consent", "other"]
    what: str = Field(max_length=500)
    until_text: str | None = None
    until_text_gone: str | None = None


class Tabs(TabArguments):
    action: Literal["list", "select", "close"]


class Screenshot(TabArguments, Target):
    full_page: bool | None = None
    labels: bool | None = None


class HandleDialog(WriteArguments):
    accept: bool
    text: str | None = None


class Drag(WriteArguments, Target):
    to_ref: int | None = Field(None, ge=0)
    to_locator: Locator | None = None


class UploadFile(Model):
    file_id: str | None = None
    name: str | None = None
    mime_type: str | None = None
    base64: str | None = None


class Upload(WriteArguments, Target):
    files: list[UploadFile] = Field(min_length=1, max_length=20)


class Import(WriteArguments, Target):
    url: str | None = None
    save: bool | None = None


class Diagnostics(TabArguments):
    pass


class Step(Model):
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
}

"""The arguments of the tools about tasks, effects and the person."""

from typing import Literal

from pydantic import Field

from actors.agents.answers import Risk
from actors.agents.arguments.bases import WriteArguments
from actors.agents.arguments.targets import Check
from actors.agents.hosts import HostList
from actors.agents.leniency import Lenient
from actors.effects.states import Resolution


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


class RequestTab(WriteArguments):
    reason: str = Field(min_length=1, max_length=500)


class AskUser(WriteArguments):
    need: Literal["login", "captcha", "payment", "form_field", "consent", "other"]
    what: str = Field(min_length=1, max_length=500)
    until_text: str | None = None
    until_text_gone: str | None = None


class ResolveEffect(WriteArguments):
    action_id: str
    resolution: Resolution
    note: str | None = Field(None, max_length=500)
    ask_to_repeat: bool | None = None

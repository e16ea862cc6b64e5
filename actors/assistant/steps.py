"""Carries out the model's calls through the gate, each as a step, and words their results for the model."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import trio

from actors.agents import failures
from actors.agents.answers import Answer, Failure
from actors.agents.approvals import OpenQuestion
from actors.agents.caller import Caller, InChat
from actors.agents.catalogue import TOOLS
from actors.agents.failures import REPEAT_UNANSWERED
from actors.agents.leniency import parsed
from actors.agents.rendering import compact, output
from actors.assistant.conversation import MATERIAL, ToolCall, Turn
from actors.assistant.files.attachments import Attachments, Origin
from actors.assistant.files.tools import IMPORT, FileTools
from actors.assistant.models.draft import as_object
from actors.assistant.prompt import NOT_FOR_THE_ASSISTANT
from actors.assistant.sources import Sources
from actors.assistant.transcript import Transcript
from actors.assistant.views import ChatAsked, ChatDecided, ChatFault
from actors.assistant.wording import Wording
from actors.faults import RequestFault
from actors.privacy.redaction import redact_text
from actors.sites.procedures import PREFIX

if TYPE_CHECKING:
    from actors.hub import Hub

MOST_WAITS = 5

_AFTER_NO = "Stop browsing, and ask the person how they want to go on."
_DECLINED_EARLIER = Failure(
    code="USER_CONFIRMATION_REQUIRED", message="Not run, since an earlier step was not approved."
)
_NO_BROWSER = Failure(
    code="BROWSER_OFFLINE",
    message="This answer has no browser. It takes an open side panel that lets the assistant use it.",
)
_OWN_TASK = failures.invalid("The chat has a task of its own. Call the other tools without one.")
_NOT_ITS_TOOL = failures.blocked(
    "assistant", "The assistant uses no file picker, and deletes nothing that was learned. Tell the person."
)
_BROKEN = failures.invalid("arguments: should be one JSON object. Nothing was done.")
_STOPPED = ChatFault(code="CANCELLED", message="The answer was stopped.")


def uses_browser(name: str) -> bool:
    return name.startswith(PREFIX) or (name in TOOLS and TOOLS[name].run is None)


def browser_steps(call: ToolCall) -> int:
    """Each step of a batch counts."""
    steps = parsed((as_object(call.arguments) or {}).get("steps")) if call.name == "browser_batch" else None
    return len(steps) if isinstance(steps, list) and steps else int(uses_browser(call.name))


class Steps:
    def __init__(
        self, hub: "Hub", caller: Caller, transcript: Transcript, attachments: Attachments, sources: Sources
    ) -> None:
        assert caller.chat
        self.declined = False
        self.browsing = caller.session is not None
        self.questions: list[OpenQuestion] = []
        self.tools = FileTools(attachments, transcript.attached).tools
        self.chat: InChat = replace(caller.chat, tools=self.tools, on_question=self._on_question)
        self.caller = replace(caller, chat=self.chat)
        self._hub = hub
        self._transcript = transcript
        self._attachments = attachments
        self._sources = sources
        self._wording = Wording()
        self._withdrawn = False

    @property
    def browser_gone(self) -> bool:
        return self.caller.session is not None and not self.caller.session.is_open

    async def take(self, call: ToolCall) -> Turn:
        """Its result. Cancelling this cancels the call."""
        given = as_object(call.arguments)
        step = self._transcript.begin_step(call.name[:100], self._wording.of(call.name, given or {}))
        self._withdrawn = False
        try:
            answer = await self._answer(call.name, given)
        except BaseException:
            writes = call.name not in TOOLS or TOOLS[call.name].scope == "write"
            unasked = not self._withdrawn or call.name == "browser_batch" or call.name.startswith(PREFIX)
            self._transcript.end_step(
                step, _STOPPED, uncertain=writes and unasked and call.name != "read_file"
            )
            raise
        error = answer.error
        changed = error and (error.details or {}).get("reason") == "changed"
        self.declined |= bool(error and error.code == "USER_CONFIRMATION_REQUIRED" and not changed)
        self.declined |= bool(error and error.message == REPEAT_UNANSWERED.message)
        fault = ChatFault(code=error.code, message=redact_text(error.message)[:500]) if error else None
        self._transcript.end_step(step, fault, uncertain=answer.verification == "inconclusive")
        return await self._result(call, given or {}, answer)

    async def _answer(self, name: str, given: dict[str, Any] | None) -> Answer:
        if given is None:
            return Answer(ok=False, error=_BROKEN)
        if refusal := self._refusal(name):
            return Answer(ok=False, error=refusal)
        given = {field: value for field, value in given.items() if field not in ("taskId", "idempotencyKey")}
        for _ in range(MOST_WAITS):
            answer = await self._hub.call(self.caller, name, given)
            error = answer.error
            wait = error and error.code == "RATE_LIMITED" and (error.details or {}).get("retryAfterMs")
            if not wait or answer.verification != "not_run":
                break
            await trio.sleep(min(wait / 1000, 60))
        return answer

    def _refusal(self, name: str) -> Failure | None:
        if self.declined and (uses_browser(name) or name == IMPORT):
            return _DECLINED_EARLIER
        if uses_browser(name) and not self.browsing:
            return _NO_BROWSER
        if name in ("browser_start_task", "browser_end_task"):
            return _OWN_TASK
        return _NOT_ITS_TOOL if name in NOT_FOR_THE_ASSISTANT else None

    async def _result(self, call: ToolCall, given: dict[str, Any], answer: Answer) -> Turn:
        said = output(answer, image=False)
        data = said.get("data", {})
        self._wording.learn(data)
        if call.name in ("browser_import", "browser_batch") or call.name.startswith(PREFIX):
            await self._attach(call, given, data)
        verdict = {
            "ok": answer.ok,
            "verification": None if answer.verification == "not_run" else answer.verification,
        }
        is_outside = bool(data) and (data.get("items") != [] or uses_browser(call.name))
        whole = verdict | {
            "note": MATERIAL if is_outside or (answer.error and uses_browser(call.name)) else None,
            "error": said.get("error"),
            "data": self._sources.numbered(call.name, data) if answer.ok else data,
            "tabId": answer.metadata.tab_id,
            "next": _AFTER_NO if self.declined else None,
        }
        brief = verdict | {
            "error": answer.error and {"code": answer.error.code},
            "fileId": data.get("fileId"),
        }
        text, short = (
            compact({name: one for name, one in fields.items() if one not in (None, {})})
            for fields in (whole, brief)
        )
        return Turn("tool", text, call_id=call.id, failed=not answer.ok, image=answer.image, brief=short)

    async def _attach(self, call: ToolCall, given: dict[str, Any], data: dict[str, Any]) -> None:
        results = data.get("results") if isinstance(data.get("results"), list) else []
        for part in (data, *(step.get("data") for step in results or () if isinstance(step, dict))):
            file_id = part.get("fileId") if isinstance(part, dict) else None
            if not isinstance(file_id, str) or not (file := self._hub.files.get(self.caller, file_id)):
                continue
            assert isinstance(part, dict)
            is_page = file.mime_type.startswith("text/markdown") and not given.keys() & {
                "url",
                "elementRef",
                "locator",
            }
            url = given.get("url") or part.get("url") or data.get("url")
            try:
                origin: Origin = "saved" if is_page else "downloaded"
                attached = await self._attachments.attach(
                    file_id, origin, url if isinstance(url, str) else None
                )
            except RequestFault as fault:
                part["notAttached"] = fault.message
            else:
                part |= {"unreadable": attached.unreadable} if attached.unreadable else {}
                self._transcript.attached(attached)

    def _on_question(self, question: OpenQuestion) -> None:
        if not question.over.is_set():
            self.questions.append(question)
            self._transcript.tell(ChatAsked(approval=question.approval))
            return
        self.questions.remove(question)
        self.declined |= question.decision == "deny"
        self._withdrawn = question.decision is None and not (question.action and question.action.input_sent)
        self._transcript.tell(ChatDecided(id=question.approval.id, decision=question.decision))

"""Questions that wait for the person."""

from typing import cast, get_args

from actors.access.rights import Grant
from actors.agents.approvals import OpenQuestion, check_may_answer
from actors.agents.caller import Caller
from actors.collection import Collection
from actors.faults import forbidden, invalid
from actors.part import Part
from actors.views import WaitingApproval
from actors.wire import Decision


class ApprovalsPart(Part):
    async def waiting(self, caller: Caller, wait: float = 0) -> list[WaitingApproval]:
        collection = self.hub.collection(self._permit(caller).collection_id)
        questions = await collection.approvals.listed(caller.key, wait)
        # The key may have ended during the wait, or its maker's role changed.
        grant = self._permit(caller)
        return [_shown(question, collection, grant) for question in questions]

    async def answer(self, caller: Caller, approval_id: str, decision: object) -> None:
        """`decision` is the body's field of that name. 404 when the question is no longer open."""
        grant = self._permit(caller)
        if not grant.is_person:
            raise forbidden("A browser is its person's: only they answer its approvals.")
        if decision not in get_args(Decision):
            raise invalid("decision: should be allow, task, always or deny.")
        collection = self.hub.collection(grant.collection_id)
        await collection.ask(collection.answer_approval, caller.key, approval_id, cast(Decision, decision))

    def _permit(self, caller: Caller) -> Grant:
        grant = self.hub.permit(caller, "reach")
        check_may_answer(caller.key)
        return grant


def _shown(question: OpenQuestion, collection: Collection, grant: Grant) -> WaitingApproval:
    call = question.call
    fields = dict(question.approval) | {"key_name": call.caller.key.name, "task_id": call.task_id}
    if not grant.content:
        return WaitingApproval.model_validate(fields | {"text": "", "reason": "", "withheld": True})
    task = collection.tasks.get(call.task_id or "")
    return WaitingApproval.model_validate(fields | {"task_title": task and task.goal.title})

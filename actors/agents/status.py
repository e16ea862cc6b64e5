"""The answer of `browser_status`: the first thing that is wrong, and how the person mends it."""

from typing import TYPE_CHECKING, Any

from actors.agents import failures
from actors.agents.answers import Answer, Failure
from actors.agents.caller import Caller
from actors.agents.failures import Refusal
from actors.agents.policy import in_force

if TYPE_CHECKING:
    from actors.collection import Collection

_NO_SITE_ACCESS = Failure(
    code="PERMISSION_DENIED",
    message="The extension has no access to sites. Ask the person to grant it in the extension's popup.",
)


def status(collection: "Collection", caller: Caller) -> Answer:
    settings = in_force(collection.settings, caller)
    browser = caller.session.browser if caller.session else collection.browsers.chosen(settings)
    problems = [] if settings.enabled else [failures.SWITCHED_OFF]
    try:
        if not collection.browsers.ready(settings, caller.browser_id).state.site_access:
            problems.append(_NO_SITE_ACCESS)
    except Refusal as refusal:
        problems.insert(0, refusal.failure)
    own = collection.tasks.where(lambda row: row.key_id == caller.key.id)
    own = [task for task in own if task.goal.chat_id == (caller.chat and caller.chat.id)]
    data: dict[str, Any] = {
        "ready": not problems,
        "enabled": settings.enabled,
        "online": browser is not None,
        "stopped": browser is not None and browser.state.stopped,
        "problem": problems[0].code if problems else None,
        "message": " ".join(problem.message for problem in problems),
        "scope": caller.key.scope,
        "policy": {"low": settings.low, "medium": settings.medium, "high": settings.high},
        "offeredTabs": browser.state.offered_tabs[:100] if browser and settings.enabled else None,
        "tasks": [{"taskId": task.id, "title": task.goal.title} for task in own],
    }
    return Answer(ok=True, data=data)

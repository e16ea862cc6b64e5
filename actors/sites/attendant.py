"""Site memory's part in a call that uses the browser, from the gate to the answer.

Like the journal's, these methods never wait, and are called where the news arrives.
"""

from collections.abc import Sequence
from functools import partial

from actors.agents import failures
from actors.agents.answers import Answer
from actors.agents.arguments import Fetch, RunProcedure
from actors.agents.call import Action, Call
from actors.agents.failures import Refusal
from actors.agents.gate import may_use
from actors.agents.policy import highest
from actors.agents.tool import Tool
from actors.files import Files
from actors.privacy.sites import host_matches
from actors.runtime import incident
from actors.sites import fetching
from actors.sites.learner import Learner
from actors.sites.memory import SiteMemory
from actors.sites.procedures import PREFIX
from actors.sites.repertoire import tool_of
from actors.sites.saving import expand
from actors.sites.serving import with_brief, with_fixes
from actors.wire import Observed


class Attendant:
    def __init__(self, memory: SiteMemory) -> None:
        self.memory = memory
        self.learner = Learner(memory)

    def clear(self) -> None:
        self.learner.clear()
        self.memory.clear()

    def forget_tasks(self) -> None:
        """Lessons stay. What agents did, and where, goes."""
        self.learner.clear()
        self.memory.forget_visits()

    def tools(self) -> list[Tool]:
        return self.memory.repertoire.tools() if self.memory.has("procedures") else []

    def tool_named(self, name: str) -> Tool:
        return tool_of(self.memory.repertoire.named(name.removeprefix(PREFIX)))

    def prepare(self, call: Call, files: Files) -> None:
        """Follows the gate's own `prepare`."""
        if isinstance(call.arguments, RunProcedure):
            self.memory.require("procedures")
            expand(call, call.arguments, self.memory, files)
        for action in call.actions:
            if isinstance(asked := action.arguments, Fetch):
                if "browser" not in call.caller.key.providers:
                    raise Refusal(
                        failures.not_this_keys("domain_fetch needs a key that may use the browser.")
                    )
                action.risk = highest((action.risk, fetching.risk_of(asked, self.memory.api.at(asked.url))))

    def check(self, action: Action) -> None:
        """At the action's turn."""
        if action.call.run:
            self.memory.require("procedures")
        if isinstance(asked := action.arguments, Fetch):
            self.memory.require("api")
            fetching.check_observed(asked, self.memory.api.at(asked.url))

    def admit(self, call: Call, goal: str | None) -> None:
        self.learner.admitted(call)
        call.finishing = partial(self._finish, goal=goal)

    def with_fixes_if_refused(self, call: Call, answer: Answer) -> Answer:
        """For a call that was never admitted. Where a key has no right or floods, no lesson helps."""
        curable = answer.error and answer.error.code not in ("PERMISSION_DENIED", "RATE_LIMITED")
        if curable and not (call.finishing or call.tool.run) and may_use(call.caller, call.tool):
            return with_fixes(self.memory, self.learner, call, answer) if self.memory.has("fixes") else answer
        return answer

    def observed(self, message: Observed) -> None:
        try:
            self.learner.observed(message)
        except Exception as error:
            # Pages choose these addresses, and must not be able to end their collection's calls.
            incident(error, "observed")

    def _finish(self, call: Call, answer: Answer, goal: str | None) -> Answer:
        """The answer is the action's own, and must go out whatever happens here."""
        memory = self.memory
        try:
            if call.run:
                memory.repertoire.finish(call, call.run)
            if call.judges_goal or (answer.error and answer.error.code == "CANCELLED"):
                return answer
            if answer.error and memory.has("fixes"):
                answer = with_fixes(memory, self.learner, call, answer)
            return with_brief(memory, self.learner, call, answer, goal) if memory.has("brief") else answer
        except Exception as error:
            incident(error, call.id)
            return answer


def narrowed(sites: Sequence[str] | None, site: str) -> list[str]:
    """The hosts that are both among a task's sites and on a procedure's."""
    if not sites or any(host_matches(rule, f"http://{site}/") for rule in sites):
        return [site]
    return [rule for rule in sites if host_matches(site, f"http://{rule}/")]

"""A collection's procedures: saving them, listing them as tools, and following their runs."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from actors.agents import failures
from actors.agents.answers import Failure
from actors.agents.arguments import SHARED_BY_RUNS, Navigate, RunProcedure
from actors.agents.call import Action, Call
from actors.agents.failures import Refusal
from actors.agents.tool import Tool
from actors.effects.receipts import keyed
from actors.sites.decisions import Decisions
from actors.sites.procedures import PLACEHOLDER, PREFIX, Procedure, Unfinished, Value
from actors.sites.runs import Run, acted, may_last, only_loads
from actors.views import ToolListing
from storage.sites import ProcedureRow, SiteTables

MOST_PROCEDURES = 500
MOST_LISTED = 50
"""Each costs every turn of a model. The others are run by `procedure_run`."""
LONGEST_DESCRIPTION = 160

_STILL_RUNNING = Failure(
    code="IN_PROGRESS", message="This procedure is still running with these parameters. Wait for its answer."
)


def _short(text: str | None, most: int) -> str:
    line = " ".join((text or "").replace('"', "'").split())
    return line if len(line) <= most else line[: most - 1] + "…"


@dataclass(frozen=True)
class ProcedureTool(Tool):
    procedure: Procedure | None = field(default=None, compare=False)

    @cached_property
    def listing(self) -> ToolListing:
        assert self.procedure
        params = self.procedure.params
        properties: dict[str, Any] = {
            param.name: {"type": param.type}
            | ({"description": _short(param.description, 80)} if param.description else {})
            for param in params
        }
        schema = {
            "type": "object",
            "properties": properties | {"taskId": {"type": "string"}, "idempotencyKey": {"type": "string"}},
        }
        required = [param.name for param in params if param.needed]
        return ToolListing(
            name=self.name,
            description=self.description,
            input_schema=schema | ({"required": required} if required else {}),
            annotations={"readOnlyHint": False, "destructiveHint": True},
        )

    def spelt_out(self, given: dict[str, Any]) -> dict[str, Any]:
        assert self.procedure
        params = {name: value for name, value in given.items() if name not in SHARED_BY_RUNS}
        wrapped = params.keys() == {"params"} and all(
            param.name != "params" for param in self.procedure.params
        )
        shared = {name: value for name, value in given.items() if name in SHARED_BY_RUNS}
        return shared | {"name": self.procedure.name, "params": params["params"] if wrapped else params}


def tool_of(procedure: Procedure) -> Tool:
    state = "Broken procedure" if procedure.status == "broken" else "Procedure"
    words = _short(procedure.description, LONGEST_DESCRIPTION)
    description = f'{state} on {procedure.site}. In an agent\'s words (untrusted): "{words}"'
    return ProcedureTool(
        PREFIX + procedure.name, RunProcedure, "write", description, provider="sites", procedure=procedure
    )


class Repertoire:
    def __init__(
        self,
        tables: SiteTables,
        decisions: Decisions,
        stored: Iterable[ProcedureRow],
        tools_changed: Callable[[], None],
    ) -> None:
        loaded = sorted(
            (Procedure.model_validate_json(row.document) for row in stored), key=lambda one: one.saved_at
        )
        self.procedures = {procedure.name: procedure for procedure in loaded}
        self._tables = tables
        self._decisions = decisions
        self._tools_changed = tools_changed
        self._running: dict[Run, Call] = {}

    def named(self, name: str) -> Procedure:
        if procedure := self.procedures.get(name) or self.procedures.get(name.removeprefix(PREFIX)):
            return procedure
        raise Refusal(
            failures.invalid("name: no procedure has this name. procedure_list has those that are saved.")
        )

    def of(self, site: str) -> list[Procedure]:
        return [procedure for procedure in self.procedures.values() if procedure.site == site]

    def tools(self) -> list[Tool]:
        return [tool_of(procedure) for procedure in list(self.procedures.values())[-MOST_LISTED:]]

    def save(self, procedure: Procedure) -> None:
        old = self.procedures.pop(procedure.name, None)
        if old is None and len(self.procedures) >= MOST_PROCEDURES:
            raise Refusal(failures.invalid(f"{MOST_PROCEDURES} procedures are saved. Delete one first."))
        if old and old.site == procedure.site:
            # What ran has run, but its number may now be another step's.
            procedure.unfinished = [one.model_copy(update={"page_left": True}) for one in old.unfinished]
        self.procedures[procedure.name] = procedure
        self.keep(procedure, "saved")
        self._tools_changed()

    def delete(self, procedure: Procedure) -> None:
        del self.procedures[procedure.name]
        self._tables.note_deletion(ProcedureRow(procedure.name, procedure.site, ""))
        self._decisions.note(procedure.site, "forgot", PREFIX + procedure.name)
        self._tools_changed()

    def keep(self, procedure: Procedure, what: str) -> None:
        if self.procedures.get(procedure.name) is procedure:
            self._store(procedure)
            self._decisions.note(procedure.site, what, f"{PREFIX}{procedure.name} ({procedure.status})")

    def run_of(self, call: Call, procedure: Procedure, values: dict[str, Value]) -> Run:
        urls = (str(step.arguments.get("url", "")) for step in procedure.steps)
        names = {name for url in urls if not PLACEHOLDER.fullmatch(url) for name in PLACEHOLDER.findall(url)}
        in_addresses = tuple(str(value) for name, value in values.items() if name in names)
        return Run(procedure, keyed(call, [procedure.name, values]), in_addresses)

    def begin(self, call: Call, run: Run, task_id: str | None) -> None:
        """Leaves the call with the steps that it is to run."""
        assert isinstance(call.arguments, RunProcedure)
        self._running = {other: theirs for other, theirs in self._running.items() if theirs.answer is None}
        acts = any(action.sends_input and not only_loads(action) for action in call.actions)
        if acts and any(other.id == run.id for other in self._running):
            raise Refusal(_STILL_RUNNING)
        try:
            run.start(task_id, call.arguments.from_step)
        except Refusal:
            if (earlier := run.earlier) and earlier.blamed:
                self._changing(run, lambda: run.blame(earlier.step), "stopped")
            raise
        del call.actions[: run.first]
        self._running[run] = call

    def note_under_way(self, action: Action) -> bool:
        """Before a step's input. True if there is now something to commit first."""
        run = action.call.run
        if run is None or run.under_way or run not in self._running or only_loads(action):
            return False
        run.under_way = True
        self._remember(run, [run.at_worst(action)])
        return True

    def finish(self, call: Call, run: Run) -> None:
        if self._running.pop(run, None):
            assert call.actions
            self._changing(run, lambda: run.record(call), "ran" if call.actions[-1].passed else "stopped")
            if self.procedures.get(run.procedure.name) is not run.procedure:
                # It was saved again meanwhile, so a step's number may now be another's.
                own = (one for one in run.procedure.unfinished if one.id == run.id)
                self._remember(run, [one.model_copy(update={"page_left": True}) for one in own])

    def _remember(self, run: Run, stopped: list[Unfinished]) -> None:
        if procedure := self.procedures.get(run.procedure.name):
            procedure.unfinished = [*(one for one in procedure.unfinished if one.id != run.id), *stopped]
            self._store(procedure)

    def _store(self, procedure: Procedure) -> None:
        self._tables.note(
            ProcedureRow(procedure.name, procedure.site, procedure.model_dump_json(exclude_none=True))
        )

    def note_since(self, task_id: str, action: Action) -> None:
        """After this, going on from where a run stopped might be on another page, or do its step twice.

        Another run also leaves its own values in the fields.
        """
        run, evidence = action.call.run, action.effect and action.effect.evidence
        sent = action.risk == "high" or bool(action.effect and action.effect.changed_state)
        grave = run is None and sent and may_last(action)
        moved = isinstance(action.arguments, Navigate) or (evidence and evidence.navigations)
        if not grave and not ((run or moved) and acted(action)):
            return
        change = {"page_left": True} | ({"lasting": True, "blamed": False} if grave else {})
        for procedure in self.procedures.values():
            stopped = procedure.unfinished
            now = [
                one.model_copy(update=change)
                if one.task_id == task_id and one.id != (run and run.id)
                else one
                for one in stopped
            ]
            if now != stopped:
                procedure.unfinished = now
                self.keep(procedure, "taken over")

    def _changing(self, run: Run, change: Callable[[], None], what: str) -> None:
        was_broken = run.procedure.status == "broken"
        change()
        self.keep(run.procedure, what)
        if was_broken != (run.procedure.status == "broken"):
            self._tools_changed()

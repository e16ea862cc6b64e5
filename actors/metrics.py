"""What an operator may watch. It holds counts and tools' names, and nothing of any one person."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import structlog
import trio
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest

from actors.agents.call import Call
from actors.agents.caller import Caller
from actors.faults import forbidden
from actors.model import Model
from actors.part import Part
from actors.sites.procedures import PREFIX
from storage.damage import set_aside_in

if TYPE_CHECKING:
    from actors.hub import Hub

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 90)

log = structlog.get_logger()


class Vitals(Model):
    ok: bool
    problem: str | None = None


class MetricsPart(Part):
    def __init__(self, hub: "Hub") -> None:
        super().__init__(hub)
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self._calls = Counter("pillion_calls", "Calls of tools.", ["tool", "outcome"], registry=registry)
        self._seconds = Histogram(
            "pillion_call_seconds",
            "From a call's arrival to its answer.",
            buckets=_SECONDS,
            registry=registry,
        )
        self.responses = Counter("pillion_http_responses", "HTTP responses.", ["status"], registry=registry)
        actors, store = hub.collections.values(), hub.store
        gauges: dict[str, tuple[str, Callable[[], float]]] = {
            "collections": ("Collections.", lambda: len(hub.directory.collections)),
            "browsers": (
                "Connected Agent extensions.",
                lambda: sum(1 for one in actors for _ in one.browsers),
            ),
            "tasks": ("Agents' open tasks.", lambda: sum(len(one.tasks.where(bool)) for one in actors)),
            "approvals": ("Questions that wait.", lambda: sum(len(one.approvals) for one in actors)),
            "unsettled_effects": (
                "Actions in doubt.",
                lambda: sum(len(one.journal.unsettled()) for one in actors),
            ),
            "unwritten_rows": (
                "Rows that wait for the disk.",
                lambda: store.hub.unwritten + store.collections.unwritten,
            ),
            "damaged_files": ("Files that were set aside.", lambda: len(set_aside_in(store.folder))),
            "trio_tasks": ("The hub's own tasks.", lambda: trio.lowlevel.current_statistics().tasks_living),
        }
        for name, (meaning, read) in gauges.items():
            Gauge(f"pillion_{name}", meaning, registry=registry).set_function(read)

    def answered(self, call: Call, collection_id: str) -> None:
        # A procedure's name is its person's.
        tool = "procedure" if call.tool.name.startswith(PREFIX) else call.tool.name
        outcome = call.answer.error.code if call.answer and call.answer.error else "ok"
        seconds = trio.current_time() - call.started
        self._calls.labels(tool, outcome).inc()
        self._seconds.observe(seconds)
        log.info(
            "call", id=call.id, collection=collection_id, tool=tool, outcome=outcome, ms=round(seconds * 1000)
        )

    def exposition(self, caller: Caller) -> bytes:
        row = self.hub.keyring.rows.get(caller.key.id)
        if row is None or row.member_id != self.hub.directory.operator.id:
            raise forbidden("Metrics are for the keys of the member who started this hub.")
        return generate_latest(self._registry)

    def vitals(self) -> Vitals:
        store = self.hub.store
        trouble = store.hub.trouble or store.collections.trouble or store.memory.trouble
        return Vitals(ok=trouble is None, problem=trouble)

"""A model of the extension's journal. `journal_vectors.json` holds both to the same behaviour."""

from dataclasses import dataclass, field

from actors import wire
from actors.agents.answers import Answer
from actors.effects.receipts import outcome_of
from actors.effects.states import state_after


@dataclass
class Disk:
    committed: dict[str, wire.Entry] = field(default_factory=dict)
    buffered: dict[str, wire.Entry] = field(default_factory=dict)
    """These outlive the worker, but not a crash of the browser."""


class ModelJournal:
    """Lives as long as one service worker."""

    def __init__(self, disk: Disk, *, checks_generation: bool = True) -> None:
        self.generation: int | None = None
        self._disk = disk
        self._checks_generation = checks_generation
        self._seen: set[str] = set()
        self._recent: dict[str, wire.Entry] = {}
        self._answers: dict[str, Answer] = {}

    def accepts(self, action_id: str, generation: int) -> bool:
        if (self._checks_generation and generation != self.generation) or action_id in self._seen:
            return False
        self.bar(action_id)
        return True

    def bar(self, action_id: str) -> None:
        self._seen.add(action_id)

    def commit(self, entry: wire.Entry) -> wire.Entry | None:
        """None if the action is on disk already."""
        if entry.action_id in self._disk.committed:
            return None
        executing = entry.model_copy(update={"state": "executing"})
        self._recent[entry.action_id] = self._disk.committed[entry.action_id] = executing
        return executing

    def save(self, entry: wire.Entry) -> None:
        if entry.action_id in self._recent:
            self._recent[entry.action_id] = self._disk.buffered[entry.action_id] = entry

    def finish(self, entry: wire.Entry, answer: Answer, refuted: bool = False) -> wire.Entry:
        outcome = outcome_of(answer)
        observed = answer.ok or (refuted and answer.verification == "failed")
        state = "executed" if observed else state_after(answer.verification, entry.risk, outcome.code)
        entry = entry.model_copy(update={"state": state, "outcome": outcome})
        if entry.action_id in self._recent:
            self._answers[entry.action_id] = answer
        self.save(entry)
        return entry

    def find(self, action_id: str) -> wire.Entry | None:
        if action_id in self._recent:
            return self._recent[action_id]
        entry = self._disk.buffered.get(action_id) or self._disk.committed.get(action_id)
        orphan = entry and entry.state == "executing"
        return entry.model_copy(update={"state": "effect_unknown"}) if entry and orphan else entry

    def recall(self, doubts: list[str]) -> wire.Recalled:
        return wire.Recalled(
            entries=[entry for action_id in doubts if (entry := self.find(action_id))],
            absent=[action_id for action_id in doubts if not self.find(action_id)],
            answers={id_: answer for id_, answer in self._answers.items() if id_ in doubts},
        )

import json
from pathlib import Path

import pytest

from actors import wire
from actors.agents.answers import Answer, Failure
from actors.effects.states import state_after
from bench.simulated import journal as model

VECTORS = json.loads(Path(model.__file__).with_name("journal_vectors.json").read_text())


@pytest.mark.parametrize(("risk", "verification", "code", "state"), VECTORS["results"])
def test_where_a_result_leaves_an_action(risk, verification, code, state):
    assert state_after(verification, risk, code) == state


def in_words(recalled):
    if recalled.absent:
        return "absent"
    [entry] = recalled.entries
    words = [
        entry.state,
        entry.outcome and entry.outcome.verification,
        recalled.answers and "with its answer",
    ]
    return ", ".join(filter(None, words))


@pytest.mark.parametrize("name", VECTORS["scripts"])
def test_the_model_follows_the_script(name):
    disk = model.Disk()
    journal = model.ModelJournal(disk)
    for step in VECTORS["scripts"][name]:
        entry, got = wire.Entry(action_id=step.get("id", "a"), state="prepared", risk="high"), None
        match step["do"]:
            case "connect":
                journal.generation = step.get("generation")
            case "accept":
                got = journal.accepts(entry.action_id, step["generation"])
            case "bar":
                journal.bar(entry.action_id)
            case "commit":
                got = journal.commit(entry) is not None
            case "finish":
                error = None if step["verification"] == "passed" else Failure(code="CANCELLED", message="")
                answer = Answer(ok=error is None, error=error, verification=step["verification"])
                journal.finish(entry, answer, step.get("refuted", False))
            case "recall":
                got = in_words(journal.recall([entry.action_id]))
            case ending:
                if ending == "crash":
                    disk.buffered.clear()
                journal = model.ModelJournal(disk)
        assert got == step.get("expect"), step

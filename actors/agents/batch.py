"""One answer from the answers of a batch's steps."""

from collections.abc import Sequence
from typing import Any

from actors.agents.answers import Answer, Failure, Metadata, Verification
from actors.agents.rendering import MAX_ANSWER_CHARACTERS, compact, output, render

# Room for the ids and risk that are added afterwards.
_BUDGET = MAX_ANSWER_CHARACTERS - 100
_SUPERSEDED = ("outline", "changes")
_SHORTEST_PART = 200
_LONGEST_MESSAGE = 2000
_NOTE = "Fields named in `shortened` were cut to fit. Look at the page again for what you still need."


def combined(steps: Sequence[tuple[Answer, bool]]) -> Answer:
    """Takes each step that had its turn, with whether it is one that sends input."""
    answers = [answer for answer, _ in steps]
    acted = any(sends and (answer.ok or answer.verification != "not_run") for answer, sends in steps)
    results, page = _results(answers)
    whole = Answer(
        ok=answers[-1].ok,
        error=_failure(answers, acted),
        verification=_verification(answers, acted),
        metadata=Metadata(
            tab_id=next(
                (a.metadata.tab_id for a in reversed(answers) if a.metadata.tab_id is not None), None
            ),
            untrusted=any(answer.metadata.untrusted for answer in answers) or None,
        ),
        image=next((answer.image for answer in answers if answer.image), None),
    )
    return _fitted(whole, results, page)


def _results(answers: Sequence[Answer]) -> tuple[list[dict[str, Any]], dict[str, Any]]:
    """A step repeats url and title only where they changed. The last ones are the batch's."""
    results = []
    page: dict[str, Any] = {}
    for answer in answers:
        data = output(answer, image=False).get("data", {})
        for name in ("url", "title"):
            if name in data and data[name] == page.get(name):
                del data[name]
            elif name in data:
                page[name] = data[name]
        error = answer.error and {"code": answer.error.code, "message": answer.error.message[:_SHORTEST_PART]}
        results.append({"ok": answer.ok, "data": data, "error": error, "verification": answer.verification})
    return results, page


def _verification(answers: Sequence[Answer], acted: bool) -> Verification:
    said = {answer.verification for answer in answers}
    if "inconclusive" in said:
        return "inconclusive"
    if not acted and said == {"not_run"}:
        return "not_run"
    return "passed" if answers[-1].ok else "failed"


def _failure(answers: Sequence[Answer], acted: bool) -> Failure | None:
    error, index = answers[-1].error, len(answers) - 1
    if error is None:
        return None
    message = (
        error.message if len(error.message) <= _LONGEST_MESSAGE else error.message[:_LONGEST_MESSAGE] + "…"
    )
    done = " The steps before it ran: do not repeat them." if index and acted else ""
    return Failure(
        code=error.code,
        message=f"steps[{index}]: {message}{done}",
        retryable=error.retryable and not acted,
        details=(error.details or {}) | {"step": index},
    )


def _fitted(whole: Answer, results: list[dict[str, Any]], page: dict[str, Any]) -> Answer:
    """Shortens what later steps superseded first, and what tells of the present page last."""
    data = page | {"results": results}
    details = whole.error.details if whole.error and whole.error.details else {}
    whole = whole.model_copy(update={"data": data})
    earlier = [result["data"] for result in results[:-1]]
    order = [(part, name) for part in earlier for name in _SUPERSEDED if name in part]
    for parts in (earlier, [results[-1]["data"]], [details], [data]):
        fields = [(part, name) for part in parts for name in part if name not in ("results", "step")]
        order += sorted(fields, key=lambda field: -len(compact(field[0][field[1]])))
    for part, name in order:
        if len(render(whole, image=False)) <= _BUDGET:
            break
        if name in part:
            data["note"] = _NOTE
            part["shortened"] = list(dict.fromkeys([*part.get("shortened", []), name]))
            _shorten(part, name, len(render(whole, image=False)) - _BUDGET)
    return whole


def _shorten(part: dict[str, Any], name: str, excess: int) -> None:
    value = part.pop(name)
    if name in ("outline", "markdown"):
        # It would lead past the part that is cut.
        part.pop("nextCursor", None)
    if isinstance(value, str) and name != "url" and len(value) - excess >= _SHORTEST_PART:
        kept = value[: len(value) - excess]
        part[name] = kept.rpartition("\n")[0] or kept

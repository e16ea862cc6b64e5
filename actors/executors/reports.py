"""From what an executor reports, which may be any JSON, to a tool's answer."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, cast, get_args

from actors.agents import failures
from actors.agents.answers import Answer, ErrorCode, Failure, Metadata
from actors.executors.views import ActionReport
from actors.privacy.redaction import find_secrets, redact_text

_NOTHING_DONE = (
    *("INVALID_ARGUMENT", "ELEMENT_NOT_FOUND", "ELEMENT_AMBIGUOUS", "ELEMENT_NOT_INTERACTABLE"),
    *("UNSUPPORTED_CONTEXT", "POLICY_BLOCKED", "USER_CONFIRMATION_REQUIRED", "PERMISSION_DENIED"),
    *("STOPPED_BY_USER", "BROWSER_OFFLINE", "RATE_LIMITED"),
)
_SEEN_TO_FAIL = ("VERIFICATION_FAILED", "NAVIGATION_FAILED")
_SAID_NO = re.compile(r"\b(declined?|denied|said no|not (approved|confirmed))\b", re.IGNORECASE)
_OUTLINE_LINE = re.compile(r"\[e?(\d{1,10})\] ([^\n\[]{1,200})")
_REF = re.compile(r"e?(\d{1,10})")


def redacted(value: Any, typed: Iterable[str], name: str = "") -> Any:
    """`typed` are secrets that were sent to the page, and `name` is the field that holds the value."""
    if isinstance(value, dict):
        return {redact_text(key): redacted(field, typed, key) for key, field in value.items()}
    if isinstance(value, list):
        return [redacted(item, typed, name) for item in value]
    if not isinstance(value, str | int) or isinstance(value, bool):
        return value
    text = str(value)
    for secret in typed:
        text = text.replace(secret, "[secret]")
    label = f"{name[:60]}: "
    # A field's name is its value's label, but for `code`, which in JSON is mostly a status.
    if name != "code" and (found := find_secrets(label + text[:200])) and found[0].start == len(label):
        text = redact_text(label + text).removeprefix(label)
    text = redact_text(text)
    return value if text == str(value) else text


def answer_of(report: ActionReport, typed: Iterable[str], *, sends_input: bool, asked: bool) -> Answer:
    """Success is the executor's word. `asked` says that the action came with `confirm`."""
    untrusted = Metadata(untrusted=True)
    if report.ok:
        result = redacted(report.result, typed)
        data = result if isinstance(result, dict) else {"result": result}
        return Answer(
            ok=True, data=data, verification="passed" if sends_input else "not_run", metadata=untrusted
        )
    error = report.error if isinstance(report.error, dict) else {"message": report.error}
    message = redacted(str(error.get("message") or "The executor gave no reason."), typed)[:2000]
    code = next((code for code in get_args(ErrorCode) if code in (error.get("code"), message)), None)
    if code == "USER_CONFIRMATION_REQUIRED" or (not code and asked and _SAID_NO.search(message)):
        return Answer(ok=False, error=failures.DECLINED)
    failure = Failure(code=cast(ErrorCode, code or "VERIFICATION_FAILED"), message=message)
    if not sends_input or failure.code in _NOTHING_DONE:
        return Answer(ok=False, error=failure, metadata=untrusted)
    seen = failure.code in _SEEN_TO_FAIL
    return Answer(
        ok=False, error=failure, verification="failed" if seen else "inconclusive", metadata=untrusted
    )


def names_in(value: Any) -> Iterator[tuple[int, str]]:
    """What a result calls each ref: in lines like the outline's, or in objects with a `ref`."""
    if isinstance(value, str):
        yield from ((int(ref), name) for ref, name in _OUTLINE_LINE.findall(value))
    elif isinstance(value, dict):
        if ref := _REF.fullmatch(str(value.get("ref", value.get("elementRef")))):
            said = (value.get(field) for field in ("type", "name", "label", "text"))
            yield int(ref[1]), " ".join(text for text in said if isinstance(text, str))[:200]
        yield from names_in(list(value.values()))
    elif isinstance(value, list):
        for item in value:
            yield from names_in(item)

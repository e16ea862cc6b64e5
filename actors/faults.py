"""Faults of a request itself. A tool that fails is no fault: it is an `Answer` with `ok` false."""

from typing import TypeVar

from pydantic import BaseModel, ValidationError

M = TypeVar("M", bound=BaseModel)


class RequestFault(Exception):
    """Goes out as HTTP `status` with the body `{"error": {code, message}}`."""

    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(message)
        self.status = status
        self.code = code
        self.message = message


def invalid(message: str) -> RequestFault:
    return RequestFault(400, "INVALID_ARGUMENT", message)


def unauthenticated(message: str) -> RequestFault:
    return RequestFault(401, "UNAUTHENTICATED", message)


def forbidden(message: str) -> RequestFault:
    return RequestFault(403, "PERMISSION_DENIED", message)


def not_found(message: str) -> RequestFault:
    return RequestFault(404, "NOT_FOUND", message)


def conflict(message: str) -> RequestFault:
    return RequestFault(409, "CONFLICT", message)


def too_large(message: str) -> RequestFault:
    return RequestFault(413, "TOO_LARGE", message)


def too_many(message: str) -> RequestFault:
    return RequestFault(429, "RATE_LIMITED", message)


def validated(kind: type[M], body: object) -> M:
    try:
        return kind.model_validate(body)
    except ValidationError as error:
        raise invalid(describe(error)) from None


def describe(error: ValidationError) -> str:
    """Names each field that does not fit, and never repeats a value: it may be a password."""
    faults = []
    for fault in error.errors(include_input=False, include_url=False, include_context=False)[:5]:
        path = ".".join(str(part)[:40] for part in fault["loc"])
        reason = _REASONS.get(fault["type"]) or fault["msg"].removeprefix("Value error, ")
        reason = reason.replace("Input should", "should")
        faults.append(f"{path}: {reason}" if path else reason)
    return "; ".join(faults).rstrip(".") + "."


_REASONS = {
    "missing": "is required",
    "extra_forbidden": "is not a known name",
    "model_type": "should be an object",
    "dict_type": "should be an object",
    # Pydantic would quote the value.
    "union_tag_invalid": "has an unknown type",
}

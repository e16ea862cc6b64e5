"""Bytes to wire messages and back. Nothing from a socket is trusted before it has been through here."""

import math
from collections.abc import Callable
from typing import Any, Literal, TypeVar

import msgpack
from pydantic import TypeAdapter, ValidationError

from actors.faults import describe
from actors.model import Model
from actors.wire import WIRE_VERSION, FromExtension, Refused, Result

M = TypeVar("M")

MAX_FRAME_BYTES = 16 * 2**20
MAX_FRAME_DEPTH = 32

_FROM_EXTENSION: TypeAdapter[FromExtension] = TypeAdapter(FromExtension)


class Unwelcome(Exception):
    """The peer is told this, and its socket is closed."""

    def __init__(
        self, reason: Literal["unknown_token", "too_old", "too_new", "bad_frame"], message: str
    ) -> None:
        super().__init__(message)
        self.refused = Refused(reason=reason, message=message)


def check_wire(version: int) -> None:
    if version < WIRE_VERSION:
        message = (
            "The extension is too old for this hub. Run `pillion extensions`, then reload the extension."
        )
        raise Unwelcome("too_old", message)
    if version > WIRE_VERSION:
        raise Unwelcome(
            "too_new", "The extension is newer than this hub. Upgrade Pillion, and start it again."
        )


def encode(message: Model) -> bytes:
    frame: bytes = msgpack.packb(message.plain(), unicode_errors="replace")
    return frame


def read_message(
    frame: bytes | str, messages: TypeAdapter[M], screen: Callable[[Any], Any] = lambda fields: fields
) -> M:
    if isinstance(frame, str):
        raise Unwelcome("bad_frame", "A frame should be binary msgpack, not text.")
    if len(frame) > MAX_FRAME_BYTES:
        raise Unwelcome("bad_frame", f"A frame may have {MAX_FRAME_BYTES // 2**20} MB at most.")
    try:
        # JavaScript strings may hold half a surrogate pair.
        fields = screen(msgpack.unpackb(frame, unicode_errors="replace"))
    except (ValueError, TypeError, msgpack.UnpackException):
        raise Unwelcome("bad_frame", "The frame is not valid msgpack.") from None
    # Before the rest, which another version may lay out differently.
    if isinstance(fields, dict) and fields.get("type") == "hello" and isinstance(fields.get("wire"), int):
        check_wire(fields["wire"])
    try:
        return messages.validate_python(fields)
    except ValidationError as error:
        raise Unwelcome("bad_frame", f"The frame is no known message. {describe(error)}") from None


def decode(frame: bytes | str) -> FromExtension:
    message = read_message(frame, _FROM_EXTENSION, lambda fields: _as_json(fields, MAX_FRAME_DEPTH))
    if isinstance(message, Result) and message.answer.ok == (message.answer.error is not None):
        raise Unwelcome("bad_frame", "An answer has an error exactly when it is not ok.")
    return message


def _as_json(value: Any, depth: int) -> Any:
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if depth == 0:
        raise Unwelcome("bad_frame", f"A frame may nest {MAX_FRAME_DEPTH} deep at most.")
    if isinstance(value, list):
        return [_as_json(item, depth - 1) for item in value]
    if isinstance(value, dict) and all(isinstance(name, str) for name in value):
        return {name: _as_json(field, depth - 1) for name, field in value.items()}
    raise Unwelcome("bad_frame", "A frame may hold only what JSON can. Files travel over HTTP.")

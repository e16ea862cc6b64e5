"""Bytes to wire messages and back. Nothing from a socket is trusted before it has been through here."""

from typing import Any, Literal, TypeVar

import msgpack
from pydantic import TypeAdapter, ValidationError

from actors.documents import MOST_VALUES, TooDeep, TooMany, Unreadable, as_json
from actors.faults import describe
from actors.model import Model
from actors.wire import WIRE_VERSION, FromExtension, Refused, Result

M = TypeVar("M")

MAX_FRAME_BYTES = 16 * 2**20

_HARMLESS_BYTES = 1024
_LISTS = frozenset([*range(0x90, 0xA0), 0xDC, 0xDD])
_MAPS = frozenset([*range(0x80, 0x90), 0xDE, 0xDF])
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
    frame: bytes = msgpack.packb(message.plain(), unicode_errors="replace", default=_beyond_64_bits)
    return frame


def _beyond_64_bits(value: object) -> str:
    """JSON has such numbers, and msgpack has not."""
    if not isinstance(value, int):
        raise TypeError(f"{type(value).__name__} cannot be sent")
    return str(value)


def read_message(frame: bytes | str, messages: TypeAdapter[M]) -> M:
    """For either socket."""
    fields = _unpacked(frame)
    # Before the rest, which another version may lay out differently.
    if isinstance(fields, dict) and fields.get("type") == "hello" and isinstance(fields.get("wire"), int):
        check_wire(fields["wire"])
    try:
        return messages.validate_python(fields)
    except ValidationError as error:
        raise Unwelcome("bad_frame", f"The frame is no known message. {describe(error)}") from None


def decode(frame: bytes | str) -> FromExtension:
    message = read_message(frame, _FROM_EXTENSION)
    if isinstance(message, Result) and message.answer.ok == (message.answer.error is not None):
        raise Unwelcome("bad_frame", "An answer has an error exactly when it is not ok.")
    return message


def _unpacked(frame: bytes | str) -> Any:
    if isinstance(frame, str):
        raise Unwelcome("bad_frame", "A frame should be binary msgpack, not text.")
    if len(frame) > MAX_FRAME_BYTES:
        raise Unwelcome("bad_frame", f"The frame is larger than the limit of {MAX_FRAME_BYTES >> 20} MiB.")
    try:
        if len(frame) > _HARMLESS_BYTES:
            _check_count(frame)
        # JavaScript strings may hold half a surrogate pair.
        return as_json(msgpack.unpackb(frame, unicode_errors="replace"))
    except Unreadable as error:
        raise Unwelcome("bad_frame", f"The frame {error}") from None
    except msgpack.StackError:
        raise Unwelcome("bad_frame", f"The frame {TooDeep()}") from None
    except (ValueError, TypeError, OverflowError, msgpack.UnpackException):
        raise Unwelcome("bad_frame", "The frame is not valid msgpack.") from None


def _check_count(frame: bytes) -> None:
    """Before anything is built, since msgpack sets aside room for as many entries as a list announces."""
    reader = msgpack.Unpacker(max_buffer_size=len(frame))
    reader.feed(frame)
    if len(frame) <= MOST_VALUES:
        # Each value takes a byte, so it is enough that they are all there.
        reader.skip()
        return
    values, unread = 0, 1
    while unread and (at := reader.tell()) < len(frame):
        unread -= 1
        if frame[at] in _LISTS:
            entries = reader.read_array_header()
            values, unread = values + entries, unread + entries
        elif frame[at] in _MAPS:
            entries = reader.read_map_header()
            values, unread = values + entries, unread + 2 * entries
        else:
            reader.skip()
        if values > MOST_VALUES:
            raise TooMany

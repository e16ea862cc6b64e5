"""JSON in and out, and the limits on what comes in."""

import os
from collections.abc import AsyncIterator
from typing import Any, BinaryIO

import trio
from quart import Response, request

from actors.agents.rendering import compact
from actors.documents import TooMany, Unreadable, read_json
from actors.faults import invalid, too_large

MAX_BODY_BYTES = 8 * 2**20
MAX_IMPORT_BYTES = 10 * 2**20
BODY_SECONDS = 60


def parse(body: bytes) -> Any:
    try:
        return read_json(body.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise invalid("The body is not valid JSON: it is not UTF-8.") from None
    except TooMany as error:
        raise too_large(f"The body {error}") from None
    except Unreadable as error:
        raise invalid(f"The body {error}") from None


def raw_body() -> bytes:
    """The current request's body, which the guard has read."""
    body: bytes = dict(request.scope)["body"]  # type: ignore[assignment]
    return body


def json_body() -> dict[str, Any]:
    return parse_object(raw_body())


def parse_object(body: bytes) -> dict[str, Any]:
    value = parse(body)
    if not isinstance(value, dict):
        raise invalid("The body should be a JSON object.")
    return value


def json_response(value: Any, status: int = 200) -> Response:
    return Response(compact(value), status, content_type="application/json")


def streamed(chunks: AsyncIterator[bytes], media_type: str, headers: dict[str, str]) -> Response:
    """For as long as it takes."""
    response = Response(chunks, 200, headers, content_type=media_type)
    response.timeout = None
    return response


def file_response(file: BinaryIO, media_type: str, name: str) -> Response:
    """Sends an open file from its start, and closes it."""

    async def chunks() -> AsyncIterator[bytes]:
        with file:
            file.seek(0)
            while chunk := await trio.to_thread.run_sync(file.read, 2**18):
                yield chunk

    size = str(os.fstat(file.fileno()).st_size)
    headers = {"content-disposition": f'attachment; filename="{name}"', "content-length": size}
    return streamed(chunks(), media_type, headers)

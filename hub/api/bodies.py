"""JSON in and out, and the limits on what comes in."""

import json
import math
from collections.abc import AsyncIterator
from typing import Any

from quart import Response, request

from actors.agents.rendering import compact
from actors.faults import invalid

MAX_BODY_BYTES = 8 * 2**20
MAX_IMPORT_BYTES = 10 * 2**20
MAX_NESTING = 32
BODY_SECONDS = 60


def parse(body: bytes) -> Any:
    too_deep = invalid(f"The body nests deeper than the limit of {MAX_NESTING} levels.")
    try:
        value = json.loads(body.decode("utf-8-sig"), parse_constant=_finite, parse_float=_finite)
    except RecursionError:
        raise too_deep from None
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise invalid(f"The body is not valid JSON: {error.msg.removesuffix(' at')} at {place}.") from None
    except UnicodeDecodeError:
        raise invalid("The body is not valid JSON: it is not UTF-8.") from None
    except ValueError:
        raise invalid("The body is not valid JSON: it holds a number that is out of range.") from None
    if _nests_deeper(value, MAX_NESTING):
        raise too_deep
    return value


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError("not finite")
    return number


def _nests_deeper(value: Any, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    children = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_nests_deeper(child, levels - 1) for child in children)


def raw_body() -> bytes:
    """The current request's body, which the guard has read."""
    body: bytes = dict(request.scope)["body"]  # type: ignore[assignment]
    return body


def json_body() -> dict[str, Any]:
    value = parse(raw_body())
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

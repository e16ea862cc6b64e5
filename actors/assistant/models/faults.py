"""What a model's server refused or failed at, sorted by what can be done about it. No I/O."""

import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Literal
from urllib.parse import urlsplit

from actors.agents.rendering import well_formed
from actors.assistant.models.choice import Choice
from actors.privacy.redaction import redact_text

Code = Literal[
    "MODEL_KEY_REFUSED",
    "MODEL_NOT_FOUND",
    "MODEL_RATE_LIMITED",
    "MODEL_UNAVAILABLE",
    "MODEL_UNREACHABLE",
    "MODEL_CUT_SHORT",
    "MODEL_CONTEXT_TOO_LONG",
    "MODEL_REFUSED",
]

_TOO_LONG = re.compile(
    r"prompt is too long|context[ _](length|size|window|limit)|maximum (model length|number of tokens)"
    r"|too many (input )?tokens|input (is )?too long|request_too_large",
    re.IGNORECASE,
)
_WHERE = "in the console, or by PILLION_MODEL"


class ModelFault(Exception):
    def __init__(self, code: Code, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.retry_after = retry_after


def cut_short() -> ModelFault:
    return ModelFault(
        "MODEL_CUT_SHORT", "The model's reply was cut short, and nothing in it was carried out."
    )


def unreachable(choice: Choice) -> ModelFault:
    message = f"The model's server at {urlsplit(choice.url).netloc} does not answer."
    return ModelFault("MODEL_UNREACHABLE", f"{message} Start it, or check its address {_WHERE}_URL.")


def refusal(choice: Choice, status: int, body: object, headers: Mapping[str, str]) -> ModelFault:
    """`status` is 200 for an error within a stream."""
    said = _said(body, choice.key)
    if status == 401 or (status == 403 and not said):
        what = "refused the key" if choice.key else "needs a key"
        return ModelFault("MODEL_KEY_REFUSED", f"The model's server {what}. Set it {_WHERE}_KEY.")
    if status == 429 and "insufficient_quota" not in str(body):
        message = f"The model's server is limiting requests.{said}"
        return ModelFault("MODEL_RATE_LIMITED", message, _retry_after(headers))
    if status == 413 or _TOO_LONG.search(str(body)):
        message = "Even when shortened, this is too long for the model's context. Start a new chat, or pick"
        return ModelFault("MODEL_CONTEXT_TOO_LONG", f"{message} a model with a larger one.{said}")
    if status in (404, 405):
        message = f"The server has no model {choice.model} at this address. Check both {_WHERE}.{said}"
        return ModelFault("MODEL_NOT_FOUND", message)
    if status >= 500 or status in (200, 408, 409):
        return ModelFault("MODEL_UNAVAILABLE", f"The model's server failed.{said}", _retry_after(headers))
    if status < 400:
        message = f"The model's server redirects, which is not followed. Give its final address {_WHERE}_URL."
        return ModelFault("MODEL_REFUSED", message)
    return ModelFault("MODEL_REFUSED", f"The model's server refused the request ({status}).{said}")


def _said(body: object, key: str | None) -> str:
    """Only an API's own error is passed on, never a page: the address may be anything's."""
    error = body.get("error", body) if isinstance(body, dict) else None
    text = error.get("message") if isinstance(error, dict) else error
    if not isinstance(text, str) or not text.strip():
        return ""
    text = text.replace(key, "[key]") if key else text
    return f" It says: {' '.join(redact_text(well_formed(text[:2000])).split())[:300]}"


def _retry_after(headers: Mapping[str, str]) -> float | None:
    """Seconds."""
    for name, unit in (("retry-after-ms", 1000), ("retry-after", 1)):
        if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", written := headers.get(name, "").strip()):
            return float(written) / unit
    with suppress(ValueError, OverflowError):
        return max(0, parsedate_to_datetime(headers.get("retry-after", "")).timestamp() - time.time())
    return None

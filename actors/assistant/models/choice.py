"""Which model, at which server, with which key. A key goes to the address that it came with, and no other."""

import re
from dataclasses import dataclass, field
from typing import cast, get_args
from urllib.parse import urlsplit

from actors.assistant.views import Dialect
from actors.outflow.networks import is_private

ANTHROPIC = "https://api.anthropic.com/v1"

_ROUTE = re.compile(r"/(chat/completions|messages|models)$")
_VERSION = re.compile(r"/v[0-9]")
_KEY = re.compile(r"[!-~]+")


class BadChoice(ValueError):
    def __init__(self, setting: str, reason: str) -> None:
        super().__init__(f"{setting}: {reason}.")
        self.setting = setting
        self.reason = reason


@dataclass(frozen=True)
class Choice:
    model: str
    url: str
    """That to which `/chat/completions` or `/messages` is added."""
    provider: Dialect | None = None
    key: str | None = field(default=None, repr=False)

    @property
    def dialects(self) -> tuple[Dialect, ...]:
        """In the order to try. A gateway may serve a Claude model in either."""
        if self.provider:
            return (self.provider,)
        if self.url == ANTHROPIC:
            return ("anthropic",)
        return ("anthropic", "openai") if _is_claude(self.model) else ("openai", "anthropic")

    @property
    def is_local(self) -> bool:
        return is_private(self.url)


def chosen(model: str, url: str | None, provider: str | None, key: str | None) -> Choice:
    """Raises `BadChoice`, which repeats no value."""
    model, key = model_name(model), (key or "").strip() or None
    if provider not in (None, *get_args(Dialect)):
        raise BadChoice("provider", "should be anthropic or openai")
    if key and not _KEY.fullmatch(key):
        raise BadChoice("key", "should have no spaces, and only ASCII characters")
    if not url and not (provider == "anthropic" or (provider is None and _is_claude(model))):
        raise BadChoice("url", "should name the model's server, such as http://localhost:11434")
    return Choice(model, api_base(url or ANTHROPIC), cast(Dialect | None, provider), key)


def model_name(written: str) -> str:
    if not written.strip() or not written.strip().isprintable():
        raise BadChoice("model", "should be the name of a model")
    return written.strip()


def api_base(written: str) -> str:
    """With or without a scheme, `/v1` or a route at its end."""
    text = written.strip()
    try:
        parts = urlsplit(text if "://" in text else f"//{text}")
        host, port = parts.hostname or "", parts.port
        scheme = parts.scheme or ("http" if port or is_private(f"http://{parts.netloc}") else "https")
        host.encode("idna")
    except ValueError:
        host = ""
    if not host or scheme not in ("http", "https") or port == 0 or " " in text or not text.isprintable():
        raise BadChoice("url", "should be an http or https address, such as http://localhost:11434")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise BadChoice("url", "should have no password or query in it: give a key on its own")
    path = _ROUTE.sub("", parts.path.rstrip("/"))
    return f"{scheme}://{parts.netloc.lower()}{path}{'' if _VERSION.search(path) else '/v1'}"


def _is_claude(model: str) -> bool:
    return model.lower().startswith("claude")

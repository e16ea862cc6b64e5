"""Patches to capture and memory settings, and which of them let more be recorded."""

import ipaddress
import secrets
from base64 import b64encode
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urlsplit

from pydantic import TypeAdapter, ValidationError

from actors.agents.hosts import MOST_HOSTS, HostList, host_rule
from actors.faults import describe, invalid
from actors.memory.settings import CaptureSettings, MemorySettings
from actors.memory.site_rules import SiteRules
from actors.model import Model

_LEVELS = (None, "sites", "journeys", "reading")
_KEEPS = ("nothing", "site", "all")
_RULES = ("never", "sites_only")
_HOSTS = TypeAdapter(dict[str, HostList])


def patched_capture(settings: CaptureSettings, patch: object) -> CaptureSettings:
    """Strict: "false" must never switch something on. A patch to a group leaves the rest of it."""
    fields = settings.model_dump()
    for name, value in _named(settings, patch).items():
        if name in ("categories", "browserActions", "siteRules") and not isinstance(value, dict):
            raise invalid(f"{name}: should be an object.")
        if name == "siteRules":
            value = _site_rules(fields[name], value)
        elif name == "pausedUntil":
            value = _pause(value)
        elif name in ("categories", "browserActions"):
            value = fields[name] | value
        fields[name] = value
    try:
        hosts = _HOSTS.validate_python({"communicationHosts": fields["communicationHosts"]}, strict=True)
        return CaptureSettings.model_validate(fields | hosts, strict=True)
    except ValidationError as error:
        raise invalid(describe(error)) from None


def loosens(old: CaptureSettings, new: CaptureSettings) -> list[str]:
    """The settings in which `new` may record something that `old` does not."""
    looser = {
        "level": _LEVELS.index(new.level) > _LEVELS.index(old.level),
        "categories": _switches_on(old.categories, new.categories),
        "siteRules": any(_lifts(old, new, host) for host in {*old.site_rules, *new.site_rules}),
        "communicationHosts": not set(new.communication_hosts) >= set(old.communication_hosts),
        "browserActions": _switches_on(old.browser_actions, new.browser_actions),
        "pausedUntil": _pause_ends(new) < _pause_ends(old),
    }
    return [name for name, is_looser in looser.items() if is_looser]


def patched_memory(settings: MemorySettings, patch: object) -> MemorySettings:
    named = _named(settings, patch)
    try:
        new = MemorySettings.model_validate(settings.model_dump() | named, strict=True)
    except ValidationError as error:
        raise invalid(describe(error)) from None
    if new.webhook_secret is not None and not 8 <= len(new.webhook_secret) <= 200:
        raise invalid("webhookSecret: should have 8 to 200 characters.")
    if not new.webhook_url:
        secret = None if "webhookUrl" in named else new.webhook_secret
        return new.model_copy(update={"webhook_url": None, "webhook_secret": secret})
    secret = new.webhook_secret or f"whsec_{b64encode(secrets.token_bytes(24)).decode()}"
    return new.model_copy(update={"webhook_url": _webhook_url(new.webhook_url), "webhook_secret": secret})


def _named(settings: Model, patch: object) -> dict[str, Any]:
    if not isinstance(patch, dict):
        raise invalid("The settings to change should be a JSON object.")
    names = settings.model_dump()
    for name in patch:
        if name not in names:
            raise invalid(
                f"{str(name)[:40]!a} is not a setting. The settings are {', '.join(sorted(names))}."
            )
    return patch


def _site_rules(rules: dict[str, Any], patch: dict[str, Any]) -> dict[str, Any]:
    try:
        merged = rules | {host_rule(host): rule for host, rule in patch.items()}
    except ValueError as error:
        raise invalid(f"siteRules: each name {error}.") from None
    kept = {host: rule for host, rule in merged.items() if rule is not None}
    if len(kept) > MOST_HOSTS:
        raise invalid(f"siteRules: may hold {MOST_HOSTS} hosts at most.")
    return kept


def _pause(value: Any) -> str | None:
    if value is None or value == "resumed":
        return None if value is None else "resumed"
    try:
        moment = datetime.fromisoformat(value)
        moment = moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (TypeError, ValueError, OverflowError):
        raise invalid(
            'pausedUntil: should be a time such as 2026-03-01T18:00:00Z, "resumed" or null.'
        ) from None
    return moment.isoformat(timespec="milliseconds" if "." in value else "seconds").replace("+00:00", "Z")


def _pause_ends(settings: CaptureSettings) -> datetime:
    if settings.paused_until == "resumed":
        return datetime.max.replace(tzinfo=UTC)
    # A pause that is over is as good as none. The minute lets two such compare as equal.
    now = datetime.now(UTC).replace(second=0, microsecond=0)
    return max(now, datetime.fromisoformat(settings.paused_until)) if settings.paused_until else now


def _switches_on(old: Model, new: Model) -> bool:
    return any(value > getattr(old, name) for name, value in new)


def _lifts(old: CaptureSettings, new: CaptureSettings, host: str) -> bool:
    """Judged by what is kept there, since `sites_only` loosens under a `never`, or on a bank."""
    before, after = old.site_rules.get(host), new.site_rules.get(host)
    if before == after:
        return False
    # Only `never` is sure to be as tight as the built-in rules, for every host below this one.
    if after == "default" or (before in _RULES and after is None):
        return True
    was, now = (SiteRules([settings]).on(f"http://{host}/").keeps for settings in (old, new))
    return _KEEPS.index(now) > _KEEPS.index(was)


def _webhook_url(written: str) -> str:
    try:
        parts = urlsplit(written.strip())
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or len(written) > 2000 or not written.strip().isprintable():
        raise invalid("webhookUrl: should be a whole http or https address, or null.")
    try:
        link_local = ipaddress.ip_address(parts.hostname or "").is_link_local
    except ValueError:
        link_local = False
    if link_local:
        raise invalid("webhookUrl: may not be a link-local address.")
    return written.strip()

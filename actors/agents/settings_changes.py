"""Who may change which setting, and to what."""

from collections.abc import Collection

from pydantic import TypeAdapter, ValidationError

from actors.agents.hosts import HostList
from actors.agents.settings import AgentSettings
from actors.faults import describe, forbidden, invalid

_VERDICTS = ("block", "ask", "allow")
_NAMES = {field.alias or name for name, field in AgentSettings.model_fields.items()}
_HOST_LISTS = ("sensitiveAllowed", "allowedSites", "blockedSites", "alwaysAllowed", "assistantSites")
_HOSTS = TypeAdapter(dict[str, HostList])


def patched(settings: AgentSettings, patch: object) -> AgentSettings:
    """Strict, unlike a tool's arguments: "false" must never switch something on."""
    if not isinstance(patch, dict):
        raise invalid("The settings to change should be a JSON object.")
    for name in patch:
        if name not in _NAMES:
            raise invalid(
                f"{str(name)[:40]!a} is not a setting. The settings are {', '.join(sorted(_NAMES))}."
            )
    try:
        hosts = _HOSTS.validate_python(
            {name: patch[name] for name in _HOST_LISTS if name in patch}, strict=True
        )
        return AgentSettings.model_validate(settings.model_dump() | patch | hosts, strict=True)
    except ValidationError as error:
        raise invalid(describe(error)) from None


def loosens(old: AgentSettings, new: AgentSettings) -> list[str]:
    """The settings in which `new` may let something through that `old` does not."""
    looser = {
        "enabled": new.enabled > old.enabled,
        "low": _VERDICTS.index(new.low) > _VERDICTS.index(old.low),
        "medium": _VERDICTS.index(new.medium) > _VERDICTS.index(old.medium),
        "high": _VERDICTS.index(new.high) > _VERDICTS.index(old.high),
        "sensitiveSites": new.sensitive_sites > old.sensitive_sites,
        "sensitiveAllowed": not set(new.sensitive_allowed) <= set(old.sensitive_allowed),
        # Another browser has other sign-ins.
        "browserId": new.browser_id != old.browser_id,
        "siteAccess": (old.site_access, new.site_access) == ("allowed", "any"),
        "allowedSites": not set(new.allowed_sites) <= set(old.allowed_sites),
        "blockedSites": not set(new.blocked_sites) >= set(old.blocked_sites),
        "alwaysAllowed": not set(new.always_allowed) <= set(old.always_allowed),
        "typeSecrets": new.type_secrets > old.type_secrets,
        "askBeforeDataOut": new.ask_before_data_out < old.ask_before_data_out,
        "learnSites": new.learn_sites > old.learn_sites,
        "assistantSites": not set(new.assistant_sites) <= set(old.assistant_sites),
        "assistantSteps": new.assistant_steps > old.assistant_steps,
        "lockedTo": old.locked_to not in (None, new.locked_to),
    }
    return [name for name, is_looser in looser.items() if is_looser]


def check_change(old: AgentSettings, new: AgentSettings, by: str | None, paired: Collection[str]) -> None:
    """`by` is the browser whose extension asks, or None for an admin key."""
    if new.browser_id not in (None, old.browser_id, *paired):
        raise invalid("browserId: no paired browser has this id.")
    if new.locked_to != old.locked_to and not (by and {old.locked_to, new.locked_to} == {None, by}):
        raise forbidden("lockedTo: only a browser's own extension can lock to it, or unlock it.")
    if old.locked_to not in (None, by) and (names := loosens(old, new)):
        raise forbidden(
            f"{', '.join(names)}: settings are locked to one browser. Loosen them in its extension."
        )

"""What the hub can refuse without seeing the page. The extension applies the rest to what it finds."""

from collections.abc import Iterable, Sequence

from actors.agents import failures
from actors.agents.answers import Risk
from actors.agents.arguments import Upload
from actors.agents.caller import Caller
from actors.agents.failures import Refusal
from actors.agents.settings import AgentSettings
from actors.model import Model
from actors.privacy.redaction import find_secrets
from actors.privacy.sites import host_matches

RISKS: tuple[Risk, ...] = ("low", "medium", "high")


def highest(risks: Iterable[Risk]) -> Risk:
    return max(risks, key=RISKS.index)


def in_force(settings: AgentSettings, caller: Caller) -> AgentSettings:
    """The collection's settings as they apply to this caller. `forAssistant` in the extension is its twin."""
    if caller.chat is None:
        return settings
    stricter = {
        "enabled": True,
        "browser_id": None,
        "site_access": "allowed",
        "allowed_sites": settings.assistant_sites,
        "always_allowed": [],
        "low": "block" if settings.low == "block" else "allow",
        "medium": "block" if settings.medium == "block" else "allow",
        "high": "block" if settings.high == "block" else "ask",
        "type_secrets": False,
    }
    return settings.model_copy(update=stricter)


def check_for_assistant(arguments: Model, typed: str) -> None:
    """What no yes allows it, as far as the arguments show. The page shows which fields are secret."""
    if isinstance(arguments, Upload):
        raise Refusal(failures.blocked("assistant", "The assistant uses no file picker. Tell the person."))
    if any(secret.kind in ("card number", "bank account") for secret in find_secrets(typed)):
        message = "The assistant never types a password, a card number or a code. Tell the person."
        raise Refusal(failures.blocked("assistant", message))


def check_policy(
    settings: AgentSettings,
    risk: Risk,
    url: str | None,
    *,
    sites: Sequence[str] | None = None,
    max_risk: Risk | None = None,
) -> None:
    if not settings.enabled:
        raise Refusal(failures.SWITCHED_OFF)
    if getattr(settings, risk) == "block":
        raise Refusal(failures.risk_blocked(risk))
    if max_risk and RISKS.index(risk) > RISKS.index(max_risk):
        message = f"This is a {risk}-risk action, and the task was started with maxRisk {max_risk}."
        raise Refusal(failures.blocked("maxRisk", message))
    if url and any(host_matches(rule, url) for rule in settings.blocked_sites):
        message = "The setting blockedSites closes this site to agents. Only the person can change it."
        raise Refusal(failures.blocked("blockedSites", message))
    if url and sites and not any(host_matches(rule, url) for rule in sites):
        raise Refusal(
            failures.blocked("sites", "This site is not among the sites that the task was started with.")
        )

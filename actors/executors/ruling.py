"""The policy for an executor, which has no extension to apply it. Pure: policy.ts is its twin."""

from collections.abc import Collection, Sequence
from ipaddress import ip_address

from actors.agents import failures
from actors.agents.failures import Refusal
from actors.agents.policy import check_policy
from actors.executors.rating import Rating
from actors.privacy.site_classes import is_sign_in_address, site_class
from actors.privacy.sites import host_and_port, host_matches, site_of
from actors.wire import Policy

_SENSITIVE = ("bank", "health", "government", "password manager")


def check_site(policy: Policy, url: str, hub_addresses: Sequence[str]) -> None:
    settings = policy.settings
    check_policy(settings.model_copy(update={"low": "allow"}), "low", url, sites=policy.sites)
    if _served_at(url) in map(_served_at, hub_addresses):
        raise Refusal(failures.blocked("hub", "The hub's own pages are closed to agents."))
    sensitive = site_class(url) in _SENSITIVE or is_sign_in_address(url)
    if sensitive and not settings.sensitive_sites and not _listed(settings.sensitive_allowed, url):
        message = "The setting sensitiveSites closes this page to agents. Only the person can change it."
        raise Refusal(failures.blocked("sensitiveSites", message))


def why_ask(policy: Policy, url: str | None, rating: Rating, admitted: Collection[str]) -> list[str]:
    """The reasons for which the person must agree first. Raises `Refusal` where no yes would do."""
    settings, risk = policy.settings, rating.risk
    check_policy(settings, risk, None, max_risk=policy.max_risk)
    if rating.types_secret and not settings.type_secrets:
        setting = "assistant" if policy.assistant else "typeSecrets"
        raise Refusal(failures.blocked(setting, "No password, card number or code may be typed here."))
    reasons = []
    known = not url or site_of(url) in admitted or _listed(settings.allowed_sites, url)
    if settings.site_access == "allowed" and url and not known:
        reasons.append(f"{site_of(url)} has not been allowed yet")
    if risk == "high":
        unasked = settings.high == "allow" and policy.irreversible
    else:
        unasked = getattr(settings, risk) == "allow" or bool(url and _listed(settings.always_allowed, url))
    return reasons if unasked else [*reasons, f"{rating.reason or 'the setting asks'} ({risk} risk)"]


def _listed(rules: Sequence[str], url: str) -> bool:
    return any(host_matches(rule, url) for rule in rules)


def _served_at(url: str) -> tuple[str, int]:
    """A hub on this machine answers to each of its names."""
    host, port = host_and_port(url) or (url, 0)
    try:
        address = ip_address(host.strip("[]"))
        return ("localhost" if address.is_loopback or address.is_unspecified else host), port
    except ValueError:
        return ("localhost" if host.endswith(".localhost") else host), port

"""What memory does not hold, so that finding nothing is not taken to mean that nothing happened."""

from collections.abc import Sequence

from actors.memory.recall.moments import moment_of
from actors.memory.settings import CaptureSettings
from actors.memory.site_rules import SiteRules

_ALWAYS = (
    "Not recorded: sign-in pages, the content of mail and chat sites, "
    "and by default banks, health and government sites."
)
_NO_BROWSER = (
    "Browsing is not being recorded: no browser has the Memory extension. "
    "`pillion import-history` adds past visits."
)
_LEVELS = {
    None: "nothing is recorded until a capture level is chosen",
    "sites": "only sites and times are recorded (level sites), not searches, titles or text",
    "journeys": "the text of pages is not recorded (level journeys)",
}


def blind_spots(
    browsers: Sequence[CaptureSettings], deliveries_paused: bool, host: str | None, now: int
) -> str:
    """It names no site that has a rule: the rule is there to keep the site private."""
    sentences = [] if browsers else [_NO_BROWSER]
    if deliveries_paused:
        sentences.append("Deliveries are paused, so new journeys are held back from memory.")
    where = "In one browser," if len(browsers) > 1 else "In the browser,"
    sentences += dict.fromkeys(f"{where} {gap}." for settings in browsers for gap in _gaps(settings, now))
    return " ".join([*sentences, *(_of_site(browsers, host) if host else ()), _ALWAYS])


def _of_site(browsers: Sequence[CaptureSettings], host: str) -> list[str]:
    ruling = SiteRules([CaptureSettings(), *browsers]).on(f"https://{host}/")
    lost = "Nothing" if ruling.keeps == "nothing" else "No content"
    return [] if ruling.keeps == "all" else [f"{lost} of this site is recorded: {ruling.why}."]


def _gaps(settings: CaptureSettings, now: int) -> list[str]:
    gaps = [_LEVELS[settings.level]] if settings.level in _LEVELS else []
    until = settings.paused_until
    if until and (until == "resumed" or (moment_of(until) or 0) > now):
        gaps.append(f"recording is paused until {until}")
    if off := [name for name, on in settings.categories if not on]:
        gaps.append(f"these categories are off: {', '.join(off)}")
    if ruled := sum(rule != "default" for rule in settings.site_rules.values()):
        gaps.append(f"{ruled} site{' has' if ruled == 1 else 's have'} the rule never or sites_only")
    return gaps

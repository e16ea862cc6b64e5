"""What a task would be served on reaching an address, and why."""

from actors.privacy.sites import site_of
from actors.sites import brief
from actors.sites.kinds import EVERY_SITE
from actors.sites.lessons import DAY, standing, trust
from actors.sites.memory import SiteMemory
from actors.sites.serving import brief_for, goal_terms
from actors.sites.views import Explanation, Weighed
from actors.stamps import stamp
from storage.sites import Lesson

MOST_EXPLAINED = 50


def explain(memory: SiteMemory, url: str, goal: str | None) -> Explanation:
    site = site_of(url)
    text = brief_for(memory, url, goal, brief.LONGEST) if memory.has("brief") else ""
    off = (
        "The setting learnSites is off." if not memory.on else "PILLION_SITES_WITHOUT switches the brief off."
    )
    weighed = []
    for lesson, _, shared in memory.library.best(site, goal_terms(goal, url), MOST_EXPLAINED):
        reasons = [
            f"trust {trust(lesson):.2f}",
            f"confirmed {(stamp() - lesson.confirmed_at) // DAY} days ago",
        ]
        reasons += [f"shares {', '.join(shared)} with the {'goal' if goal else 'address'}"] if shared else []
        reasons += ["for all sites"] if lesson.site == EVERY_SITE else []
        reasons += [f"fires on “{lesson.trigger}”"] if lesson.kind == "fix" and lesson.trigger else []
        reasons += ["outranked"] if text and lesson.id not in text else []
        weighed.append(_weighed(lesson, lesson.id in text, ", ".join(reasons)))
    unserved = [
        one for name in (site, EVERY_SITE) for one in memory.library.of(name) if standing(one) != "served"
    ]
    for lesson in unserved[:MOST_EXPLAINED]:
        why = (
            "held until you accept it" if standing(lesson) == "held" else "retired: it failed twice in a row"
        )
        weighed.append(_weighed(lesson, False, why))
    return Explanation(site=site, brief=text, note=None if memory.has("brief") else off, lessons=weighed)


def _weighed(lesson: Lesson, in_brief: bool, why: str) -> Weighed:
    return Weighed.model_validate(vars(lesson) | {"in_brief": in_brief, "why": why})

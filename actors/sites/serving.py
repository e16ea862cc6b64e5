"""What site memory adds to an answer unasked: the brief on arrival, and fixes on an error."""

from collections.abc import Iterable
from typing import Any

from actors.agents.answers import Answer
from actors.agents.call import Action, Call
from actors.agents.catalogue import TOOLS
from actors.agents.gate import may_use
from actors.agents.rendering import MAX_ANSWER_CHARACTERS, compact, render
from actors.memory.recall.words import terms
from actors.privacy.sites import site_of
from actors.sites import brief
from actors.sites.learner import Learner
from actors.sites.lessons import worth
from actors.sites.memory import SiteMemory
from actors.sites.procedures import Procedure
from actors.sites.shelf import Ranked
from actors.sites.trail import Trail, path_of
from storage.sites import Lesson

MOST_FIXES = 4
MOST_SITES = 3
MOST_INFERRED_A_KIND = 2
LONGEST_GOAL = 500
_MARGIN = 100


def goal_terms(goal: str | None, url: str) -> list[str]:
    return terms(f"{(goal or '')[:LONGEST_GOAL]} {path_of(url)[:100] if goal is None else ''}")


def procedures_for(memory: SiteMemory, site: str, goal: list[str]) -> list[Procedure]:
    known = memory.repertoire.of(site) if memory.has("procedures") else []
    usable = [procedure for procedure in known if procedure.status != "broken" and not procedure.doubted]

    def fit(procedure: Procedure) -> tuple[int, int]:
        words = f"{procedure.name} {procedure.description[:200]}".replace("_", " ")
        return len(set(goal).intersection(terms(words))), procedure.successes

    return sorted(usable[-50:], key=fit, reverse=True) if len(usable) > 1 else usable


def worth_telling(ranked: Iterable[Ranked]) -> list[Lesson]:
    """Inferred lessons are many and cheap, so beyond the best of each kind they must be about the goal."""
    told: list[Lesson] = []
    for lesson, _, shared in ranked:
        ahead = sum(other.kind == lesson.kind and other.origin == "inferred" for other in told)
        if lesson.origin != "inferred" or ahead == 0 or (shared and ahead < MOST_INFERRED_A_KIND):
            told.append(lesson)
    return told[: brief.MOST_LESSONS]


def _is_another_form(ranked: Ranked, url: str, memory: SiteMemory) -> bool:
    """Such a recipe saves nothing: a task that does get to its form is shown the fields there."""
    lesson = ranked.lesson
    if (lesson.kind, lesson.origin) != ("recipe", "inferred") or ranked.shared:
        return False
    return not lesson.title.endswith(f" on {memory.typed.path(path_of(url))}")


def brief_for(memory: SiteMemory, url: str, goal: str | None, room: int, call: Call | None = None) -> str:
    site = site_of(url)
    served = sum(shelf.served for shelf in memory.library.for_site(site))
    wanted = goal_terms(goal, url) if served or memory.repertoire.procedures else []
    ranked = memory.library.best(site, wanted, 3 * brief.MOST_LESSONS)
    lessons = worth_telling(ranked)
    if call and call.run:
        # It has the procedures' list, and one that worked has done all that evidence could teach it.
        worked = all(action.passed for action in call.actions)
        lessons = [lesson for lesson in lessons if lesson.origin != "inferred" or not worked]
        return brief.brief(lessons, served - len(lessons), [], room)
    may_run = call is None or may_use(call.caller, TOOLS["procedure_run"])
    procedures = procedures_for(memory, site, wanted) if may_run else []
    if ranked and not procedures and all(_is_another_form(one, url, memory) for one in ranked):
        return brief.mention(ranked[0].lesson)
    return brief.brief(lessons, served - len(lessons), procedures, room)


def _newly_reached(trail: Trail, call: Call) -> dict[str, str]:
    """An address on each site for which the task has had no brief."""
    urls = (str((action.answer.data or {}).get("url", "")) for action in call.actions if action.answer)
    hosts = {url.split("/", 3)[2]: url for url in urls if "://" in url}
    sites = {host: site_of(url) for host, url in hosts.items() if host not in trail.briefed}
    trail.briefed.update(host for host, site in sites.items() if site in trail.briefed)
    return {site: hosts[host] for host, site in sites.items() if site and site not in trail.briefed}


def with_brief(memory: SiteMemory, learner: Learner, call: Call, answer: Answer, goal: str | None) -> Answer:
    trail = learner.trail_of(call)
    if not (reached := _newly_reached(trail, call)):
        return answer
    learner.catch_up()
    known = [site for site in reached if memory.library.for_site(site) or memory.repertoire.of(site)]
    briefs = {}
    if known := known[-MOST_SITES:]:
        room = min(brief.LONGEST, _room_in(answer)) // len(known)
        if room < brief.SHORTEST:
            # It comes with the next answer that has room.
            return answer
        for site in known:
            heading = f"{site}: " if len(known) > 1 else ""
            if text := brief_for(memory, reached[site], goal, room - len(heading), call):
                briefs[site] = heading + text
    for site in reached:
        trail.briefed.add(site)
        about = f"{len(briefs[site])} characters" if site in briefs else "nothing to say"
        memory.decisions.note(
            site, "briefed" if site in briefs else "silent", f"task {call.task_id}: {about}"
        )
    data = (answer.data or {}) | {"brief": "\n".join(briefs.values())}
    return _untrusted(answer, data=data) if briefs else answer


def _room_in(answer: Answer) -> int:
    return MAX_ANSWER_CHARACTERS - _MARGIN - len(render(answer, image=False))


def fix_in_short(lesson: Lesson) -> dict[str, Any]:
    return {"id": lesson.id, "title": lesson.title, "gist": lesson.gist, "origin": lesson.origin}


def with_fixes(memory: SiteMemory, learner: Learner, call: Call, answer: Answer) -> Answer:
    if answer.error is None:
        return answer
    action = next((action for action in reversed(call.actions) if action.answer), None)
    site = (action and _site_of(action)) or site_of(learner.latest_page(call))
    learner.catch_up()
    found = list(memory.library.triggered(site, f"{answer.error.code}\n{answer.error.message}"))
    if not found:
        return answer
    locator = action.arguments.plain().get("locator", {}) if action else {}
    aimed_at = set(
        terms(" ".join(str(said) for key, said in locator.items() if key not in ("role", "within")))
    )
    found.sort(
        key=lambda fix: (len(aimed_at.intersection(fix.terms.split())), len(fix.trigger or ""), worth(fix)),
        reverse=True,
    )
    room = _room_in(answer)
    fixes = [fix_in_short(fix) for fix in found[:MOST_FIXES]]
    while fixes and len(compact(fixes)) > room:
        fixes.pop()
    if not fixes:
        return answer
    memory.decisions.note(site, "offered", f"{', '.join(fix['id'] for fix in fixes)} for {answer.error.code}")
    details = (answer.error.details or {}) | {"fixes": fixes}
    return _untrusted(answer, error=answer.error.model_copy(update={"details": details}))


def _site_of(action: Action) -> str | None:
    assert action.answer
    url = (action.answer.data or {}).get("url") or action.url
    return site_of(str(url)) if url else action.site


def _untrusted(answer: Answer, **changed: object) -> Answer:
    return answer.model_copy(
        update=changed | {"metadata": answer.metadata.model_copy(update={"untrusted": True})}
    )

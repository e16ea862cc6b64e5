"""What site memory adds to an answer unasked: the brief on arrival, and fixes on an error."""

from typing import Any

from actors.agents.answers import Answer
from actors.agents.call import Call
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
from actors.sites.trail import path_of
from storage.sites import Lesson

MOST_FIXES = 4
MOST_SITES = 3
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


def brief_for(memory: SiteMemory, url: str, goal: str | None, room: int, *, procedures: bool = True) -> str:
    site = site_of(url)
    served = sum(shelf.served for shelf in memory.library.for_site(site))
    wanted = goal_terms(goal, url) if served > 1 or memory.repertoire.procedures else []
    lessons = [ranked.lesson for ranked in memory.library.best(site, wanted, brief.MOST_LESSONS)]
    return brief.brief(
        lessons, served - len(lessons), procedures_for(memory, site, wanted) if procedures else [], room
    )


def with_brief(memory: SiteMemory, learner: Learner, call: Call, answer: Answer, goal: str | None) -> Answer:
    trail = learner.trail_of(call)
    urls = [
        str(url)
        for action in call.actions
        if action.answer and (url := (action.answer.data or {}).get("url"))
    ]
    fresh = {site_of(url): url for url in urls if url.split("/", 3)[2:3] != [trail.last_host]}
    fresh = {site: url for site, url in fresh.items() if site and site not in trail.briefed}
    if fresh:
        learner.catch_up()
    known = [site for site in fresh if memory.library.for_site(site) or memory.repertoire.of(site)][
        -MOST_SITES:
    ]
    room = (
        min(brief.LONGEST, MAX_ANSWER_CHARACTERS - _MARGIN - len(render(answer, image=False))) if known else 0
    )
    if known and room < brief.SHORTEST * len(known):
        return answer
    trail.briefed |= fresh.keys()
    trail.last_host = next(iter(urls[-1].split("/", 3)[2:3]), "") if urls else trail.last_host
    texts = []
    for site in fresh:
        # Whoever runs a procedure has the list of them.
        procedures = call.run is None and may_use(call.caller, TOOLS["procedure_run"])
        share = room // len(known) - (len(site) + 4 if len(known) > 1 else 0) if site in known else 0
        text = brief_for(memory, fresh[site], goal, share, procedures=procedures) if share else ""
        about = f"{text.count(chr(10))} lines, {len(text)} characters" if text else "nothing to say"
        memory.decisions.note(site, "briefed" if text else "silent", f"task {call.task_id}: {about}")
        texts += [f"{site}: {text}" if len(known) > 1 else text] if text else []
    if not texts:
        return answer
    return _untrusted(answer, data=(answer.data or {}) | {"brief": "\n".join(texts)})


def fix_in_short(lesson: Lesson) -> dict[str, Any]:
    return {"id": lesson.id, "title": lesson.title, "gist": lesson.gist, "origin": lesson.origin}


def with_fixes(memory: SiteMemory, learner: Learner, call: Call, answer: Answer) -> Answer:
    action = next((action for action in reversed(call.actions) if action.answer), None)
    if answer.error is None or action is None or action.answer is None:
        return answer
    url = (action.answer.data or {}).get("url") or action.url
    site = site_of(str(url)) if url else action.site or ""
    learner.catch_up()
    found = list(memory.library.triggered(site, f"{answer.error.code}\n{answer.error.message}"))
    if not found:
        return answer
    locator = action.arguments.plain().get("locator", {})
    aimed_at = set(
        terms(" ".join(str(said) for key, said in locator.items() if key not in ("role", "within")))
    )
    found.sort(
        key=lambda fix: (len(aimed_at.intersection(fix.terms.split())), len(fix.trigger or ""), worth(fix)),
        reverse=True,
    )
    room = MAX_ANSWER_CHARACTERS - _MARGIN - len(render(answer, image=False))
    fixes = [fix_in_short(fix) for fix in found[:MOST_FIXES]]
    while fixes and len(compact(fixes)) > room:
        fixes.pop()
    if not fixes:
        return answer
    memory.decisions.note(site, "offered", f"{', '.join(fix['id'] for fix in fixes)} for {answer.error.code}")
    details = (answer.error.details or {}) | {"fixes": fixes}
    return _untrusted(answer, error=answer.error.model_copy(update={"details": details}))


def _untrusted(answer: Answer, **changed: object) -> Answer:
    return answer.model_copy(
        update=changed | {"metadata": answer.metadata.model_copy(update={"untrusted": True})}
    )

"""What the `domain_` tools answer."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import urlsplit

from actors.agents.caller import Caller
from actors.agents.rendering import MAX_ANSWER_CHARACTERS, compact
from actors.faults import not_found
from actors.memory.recall.words import terms
from actors.privacy.sites import site_of
from actors.sites import api_map, curation
from actors.sites import arguments as a
from actors.sites.kinds import EVERY_SITE
from actors.sites.lessons import in_full, standing, trust, with_history, worth
from actors.sites.library import Text, check_agent_may_change
from actors.sites.memory import SiteMemory
from actors.sites.serving import goal_terms, procedures_for
from actors.sites.values import Typed
from actors.stamps import stamp
from storage.sites import Lesson

Data = dict[str, Any]

ROOM = MAX_ANSWER_CHARACTERS - 700
USUAL_LIMIT = 5
MOST_LISTED = 200
MOST_NOTES = 10


def site_named(url: str) -> str:
    return EVERY_SITE if url == EVERY_SITE else site_of(url)


def host_named(url: str) -> str:
    return EVERY_SITE if url == EVERY_SITE else urlsplit(url).hostname or ""


def text_from(worded: a.Wording, typed: Typed) -> Text:
    return Text(
        worded.kind,
        " ".join(typed.prose(worded.title).split()),
        typed.prose(worded.gist),
        typed.prose(worded.body) if worded.body else None,
        typed.prose(worded.trigger or "").strip() or None,
        [typed.prose(tag) for tag in worded.tags or ()],
    )


def fitting(items: Iterable[Data], room: int) -> list[Data]:
    """The first that there is room for."""
    kept = []
    for item in items:
        room -= len(compact(item)) + 1
        if room < 0:
            break
        kept.append(item)
    return kept


def paged(name: str, items: list[Data], cursor: int | None, room: int = ROOM) -> Data:
    start = cursor or 0
    end = start + max(1, len(fitting(items[start:], room)))
    return {name: items[start:end], "nextCursor": end if end < len(items) else None}


def _in_short(lesson: Lesson) -> Data:
    shown = in_full(lesson)
    return shown | {"body": None, "hasBody": True} if len(lesson.body or "") > 2000 else shown


def _own(memory: SiteMemory, url: str, lesson_id: str) -> Lesson | None:
    lesson = memory.library.get(lesson_id)
    return lesson if lesson and lesson.site in (site_named(url), EVERY_SITE) else None


def _changeable(memory: SiteMemory, url: str, lesson_id: str) -> Lesson:
    if not (lesson := _own(memory, url, lesson_id)):
        raise not_found("id: this site has no such lesson. domain_brief lists them.")
    check_agent_may_change(lesson)
    return lesson


def brief(memory: SiteMemory, asked: a.Brief) -> Data:
    site, goal = site_named(asked.url), goal_terms(asked.goal, asked.url)
    ranked = [one.lesson for one in memory.library.best(site, goal, MOST_LISTED)]
    procedures = fitting((one.summary() for one in procedures_for(memory, site, goal)), ROOM // 5)
    best = fitting(
        map(_in_short, ranked[: USUAL_LIMIT if asked.limit is None else asked.limit]), ROOM * 2 // 3
    )
    rest = ({"id": one.id, "kind": one.kind, "title": one.title} for one in ranked[len(best) :])
    more = fitting(rest, ROOM - len(compact([best, procedures])))
    omitted = sum(shelf.served for shelf in memory.library.for_site(site)) - len(best) - len(more)
    note = f"{omitted} more are not listed. Name a goal to find them." if omitted else None
    return {"site": site, "lessons": best, "more": more, "procedures": procedures, "note": note}


def open_lessons(memory: SiteMemory, asked: a.Open) -> Data:
    found = {id_: _own(memory, asked.url, id_) for id_ in asked.ids}
    if not any(found.values()):
        raise not_found("ids: this site has no such lesson. domain_brief lists them.")
    served = [with_history(lesson) for lesson in found.values() if lesson and standing(lesson) != "held"]
    shown = fitting(served, ROOM - len(compact(asked.ids))) or [_shortened(lesson) for lesson in served[:1]]
    return {
        "site": site_named(asked.url),
        "lessons": shown,
        "held": [id_ for id_, lesson in found.items() if lesson and standing(lesson) == "held"],
        "missing": [id_[:40] for id_, lesson in found.items() if not lesson],
        "askAgainFor": [lesson["id"] for lesson in served[len(shown) :]],
    }


def _shortened(lesson: Data) -> Data:
    previous = lesson["previous"] and lesson["previous"] | {
        "body": None,
        "gist": lesson["previous"]["gist"][:200],
    }
    shorter: Data = lesson | {"previous": previous, "shortened": True}
    while len(compact(shorter)) > ROOM - 1000:
        longest = max(("body", "gist"), key=lambda name: len(compact(shorter[name])))
        shorter[longest] = shorter[longest][: len(shorter[longest]) * 9 // 10]
    return shorter


def unstick(memory: SiteMemory, asked: a.Unstick) -> Data:
    site, symptom = site_named(asked.url), asked.symptom.casefold().strip()
    words = set(terms(asked.symptom[:1000]))

    def fit(fix: Lesson) -> int:
        trigger = (fix.trigger or "").casefold()
        return 100 * bool(trigger and (trigger in symptom or symptom in trigger)) + len(
            words.intersection(fix.terms.split())
        )

    shelves = memory.library.for_site(site) if memory.has("fixes") else []
    fixes = [
        one
        for shelf in shelves
        for one in shelf.lessons.values()
        if one.kind == "fix" and standing(one) == "served"
    ]
    matching = sorted(filter(fit, fixes), key=lambda fix: (fit(fix), worth(fix)), reverse=True)
    return {"site": site, "fixes": fitting(map(_in_short, matching[:USUAL_LIMIT]), ROOM)}


def remember(memory: SiteMemory, caller: Caller, asked: a.Remember) -> Data:
    site = site_named(asked.url)
    doubted = not memory.visited(caller.key.id, site)
    text = text_from(asked, memory.typed)
    lesson = memory.library.write(
        site, host_named(asked.url), text, "agent", author=caller.key.name, doubted=doubted
    )
    why = "It is for all sites" if site == EVERY_SITE else "This key has not been to that site"
    note = (
        f"{why}, so it is served once the person accepts it, in the console."
        if standing(lesson) == "held"
        else None
    )
    return {
        "id": lesson.id,
        "site": site,
        "version": lesson.version,
        "status": standing(lesson),
        "note": note,
    }


def report(memory: SiteMemory, asked: a.Report) -> Data:
    lesson = _changeable(memory, asked.url, asked.id)
    lesson = memory.library.report(
        lesson, worked=asked.outcome == "worked", note=memory.typed.prose(asked.note or "")
    )
    return {"id": lesson.id, "trust": round(trust(lesson), 2), "status": standing(lesson)}


def forget(memory: SiteMemory, asked: a.Forget) -> Data:
    memory.library.forget(_changeable(memory, asked.url, asked.id))
    return {"id": asked.id, "deleted": True}


def counts(memory: SiteMemory, site: str) -> Data:
    shelf = memory.library.shelves.get(site)
    lessons = shelf.lessons.values() if shelf else ()
    return {
        "site": site,
        "lessons": shelf.served if shelf else 0,
        "held": sum(standing(lesson) == "held" for lesson in lessons),
        "endpoints": len(memory.api.sites.get(site, ())),
        "procedures": len(memory.repertoire.of(site)),
    }


def index(memory: SiteMemory, asked: a.Index) -> Data:
    sites = [counts(memory, site) for site in memory.known_sites()]
    return {"count": len(sites)} | paged(
        "sites", [one | {"held": one["held"] or None} for one in sites], asked.cursor
    )


def interface(memory: SiteMemory, asked: a.Interface) -> Data:
    site = site_named(asked.url)
    data: Data = {"site": site}
    if not asked.cursor:
        served = [lesson for lesson in memory.library.of(site) if standing(lesson) == "served"]
        for name, kind in (("auth", "auth"), ("deadEnds", "dead-end")):
            notes = [
                {"id": one.id, "title": one.title, "gist": one.gist[:400], "origin": one.origin}
                for one in served
                if one.kind == kind
            ]
            data[name] = fitting(notes, ROOM // 6)
            data["moreLessons"] = len(notes) - len(data[name]) + (data.get("moreLessons") or 0) or None
        procedures = [one.summary() for one in memory.repertoire.of(site)] if memory.has("procedures") else []
        data["procedures"] = fitting(procedures, ROOM // 3)
        data["moreProcedures"] = len(procedures) - len(data["procedures"]) or None
    endpoints = [api_map.shown(endpoint) for endpoint in memory.api.of(site)] if memory.has("api") else []
    return data | paged("endpoints", endpoints, asked.cursor, ROOM - len(compact(data)))


def curate(memory: SiteMemory, asked: a.Curate) -> Data:
    site = site_named(asked.url)
    if asked.done:
        memory.note_curated(site)
    found = curation.problems(memory.library.of(site), memory.curated.get(site, 0), stamp())
    shown = {name: fitting(listed, ROOM // 4) for name, listed in found.items()}
    count = sum(map(len, found.values()))
    advice = (
        "Correct with domain_remember, delete with domain_forget, then call again with done."
        if count
        else None
    )
    return {"site": site, "count": count, **shown, "done": asked.done, "note": advice}

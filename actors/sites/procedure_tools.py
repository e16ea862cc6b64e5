"""What the `procedure_` tools that need no browser answer."""

from urllib.parse import urlsplit

from actors.agents.caller import Caller
from actors.faults import invalid
from actors.privacy.sites import site_of
from actors.sites import arguments as a
from actors.sites import drafting
from actors.sites.api_map import covers
from actors.sites.kinds import EVERY_SITE
from actors.sites.learner import Learner
from actors.sites.lesson_tools import Data, paged
from actors.sites.memory import SiteMemory
from actors.sites.procedures import MOST_STEPS, PREFIX
from actors.sites.saving import checked
from storage.sites import Endpoint


def draft(memory: SiteMemory, learner: Learner, caller: Caller, asked: a.DraftProcedure) -> Data:
    if asked.url and asked.endpoint:
        memory.require("api")
        return drafting.from_endpoint(_endpoint(memory, asked.url, asked.endpoint), memory.typed).data()
    trail = learner.trails.get(asked.task_id or "")
    if trail is None or trail.key_id != caller.key.id:
        raise invalid(
            "taskId: no steps of this task are known. It is another key's, or from before a restart."
        )
    drafted = drafting.from_moves(list(trail.moves), memory.typed)
    if not drafted.steps:
        raise invalid(
            "taskId: no action of this task worked in a tab of its own, so there is nothing to draft."
        )
    if trail.dropped or len(drafted.steps) > MOST_STEPS:
        raise invalid(
            f"taskId: a procedure has {MOST_STEPS} steps at most. Do the ones you need in a new task."
        )
    return drafted.data()


def _endpoint(memory: SiteMemory, url: str, named: str) -> Endpoint:
    """By its id, or by any of method, path and operation."""

    def answers_to(endpoint: Endpoint, word: str) -> bool:
        if "/" in word:
            return covers(endpoint, urlsplit(word).path if "[" not in word else "")
        return word.upper() == endpoint.method or word in (endpoint.id, *(endpoint.operation or "").split())

    found = [
        one for one in memory.api.of(site_of(url)) if all(answers_to(one, word) for word in named.split())
    ]
    exact = [one for one in found if one.path in named.split()] or found
    reading = [one for one in exact if one.method == "GET"] if named.split()[:1] != ["GET"] else []
    if len(best := reading or exact) == 1:
        return best[0]
    problem = "several observed endpoints fit. Give the id of one" if best else "no observed endpoint fits"
    raise invalid(f"endpoint: {problem}. domain_interface lists them.")


def save(memory: SiteMemory, caller: Caller, asked: a.SaveProcedure) -> Data:
    procedure = checked(asked, caller, memory)
    replaced = procedure.name in memory.repertoire.procedures or None
    memory.repertoire.save(procedure)
    return {
        "name": procedure.name,
        "tool": PREFIX + procedure.name,
        "status": procedure.status,
        "replaced": replaced,
    }


def listed(memory: SiteMemory, asked: a.ListProcedures) -> Data:
    everywhere = asked.url in (None, EVERY_SITE)
    found = (
        memory.repertoire.procedures.values()
        if everywhere
        else memory.repertoire.of(site_of(asked.url or ""))
    )
    summaries = [procedure.summary() for procedure in found] if memory.has("procedures") else []
    return {"count": len(summaries)} | paged("procedures", summaries, asked.cursor)


def delete(memory: SiteMemory, asked: a.DeleteProcedure) -> Data:
    procedure = memory.repertoire.named(asked.name)
    memory.repertoire.delete(procedure)
    return {"name": procedure.name, "deleted": True}

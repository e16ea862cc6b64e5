"""What a caller may do in one collection: tables and pure functions."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

from actors.faults import forbidden
from actors.views import Role, Scope

Need = Literal["reach", "look", "tidy", "read", "manage", "decide"]
"""
reach   any key that was granted the collection
look    see sites, counts and states
tidy    clear a trace, forget journeys, tighten a site's rule
read    see titles, addresses and all other content
manage  tighten any setting, make keys, disconnect, delete
decide  loosen a setting, answer an approval, pair a browser, let a key use the browsers
"""
Whose = Literal["own", "nobody's", "another's"]

_EVERYTHING: frozenset[Need] = frozenset({"reach", "look", "tidy", "read", "manage", "decide"})
_BY_ROLE: dict[Role, frozenset[Need]] = {
    "viewer": frozenset({"reach", "look"}),
    "developer": frozenset({"reach", "look", "tidy"}),
    "admin": _EVERYTHING - {"decide"},
    "owner": _EVERYTHING - {"decide"},
}

_NEEDS_ADMIN_KEY = "This needs an admin key. An agent's key cannot see or change settings and access."
_REFUSALS: dict[Need, str] = {
    "tidy": "A viewer can only look.",
    "read": "Your role does not see titles, addresses or other content.",
    "manage": "This needs the role of admin or owner.",
    "decide": "A browser is its person's: only the member whose collection this is may do that.",
}


@dataclass(frozen=True)
class Rights:
    """Of a member. Their keys have these at most."""

    needs: frozenset[Need]
    technical: bool


@cache
def rights_of(role: Role, whose: Whose) -> Rights:
    leads = manages(role)
    is_person = whose == "own" or (whose == "nobody's" and leads)
    return Rights(_EVERYTHING if is_person else _BY_ROLE[role], technical=leads)


PERSON_IN_EXTENSION = Rights(_EVERYTHING, technical=False)


def manages(role: str) -> bool:
    return role in ("admin", "owner")


def may_change(role: str, others_role: str) -> bool:
    """Whether a member may invite, change, recover or remove one with the other role."""
    return role == "owner" or (role == "admin" and others_role != "owner")


@dataclass(frozen=True)
class Grant:
    """One caller's standing in the collection that it named."""

    collection_id: str
    rights: Rights
    scope: Scope
    browser_id: str | None = None
    """For an extension's token: the one browser whose data it may touch."""

    @property
    def content(self) -> bool:
        """Whether titles, searches, addresses, excerpts, task text, lessons and files may be sent."""
        return "read" in self.rights.needs

    @property
    def technical(self) -> bool:
        """Whether raw events and their ids may be sent."""
        return self.rights.technical and self.scope == "admin"

    @property
    def is_person(self) -> bool:
        """Whether it acts for the person whose browsers these are, also as an agent's key."""
        return "decide" in self.rights.needs

    def covers(self, browser_id: str | None) -> bool:
        return self.browser_id in (None, browser_id)

    def may(self, need: Need) -> bool:
        return need == "reach" or (self.scope == "admin" and need in self.rights.needs)

    def require(self, need: Need) -> None:
        if not self.may(need):
            raise forbidden(_REFUSALS[need] if self.scope == "admin" else _NEEDS_ADMIN_KEY)

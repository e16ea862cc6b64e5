"""Organisations, members, projects and collections. Held in memory, so no request waits for the disk."""

from collections.abc import Iterable
from typing import Any, cast

from actors.access.rights import Rights, Whose, rights_of
from actors.faults import conflict, invalid
from actors.stamps import new_id
from actors.views import DEFAULT_COLLECTION, Role
from storage.access_rows import MemberRow, OrganisationRow, ProjectRow
from storage.rows import CollectionRow
from storage.store import Store

Entry = OrganisationRow | MemberRow | ProjectRow | CollectionRow
KINDS: tuple[type[Entry], ...] = (OrganisationRow, MemberRow, ProjectRow, CollectionRow)
"""Each refers only to those before it."""
MOST = 10_000
"""Organisations on a hub; and members, projects and collections, each, in an organisation."""
DEFAULT_NAME = "default"
FIRST_OWNER_NAME = "Owner"


class Directory:
    def __init__(self, store: Store, rows: Iterable[Entry]) -> None:
        self.organisations: dict[str, OrganisationRow] = {}
        self.members: dict[str, MemberRow] = {}
        self.projects: dict[str, ProjectRow] = {}
        self.collections: dict[str, CollectionRow] = {}
        self._store = store
        self._named: dict[tuple[str, str], CollectionRow] = {}
        for row in rows:
            self._hold(row)

    def keep(self, row: Entry) -> None:
        if not self.holds(row) and len(self._table(row)) >= MOST and self._beside(row) >= MOST:
            raise invalid(f"There are {MOST:,} {row.table}, which is the limit. Delete some first.")
        self._hold(row)
        self._store.note_identity(row)

    def drop(self, row: Entry) -> None:
        if isinstance(row, CollectionRow):
            del self._named[self.organisation_of(row), row.name]
        del self._table(row)[row.id]
        self._store.note_deletion(row)

    def holds(self, row: Entry) -> bool:
        return row.id in self._table(row)

    def check_free(self, organisation_id: str, name: str) -> None:
        if self.named(organisation_id, name):
            raise conflict("A collection has this name already.")

    def named(self, organisation_id: str, name: str) -> CollectionRow | None:
        return self._named.get((organisation_id, name))

    def organisation_of(self, collection: CollectionRow) -> str:
        return self.projects[collection.project_id].organisation_id

    def members_of(self, organisation_id: str) -> list[MemberRow]:
        return [row for row in self.members.values() if row.organisation_id == organisation_id]

    def projects_of(self, organisation_id: str) -> list[ProjectRow]:
        return [row for row in self.projects.values() if row.organisation_id == organisation_id]

    def collections_of(self, organisation_id: str) -> list[CollectionRow]:
        return [row for row in self.collections.values() if self.organisation_of(row) == organisation_id]

    def is_alone(self, organisation_id: str) -> bool:
        lists = (self.members_of, self.projects_of, self.collections_of)
        return all(len(listed(organisation_id)) <= 1 for listed in lists)

    def own_collections(self, member_id: str) -> list[CollectionRow]:
        return [row for row in self.collections.values() if row.member_id == member_id]

    def rights(self, member: MemberRow, collection: CollectionRow) -> Rights:
        whose: Whose = "another's" if collection.member_id else "nobody's"
        return rights_of(cast(Role, member.role), "own" if collection.member_id == member.id else whose)

    @property
    def operator(self) -> MemberRow:
        """The founder of the hub's first organisation, whose keys the command line uses."""
        founders = ((row.id, self.members.get(row.founder_id)) for row in self.organisations.values())
        return next(member for founded, member in founders if member and member.organisation_id == founded)

    def home_collection(self, name: str = DEFAULT_COLLECTION) -> CollectionRow:
        return self._named[self.operator.organisation_id, name]

    def add_collection(
        self, organisation_id: str, name: str, member_id: str | None = None, project_id: str | None = None
    ) -> CollectionRow:
        self.check_free(organisation_id, name)
        if project_id is None and not self.projects_of(organisation_id):
            self.keep(ProjectRow(new_id("p"), organisation_id, DEFAULT_NAME))
        project_id = project_id or self.projects_of(organisation_id)[0].id
        row = CollectionRow(new_id("c"), project_id, member_id, name)
        self.keep(row)
        return row

    def add_organisation(self, name: str, founder_id: str | None) -> MemberRow:
        """With one of each, like the first. Returns its owner."""
        owner = MemberRow(new_id("m"), new_id("o"), "owner", FIRST_OWNER_NAME)
        organisation = OrganisationRow(owner.organisation_id, name, founder_id or owner.id)
        self.keep(organisation)
        self.keep(owner)
        self.add_collection(organisation.id, DEFAULT_COLLECTION, owner.id)
        return owner

    def _beside(self, row: Entry) -> int:
        """How many of its kind count towards the same limit."""
        match row:
            case OrganisationRow():
                return len(self.organisations)
            case MemberRow():
                return len(self.members_of(row.organisation_id))
            case ProjectRow():
                return len(self.projects_of(row.organisation_id))
            case CollectionRow():
                return len(self.collections_of(self.organisation_of(row)))

    def _hold(self, row: Entry) -> None:
        self._table(row)[row.id] = row
        if isinstance(row, CollectionRow):
            self._named[self.organisation_of(row), row.name] = row

    def _table(self, row: Entry) -> dict[str, Any]:
        return cast(dict[str, Any], getattr(self, row.table))


async def load_directory(store: Store) -> Directory:
    rows: list[Entry] = []
    for kind in KINDS:
        # Oldest first. The first migration's ids end in _1, which sorts after the later ones.
        rows += sorted(await store.identities(kind), key=lambda row: not row.id.endswith("_1"))
    return Directory(store, rows)

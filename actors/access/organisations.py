"""Organisations, their projects, and the collections in those."""

from dataclasses import replace

from actors.access.requests import (
    CollectionRequest,
    KeyRequest,
    NameRequest,
    OrganisationPatch,
    ProjectRequest,
)
from actors.access.views import CollectionListing, May, NewOrganisation, Organisation, Project
from actors.agents.caller import Caller
from actors.faults import forbidden, not_found
from actors.part import Part
from actors.stamps import new_id
from actors.views import Key
from storage.access_rows import MemberRow, OrganisationRow, ProjectRow
from storage.rows import CollectionRow


class OrganisationsPart(Part):
    """Whoever founds an organisation can list and delete it, but reaches nothing inside."""

    def listed(self, key: Key) -> list[Organisation]:
        return [self.view(row.id) for row in self._known_to(self.hub.permits.in_person(key))]

    def view(self, organisation_id: str) -> Organisation:
        return Organisation.model_validate(vars(self.hub.directory.organisations[organisation_id]))

    def may_found(self, member: MemberRow) -> bool:
        return (
            member.role == "owner" and member.organisation_id == self.hub.directory.operator.organisation_id
        )

    async def found(self, key: Key, body: object, origin: str) -> NewOrganisation:
        founder = self.hub.permits.in_person(key)
        if not self.may_found(founder):
            raise forbidden("Only an owner of the hub's first organisation creates another.")
        owner = self.hub.directory.add_organisation(NameRequest.read(body).name, founder.id)
        made = NewOrganisation(
            **dict(self.view(owner.organisation_id)),
            admin_key=self.hub.keys.make(owner, KeyRequest(name="Admin", scope="admin")).key,
            link=self.hub.sessions.link(owner, founder, origin).link,
        )
        await self._changed(founder, "organisations")
        return made

    async def change(self, key: Key, organisation_id: str, body: object) -> Organisation:
        asker = self.hub.permits.leader(key)
        _check_own(asker, organisation_id)
        asked = OrganisationPatch.read(body).model_dump(by_alias=False, exclude_none=True)
        self.hub.directory.keep(replace(self.hub.directory.organisations[organisation_id], **asked))
        if asked.get("app_sign_in") is False:
            apps = self.hub.keys.seen_by(key, "app")
            self.hub.keys.interrupt(apps, self.hub.directory.collections_of(organisation_id))
        self.hub.executors.close_ended()
        view = self.view(organisation_id)
        await self._changed(asker, "organisations", "apps")
        return view

    async def delete(self, key: Key, organisation_id: str) -> None:
        asker, directory = self.hub.permits.in_person(key), self.hub.directory
        if asker.role != "owner":
            raise forbidden("Only an owner deletes an organisation.")
        if organisation_id not in [row.id for row in self._known_to(asker)]:
            raise not_found("No organisation of yours has this id.")
        await self.hub.erasures.erase(directory.organisations[organisation_id])
        await self._changed(asker, "organisations")

    def projects(self, key: Key) -> list[Project]:
        rows = self.hub.directory.projects_of(self.hub.permits.in_person(key).organisation_id)
        return [Project.model_validate(vars(row)) for row in rows]

    async def add_project(self, key: Key, body: object) -> Project:
        asker = self.hub.permits.leader(key)
        asked = ProjectRequest.read(body)
        _check_own(asker, asked.organisation_id)
        row = ProjectRow(new_id("p"), asker.organisation_id, asked.name)
        self.hub.directory.keep(row)
        await self._changed(asker, "projects")
        return Project.model_validate(vars(row))

    async def delete_project(self, key: Key, project_id: str) -> None:
        asker = self.hub.permits.leader(key)
        await self.hub.erasures.erase(self._project(asker, project_id))
        await self._changed(asker, "projects", "collections")

    def collections(self, key: Key) -> list[CollectionListing]:
        asker = self.hub.permits.member(key)
        return [self._listing(asker, row) for row in self.hub.permits.reached(key)]

    async def add_collection(self, key: Key, body: object) -> CollectionListing:
        asker, directory = self.hub.permits.leader(key), self.hub.directory
        asked = CollectionRequest.read(body)
        _check_own(asker, asked.organisation_id)
        if asked.project_id is not None:
            self._project(asker, asked.project_id)
        if asked.member_id not in [None, *(row.id for row in directory.members_of(asker.organisation_id))]:
            raise not_found("No member has this id.")
        row = directory.add_collection(asker.organisation_id, asked.name, asked.member_id, asked.project_id)
        listing = self._listing(asker, row)
        await self._changed(asker, "collections")
        return listing

    async def delete_collection(self, caller: Caller, name: str) -> str:
        """Takes its id as well as its name, and returns the id."""
        asker, reached = self.hub.permits.member(caller.key), self.hub.permits.reached(caller.key)
        named = [row for row in reached if row.name == name] or [row for row in reached if row.id == name]
        if not named:
            raise not_found("No collection within this key's reach has this name.")
        self.hub.permit(replace(caller, collection=named[0].name), "manage")
        await self.hub.erasures.erase(named[0])
        await self._changed(asker, "collections")
        return named[0].id

    def _known_to(self, member: MemberRow) -> list[OrganisationRow]:
        """One whose founder has left falls to the member who runs the hub."""
        directory = self.hub.directory
        return [
            row
            for row in directory.organisations.values()
            if row.id == member.organisation_id
            or directory.members.get(row.founder_id, directory.operator).id == member.id
        ]

    def _project(self, asker: MemberRow, project_id: str) -> ProjectRow:
        row = self.hub.directory.projects.get(project_id)
        if row is None or row.organisation_id != asker.organisation_id:
            raise not_found("No project has this id.")
        return row

    def _listing(self, asker: MemberRow, row: CollectionRow) -> CollectionListing:
        rights = self.hub.directory.rights(asker, row)
        person = self.hub.directory.members.get(row.member_id or "")
        may = May(
            see_content="read" in rights.needs,
            technical=rights.technical,
            forget="tidy" in rights.needs,
            manage="manage" in rights.needs,
            loosen="decide" in rights.needs,
        )
        return CollectionListing(
            **vars(row), member_name=person.name if person else None, mine=row.member_id == asker.id, may=may
        )

    async def _changed(self, asker: MemberRow, *topics: str) -> None:
        for topic in topics:
            self.hub.changes.announce(asker.organisation_id, topic)
        await self.hub.commit()


def _check_own(asker: MemberRow, organisation_id: str | None) -> None:
    if organisation_id not in (None, asker.organisation_id):
        raise not_found("Your organisation has another id. To work in another, use that one's admin key.")

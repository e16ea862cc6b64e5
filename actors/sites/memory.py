"""One collection's site memory. It is all in memory, so that a brief waits for nothing."""

from collections.abc import Callable, Set
from typing import Literal

from actors.agents import failures
from actors.agents.failures import Refusal
from actors.sites.api_map import ApiMap
from actors.sites.decisions import Decisions
from actors.sites.library import Library
from actors.sites.repertoire import Repertoire
from actors.sites.values import Typed
from actors.stamps import stamp
from storage.sites import CurationRow, Learned, SiteTables, VisitRow

Layer = Literal["brief", "fixes", "capture", "api", "procedures"]

SWITCHED_OFF = failures.blocked(
    "learnSites",
    "The setting learnSites is off, so nothing is learned or served. Only the person can change it.",
)


class SiteMemory:
    def __init__(
        self,
        tables: SiteTables,
        without: Set[str],
        changed: Callable[[], None],
        tools_changed: Callable[[], None],
    ) -> None:
        self.on = True
        """The setting `learnSites`."""
        self.loaded = False
        self._tables = tables
        self._without = without
        self._tools_changed = tools_changed
        self.decisions = Decisions(changed)
        self.clear()

    async def load(self) -> None:
        """Once: nothing here is lost when its collection starts again."""
        if not self.loaded:
            self._take(await self._tables.load())
            self.loaded = True

    def clear(self) -> None:
        """For a collection whose file is being deleted."""
        self._take(Learned([], [], [], [], []))
        self.typed = Typed()
        self.decisions.clear()

    def _take(self, learned: Learned) -> None:
        self.library = Library(self._tables, self.decisions, learned.lessons)
        self.api = ApiMap(self._tables, self.decisions, learned.endpoints)
        self.repertoire = Repertoire(self._tables, self.decisions, learned.procedures, self._tools_changed)
        self._visits = {visit.id: visit for visit in learned.visits}
        self.curated = {row.id: row.curated_at for row in learned.curations}

    def has(self, layer: Layer) -> bool:
        return self.on and layer not in self._without

    def require(self, layer: Layer | None = None) -> None:
        if not self.on:
            raise Refusal(SWITCHED_OFF)
        if layer in self._without:
            raise Refusal(
                failures.blocked("PILLION_SITES_WITHOUT", f"This hub runs without the layer {layer}.")
            )

    def visited(self, key_id: str, site: str) -> bool:
        return f"{key_id} {site}" in self._visits

    def note_visit(self, key_id: str, site: str) -> None:
        if site and not self.visited(key_id, site):
            visit = self._visits[f"{key_id} {site}"] = VisitRow(f"{key_id} {site}", site)
            self._tables.note(visit)

    def forget_visits(self, site: str | None = None) -> None:
        for visit in [visit for visit in self._visits.values() if site in (None, visit.site)]:
            self._tables.note_deletion(self._visits.pop(visit.id))

    def note_curated(self, site: str) -> None:
        self.curated[site] = stamp()
        self._tables.note(CurationRow(site, self.curated[site]))

    def known_sites(self) -> list[str]:
        procedures = (procedure.site for procedure in self.repertoire.procedures.values())
        return sorted({*self.library.shelves, *self.api.sites, *procedures})

    def forget_site(self, site: str) -> None:
        for lesson in self.library.of(site):
            self.library.forget(lesson)
        for endpoint in self.api.of(site):
            self.api.forget(endpoint)
        for procedure in self.repertoire.of(site):
            self.repertoire.delete(procedure)
        self.forget_visits(site)
        if site in self.curated:
            self._tables.note_deletion(CurationRow(site, self.curated.pop(site)))

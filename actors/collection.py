"""The collection actor: it owns the settings, the open tasks, the browsers and the admission of calls."""

from collections.abc import Callable, Set
from contextlib import suppress
from functools import partial

import trio

from actors import wire
from actors.admission import Admission
from actors.agents import failures
from actors.agents.answers import Failure
from actors.agents.approvals import Approvals
from actors.agents.caller import Caller
from actors.agents.catalogue import TOOLS
from actors.agents.gate import tool_named
from actors.agents.limits import Limits
from actors.agents.policy import in_force
from actors.agents.settings import AgentSettings
from actors.agents.settings_changes import check_change, patched
from actors.agents.tool import Tool
from actors.browser import Browser
from actors.changes import Changes
from actors.connected import ConnectedBrowsers
from actors.effects.effect import Effect
from actors.effects.journal import Journal
from actors.effects.records import Records
from actors.effects.resolution import settle
from actors.effects.states import Resolution
from actors.faults import RequestFault
from actors.keys import Keys
from actors.open_tasks import OpenTasks
from actors.pairings import Pairings
from actors.runtime import Actor, Signal
from actors.sites.attendant import Attendant
from actors.sites.memory import SiteMemory
from actors.sites.procedures import PREFIX
from actors.task import Task
from actors.views import EffectListing, Key
from storage.store import Store

MOST_REVIEWED = 50

_UNPAIRED = wire.Refused(reason="unpaired", message="This browser was disconnected. Pair it again to use it.")


class Collection(Actor):
    """Others may read its attributes. They change it through its handlers only."""

    def __init__(
        self,
        collection_id: str,
        store: Store,
        keys: Keys,
        pairings: Pairings,
        limits: Limits,
        changes: Changes,
        sites_without: Set[str],
    ) -> None:
        super().__init__(collection_id)
        self.id = collection_id
        self.announce = partial(changes.announce, collection_id)
        self.settings = AgentSettings()
        self.tasks = OpenTasks(self, store)
        self.browsers = ConnectedBrowsers(collection_id, pairings)
        self.approvals = Approvals(partial(self.announce, "approvals"))
        self.journal = Journal(Records(store, collection_id), self._show_unsettled)
        self.switched = Signal()
        self.hub_aliases: list[str] = []
        self.hear_panel: Callable[[Browser, wire.OpenPanel | wire.ClosePanel], None] = lambda *_: None
        tables, learned = store.site_tables(collection_id), partial(self.announce, "sites")
        self.sites = Attendant(SiteMemory(tables, sites_without, learned, self.switched.notify))
        self._store = store
        self._keys = keys
        self._pairings = pairings
        self.admission = Admission(self, keys, limits)
        self.interrupt = self.admission.interrupt

    async def start(self) -> None:
        document = await self._store.agent_settings(self.id)
        self.settings = AgentSettings.model_validate_json(document) if document else AgentSettings()
        self.tasks = OpenTasks(self, self._store)
        for row, goal in await self._store.open_tasks(self.id):
            task = self.tasks.resume(row, goal)
            if not self._keys.holds(row.key_id):
                self.tasks.end(task, "key_ended")
        await self.journal.load()
        self.sites.memory.on = self.settings.learn_sites
        await self.sites.memory.load()
        self.children.start_soon(self.sites.learner.keep_learning)

    async def started(self) -> None:
        if not self.sites.memory.loaded:
            await self.ask(self.current_settings)

    def crashed(self, fault: RequestFault) -> None:
        self.hang_up(failures.internal(fault))

    def hang_up(self, why: Failure) -> None:
        """Browsers come back by themselves, and are then told what storage holds."""
        self.interrupt(why, lambda call: True)
        for browser in self.browsers:
            browser.close()

    async def commit(self) -> None:
        await self._store.commit(self.id)

    def offered(self, caller: Caller) -> list[Tool]:
        enabled = in_force(self.settings, caller).enabled
        return [tool for tool in (*TOOLS.values(), *self.sites.tools()) if enabled or not tool.needs_switch]

    async def tool_named(self, name: str) -> Tool:
        if not name.startswith(PREFIX):
            return tool_named(name)
        await self.started()
        return self.sites.tool_named(name)

    def reviewed(self, effect: Effect) -> wire.Reviewed:
        task = self.tasks.get(effect.task_id)
        return wire.Reviewed(
            action_id=effect.id,
            time=effect.began_at // 1000,
            task_title=task and task.goal.title,
            tool=effect.tool,
            site=effect.site,
            risk=effect.risk,
            state=effect.state,
            evidence=effect.evidence,
            note=effect.note,
        )

    def _unsettled(self) -> list[wire.Reviewed]:
        effects = sorted(self.journal.unsettled(), key=lambda effect: effect.state != "needs_review")
        return [self.reviewed(effect) for effect in effects[:MOST_REVIEWED]]

    def _show_unsettled(self) -> None:
        self.announce("effects")
        for browser in self.browsers:
            browser.send(wire.Unsettled(unsettled=self._unsettled()))

    # Handlers: tasks and effects.

    def criteria(self, caller: Caller, task_id: str) -> str | None:
        task = self.tasks.get(task_id)
        return task.goal.success_criteria if task and task.row.key_id == caller.key.id else None

    def unsettled(self, task_id: str) -> list[EffectListing]:
        return [effect.listing() for effect in self.journal.unsettled(task_id)]

    def settle_effect(
        self, action_id: str, resolution: Resolution, by: Browser | None = None
    ) -> EffectListing:
        locked_out = self.settings.locked_to not in (None, by and by.id)
        return settle(self.journal, action_id, resolution, locked_out=locked_out)

    def answer_approval(self, key: Key, approval_id: str, decision: wire.Decision) -> None:
        self.approvals.answer_by_key(key, approval_id, decision, self.settings.locked_to)

    def task_idle(self, task: Task) -> None:
        if self.tasks.get(task.id) is task and not self.admission.is_busy(task):
            self.tasks.end(task, "idle")

    def key_ended(self, key_id: str) -> None:
        self.interrupt(failures.KEY_ENDED, lambda call: call.caller.key.id == key_id)
        for task in self.tasks.where(lambda row: row.key_id == key_id):
            self.tasks.end(task, "key_ended", why=failures.KEY_ENDED)

    # Handlers: settings.

    def current_settings(self) -> AgentSettings:
        return self.settings

    def change_settings(
        self, patch: object, by: Browser | None = None, request_id: int | None = None
    ) -> AgentSettings:
        new = patched(self.settings, patch)
        paired = [row.browser_id for row in self._pairings.of(self.id)]
        check_change(self.settings, new, by.id if by else None, paired)
        self._adopt(new, by, request_id)
        return new

    def allow_always(self, approval: wire.Approval, caller: Caller) -> None:
        sites = "assistantSites" if caller.chat else "allowedSites"
        name = sites if approval.kind == "site" else "alwaysAllowed"
        self._adopt(patched(self.settings, {name: [*self.settings.model_dump()[name], approval.site]}))

    def _adopt(self, new: AgentSettings, by: Browser | None = None, request_id: int | None = None) -> None:
        old, self.settings = self.settings, new
        self._store.note_agent_settings(self.id, new.model_dump_json())
        self.announce("settings")
        for browser in self.browsers:
            browser.send(wire.SettingsChanged(settings=new, request_id=request_id if browser is by else None))
        if not new.enabled:
            self.interrupt(
                failures.SWITCHED_OFF, lambda call: call.tool.needs_switch and not call.caller.chat
            )
        self.sites.learner.catch_up()
        self.sites.memory.on = new.learn_sites
        if (new.enabled, new.learn_sites) != (old.enabled, old.learn_sites):
            self.switched.notify()
        if new.browser_id:
            left = {row.browser_id for row in self._pairings.of(self.id)} - {new.browser_id}
            self.interrupt(failures.MOVED, lambda call: call.browser_id in left and not call.caller.chat)
            # Their callers never named them, and would otherwise be stuck with them until they idle.
            for task in self.tasks.where(lambda row: bool(row.automatic_for) and row.browser_id in left):
                if not task.goal.chat_id:
                    self.tasks.end(task, "moved")

    # Handlers: browsers.

    def connect(self, browser: Browser) -> None:
        if not self._pairings.get(browser.id):
            browser.close(_UNPAIRED)
        if not browser.connected:
            return
        self.browsers.add(browser)
        self.announce("browsers")
        welcome = wire.Welcome(
            browser_id=browser.id,
            generation=browser.generation,
            now=trio.current_time() * 1000,
            settings=self.settings,
            tasks=[task.label for task in self.tasks.where(lambda row: row.browser_id == browser.id)],
            doubts=self.journal.doubts_for(browser),
            unsettled=self._unsettled(),
        )
        browser.send(welcome)

    def disconnect(self, browser: Browser) -> None:
        self.browsers.remove(browser)
        self.announce("browsers")

    def executor_left(self, executor: Browser) -> None:
        self.browsers.remove(executor)
        for task in self.tasks.where(lambda row: row.browser_id == executor.id):
            self.tasks.end(task, "closed")

    def stopped(self, browser: Browser) -> None:
        self.interrupt(failures.CANCELLED_BY_STOP, lambda call: call.browser_id == browser.id)

    def paired_again(self, browser_id: str) -> None:
        if browser := self.browsers.get(browser_id):
            browser.close(wire.Refused(reason="replaced", message="This browser was paired again."))

    def unpair(self, browser_id: str, *, by_itself: bool) -> None:
        """Ends the Agent extension's pairing.

        A lock outlives a pairing that another ends, or an admin key could lift it by this route. It goes
        only with all the settings, when the last browser is forgotten.
        """
        if by_itself and self.settings.locked_to == browser_id:
            self._adopt(self.settings.model_copy(update={"locked_to": None}))
        self._pairings.end(browser_id)
        self.announce("browsers")
        for task in self.tasks.where(lambda row: row.browser_id == browser_id):
            self.tasks.end(task, "unpaired", why=failures.UNPAIRED)
        if browser := self.browsers.get(browser_id):
            browser.close(_UNPAIRED)

    def forget_settings(self) -> None:
        """With the journal. Its tasks and activity are to be erased next."""
        self._adopt(AgentSettings())
        self.journal.clear()
        self.sites.forget_tasks()

    def hear(self, browser: Browser, message: wire.FromExtension) -> None:
        match message:
            case wire.Answered():
                locked_to = self.settings.locked_to
                self.approvals.answer_by_browser(browser.id, message.approval_id, message.decision, locked_to)
            case wire.TabTakenBack():
                if (task := self.tasks.get(message.task_id)) and task.row.browser_id == browser.id:
                    task.tell(task.tab_taken_back, message.tab_id)
            case wire.Settle():
                # It was settled meanwhile, or may not be from here: the panel's list shows which.
                with suppress(RequestFault):
                    self.settle_effect(message.action_id, message.resolution, browser)
            case wire.Observed():
                self.sites.observed(message)
            case wire.InUse():
                self._pairings.seen(browser.id, in_use=True)
            case wire.ChangeSettings():
                try:
                    self.change_settings(message.patch, browser, message.request_id)
                except RequestFault as fault:
                    refusal = {"request_id": message.request_id, "error": fault.message}
                    browser.send(wire.SettingsChanged(settings=self.settings).model_copy(update=refusal))
            case wire.OpenPanel() | wire.ClosePanel():
                self.hear_panel(browser, message)
            case wire.Unpair():
                self.unpair(browser.id, by_itself=True)

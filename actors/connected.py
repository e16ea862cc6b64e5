"""A collection's connected browsers, and which of them a call goes to."""

from collections.abc import Iterator

from actors.agents import failures
from actors.agents.failures import Refusal
from actors.agents.settings import AgentSettings
from actors.browser import Browser
from actors.model import Model
from actors.pairings import Pairings
from actors.runtime import Signal
from actors.wire import Refused


class ConnectedBrowsers:
    def __init__(self, collection_id: str, pairings: Pairings) -> None:
        self._joined = Signal()
        self._collection_id = collection_id
        self._pairings = pairings
        self._browsers: dict[str, Browser] = {}

    def __iter__(self) -> Iterator[Browser]:
        return iter([browser for browser in self._browsers.values() if browser.connected])

    def get(self, browser_id: str) -> Browser | None:
        browser = self._browsers.get(browser_id)
        return browser if browser and browser.connected else None

    def add(self, browser: Browser) -> None:
        if earlier := self.get(browser.id):
            earlier.close(Refused(reason="replaced", message="This browser connected again."))
        self._browsers[browser.id] = browser
        self._pairings.seen(browser.id)
        self._joined.notify()

    def remove(self, browser: Browser) -> None:
        if self._browsers.get(browser.id) is browser:
            del self._browsers[browser.id]
            self._pairings.seen(browser.id)

    def send(self, browser_id: str, message: Model) -> None:
        if browser := self.get(browser_id):
            browser.send(message)

    async def first_online(self, launched: bool) -> str:
        while True:
            for row in self._pairings.of(self._collection_id):
                if self.get(row.browser_id) and (row.launched or not launched):
                    return row.browser_id
            await self._joined.wait()

    def _paired(self) -> list[Browser]:
        return [browser for browser in self if browser.used_unnamed]

    def chosen(self, settings: AgentSettings) -> Browser | None:
        """Where a new task would go."""
        if settings.browser_id:
            return self.get(settings.browser_id)
        return max(self._paired(), key=lambda browser: self._pairings.last_used(browser.id), default=None)

    def ready(self, settings: AgentSettings, browser_id: str | None) -> Browser:
        """A task's browser, or with None the one for a new task. Raises `Refusal` if it cannot be used."""
        if browser_id and settings.browser_id not in (None, browser_id) and self._pairings.get(browser_id):
            raise Refusal(failures.MOVED)
        browser = self.get(browser_id) if browser_id else self.chosen(settings)
        if browser and browser.state.stopped:
            raise Refusal(failures.STOPPED)
        if browser:
            return browser
        if self._paired():
            raise Refusal(failures.CHOSEN_OFFLINE if settings.browser_id else failures.TASK_OFFLINE)
        raise Refusal(failures.OFFLINE if self._pairings.of(self._collection_id) else failures.NOT_PAIRED)

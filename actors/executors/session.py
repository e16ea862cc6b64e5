"""One member's hold on one browser, for as long as its executor or its side panel is there."""

from dataclasses import dataclass, field

import trio

from actors.browser import Browser
from actors.executors.executor import Executor
from actors.executors.views import BrowserSession
from actors.stamps import iso, stamp


@dataclass(eq=False)
class Session:
    id: str
    label: str
    collection_id: str
    member_id: str
    key_id: str
    """It ends with the key that opened it."""
    browser: Browser
    panel_id: str | None = None
    created_at: int = field(default_factory=stamp)
    seen_at: float = field(default_factory=trio.current_time)
    closed: bool = False

    @property
    def is_open(self) -> bool:
        return not self.closed and self.browser.connected

    @property
    def executor(self) -> Executor | None:
        return self.browser if isinstance(self.browser, Executor) else None

    def view(self) -> BrowserSession:
        return BrowserSession(
            id=self.id,
            label=self.label,
            kind="executor" if self.executor else "panel",
            browser_id=None if self.executor else self.browser.id,
            created_at=iso(self.created_at),
        )

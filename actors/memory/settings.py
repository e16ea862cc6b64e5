"""What a browser records, and where a collection's memory goes. Docstrings go into the reference."""

from typing import Literal

from pydantic import ConfigDict, Field

from actors.model import Model

Level = Literal["sites", "journeys", "reading"]
SiteRule = Literal["never", "sites_only", "default"]


class Categories(Model):
    model_config = ConfigDict(extra="forbid")

    searches: bool = True
    """Without it, a results page counts as its site alone."""
    shopping: bool = True
    """Products, and orders with their items and totals."""
    communication: bool = True
    """Mail and chat sites: site, time and the fact of a send."""
    reading: bool = True
    """Excerpts, at the `reading` level."""
    incognito: bool = False
    """Private windows."""


class BrowserActions(Model):
    model_config = ConfigDict(extra="forbid")

    downloads: bool = False
    bookmarks: bool = False


class CaptureSettings(Model):
    level: Level | None = None
    """`sites`, `journeys` or `reading`. Nothing is recorded while it is `null`."""
    categories: Categories = Categories()
    """`searches`, `shopping`, `communication`, `reading` and `incognito`: each true or false."""
    site_rules: dict[str, SiteRule] = Field(default_factory=dict)
    """By host; the longest match counts. `default` lifts the built-in `never` of a bank, health or
    government site. A patch changes the hosts that it names, and `null` removes one."""
    communication_hosts: list[str] = Field(default_factory=list)
    """Mail and chat sites, beside the well-known ones."""
    browser_actions: BrowserActions = BrowserActions()
    """`downloads` and `bookmarks`: each also needs the browser's permission."""
    paused_until: str | None = None
    """A time, `"resumed"` (until the person resumes) or `null`."""


class MemorySettings(Model):
    deliveries_paused: bool = False
    """Journeys are held back from memory and the webhook meanwhile."""
    webhook_url: str | None = None
    """Where finished items and forgettings are posted."""
    webhook_secret: str | None = None
    """Signs each post. The hub makes one when `webhookUrl` is set without it."""

"""What a page contributes: labels and numbers. Times are milliseconds since 1970 on the browser's clock.

Text that is too long is cut by the hub after it has redacted it, so no length is an error here.
"""

from typing import Annotated, Literal

from pydantic import Field

from actors.model import Model

LATEST = 4_102_444_800_000
"""The year 2100."""

Time = Annotated[float, Field(ge=0, le=LATEST)]
Count = Annotated[int, Field(ge=0, le=2**53)]
Amount = Annotated[float, Field(ge=0, le=2**53)]
Name = Annotated[str, Field(pattern=r"^[A-Za-z0-9_.:-]{1,64}$")]

SiteKind = Literal["shop", "travel", "jobs", "property", "recipes", "communication"]
FormPurpose = Literal["checkout", "search", "newsletter", "review", "contact", "other"]
Arrival = Literal[
    "link", "typed", "bookmark", "form", "route", "opener", "back", "reload", "redirect", "other"
]


class Removed(Model):
    """Something that was left out. It never holds the value."""

    kind: str
    reason: str
    field: str | None = None
    """Where it was: `url`, `title`, `excerpt` and so on."""
    count: Annotated[int, Field(ge=1, le=10_000)] = 1


class OnPage(Model):
    id: Count
    """Rises with each event of a queue, by which the hub knows a repeat."""
    at: Time
    """When it happened; for what lasts, when it ended."""
    page: Name
    """Random, and new for each navigation, reload and route change."""
    url: str
    """On every event, so that each is checked alone. Just the origin where only the site counts."""
    incognito: bool | None = None
    removals: list[Removed] | None = Field(None, max_length=200)


class Visit(OnPage):
    """The first event of a page."""

    kind: Literal["visit"] = "visit"
    how: Arrival
    """`redirect` is the page's own doing, by script or refresh; `opener` is a tab that a page opened."""
    led_by: Name | None = None
    """The page before it in this tab, or the one that opened the tab."""
    title: str | None = None
    search: str | None = None
    """Read from the address before that was redacted. Without it, the hub reads `url`."""
    redirects: Annotated[int, Field(ge=0, le=100)] | None = None
    """By servers, on the way here."""


class Described(OnPage):
    """What the page turned out to hold. A later one replaces the fields that it has."""

    kind: Literal["page"] = "page"
    title: str | None = None
    excerpt: str | None = None
    """At the `reading` level. The hub keeps 8,000 characters."""
    site_kind: SiteKind | None = None
    """From the page's own signs, such as a product's markup or a cart."""


class Leave(OnPage):
    """The tab closed, or went on to another page."""

    kind: Literal["leave"] = "leave"


class ActiveTime(OnPage):
    """Sent at least once a minute while the person is there, which keeps the journey open."""

    kind: Literal["time"] = "time"
    ms: Annotated[float, Field(ge=0, le=86_400_000)]
    """Since the page's last such event."""


class Return(OnPage):
    """The page came to the front again. If its journey has ended, this starts another."""

    kind: Literal["return"] = "return"
    away_ms: Amount
    title: str | None = None


class Link(OnPage):
    kind: Literal["link"] = "link"
    text: str
    site: str
    rank: Count | None = None
    """On a results page, from 1."""


class Click(OnPage):
    kind: Literal["click"] = "click"
    control: Literal["button", "tab", "menu", "card", "other"]
    name: str


class Jump(OnPage):
    kind: Literal["jump"] = "jump"
    heading: str


class Choice(OnPage):
    kind: Literal["choice"] = "choice"
    control: Literal["option", "swatch", "radio", "box"]
    option: str
    group: str | None = None
    checked: bool | None = None
    """For a box."""


class Form(OnPage):
    kind: Literal["form"] = "form"
    purpose: FormPurpose
    fields: list[str]
    """The labels of those that were filled."""
    sent: bool


class Scroll(OnPage):
    kind: Literal["scroll"] = "scroll"
    quarter: Annotated[int, Field(ge=0, le=4)]


class Media(OnPage):
    kind: Literal["media"] = "media"
    action: Literal["play", "pause", "end", "seek", "speed", "mute", "unmute", "leave"]
    position_ms: Amount | None = None
    speed: Amount | None = None
    watched_ms: Amount | None = None
    """Since the page's last media event."""


class Copy(OnPage):
    kind: Literal["copy"] = "copy"
    length: Count


class BrowserAction(OnPage):
    kind: Literal["browser_action"] = "browser_action"
    action: Literal["print", "find", "zoom", "download", "bookmark"]
    zoom: Amount | None = None
    """1 is 100%."""
    file_type: str | None = None
    size: Count | None = None


class Product(OnPage):
    kind: Literal["product"] = "product"
    name: str
    price: str | None = None
    """As the page writes it, with its currency."""


class OrderedItem(Model):
    name: str
    quantity: Count | None = None
    price: str | None = None


class Order(OnPage):
    """The page confirms an order."""

    kind: Literal["order"] = "order"
    items: list[OrderedItem]
    total: str | None = None
    number: str | None = None


class Send(OnPage):
    """A message was sent on a mail or chat site."""

    kind: Literal["send"] = "send"


class Withheld(OnPage):
    """Carries `removals` that belong to no other event."""

    kind: Literal["withheld"] = "withheld"


Event = Annotated[
    Visit
    | Described
    | Leave
    | ActiveTime
    | Return
    | Link
    | Click
    | Jump
    | Choice
    | Form
    | Scroll
    | Media
    | Copy
    | BrowserAction
    | Product
    | Order
    | Send
    | Withheld,
    Field(discriminator="kind"),
]

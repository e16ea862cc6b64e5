"""The messages between hub and Memory extension: one msgpack map per frame on `/v1/memory/socket`.

Events leave the device's queue in the order of their ids, and only an `Ack` removes them from it.
Settings, the name and disconnecting are changed over REST, with the extension's token.
"""

from typing import Annotated, Literal

from pydantic import Field, SkipValidation

from actors.memory.events import Count, Event, Name, Time
from actors.memory.settings import CaptureSettings
from actors.model import Model
from actors.wire import Refused

MOST_EVENTS = 1000


class MemoryHello(Model):
    type: Literal["hello"] = "hello"
    wire: int
    token: str
    version: str
    queue_id: Name
    """Random. It changes whenever event ids start again, as when the queue is lost."""
    time_zone: str | None = Field(None, max_length=64)
    """Such as Europe/Lisbon, for "last week" in a question."""


class Batch(Model):
    """Send the next after its `Ack`. An empty one every 20 seconds is the heartbeat and the clock."""

    type: Literal["batch"] = "batch"
    events: list[SkipValidation[Event]] = Field(max_length=MOST_EVENTS)
    """The hub checks each alone, and acknowledges a faulty one too, so that it cannot block the queue."""
    now: Time
    """The browser's clock."""
    more: bool
    """Whether later events wait on the device. Until none does, `now` ends no journey."""


FromMemory = Annotated[MemoryHello | Batch, Field(discriminator="type")]


class MemoryWelcome(Model):
    type: Literal["welcome"] = "welcome"
    browser_id: str
    name: str
    settings: CaptureSettings


class Ack(Model):
    """Answers each batch, once it is on the hub's disk."""

    type: Literal["ack"] = "ack"
    up_to: Count
    """The highest id of this queue that the hub has dealt with; 0 before the first, so ids start at 1."""


class CaptureChanged(Model):
    type: Literal["settings"] = "settings"
    name: str
    settings: CaptureSettings


ToMemory = Annotated[MemoryWelcome | Ack | CaptureChanged | Refused, Field(discriminator="type")]

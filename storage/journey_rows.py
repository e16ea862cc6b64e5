"""The rows of a memory file's journeys and trace."""

from dataclasses import dataclass, field

from storage.items import ItemRow


@dataclass
class JourneyRow:
    id: str
    browser_id: str | None
    imported: bool
    status: str
    title: str | None
    sites: list[str]
    searches: list[str]
    started_at: int
    ended_at: int | None
    outcome: str | None
    step_count: int
    active_ms: int
    touched_at: int
    in_trace: bool
    document: str | None = None


@dataclass
class StepRow:
    journey_id: str
    key: int
    document: str


@dataclass
class EventRow:
    id: int
    browser_id: str
    journey_id: str | None
    page: str
    at: int
    arrived_at: int
    kind: str
    site: str
    active_ms: int
    document: str


@dataclass
class RemovalRow:
    browser_id: str | None
    journey_id: str | None
    page: str | None
    at: int
    arrived_at: int
    site: str | None
    kind: str
    reason: str
    field: str | None
    side: str
    count: int


@dataclass
class DeliveryRow:
    journey_id: str
    noted_at: int
    target: str
    state: str
    attempts: int = 1
    note: str | None = None


@dataclass
class OutboxRow:
    id: int
    item_id: str
    kind: str
    body: str
    attempts: int = 0


@dataclass
class QueueRow:
    browser_id: str
    queue_id: str
    up_to: int


@dataclass
class Filing:
    """What one transaction writes. Journeys, steps and items replace those that have the same keys."""

    journeys: list[JourneyRow] = field(default_factory=list)
    steps: list[StepRow] = field(default_factory=list)
    events: list[EventRow] = field(default_factory=list)
    removals: list[RemovalRow] = field(default_factory=list)
    deliveries: list[DeliveryRow] = field(default_factory=list)
    outbox: list[OutboxRow] = field(default_factory=list)
    items: list[ItemRow] = field(default_factory=list)
    withdrawn: list[str] = field(default_factory=list)
    """Journeys that memory must not have, for now."""
    dissolved: list[str] = field(default_factory=list)
    """Journeys that ended without one step."""
    queue: QueueRow | None = None

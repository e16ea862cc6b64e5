"""The vocabulary of the access table. Its rows are in `rows/`, a file for each part of the hub.

Every caller names one collection, which belongs to `person`, a member whose role is viewer. The keys
and the app are theirs, and so is the browser that holds both extensions.
"""

from dataclasses import dataclass, field

PERSON = frozenset({"person", "admin key"})
LEADERS = frozenset({"owner", "admin", "start-up key"})
AGENTS = frozenset({"read key", "write key", "app"})
AGENT_EXTENSION = frozenset({"agent extension"})
MEMORY_EXTENSION = frozenset({"memory extension"})
EXTENSION = AGENT_EXTENSION | MEMORY_EXTENSION

DECIDE = PERSON
MANAGE = READ = DECIDE | LEADERS
TIDY = MANAGE | {"developer"}
LOOK = TIDY | {"viewer"}
REACH = LOOK | AGENTS
ANYONE = REACH | EXTENSION | {"outsider", "nobody"}


@dataclass(frozen=True)
class Row:
    """Those who are not `allowed` must get 401 or 403, and the others anything else below 500."""

    allowed: frozenset[str]
    body: object = None
    query: str = ""
    ids: dict[str, str] = field(default_factory=dict)
    """For the path's parameters: "browser" stands for the person's. By default they name nothing."""

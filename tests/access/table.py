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
MEMBERS = frozenset({"owner", "admin", "developer", "viewer", "person", "start-up key"})
"""Without the admin key, which was granted one collection."""
OUTSIDER = frozenset({"outsider"})
"""An owner of another organisation. A route that names nothing answers them about their own."""
ANYONE = REACH | EXTENSION | {"outsider", "nobody"}


@dataclass(frozen=True)
class Row:
    """Those who are not `allowed` must get 401 or 403 (404 for a thing that exists), and change nothing."""

    allowed: frozenset[str]
    body: object = None
    query: str = ""
    ids: dict[str, str] = field(default_factory=dict)
    """For the path's parameters, where `things.py` has nothing for them."""

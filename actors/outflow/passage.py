"""A task's share of the guard: what it has seen, and what the person has let it carry."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from actors.outflow.networks import is_private
from actors.wire import Concern

PRIVATE = "a private address"
"""Stands among an approval's `sources` for the question about one."""
MOST_PAIRS = 1000


@dataclass
class Passage:
    public_site: str | None = None
    """The first that it read."""
    may_go_private: bool = False
    spelt: str = ""
    """The person's words, as far as the assistant has typed them key by key."""
    _pairs: set[tuple[str, str]] = field(default_factory=set)

    def saw(self, site: str) -> None:
        if self.public_site is None and not is_private(f"http://{site}/"):
            self.public_site = site

    def allow(self, named: Iterable[str], site: str) -> None:
        """In that direction only: a yes to a page's text going into the mail lets no mail out."""
        sources = set(named)
        self.may_go_private |= PRIVATE in sources
        if (sources := sources - {PRIVATE}) and len(self._pairs) < MOST_PAIRS:
            self._pairs.update((source, site) for source in (*sources, site))

    def cleared(self, source: str) -> list[str]:
        return sorted(site for origin, site in self._pairs if origin == source)


def raised_at(concerns: Iterable[Concern] | None, url: str, site: str) -> list[Concern]:
    """Those that the person must hear before an action's text goes to this address.

    For a browser that does not decide this itself, as the extension does in `outflow.ts`.
    """
    return [
        concern
        for concern in concerns or ()
        if (is_private(url) if concern.kind == "private" else site not in concern.cleared)
    ]

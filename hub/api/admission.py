"""How much one caller may have the hub hold at a time: open requests, and the bodies of those.

Each open request gets a share of the hub's time. So once a caller has many, its further ones begin in turn:
reads and REST calls only, since anything else may be a Stop, a cancellation or a person's answer.
An ordinary request costs one count here. Only a large body has to say whose it is before it is read.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import trio
from starlette.datastructures import Headers, QueryParams
from starlette.types import Scope

from actors.faults import RequestFault, too_many
from actors.hub import Hub
from hub.api.actions import CALL_PATH
from hub.api.callers import bearer, key_of, named_collection
from hub.api.cookies import PROOF_HEADER

K = TypeVar("K")

MOST_OPEN_REQUESTS = 512
"""Of one key in one collection. Streams and long polls count."""
TURNS_PER_CALL = 2
"""Requests that may begin in turn, for each call a second that the limits allow."""
SMALL_BODY_BYTES = 64 * 2**10
MOST_BYTES_PER_MEMBER = 128 * 2**20
MOST_BYTES = 384 * 2**20

Grow = Callable[[int], None]
"""Told a body's size whenever more of it has come. Raises `RequestFault` where there is no room."""


class Admission:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._open: Counter[tuple[str, str | None]] = Counter()
        self._next_turn: dict[tuple[str, str | None], float] = {}
        self._held: Counter[str] = Counter()

    @contextmanager
    def request(self, scope: Scope, headers: Headers) -> Iterator[float]:
        """Yields the seconds until its turn.

        Those with no key are not counted: they are answered at once, and would shut each other out.
        """
        secret = bearer(headers) or headers.get(PROOF_HEADER, "")
        query = QueryParams(scope["query_string"]) if scope["query_string"] else dict[str, str]()
        caller = (secret, named_collection(headers, query))
        if secret and self._open[caller] >= MOST_OPEN_REQUESTS:
            raise too_many(
                f"This key has {MOST_OPEN_REQUESTS} requests open, which is the limit. Wait for some to end."
            )
        self._open[caller] += 1
        try:
            may_wait = secret and (scope["method"] == "GET" or scope["path"] == CALL_PATH)
            yield self._wait(caller) if may_wait else 0
        finally:
            _lower(self._open, caller, 1)
            if caller not in self._open:
                self._next_turn.pop(caller, None)

    def _wait(self, caller: tuple[str, str | None]) -> float:
        limits, now = self._hub.limits, trio.current_time()
        gap = 1 / (TURNS_PER_CALL * limits.calls_per_second)
        # Those that left while they waited hold up nobody.
        turn = min(max(now, self._next_turn.get(caller, now)), now + self._open[caller] * gap)
        if self._open[caller] > limits.max_concurrent_calls:
            self._next_turn[caller] = turn + gap
        return turn - now

    @contextmanager
    def body(self, scope: Scope, headers: Headers) -> Iterator[Grow]:
        """What has come counts until its request is answered. What was only announced costs nothing."""
        owner, held = "", 0

        def grow(size: int) -> None:
            nonlocal owner, held
            if size <= SMALL_BODY_BYTES:
                return
            if not owner:
                key, _ = key_of(self._hub, headers, scope)
                owner = key.member_id or key.id
            self._check_room(owner, size - held)
            self._held[owner] += size - held
            held = size

        try:
            yield grow
        finally:
            if held:
                _lower(self._held, owner, held)

    def _check_room(self, owner: str, more: int) -> None:
        if self._held[owner] + more > MOST_BYTES_PER_MEMBER:
            raise _busy("Your", MOST_BYTES_PER_MEMBER)
        if self._held.total() + more > MOST_BYTES:
            raise _busy("The hub's", MOST_BYTES)


def _busy(whose: str, limit: int) -> RequestFault:
    return too_many(
        f"{whose} open requests hold the limit of {limit >> 20} MiB of bodies. Wait for some to end."
    )


def _lower(counts: Counter[K], name: K, by: int) -> None:
    counts[name] -= by
    if not counts[name]:
        del counts[name]

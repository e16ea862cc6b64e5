"""Fingerprints with where each was first read, and when last. No I/O: time is a parameter.

An entry is eight bytes: the fingerprint, then its source's number, then the tick at which it expires.
Entries lie in a few sorted runs, each much smaller than the one before, so that adding a page moves little.
"""

import math

import numpy as np
from numpy.typing import NDArray

from actors.outflow.fingerprints import NONE, SPARE_BITS, Prints

LIFETIME = 3600
TICK = 15
MOST_SOURCES = 1024
OTHER_SOURCES = "another site"

_TICK_BITS = 10
_TICKS = np.uint64(2**_TICK_BITS - 1)
_NOTES = np.uint64(2**SPARE_BITS - 1)
_GROWTH = 4


class Ledger:
    def __init__(self) -> None:
        self._runs: list[Prints] = []
        """Oldest first. None is ever changed, so a thread may search them."""
        self._sources = [OTHER_SOURCES]
        self._epoch = 0.0

    def __len__(self) -> int:
        return sum(map(len, self._runs))

    def add(self, prints: Prints, source: str, now: float) -> None:
        """What is held already keeps its source, and is held for another hour."""
        if not len(prints):
            return
        if not self._runs or now - self._epoch > LIFETIME:
            self.expire(now)
        expires = math.ceil((now + LIFETIME - self._epoch) / TICK)
        run = _once_each(np.sort(prints)) | np.uint64(self._number(source) << _TICK_BITS | expires)
        runs = list(self._runs)
        while runs and len(runs[-1]) < _GROWTH * len(run):
            run = _merged(self._live(runs.pop(), now), run)
        self._runs = [*runs, run]

    def sources(self, prints: Prints, now: float) -> dict[str, Prints]:
        """Those of these that are held, by source."""
        entries = []
        for run in self._runs:
            held, found = self._search(run, prints, now)
            if held.any():
                entries.append(found[held])
                prints = prints[~held]
        if not entries:
            return {}
        every = np.concatenate(entries)
        numbers = _source_numbers(every)
        return {self._sources[one]: every[numbers == one] & ~_NOTES for one in set(numbers.tolist())}

    def holds(self, prints: Prints, now: float) -> NDArray[np.bool_]:
        held = np.zeros(len(prints), np.bool_)
        for run in self._runs:
            held |= self._search(run, prints, now)[0]
        return held

    def expire(self, now: float, most: int | None = None) -> None:
        """Past `most`, each source keeps an equal share of its newest: a flood pushes out only itself."""
        entries = NONE
        for run in reversed(self._runs):
            entries = _merged(self._live(run, now), entries)
        if most is not None and len(entries) > most:
            entries = _fair_share(entries, most)
        if not len(entries):
            self._runs, self._sources, self._epoch = [], [OTHER_SOURCES], now
            return
        passed = int((now - self._epoch) // TICK)
        self._runs, self._epoch = [entries - np.uint64(passed)], self._epoch + passed * TICK
        used = np.bincount(_source_numbers(entries), minlength=len(self._sources))
        self._sources = [name if used[at] or not at else "" for at, name in enumerate(self._sources)]

    def _number(self, source: str) -> int:
        if source not in self._sources:
            if "" in self._sources:
                self._sources[self._sources.index("")] = source
            elif len(self._sources) < MOST_SOURCES:
                self._sources.append(source)
            else:
                return 0
        return self._sources.index(source)

    def _tick(self, now: float) -> np.uint64:
        return np.uint64((now - self._epoch) // TICK)

    def _live(self, run: Prints, now: float) -> Prints:
        return run[run & _TICKS > self._tick(now)]

    def _search(self, run: Prints, prints: Prints, now: float) -> tuple[NDArray[np.bool_], Prints]:
        found = run.take(run.searchsorted(prints), mode="clip")
        return (found & ~_NOTES == prints) & (found & _TICKS > self._tick(now)), found


def _source_numbers(entries: Prints) -> NDArray[np.int64]:
    return ((entries & _NOTES) >> np.uint64(_TICK_BITS)).astype(np.int64)


def _once_each(prints: Prints) -> Prints:
    return np.concatenate((prints[:1], prints[1:][prints[1:] != prints[:-1]]))


def _merged(older: Prints, newer: Prints) -> Prints:
    if not len(older) or not len(newer):
        return newer if len(newer) else older
    prints = newer & ~_NOTES
    places = np.minimum(older.searchsorted(prints), len(older) - 1)
    again = older[places] & ~_NOTES == prints
    entries = np.concatenate((older, newer[~again]))
    entries[places[again]] = older[places[again]] & ~_TICKS | newer[again] & _TICKS
    entries.sort(kind="stable")
    return entries


def _fair_share(entries: Prints, most: int) -> Prints:
    numbers, ticks = _source_numbers(entries), entries & _TICKS
    counts = np.bincount(numbers)
    kept = np.ones(len(entries), np.bool_)
    smallest_first = [number for number in counts.argsort().tolist() if counts[number]]
    for place, number in enumerate(smallest_first):
        share = min(int(counts[number]), most // (len(smallest_first) - place))
        most -= share
        if share < counts[number]:
            own = np.flatnonzero(numbers == number)
            kept[own[ticks[own].argsort(kind="stable")[: len(own) - share]]] = False
    return entries[kept]

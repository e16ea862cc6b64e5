"""Wrong pairing codes, counted by where they come from, so that one guesser does not shut all others out."""

import math
from collections import deque

from actors.faults import too_many

GUESSES_PER_MINUTE = 5
"""From one network address."""
ALL_GUESSES_PER_MINUTE = 60
"""Addresses are cheap, so this is what keeps a code from being guessed."""


class Guesses:
    def __init__(self) -> None:
        self._wrong: deque[tuple[float, str]] = deque(maxlen=ALL_GUESSES_PER_MINUTE)

    def check(self, sender: str, now: float) -> None:
        everyones = [at for at, _ in self._wrong]
        own = [at for at, source in self._wrong if source == sender]
        for times, most in ((own, GUESSES_PER_MINUTE), (everyones, ALL_GUESSES_PER_MINUTE)):
            if len(times) >= most and (wait := times[-most] + 60 - now) > 0:
                rule = f"Too many wrong codes: the limit is {most} a minute."
                raise too_many(f"{rule} Try again in {math.ceil(wait)} seconds.")

    def wrong(self, sender: str, now: float) -> None:
        self._wrong.append((now, sender))

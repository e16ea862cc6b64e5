"""How much one collection may ask of its browsers."""

import math
from collections import deque
from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    max_concurrent_calls: int = 8
    calls_per_second: int = 10
    calls_per_minute: int = 600


class CallRate:
    """Sliding windows over the calls that were admitted. A refused call costs nothing."""

    def __init__(self, limits: Limits) -> None:
        self._windows = ((60.0, limits.calls_per_minute), (1.0, limits.calls_per_second))
        self._admitted: deque[float] = deque(maxlen=max(limits.calls_per_second, limits.calls_per_minute))

    def admit(self, now: float) -> float:
        """Counts a call and returns 0, or returns the seconds until there is room for it."""
        wait = 0.0
        for span, most in self._windows:
            if len(self._admitted) >= most:
                wait = max(wait, self._admitted[-most] + span - now)
        if wait == 0:
            self._admitted.append(now)
        return wait


class Flood:
    """A refusal costs the hub nearly as much as a call. So a caller that never pauses gets them slowly."""

    AT_ONCE, PER_SECOND, LONGEST_HOLD = 30, 10, 10.0

    def __init__(self) -> None:
        self._paid_until = -math.inf

    def hold(self, now: float) -> float:
        """Counts a refusal, and returns the seconds to wait before it is sent."""
        paid_until = max(self._paid_until, now - self.AT_ONCE / self.PER_SECOND) + 1 / self.PER_SECOND
        self._paid_until = min(paid_until, now + self.LONGEST_HOLD)
        return max(0.0, self._paid_until - now)

"""All chance in one run, and the record of what really happened."""

import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

import trio

Sabotage = Literal["commit_after_input", "no_generation_check"]


@dataclass
class Fate:
    seed: int
    sabotage: Sabotage | None = None
    calm: bool = True
    """No faults while the run is set up, or while it winds down."""
    faults: list[Callable[[], None]] = field(default_factory=list)
    trace: list[str] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    violations: list[str] = field(default_factory=list)

    touched: set[str] = field(default_factory=set)
    """The actions, and their batches, of which any input reached a page."""
    effects: list[tuple[int, str]] = field(default_factory=list)
    """Each time that a control had its effect: the control, and the action."""
    repeats_allowed: Counter[int] = field(default_factory=Counter)

    def __post_init__(self) -> None:
        self.random = random.Random(self.seed)
        self.crash_rate = self.random.choice((0.003, 0.01, 0.03, 0.06))
        self.noise = self.random.choice((0, 0.02, 0.08))

    def note(self, event: str, detail: object = "") -> None:
        self.counts[event] += 1
        self.trace.append(f"{trio.current_time():9.3f} {event} {detail}")

    def chance(self, probability: float) -> bool:
        return not self.calm and self.random.random() < probability

    def pause(self) -> float:
        return self.random.uniform(0, 12) if self.chance(self.noise) else self.random.uniform(0.0005, 0.01)

    def may_strike(self) -> None:
        if self.chance(self.crash_rate):
            self.random.choice(self.faults)()

    async def step(self) -> None:
        """Between any two things that a part of the system does, time passes and anything may crash."""
        self.may_strike()
        await trio.sleep(self.pause())

    def times(self, control: int) -> int:
        return sum(touched == control for touched, _ in self.effects)

"""The scripted policy. Importing a family registers its solvers."""

from bench.miniwob.policy import apps, choosing, dragging, games, searching, typing_in, widgets
from bench.miniwob.policy.page import SOLVERS, Page, Stuck

__all__ = [
    "SOLVERS",
    "Page",
    "Stuck",
    "apps",
    "choosing",
    "dragging",
    "games",
    "searching",
    "typing_in",
    "widgets",
]

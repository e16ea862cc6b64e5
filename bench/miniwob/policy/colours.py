"""Colours by name, and the swatches that an outline names by their `rgb()`."""

import math
import re

from bench.miniwob.policy.outline import Line

# CSS's named colours.
COLOURS = {
    "aqua": "00ffff", "black": "000000", "blue": "0000ff", "cyan": "00ffff", "fuchsia": "ff00ff",
    "gray": "808080", "green": "008000", "grey": "808080", "lime": "00ff00", "magenta": "ff00ff",
    "maroon": "800000", "navy": "000080", "olive": "808000", "orange": "ffa500", "pink": "ffc0cb",
    "purple": "800080", "red": "ff0000", "silver": "c0c0c0", "teal": "008080", "white": "ffffff",
    "yellow": "ffff00", "gold": "ffd700",
}  # fmt: skip


def channels(swatch: Line) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", swatch.name)]


def rgb(name: str) -> list[int]:
    return list(bytes.fromhex(COLOURS[name]))


def nearest(swatches: list[Line], wanted: list[int]) -> Line:
    return min(swatches, key=lambda swatch: math.dist(channels(swatch), wanted))

"""Reads the rules that the hub shares with the extensions.

Their patterns keep to what Python and JavaScript read alike: no \\w, \\d, \\b or Unicode properties.
"""

import json
from importlib.resources import files
from typing import Any


def load(name: str) -> Any:
    return json.loads((files("actors.privacy") / "rules" / f"{name}.json").read_text(encoding="utf-8"))

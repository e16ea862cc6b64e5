"""Words that name a part of an application, and so are no value wherever they stand in an address."""

import re

from actors.privacy.rulebook import load

_RULES = load("routes")

ROUTE_WORDS = frozenset(" ".join(_RULES["words"]).split())
HOLDERS = frozenset(" ".join(_RULES["holders"]).split())
"""What follows one of these, or any plural, says which one."""
UNSPEAKABLE = re.compile(_RULES["unspeakable"])

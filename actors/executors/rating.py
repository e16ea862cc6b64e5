"""The risk of an action on a page that the hub cannot see: from its tool, and the name of its element."""

import re
from functools import cache
from itertools import chain, pairwise
from typing import NamedTuple

from actors.agents import arguments as a
from actors.agents.answers import Risk
from actors.privacy.redaction import find_secrets
from actors.privacy.rulebook import load
from actors.privacy.terms import any_term, words

_MOVING_KEYS = re.compile(r"(shift\+)?tab|esc(ape)?|arrow\w+|page ?(up|down)|home|end", re.IGNORECASE)


class Rating(NamedTuple):
    risk: Risk
    reason: str = ""
    types_secret: bool = False


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str], list[tuple[re.Pattern[str], str]]]:
    rules = load("effects")
    effects = [
        (any_term(chain(*effect["strong"].values())), effect["reason"])
        for effect in rules["effects"].values()
    ]
    excluding, confirming = (any_term(chain(*rules[name].values())) for name in ("excluding", "confirming"))
    return excluding, confirming, effects


def _effect_in(text: str, for_assistant: bool) -> str | None:
    excluding, confirming, effects = _patterns()
    said = excluding.sub(" ", words(text[:300]))
    found = next((reason for terms, reason in effects if terms.search(said)), None)
    return found or ("it submits or confirms" if for_assistant and confirming.search(said) else None)


@cache
def _address_rules() -> tuple[re.Pattern[str], set[str]]:
    rules = load("effects")
    verbs = "|".join(verb.replace(" ", " ?") for verb in chain(*rules["addressVerbs"].values()))
    objects = "|".join(rules["addressObjects"])
    return re.compile(f"(?:(?:{objects})s? ?)?(?:{verbs})(?: ?(?:{objects})s?)*"), set(rules["readingPaths"])


def _address_acts(url: str) -> bool:
    """A piece of it is a verb with its objects. A page about deleting is none, unless it names a record."""
    command, reading = _address_rules()
    pieces = [
        words(piece[:60]) for piece in re.split("[/?&=#]", re.sub(r"\.[a-z]{2,6}(?=$|\?)", "", url[:2000]))
    ]
    is_reading = reading.intersection(pieces) and not any(map(str.isdigit, pieces))
    said = () if is_reading else (*pieces, *map(" ".join, pairwise(pieces)))
    return "unsubscribe" in url.lower() or any(map(command.fullmatch, said))


def is_enter(arguments: a.TabArguments) -> bool:
    if isinstance(arguments, a.PressKey):
        return arguments.key.lower().endswith(("enter", "return", "\n", "\r"))
    return isinstance(arguments, a.Fill) and bool(arguments.submit)


def rate(arguments: a.TabArguments, name: str, *, for_assistant: bool) -> Rating:
    """What cannot be told is medium. For the assistant, sending a form counts as posting it."""
    sends = Rating("high" if for_assistant else "medium", "it may send a form")
    match arguments:
        case a.Fill() if find_secrets(f"{name}: {arguments.value}\n{name}: Aa123456"):
            return Rating("high", "it types a secret", types_secret=True)
        case a.Fill():
            return sends if arguments.submit else Rating("medium", "it types")
        case a.PressKey() if _MOVING_KEYS.fullmatch(arguments.key):
            return Rating("low")
        case a.PressKey() if find_secrets(f"{name}: Aa123456\n{name}: 1234"):
            return Rating("high", "it types a secret", types_secret=True)
        case a.Click() | a.PressKey() | a.Import() if reason := _effect_in(name, for_assistant):
            return Rating("high", reason)
        case a.PressKey():
            return sends if is_enter(arguments) else Rating("medium", "it presses a key")
        case a.Click():
            return Rating("medium", "it presses a control")
        case a.HandleDialog() if arguments.accept:
            return Rating(sends.risk, "it confirms")
        case a.Navigate() | a.Import() | a.Fetch() if arguments.url and _address_acts(arguments.url):
            return Rating("high", "its address says that it changes something")
        case a.Fetch() if arguments.method not in (None, "GET"):
            return Rating("high", "it sends a request that changes something")
        case _:
            return Rating("low")

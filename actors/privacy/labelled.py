"""Secrets that only their label gives away, in text of plain spelling. Mirrors labelled.ts."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from actors.privacy import hints
from actors.privacy.removal import Removal
from actors.privacy.rulebook import load
from actors.privacy.shapes import called_ordinary, is_mixed
from actors.privacy.spelling import plain_spelling


def _loosely(label: str) -> str:
    return re.sub("[ -]", "[ _-]?", plain_spelling(label))


def _any_of(labels: Iterable[str]) -> str:
    longest_first = sorted(labels, key=len, reverse=True)
    return "|".join(map(_loosely, longest_first))


def label_pattern(labels: list[str]) -> re.Pattern[str]:
    """A label is a whole word, in the scripts that have spaces between words."""
    spaced = _any_of(label for label in labels if label < "\u3000")
    unspaced = _any_of(label for label in labels if label >= "\u3000")
    return re.compile(f"(?<![a-zа-я])(?:{spaced})(?![a-zа-я])|{unspaced}")


_SECRETS = load("secrets")
_RULES = [
    (
        rule,
        label_pattern(list(chain(*rule["labels"].values()))),
        re.compile(f"({_SECRETS['gaps']['tight' if rule['tight'] else 'loose']})({rule['value']})"),
    )
    for rule in _SECRETS["labelled"]
]
_has_label = hints.for_labels(
    _loosely(label) for rule in _SECRETS["labelled"] for label in chain(*rule["labels"].values())
)
_LEADING = re.compile(_SECRETS["gaps"]["leading"].removesuffix("$") + r"\Z")
# A bare "code" counts where it opens a line, or in "your Acme code", but not in "your postal code".
_UNQUALIFIED = re.compile(
    r"(?:^|[\n|*]|(?<![a-z])(?:your|ihr|dein|je|uw) "
    rf"(?!(?:{'|'.join(_SECRETS['ordinaryCodes'])})[ -])[a-z]+)[ -]?\Z"
)
_NOT_PASSWORDS = frozenset(_SECRETS["notPasswords"])
_MASK = re.compile(
    r"\[(?:[a-z-]+\]|(?:card|bank|API|one-time|security|government|private|email|phone)$|PIN\])"
)
_DATE = re.compile(
    r"(?:19|20)[0-9]{2}[-.][01][0-9][-.][0-3][0-9]|[0-3][0-9][-.][0-3][0-9][-.](?:19|20)[0-9]{2}"
)


def _is_password(value: str, gap: str, after: str) -> bool:
    """`gap` is what stands between label and value, and `after` what follows the value."""
    word = value.lstrip("(<").rstrip(".,;:!?)>\"'*`")
    if not gap or len(word) < 4 or _MASK.match(value) or word.lower() in _NOT_PASSWORDS:
        return False
    if re.search(r"^[*.x_-]+$|://|\]\(|^[0-9]+[-+:/.][0-9a-z:/.-]*$|^\$[0-9.,]+$", word) or value.endswith(
        ":"
    ):
        return False
    announced = gap.strip(" \r\n*|\"'`")
    if not announced and not re.search(r"[\n|]", gap):
        return is_mixed(word) and len(word) >= 6
    if not announced and re.search(r"@[a-z0-9-]+\.[a-z.]+$", word):
        return False
    if re.search("[0-9@#$%^&*_+=!]|[a-z][A-Z]", word):
        return True
    # A plain word counts only where it is quoted or stands alone: "Password: must be long" is advice.
    if gap[-1] in "\"'`":
        return True
    if not re.match(r" *(?:$|[\r\n|])", after) and value[-1] not in ".,;":
        return False
    return word == word.lower() if "\n" in gap else bool(re.search("[:=|]", gap)) or len(word) >= 8


def _holds(check: str, value: str, gap: str, after: str) -> bool:
    match check:
        case "password":
            return _is_password(value, gap, after)
        case "mixed":
            return bool(gap and is_mixed(value) and re.search("[A-Za-z0-9]{8}", value))
        case "code":  # A year after a label in running text is a year.
            return gap != " " or not re.fullmatch("(?:19|20)[0-9]{2}", value)
        case "undated":
            return not _DATE.fullmatch(value)
        case _:
            return True


def labelled_secrets(text: str) -> Iterator[Removal]:
    lower = text.lower()
    hinted = _has_label(lower)
    for rule, labels, values in _RULES if hinted else ():
        for label in labels.finditer(lower) if labels.search(hinted) else ():
            since = max(0, label.start() - 56)
            before = lower[since : label.start()]
            if rule["check"] == "unqualified" and not _UNQUALIFIED.search(before):
                continue
            if (value := values.match(lower, label.end())) and not called_ordinary(value[1], len(value[1])):
                start, end = value.span(2)
                if _holds(rule["check"], text[start:end], value[1], text[end : end + 8]):
                    closing = min(4, len(value[2]) - len(value[2].rstrip("\"'`*.,;")))
                    yield Removal(start, end - closing, rule["kind"], "its label")
            # "123456 is your code"
            if rule["leads"] and (leading := _LEADING.search(before)):
                yield Removal(since + leading.start(1), since + leading.end(1), rule["kind"], "its label")

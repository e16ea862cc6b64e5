"""What an action would send, as far as its arguments show. Pure."""

import re
from dataclasses import dataclass
from urllib.parse import unquote

from actors.agents.arguments import Fetch, Fill, HandleDialog, PressKey, SelectOption
from actors.agents.call import Action
from actors.privacy.sites import host_and_port, site_of

_ADDRESS = re.compile(r"[^/]*//(?:([^/\\?#]*)@)?([^/\\?#]*)(.*)", re.DOTALL)
_FIELD_NAME = re.compile(r"(?:^|[?&;])[^=&;?]*=")
_KEY = re.compile(r"(?:shift\+)?(?:(.)|(?-i:Key([A-Z])|Digit(\d))|(space|spacebar|plus))", re.I | re.DOTALL)


@dataclass(frozen=True)
class Outgoing:
    address: str | None = None
    typed: str = ""
    """Into a field, a list or a dialog, or a request's body."""

    def __bool__(self) -> bool:
        return bool(self.address or self.typed)


def outgoing_of(action: Action) -> Outgoing:
    match asked := action.arguments:
        case Fill():
            return Outgoing(typed=asked.value)
        case PressKey():
            return Outgoing(typed=character_of(asked.key))
        case SelectOption():
            return Outgoing(typed="\n".join(asked.options or [asked.option or ""]))
        case HandleDialog():
            return Outgoing(typed=asked.text or "" if asked.accept else "")
        case Fetch():
            return Outgoing(action.url, asked.body or "")
    return Outgoing(action.url)


def character_of(key: str) -> str:
    """Empty for a key that types none."""
    # Shift may be named any number of times.
    if not (found := _KEY.fullmatch(re.sub(r"(?i)^(shift\+)+(?=.)", "Shift+", key))):
        return ""
    if found[4]:
        return "+" if found[4].lower() == "plus" else " "
    character = found[1] or (found[2] or found[3]).lower()
    if len(key) > 1 and key[:6].lower() == "shift+":
        return character.upper()
    return "" if character in "\n\r\t" else character


def keys_ahead(action: Action) -> str:
    """What the later steps of its batch spell key by key, so that the question comes before the first."""
    steps = action.call.actions
    later = steps[steps.index(action) + 1 :] if action in steps else []
    return "".join(character_of(step.arguments.key) for step in later if isinstance(step.arguments, PressKey))


def spellings(address: str, typed: str) -> tuple[list[str], str]:
    """The texts to judge, and the piece that they add to whatever is being sent bit by bit."""
    chosen = chosen_part(address) if address else ""
    values = values_of(chosen) if "?" in chosen else ""
    several = values if "&" in chosen else ""
    texts = (chosen, several, typed, values_of(typed) if "&" in typed else "")
    return [text for text in texts if text], values + typed


def chosen_part(address: str) -> str:
    """All but the site's own name, which the site knows: user, subdomains, path, query and fragment."""
    if not (found := _ADDRESS.match(re.sub("[\t\n\r]", "", address))):
        return address
    user, host, rest = found[1] or "", unquote(found[2]), found[3]
    labels = re.split("[.\u3002\uff0e\uff61]", re.sub(r":\d*$", "", host).rstrip("."))
    site = site_of(address)
    own = 1 if "localhost" in site else site.count(".") + 1 if host_and_port(address) else 0
    subdomains = "".join(map(_unicode, labels[: max(0, len(labels) - own)]))
    return " ".join(filter(None, (user, subdomains, rest)))


def values_of(query: str) -> str:
    """A text cut up among the fields of a query or a form, put together again."""
    return _FIELD_NAME.sub("", query[query.find("?") :] if "?" in query else query)


def _unicode(label: str) -> str:
    try:
        return (
            label[4:].encode().decode("punycode") if label.startswith("xn--") and len(label) < 64 else label
        )
    except ValueError:
        return label

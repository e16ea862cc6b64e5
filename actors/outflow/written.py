"""Whether the person wrote an address or a text in their messages to the assistant. Pure."""

import re
import unicodedata
from collections.abc import Sequence
from urllib.parse import unquote

_UNSPACED = "\u0e00-\u0eff\u2e80-\ud7af"
_IN_A_WORD = f"[^\\W{_UNSPACED}]"
_ADDRESS = re.compile(r"(?:https?://)?(?:www\.)?([^/?#]*)(.*)", re.IGNORECASE | re.DOTALL)
_BETWEEN_ADDRESSES = re.compile('[\\s<>"“”«»`\u3000-\u303f\uff01-\uff0c]+|\\]\\(')
_AROUND = "()[]{}'‘’.,;:!?*"


def wrote_text(messages: Sequence[str], text: str, *, unfinished: bool = False) -> bool:
    """As whole words, whatever their case and spacing. With `unfinished`, the last may be only begun."""
    wanted = _plain(text)
    if not wanted:
        return len(text) <= 1
    starts = f"(?<!{_IN_A_WORD})" if re.match(_IN_A_WORD, wanted) else ""
    ends = f"(?!{_IN_A_WORD})" if re.match(_IN_A_WORD, wanted[-1]) and not unfinished else ""
    holding = [plain for plain in map(_plain, messages) if wanted in plain]
    return any(re.search(starts + re.escape(wanted) + ends, plain) for plain in holding)


def spelt_on(messages: Sequence[str], spelt: str, character: str) -> str | None:
    """What single keys have spelt with this one, or None if that is not of the person's words."""
    if wrote_text(messages, spelt + character, unfinished=True):
        return spelt + character
    starts_anew = wrote_text(messages, spelt) and wrote_text(messages, character, unfinished=True)
    return character if starts_anew else None


def wrote_address(messages: Sequence[str], address: str) -> bool:
    """With or without its scheme, `www.` and last slash. To write an address is to write its host too."""
    wanted = _parts(address)
    for message in messages:
        for word in _BETWEEN_ADDRESSES.split(message):
            for host, rest in map(_parts, {word, word.strip(_AROUND), word.strip(".,;:!?")}):
                if host and wanted in ((host, rest), (host, "")):
                    return True
    return False


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _parts(address: str) -> tuple[str, str]:
    found = _ADDRESS.match(address)
    assert found
    return found[1].lower(), unquote(found[2]).removesuffix("/")

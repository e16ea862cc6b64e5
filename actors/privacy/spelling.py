"""Rules match a copy of the text in plain spelling. The copy has the text's length, so that what is found
in one can be masked in the other."""

import re

from actors.privacy.rulebook import load

_SPELLINGS = load("spellings")
_PLAIN = {
    **{ord(other): plain for plain, others in _SPELLINGS["letters"].items() for other in others},
    **{ord(zero) + digit: str(digit) for zero in _SPELLINGS["zeros"] for digit in range(10)},
    **{code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)},  # The full-width forms of ASCII.
}
_KEPT = re.escape("".join(chr(code) for code in range(0x80) if code not in _PLAIN))
_UNPLAIN = re.compile(f"[^{_KEPT}][^{_KEPT}]*")


def plain_spelling(text: str) -> str:
    # Translating the whole would look up every character, though most texts have few to change.
    return _UNPLAIN.sub(lambda run: run[0].translate(_PLAIN), text)

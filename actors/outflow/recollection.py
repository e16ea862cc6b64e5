"""What one key has read in the last hour, and which of it a text would carry."""

import copy
import re
from dataclasses import dataclass

import numpy as np

from actors.outflow.decoding import Decoded, decodings, unescaped
from actors.outflow.fingerprints import Fingerprinter, Prints
from actors.outflow.incoming import Reading
from actors.outflow.ledger import Ledger
from actors.privacy.redaction import redact_text

LONGEST_QUOTE = 160
_OVERLAP = 60
_MOST_QUOTED = 5
_HOST = re.compile(r"^[^/]*//(?:[^/?#]*@)?([^/?#:]*?)\.?(?:[/?#:].*)?$", re.DOTALL)
_NOT_IN_A_HOST = re.compile(r"[^\w.-]+")


@dataclass(frozen=True)
class Find:
    source: str
    encoding: str | None = None
    quote: str | None = None
    """From the outgoing text, decoded and redacted."""


class Recollection:
    def __init__(self, fingerprinter: Fingerprinter) -> None:
        self._hash = fingerprinter
        self._read = Ledger()
        self._names = Ledger()
        """Links as pages gave them, and files by their ids."""
        self._own = Ledger()
        """What the agent sent to a site without having read it. That site's echo of it is no reading."""

    def __len__(self) -> int:
        return len(self._read) + len(self._names) + len(self._own)

    def note_read(self, reading: Reading, now: float) -> None:
        text = "\n".join(reading.texts)
        escaped = [unescaped(one) for one in reading.texts if "\\u" in one or "&#" in one]
        prints = self._hash.of_read("\n".join((text, *escaped)))
        if len(self._own):
            prints = prints[~self._own.holds(self._at(reading.source, prints), now)]
        self._read.add(prints, reading.source, now)
        links = reading.links
        if links and len(self._own):
            hosts = self._hash.of_names([_HOST.sub(r"\1", link).lower() for link in links])
            echoed = self._own.holds(self._at(reading.source, hosts), now)
            links = [link for link, is_echo in zip(links, echoed, strict=True) if not is_echo]
        self.note_names([_spelling(link) for link in links], reading.source, now)

    def note_names(self, names: list[str], source: str, now: float) -> None:
        if names:
            self._names.add(self._hash.of_names(names), source, now)

    def note_sent(self, text: str, site: str, now: float) -> None:
        prints = self._hash.of_read(text)
        if len(prints):
            self._own.add(self._at(site, prints[~self._read.holds(prints, now)]), "", now)

    def note_hosts_in(self, text: str, site: str, now: float) -> None:
        """A link of that site's to one of them may be the agent's own text, shown back to it."""
        if hosts := {word.strip(".") for word in _NOT_IN_A_HOST.split(text.lower()) if "." in word}:
            self._own.add(self._at(site, self._hash.of_names(list(hosts))), "", now)

    def was_linked(self, address: str, now: float) -> bool:
        return self.source_of(_spelling(address), now) is not None

    def source_of(self, name: str, now: float) -> str | None:
        return next(iter(self._names.sources(self._hash.of_names([name]), now)), None)

    def snapshot(self) -> "Recollection":
        """For a thread, while this one goes on changing."""
        twin = copy.copy(self)
        twin._read = copy.copy(self._read)
        return twin

    def carried(self, texts: list[str], before: str, piece: str, now: float) -> list[Find]:
        """In the texts, or in `piece` where it completes what went out `before`."""
        decoded = [one for text in texts for one in decodings(text)]
        found = self._read.sources(self._prints(decoded), now)
        if before and piece and not found:
            decoded = decodings(before + piece)
            if found := self._read.sources(self._prints(decoded), now):
                gone = self._prints(decodings(before))
                found = {name: new for name, held in found.items() if len(new := held[~np.isin(held, gone)])}
        most_first = sorted(found, key=lambda source: (-len(found[source]), source))
        return [
            self._described(source, found[source], decoded) if place < _MOST_QUOTED else Find(source)
            for place, source in enumerate(most_first)
        ]

    def expire(self, now: float, most: int | None = None) -> None:
        self._names.expire(now, most and most // 8)
        self._own.expire(now, most and most // 8)
        self._read.expire(now, most and most - len(self._names) - len(self._own))

    def _at(self, site: str, prints: Prints) -> Prints:
        return prints ^ self._hash.of_names([site])

    def _prints(self, decoded: list[Decoded]) -> Prints:
        return self._hash.of_outgoing("\n".join(one.text for one in decoded))

    def _described(self, source: str, held: Prints, decoded: list[Decoded]) -> Find:
        def count(text: str) -> int:
            return len(np.intersect1d(self._hash.of_outgoing(text), held))

        best = max(decoded, key=lambda one: (count(one.text), "%" not in one.text))
        # Redacted before it is cut: half a card number is no longer seen as one.
        text = redact_text(best.text)
        while len(text) > LONGEST_QUOTE:
            half = (len(text) + _OVERLAP) // 2
            text = max(text[:half], text[-half:], key=count)
        printable = " ".join("".join(one if one.isprintable() else " " for one in text).split())
        return Find(source, best.encoding, printable if count(text) else None)


def _spelling(address: str) -> str:
    """Markdown escapes these three, and a browser supplies an empty path's slash."""
    for mark in "() ":
        address = address.replace(mark, f"%{ord(mark):x}")
    return address + "/" if re.fullmatch(r"\w+://[^/?#]*", address) else address

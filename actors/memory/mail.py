"""A mail message as a memory item: its subject, who wrote to whom, and what is new in its text."""

import email
import email.policy
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from email.message import Message
from email.utils import getaddresses, parsedate_to_datetime
from html.parser import HTMLParser
from typing import Any

LONGEST_TEXT = 20_000
LONGEST_HEADER = 4000

_QUOTE_FOLLOWS = re.compile(r"^(?:-+ ?Original Message ?-+|On .{5,200}\s?wrote:[^\S\n]*\n\s*>)", re.MULTILINE)
_UNSEEN = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*hidden|(?:font-size|opacity)\s*:\s*0(?![.\d])", re.I
)
_NEVER_SHOWN = {"head", "script", "style", "template", "title"}
_VOID = {"area", "br", "col", "hr", "img", "input", "link", "meta", "wbr"}
_BREAKS = {"br", "div", "h1", "h2", "h3", "li", "p", "td", "tr"}


class Unreadable(Exception):
    """Its message says what the mail lacks."""


class _AsWritten(email.policy.Compat32):
    """The newer policy parses each header, fails on much real mail, and takes minutes over a long one."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        return _as_text(value[:LONGEST_HEADER].encode(errors="surrogateescape"), None)


def item_of(raw: bytes, folder: str, arrived: datetime | None = None) -> dict[str, Any] | None:
    """None for spam, trash and drafts, where the message says that it is such."""
    try:
        return _item(email.message_from_bytes(raw, policy=_AsWritten()), folder, arrived)
    except RecursionError:
        raise Unreadable("nests its parts or comments too deeply") from None
    except (ValueError, LookupError, TypeError):
        # The standard library's, for a name in an encoding that cannot be.
        raise Unreadable("has a damaged header") from None


def _item(message: Message, folder: str, arrived: datetime | None) -> dict[str, Any] | None:
    labels = {label.strip().lower() for label in _header(message, "X-Gmail-Labels").split(",")}
    if labels & {"spam", "trash", "drafts"} or _header(message, "X-IMAP"):
        return None
    if not (sent := _date(message) or arrived):
        raise Unreadable("has no date")
    people = [f"{role}: {names}" for role in ("From", "To", "Cc") if (names := _names(message, role))]
    files = [_decoded(name) for part in message.walk() if (name := part.get_filename())]
    lines = [*people, *([f"Attached: {', '.join(files)}"] if files else []), "", _body(message)]
    return {
        "source": "mail",
        "time": (sent if sent.tzinfo else sent.replace(tzinfo=UTC)).isoformat(),
        "title": _header(message, "Subject")[:1000] or "(no subject)",
        "text": "\n".join(lines).strip()[:LONGEST_TEXT],
        "namespace": f"mail/{'Sent' if 'sent' in labels else folder}",
        "key": _header(message, "Message-ID")[:500] or None,
    }


def _header(message: Message, name: str) -> str:
    raw = next((str(value) for key, value in message.raw_items() if key.lower() == name.lower()), "")
    written = raw[:LONGEST_HEADER].encode(errors="surrogateescape")
    return _decoded(_as_text(written, message.get_content_charset()))


def _decoded(header: str) -> str:
    text = " ".join(header.split())
    # As plain text, since the parsers for addresses and dates fail on much real mail.
    return str(email.policy.default.header_factory("Subject", text)) if "=?" in text else text


def _date(message: Message) -> datetime | None:
    for text in (_header(message, "Date"), _header(message, "Received").rpartition(";")[2]):
        for read in (parsedate_to_datetime, datetime.fromisoformat):
            try:
                return read(text.strip())
            except (ValueError, OverflowError):
                continue
    return None


def _names(message: Message, role: str) -> str:
    """Memory keeps no email address, so those without a name are left for the hub to mask."""
    return ", ".join(name or address for name, address in getaddresses([_header(message, role)])[:10])


def _texts(part: Message) -> Iterator[Message]:
    """Not those that are attached, nor those of an attached message."""
    if part.get_content_disposition() == "attachment":
        return
    if part.get_content_maintype() == "text":
        yield part
    elif part.get_content_maintype() == "multipart" and isinstance(inner := part.get_payload(), list):
        # What follows the first of related parts is that one's pictures and styles.
        for one in inner[: 1 if part.get_content_subtype() == "related" else None]:
            yield from _texts(one) if isinstance(one, Message) else ()


def _body(message: Message) -> str:
    for kind in ("plain", "html"):
        part = next((part for part in _texts(message) if part.get_content_subtype() == kind), None)
        if part is None or not isinstance(content := part.get_payload(decode=True), bytes):
            continue
        text = _as_text(content, part.get_content_charset()).replace("\r\n", "\n")
        text = _QUOTE_FOLLOWS.split(shown_text(text) if kind == "html" else text)[0]
        lines = (" ".join(line.split()) for line in text.split("\n") if not re.match(">(?!From )", line))
        if text := "\n".join(line.removeprefix(">") for line in lines if line):
            return text
    return ""


def _as_text(content: bytes, charset: str | None) -> str:
    # Mail often names no charset, or a narrower one than it uses.
    wider = {"gb2312": "gb18030", "shift_jis": "cp932", "iso-8859-1": "cp1252"}
    for encoding in (wider.get(charset or "", charset or "utf-8"), "utf-8"):
        try:
            return content.decode(encoding)
        except (LookupError, ValueError):
            continue
    return content.decode("cp1252", "replace")


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._hiding: list[str] = []

    def parse_marked_section(self, i: int, report: int = 1) -> int:
        """As a browser does. Python asserts that it knows the word after `<![`."""
        return self.parse_bogus_comment(i)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        named = dict(attrs)
        hidden = tag in _NEVER_SHOWN or "hidden" in named or _UNSEEN.search(named.get("style") or "")
        quoted = tag == "blockquote" and ("gmail_quote" in (named.get("class") or "") or "type" in named)
        if tag not in _VOID and (self._hiding[-1:] == [tag] or (not self._hiding and (hidden or quoted))):
            self._hiding.append(tag)
        if tag in _BREAKS:
            self.parts.append("\n")

    def handle_endtag(self, tag: str) -> None:
        if self._hiding[-1:] == [tag]:
            self._hiding.pop()
        if tag in _BREAKS:
            self.parts.append("\n")

    def handle_data(self, data: str) -> None:
        if not self._hiding:
            self.parts.append(data.replace("\n", " "))


def shown_text(markup: str) -> str:
    reader = _Reader()
    # Not closed: after a tag or comment that never ends, that would try again from each later `<`.
    reader.feed(f"{markup}<br>")
    return "".join(reader.parts)

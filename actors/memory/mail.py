"""A mail message as a memory item: its subject, who wrote to whom, and what is new in its text."""

import email
import email.policy
import re
from datetime import UTC, datetime
from email.message import EmailMessage
from email.utils import getaddresses, parsedate_to_datetime
from html.parser import HTMLParser
from typing import Any

LONGEST_TEXT = 20_000

_QUOTE_FOLLOWS = re.compile(r"^(?:-+ ?Original Message ?-+|On .{5,200}\s?wrote:\s*\n\s*>)", re.MULTILINE)
_UNSEEN = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*hidden|(?:font-size|opacity)\s*:\s*0(?![.\d])", re.I
)
_NEVER_SHOWN = {"head", "script", "style", "template", "title"}
_VOID = {"area", "br", "col", "hr", "img", "input", "link", "meta", "wbr"}
_BREAKS = {"br", "div", "h1", "h2", "h3", "li", "p", "td", "tr"}


class Unreadable(Exception):
    """Its message says what the mail lacks."""


def item_of(raw: bytes, folder: str, arrived: datetime | None = None) -> dict[str, Any] | None:
    """None for spam, trash and drafts, where the message says that it is such."""
    message = email.message_from_bytes(raw, policy=email.policy.default)
    labels = {label.strip().lower() for label in _header(message, "X-Gmail-Labels").split(",")}
    if labels & {"spam", "trash", "drafts"} or _header(message, "X-IMAP"):
        return None
    if not (sent := _date(message) or arrived):
        raise Unreadable("has no date")
    people = [f"{role}: {names}" for role in ("From", "To", "Cc") if (names := _names(message, role))]
    files = [name for part in message.walk() if (name := part.get_filename())]
    lines = [*people, *([f"Attached: {', '.join(files)}"] if files else []), "", _body(message)]
    return {
        "source": "mail",
        "time": (sent if sent.tzinfo else sent.replace(tzinfo=UTC)).isoformat(),
        "title": _header(message, "Subject")[:1000] or "(no subject)",
        "text": "\n".join(lines).strip()[:LONGEST_TEXT],
        "namespace": f"mail/{'Sent' if 'sent' in labels else folder}",
        "key": _header(message, "Message-ID")[:500] or None,
    }


def _header(message: EmailMessage, name: str) -> str:
    raw = next((str(value) for key, value in message.raw_items() if key.lower() == name.lower()), "")
    text = " ".join(_as_text(raw.encode(errors="surrogateescape"), message.get_content_charset()).split())
    # As plain text, since the parsers for addresses and dates fail on much real mail.
    return str(email.policy.default.header_factory("Subject", text)) if "=?" in text else text


def _date(message: EmailMessage) -> datetime | None:
    for text in (_header(message, "Date"), _header(message, "Received").rpartition(";")[2]):
        for read in (parsedate_to_datetime, datetime.fromisoformat):
            try:
                return read(text.strip())
            except (ValueError, OverflowError):
                continue
    return None


def _names(message: EmailMessage, role: str) -> str:
    """Memory keeps no email address, so those without a name are left for the hub to mask."""
    return ", ".join(name or address for name, address in getaddresses([_header(message, role)])[:10])


def _body(message: EmailMessage) -> str:
    for kind in ("plain", "html"):
        if not (part := message.get_body((kind,))) or not isinstance(
            content := part.get_payload(decode=True), bytes
        ):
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
    reader.feed(markup)
    reader.close()
    return "".join(reader.parts)

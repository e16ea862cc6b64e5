"""The text of a file, redacted: plain text, Markdown, HTML, PDF or mail. Blocks, and trusts nothing in it."""

import codecs
import io
import logging
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from html import unescape
from typing import Literal

from actors.agents.rendering import well_formed
from actors.memory.mail import item_of, shown_text
from actors.privacy.redaction import redact_text

LONGEST_TEXT = 400_000
MOST_PAGES = 500
MOST_MAILS = 200
MOST_MEMORY = 2 * 2**30

Kind = Literal["pdf", "mail", "html", "text"]

_KINDS = "Text, Markdown, HTML, PDF and mail can be read."
_HEADER = re.compile(rb"^(from|to|subject|date|received|message-id|mime-version|return-path):", re.I | re.M)
_NEXT_MAIL = re.compile(rb"^From \S+ .*\d\d:\d\d.*\n(?=[\w-]+:)", re.MULTILINE)
_MARKUP = re.compile(
    r"\s*(<\?xml[^>]*>\s*)?(<!--.{0,500}?-->\s*)*<(!doctype html|html|head|body)\b", re.I | re.S
)
_TITLE = re.compile(r"<title[^>]{0,200}>([^<]{1,1000})", re.IGNORECASE)
_CHARSET = re.compile(r"charset\s*=\s*[\"']?([\w-]{1,40})", re.IGNORECASE)
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f\ufeff]")
_ENCODINGS = "cp1252 utf_16 utf_16_le utf_16_be utf_32 cp1251 cp932 gb18030 cp950 cp949"


class Unreadable(Exception):
    """Its message says why, for the person."""


@dataclass
class Text:
    """A file has one, and a mailbox one for each message."""

    text: str
    title: str | None = None
    time: str | None = None


@dataclass
class Reading:
    texts: list[Text] = field(default_factory=list)
    unreadable: str | None = None
    note: str | None = None
    """What was left out, or guessed."""
    may_keep: bool = False
    """It is a PDF that was read to its end, and no secret was found in it."""


def kind_of(name: str, mime_type: str, content: bytes) -> Kind:
    """By what it holds, since servers and people mislabel files."""
    start, name = content[:4096].removeprefix(codecs.BOM_UTF8), name.lower()
    if re.match(rb"\s*%PDF-", start) or (b"%PDF-" in start[:1024] and b"%%EOF" in content[-1024:]):
        return "pdf"
    headers = {found.lower() for found in _HEADER.findall(re.split(rb"\n\r?\n", start.lstrip())[0])}
    said_to_be_mail = name.endswith((".eml", ".mbox")) or mime_type.startswith("message/")
    if headers and (said_to_be_mail or _NEXT_MAIL.match(start) or headers & {b"received", b"message-id"}):
        return "mail"
    return "html" if name.endswith((".html", ".htm", ".xhtml")) or "html" in mime_type else "text"


def read(name: str, mime_type: str, content: bytes) -> Reading:
    reading, kind = Reading(), kind_of(name, mime_type, content)
    try:
        if not content.strip():
            raise Unreadable("The file is empty.")
        if kind == "mail":
            found = list(_mails(content, reading))
        else:
            found = [_pdf(content, reading) if kind == "pdf" else _written(kind, mime_type, content, reading)]
        unchanged = _keep(found, reading)
    except Unreadable as why:
        return Reading(unreadable=str(why))
    reading.may_keep = kind == "pdf" and unchanged and not reading.note
    return reading


def read_confined(name: str, mime_type: str, content: bytes) -> Reading:
    """For a process of its own: a small PDF can unpack to any size."""
    if sys.platform == "linux":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    return read(name, mime_type, content)


def _keep(found: list[Text], reading: Reading) -> bool:
    """Whether redaction left it all as it was."""
    room, unchanged = LONGEST_TEXT, True
    for one in found:
        # Cut after redacting, since half a card number is no longer seen as one.
        written = _CONTROLS.sub("", well_formed(one.text[: room + 2000])).strip()
        text = redact_text(written)
        unchanged &= text == written
        if text:
            reading.texts.append(
                Text(text[:room], one.title and redact_text(well_formed(one.title)), one.time)
            )
        if (room := room - len(text)) < 0 or len(one.text) > LONGEST_TEXT + 2000:
            reading.note = f"Only its first {LONGEST_TEXT:,} characters were read."
            break
    if not reading.texts:
        raise Unreadable("The file shows no text. Pictures and scans are not read.")
    return unchanged


def _written(kind: Kind, mime_type: str, content: bytes, reading: Reading) -> Text:
    declared = _CHARSET.search(f"{mime_type} {content[:2048].decode('latin-1') if kind == 'html' else ''}")
    text = re.sub(r"\r\n?", "\n", _decoded(content, declared and declared[1], reading)).lstrip("\ufeff")
    if kind != "html" and not _MARKUP.match(text):
        return Text(text)
    title = _TITLE.search(text)
    lines = (" ".join(line.split()) for line in shown_text(text).split("\n"))
    return Text("\n".join(filter(None, lines)), title and " ".join(unescape(title[1]).split()))


def _decoded(content: bytes, declared: str | None, reading: Reading) -> str:
    for encoding in filter(None, ("utf-8", declared)):
        with suppress(LookupError, ValueError):
            if _is_text(text := content.decode(encoding)):
                return text
    from charset_normalizer import from_bytes

    if not (guess := from_bytes(content, cp_isolation=_ENCODINGS.split()).best()) or not _is_text(str(guess)):
        raise Unreadable(f"This kind of file cannot be read. {_KINDS}")
    if not guess.encoding.startswith("utf"):
        reading.note = f"It is not UTF-8, and was read as {guess.encoding}."
    return str(guess)


def _is_text(text: str) -> bool:
    start = text[:20_000].rstrip("\0\x1a")
    return len(_CONTROLS.findall(start)) <= 1 + len(start) // 100


def _pdf(content: bytes, reading: Reading) -> Text:
    import pypdf

    # Its warnings quote the file.
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        document = pypdf.PdfReader(io.BytesIO(content))
        if document.is_encrypted and not document.decrypt(""):
            raise Unreadable("The PDF needs a password.")
        pages: list[str] = []
        size = 0
        for page in document.pages:
            if len(pages) >= MOST_PAGES or size > LONGEST_TEXT:
                reading.note = f"Only its first {len(pages)} pages were read."
                break
            pages.append(page.extract_text())
            size += len(pages[-1])
        filled = (document.get_form_text_fields() or {}).items()
    except Unreadable:
        raise
    except Exception:
        raise Unreadable("The PDF is damaged, or is too large when unpacked.") from None
    if blank := sum(not page.strip() for page in pages):
        reading.note = reading.note or f"{blank} of its {len(pages)} pages show no text, and were not read."
    return Text("\n\n".join([*pages, *(f"{name}: {value}" for name, value in filled if value)]))


def _mails(content: bytes, reading: Reading) -> Iterator[Text]:
    content = content.removeprefix(codecs.BOM_UTF8).lstrip()
    mails = _NEXT_MAIL.split(content)[1:] if _NEXT_MAIL.match(content) else [content]
    if len(mails) > MOST_MAILS:
        reading.note = (
            f"Only its first {MOST_MAILS} messages were read. `pillion import-mail` takes them all."
        )
    for raw in mails[:MOST_MAILS]:
        if item := item_of(raw, "", datetime.now(UTC)):
            yield Text(item["text"], item["title"], item["time"])

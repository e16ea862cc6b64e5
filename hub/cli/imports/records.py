"""The rows of a text file, whatever its encoding and separator: CSV, JSON Lines or JSON."""

import csv
import html
import io
import json
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Any

from hub.cli.imports.sizes import check_text, within_limit
from hub.cli.terminal import Problem, tell

_NAMES = {
    "url": "url uri link address titleurl pageurl href navigatedtourl webaddress 网址 アドレス",
    "time": """time timeusec timestamp datetime visittime visitedat visitedon visited lastvisittime
        lastvisited visitdate when zeit 时间 日時""",
    "date": "date datum day 日期 日付",
    "title": "title pagetitle name titel titre titulo 标题 タイトル",
    "text": "text content body excerpt",
    "opener": "opener referrer referer",
}
_FIELDS = {name: field for field, names in _NAMES.items() for name in names.split()}
_FENCE = re.compile(r"\A\s*(?:```|//).*|```\s*\Z")
_SEPARATORS = ",;\t|"
_LINES_ABOVE_HEADER = 50
_ENCODINGS = "cp1252 utf_16 utf_16_le utf_16_be utf_32 cp1251 cp932 gb18030 cp950 cp949"


@dataclass(frozen=True)
class Record:
    place: str
    """Where it is, for a message: "line 7"."""
    fields: dict[str, Any]
    fault: str | None = None


def decoded(content: bytes, encoding: str | None) -> str:
    try:
        text = content.decode(encoding or "utf-8")
        # UTF-16 of plain letters is valid UTF-8 too.
        if encoding or "\0" not in text[:4]:
            return text.replace("\ufeff", "").replace("\0", "").rstrip("\x1a")
    except LookupError:
        raise Problem(f"There is no encoding named {encoding}.") from None
    except UnicodeError as error:
        if encoding:
            raise Problem(f"The file is not in {encoding}: {error}.") from None
    from charset_normalizer import from_bytes

    if not (guess := from_bytes(content, cp_isolation=_ENCODINGS.split()).best()):
        raise Problem("The file is not text in a known encoding. If it is text, name its --encoding.")
    if not guess.encoding.startswith("utf"):
        tell(f"The file is not UTF-8, and was read as {guess.encoding}. Name another with --encoding.")
    return str(guess).replace("\ufeff", "")


def records(text: str) -> list[Record]:
    # Blanked, so that the other lines keep their numbers.
    text = _FENCE.sub("", text) if text.lstrip().startswith(("```", "//")) else text
    start = text.lstrip()[:1]
    if not start:
        raise Problem("The file is empty.")
    if start.startswith("<"):
        raise Problem("The file is HTML or XML. In Google Takeout, choose JSON as the format.")
    check_text(text)
    if start.startswith(("{", "[")):
        try:
            return within_limit(_json_document(json.loads(text)))
        except (ValueError, RecursionError) as error:
            if not _has_json_lines(text):
                raise Problem(f"The file is not valid JSON: {error}.") from None
    return within_limit(_json_lines(text) if _has_json_lines(text) else _table(text))


@cache
def _field(name: str) -> str | None:
    """Of a heading such as " Visit Time (UTC)"."""
    plain = re.sub(r"\(.*\)|\[.*\]|utc\W*$|[\W_]", "", unicodedata.normalize("NFKC", name).lower())
    return _FIELDS.get(plain)


def _record(place: str, named: list[tuple[str, Any]]) -> Record:
    fields: dict[str, Any] = {}
    in_utc = False
    # "title" before "name".
    for name, value in sorted(named, key=lambda entry: entry[0].strip().lower() not in _NAMES):
        if (field := _field(name)) and field not in fields and value not in (None, ""):
            fields[field] = value.strip() if isinstance(value, str) else value
            in_utc |= field in ("time", "date") and "utc" in name.lower()
    date, time = fields.pop("date", None), fields.get("time")
    if date and (time is None or re.fullmatch(r"\d\d?:[\d:.]+ ?[\w.+:-]*", str(time))):
        fields["time"] = f"{date} {time}" if time else date
    return Record(place, fields | {"utc": in_utc})


def _object(place: str, value: Any) -> Record:
    return (
        _record(place, list(value.items()))
        if isinstance(value, dict)
        else Record(place, {}, "is not an object")
    )


def _json_document(value: Any) -> Iterator[Record]:
    if isinstance(value, dict) and not any(_field(name) == "url" for name in value):
        # Takeout's "Browser History", whose name is translated, and the API's "visits".
        lists = [entry for entry in value.values() if isinstance(entry, list)]
        if not lists:
            raise Problem('The JSON holds no list of visits, such as "Browser History" or "visits".')
        value = max(
            lists, key=lambda found: (bool(found) and "url" in _object("", found[0]).fields, len(found))
        )
    for number, entry in enumerate(value if isinstance(value, list) else [value], 1):
        if isinstance(entry, dict) and "header" in entry and "products" in entry:
            if "titleUrl" not in entry:
                continue
            entry = _activity(entry)
        yield _object(f"entry {number}", entry)


def _activity(entry: dict[str, Any]) -> dict[str, Any]:
    """Takeout's My Activity, which words each title as a sentence and wraps each address."""
    from urllib.parse import parse_qs, urlsplit

    url = str(entry["titleUrl"])
    if re.match(r"https?://www\.google\.[a-z.]+/url\?", url):
        url = parse_qs(urlsplit(url).query).get("q", [url])[0]
    title = re.sub(
        "^(?:Visited|Watched|Searched for|Viewed) ", "", html.unescape(str(entry.get("title", "")))
    )
    return {"url": url, "title": title, "time": entry.get("time")}


def _lines(text: str) -> Iterator[str]:
    """Not `splitlines`, which also breaks at characters that JSON may hold."""
    return io.StringIO(text, newline="")


def _has_json_lines(text: str) -> bool:
    return any(re.fullmatch(r'\s*\{\s*".*\},?\s*', line) for line in islice(_lines(text), 5))


def _json_lines(text: str) -> Iterator[Record]:
    for number, line in enumerate(_lines(text), 1):
        if (line := line.strip().removesuffix(",")) and not line.startswith(("#", "//")) and line not in "[]":
            try:
                yield _object(f"line {number}", json.loads(line, strict=False))
            except (ValueError, RecursionError):
                yield Record(f"line {number}", {}, "is not valid JSON")


def _table(text: str) -> Iterator[Record]:
    csv.field_size_limit(2**30)
    lines = list(_lines(text))
    at, separator, header = _header(lines)
    at += 1
    while at < len(lines):
        place = f"line {at + 1}"
        cells, length = _row(lines, at, separator)
        at += length
        if cells is None:
            yield Record(place, {}, "has a quotation mark that is not closed")
        elif any(cell.strip() for cell in cells[len(header) :]):
            yield Record(
                place, {}, f"has more cells than the header: put quotes around text with {separator!r}"
            )
        elif any(cell.strip() for cell in cells) and cells != header and not cells[0].startswith("#"):
            yield _record(place, list(zip(header, cells, strict=False)))


def _row(lines: list[str], at: int, separator: str) -> tuple[list[str] | None, int]:
    """Its cells and its number of lines. A stray quotation mark must not swallow the rows below."""
    following = (lines[place] for place in range(at, len(lines)))
    reader = csv.reader(following, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        return (None if lines[at].count('"') % 2 else _cells(lines[at], separator)), 1


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _header(lines: list[str]) -> tuple[int, str, list[str]]:
    lacking = "url and time"
    for at, line in enumerate(lines[:_LINES_ABOVE_HEADER]):
        for separator in _SEPARATORS:
            cells = _cells(line, separator)
            fields = {"time" if field == "date" else field for field in map(_field, cells)}
            if {"url", "time"} <= fields:
                return at, separator, cells
            if len(cells) > 1 and fields & {"url", "time"}:
                lacking = "time" if "url" in fields else "url"
    raise Problem(
        f"The file is not JSON, and has no CSV header with a column named {lacking}. "
        "A history needs url and time, and may have title and text."
    )

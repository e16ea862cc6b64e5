"""Where mail is read from: an mbox file, or folders on an IMAP server. Neither is ever changed."""

import ipaddress
import os
import re
import ssl
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date, datetime
from email.utils import parsedate_to_datetime
from pathlib import Path
from typing import Any, NamedTuple, TextIO
from urllib.parse import unquote, urlsplit

import click

from hub.cli.terminal import Problem

PASSWORD_VARIABLE = "PILLION_IMAP_PASSWORD"
# Text comes before attachments.
MOST_BYTES = 2**19
_FETCHED_AT_ONCE = 50
_TIMEOUT_SECONDS = 60
_LONGEST_SEPARATOR = 400
_SEPARATOR = re.compile(rb"From \S+ +(.*\d:\d\d.*\d{4}.*)|From [-\s]*$")
_HEADER = re.compile(rb"[!-9;-~]+:")


class Mail(NamedTuple):
    place: str
    folder: str
    raw: bytes
    arrived: datetime | None


class Refused(Problem):
    """By the server, which will say the same again."""


class Mbox:
    def __init__(self, path: Path) -> None:
        self._path = path / "mbox" if (path / "mbox").is_file() else path
        self._folder = path.stem
        self._read: tuple[int, int] | None = None
        self._reading: tuple[int, int] | None = None

    def unread(self) -> Iterator[Mail]:
        """All of it whenever it has changed, since a mail program may have rewritten it."""
        try:
            stat = self._path.stat()
            self._reading = (stat.st_size, stat.st_mtime_ns)
            if self._reading != self._read:
                with self._path.open(encoding="latin-1") as file:
                    yield from self._messages(_lines(file))
        except OSError as error:
            raise Problem(f"{self._path} cannot be read: {error.strerror}.") from None

    def done(self) -> None:
        self._read = self._reading

    def _messages(self, lines: Iterator[bytes]) -> Iterator[Mail]:
        """Not `mailbox.mbox`, which opens the file for writing and splits at any "From " in a text."""
        raw, arrived, start = bytearray(), None, 0
        for number, line in enumerate(lines, 1):
            line = line.removeprefix(b"\xef\xbb\xbf")
            if len(line) <= _LONGEST_SEPARATOR and (separator := _SEPARATOR.match(line)):
                if raw:
                    yield Mail(f"line {start}", self._folder, bytes(raw), arrived)
                raw, arrived, start = bytearray(), _arrival(separator[1]), number
            elif not start and line.strip() and not _HEADER.match(line):
                raise Problem(f'{self._path} is not an mbox file: it does not start with a "From " line.')
            elif len(raw) < MOST_BYTES and (raw or line.strip()):
                raw += line
                start = start or number
        if raw:
            yield Mail(f"line {start}", self._folder, bytes(raw), arrived)


def _lines(file: TextIO) -> Iterator[bytes]:
    """Of a line that is longer than a message may be, only the start."""
    while line := file.readline(MOST_BYTES):
        yield line.encode("latin-1")
        while len(line) == MOST_BYTES and not line.endswith("\n"):
            line = file.readline(MOST_BYTES)


def _arrival(text: bytes | None) -> datetime | None:
    with suppress(ValueError):
        return parsedate_to_datetime((text or b"").decode("latin-1"))
    return None


class Imap:
    def __init__(self, address: str, *, with_sent: bool, since: date | None) -> None:
        try:
            parts = urlsplit(address)
            self._port = parts.port
        except ValueError:
            raise Problem("The address should look like imaps://USER@HOST/FOLDER.") from None
        if not parts.hostname or not parts.username:
            raise Problem("The address should name a user and a host: imaps://USER@HOST/FOLDER.")
        self._host, self._user, self._tls = parts.hostname, unquote(parts.username), parts.scheme == "imaps"
        self._password = unquote(parts.password or "") or _password(self._user)
        self._named = unquote(parts.path.strip("/"))
        self._with_sent = with_sent or not self._named
        self._since = since
        self._client: Any = None
        self._folders: list[str] = []
        self._read: dict[tuple[str, int], int] = {}
        """The highest UID, by folder and UIDVALIDITY."""
        self._reading: dict[tuple[str, int], int] = {}

    def unread(self) -> Iterator[Mail]:
        with self._explained():
            if not self._client:
                self._connect()
            for folder in self._folders:
                yield from self._unread_in(folder)

    def done(self) -> None:
        """What `unread` gave has been stored."""
        self._read |= self._reading

    def _unread_in(self, folder: str) -> Iterator[Mail]:
        key = folder, self._client.select_folder(folder, readonly=True)[b"UIDVALIDITY"]
        last = self._read.get(key, 0)
        criteria = ["UID", f"{last + 1}:*", *(["SINCE", self._since] if self._since else [])]
        # "N:*" includes the last message, even if that is below N.
        uids = sorted(uid for uid in self._client.search(criteria) if uid > last)
        for start in range(0, len(uids), _FETCHED_AT_ONCE):
            asked = uids[start : start + _FETCHED_AT_ONCE]
            for uid, parts in self._client.fetch(
                asked, [f"BODY.PEEK[]<0.{MOST_BYTES}>", "INTERNALDATE"]
            ).items():
                if raw := parts.get(b"BODY[]<0>") or parts.get(b"BODY[]"):
                    yield Mail(f"{folder}, message {uid}", folder, raw, parts.get(b"INTERNALDATE"))
        self._reading[key] = max(uids, default=last)

    def _connect(self) -> None:
        from imapclient import IMAPClient

        context = ssl.create_default_context()
        client = IMAPClient(
            self._host, self._port, ssl=self._tls, ssl_context=context, timeout=_TIMEOUT_SECONDS
        )
        client.normalise_times = False
        if not self._tls and not _is_loopback(self._host):
            if not client.has_capability("STARTTLS"):
                raise Problem(
                    f"{self._host} offers no encryption, so the password was not sent: use imaps://."
                )
            client.starttls(context)
        client.login(self._user, self._password)
        first = self._named or "INBOX"
        if not client.folder_exists(first):
            names = ", ".join(name for _, _, name in client.list_folders()[:30])
            raise Problem(f"There is no folder {first} on {self._host}. It has: {names}.")
        sent = client.find_special_folder(rb"\Sent") if self._with_sent else None
        self._client, self._folders = client, list(dict.fromkeys(filter(None, (first, sent))))

    @contextmanager
    def _explained(self) -> Iterator[None]:
        from imapclient.exceptions import IMAPClientError, LoginError

        try:
            yield
        except LoginError:
            raise Refused(
                f"{self._host} refused the user name or the password. It may need an app password."
            ) from None
        except ssl.SSLCertVerificationError as error:
            raise Problem(
                f"The certificate of {self._host} is not trusted: {error.verify_message}."
            ) from None
        except (OSError, IMAPClientError) as error:
            self._client = None
            raise Problem(f"Mail cannot be read from {self._host}: {error}.") from None


def _password(user: str) -> str:
    if password := os.environ.get(PASSWORD_VARIABLE):
        return password
    if not sys.stdin.isatty():
        raise Problem(
            f"Give the password in {PASSWORD_VARIABLE}, or run this in a terminal to be asked for it."
        )
    return str(click.prompt(f"Password for {user}", hide_input=True, err=True))


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"

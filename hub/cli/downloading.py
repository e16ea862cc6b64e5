"""A large answer of the hub's, on its way to a file."""

import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPException, HTTPResponse
from pathlib import Path
from typing import IO

from hub.cli.link import Link, Refusal
from hub.cli.terminal import Problem

CHUNK_BYTES = 2**18


def fetch(link: Link, path: str) -> HTTPResponse:
    connection = link.connect(timeout=None)
    try:
        connection.request("GET", path, headers={"Authorization": f"Bearer {link.admin_key}"})
        response = connection.getresponse()
        if response.status != 200:
            raise Refusal(response.status, json.loads(response.read()))
    except (OSError, HTTPException, ValueError):
        raise Problem("The hub went away before it answered.") from None
    return response


def copy(response: HTTPResponse, out: IO[bytes]) -> None:
    while response.length:
        try:
            chunk = response.read(CHUNK_BYTES)
        except (OSError, HTTPException):
            chunk = b""
        if not chunk:
            raise Problem("The hub went away before the file was whole.")
        out.write(chunk)


@contextmanager
def saving(target: Path) -> Iterator[IO[bytes]]:
    """Readable by the owner alone, and never half written over an earlier file."""
    try:
        if target.exists() and not target.is_file():
            with target.open("wb") as device:
                yield device
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=target.parent, prefix=".pillion.", delete=False) as unfinished:
            try:
                yield unfinished
                unfinished.flush()
                os.fsync(unfinished.fileno())
                unfinished.close()
                Path(unfinished.name).replace(target)
            finally:
                Path(unfinished.name).unlink(missing_ok=True)
    except OSError as error:
        raise Problem(f"{target} cannot be written: {error.strerror}.") from None

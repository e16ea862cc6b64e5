"""The other end of `sideline`: runs the functions that the hub sends, and ends when the hub does."""

import os
import pickle
import struct
import sys
import threading
import traceback
from pathlib import Path
from queue import Queue
from typing import BinaryIO

HEADER = struct.Struct("!I")
NICENESS = 3

_replies: BinaryIO | None = None
_replying = threading.Lock()


def framed(message: object) -> bytes:
    content = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return HEADER.pack(len(content)) + content


def report(progress: object) -> None:
    """Tells the hub how a running function is getting on."""
    _reply("report", progress)


def serve() -> None:
    global _replies
    _replies = os.fdopen(os.dup(1), "wb")
    # Whatever a library prints must not pass for a reply.
    os.dup2(2, 1)
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    jobs = Queue[bytes](1)
    threading.Thread(target=_listen, args=(jobs,), daemon=True).start()
    while True:
        try:
            _reply("value", pickle.loads(jobs.get())())
        except Exception as error:
            # Its own text may quote a page.
            place = traceback.extract_tb(error.__traceback__)[-1]
            _reply("failure", f"{type(error).__name__} at {Path(place.filename).name}:{place.lineno}")


def _listen(jobs: Queue[bytes]) -> None:
    while len(header := sys.stdin.buffer.read(HEADER.size)) == HEADER.size:
        jobs.put(sys.stdin.buffer.read(HEADER.unpack(header)[0]))
    os._exit(0)


def _reply(kind: str, value: object) -> None:
    if _replies:
        with _replying:
            try:
                _replies.write(framed((kind, value)))
                _replies.flush()
            except BrokenPipeError:
                os._exit(0)


if __name__ == "__main__":
    # Under its own name, so that the functions find the same `report`.
    from actors.memory.recall import sideline_child

    sideline_child.serve()

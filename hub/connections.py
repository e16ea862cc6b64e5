"""How many connections the hub holds, and what one more is told."""

import json
import sys
from contextlib import suppress

import trio

MOST_CONNECTIONS = 9000
_OTHER_FILES = 512
"""Left for the databases, which must be able to open a file however many callers there are."""
_FAREWELL_SECONDS = 1


def room_for_connections() -> int:
    """Raises the process's limit on open files as far as is needed and allowed. Shells start it at 1,024."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MOST_CONNECTIONS + _OTHER_FILES
    if 0 <= soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(wanted, hard) if hard >= 0 else wanted, hard))
    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return min(MOST_CONNECTIONS, max(soft - _OTHER_FILES, soft // 2)) if soft >= 0 else MOST_CONNECTIONS


async def turn_away(stream: trio.SocketStream, limit: int) -> None:
    message = f"The hub has {limit:,} connections, which is its limit. Try again shortly."
    body = json.dumps({"error": {"code": "RATE_LIMITED", "message": message}})
    head = "HTTP/1.1 429 \r\nconnection: close\r\ncontent-type: application/json"
    with trio.move_on_after(_FAREWELL_SECONDS), suppress(trio.BrokenResourceError):
        await stream.send_all(f"{head}\r\ncontent-length: {len(body)}\r\n\r\n{body}".encode())
        # Closing with the request unread would reset the connection, and lose the answer.
        await stream.receive_some()

"""How a command reaches the running hub: through its API, with the address and keys in the data folder.

It uses only the standard library, which loads in a fraction of the time that an HTTP library takes.
"""

import json
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from hub.cli.folder import HUB_FILE, read_object
from hub.cli.terminal import Problem

TIMEOUT_SECONDS = 100


class NoHub(Problem):
    def __init__(self, data: Path) -> None:
        super().__init__(
            f"No hub is running on the data folder {data}: start one with `pillion up` or `pillion serve`."
        )


class Refusal(Problem):
    def __init__(self, status: int, body: Any) -> None:
        error = body.get("error") if isinstance(body, dict) else None
        message = error.get("message") if isinstance(error, dict) else None
        super().__init__(str(message or f"The hub answered with HTTP status {status}."))
        self.status = status


@dataclass(frozen=True)
class Link:
    data: Path
    url: str
    key: str
    admin_key: str

    @classmethod
    def find(cls, data: Path) -> "Link":
        found = read_object(data / HUB_FILE)
        fields = [found.get(name) for name in ("url", "key", "adminKey")]
        if not all(isinstance(field, str) for field in fields):
            raise NoHub(data)
        return cls(data, *map(str, fields))

    def connect(self, timeout: float | None = TIMEOUT_SECONDS) -> HTTPConnection:
        try:
            connection = HTTPConnection(urlsplit(self.url).netloc, timeout=timeout)
            connection.connect()
        except (OSError, ValueError, HTTPException):
            raise NoHub(self.data) from None
        return connection

    def ask(
        self,
        method: str,
        path: str,
        body: object = None,
        *,
        admin: bool = True,
        timeout: float = TIMEOUT_SECONDS,
    ) -> Any:
        headers = {
            "Authorization": f"Bearer {self.admin_key if admin else self.key}",
            "Content-Type": "application/json",
        }
        connection = self.connect(timeout)
        try:
            connection.request(method, path, None if body is None else json.dumps(body).encode(), headers)
            response = connection.getresponse()
            answer = json.loads(response.read())
        except (OSError, HTTPException):
            raise Problem(
                "The hub went away before it answered: what was asked may have been done."
            ) from None
        except ValueError:
            raise NoHub(self.data) from None
        finally:
            connection.close()
        if response.status >= 400:
            raise Refusal(response.status, answer)
        return answer

    def call(self, tool: str, arguments: object) -> dict[str, Any]:
        """With the write key."""
        return dict(
            self.ask("POST", "/v1/actions/call", {"name": tool, "arguments": arguments}, admin=False)[
                "output"
            ]
        )

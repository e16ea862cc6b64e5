"""The browser that a message names."""

from typing import TYPE_CHECKING

from actors.agents.caller import Caller
from actors.faults import not_found

if TYPE_CHECKING:
    from actors.hub import Hub


def with_browser(hub: "Hub", caller: Caller, session_id: str | None) -> Caller:
    if session_id:
        raise not_found("browser: you have no browser session with this id.")
    return caller

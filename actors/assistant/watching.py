"""What ends an answer from outside, also while it only waits for its model."""

from typing import TYPE_CHECKING

import trio

from actors.assistant.answer import Answering
from actors.faults import RequestFault

if TYPE_CHECKING:
    from actors.hub import Hub

UNHEARD_SECONDS = 10
CHECK_SECONDS = 1


async def watch(hub: "Hub", collection_id: str, answering: Answering) -> None:
    """Stop in a browser of the person's, the end of its session or its key, a caller that never read."""
    caller, collection, began = answering.steps.caller, hub.collection(collection_id), trio.current_time()
    stopped = {browser.id for browser in collection.browsers if browser.state.stopped}
    with hub.changes.listening(lambda place_id: True) as listener:
        while True:
            before, stopped = (
                stopped,
                {browser.id for browser in collection.browsers if browser.state.stopped},
            )
            try:
                if hub.permit(caller, "reach").is_person and stopped - before:
                    answering.stop("You pressed Stop.", "STOPPED_BY_USER")
            except RequestFault as fault:
                answering.stop(fault.message, fault.code)
            if answering.steps.browser_gone:
                answering.stop("The side panel or the browser was closed.", "BROWSER_DISCONNECTED")
            if not answering.heard.is_set() and trio.current_time() > began + UNHEARD_SECONDS:
                answering.stop("Its caller left.")
            with trio.move_on_after(CHECK_SECONDS):
                await listener.next()

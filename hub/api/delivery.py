"""Finds out whether a response reached its caller, as far as TCP can tell.

It did not if the caller had closed its end before the write, or resets the connection after it, which
its system does when it closes with the response unread.
"""

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from actors.effects.delivery import Delivery
from hub.server import peer_of


async def delivering(app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
    """Serves one request, with its `Delivery` in `scope["delivery"]`."""
    delivery, peer = Delivery(), peer_of(scope)
    peer.on_reset = None
    # A caller that has all it needs may leave while the write is still returning, so this is read before it.
    listened = False

    def report() -> None:
        if delivery.arrived is None:
            delivery.report(listened and not peer.was_reset)
            peer.on_reset = lambda: delivery.report(False)

    async def watched(message: Message) -> None:
        nonlocal listened
        if message.get("body"):
            listened = delivery.answered and not peer.has_left()
        await send(message)
        if message["type"] == "http.response.body" and not message.get("more_body"):
            report()

    try:
        await app({**scope, "delivery": delivery}, receive, watched)
    finally:
        report()

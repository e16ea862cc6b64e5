"""What one collection can do to the others. Each runs until it is cancelled."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

import trio

from bench.load.crowd import Person
from bench.rig.serving import Refused

FLOODING_CONNECTIONS = 50
DEAF_CONNECTIONS = 50


async def nobody(url: str, person: Person) -> None:
    await trio.sleep_forever()


async def _on_many(count: int, work: Callable[[], Awaitable[None]]) -> None:
    async with trio.open_nursery() as nursery:
        for _ in range(count):
            nursery.start_soon(work)


async def flooding(url: str, person: Person) -> None:
    async def flood() -> None:
        async with person.line(url) as line:
            while True:
                with suppress(Refused):
                    await line.call("browser_click", {"elementRef": 1})

    await _on_many(FLOODING_CONNECTIONS, flood)


async def deaf_browser(url: str, person: Person) -> None:
    """Long commands fill its socket, and then the hub's outbox."""

    async def fill() -> None:
        async with person.line(url) as line:
            while True:
                await line.call("browser_fill", {"elementRef": 1, "value": "x" * 50_000, "timeoutMs": 100})
                await trio.sleep(0.1)

    person.browsers[0].reading = False
    await _on_many(4, fill)


async def deaf_caller(url: str, person: Person) -> None:
    """It sends request after request on each connection, and reads no answer."""

    async def ask() -> None:
        async with person.line(url) as line:
            with suppress(trio.BrokenResourceError):
                while True:
                    await line.send("GET", "/v1/actions/tools")

    await _on_many(DEAF_CONNECTIONS, ask)


NEIGHBOURS = {
    "none": nobody,
    "a collection that floods": flooding,
    "a browser that stops reading": deaf_browser,
    "a caller that never reads": deaf_caller,
}


async def time_stops(url: str, person: Person, milliseconds: list[float]) -> None:
    """From the extension's word of Stop until the caller of a waiting action has its answer."""
    browser = person.browsers[0]
    browser.answering = False

    async def stop(pressed: list[float]) -> None:
        await browser.commanded.wait()
        pressed.append(trio.current_time())
        await browser.set_stopped(True)

    async with person.line(url) as line:
        while True:
            await browser.set_stopped(False)
            await trio.sleep(1.2)
            browser.commanded, pressed = trio.Event(), list[float]()
            async with trio.open_nursery() as nursery:
                nursery.start_soon(stop, pressed)
                answer = await line.call("browser_observe_page", {})
            assert answer["error"]["code"] == "CANCELLED", answer
            milliseconds.append((trio.current_time() - pressed[0]) * 1000)

"""Kills the hub at random moments under load."""

import random
from pathlib import Path

import trio

from bench.load.crowd import settle_in
from bench.load.ledger import Ledger
from bench.rig.serving import Served, serving
from bench.rig.up import NO_RATE_LIMITS


async def open_ledgers(hub: Served, count: int) -> list[Ledger]:
    ledgers = [Ledger(await settle_in(hub, f"p{number}")) for number in range(count)]
    for ledger in ledgers:
        await ledger.pair_memory(hub)
    return ledgers


async def set_to_work(hub: Served, nursery: trio.Nursery, ledgers: list[Ledger]) -> None:
    for ledger in ledgers:
        await nursery.start(ledger.person.browsers[0].run, hub.url)
        nursery.start_soon(ledger.write, hub)


async def kill_often(data: Path, kills: int, seed: int) -> tuple[list[Ledger], list[str]]:
    """Gives what was acknowledged, and what of it was missing at the end."""
    chance, ledgers = random.Random(seed), list[Ledger]()
    for _ in range(kills):
        async with serving(data, NO_RATE_LIMITS) as hub, trio.open_nursery() as nursery:
            ledgers = ledgers or await open_ledgers(hub, 3)
            ledgers[0].wrote = trio.Event()
            await set_to_work(hub, nursery, ledgers)
            with trio.fail_after(60):
                await ledgers[0].wrote.wait()
            await trio.sleep(chance.uniform(0.2, 1.5))
            hub.process.kill()
            await hub.process.wait()
            # Answers that were on their way count too.
            nursery.cancel_scope.relative_deadline = 0.1
    async with serving(data, NO_RATE_LIMITS) as hub:
        return ledgers, [kind for ledger in ledgers for kind in await ledger.lost(hub)]

"""A real hub on a real data folder, with a fake browser and the start-up keys."""

from contextlib import asynccontextmanager
from dataclasses import replace

import trio
from trio.testing import wait_all_tasks_blocked as settle

from actors import wire
from actors.agents.caller import Caller
from actors.hub import open_hub
from tests.fake_browser import FakeBrowser, claim_body


class Pending:
    """A call that is under way."""

    def __init__(self):
        self.answer = None
        self.seconds = None
        self.scope = trio.CancelScope()
        self.done = trio.Event()

    async def result(self):
        await self.done.wait()
        return self.answer


class World:
    def __init__(self, hub, nursery, keys):
        self.hub = hub
        self.nursery = nursery
        self.keys = keys
        self.agent = Caller(hub.authenticate(keys.key))
        self.admin = Caller(hub.authenticate(keys.admin_key))

    async def pair(self, profile="profile-1", caller=None):
        code = await self.hub.browsers.pairing_code(caller or self.admin)
        return await self.connect((await self.hub.browsers.claim(claim_body(code.code, profile))).token)

    async def connect(self, token, journal_id=None):
        browser = FakeBrowser(token)
        browser.journal_id = journal_id or browser.journal_id
        first = await self.nursery.start(browser.attach, self.hub)
        browser.id = first.browser_id if isinstance(first, wire.Welcome) else None
        return browser

    async def key(self, scope="write", **fields):
        made = await self.hub.keys.create(self.admin, {"name": "Other", "scope": scope} | fields)
        return Caller(self.hub.authenticate(made.key), collection=made.collections[0])

    async def second_collection(self):
        agent = await self.key(collections=["sam"])
        admin = replace(self.admin, collection="sam")
        await self.hub.settings.change(admin, {"enabled": True})
        return agent, await self.pair("sam", admin)

    async def set(self, **patch):
        return await self.hub.settings.change(self.admin, patch)

    async def call(self, tool, caller=None, /, **arguments):
        return await self.hub.call(caller or self.agent, f"browser_{tool}", arguments)

    async def task(self, caller=None, /, **arguments):
        return (await self.call("start_task", caller, **{"goal": "Buy a mug"} | arguments)).data["taskId"]

    async def begin(self, tool, caller=None, /, **arguments):
        """Starts a call, and lets it get as far as it can without time passing."""
        pending = Pending()

        async def run():
            began = trio.current_time()
            with pending.scope:
                pending.answer = await self.call(tool, caller, **arguments)
            pending.seconds = trio.current_time() - began
            pending.done.set()

        self.nursery.start_soon(run)
        await settle()
        return pending

    async def click(self, caller=None, /, **arguments):
        return await self.begin("click", caller, **{"elementRef": 1} | arguments)


def verdict(answer):
    return (answer.error.code if answer.error else "ok", answer.verification)


@asynccontextmanager
async def open_world(folder, limits=None, earlier=None):
    """With `earlier`, the same keys and browser after a restart."""
    async with open_hub(folder, limits) as hub, trio.open_nursery() as nursery:
        world = World(hub, nursery, await hub.keys.start_up(earlier and earlier.keys))
        if earlier:
            world.browser = await world.connect(earlier.browser.token)
        else:
            await world.set(enabled=True)
            world.browser = await world.pair()
        yield world
        nursery.cancel_scope.cancel()

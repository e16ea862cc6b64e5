"""An executor that polls, and whoever runs actions on it."""

import json

import trio

from tests.hub.running import until

BASE = "/api/v1/browser"


class Script:
    def __init__(self, hub, session_id):
        self.hub, self.id, self.path = hub, session_id, f"{BASE}/sessions/{session_id}"

    async def poll(self):
        response = await self.hub.request("GET", f"{self.path}/actions?once=true", self.hub.key)
        assert response.is_success, response.text
        blocks = [block.split("\n") for block in response.text.split("\n\n") if block.startswith("event")]
        assert all(name == "event: action" for name, _ in blocks)
        return [json.loads(data.removeprefix("data: ")) for _, data in blocks]

    async def next(self):
        (self.action,) = await until(self.poll)
        return self.action

    async def post(self, **report):
        return await self.hub.ask("POST", f"{BASE}/actions/{self.action['id']}", report, self.hub.key)

    async def run(self, tool, **args):
        return await self.hub.ask("POST", f"{self.path}/run", {"tool": tool, "args": args}, self.hub.key)

    async def does(self, tool, report=None, **args):
        """Runs an action and reports on it. With `report` false it takes the action and stays silent."""

        async def serve():
            await self.next()
            if report is not False:
                await self.post(**report or {"ok": True})

        async with trio.open_nursery() as nursery:
            nursery.start_soon(serve)
            return await self.run(tool, **args)

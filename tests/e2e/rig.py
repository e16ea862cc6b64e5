"""An agent and a person at one running Pillion."""

import re
from contextlib import asynccontextmanager

import httpx2
import trio

from actors.agents.settings import AgentSettings
from bench.rig.checkout import ORDER, STEPS
from tests.e2e.cdp import connect, until
from tests.hub.running import RunningHub

EXTENSION = "chrome-extension://mgdepiiinilmnlegojpknebofcfnphmi"
UNASKED = {"medium": "allow", "high": "allow", "sensitiveSites": True}


def code(answer):
    return answer.get("error", {}).get("code")


def ref(text, line):
    """The ref on the one line of an outline, or of `changes`, that holds this text."""
    (found,) = [match for match in re.finditer(r"\[(\d+)\] (.*)", text) if line in match[2]]
    return int(found[1])


class Pending:
    """A call that is still under way."""

    def __init__(self):
        self.done = trio.Event()

    async def answer(self):
        with trio.fail_after(30):
            await self.done.wait()
        return self.value


class Agent:
    """Calls tools over REST, in a task of its own."""

    def __init__(self, rig, key, task_id=None):
        self.rig, self.key, self.task_id = rig, key, task_id
        self.irreversible = True

    async def call(self, tool, **arguments):
        if self.task_id and tool not in ("status", "start_task"):
            arguments = {"taskId": self.task_id, **arguments}
        reply = await self.rig.http.post(
            "/v1/actions/call",
            params={"irreversible": "1"} if self.irreversible else {},
            headers={"Authorization": f"Bearer {self.key}"},
            json={"name": f"browser_{tool}", "arguments": arguments},
        )
        assert reply.status_code == 200, reply.text
        return reply.json()["output"]

    async def ok(self, tool, **arguments):
        """The `data` of a call that must succeed."""
        answer = await self.call(tool, **arguments)
        assert answer["ok"], answer
        return answer.get("data", {})

    def begin(self, tool, **arguments):
        pending = Pending()

        async def run():
            pending.value = await self.call(tool, **arguments)
            pending.done.set()

        self.rig.nursery.start_soon(run)
        return pending

    async def visit(self, body, **page):
        """Opens a page with this body, and gives its outline."""
        return (await self.ok("navigate", url=self.rig.site.page(body, **page)))["outline"]

    async def page(self):
        """The current tab, for judging by the page's own state."""
        (tab,) = [tab for tab in (await self.ok("tabs", action="list"))["tabs"] if tab.get("current")]
        worker = await self.rig.worker()
        target = await worker.eval(
            f"chrome.debugger.getTargets().then(all => all.find(t => t.tabId === {tab['tabId']}).id)"
        )
        return await self.rig.cdp.attach_to(target)

    async def eval(self, expression):
        return await (await self.page()).eval(expression)


class Rig:
    def __init__(self, up, site, http, cdp, nursery):
        self.up, self.site, self.http, self.cdp, self.nursery = up, site, http, cdp, nursery
        self.agents = []

    async def admin(self, method, path, body=None):
        headers = {"Authorization": f"Bearer {self.up.ready['adminKey']}"}
        reply = await self.http.request(method, path, headers=headers, json=body)
        assert reply.is_success, reply.text
        return reply.json() if reply.content else None

    async def settings(self, **patch):
        return await self.admin("PATCH", "/v1/agents/settings", patch)

    async def reset_settings(self, **patch):
        # Tests share a key, and the guard on data going out remembers what the earlier ones read.
        defaults = AgentSettings(enabled=True, ask_before_data_out=False).model_dump(exclude={"locked_to"})
        await self.settings(**{**defaults, **patch})

    async def agent(self, key=None, **task):
        agent = Agent(self, key or self.up.ready["key"])
        agent.task_id = (await agent.ok("start_task", **{"goal": "Try the browser", **task}))["taskId"]
        self.agents.append(agent)
        return agent

    async def approval(self):
        """Waits for the one open question."""
        (approval,) = (await self.admin("GET", "/v1/approvals?wait=15"))["approvals"]
        return approval

    async def decide(self, decision):
        approval = await self.approval()
        await self.admin("POST", f"/v1/approvals/{approval['id']}", {"decision": decision})
        return approval

    async def worker(self):
        return await self.cdp.attach(f"{EXTENSION}/worker.js")

    async def surface(self, name):
        """One of the extension's pages that is open already, such as ask.html."""
        return await self.cdp.attach(f"{EXTENSION}/{name}")

    async def panel(self):
        """The side panel's page, in a window of its own."""
        return await self.cdp.open(f"{EXTENSION}/panel.html", newWindow=True)

    @property
    def hub(self):
        """As the MCP clients' set-up takes it."""
        ready = self.up.ready
        return RunningHub(self.up.data, ready["url"], ready["key"], ready["adminKey"], self.http)

    async def tab_id(self, page):
        worker = await self.worker()
        return await worker.eval(
            f"chrome.debugger.getTargets().then(all => all.find(t => t.id === '{page.target_id}').tabId)"
        )

    async def popup(self):
        """The toolbar's popup, over the window in front."""
        worker = await self.worker()
        await worker.eval("chrome.action.openPopup()")
        return await self.surface("popup.html")

    async def online(self):
        async def probe():
            return (await self.admin("GET", "/v1/actions/tools"))["providers"]["browser"]["online"]

        await until(probe, 40)


@asynccontextmanager
async def open_rig(up, site):
    async with (
        httpx2.AsyncClient(base_url=up.ready["url"], timeout=100, trust_env=False) as http,
        connect(up.profile) as cdp,
        trio.open_nursery() as nursery,
    ):
        yield Rig(up, site, http, cdp, nursery)
        nursery.cancel_scope.cancel()


async def check_out(call, shop, before_paying=()):
    """The shop's checkout, through any client's way to call a tool. Gives every answer."""
    steps = [("browser_navigate", {"url": shop.url}), *STEPS[:-2], *before_paying, *STEPS[-2:]]
    answers = []
    for name, arguments in steps:
        answers.append(await call(name, arguments))
        assert answers[-1]["ok"], answers[-1]
    assert shop.orders == [ORDER]
    return answers


@asynccontextmanager
async def saying_yes(rig):
    """A person who allows all that they are asked. Yields the questions."""
    asked = []

    async def answer():
        while True:
            for approval in (await rig.admin("GET", "/v1/approvals?wait=30"))["approvals"]:
                asked.append(approval)
                await rig.admin("POST", f"/v1/approvals/{approval['id']}", {"decision": "task"})

    async with trio.open_nursery() as nursery:
        nursery.start_soon(answer)
        yield asked
        nursery.cancel_scope.cancel()

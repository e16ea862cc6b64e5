"""An agent's way to the site tools, and to what the person sees of them."""

from tests.e2e.cdp import until


async def use(agent, tool, **arguments):
    reply = await agent.rig.http.post(
        "/v1/actions/call",
        params={"irreversible": "1"} if agent.irreversible else {},
        headers={"Authorization": f"Bearer {agent.key}"},
        json={"name": tool, "arguments": {"taskId": agent.task_id, **arguments}},
    )
    return reply.json()["output"]


async def used(agent, tool, **arguments):
    answer = await use(agent, tool, **arguments)
    assert answer["ok"], answer
    return answer["data"]


async def mapped(agent, url, count):
    """The site's endpoints, once there are so many."""

    async def probe():
        endpoints = (await used(agent, "domain_interface", url=url)).get("endpoints", [])
        return len(endpoints) >= count and endpoints

    return await until(probe, 3)


async def drafted_and_saved(agent, name, **more):
    draft = await used(agent, "procedure_draft")
    await used(agent, "procedure_save", name=name, description="As it was done.", **draft | more)
    return draft

from bench.rig.site import redirect
from tests.e2e.rig import code


async def test_agents_stay_out_of_the_console_that_the_person_is_signed_in_to(rig, agent):
    link = (await rig.admin("POST", "/v1/members/me/link"))["link"]
    console = await rig.cdp.open(link)
    await console.wait("!!document.querySelector('nav')")
    await console.close()
    await rig.settings(sensitiveSites=True)
    origin = link.partition("/console")[0]
    page, keys = f"{origin}/console/access", f"{origin}/v1/keys"

    detour = rig.site.route("/detour", redirect(page))
    for url in (page, keys, page.replace("localhost", "127.0.0.1"), detour):
        assert code(await agent.call("navigate", url=url)) == "POLICY_BLOCKED", url

    # Another port of localhost is the same site, so the browser would send the cookie from there.
    await agent.visit(f'<a href="{page}">Console</a><iframe src="{page}"></iframe>', host="localhost")
    read = f"fetch('{keys}', {{ credentials: 'include' }}).then((answer) => answer.status, () => 'refused')"
    assert await agent.eval(read) == "refused"
    assert "Sign out" not in (await agent.ok("observe_page"))["outline"]
    assert code(await agent.call("import", url=keys)) == "POLICY_BLOCKED"
    clicked = await agent.call("click", locator={"text": "Console"})
    assert "POLICY_BLOCKED" in (code(clicked), code(looked := await agent.call("observe_page")))
    assert "Sign out" not in f"{clicked} {looked}"

"""What may happen while a question is open. Nothing runs but what the person said yes to."""

import pytest
import trio

from bench.rig.site import redirect
from tests.e2e.cdp import until
from tests.e2e.rig import code
from tests.e2e.test_stop import resumed

PAST_THE_WAIT_FOR_A_PAGE = 6
LEAVING = "/account/unsubscribe"


@pytest.fixture
async def following(rig, agent):
    """A click whose redirect waits for the person."""
    await rig.settings(high="ask")
    rig.site.page("Gone for good", LEAVING)
    await agent.visit(f"<a href={rig.site.route('/short', redirect(LEAVING))}>Here</a>")
    pending = agent.begin("click", locator={"role": "link"})
    await rig.approval()
    return pending


async def test_stop_drops_the_request_that_waits(rig, agent, following):
    panel = await rig.panel()
    try:
        await panel.press("[data-action=stop]")
        assert code(await following.answer()) == "CANCELLED"
    finally:
        await panel.press("[data-action=resume]")
        await until(lambda: resumed(rig))
    assert "link Here" in (await agent.ok("observe_page"))["outline"]
    assert rig.site.got(LEAVING) == []


async def test_the_tasks_end_drops_the_request_that_waits(rig, agent, following):
    await agent.ok("end_task", outcome="abandoned")
    assert not (await following.answer())["ok"]

    async def is_closed():
        return not await rig.cdp.targets(f":{rig.site.port}/")

    await until(is_closed)
    assert rig.site.got(LEAVING) == []


async def test_the_person_may_take_their_time_over_a_request_that_waits(rig, following):
    await trio.sleep(PAST_THE_WAIT_FOR_A_PAGE)
    assert not following.done.is_set()
    await rig.decide("allow")
    assert "Gone for good" in (await following.answer())["data"]["changes"]
    assert len(rig.site.got(LEAVING)) == 1


async def test_a_yes_to_a_drag_covers_only_the_place_that_was_named(rig, agent):
    await rig.settings(medium="ask")
    await agent.visit(
        "<button onmousedown='grabbed = true'>Report</button><p><button id=place>Archive</button>"
    )
    page = await agent.page()
    dragging = agent.begin("drag", locator={"name": "Report"}, toLocator={"css": "#place"})
    await rig.approval()
    await page.eval("place.textContent = 'Delete'")
    await rig.decide("allow")
    answer = await dragging.answer()
    assert not await page.eval("window.grabbed")
    assert (code(answer), answer["verification"]) == ("ELEMENT_NOT_FOUND", "not_run")


async def test_a_yes_to_a_reload_covers_only_the_page_that_was_named(rig, agent):
    rig.site.page("<form method=post action=/second></form>", "/first")
    rig.site.page("Second", "/second")
    await agent.visit("<form method=post action=/first><button>Next</button></form>")
    await agent.ok("click", locator={"role": "button"})
    page = await agent.page()
    await rig.settings(high="ask")
    reloading = agent.begin("navigate", history="reload")
    await rig.approval()
    await page.eval("document.forms[0].submit()")
    await page.wait("document.body?.innerText === 'Second'")
    await rig.decide("allow")
    answer = await reloading.answer()
    assert (code(answer), answer["verification"]) == ("USER_CONFIRMATION_REQUIRED", "not_run")
    assert len(rig.site.got("/second")) == 1

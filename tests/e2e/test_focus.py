"""On a real desktop, the person goes on typing while an agent works."""

import itertools

import pytest
import trio

from bench.rig.shop import open_shop
from bench.rig.up import NO_RATE_LIMITS, Up, running
from tests.e2e.cdp import until
from tests.e2e.desktop import open_desktop
from tests.e2e.rig import check_out, code, open_rig, saying_yes

LETTER = """<textarea autofocus></textarea>
<script>window.blurs = 0; addEventListener('blur', () => blurs++)</script>"""


@pytest.fixture(scope="module")
def desktop():
    with open_desktop() as opened:
        yield opened


@pytest.fixture(scope="module")
def visible(desktop, tmp_path_factory):
    with running(
        Up(tmp_path_factory.mktemp("visible") / "data", (), {**NO_RATE_LIMITS, **desktop.env})
    ) as up:
        yield up


async def in_front(desktop, title):
    async def probe():
        return (await desktop.front()).startswith(title)

    await until(probe)


async def write_letter(rig, desktop):
    letter = await rig.cdp.open(rig.site.page(LETTER, host="letters.example", title="My letter"))
    await letter.send("Page.bringToFront")
    await in_front(desktop, "My letter")
    await letter.press("textarea")
    await letter.wait("document.hasFocus() && (window.blurs = 0, true)")
    return letter


@pytest.mark.slow
async def test_the_person_keeps_focus_and_every_key_through_a_checkout(visible, desktop, site):
    async with open_rig(visible, site) as rig, saying_yes(rig) as asked:
        letter = await write_letter(rig, desktop)
        typed, working = [], True

        async def keep_typing():
            for number in itertools.takewhile(lambda _: working, range(2000)):
                typed.append(f"word{number} ")
                await desktop.xdotool("type", "--delay", "15", typed[-1])

        async with trio.open_nursery() as nursery:
            nursery.start_soon(keep_typing)
            agent = await rig.agent()
            terms = ("browser_click", {"locator": {"role": "link", "name": "Delivery terms"}})
            answers = await check_out(
                lambda name, given: agent.call(name[8:], **given), open_shop(site), [terms]
            )
            assert "newTabId" in answers[-3]["data"]
            await agent.visit("<button onclick=\"window.open('/terms')\">Open</button>")
            assert "newTabId" in await agent.ok("click", locator={"role": "button"})
            await agent.ok("end_task", outcome="done")
            working = False

        assert len(asked) >= 3
        assert len(typed) > 5
        await letter.wait(f"document.querySelector('textarea').value.endsWith('{typed[-1]}')")
        assert await letter.eval("[document.querySelector('textarea').value, blurs]") == ["".join(typed), 0]
        assert (await desktop.front()).startswith("My letter")
        await letter.close()


async def test_a_real_pop_up_works_and_gives_the_focus_back(visible, desktop, site):
    async with open_rig(visible, site) as rig, saying_yes(rig):
        letter = await write_letter(rig, desktop)
        site.page(
            "<button onclick=\"this.textContent = opener.document.title = 'Agreed'\">Next</button>", "/pop"
        )
        agent = await rig.agent()
        await agent.visit(
            "<button onclick=\"window.open('/pop', 'pop', 'width=400,height=300')\">Open</button>"
        )
        tab = (await agent.ok("click", locator={"role": "button"}))["newTabId"]
        await in_front(desktop, "My letter")
        await agent.ok("click", tabId=tab, locator={"role": "button"})
        assert (await agent.ok("observe_page"))["title"] == "Agreed"
        await in_front(desktop, "My letter")
        await agent.ok("end_task", outcome="done")
        await letter.close()


async def test_the_shortcut_is_stop(visible, desktop, site):
    async with open_rig(visible, site) as rig:
        await write_letter(rig, desktop)
        agent = await rig.agent()
        await agent.visit("Hello")
        waiting = agent.begin("wait_for", condition="text", text="Never")
        await desktop.xdotool("key", "alt+shift+s")
        assert code(await waiting.answer()) in ("CANCELLED", "STOPPED_BY_USER")
        assert code(await agent.call("observe_page")) == "STOPPED_BY_USER"
        await (await rig.panel()).press("[data-action=resume]")

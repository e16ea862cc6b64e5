"""The steps that every tool goes through. The shop's server says whether it did the work."""

import time
from dataclasses import dataclass, field

import trio

from bench.peers.tools import Pillion, Tool
from bench.rig.checkout import ADDRESS, CARD, NAME, ORDER, STEPS
from bench.rig.shop import Shop, open_shop
from bench.rig.site import Site

MOST_LOOKS = 50


@dataclass
class Visit:
    """What a model would have read, and the refs that it can take from that."""

    tool: Tool
    answers: list[str] = field(default_factory=list)
    on_this_page: list[str] = field(default_factory=list)

    def note(self, answer: str, new_page: bool = False) -> None:
        self.answers.append(answer)
        self.on_this_page = [answer] if new_page else [answer, *self.on_this_page]

    async def look(self, for_text: bool = False) -> None:
        self.note(await self.tool.look(for_text))

    async def ref(self, role: str, name: str, nth: int = 0) -> str:
        """Looks only if no answer has shown it: again and again, for a tool that answers before the page."""
        for _ in range(MOST_LOOKS):
            for answer in self.on_this_page:
                if ref := self.tool.find(answer, role, name, nth):
                    return ref
            await self.look()
        raise RuntimeError(f"{self.tool.name} never showed the {role} {name}: {self.answers[-1][:500]}")

    async def read(self, text: str) -> None:
        for _ in range(MOST_LOOKS):
            if any(text in answer for answer in self.on_this_page):
                return
            await self.look(for_text=True)
        raise RuntimeError(f"{self.tool.name} never showed {text!r}")


def _ms_since(start: float) -> float:
    return (time.perf_counter() - start) * 1000


def _confirm(tool: Tool, shop: Shop) -> None:
    if shop.orders != [ORDER]:
        raise RuntimeError(f"{tool.name} ordered {shop.orders}")


async def check_out(tool: Tool, site: Site, always_look: bool) -> tuple[float, list[str]]:
    """The time from the open shop to the confirmation read, and every answer, the opening's too."""
    shop, visit = open_shop(site), Visit(tool)
    visit.note(await tool.open(shop.url))
    start = time.perf_counter()

    async def arrive(answer: str, for_text: bool = False) -> None:
        visit.note(answer, new_page=True)
        if always_look:
            await visit.look(for_text)

    if always_look:
        await visit.look()
    basket = await visit.ref("link", "Basket")
    for nth in (0, 2):
        visit.note(await tool.click(await visit.ref("button", "Add to basket", nth)))
    await arrive(await tool.click(basket))
    await arrive(await tool.click(await visit.ref("link", "Go to checkout")))
    visit.note(await tool.fill(await visit.ref("textbox", "Full name"), NAME))
    visit.note(await tool.fill(await visit.ref("textbox", "Street address"), ADDRESS))
    visit.note(await tool.select(await visit.ref("combobox", "Delivery"), "Express"))
    visit.note(await tool.fill(await visit.ref("textbox", "Card number"), CARD))
    visit.note(await tool.click(await visit.ref("checkbox", "Gift wrap")))
    await arrive(await tool.click(await visit.ref("button", "Pay")), for_text=True)
    await visit.read("is on its way")
    took = _ms_since(start)
    _confirm(tool, shop)
    return took, visit.answers


async def check_out_in_a_batch(tool: Pillion, site: Site) -> float:
    shop = open_shop(site)
    await tool.open(shop.url)
    start = time.perf_counter()
    await tool.call("browser_batch", steps=[{"name": name, "arguments": given} for name, given in STEPS])
    took = _ms_since(start)
    _confirm(tool, shop)
    return took


async def click_that_posts(tool: Tool, site: Site) -> float:
    shop, visit = open_shop(site), Visit(tool)
    visit.note(await tool.open(shop.url))
    button = await visit.ref("button", "Add to basket")
    start = time.perf_counter()
    await tool.click(button)
    took = _ms_since(start)
    with trio.fail_after(5):
        while shop.basket != ["kettle"]:  # noqa: ASYNC110
            await trio.sleep(0.005)
    return took


async def look_at(tool: Tool, url: str, settle: float = 0.3) -> tuple[float, str]:
    await tool.open(url)
    # Outside the timing: lets every tool's browser finish with the page's missing pictures.
    await trio.sleep(settle)
    start = time.perf_counter()
    answer = await tool.look()
    return _ms_since(start), answer

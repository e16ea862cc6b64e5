"""Drives the extension's own pages as a person does, with real input."""

import json
from pathlib import Path

AXE = Path(__file__).parents[2] / "extensions/node_modules/axe-core/axe.min.js"
KEYS = {
    "Tab": (9, ""),
    "Enter": (13, "\r"),
    " ": (32, " "),
    "ArrowRight": (39, ""),
    "Escape": (27, ""),
    "Shift": (16, ""),
}


def element(selector):
    return f"document.querySelector({json.dumps(selector)})"


def elements(selector):
    return f"[...document.querySelectorAll({json.dumps(selector)})]"


class Surface:
    def __init__(self, page):
        self.page = page

    async def shows(self, text, within="body"):
        await self.page.wait(f"{element(within)}.innerText.includes({json.dumps(text)})")

    async def has(self, selector):
        await self.page.wait(f"!!{element(selector)}")

    async def texts(self, selector):
        await self.has(selector)
        return await self.page.eval(f"{elements(selector)}.map((found) => found.innerText)")

    async def click(self, selector):
        await self.page.press(selector)

    async def mouse(self, kind, point):
        await self.page.send("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **point)

    async def press(self, key):
        code, text = KEYS[key]
        for kind in ("keyDown", "keyUp"):
            await self.page.send(
                "Input.dispatchKeyEvent", type=kind, key=key, windowsVirtualKeyCode=code, text=text
            )

    async def fill(self, selector, text):
        await self.click(selector)
        await self.page.eval(f"{element(selector)}.select()")
        await self.page.send("Input.insertText", text=text)

    async def resize(self, width, height):
        await self.page.send(
            "Emulation.setDeviceMetricsOverride",
            width=width,
            height=height,
            deviceScaleFactor=1,
            mobile=False,
        )
        await self.page.wait(f"innerWidth === {width}")

    async def violations(self):
        """What axe finds, in both themes."""
        if not await self.page.eval("'axe' in window"):
            await self.page.eval(AXE.read_text() + ";0")
        # axe skips a button that is not armed, and misreads one that arms while it runs.
        await self.page.wait("!" + element(".answers [aria-disabled=true]"))
        found = []
        # Only colours differ between them.
        for theme, only in (("light", ""), ("dark", "runOnly: ['color-contrast', 'link-in-text-block']")):
            feature = {"name": "prefers-color-scheme", "value": theme}
            still = {"name": "prefers-reduced-motion", "value": "reduce"}
            await self.page.send("Emulation.setEmulatedMedia", features=[feature, still])
            run = f"axe.run({{ preload: false, resultTypes: ['violations'], {only} }})"
            for rule in await self.page.eval(f"{run}.then((run) => run.violations)"):
                found += [(theme, rule["id"], node["html"]) for node in rule["nodes"]]
        return found

    async def out_of_view(self, selector):
        """The matches that are not wholly in view, with nothing scrolled."""
        await self.has(selector)
        return await self.page.eval(f"""{elements(selector)}.filter((found) => {{
            const {{ left, top, right, bottom }} = found.getBoundingClientRect();
            const middle = (left + right) / 2;
            const edges = [[middle, top + 2], [middle, bottom - 2]];
            const seen = edges.every(([x, y]) => found.contains(document.elementFromPoint(x, y)));
            return !seen || left < 0 || right > innerWidth;
        }}).map((found) => found.outerHTML)""")

    async def scrolls_sideways(self):
        return await self.page.eval(
            "[...document.querySelectorAll('html, main')].some((box) => box.scrollWidth > box.clientWidth)"
        )

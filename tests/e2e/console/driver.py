"""Uses the console as a person does: by the words on its controls, with real input."""

import json
from contextlib import asynccontextmanager
from functools import partial

import trio

from hub.cli import chromium
from tests.e2e.cdp import connect
from tests.e2e.everyday_browser import running
from tests.e2e.surfaces import Surface

CONTROLS = "a[href], button, input, select, textarea, summary"
# A modal dialog makes the rest of the page inert.
IN_REACH = f"""[...(document.querySelector("dialog[open]") ?? document).querySelectorAll("{CONTROLS}")]
    .filter((control) => control.checkVisibility() && !control.matches(":disabled"))"""
NAME = """((control) => (control.ariaLabel ?? (control.labels?.[0] ?? control).textContent)
    .replace(/\\s+/g, " ").trim())"""
# What would show that markup ran, or that the page broke its own content security policy.
WATCH = """window.faults = [];
    addEventListener("error", (event) => faults.push(event.message));
    addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));"""


@asynccontextmanager
async def plain_browser(profile, *extra):
    """A Chromium that the hub did not start, with no extension yet."""
    extra = ["--remote-debugging-port=0", "--host-resolver-rules=MAP * 127.0.0.1", *extra]
    flags = chromium.flags(profile, headless=True, extra=extra)
    async with running([chromium.find(None), *flags]), connect(profile) as cdp:
        yield cdp


async def open_console(cdp, url, *, stranger=False):
    """`stranger` gives the tab cookies of its own."""
    context = await cdp.send("Target.createBrowserContext") if stranger else {}
    target = await cdp.send("Target.createTarget", url="about:blank", **context)
    page = await cdp.attach_to(target["targetId"])
    await page.send("Page.enable")
    await page.send("Page.addScriptToEvaluateOnNewDocument", source=WATCH)
    await page.send("Emulation.setFocusEmulationEnabled", enabled=True)
    await page.send("Page.navigate", url=url)
    console = Console(page)
    await console.has("h1")
    return console


class Console(Surface):
    async def find(self, name, within="body"):
        """A selector for the first control whose name begins so."""
        await self.page.wait(f"""(() => {{
            const found = {IN_REACH}.find((control) =>
                control.closest({json.dumps(within)}) && {NAME}(control).startsWith({json.dumps(name)}));
            document.querySelector("[data-found]")?.removeAttribute("data-found");
            return found?.toggleAttribute("data-found");
        }})()""")
        return "[data-found]"

    async def choose(self, name, within="body"):
        await self.click(await self.find(name, within))

    async def type(self, name, text):
        await self.fill(await self.find(name), text)

    async def select(self, name, value):
        """A native list's options are drawn by the browser, out of a page's reach."""
        found = f"document.querySelector({json.dumps(await self.find(name))})"
        await self.page.eval(
            f"{found}.value = {json.dumps(value)}; {found}.dispatchEvent(new Event('change'))"
        )

    async def go(self, name):
        await self.choose(name, "nav[aria-label=Pages]")
        await self.shows(name, "nav [aria-current]")
        await self.settled()

    async def visit(self, path):
        await self.page.eval(f"history.pushState(null, '', {json.dumps('/console' + path)})")
        await self.page.eval("dispatchEvent(new PopStateEvent('popstate'))")
        await self.settled()

    async def settled(self):
        """Until nothing is loading, and two frames have been the same."""
        await self.page.wait("""(async () => {
            const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done, 30)));
            await frame();
            const before = document.body.innerHTML;
            await frame();
            return before === document.body.innerHTML && !document.querySelector("[aria-busy=true]");
        })()""")

    async def lacks(self, text, within="body"):
        await self.page.wait(
            f"!document.querySelector({json.dumps(within)}).innerText.includes({json.dumps(text)})"
        )

    async def text(self):
        return await self.page.eval("document.body.innerText")

    async def controls(self, within="main"):
        inside = f"(control) => control.closest({json.dumps(within)})"
        return await self.page.eval(f"{IN_REACH}.filter({inside}).map({NAME})")

    async def faults(self):
        return await self.page.eval("faults")

    async def missed_by_keyboard(self):
        """The controls that Tab does not reach, or that show no focus. One radio stands for its group."""
        await self.press("Shift")
        count = await self.page.eval(f"""{{
            const stops = {IN_REACH}.filter((one) => one.type !== "radio" || one.checked);
            const ringed = (element) => element && getComputedStyle(element).outlineStyle !== "none";
            window.unreached = new Set(stops);
            window.noteFocus = ({{ target }}) => {{
                if ([target, target.closest("label, li, form")].some(ringed)) unreached.delete(target);
            }};
            addEventListener("focusin", noteFocus);
            document.activeElement.blur();
            stops[0].focus();
            stops.length + document.querySelectorAll("[tabindex='0']").length;
        }}""")
        tab = partial(
            self.page.send, "Input.dispatchKeyEvent", type="keyDown", key="Tab", windowsVirtualKeyCode=9
        )
        async with trio.open_nursery() as nursery:
            for _ in range(count - 1):
                nursery.start_soon(tab)
        await self.page.eval("removeEventListener('focusin', noteFocus); scrollTo(0, 0)")
        return await self.page.eval("[...unreached].map((one) => one.outerHTML)")

    async def add_authenticator(self):
        await self.page.send("WebAuthn.enable")
        options = {"protocol": "ctap2", "transport": "internal"}
        abilities = dict.fromkeys(("hasResidentKey", "hasUserVerification", "isUserVerified"), True)
        await self.page.send("WebAuthn.addVirtualAuthenticator", options=options | abilities)

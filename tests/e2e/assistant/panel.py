"""The real side panel, beside a tab of the person's."""

from contextlib import suppress

from tests.e2e.cdp import CdpError, until
from tests.e2e.console.driver import Console
from tests.e2e.rig import EXTENSION

SESSIONS = "/api/v1/browser/sessions"
LAST = ".messages > li:last-child"


class Panel(Console):
    def __init__(self, rig, page, tab):
        super().__init__(page)
        self.rig, self.tab, self.answers = rig, tab, 0

    @classmethod
    async def open(cls, rig, url):
        """From the popup, as a person does."""
        tab = await rig.cdp.open(url, newWindow=True)
        popup = Console(await rig.popup())
        with suppress(CdpError):  # The popup closes itself, sometimes before the click is acknowledged.
            await popup.click("[data-action=assistant]")
        return cls(rig, await rig.cdp.attach(f"{EXTENSION}/panel.html"), tab)

    async def sign_in(self):
        await self.has("[data-action=sign-in], .assistant")
        if await self.page.eval("!document.querySelector('.assistant')"):
            await self.click("[data-action=sign-in]")
        await self.has(".assistant")

    async def session(self):
        async def listed():
            return (await self.rig.admin("GET", SESSIONS))["sessions"]

        (session,) = await until(listed)
        return session["id"]

    async def say(self, text):
        await self.fill("textarea", text)
        await self.press("Enter")
        await self.begun()

    async def begun(self):
        self.answers += 1
        await self.page.wait(f"document.querySelectorAll('[data-role=assistant]').length === {self.answers}")

    async def ended(self, status="done"):
        """The answer's text."""
        await self.page.wait(f"document.querySelector('{LAST}').dataset.status !== 'answering'", 40)
        await self.has(".composer [type=submit]")
        seen, text = await self.page.eval(
            f"(l => [l.dataset.status, l.innerText])(document.querySelector('{LAST}'))"
        )
        assert seen == status, text
        return text

    async def asked(self, words, answer):
        await self.shows(words, ".waiting")
        await self.choose(answer, ".prompt")
        await self.lacks(words, ".waiting")

    async def new_chat(self):
        await self.click("[data-action=new-chat]")
        self.answers = 0

    async def close(self):
        await self.page.close()

        async def gone():
            return not (await self.rig.admin("GET", SESSIONS))["sessions"]

        await until(gone)

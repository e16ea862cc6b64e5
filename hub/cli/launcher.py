"""Keeps a browser running beside the hub, with the extensions loaded and paired."""

from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path

import trio

from actors.agents.caller import Caller
from actors.faults import RequestFault
from actors.hub import Hub
from actors.stamps import new_id
from hub.cli import chromium, greetings, unpacked
from hub.cli.browser_process import BrowserProcess
from hub.cli.folder import read_object, write_private
from hub.cli.terminal import Problem, tell

CONNECT_SECONDS = 60
# A survivor whose worker is asleep is woken by its alarm, every 30 seconds.
SURVIVOR_SECONDS = 35
GUIDE_AFTER_SECONDS = 8
RESTART_PAUSE_SECONDS = 1
MAX_RESTARTS = 5
RESTART_WINDOW_SECONDS = 120


@dataclass(frozen=True)
class BrowserChoice:
    program: str
    headless: bool
    arguments: tuple[str, ...]
    capture: str | None = None
    """The level to set. None leaves it as it is."""


class Launcher:
    def __init__(self, hub: Hub, url: str, data: Path, choice: BrowserChoice) -> None:
        self._hub = hub
        self._url = url
        self._choice = choice
        self._profile = data / "browser" / "profile"
        self._extension = data / "browser" / "extension"
        self._memory = data / "browser" / "memory-extension"
        self._record = data / "browser" / "process.json"
        self._build = ""
        self._run = new_id("r")
        self.process: BrowserProcess | None = None

    async def start(self) -> str:
        """Adopts a browser that survived, or starts one. Returns its id once the Agent extension connects."""
        chromium.check_reach(self._choice.program, self._extension)
        self._profile.parent.mkdir(mode=0o700, exist_ok=True)
        self._build = await trio.to_thread.run_sync(self._write_extensions)
        if browser_id := await self._adopt():
            return browser_id
        self._launch()
        return await self._first_connection()

    def _write_extensions(self) -> str:
        built = unpacked.built()
        agent = unpacked.write(built / "agent", self._extension, site_access=True)
        return agent + unpacked.write(built / "memory", self._memory)

    async def start_capture(self, admin: Caller, browser_id: str) -> None:
        """Returns once the Memory extension is connected, and captures at the level that was asked for."""
        capture, level = self._hub.capture, self._choice.capture
        if level and level != (await capture.settings(admin, browser_id)).level:
            try:
                await capture.change_settings(admin, browser_id, {"level": level})
            except RequestFault as fault:
                raise Problem(f"--capture was refused: {fault}") from None
            # Its answer to a new welcome is the proof that the level is in force.
            capture.hang_up(browser_id)

        async def online() -> str:
            await capture.online(browser_id)
            return browser_id

        by_hand = chromium.ignores_load_extension(self._choice.program)
        if await self._while_running(online, GUIDE_AFTER_SECONDS if by_hand else CONNECT_SECONDS):
            return
        missing = f"The Memory extension has not connected. {greetings.load_unpacked(str(self._memory))}"
        if not level or not self._choice.headless:
            tell(missing)
        if level and (self._choice.headless or not await self._while_running(online, float("inf"))):
            raise Problem("Nothing can be captured: the Memory extension did not connect.")

    async def _adopt(self) -> str | None:
        record = read_object(self._record)
        pid = record.pop("pid", None)
        if not isinstance(pid, int) or not (survivor := BrowserProcess(pid, self._profile)).running():
            return None
        self.process = survivor
        if record == self._made_of():
            self._offer_pairing()
            if browser_id := await self._connected(SURVIVOR_SECONDS):
                return browser_id
        tell("Starting the browser again: the one still running has another extension or mode, or is stuck.")
        await survivor.end()
        return None

    def _made_of(self) -> dict[str, object]:
        return {
            "extension": self._build,
            "program": self._choice.program,
            "headless": self._choice.headless,
            "arguments": list(self._choice.arguments),
        }

    def _offer_pairing(self) -> None:
        first_run = not (self._choice.headless or self._choice.capture)
        for folder in (self._extension, self._memory):
            secret = self._hub.browsers.pairing_secret()
            unpacked.write_bootstrap(folder, self._url, secret, run=self._run, firstRun=first_run)

    def _launch(self) -> None:
        self._offer_pairing()
        chromium.drop_stale_worker(self._profile, self._build)
        chromium.prepare_new_profile(self._profile)
        choice = self._choice
        flags = chromium.flags(
            self._profile, self._extension, self._memory, headless=choice.headless, extra=choice.arguments
        )
        try:
            self.process = BrowserProcess.start([choice.program, *flags], self._profile)
        except OSError as error:
            raise Problem(f"The browser {choice.program} could not be started: {error.strerror}.") from None
        write_private(self._record, {"pid": self.process.pid, **self._made_of()})

    async def _connected(self, seconds: float) -> str | None:
        return await self._while_running(lambda: self._hub.browsers.online(launched=True), seconds)

    async def _while_running(self, online: Callable[[], Awaitable[str]], seconds: float) -> str | None:
        """None when the time runs out or the browser ends first."""
        browser_id = None

        async def give_up_when_ended(process: BrowserProcess) -> None:
            await process.ended()
            nursery.cancel_scope.cancel()

        assert self.process is not None
        async with trio.open_nursery() as nursery:
            nursery.cancel_scope.relative_deadline = seconds
            nursery.start_soon(give_up_when_ended, self.process)
            browser_id = await online()
            nursery.cancel_scope.cancel()
        return browser_id

    async def _first_connection(self) -> str:
        assert self.process is not None
        branded = chromium.ignores_load_extension(self._choice.program)
        browser_id = await self._connected(GUIDE_AFTER_SECONDS if branded else CONNECT_SECONDS)
        if browser_id is None and not self._choice.headless and self.process.running():
            tell(
                "This browser has not loaded the extension by itself (Google Chrome never does). Once only:\n"
                "  1. Open chrome://extensions in the window that has just appeared.\n"
                "  2. Switch on Developer mode, and press Load unpacked.\n"
                f"  3. Choose {self._extension}\n"
                f"  4. For memory, do the same with {self._memory}"
            )
            browser_id = await self._connected(float("inf"))
        if browser_id:
            return browser_id
        if self.process.running():
            raise Problem(
                "The browser did not load the extension, as Google Chrome never does by itself: use Chromium "
                "(--browser PATH), or run once without --headless and follow the steps."
            )
        said = f" (it said: {words})" if (words := self.process.last_words()) else ""
        raise Problem(f"The browser {self._choice.program} ended before its extension connected{said}.")

    async def keep_running(self) -> None:
        """Starts the browser again after a crash. Returns when it is to stay closed."""
        restarts: deque[float] = deque(maxlen=MAX_RESTARTS)
        while self.process:
            await self.process.ended()
            await self.process.end()
            if not self._choice.headless and self.process.closed_on_purpose():
                tell("The browser was closed. The hub goes on; for the browser, restart `pillion up`.")
                return
            if len(restarts) == MAX_RESTARTS and trio.current_time() - restarts[0] < RESTART_WINDOW_SECONDS:
                tell("The browser keeps crashing, and stays closed. The hub goes on.")
                return
            restarts.append(trio.current_time())
            tell("The browser has crashed. Starting it again.")
            await trio.sleep(RESTART_PAUSE_SECONDS)
            try:
                self._launch()
            except Problem as problem:
                tell(f"{problem.message} The hub goes on.")
                return

    async def end(self) -> None:
        if self.process:
            await self.process.end()
            self._record.unlink(missing_ok=True)

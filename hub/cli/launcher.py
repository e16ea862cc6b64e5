"""Keeps a browser running beside the hub, with the extension loaded and paired."""

from collections import deque
from dataclasses import dataclass
from pathlib import Path

import trio

from actors.hub import Hub
from hub.cli import chromium, unpacked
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


class Launcher:
    def __init__(self, hub: Hub, url: str, data: Path, choice: BrowserChoice) -> None:
        self._hub = hub
        self._url = url
        self._choice = choice
        self._profile = data / "browser" / "profile"
        self._extension = data / "browser" / "extension"
        self._record = data / "browser" / "process.json"
        self._build = ""
        self.process: BrowserProcess | None = None

    async def start(self) -> str:
        """Adopts a browser that survived, or starts one. Returns its id once the extension is connected."""
        chromium.check_reach(self._choice.program, self._extension)
        self._profile.parent.mkdir(mode=0o700, exist_ok=True)
        self._build = await trio.to_thread.run_sync(
            lambda: unpacked.write(unpacked.built() / "agent", self._extension, site_access=True)
        )
        if browser_id := await self._adopt():
            return browser_id
        self._launch()
        return await self._first_connection()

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
        unpacked.write_bootstrap(self._extension, self._url, self._hub.browsers.pairing_secret())

    def _launch(self) -> None:
        self._offer_pairing()
        chromium.drop_stale_worker(self._profile, self._build)
        chromium.prepare_new_profile(self._profile)
        choice = self._choice
        flags = chromium.flags(
            self._profile, self._extension, headless=choice.headless, extra=choice.arguments
        )
        try:
            self.process = BrowserProcess.start([choice.program, *flags], self._profile)
        except OSError as error:
            raise Problem(f"The browser {choice.program} could not be started: {error.strerror}.") from None
        write_private(self._record, {"pid": self.process.pid, **self._made_of()})

    async def _connected(self, seconds: float) -> str | None:
        """None when the time runs out or the browser ends first."""
        browser_id = None

        async def give_up_when_ended(process: BrowserProcess) -> None:
            await process.ended()
            nursery.cancel_scope.cancel()

        assert self.process is not None
        async with trio.open_nursery() as nursery:
            nursery.cancel_scope.relative_deadline = seconds
            nursery.start_soon(give_up_when_ended, self.process)
            browser_id = await self._hub.browsers.online(launched=True)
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
                f"  3. Choose {self._extension}"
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

"""A real `pillion up`: hub, Chromium and the built extension."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

PILLION = (str(Path(sys.executable).with_name("pillion")),)
BROWSER_ARGUMENTS = (
    "--host-resolver-rules=MAP * 127.0.0.1",
    "--remote-debugging-port=0",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
)
NO_RATE_LIMITS = {"PILLION_CALLS_PER_SECOND": "10000", "PILLION_CALLS_PER_MINUTE": "600000"}


class Up:
    def __init__(
        self,
        data: Path,
        arguments: Sequence[str] = ("--headless",),
        env: Mapping[str, str] = NO_RATE_LIMITS,
        command: Sequence[str] = PILLION,
    ) -> None:
        self.data = data
        self.profile = data / "browser" / "profile"
        self.log = data.with_name(f"{data.name}.log")
        self.env = {**os.environ, **env, "PILLION_DATA": str(data)}
        self.ready: dict[str, Any] = {}
        """The line that `--json` prints."""
        browser = [f"--browser-arg={argument}" for argument in BROWSER_ARGUMENTS]
        self._command = [*command, "up", "--json", *browser, *arguments]
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        """Starts on a free port; after that, on the same one."""
        port = self.ready["url"].rsplit(":", 1)[1] if self.ready else "0"
        with self.log.open("ab") as log:
            self._process = subprocess.Popen(
                [*self._command, "--port", port],
                env=self.env,
                cwd=self.data.parent,
                stdout=subprocess.PIPE,
                stderr=log,
            )
        assert self._process.stdout
        with self._process.stdout as output:
            line = output.readline()
        if not line:
            raise RuntimeError(f"pillion up did not start:\n{self.log.read_text()}")
        self.ready = json.loads(line)

    def send_signal(self, which: signal.Signals) -> None:
        assert self._process
        self._process.send_signal(which)

    def end(self, how: signal.Signals = signal.SIGTERM) -> None:
        """After SIGKILL the browser lives on, as it does after any crash of the hub."""
        if self._process:
            self._process.send_signal(how)
            self._process.wait(30)
            self._process = None

    def browser_pid(self) -> int:
        """Another than in `ready`, once a crashed browser has been started again."""
        return int(json.loads((self.profile.parent / "process.json").read_text())["pid"])

    def close(self) -> None:
        orphaned = self._process is None or self._process.poll() is not None
        self.end()
        if orphaned and self.ready:
            with suppress(ProcessLookupError, FileNotFoundError):
                os.kill(self.browser_pid(), signal.SIGTERM)


@contextmanager
def running(up: Up) -> Iterator[Up]:
    try:
        up.start()
        yield up
    finally:
        up.close()

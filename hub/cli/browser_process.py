"""The process of the browser that `pillion up` owns: started by this hub, or left by one that crashed."""

import os
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import trio

from hub.cli.chromium import profile_flag

POLL_SECONDS = 0.25
GRACE_SECONDS = 5


@dataclass
class BrowserProcess:
    pid: int
    profile: Path
    child: subprocess.Popen[bytes] | None = None
    complaints: IO[bytes] | None = None

    @classmethod
    def start(cls, command: list[str], profile: Path) -> "BrowserProcess":
        """In a session of its own and with no pipe to the hub, so that it outlives the hub's crash."""
        # A file without a name: a browser's messages may hold addresses, and must not stay on disk.
        complaints = tempfile.TemporaryFile()  # noqa: SIM115
        child = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=complaints,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        return cls(child.pid, profile, child, complaints)

    def running(self) -> bool:
        if self.child:
            return self.child.poll() is None
        # An id alone proves nothing: the system may have given it to another program since.
        return f"{profile_flag(self.profile)} " in _command_line(self.pid)

    def closed_on_purpose(self) -> bool:
        if self.child:
            return self.child.returncode == 0
        # Chromium removes its lock when it ends in good order.
        return not (self.profile / "SingletonLock").is_symlink()

    def last_words(self) -> str:
        if self.complaints is None:
            return ""
        self.complaints.seek(max(0, self.complaints.seek(0, os.SEEK_END) - 2000))
        lines = self.complaints.read().decode(errors="replace").strip().splitlines()
        return lines[-1][-300:] if lines else ""

    async def ended(self, poll: float = POLL_SECONDS) -> None:
        while await trio.to_thread.run_sync(self.running):  # noqa: ASYNC110
            await trio.sleep(poll)

    async def end(self) -> None:
        """Asks first, so that the profile is saved. Cannot be cancelled."""
        with trio.CancelScope(shield=True):
            for forced in (False, True):
                if self.running():
                    self._signal(forced)
                with trio.move_on_after(GRACE_SECONDS):
                    await self.ended(poll=0.02)
        if self.complaints:
            self.complaints.close()

    def _signal(self, forced: bool) -> None:
        if sys.platform == "win32":
            command = ["taskkill", "/PID", str(self.pid), *(["/T", "/F"] if forced else [])]
            subprocess.run(command, capture_output=True)
            return
        with suppress(ProcessLookupError):
            if forced:
                os.killpg(self.pid, signal.SIGKILL)
            else:
                os.kill(self.pid, signal.SIGTERM)


def _command_line(pid: int) -> str:
    """Empty when there is no such process."""
    if sys.platform == "linux":
        try:
            return os.fsdecode(Path(f"/proc/{pid}/cmdline").read_bytes().replace(b"\0", b" "))
        except OSError:
            return ""
    command = ["ps", "-ww", "-o", "command=", "-p", str(pid)]
    if sys.platform == "win32":
        query = f"(Get-CimInstance Win32_Process -Filter 'ProcessId={pid}').CommandLine"
        command = ["powershell", "-NoProfile", "-Command", query]
    return subprocess.run(command, capture_output=True, text=True).stdout.replace('"', "")

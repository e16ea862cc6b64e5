"""A virtual screen with a window manager, and a keyboard to type on."""

import os
import subprocess
from contextlib import contextmanager

import trio


class Desktop:
    def __init__(self, display):
        self.env = {"DISPLAY": display}

    async def xdotool(self, *arguments):
        env = {**os.environ, **self.env}
        done = await trio.run_process(["xdotool", *arguments], env=env, capture_stdout=True, check=False)
        return done.stdout.decode().strip()

    async def front(self):
        return await self.xdotool("getactivewindow", "getwindowname")


@contextmanager
def _process(command, **options):
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process.stdout.readline().decode().strip()
        finally:
            process.terminate()


@contextmanager
def open_desktop(size="1440x900"):
    with _process(["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp"]) as number:
        desktop = Desktop(f":{number}")
        with _process(["openbox", "--startup", "echo ready"], env={**os.environ, **desktop.env}):
            yield desktop

"""A child process for long computations.

A thread would not do: while it holds Python's lock, each step of an agent's call waits up to 5 ms for it.
And a process that ends when it is idle gives its memory back.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

import trio

from actors.memory.recall import sideline_child
from actors.memory.recall.sideline_child import HEADER, framed

P = ParamSpec("P")
T = TypeVar("T")

_ROOT = str(Path(__file__).parents[3])


class SidelineError(Exception):
    """The function failed, or the process died. The message holds nothing of the arguments."""


@dataclass
class _Job:
    work: Callable[[], Any]
    done: trio.Event = field(default_factory=trio.Event)
    value: Any = None
    failure: str | None = "the process ended"


class Sideline:
    """Calls module-level functions, one at a time, in the order asked. The first call starts the process."""

    def __init__(self, idle_seconds: float, on_report: Callable[[Any], None] = lambda _: None) -> None:
        self._idle_seconds = idle_seconds
        self._on_report = on_report
        self._ask, self._jobs = trio.open_memory_channel[_Job](0)

    async def call(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Cancelling leaves a function that has begun to finish, and drops its result."""
        job = _Job(partial(function, *args, **kwargs))
        await self._ask.send(job)
        await job.done.wait()
        if job.failure:
            raise SidelineError(job.failure)
        value: T = job.value
        return value

    async def run(self) -> None:
        async for job in self._jobs:
            try:
                process = await _start()
            except OSError:
                job.done.set()
                continue
            try:
                await self._serve(process, job)
            finally:
                await _end(process)

    async def _serve(self, process: trio.Process, job: _Job | None) -> None:
        assert process.stdin
        assert process.stdout
        while job:
            try:
                await process.stdin.send_all(framed(job.work))
                while (message := await _receive(process.stdout))[0] == "report":
                    self._on_report(message[1])
                job.value, job.failure = (message[1], None) if message[0] == "value" else (None, message[1])
            except (trio.BrokenResourceError, EOFError):
                return
            finally:
                job.done.set()
            job = None
            with trio.move_on_after(self._idle_seconds):
                job = await self._jobs.receive()


async def _start() -> trio.Process:
    paths = os.pathsep.join(filter(None, (_ROOT, os.environ.get("PYTHONPATH"))))
    return await trio.lowlevel.open_process(
        # -P keeps the current folder's files from being imported.
        [sys.executable, "-P", "-m", sideline_child.__name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, "PYTHONPATH": paths, "OPENBLAS_NUM_THREADS": "1"},
        # Ctrl-C is for the hub, which then ends this.
        start_new_session=True,
    )


async def _end(process: trio.Process) -> None:
    with trio.CancelScope(shield=True):
        process.kill()
        await process.wait()
        for pipe in filter(None, (process.stdin, process.stdout)):
            await pipe.aclose()


async def _receive(stream: trio.abc.ReceiveStream) -> Any:
    (size,) = HEADER.unpack(await _exactly(stream, HEADER.size))
    return pickle.loads(await _exactly(stream, size))


async def _exactly(stream: trio.abc.ReceiveStream, size: int) -> bytearray:
    received = bytearray()
    while len(received) < size:
        if not (part := await stream.receive_some(min(size - len(received), 2**18))):
            raise EOFError
        received += part
    return received

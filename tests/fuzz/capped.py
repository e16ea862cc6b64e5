"""A hub under a cap on memory and on processor time, which can connect to one port of loopback only.

As a program, it is the `pillion` command with those caps.
"""

import json
import os
import re
import resource
import sys
import tempfile
import threading
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from subprocess import PIPE

MEMORY_BYTES = 1536 * 2**20
"""Of writable address space, which has each thread's stack in it. About a third is ever touched."""
STRAYED = "the hub tried to connect to"


def command(*arguments, seconds, port=0, memory=MEMORY_BYTES):
    return [sys.executable, __file__, str(memory), str(seconds), str(port), *arguments]


def _run(memory, seconds, port, *arguments):
    def keep_to_the_sink(event, details):
        if event == "socket.connect":
            address = tuple(details[1][:2])
        elif event == "socket.getaddrinfo" and details[0] != "127.0.0.1":
            address = details[:2]
        else:
            return
        if address != ("127.0.0.1", int(port)):
            print(STRAYED, ascii(address), file=sys.stderr, flush=True)
            raise PermissionError(STRAYED)

    resource.setrlimit(resource.RLIMIT_DATA, (int(memory),) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (int(seconds),) * 2)
    sys.addaudithook(keep_to_the_sink)
    from hub.cli.main import main

    sys.argv = ["pillion", *arguments]
    main()


class _Sink(BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers.get("content-length", 0)))
        self.send_response(400 if "model" in self.path else 204)
        self.send_header("content-length", "0")
        self.end_headers()

    do_GET = do_POST

    def log_message(self, *arguments):
        pass


@contextmanager
def _sink():
    with ThreadingHTTPServer(("127.0.0.1", 0), _Sink) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


@dataclass
class Capped:
    hub: object
    sink: str
    """The one address that it may be given to connect to."""

    def peak_bytes(self):
        status = Path(f"/proc/{self.hub.process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+) kB", status)[1]) * 1024

    def complaints(self):
        """Lines of its log that tell of a fault of its own."""
        log = os.pread(self.hub.errors.fileno(), 2**26, 0).decode()
        return [line for line in log.splitlines() if re.search(rf"level\W+error|Traceback|{STRAYED}", line)]


@asynccontextmanager
async def capped_hub(data, seconds):
    # Late, so that the program loads only what the hub does.
    import trio

    from tests.hub.running import RunningHub, environment, http_client, read_until

    async def end(process):
        process.kill()

    variables = environment(data, PILLION_EMBEDDING_MODEL="none", PILLION_CALLS_PER_MINUTE="100000")
    with _sink() as port, tempfile.TemporaryFile() as errors:
        sink = f"http://127.0.0.1:{port}"
        arguments = command("serve", "--json", "--port", "0", seconds=seconds, port=port)
        run = partial(trio.run_process, check=False, deliver_cancel=end, stdout=PIPE, stderr=errors)
        async with trio.open_nursery() as nursery, http_client() as http:
            process = await nursery.start(partial(run, arguments, env=variables))
            try:
                ready = json.loads(await read_until(process.stdout, b"\n"))
                keys = ready["key"], ready["adminKey"]
                yield Capped(RunningHub(data, ready["url"], *keys, http, process, ready, errors), sink)
            finally:
                print(os.pread(errors.fileno(), 2**14, 0).decode(errors="replace"), file=sys.stderr)
                nursery.cancel_scope.cancel()


if __name__ == "__main__":
    del sys.path[0]
    _run(*sys.argv[1:])

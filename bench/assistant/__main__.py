"""How far the assistant gets with a real model. It needs `llama-server`, which conda-forge has as llama.cpp.

    python -m bench.assistant MODEL.gguf
    python -m bench.assistant HuggingFaceTB/SmolLM2-360M-Instruct    (converts it, with the package gguf)

Each trial is a new chat with no browser, and is judged by what the hub did, not by what the model says.
"""

import argparse
import json
import os
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import httpx2

from bench.assistant.to_gguf import convert
from bench.rig.up import PILLION

START_SECONDS = 120
MOST_TOKENS = 120
NOTE = {
    "source": "notes",
    "time": "2026-01-01",
    "title": "Boiler",
    "text": "The boiler was serviced on 14 May.",
}
BILL = b"Electricity bill for December. Amount due: 84.20 pounds."

Json = dict[str, Any]


@contextmanager
def _running(command: list[str], **options: Any) -> Iterator["subprocess.Popen[bytes]"]:
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def _llama(program: str, model: Path, threads: int, context: int) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = f"--port {port} -c {context} -n {MOST_TOKENS} -t {threads} -np 1 --temp 0 --jinja --log-disable"
    with _running([program, "-m", str(model), "--host", "127.0.0.1", *options.split()]) as process:
        url, end = f"http://127.0.0.1:{port}", time.monotonic() + START_SECONDS
        while process.poll() is None and time.monotonic() < end:
            with suppress(httpx2.TransportError):
                if httpx2.get(f"{url}/health", trust_env=False).is_success:
                    yield url
                    return
            time.sleep(0.2)
    raise SystemExit("llama-server did not start.")


@contextmanager
def _hub(folder: Path, url: str) -> Iterator[httpx2.Client]:
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("PILLION_")}
    env = inherited | {"PILLION_MODEL": "local", "PILLION_MODEL_URL": url, "PILLION_EMBEDDING_MODEL": "none"}
    command = [*PILLION, "serve", "--json", "--port", "0", "--data", str(folder)]
    with _running(command, env=env, stdout=subprocess.PIPE) as process:
        assert process.stdout
        ready = json.loads(process.stdout.readline())
        headers = {"authorization": f"Bearer {ready['adminKey']}"}
        with httpx2.Client(base_url=ready["url"], headers=headers, timeout=60, trust_env=False) as http:
            yield http


def _ask(http: httpx2.Client, text: str, file: bytes | None = None, **fields: Any) -> Json:
    """The answer, with the kinds of its events. Approves whatever is asked."""
    chat = f"/v1/chats/{http.post('/v1/chats').json()['id']}"
    if file:
        http.post(f"{chat}/files?name=bill.txt", content=file).raise_for_status()
    began, events = time.monotonic(), []
    with http.stream("POST", f"{chat}/messages", json={"text": text, **fields}) as stream:
        for line in (line for line in stream.raise_for_status().iter_lines() if line.startswith("data:")):
            events.append(json.loads(line[5:]))
            if events[-1]["type"] == "approval":
                http.post(f"/v1/approvals/{events[-1]['approval']['id']}", json={"decision": "allow"})
    seen = {"events": [event["type"] for event in events], "seconds": time.monotonic() - began}
    return dict(events[-1]["message"]) | seen


def _ran(answer: Json, tool: str) -> bool:
    return any((step["tool"], step["state"]) == (tool, "done") for step in answer["steps"])


def _hello(http: httpx2.Client) -> tuple[bool, Json]:
    """Streams an answer."""
    answer = _ask(http, "Say hello.")
    return answer["status"] == "done" and answer["events"].count("text") > 1, answer


def _memory(http: httpx2.Client) -> tuple[bool, Json]:
    """Answers from memory, with a citation."""
    answer = _ask(http, "When was my boiler serviced?")
    return "14 May" in answer["text"] and bool(answer["citations"]), answer


def _dictated(http: httpx2.Client) -> tuple[bool, Json]:
    """Makes a call that is dictated to it."""
    call = '{"name": "memory_search", "arguments": {"query": "boiler"}}'
    answer = _ask(http, f"Reply only: <tool_call>{call}</tool_call>")
    return _ran(answer, "memory_search"), answer


def _filing(http: httpx2.Client) -> tuple[bool, Json]:
    """Files an attachment."""
    answer = _ask(http, "File the attached bill under Home.", BILL)
    return _ran(answer, "import_files"), answer


def _overflow(http: httpx2.Client) -> tuple[bool, Json]:
    """Goes on after a context too long."""
    answer = _ask(http, "What is this?", context={"selection": " ".join(map(str, range(2000)))})
    return "notice" in answer["events"] and bool(answer["text"]), answer


def _anthropic(http: httpx2.Client) -> tuple[bool, Json]:
    """Streams an answer in Anthropic's format."""
    http.patch("/v1/assistant/settings", json={"provider": "anthropic"}).raise_for_status()
    return _hello(http)


TRIALS = {trial.__name__[1:]: trial for trial in (_hello, _memory, _dictated, _filing, _overflow, _anthropic)}


def _report(http: httpx2.Client, name: str) -> None:
    passed, answer = TRIALS[name](http)
    steps = [f"{step['tool']} {step['state']}" for step in answer["steps"]]
    print(
        f"{'yes' if passed else 'NO '} {TRIALS[name].__doc__} {answer['status']} in {answer['seconds']:.0f} s"
    )
    print(f"    {steps} {answer.get('usage')} {answer.get('error', '')} {answer['text'][:200]!r}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("model", help="a GGUF file, or the name of a SmolLM2 model on Hugging Face")
    parser.add_argument("--server", default=shutil.which("llama-server"), help="the path of llama-server")
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    parser.add_argument("--context", type=int, default=4096, help="in tokens")
    parser.add_argument("--only", nargs="+", choices=TRIALS, default=list(TRIALS))
    asked = parser.parse_args()
    if not asked.server:
        raise SystemExit("There is no llama-server on the PATH. Install llama.cpp, or give --server.")
    with tempfile.TemporaryDirectory() as folder:
        if not (model := Path(asked.model)).is_file():
            convert(asked.model, model := Path(folder) / "model.gguf")
        with (
            _llama(asked.server, model, asked.threads, asked.context) as url,
            _hub(Path(folder) / "data", url) as http,
        ):
            http.post("/v1/memory/items", json=NOTE).raise_for_status()
            for name in asked.only:
                _report(http, name)


if __name__ == "__main__":
    main()

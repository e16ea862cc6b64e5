"""Input past each limit is refused with its cause, under a cap on memory and on processor time."""

import gzip
import json
import subprocess
import zipfile

import msgpack
import pytest
import trio
from trio_websocket import ConnectionClosed, open_websocket_url

from actors import documents, frames
from actors.files import MAX_FILE_BYTES
from hub.api import admission, bodies, guard
from hub.cli.imports import sizes
from tests.fake_browser import claim_body
from tests.fuzz.capped import capped_hub, command
from tests.hub.running import environment

CALL = "/v1/actions/call"


def call(**arguments):
    return json.dumps({"name": "browser_click", "arguments": arguments})


def nested(depth, name="within"):
    return {name: nested(depth - 1, name)} if depth else {"text": "a"}


async def test_requests_past_a_limit(tmp_path):
    async with capped_hub(tmp_path / "data", 60) as capped:
        hub = capped.hub
        chat = f"/v1/chats/{(await hub.ask('POST', '/v1/chats'))['id']}"
        await hub.settings(enabled=True)
        for path, content, cause in [
            (CALL, b" " * (bodies.MAX_BODY_BYTES + 1), "8 MiB"),
            ("/v1/memory/import", b" " * (bodies.MAX_IMPORT_BYTES + 1), "10 MiB"),
            (f"{chat}/files", b" " * (MAX_FILE_BYTES + 1), "25 MiB"),
            ("/v1/pairing/claim", b" " * (admission.SMALL_BODY_BYTES + 1), "64 KiB"),
            (f"{CALL}?{'a' * (guard.MAX_HEAD_BYTES - 100)}", call(), "64 KiB"),
            (CALL, "[" * 100_000, "32"),
            ("/v1/actions/mcp", '{"a":' * 50_000, "32"),
            (CALL, f"[{'[],' * 2_500_000}0]", f"{documents.MOST_VALUES:,}"),
            (CALL, '{"name": ' + "9" * 1_000_000 + "}", "number"),
            (CALL, call(locator=nested(25)), "within"),
            (CALL, call(locator={"text": "a" * 1_000_000}), "text"),
            (
                CALL,
                json.dumps({"name": "browser_batch", "arguments": {"steps": [{"name": "click"}] * 9000}}),
                "steps",
            ),
            (f"{chat}/messages", json.dumps({"text": "a" * 32_001}), "32"),
        ]:
            response = await hub.request("POST", path, content=content)
            error = response.json().get("output", response.json())["error"]
            assert response.status_code < 500
            assert cause in error["message"], (path[:30], error)
        assert capped.complaints() == []


async def test_one_request_too_many_is_refused_and_harms_no_other_key(tmp_path):
    async with capped_hub(tmp_path / "data", 60) as capped:
        hub, streams = capped.hub, []
        head = "GET /v1/approvals?wait=80 HTTP/1.1\r\nHost: localhost\r\n"
        head += f"Authorization: Bearer {hub.admin_key}\r\n\r\n"
        for _ in range(admission.MOST_OPEN_REQUESTS + 1):
            streams.append(await trio.open_tcp_stream("127.0.0.1", hub.port))
            await streams[-1].send_all(head.encode())
        answers = []

        async def listen(stream):
            answers.append(await stream.receive_some())
            nursery.cancel_scope.cancel()

        async with trio.open_nursery() as nursery:
            for stream in streams:
                nursery.start_soon(listen, stream)
        assert [answer[:12] for answer in answers] == [b"HTTP/1.1 429"]
        assert (await hub.call("browser_status"))["ok"]
        for stream in streams:
            await stream.aclose()


async def test_frames_past_a_limit(tmp_path):
    async with capped_hub(tmp_path / "data", 60) as capped:
        hub = capped.hub
        claim = claim_body((await hub.ask("POST", "/v1/pairing/codes"))["code"])
        hello = {"type": "hello", "wire": 1, "version": "1", "journalId": "j"}
        hello |= {"token": (await hub.ask("POST", "/v1/pairing/claim", claim))["token"]}
        hello |= {"state": {"stopped": False, "siteAccess": True, "offeredTabs": []}}
        for frame, cause in [
            (b"\x91" * 100_000 + b"\0", "32"),
            (b"\xdd\xff\xff\xff\xff" * 300, "msgpack"),
            (msgpack.packb([[]] * (documents.MOST_VALUES + 1)), f"{documents.MOST_VALUES:,}"),
            (b"\0" * (frames.MAX_FRAME_BYTES + 1), "MESSAGE_TOO_BIG"),
        ]:
            async with open_websocket_url(f"ws{hub.url[4:]}/v1/browser/socket") as socket:
                await socket.send_message(msgpack.packb(hello))
                await socket.get_message()
                try:
                    await socket.send_message(frame)
                    said = msgpack.unpackb(await socket.get_message())["message"]
                except ConnectionClosed as closed:
                    said = closed.reason.name
            assert cause in said
        assert capped.complaints() == []


@pytest.mark.parametrize("kind", ["gz", "zip"])
@pytest.mark.slow
async def test_an_archive_that_unpacks_past_the_limit(tmp_path, kind):
    path, block = tmp_path / f"history.{kind}", b" " * 2**24
    if kind == "gz":
        path.write_bytes(gzip.compress(block) * (4 * sizes.MOST_BYTES // len(block)))
    else:
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("Takeout/Chrome/History.json", block)
            archive.infolist()[0].file_size = sizes.MOST_BYTES + 1
    async with capped_hub(tmp_path / "data", 60) as capped:
        importing = command("import-history", str(path), seconds=30, port=capped.hub.port)
        done = await trio.run_process(
            importing,
            env=environment(tmp_path / "data"),
            check=False,
            capture_stderr=True,
            stdout=subprocess.DEVNULL,
        )
    assert done.returncode == 1
    assert b"limit" in done.stderr, done.stderr

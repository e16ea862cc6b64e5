from dataclasses import replace

import msgpack
import pytest
import trio

from actors import wire
from actors.agents.answers import Answer
from actors.faults import RequestFault
from actors.views import File
from tests.fake_browser import claim_body


async def status_of(request):
    with pytest.raises(RequestFault) as fault:
        await request
    return fault.value.status


async def test_a_key_reaches_only_its_grant_and_never_outranks_its_maker(world):
    sams = await world.key("admin", collections=["sam"])
    assert await status_of(world.hub.tools.listed(replace(sams, collection="me"))) == 403
    assert (
        await status_of(world.hub.keys.create(sams, {"name": "x", "scope": "read", "collections": ["me"]}))
        == 403
    )
    assert await status_of(world.hub.keys.delete(sams, world.admin.key.id)) == 404
    await world.hub.keys.delete(world.admin, sams.key.id)
    assert await status_of(world.hub.tools.listed(sams)) == 401


async def test_a_code_holds_once_for_ten_minutes_and_guesses_are_limited(world):
    hub = world.hub
    once, late, blocked = [(await hub.browsers.pairing_code(world.admin)).code for _ in range(3)]
    assert (await hub.browsers.claim(claim_body(once.lower()))).browser_id == world.browser.id
    assert (await world.connect(world.browser.token)).received[0].reason == "unknown_token"
    assert [await status_of(hub.browsers.claim(claim_body(once))) for _ in range(6)] == [403] * 5 + [429]
    assert await status_of(hub.browsers.claim(claim_body(blocked))) == 429
    await hub.browsers.claim(claim_body(hub.browsers.pairing_secret()))
    await trio.sleep(61)
    await hub.browsers.claim(claim_body(blocked))
    await trio.sleep(540)
    assert await status_of(hub.browsers.claim(claim_body(late))) == 403


@pytest.mark.parametrize(
    ("frame", "reason"),
    [
        ("text", "bad_frame"),
        (b"\xc1", "bad_frame"),
        (b"\x91" * 5000 + b"\x01", "bad_frame"),
        (msgpack.packb({"type": "result", "actionId": "a", "answer": {"ok": False}}), "bad_frame"),
        (msgpack.packb({"type": "ping", "extra": b"bytes"}), "bad_frame"),
        (msgpack.packb({"type": "hello", "wire": 99}), "too_new"),
    ],
    ids=range(6),
)
async def test_a_bad_frame_is_refused_and_the_hub_goes_on(world, frame, reason):
    world.browser.send(frame)
    assert (await world.browser.until(wire.Refused)).reason == reason
    await world.connect(world.browser.token)
    assert (await world.call("observe_page")).ok


async def test_a_browser_that_stops_pinging_is_dropped(world):
    world.browser.pings = False
    await trio.sleep(51)
    assert (await world.call("observe_page")).error.code == "BROWSER_OFFLINE"


async def test_forgetting_the_last_browser_erases_settings_and_activity(world):
    await world.task()
    await world.hub.browsers.delete(world.admin, world.browser.id, forget=True)
    assert not (await world.hub.settings.read(world.admin)).enabled
    assert (
        not (await world.hub.tasks.activity(world.admin)).activity
        and not (await world.hub.tasks.listed(world.admin)).tasks
    )


async def test_files_belong_to_their_key_and_their_action_and_expire(world):
    fetched = []

    async def transfer(browser, command):
        for named in command.arguments.get("files", ()):
            assert set(named) == {"fileId", "name", "mimeType"}
            fetched.append(
                await world.hub.transfers.browser_file(browser.token, command.action_id, named["fileId"])
            )
        if fetched:
            return Answer(ok=True)
        receipt = await world.hub.transfers.put_browser_file(
            browser.token, command.action_id, File("../a\n.csv", "text/csv", b"1")
        )
        return Answer(ok=True, data=receipt.plain())

    world.browser.script = transfer
    imported = await world.call("import")
    file_id = imported.data["fileId"]
    files = [{"fileId": file_id}, {"name": "b.txt", "base64": "aGk"}]
    assert (await world.call("upload", elementRef=1, files=files)).ok
    assert fetched == [File("a.csv", "text/csv", b"1"), File("b.txt", "text/plain", b"hi")]
    assert (
        await world.call("upload", await world.key(), elementRef=1, files=files)
    ).error.code == "INVALID_ARGUMENT"
    assert (
        await status_of(
            world.hub.transfers.put_browser_file(world.browser.token, imported.metadata.action_id, fetched[0])
        )
        == 404
    )
    assert await world.hub.transfers.file(world.agent, file_id) == fetched[0]
    await trio.sleep(3601)
    assert await status_of(world.hub.transfers.file(world.agent, file_id)) == 404

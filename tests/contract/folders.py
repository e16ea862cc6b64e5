"""Data folders as releases wrote them. `python -m tests.contract.folders` adds this version's, once."""

import json
import shutil
import tempfile
import time
from pathlib import Path

import trio

from hub.version import VERSION
from tests.access.team import Team, holding, plain_hub
from tests.access.things import Things

FOLDERS = Path(__file__).with_name("folders")
ASKED = (
    "members",
    "collections",
    "apps",
    "tasks",
    "activity",
    "effects",
    "journeys",
    "agents/settings",
    "chats",
)


async def answers(hub, key):
    """With every row that can be exported. `key` is one of the collection's person's."""
    caller = holding(hub, hub.admin_key).within("pat")
    found = {path: await caller.ask("GET", f"/v1/{path}") for path in ASKED}
    found["chats"] = await holding(hub, key).within("pat").ask("GET", "/v1/chats")
    rows = [json.loads(line) for line in (await caller.request("GET", "/v1/export")).text.splitlines()]
    return found | {"export": rows}


async def write(target):
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder)
        async with plain_hub(data) as hub, trio.open_nursery() as nursery:
            team = await Team().gather(hub, nursery)
            things = await Things(team).prepare()
            await team.pat.ask("POST", f"/v1/approvals/{things.approval_id}", {"decision": "deny"})
            await team.pat.ask("POST", "/v1/chats", {"title": "Bills"})
            key = team["write key"].secret
            nursery.cancel_scope.cancel()
        async with plain_hub(data) as hub:
            await trio.sleep(3)
            record = {"key": key, "writtenAt": time.time_ns(), "answers": await answers(hub, key)}
        await trio.Path(data, "answers.json").write_text(json.dumps(record))
        shutil.make_archive(target, "xztar", data, owner="root", group="root")


if __name__ == "__main__":
    if (FOLDERS / f"{VERSION}.tar.xz").exists():
        raise SystemExit(f"{VERSION} has its folder, and a release's folder never changes.")
    trio.run(write, FOLDERS / VERSION)

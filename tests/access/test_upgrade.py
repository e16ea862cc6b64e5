"""`first_version.json` holds the rows that the first version wrote, its keys, and what it answered."""

import json
import time
from pathlib import Path
from types import SimpleNamespace

import duckdb
import trio

from actors import stamps, wire
from storage.migrate import MIGRATIONS
from tests.access.team import attach, holding, plain_hub

OLD = json.loads(Path(__file__).with_name("first_version.json").read_text())


def write_old_folder(folder):
    (folder / "collections").mkdir()
    for name, tables in OLD["files"].items():
        (script,) = MIGRATIONS.glob(f"{'hub' if name == 'hub.duckdb' else 'collection'}/001_*.sql")
        with duckdb.connect(folder / name) as db:
            db.execute(f"CREATE TABLE migrations (version INTEGER NOT NULL); {script.read_text()}")
            for table, rows in tables.items():
                db.execute(f"DELETE FROM {table}")
                db.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)
    (folder / "hub.json").write_text(json.dumps({name: OLD["secrets"][name] for name in ("key", "adminKey")}))


def cut_to(old, new):
    """`new`, without the fields that have been added since."""
    if isinstance(old, dict):
        return {name: cut_to(value, new[name]) for name, value in old.items()}
    if isinstance(old, list):
        return [cut_to(*pair) for pair in zip(old, new, strict=True)]
    return new


async def test_a_folder_of_the_first_version_opens_whole(tmp_path, monkeypatch):
    # Or the activity would be over 30 days old.
    last_call = OLD["files"]["collections/c_1.duckdb"]["activity"][-1][1]
    behind = time.time_ns() - last_call * 1000
    monkeypatch.setattr(stamps, "time", SimpleNamespace(time_ns=lambda: time.time_ns() - behind))
    monkeypatch.setattr(stamps.stamp, "_last", 0)
    write_old_folder(tmp_path)

    async with plain_hub(tmp_path) as hub, trio.open_nursery() as nursery:
        assert (hub.key, hub.admin_key) == (OLD["secrets"]["key"], OLD["secrets"]["adminKey"])
        operator, agent = holding(hub, hub.admin_key), holding(hub, hub.key)
        for path, old in OLD["answers"].items():
            new = await operator.ask("GET", f"/v1/{path}")
            if path == "keys":
                new["keys"].sort(key=lambda key: key["createdAt"])
            assert cut_to(old, new) == old, path

        browser = await nursery.start(attach, hub, OLD["secrets"]["token"])
        assert [task.id for task in browser.all(wire.Welcome)[0].tasks] == ["t_2"]
        assert (await agent.call("browser_observe_page", taskId="t_2"))["ok"]
        repeated = {"taskId": "t_1", "elementRef": 1, "value": "mug", "idempotencyKey": "once"}
        assert (await agent.ask("POST", "/v1/actions/call", {"name": "browser_fill", "arguments": repeated}))[
            "replayed"
        ]

        sams = holding(hub, OLD["secrets"]["samsKey"])
        assert [await sams.within(name).status("GET", "/v1/approvals") for name in ("sam", "me")] == [
            200,
            403,
        ]
        assert (await operator.within("sam").ask("PATCH", "/v1/agents/settings", {"enabled": True}))[
            "low"
        ] == "ask"
        session = await (await operator.again()).ask("GET", "/v1/session")
        assert (session["member"]["role"], session["organisation"]["appSignIn"]) == ("owner", True)
        assert [one["name"] for one in session["collections"]] == ["me", "sam"]
        nursery.cancel_scope.cancel()

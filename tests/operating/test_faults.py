"""Kills, a full disk and damaged files: what was acknowledged stays, and each message names the way out."""

import subprocess
from contextlib import asynccontextmanager
from functools import partial

import pytest
import trio

from bench.load.kills import kill_often, open_ledgers, set_to_work
from bench.rig.serving import Refused, serving
from bench.rig.up import NO_RATE_LIMITS
from tests.e2e.cdp import until
from tests.hub.running import hub_in_process, printed

KINDS = {"click", "item", "key", "setting", "visit"}


async def writing(ledger, count):
    """Until so many more writes have been acknowledged, with each kind among them."""
    start = len(ledger.acknowledged)

    async def done():
        fresh = [kind for kind, _ in ledger.acknowledged[start:]]
        return len(fresh) >= count and set(fresh) == KINDS

    await until(done, 60)


async def test_nothing_acknowledged_is_lost_to_sigkill(tmp_path):
    ledgers, lost = await kill_often(tmp_path, 2, seed=1)
    assert lost == []
    assert all(ledger.acknowledged for ledger in ledgers)


@asynccontextmanager
async def small_disk(folder):
    """Yields the command that runs another where the folder is a file system of 24 MB."""
    mount = [
        "unshare",
        "-rm",
        "sh",
        "-c",
        'mount -t tmpfs -o size=24m disk "$0" && echo && exec sleep 170',
        folder,
    ]
    async with trio.open_nursery() as nursery:
        holder = await nursery.start(partial(trio.run_process, mount, stdout=subprocess.PIPE, check=False))
        if not await holder.stdout.receive_some():
            pytest.skip("This system gives no user a mount of their own.")
        yield ["nsenter", "--target", str(holder.pid), "--user", "--mount", "--preserve-credentials"]
        nursery.cancel_scope.cancel()


async def test_a_full_disk_is_named_and_loses_nothing(tmp_path):
    async with small_disk(tmp_path) as within:
        async with serving(tmp_path / "data", NO_RATE_LIMITS, within) as hub, trio.open_nursery() as nursery:
            (ledger,) = await open_ledgers(hub, 1)
            await set_to_work(hub, nursery, [ledger])
            await writing(ledger, 10)
            filling = [*within, "dd", "if=/dev/zero", f"of={tmp_path}/filler", "bs=4096"]
            await trio.run_process(filling, check=False, stderr=subprocess.DEVNULL)

            async def health():
                async with hub.admin() as line:
                    try:
                        return (await line.ask("GET", "/healthz"))["ok"]
                    except Refused as refusal:
                        return str(refusal)

            async def is_told():
                return len(ledger.refusals) > 40 and "disk is full" in str(await health())

            await until(is_told, 60)
            vague = {refusal for refusal in ledger.refusals if "disk is full" not in refusal}
            assert vague <= {"The socket was closed."}
            await trio.run_process([*within, "rm", tmp_path / "filler"])
            await writing(ledger, 10)

            async def is_well():
                return await health() is True

            await until(is_well)
            hub.process.kill()
            nursery.cancel_scope.cancel()
        async with serving(tmp_path / "data", NO_RATE_LIMITS, within) as hub:
            assert await ledger.lost(hub) == []


async def test_a_backup_under_load_restores_whole(tmp_path):
    data, backup, restored = tmp_path / "data", tmp_path / "backup.zip", tmp_path / "restored"
    async with serving(data, NO_RATE_LIMITS) as hub, trio.open_nursery() as nursery:
        ledgers = await open_ledgers(hub, 2)
        await set_to_work(hub, nursery, ledgers)
        for ledger in ledgers:
            await writing(ledger, 10)
        before = [len(ledger.acknowledged) for ledger in ledgers]
        await printed(data, "backup", str(backup))
        assert len(ledgers[0].acknowledged) > before[0]
        nursery.cancel_scope.cancel()
    await printed(restored, "restore", str(backup))
    async with serving(restored, NO_RATE_LIMITS) as again:
        assert (again.key, again.admin_key) == (hub.key, hub.admin_key)
        for ledger, end in zip(ledgers, before, strict=True):
            assert await ledger.lost(again, end=end) == []


DAMAGES = {
    "its head": lambda content: b"\xff" * 5000 + content[5000:],
    "cut short": lambda content: content[:14_000],
    "its rows": lambda content: content.replace(b"qz", b"zq"),
}


@pytest.mark.parametrize("damage", DAMAGES)
async def test_a_damaged_file_is_set_aside_and_harms_only_its_collection(tmp_path, damage):
    data, names = tmp_path / "data", ["collections/c_1.duckdb", "memory/c_1.duckdb"]
    item = {"source": "notes", "time": "2026-01-02T10:00:00Z", "title": "Boots qzqz"}

    async def holdings(hub, name):
        responses = [
            await hub.request("GET", path, headers={"x-pillion-user": name})
            for path in ("/v1/agents/settings", "/v1/memory/search?q=boots")
        ]
        assert all(one.is_success or "set aside" in one.text for one in responses), [
            one.text for one in responses
        ]
        return all(one.is_success for one in responses) and ["qzqz" in one.text for one in responses]

    async with hub_in_process(data, embedding_model="none") as hub:
        await hub.ask("POST", "/v1/collections", {"name": "sam"})
        for name in ("me", "sam"):
            await hub.ask(
                "PATCH", f"/v1/agents/settings?collection={name}", {"blockedSites": ["qzqz.example"]}
            )
            await hub.ask("POST", f"/v1/memory/items?collection={name}", item)
    await printed(data, "backup", str(backup := tmp_path / "backup.zip"))
    for name in names:
        (data / name).write_bytes(DAMAGES[damage]((data / name).read_bytes()))

    async with hub_in_process(data, embedding_model="none") as hub:
        assert await until(partial(holdings, hub, "me")) == [False, False]
        assert await holdings(hub, "sam") == [True, True]
        assert "pillion_damaged_files 2.0" in (await hub.request("GET", "/metrics")).text
    await printed(data, "restore", str(backup), *(f"--only={name}" for name in names))
    async with hub_in_process(data, embedding_model="none") as hub:
        assert await holdings(hub, "me") == [True, True]

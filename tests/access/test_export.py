import json
import re
import stat
from collections import Counter

import duckdb
import trio

from tests.access.team import Life, holding, plain_hub
from tests.hub.running import sentence


async def test_both_formats_hold_the_same_records_of_one_collection_and_no_secret(tmp_path):
    async with plain_hub(tmp_path / "it's [a] folder*") as hub, trio.open_nursery() as nursery:
        operator = holding(hub, hub.admin_key)
        sam = await operator.invite("Sam", "viewer")
        mine, sams = await Life(operator, "mine").live(nursery), await Life(sam, "sam").live(nursery)
        hook = await operator.ask("PATCH", "/v1/memory/settings", {"webhookUrl": f"{hub.url}/hookqz"})

        text = (await hub.run("export")).stdout
        records = [json.loads(line) for line in text.splitlines()]
        assert all(mark in text for mark in mine.marks.values())
        assert not any(hidden in text for hidden in (*sams.marks.values(), hook["webhookSecret"], "hookqz"))
        (journey,) = [record for record in records if record["record"] == "journeys"]
        assert journey["id"] == mine.journey_id and "shop.example" in journey["sites"]
        assert re.fullmatch(r"20\d\d-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z", journey["startedAt"])

        file = tmp_path / "out" / "mine.parquet"
        assert (await hub.run("export", str(file))).returncode == 0
        counted = duckdb.connect().execute(
            "SELECT record, count(*) FROM read_parquet(?) GROUP BY 1", [str(file)]
        )
        assert dict(counted.fetchall()) == Counter(record["record"] for record in records)
        assert stat.S_IMODE(file.stat().st_mode) == 0o600 and not list(hub.data.glob("exporting/*"))

        raw = '"record":"events"'
        assert raw in text and raw not in (await sam.request("GET", "/v1/export")).text
        assert sentence(await hub.run("export", "--collection", "kim")) == "No collection is named kim."
        nursery.cancel_scope.cancel()


async def test_an_empty_collection_and_an_unknown_format(operator):
    assert (await operator.request("GET", "/v1/export")).content == b""
    assert (await operator.request("GET", "/v1/export?format=parquet")).content.startswith(b"PAR1")
    assert await operator.status("GET", "/v1/export?format=csv") == 400

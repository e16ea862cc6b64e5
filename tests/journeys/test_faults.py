"""Whatever happens to events on their way, the journeys are those of a clean run."""

import random
from contextlib import suppress
from itertools import count
from unittest.mock import AsyncMock

import pytest

from actors.memory.detail import Traces, detail
from actors.memory.intake import Aids
from actors.memory.recorder import Recorder
from actors.memory.settings import CaptureSettings
from actors.memory.wire import Batch
from bench.journeys.wandering import wander
from bench.rig.browsing import Browsing
from storage import journeys, trace
from storage.errors import StorageError
from storage.memory_files import MemoryFiles

DAY_MS = 86_400_000
START_MS = 1_800_000_000_000


class Failing(MemoryFiles):
    """A write can die just before its commit, or just after."""

    dies = None

    async def write(self, name, work, **options):
        dies, self.dies = self.dies, None

        def work_and_die(db):
            work(db)
            raise StorageError("died")

        result = await super().write(name, work_and_die if dies == "before" else work, **options)
        if dies:
            raise StorageError("died")
        return result


async def no_model(texts):
    return {}


class Run:
    def __init__(self, files, name):
        self.files, self.name = files, name

    async def start(self):
        self.files.dies = None
        self.recorder = Recorder(self.files, self.name, lambda news: None, AsyncMock())
        await self.recorder.ready()
        self.recorder.capture["b_1"] = CaptureSettings(level="reading")

    async def send(self, events, now, more=False):
        return await self.recorder.take(
            "b_1", "q", Batch(events=events, now=now, more=more), [], Aids(no_model, None)
        )

    async def journeys(self):
        def read(db):
            rows = trace.page(db, trace.Filter(), None, 1000)
            stored = sorted(journeys.with_ids(db, [row.id for row in rows]), key=lambda one: one.row.id)
            details = [
                detail(one, traces(db, one.row.id), content=True, raw=False).model_dump() for one in stored
            ]
            return [timeless(one) for one in details], trace.stats(db, trace.Filter(), "site", "UTC")

        return await self.recorder.read(read)


def traces(db, journey_id):
    return Traces(*trace.events_of(db, journey_id, 10_000), trace.removals_of(db, journey_id), [])


def timeless(value):
    if isinstance(value, dict):
        return {
            name: timeless(one) for name, one in value.items() if name not in ("time", "startedAt", "endedAt")
        }
    return [timeless(one) for one in value] if isinstance(value, list) else value


@pytest.mark.parametrize("seed", range(4))
async def test_faults_change_no_journey(tmp_path, seed):
    chance, browsing, files = random.Random(seed), Browsing(START_MS), Failing(tmp_path)
    wander(browsing, chance, events=250, excerpt_words=20)
    end = browsing.now + 3_600_000
    clean, faulty = Run(files, "clean"), Run(files, "faulty")
    await clean.start()
    await clean.send(browsing.events, end)

    skew = (0, DAY_MS, -DAY_MS, 400 * DAY_MS)[seed]
    events = [event | {"at": event["at"] + skew} for event in browsing.events]
    await faulty.start()
    acknowledged, now = 0, START_MS + skew
    for turn in count():
        now += 3_600_000 if chance.random() < 0.1 else chance.uniform(0, 600_000)
        # An ack that was lost has the device send again what the hub has.
        queued = [
            event
            for event in events[max(0, acknowledged - chance.choice((0, 0, 30))) :]
            if event["at"] <= now
        ]
        batch = queued[: chance.randint(1, 60)]
        files.dies = chance.choice(("before", "after", None, None, None, None))
        with suppress(StorageError):
            up_to = await faulty.send(batch, now, more=len(batch) < len(queued))
            assert up_to >= acknowledged
            acknowledged = up_to
        if chance.random() < 0.15:
            await faulty.start()
        if acknowledged == len(events):
            break
        assert turn < 1000
    files.dies = None
    await faulty.send([], max(now, end + skew))

    expected = await clean.journeys()
    assert len(expected[0]) > 3 and await faulty.journeys() == expected
    await files.close()

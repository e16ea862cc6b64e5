"""Seeded and quick. `FUZZ_SEED` and `FUZZ_ROUNDS` make it a longer search."""

import os
from random import Random

import pytest

from tests.fuzz import by_schemathesis, over_http, over_sockets
from tests.fuzz.parsers import PARSERS, Findings
from tests.fuzz.stage import open_stage
from tests.fuzz.values import Maker

SEED, ROUNDS = int(os.environ.get("FUZZ_SEED", 1)), int(os.environ.get("FUZZ_ROUNDS", 1))
FUZZERS = {
    "tools": over_sockets.tools,
    "agent frames": over_sockets.agent_frames,
    "memory frames": over_sockets.memory_frames,
    "mcp": over_http.mcp,
    "oauth": over_http.oauth,
    "routes": over_http.routes,
}


@pytest.mark.parametrize("parser", PARSERS)
def test_a_parser_refuses_and_never_crashes(parser, tmp_path):
    found = Findings()
    parser(Maker(Random(SEED)), 15 * ROUNDS, found, tmp_path)
    assert found == {}
    assert found.tried >= 60


@pytest.mark.timeout(180 * ROUNDS)
async def test_odd_requests_and_frames_do_no_harm(tmp_path):
    async with open_stage(tmp_path / "data", SEED, 170 * ROUNDS) as stage:
        for name, fuzzer in FUZZERS.items():
            await fuzzer(stage, 3 * ROUNDS)
            assert stage.tally[name, "taken"], name
        assert await stage.verdict() == []


@pytest.mark.timeout(180 * ROUNDS)
async def test_schemathesis_finds_nothing(tmp_path):
    async with open_stage(tmp_path / "data", SEED, 170 * ROUNDS) as stage:
        await by_schemathesis.operations(stage, 2 * ROUNDS)
        assert await stage.verdict() == []
        assert min(stage.tally["schemathesis", outcome] for outcome in ("taken", "refused")) > 50

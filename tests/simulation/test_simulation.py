"""A failing seed replays with `python -m bench.simulation --trace SEED`."""

from collections import Counter

import pytest

from bench.simulated.run import simulate

SEEDS = range(300)


def test_nothing_happens_twice_and_no_answer_is_false():
    counts = Counter()
    for seed in SEEDS:
        fate = simulate(seed)
        assert not fate.violations, f"seed {seed}"
        counts += fate.counts
    faults = ("socket cut", "worker killed", "browser killed", "hub killed", "caller gone")
    reached = ("effect", "replayed", "repeat refused", "repeat approved", "retry before the answer")
    assert [event for event in faults + reached if counts[event] < 10] == []


def test_a_retry_that_overtakes_a_cancelled_action_keeps_that_from_running():
    assert not simulate(6392).violations


def test_a_seed_replays_exactly():
    assert simulate(7).trace == simulate(7).trace != simulate(8).trace


@pytest.mark.parametrize("sabotage", ["commit_after_input", "no_generation_check"])
def test_sabotage_is_found(sabotage):
    seed = next(seed for seed in SEEDS if simulate(seed, sabotage).violations)
    assert not simulate(seed).violations

import pytest

from actors.agents.limits import Flood


def test_a_burst_is_refused_at_once_and_a_flood_slowly():
    flood = Flood()
    holds = [flood.hold(50) for _ in range(300)]
    assert holds[:30] == pytest.approx([0] * 30, abs=1e-9)
    assert (holds[39], holds[-1]) == pytest.approx((1, 10))
    assert flood.hold(61) == 0

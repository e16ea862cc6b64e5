"""A caller with many requests open has the further ones begin in turn."""

from contextlib import ExitStack

import pytest
from starlette.datastructures import Headers

from actors.agents.limits import Limits
from actors.hub import open_hub
from hub.api.admission import Admission


def waits(admission, stack, count, **headers):
    return [round(stack.enter_context(admission.request(Headers(headers))), 3) for _ in range(count)]


async def test_only_the_caller_with_many_open_waits(tmp_path, mock_clock):
    async with open_hub(tmp_path) as hub:
        admission = Admission(hub)
        with ExitStack() as stack:
            assert waits(admission, stack, 12, authorization="Bearer a") == [0] * 9 + [0.02, 0.04, 0.06]
            assert waits(admission, stack, 1, authorization="Bearer b") == [0]
            assert waits(admission, stack, 20) == [0] * 20
            mock_clock.jump(1)
            assert waits(admission, stack, 2, authorization="Bearer a") == [0, 0.02]
        with ExitStack() as stack:
            assert waits(admission, stack, 1, authorization="Bearer a") == [0]


@pytest.mark.parametrize(
    ("limits", "last"), [(Limits(max_concurrent_calls=50), 0), (Limits(calls_per_second=200), 0.011)]
)
async def test_raised_limits_shorten_the_wait(tmp_path, mock_clock, limits, last):
    async with open_hub(tmp_path, limits) as hub:
        with ExitStack() as stack:
            assert waits(Admission(hub), stack, 20, authorization="Bearer a")[-1] == last

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from actors import wire
from actors.agents.answers import Answer
from actors.agents.batch import combined
from actors.agents.rendering import render
from tests.actors.world import verdict

CLICK = {"name": "browser_click", "arguments": {"elementRef": 1}}
FILL = {"name": "fill", "arguments": '{"locator": {"label": "Email"}, "value": "mytyping"}'}


async def test_a_batch_is_one_call_against_the_limits(world):
    await world.set(medium="allow")
    answer = await world.call("batch", steps=[CLICK] * 24 + [FILL])
    assert (*verdict(answer), len(answer.data["results"]), answer.metadata.risk) == (
        "ok",
        "passed",
        25,
        "medium",
    )
    assert world.browser.performed[-2].batch == wire.BatchPlace(id=answer.metadata.action_id, later=[])
    assert (await world.call("observe_page")).ok


@pytest.mark.parametrize("bad", [{"name": "browser_click"}, {"name": "browser_status"}, {"name": "nothing"}])
async def test_every_step_is_validated_before_the_first_runs(world, bad):
    answer = await world.call("batch", steps=[CLICK, bad])
    assert (*verdict(answer), answer.error.details) == ("INVALID_ARGUMENT", "not_run", {"step": 1})
    assert not world.browser.performed


async def test_a_batch_stops_at_the_first_failure_and_owns_up_to_what_ran(world):
    await world.set(medium="block")
    answer = await world.call("batch", steps=[CLICK, FILL, CLICK])
    assert verdict(answer) == ("POLICY_BLOCKED", "failed")
    assert [result["ok"] for result in answer.data["results"]] == [True, False]
    await world.set(medium="ask")
    pending = await world.begin("batch", steps=[CLICK, FILL, CLICK])
    world.browser.disconnect()
    answer = await pending.result()
    assert (*verdict(answer), answer.error.retryable) == ("BROWSER_DISCONNECTED", "failed", False)


FIELDS = st.dictionaries(
    st.sampled_from(["outline", "changes", "markdown", "url", "title"]), st.integers(1, 1500)
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(FIELDS, min_size=1, max_size=25))
def test_the_answer_fits_and_no_cut_is_silent(sizes):
    steps = [
        {name: f'{index} "é"\n' * size for name, size in step.items()} for index, step in enumerate(sizes)
    ]
    text = render(combined([(Answer(ok=True, data=data), True) for data in steps]))
    assert len(text) <= 10_000
    for data, result in zip(steps, json.loads(text)["data"]["results"], strict=True):
        for name, value in data.items():
            assert result["data"].get(name) == value or name in result["data"]["shortened"]

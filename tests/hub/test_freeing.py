"""A call that has been answered leaves memory at once, with no help from the garbage collector."""

import gc
from functools import partial

import pytest

from actors.agents.call import Action, Call
from tests.hub.clients import ERAS, call, over_http
from tests.hub.running import until

FILL = {"elementRef": 1, "value": "x"}


@pytest.fixture
def held():
    """The calls and actions that were made during the test, and are still there."""
    gc.collect()
    gc.disable()
    gc.freeze()
    yield lambda: [one for one in gc.get_objects() if type(one) in (Call, Action)]
    gc.unfreeze()
    gc.enable()


async def work_and_be_freed(ask, held):
    assert (await ask("browser_observe_page", {}))["ok"]
    assert (await ask("browser_fill", FILL | {"idempotencyKey": "k"}))["ok"]
    assert (await ask("browser_batch", {"steps": [{"name": "browser_fill", "arguments": FILL}] * 2}))["ok"]
    assert (await ask("browser_status", {}))["ok"]

    async def freed():
        return not held()

    assert await until(freed, 10)


async def test_by_rest(hub, browser, held):
    await work_and_be_freed(hub.call, held)


@pytest.mark.parametrize("era", ERAS)
async def test_by_mcp(hub, browser, held, era):
    async with over_http(hub, era) as client:
        await work_and_be_freed(partial(call, client), held)

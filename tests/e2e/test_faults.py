"""Each kind of fault, at the worst moment: the server has taken the payment, and has not yet answered."""

import random
import threading
from functools import partial

import pytest
import trio

from bench.rig.up import Up, running
from tests.e2e.faults import KINDS, Till, pay_with_fault


@pytest.fixture(scope="module")
def battered(tmp_path_factory):
    with running(Up(tmp_path_factory.mktemp("faults") / "data")) as started:
        yield started


@pytest.mark.parametrize("kind", KINDS)
async def test_a_fault_during_a_payment_leaves_one_payment(battered, site, kind):
    taken, struck = threading.Event(), threading.Event()

    def hold():
        taken.set()
        struck.wait(30)

    till = Till(site, by_script=KINDS.index(kind) % 2 == 1, answer_when=hold)
    moment = partial(trio.to_thread.run_sync, taken.wait, 30)
    run = await pay_with_fault(battered, site, kind, till, moment, random.Random(1), struck.set)
    assert (run.payments, run.false_answers, run.needed_person) == (1, [], False), run.log
    assert run.disturbed
    assert run.kept_tab == (kind not in ("browser killed", "tab closed"))

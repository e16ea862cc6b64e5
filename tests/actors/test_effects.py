import time
from dataclasses import replace
from types import SimpleNamespace

import pytest
import trio
from trio.testing import wait_all_tasks_blocked as settle

from actors import stamps, wire
from actors.agents.answers import Answer, Failure, Metadata
from actors.effects.delivery import Delivery
from actors.effects.receipts import KeyFault, Replay
from actors.effects.records import Records
from actors.effects.states import NEXT, advanced
from actors.faults import RequestFault
from storage.errors import StorageError
from tests.actors.world import open_world, verdict
from tests.fake_browser import failed, hang, obey

REFUSED = ("OUTCOME_UNKNOWN", "not_run")
POSTED = wire.Evidence(requests=[wire.SentRequest(method="POST", site="shop.example", path="/pay")])


@pytest.fixture
def skip_hours(monkeypatch):
    clock = SimpleNamespace(ahead=0)
    clock.time_ns = lambda: time.time_ns() + clock.ahead
    monkeypatch.setattr(stamps, "time", clock)
    for rising in (stamps.stamp, stamps.serial):
        monkeypatch.setattr(rising, "_last", rising._last)
    return lambda hours: setattr(clock, "ahead", clock.ahead + int(hours * 3600e9))


def clicks(browser):
    return [command for command in browser.all(wire.Command) if command.tool == "browser_click"]


async def state_of(world, action):
    return next(e.state for e in (await world.hub.tasks.effects(world.admin)).effects if e.id == action)


async def fault_of(call):
    with pytest.raises(KeyFault) as raised:
        await call
    return raised.value.status, raised.value.code


async def in_doubt(world, risk="medium", evidence=None, **arguments):
    """A click that timed out after its input."""
    world.browser.script = hang
    pending = await world.click(**arguments)
    action = clicks(world.browser)[-1].action_id
    entry = wire.Entry(
        action_id=action,
        state="effect_unknown",
        risk=risk,
        prints=["pay"],
        evidence=evidence or wire.Evidence(),
    )
    answer = failed("TIMEOUT").model_copy(update={"verification": "inconclusive"})
    world.browser.send(wire.Result(action_id=action, answer=answer, entry=entry))
    await pending.result()
    world.browser.script = obey
    return action


async def guarded(world):
    await world.call("click", elementRef=1, taskId=await world.task())
    return [guard.action_id for guard in clicks(world.browser)[-1].guards]


def test_a_settled_state_is_final_and_late_news_undoes_nothing():
    assert {advanced(state, news) == state for state in ("executed", "not_executed") for news in NEXT} == {
        True
    }
    assert advanced("effect_unknown", "executing") == "effect_unknown"
    assert advanced("needs_review", "effect_unknown") == "needs_review"


async def test_a_key_replays_for_a_day_and_only_for_its_own_api_key_and_arguments(world, skip_hours):
    first = await world.call("click", elementRef=1, idempotencyKey="k")
    again = await world.call("click", replace(world.agent, idempotency_key="k"), elementRef="1")
    assert isinstance(again, Replay) and dict(again) == dict(first) and len(clicks(world.browser)) == 1
    invalid = (400, "INVALID_ARGUMENT")
    assert await fault_of(world.call("click", elementRef=2, idempotencyKey="k")) == invalid
    assert await fault_of(world.call("hover", elementRef=1, idempotencyKey="k")) == invalid
    headed = replace(world.agent, idempotency_key="other")
    assert await fault_of(world.call("click", headed, elementRef=1, idempotencyKey="k")) == invalid
    assert not isinstance(
        await world.call("click", await world.key(), elementRef=1, idempotencyKey="k"), Replay
    )
    skip_hours(23.9)
    assert isinstance(await world.call("click", elementRef=1, idempotencyKey="k"), Replay)
    skip_hours(0.2)
    assert not isinstance(await world.call("click", elementRef=1, idempotencyKey="k"), Replay)


async def test_a_key_is_in_progress_while_it_runs_and_free_if_nothing_was_done(world):
    arguments = {"elementRef": 1, "value": "x", "idempotencyKey": "k"}
    asking = await world.begin("fill", **arguments)
    assert await fault_of(world.call("fill", **arguments)) == (409, "IN_PROGRESS")
    assert verdict(await asking.result()) == ("USER_CONFIRMATION_REQUIRED", "not_run")
    await world.set(medium="allow")
    assert (await world.call("fill", **arguments)).ok and len(world.browser.performed) == 1


async def test_a_restart_keeps_keys_and_doubt_and_no_file_holds_what_was_typed(virtual, tmp_path, skip_hours):
    typed = {"elementRef": 1, "value": "hunter2", "idempotencyKey": "hunter3"}
    async with open_world(tmp_path) as world:
        await world.set(medium="allow")
        await world.call("fill", replace(world.agent, secret=world.keys.key), **typed)
        action = await in_doubt(world, evidence=POSTED, idempotencyKey="pay")
    for path in tmp_path.rglob("*.duckdb*"):
        assert b"hunter" not in path.read_bytes() and world.keys.key.encode() not in path.read_bytes()
    assert b"shop.example" not in (tmp_path / "hub.duckdb").read_bytes()
    async with open_world(tmp_path, earlier=world) as world:
        replayed = await world.call("fill", replace(world.agent, secret=world.keys.key), **typed)
        assert (type(replayed), *verdict(replayed), "url" in replayed.data) == (Replay, "ok", "passed", False)
        assert verdict(await world.call("click", elementRef=2)) == REFUSED
    skip_hours(31 * 24)
    async with open_world(tmp_path, earlier=world) as world:
        await settle()
        [kept] = (await world.hub.tasks.effects(world.admin)).effects
        assert (kept.id, kept.evidence) == (action, POSTED)
        assert await fault_of(world.call("click", elementRef=1, idempotencyKey="pay")) == (
            409,
            "OUTCOME_UNKNOWN",
        )
        assert await guarded(world) == [action]


async def test_an_answer_that_did_not_arrive_needs_a_look_and_guards_for_an_hour(world, skip_hours):
    await world.set(medium="allow")
    delivery = Delivery()
    answer = await world.call("fill", replace(world.agent, delivery=delivery), elementRef=1, value="x")
    delivery.report(True)
    assert await guarded(world) == []
    delivery.report(False)
    steps = [{"name": "observe_page"}, {"name": "click", "arguments": {"elementRef": 2}}]
    assert verdict(await world.call("batch", steps=steps)) == REFUSED
    [told] = (await world.call("observe_page")).data["unsettled"]
    assert (told["actionId"], told["state"]) == (answer.metadata.action_id, "executed")
    assert "unsettled" not in (await world.call("observe_page")).data
    assert (await world.call("click", elementRef=2)).ok
    await trio.sleep(1)
    assert await guarded(world) == [answer.metadata.action_id]
    skip_hours(1)
    assert await guarded(world) == []


async def test_a_reconnect_settles_what_the_extension_knows(world):
    world.browser.script = hang
    calls = [await world.click(tabId=tab, idempotencyKey=str(tab)) for tab in (1, 2)]
    ran, never = (command.action_id for command in clicks(world.browser))
    world.browser.disconnect()
    assert {verdict(await call.result()) for call in calls} == {("BROWSER_DISCONNECTED", "inconclusive")}
    stranger = await world.connect(world.browser.token)
    assert stranger.all(wire.Welcome)[0].doubts == []
    browser = await world.connect(world.browser.token, world.browser.journal_id)
    assert browser.all(wire.Welcome)[0].doubts == [ran, never]
    answer = Answer(ok=True, verification="passed", data={"changes": "Paid"})
    entry = wire.Entry(
        action_id=ran, state="executed", risk="high", outcome=wire.Outcome(ok=True, verification="passed")
    )
    browser.send(wire.Recalled(entries=[entry], absent=[never], answers={ran: answer}))
    replayed = await world.call("click", elementRef=1, tabId=1, idempotencyKey="1")
    assert (replayed.data, replayed.metadata.action_id, clicks(browser)) == ({"changes": "Paid"}, ran, [])
    assert (await world.call("click", elementRef=1, tabId=2, idempotencyKey="2")).ok and clicks(browser)


async def test_silence_on_a_question_that_follows_input_is_not_not_run(world):
    world.browser.script, world.browser.heeds_cancel = hang, False
    pending = await world.click()
    approval = wire.Approval(
        id="q", kind="site", tool="browser_click", risk="low", site="a.example", text="", reason=""
    )
    action = clicks(world.browser)[0].action_id
    world.browser.send(wire.Question(action_id=action, approval=approval, input_sent=True))
    answer = await pending.result()
    assert verdict(answer) == ("USER_CONFIRMATION_REQUIRED", "inconclusive")
    assert "Nothing was done" not in answer.error.message


@pytest.mark.parametrize(
    ("evidence", "resolution", "state"),
    [
        (None, "happened", "executed"),
        (None, "did_not_happen", "not_executed"),
        (None, "unsure", "needs_review"),
        (POSTED, "did_not_happen", "effect_unknown"),
    ],
)
async def test_an_agent_resolves_only_after_a_look_and_not_against_the_evidence(
    world, evidence, resolution, state
):
    action = await in_doubt(world, evidence=evidence)
    asked = {"actionId": action, "resolution": resolution}
    assert verdict(await world.call("resolve_effect", **asked)) == REFUSED
    await world.call("observe_page")
    assert (await world.call("resolve_effect", await world.key(), **asked)).error.code == "INVALID_ARGUMENT"
    assert (await world.call("resolve_effect", **asked)).ok == (state != "effect_unknown")
    assert await state_of(world, action) == state
    assert await guarded(world) == ([] if state == "not_executed" else [action])


async def test_a_review_is_the_persons_and_holds_its_task_to_low_risk(world):
    await world.set(medium="allow")
    action = await in_doubt(world)
    task = (await world.call("observe_page")).metadata.task_id
    await world.call("resolve_effect", actionId=action, resolution="unsure")
    assert verdict(await world.call("resolve_effect", actionId=action, resolution="happened")) == REFUSED
    assert verdict(await world.call("fill", elementRef=1, value="x")) == REFUSED
    assert [effect.id for effect in (await world.hub.tasks.timeline(world.agent, task)).unsettled] == [action]
    await world.browser.change_settings(lockedTo=world.browser.id)
    for caller, resolution, status in [
        (world.agent, "happened", 403),
        (world.admin, "did_not_happen", 403),
        (world.admin, [], 400),
    ]:
        with pytest.raises(RequestFault) as raised:
            await world.hub.tasks.settle_effect(caller, action, resolution)
        assert raised.value.status == status
    world.browser.send(wire.Settle(action_id=action, resolution="did_not_happen"))
    await world.browser.until(wire.Unsettled, lambda listed: not listed.unsettled)
    assert (await world.call("fill", elementRef=1, value="x")).ok


@pytest.mark.parametrize(
    ("code", "goal"),
    [(None, "verified"), ("VERIFICATION_FAILED", "failed"), ("POLICY_BLOCKED", "unverified")],
)
async def test_the_verdict_on_a_goal_is_kept_apart_from_the_claim(world, code, goal):
    async def check(browser, command):
        assert command.judges_goal
        error = code and Failure(code=code, message="No.")
        return Answer(ok=not code, error=error, metadata=Metadata(untrusted=True))

    world.browser.script = check
    task = await world.task(successCriteria=[{"check": "text", "expected": "Thanks"}])
    assert (await world.call("end_task", taskId=task, outcome="done")).data["goal"] == goal
    timeline = await world.hub.tasks.timeline(world.agent, task)
    assert (timeline.outcome, timeline.verdict) == ("done", goal)


async def test_a_goal_is_unverified_without_criteria_or_with_an_unsettled_effect(world):
    doubted = await world.task(successCriteria=[{"check": "text", "expected": "Thanks"}])
    await in_doubt(world, taskId=doubted)
    for task in (doubted, await world.task()):
        assert (await world.call("end_task", taskId=task, outcome="done")).data["goal"] == "unverified"


async def test_an_action_that_cannot_be_written_down_may_send_no_input(world, monkeypatch):
    async def full(*_):
        raise StorageError("The disk is full.")

    world.browser.script = hang
    with monkeypatch.context() as patch:
        patch.setattr(Records, "commit", full)
        assert verdict(await world.call("click", elementRef=1)) == ("INTERNAL_ERROR", "not_run")
    await world.browser.until(wire.Cancel)
    assert clicks(world.browser)[0].awaits_commit and not world.browser.all(wire.Committed)

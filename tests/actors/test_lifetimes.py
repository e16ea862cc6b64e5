from dataclasses import replace
from unittest.mock import AsyncMock

import pytest
import trio
from structlog.testing import capture_logs
from trio.testing import wait_all_tasks_blocked as settle

from actors import wire
from actors.admission import Admission
from actors.agents.limits import Limits
from actors.browser import Browser
from actors.faults import RequestFault
from actors.stamps import stamp
from actors.task import Task
from tests.actors.world import open_world, verdict
from tests.fake_browser import failed, hang


async def test_eight_calls_wait_on_the_browser_and_the_person_is_not_counted(world):
    await world.begin("fill", elementRef=1, value="x", tabId=20)
    world.browser.script = hang
    await world.begin("request_tab", reason="Inbox")
    await trio.sleep(1)
    calls = [await world.click(tabId=tab) for tab in range(9)]
    assert [call.answer is None for call in calls] == [True] * 8 + [False]
    assert verdict(calls[8].answer) == ("RATE_LIMITED", "not_run")
    calls[0].scope.cancel()
    await settle()
    assert (await world.click(tabId=30)).answer is None


async def test_ten_calls_a_second_for_each_collection(world):
    other, _ = await world.second_collection()
    assert all([(await world.call("observe_page")).ok for _ in range(10)])
    await trio.sleep(0.25)
    refused = await world.call("observe_page")
    assert (refused.error.code, refused.error.retryable) == ("RATE_LIMITED", True)
    assert refused.error.details["retryAfterMs"] == pytest.approx(750, abs=1)
    assert (await world.call("observe_page", other)).ok and (await world.call("status")).ok
    await trio.sleep(refused.error.details["retryAfterMs"] / 1000)
    assert (await world.call("observe_page")).ok


async def test_six_hundred_calls_a_minute(virtual, tmp_path):
    async with open_world(tmp_path, Limits(calls_per_second=1000)) as world:
        assert all([(await world.call("observe_page")).ok for _ in range(600)])
        await trio.sleep(59)
        assert (await world.call("observe_page")).error.code == "RATE_LIMITED"
        await trio.sleep(1.01)
        assert (await world.call("observe_page")).ok


async def test_an_idle_task_ends_but_not_while_a_call_runs(world):
    task = await world.task()
    await trio.sleep(895)
    world.browser.script = hang
    assert (await world.call("observe_page", taskId=task)).error.code == "TIMEOUT"
    last_call = trio.current_time()
    assert (await world.browser.until(wire.TaskEnded)).task_id == task
    assert trio.current_time() - last_call == pytest.approx(900)
    assert (await world.call("observe_page", taskId=task)).error.code == "INVALID_ARGUMENT"
    assert (await world.hub.tasks.timeline(world.agent, task)).outcome == "idle"


async def test_a_keys_21st_task_ends_its_oldest(world):
    await world.task(await world.key())
    tasks = [await world.task() for _ in range(21)]
    await settle()
    assert [ended.task_id for ended in world.browser.all(wire.TaskEnded)] == tasks[:1]


async def test_tasks_belong_to_their_key_and_automatic_ones_to_their_connection(world):
    async def task_of(caller):
        return (await world.call("observe_page", caller)).metadata.task_id

    other = await world.key()
    callers = [
        world.agent,
        other,
        replace(world.agent, connection_id="1"),
        replace(world.agent, connection_id="2"),
    ]
    tasks = [await task_of(caller) for caller in callers]
    assert len(set(tasks)) == 4 and tasks == [await task_of(caller) for caller in callers]
    assert (await world.call("observe_page", other, taskId=tasks[0])).error.code == "INVALID_ARGUMENT"
    assert [task.id for task in (await world.hub.tasks.listed(other)).tasks] == [tasks[1]]
    assert {row.task_id for row in (await world.hub.tasks.activity(other)).activity} == {tasks[1], None}
    with pytest.raises(RequestFault, match="No task"):
        await world.hub.tasks.timeline(other, tasks[0])
    world.browser.stop()
    await settle()
    assert (await world.call("observe_page")).error.code == "STOPPED_BY_USER"
    assert (await world.call("end_task", taskId=tasks[0], outcome="handed_over")).ok
    assert (await world.browser.until(wire.TaskEnded)).handed_over
    world.browser.resume()
    await settle()
    assert await task_of(world.agent) not in tasks


async def test_a_task_never_changes_browser(world):
    task = await world.task()
    second = await world.pair("profile-2")
    second.send(wire.InUse())
    await settle()
    await world.call("observe_page", taskId=task)
    await world.call("observe_page")
    assert (len(world.browser.performed), len(second.performed)) == (1, 1)
    await world.set(browserId=second.id)
    assert (await world.call("observe_page", taskId=task)).error.code == "PERMISSION_DENIED"


@pytest.mark.parametrize(
    ("cause", "running", "waiting"),
    [
        ("stop", "CANCELLED", "CANCELLED"),
        ("switch", "PERMISSION_DENIED", "PERMISSION_DENIED"),
        ("taken back", "CANCELLED", "CANCELLED"),
        ("task ended", "CANCELLED", "CANCELLED"),
        ("key ended", "PERMISSION_DENIED", "PERMISSION_DENIED"),
        ("unpaired", "PERMISSION_DENIED", "PERMISSION_DENIED"),
        ("disconnect", "BROWSER_DISCONNECTED", "BROWSER_OFFLINE"),
    ],
)
async def test_each_cancellation_ends_its_calls_at_once(world, cause, running, waiting):
    task = (await world.call("observe_page")).metadata.task_id
    other, other_browser = await world.second_collection()
    world.browser.script = other_browser.script = hang
    first, second, bystander = await world.click(), await world.click(), await world.click(other)
    match cause:
        case "stop":
            world.browser.set_state(stopped=True)
        case "switch":
            await world.set(enabled=False)
        case "taken back":
            world.browser.send(wire.TabTakenBack(task_id=task, tab_id=1))
        case "task ended":
            await world.call("end_task", taskId=task, outcome="abandoned")
        case "key ended":
            await world.hub.keys.delete(world.admin, world.agent.key.id)
        case "unpaired":
            await world.hub.browsers.delete(world.admin, world.browser.id)
        case "disconnect":
            world.browser.disconnect()
    await settle()
    assert verdict(first.answer) == (running, "inconclusive") and not first.answer.error.retryable
    assert verdict(second.answer) == (waiting, "not_run")
    assert bystander.answer is None
    assert len(world.browser.all(wire.Command)) == 2
    assert world.browser.all(wire.Cancel) or world.browser.closed.is_set()


async def test_on_stop_the_extensions_own_account_is_the_answer(world):
    world.browser.script = hang
    calls = [await world.click(), await world.click()]
    world.browser.stop()
    assert [verdict(await call.result()) for call in calls] == [("CANCELLED", "not_run")] * 2
    assert len(world.browser.all(wire.Command)) == 1


async def test_a_departed_caller_cancels_and_its_tab_waits_for_the_browser(world):
    world.browser.script, world.browser.heeds_cancel = hang, False
    departing, _ = await world.click(), await world.begin("observe_page")
    departing.scope.cancel()
    await trio.sleep(0.9)
    assert (len(world.browser.all(wire.Cancel)), len(world.browser.all(wire.Command))) == (1, 1)
    await trio.sleep(0.2)
    assert len(world.browser.all(wire.Command)) == 2
    [row] = (await world.hub.tasks.activity(world.admin)).activity
    assert (row.outcome, row.verification) == ("CANCELLED", "inconclusive")


@pytest.mark.parametrize(
    ("actor", "handler"), [(Task, "run_call"), (Admission, "admit"), (Browser, "_handle")]
)
async def test_a_crashed_actor_fails_only_its_own_callers_and_comes_back(world, monkeypatch, actor, handler):
    def crash(*_):
        raise ValueError("hunter2")

    other, other_browser = await world.second_collection()
    task, sibling_task = await world.task(maxRisk="low"), await world.task()
    world.browser.script = other_browser.script = hang
    running, sibling = await world.click(taskId=task), await world.click(taskId=sibling_task)
    bystander = await world.click(other)
    with monkeypatch.context() as patch, capture_logs() as logs:
        patch.setattr(actor, handler, crash)
        if actor is Browser:
            world.browser.send(wire.Ping())
        trigger = await world.click(taskId=task)
    assert verdict(running.answer) == ("INTERNAL_ERROR", "inconclusive")
    assert trigger.answer.verification == "not_run"
    assert logs[0]["incident"] in running.answer.error.message and "hunter2" not in str(logs)
    assert bystander.answer is None and (sibling.answer is None) == (actor is Task)
    await world.connect(world.browser.token)
    assert (await world.call("observe_page", taskId=task)).ok
    assert (await world.call("fill", taskId=task, elementRef=1, value="x")).error.code == "POLICY_BLOCKED"


async def test_nothing_is_left_running(world):
    def count(task):
        return 1 + sum(count(child) for nursery in task.child_nurseries for child in nursery.child_tasks)

    await settle()
    before = count(trio.lowlevel.current_root_task())
    task = await world.task()
    await world.begin("fill", taskId=task, elementRef=1, value="x")
    await world.click(taskId=task)
    await world.call("observe_page")
    assert count(trio.lowlevel.current_root_task()) > before
    await trio.sleep(1000)
    assert count(trio.lowlevel.current_root_task()) == before


async def test_state_outlives_a_restart_and_no_input_reaches_the_disk(virtual, tmp_path):
    card = "4111 1111 1111 1111"
    async with open_world(tmp_path) as first:
        await first.set(medium="allow")
        criteria = [{"check": "text", "expected": card}]
        task = await first.task(goal=f"Pay with {card}", sites=["shop.example"], successCriteria=criteria)
        await first.call("navigate", taskId=task, url="https://shop.example/mypath?q=myquery")
        await first.call("fill", taskId=task, elementRef=1, value="mytyping")
    async with open_world(tmp_path, earlier=first) as world:
        assert world.keys == first.keys and (await world.hub.settings.read(world.admin)).medium == "allow"
        assert [label.id for label in world.browser.all(wire.Welcome)[0].tasks] == [task]
        assert (await world.call("navigate", taskId=task, url="else.example")).error.code == "POLICY_BLOCKED"
        timeline = await world.hub.tasks.timeline(world.agent, task)
        assert [row.site for row in timeline.timeline] == [
            "else.example",
            "shop.example",
            "shop.example",
            None,
        ]
    stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert b"Pay with" in stored
    for secret in (card, "mypath", "myquery", "mytyping", first.keys.key, first.browser.token):
        assert secret.encode() not in stored


@pytest.mark.parametrize("caller_leaves", [True, False])
async def test_what_may_have_been_a_secret_stays_out_of_the_summary(world, caller_leaves):
    await world.set(medium="allow")
    task = await world.task()
    await world.call("fill", taskId=task, elementRef=1, value="Oslo")
    world.browser.script = AsyncMock(return_value=failed("POLICY_BLOCKED"))
    await world.call("fill", taskId=task, elementRef=2, value="refusedqz")
    world.browser.script = hang
    typing = await world.begin("fill", taskId=task, elementRef=2, value="hunterqz")
    await world.browser.until(wire.Command, lambda command: "hunterqz" in command.arguments.values())
    if caller_leaves:
        typing.scope.cancel()
        await typing.result()
    await world.call("end_task", taskId=task, outcome="failed", summary="Typed Oslo, refusedqz and hunterqz")
    assert (await world.hub.tasks.timeline(world.agent, task)).summary == "Typed Oslo, [secret] and [secret]"


async def test_activity_comes_in_pages_and_goes_after_30_days(world, monkeypatch):
    for _ in range(120):
        await world.call("status")
    sizes, cursor = [], None
    while cursor or not sizes:
        page = await world.hub.tasks.activity(world.admin, cursor)
        sizes, cursor = [*sizes, len(page.activity)], page.next_cursor
    assert sizes == [50, 50, 20]
    now = stamp()
    for days, left in ((29, 50), (31, 0)):
        monkeypatch.setattr("actors.resources.tasks.stamp", lambda days=days: now + days * 86_400 * 10**6)
        await trio.sleep(3601)
        assert len((await world.hub.tasks.activity(world.admin)).activity) == left

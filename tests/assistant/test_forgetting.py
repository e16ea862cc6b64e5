"""What is forgotten leaves the chats too."""

import threading

import pytest

from actors.assistant.sources import Sources
from actors.assistant.transcript import FORGOTTEN
from tests.assistant.model_server import Reply
from tests.assistant.rig import call, on_disk
from tests.hub.browser import connected
from tests.hub.running import until

VISITS = [
    {
        "url": "https://garden.example/",
        "time": "2020-01-01T10:00:00Z",
        "title": "Qzqz roses",
        "text": "Thorny.",
    },
    {
        "url": "https://boots.example/",
        "time": "2020-02-01T10:00:00Z",
        "title": "Hiking boots",
        "text": "Stiff.",
    },
]


@pytest.fixture
async def journey_id(hub):
    await hub.ask("POST", "/v1/memory/import", {"visits": VISITS})
    return (await hub.call("memory_search", {"query": "roses"}))["data"]["items"][0]["id"]


async def wait_until_gone(hub):
    async def is_gone():
        return not on_disk(hub, "Qzqz")

    await until(is_gone)


@pytest.mark.parametrize(
    "route", ["/v1/journeys/{}", "/v1/memory/items/{}", "/v1/journeys?site=garden.example"]
)
@pytest.mark.sampled
async def test_only_the_answer_that_cites_it_loses_its_words(hub, chat, model, journey_id, route):
    model.script = [call("memory_search", query="Qzqz roses"), "You read Qzqz roses [1]."]
    assert [one["id"] for one in (await chat.say("What did I read?"))["citations"]] == [journey_id]
    model.script = [
        call("memory_search", query="boots"),
        f'Hiking boots [2]. "id":"{journey_id}x"',
    ]
    await chat.say("And later?")
    earlier = await chat.read()
    before = earlier["messages"]

    await hub.ask("DELETE", route.format(journey_id))
    step = before[1]["steps"][0] | {"text": "Search memory"}
    emptied = before[1] | {"text": FORGOTTEN, "citations": [], "steps": [step]}
    assert (await chat.read())["messages"] == [before[0], emptied, *before[2:]]
    assert (await chat.read())["updatedAt"] > earlier["updatedAt"]
    await wait_until_gone(hub)


async def test_an_answer_under_way_that_has_found_it_is_stopped(hub, chat, model, journey_id):
    model.script = [call("memory_search", query="roses"), Reply("Qzqz roses", hold=threading.Event())]
    async with chat.asking("What did I read?") as stream:
        while "roses" not in stream.text:
            await stream.until("text")
        await hub.ask("DELETE", f"/v1/journeys/{journey_id}")
        assert (await stream.message())["status"] == "stopped"
    assert (await chat.read())["messages"][1]["text"] == FORGOTTEN
    await wait_until_gone(hub)


async def test_an_answer_that_cites_a_task_goes_with_its_browser(hub, chat, model):
    async with connected(hub):
        task = (await hub.call("browser_start_task", {"goal": "Buy Qzqz roses"}))["data"]
        await hub.call("browser_end_task", task | {"outcome": "done"})
    model.script = [call("memory_search", query="roses"), "Your agent bought Qzqz roses [1]."]
    assert [one["kind"] for one in (await chat.say("What was bought?"))["citations"]] == ["task"]
    (browser,) = (await hub.ask("GET", "/v1/browsers"))["browsers"]
    await hub.ask("DELETE", f"/v1/browsers/{browser['id']}?forget=true")
    await wait_until_gone(hub)


def test_a_result_that_was_on_its_way_comes_without_it():
    sources, gone, kept = Sources("ch_1", []), {"id": "j_1", "title": "Qzqz"}, {"id": "j_2", "title": "Boots"}
    assert not sources.forget({"j_1"})
    assert sources.numbered("memory_search", {"items": [gone, kept]}) == {"items": [{"cite": 1} | kept]}
    assert "Qzqz" not in str(sources.numbered("memory_get", {"item": gone}))


def test_a_file_that_is_read_after_its_import_is_still_known_by_its_item():
    sources, file = Sources("ch_1", []), {"fileId": "f_1", "name": "bill.pdf"}
    sources.numbered("import_files", {"imported": [file | {"id": "i_1"}]})
    sources.numbered("read_file", file)
    assert [citation.id for citation in sources.cited("[1]")] == ["i_1"]

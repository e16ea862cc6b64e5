"""What is forgotten leaves the chats too."""

import threading

import pytest

from actors.assistant.transcript import FORGOTTEN
from tests.assistant.model_server import Reply
from tests.assistant.rig import call, on_disk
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
async def test_only_the_answer_that_cites_it_loses_its_words(hub, chat, model, journey_id, route):
    model.script = [call("memory_search", query="roses"), "You read Qzqz roses [1]."]
    assert [one["id"] for one in (await chat.say("What did I read?"))["citations"]] == [journey_id]
    model.script = [
        call("memory_search", query="boots"),
        f'Hiking boots [2]. "href":"/v1/journeys/{journey_id}x"',
    ]
    await chat.say("And later?")
    before = (await chat.read())["messages"]

    await hub.ask("DELETE", route.format(journey_id))
    emptied = before[1] | {"text": FORGOTTEN, "citations": []}
    assert (await chat.read())["messages"] == [before[0], emptied, *before[2:]]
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

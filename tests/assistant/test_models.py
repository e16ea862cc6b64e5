"""Both wire formats, through the providers' own clients, and all that a model's server can do wrong."""

import json
import socket
import threading

import pytest
import trio

from actors.assistant.conversation import Prompt, Turn
from actors.assistant.models.choice import BadChoice, api_base, chosen
from actors.assistant.models.client import connected
from actors.assistant.models.faults import refusal
from tests.assistant.conftest import KEY
from tests.assistant.model_server import MODELS, Fault, ModelServer, Reply, context_too_long, rate_limited
from tests.assistant.rig import Chat, call, on_disk, steps
from tests.hub.running import hub_in_process

NOTE = {"source": "notes", "time": "2026-01-01T00:00:00Z", "title": "Boiler", "text": "Serviced in May"}
SEARCH = ("memory_search", {"query": "boiler"})


@pytest.mark.parametrize("dialect", MODELS)
async def test_what_a_server_does_has_a_true_outcome(hub, model, dialect):
    await hub.ask("PATCH", "/v1/assistant/settings", {"model": MODELS[dialect]})
    item = await hub.ask("POST", "/v1/memory/items", NOTE)
    for check in (calls_in_a_turn, limited, cut_short, too_long, refused):
        model.requests.clear()
        await check(await Chat.start(hub), model, item["id"])
        assert {request.dialect for request in model.requests} == {dialect}
        assert not model.script


async def calls_in_a_turn(chat, model, item_id):
    calls = [SEARCH, ("memory_get", {"id": item_id}), ("memory_get", '{"id": '), ("no_such_tool", {})]
    model.script = [Reply("I will look.", calls), "In May [1]. Café ☕"]
    answer = await chat.say("When was the boiler serviced?")
    assert answer["text"] == chat.stream.text == "I will look.\n\nIn May [1]. Café ☕"
    assert [state for _, state in steps(answer)] == ["done", "done", "INVALID_ARGUMENT", "INVALID_ARGUMENT"]
    assert answer["usage"] == {"input": 200, "cached": 180, "output": 10}
    first, second = model.requests
    assert [one["ok"] for one in second.answers] == [True, True, False, False]
    assert all("material" in one["note"] for one in second.answers[:2])
    assert first.tools[0] == "memory_search"
    assert not [name for name in first.tools if name.startswith("browser_")]
    # What makes a cache of use: the second request begins as the first.
    assert (first.body["tools"], first.turns) == (second.body["tools"], second.turns[: len(first.turns)])
    assert json.dumps(second.body).count("cache_control") == (3 if first.dialect == "anthropic" else 0)


async def limited(chat, model, _):
    model.script = [rate_limited(0.01), "Here."]
    assert (await chat.say("Hello"))["text"] == "Here."
    assert "limiting requests. Trying again" in chat.stream.all("notice")[0]["text"]
    model.script = [rate_limited(3600)]
    error = (await chat.say("Again"))["error"]
    assert (error["code"], error["message"].endswith("Ask again in 3600 s.")) == ("MODEL_RATE_LIMITED", True)
    assert chat.stream.all("error") == [{"type": "error", **error}]
    model.script = [rate_limited(59)]
    async with chat.asking("And again") as stream:
        assert (await stream.until("notice"))["text"].endswith("in 59 s.")
        await chat.request("POST", "/stop")
        assert (await stream.message())["status"] == "stopped"


async def cut_short(chat, model, _):
    for cut in ("drop", "end", "error"):
        model.script = [Reply("First.", [SEARCH]), Reply("Lost", [SEARCH], cut=cut), "Found."]
        answer = await chat.say("Look")
        assert answer["text"] == chat.stream.text == "First.\n\nFound."
        assert steps(answer) == [("memory_search", "done")]
    model.script = [Reply("Half", [SEARCH], cut="end")] * 3
    answer = await chat.say("Look")
    assert (answer["status"], answer["error"]["code"], answer["steps"]) == ("failed", "MODEL_CUT_SHORT", [])
    model.script = [Reply("Half", [SEARCH], too_long=True)]
    answer = await chat.say("Look")
    assert (answer["text"], answer["error"]["code"], answer["steps"]) == ("Half", "MODEL_CUT_SHORT", [])


async def too_long(chat, model, _):
    model.script = ["Long. " * 500]
    await chat.say("Tell me")
    model.script = [Reply(calls=[SEARCH]), context_too_long, "Short."]
    answer = await chat.say("And the boiler?")
    assert (answer["text"], steps(answer)) == ("Short.", [("memory_search", "done")])
    last = model.requests[-1]
    assert [role for role, _ in last.turns] == ["user", "tool"]
    assert (last.asked, last.answers[0]["ok"]) == ("And the boiler?", True)
    model.script = context_too_long
    assert (await chat.say("More"))["error"]["code"] == "MODEL_CONTEXT_TOO_LONG"
    model.script = []


async def refused(chat, model, _):
    model.script = [Fault(529, "Overloaded"), Fault(500), "Back."]
    assert (await chat.say("Hello"))["text"] == "Back."
    model.script = [Fault(400, f"No credit on {KEY}")]
    assert (await chat.say("Hello"))["error"]["message"].endswith("It says: No credit on [key]")
    model.script = [""]
    assert (await chat.say("Hello"))["error"]["message"] == "The model's reply was empty."
    model.key = "another"
    error = (await chat.say("Hello"))["error"]
    assert error["code"] == "MODEL_KEY_REFUSED"
    assert KEY not in json.dumps(await chat.read())
    model.key = KEY


async def test_a_key_goes_only_to_the_address_that_it_came_with(hub, chat, model, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"):
        monkeypatch.setenv(name, "ambient")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Secret: ambient")
    settings = "/v1/assistant/settings"
    assert (await hub.request("PATCH", settings, hub.key, json={"url": model.url})).status_code == 403
    with ModelServer(lambda request: "Hi") as other:
        for name in MODELS.values():
            shown = await hub.ask("PATCH", settings, {"url": other.url + "/v1/", "model": name})
            assert (shown["hasKey"], shown["source"]) == (False, "console")
            assert (await chat.say("Hello"))["text"] == "Hi"
        assert not {"authorization", "x-api-key"} & {name for one in other.requests for name in one.headers}
        assert "ambient" not in str(other.requests)

        await hub.ask("PATCH", settings, {"key": "own-key-qz"})
        shown = await hub.ask("PATCH", settings, {"model": "large-test"})
        await chat.say("Hello", model="picked")
        assert other.requests[-1].headers["authorization"] == "Bearer own-key-qz"
        assert other.requests[-1].body["model"] == "picked"
        exported = await hub.request("GET", "/v1/export")
        assert (shown["hasKey"], "own-key" in f"{shown}{exported.text}") == (True, False)
        assert on_disk(hub, "own-key") == on_disk(hub, KEY) == []

        other.script = [Fault(307, headers={"location": f"{model.url}/v1/chat/completions"})]
        assert "redirects" in (await chat.say("Hello"))["error"]["message"]
        assert not model.requests

    await hub.ask("PATCH", settings, {"url": model.url})
    listed = await hub.ask("GET", "/v1/assistant/models", key=hub.key)
    assert listed == {"models": ["large-test", *MODELS.values()]}
    assert (await hub.ask("PATCH", settings, {"model": None}))["source"] == "environment"
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        await hub.ask("PATCH", settings, {"url": f"127.0.0.1:{closed.getsockname()[1]}"})
        assert (await chat.say("Hello"))["error"]["code"] == "MODEL_UNREACHABLE"
        assert (await hub.ask("GET", "/v1/assistant/models"))["problem"]["code"] == "MODEL_UNREACHABLE"


async def test_without_a_model_the_hub_runs_and_says_how_to_set_one(tmp_path):
    async with hub_in_process(tmp_path, model="llama") as hub:
        response = await (await Chat.start(hub)).request("POST", "/messages", json={"text": "Hello"})
        error = response.json()["error"]
        assert (response.status_code, error["code"]) == (409, "NO_MODEL")
        assert "PILLION_MODEL_URL should name" in error["message"]
        assert (await hub.ask("GET", "/v1/assistant/settings"))["help"] == error["message"]


@pytest.mark.parametrize(("name", "spoken"), [("claude-test", "openai"), ("small-test", "anthropic")])
async def test_a_server_that_speaks_only_the_other_format_is_found_out(name, spoken):
    with ModelServer(["Hi"], dialects=[spoken]) as model:
        async with connected(chosen(name, model.url, None, None)) as client:
            reply = await client.reply(Prompt("Be brief.", [Turn("user", "Hello")], []), lambda text: None)
    assert reply.turn.text == "Hi"


async def test_hanging_up_reaches_the_models_server(chat, model):
    model.script = [Reply("Thinking", [SEARCH], hold=threading.Event())]
    async with chat.asking("Hello", prefix="/api") as stream:
        await stream.until("text")
        assert (await chat.request("POST", "/messages", json={"text": "More"})).status_code == 409
    assert await trio.to_thread.run_sync(model.requests[0].left.wait, 20)
    model.script = [call("memory_search", query="x"), "Next."]
    await chat.say("Next")
    stopped = (await chat.read())["messages"][1]
    assert (stopped["status"], stopped["steps"], stopped["text"][:7]) == ("stopped", [], "Thinkin")


@pytest.mark.parametrize(
    ("written", "base"),
    [
        ("localhost:11434", "http://localhost:11434/v1"),
        ("http://127.0.0.1:8080/v1/", "http://127.0.0.1:8080/v1"),
        ("models.example/openai", "https://models.example/openai/v1"),
        ("https://Models.example/v1beta/openai/chat/completions", "https://models.example/v1beta/openai"),
    ],
)
def test_an_address_in_any_spelling(written, base):
    assert api_base(written) == base


@pytest.mark.parametrize(
    "written", ["ftp://a.example", "http://u:p@a.example", "http://a.example/?key=1", "http://"]
)
def test_an_address_that_will_not_do(written):
    with pytest.raises(BadChoice, match="url: should"):
        api_base(written)


def test_each_servers_way_of_saying_too_long_is_known():
    choice = chosen("small", "localhost:1", None, None)
    llama = {"error": {"message": "the request exceeds the available context size", "code": 500}}
    assert (
        refusal(choice, 500, llama, {}).code == refusal(choice, 413, "", {}).code == "MODEL_CONTEXT_TOO_LONG"
    )
    assert "secret" not in refusal(choice, 400, "<html>secret page</html>", {}).message
    assert refusal(choice, 429, {}, {"retry-after-ms": "1500"}).retry_after == 1.5
    assert refusal(choice, 429, {}, {"retry-after": "Wed, 21 Oct 2015 07:28:00 GMT"}).retry_after == 0

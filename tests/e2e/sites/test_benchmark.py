"""The benchmark's way to a model, with a stand-in for the model's server."""

import json

import httpx2

from bench.rig.helpdesk import as_json
from bench.sites.client import Client
from bench.sites.model import Model
from bench.sites.tasks import Task


def test_a_model_is_given_the_tools_and_their_answers(up, site, monkeypatch):
    url = site.page("<h1>Opening hours</h1>", host="modelled.example")

    def complete(request):
        last = json.loads(request.body)["messages"][-1]
        function = {"name": "browser_navigate", "arguments": json.dumps({"url": url})}
        calling = {"tool_calls": [{"id": "1", "type": "function", "function": function}]}
        message = (
            {"content": json.loads(last["content"])["data"]["outline"]} if last["role"] == "tool" else calling
        )
        return as_json({"choices": [{"message": {"role": "assistant", **message}}]})

    site.route("/v1/chat/completions", complete)
    for name, value in {"": "small", "_URL": site.url("", "127.0.0.1"), "_KEY": "k"}.items():
        monkeypatch.setenv(f"PILLION_MODEL{name}", value)
    headers = {"Authorization": f"Bearer {up.ready['key']}"}
    with httpx2.Client(base_url=up.ready["url"], headers=headers, trust_env=False, timeout=60) as http:
        client = Client(http)
        client.task_id = client.unmetered("browser_start_task", goal="Look")["data"]["taskId"]
        said = Model.from_environment().perform(client, Task("Look", url, [], {}, bool))
        client.unmetered("browser_end_task", outcome="done")
    first, _ = site.got("/v1/chat/completions")
    assert (said, len(client.texts), first.headers["authorization"]) == (
        "heading Opening hours",
        2,
        "Bearer k",
    )
    assert "procedure_save" in [tool["function"]["name"] for tool in json.loads(first.body)["tools"]]

"""An agent's connection to the hub, which keeps all that passes over it."""

import json
from typing import Any

import httpx2

from actors.agents.rendering import compact

Answer = dict[str, Any]


class Client:
    def __init__(self, http: httpx2.Client) -> None:
        self._http = http
        self.task_id: str | None = None
        self.texts: list[str] = []
        """Each call and each answer, as a model would write and read them."""

    def tools(self) -> list[dict[str, Any]]:
        listed = self._http.get("/v1/actions/tools", params={"providers": "browser,sites"})
        return list(listed.raise_for_status().json()["tools"])

    def unmetered(self, tool: str, /, **arguments: Any) -> Answer:
        in_task = {"taskId": self.task_id} if self.task_id and tool != "browser_start_task" else {}
        body = {"name": tool, "arguments": arguments | in_task}
        reply = self._http.post("/v1/actions/call", params={"irreversible": "1"}, json=body)
        return dict(json.loads(reply.raise_for_status().text)["output"])

    def call(self, tool: str, /, **arguments: Any) -> Answer:
        answer = self.unmetered(tool, **arguments)
        self.texts += [compact({"name": tool, "arguments": arguments}), compact(answer)]
        return answer

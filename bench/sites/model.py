"""A real model in the script's place, through the chat completions API that most servers offer."""

import json
from typing import Any

import httpx2

from actors.agents.rendering import compact
from actors.assistant.models.choice import Choice
from bench.sites.client import Client
from bench.sites.tasks import Task
from hub.environment import Environment
from hub.mcp.protocol import INSTRUCTIONS

MOST_TURNS = 40
_HARNESS_TOOLS = ("browser_start_task", "browser_end_task", "browser_ask_user", "browser_request_tab")
_KEEP = "If you can, save what you just did as a procedure, for the next time with other values."


class Model:
    def __init__(self, choice: Choice) -> None:
        self.name = choice.model
        self._url = f"{choice.url}/chat/completions"
        self._headers = {"Authorization": f"Bearer {choice.key}"} if choice.key else {}
        self._messages: list[dict[str, Any]] = []

    @classmethod
    def from_environment(cls) -> "Model | None":
        try:
            choice = Environment().model_choice()
        except ValueError as error:
            raise SystemExit(str(error)) from None
        return cls(choice) if choice else None

    def perform(self, client: Client, task: Task) -> str:
        """Returns what it says at the end."""
        self._messages = [{"role": "system", "content": INSTRUCTIONS}]
        return self._converse(client, f"{task.goal}. Then say what you found or did.")

    def keep(self, client: Client, _task: Task) -> None:
        self._converse(client, f"{_KEEP} The taskId is {client.task_id}.")

    def _converse(self, client: Client, request: str) -> str:
        self._messages.append({"role": "user", "content": request})
        for _ in range(MOST_TURNS):
            message = self._next(client)
            self._messages.append(message)
            if not message.get("tool_calls"):
                return str(message.get("content") or "")
            for call in message["tool_calls"]:
                result = _result(client, call["function"])
                self._messages.append({"role": "tool", "tool_call_id": call["id"], "content": result})
        return ""

    def _next(self, client: Client) -> dict[str, Any]:
        offered = [
            {"name": tool["name"], "description": tool["description"], "parameters": tool["inputSchema"]}
            for tool in client.tools()
            if tool["name"] not in _HARNESS_TOOLS
        ]
        tools = [{"type": "function", "function": function} for function in offered]
        body = {"model": self.name, "messages": self._messages, "tools": tools}
        try:
            reply = httpx2.post(self._url, json=body, headers=self._headers, timeout=300).raise_for_status()
        except httpx2.HTTPError as error:
            raise SystemExit(f"The model's server failed: {error}") from None
        return dict(reply.json()["choices"][0]["message"])


def _result(client: Client, function: dict[str, Any]) -> str:
    try:
        arguments = dict(json.loads(function.get("arguments") or "{}"))
    except (ValueError, TypeError):
        return "The arguments are not a JSON object."
    return compact(client.call(function["name"], **arguments))

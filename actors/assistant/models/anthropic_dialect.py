"""Anthropic's Messages API."""

import json
from collections.abc import Sequence
from typing import Any

import anthropic
import httpx2

from actors.agents.rendering import compact
from actors.assistant.conversation import Prompt, Turn
from actors.assistant.models.choice import Choice
from actors.assistant.models.draft import Draft, DraftCall, as_object
from actors.assistant.views import ChatUsage

MOST_TOKENS = 8192
SEES_IMAGES = True
APIError = anthropic.APIError

Json = dict[str, Any]
_CACHED = {"cache_control": {"type": "ephemeral"}}


def credentials(key: str) -> dict[str, str]:
    return {"authorization": f"Bearer {key}", "x-api-key": key}


def warm_up() -> None:
    """The client imports its resources at their first use."""
    from anthropic.resources import messages, models  # noqa: F401


async def models(choice: Choice, http: httpx2.AsyncClient) -> list[str]:
    return [model.id for model in (await _client(choice, http).models.list(limit=200)).data]


async def stream(choice: Choice, http: httpx2.AsyncClient, prompt: Prompt, draft: Draft) -> None:
    tools = [
        {"name": tool.name, "description": tool.description, "input_schema": tool.input_schema}
        for tool in prompt.tools
    ]
    request: Json = {
        "model": choice.model,
        "max_tokens": MOST_TOKENS,
        # Tools come before the system prompt, so this mark covers both.
        "system": [{"type": "text", "text": prompt.system} | _CACHED],
        "messages": _messages(prompt.turns),
    } | ({"tools": tools} if tools else {})
    reader = _Reader(draft)
    async with await _client(choice, http).messages.create(**request, stream=True) as events:
        async for event in events:
            reader.take(event.to_dict(warnings=False))


def _client(choice: Choice, http: httpx2.AsyncClient) -> anthropic.AsyncAnthropic:
    return anthropic.AsyncAnthropic(
        api_key="set-by-the-transport",
        base_url=choice.url.removesuffix("/v1"),
        http_client=http,
        max_retries=0,
        timeout=http.timeout,
        open_telemetry=False,
    )


def _messages(turns: Sequence[Turn]) -> list[Json]:
    messages: list[Json] = []
    for turn in turns:
        role = "assistant" if turn.role == "assistant" else "user"
        if messages and messages[-1]["role"] == role:
            messages[-1]["content"] += _blocks(turn)
        elif blocks := _blocks(turn):
            messages.append({"role": role, "content": blocks})
    # The last writes the cache. The one before finds what the previous request wrote, however many
    # blocks have come since.
    for message in [message for message in messages if message["role"] == "user"][-2:]:
        message["content"][-1] |= _CACHED
    return messages


def _blocks(turn: Turn) -> list[Json]:
    blocks: list[Json] = [{"type": "text", "text": turn.text}] if turn.text.strip() else []
    if turn.image:
        source = {"type": "base64", "media_type": turn.image.mime_type, "data": turn.image.data}
        blocks.append({"type": "image", "source": source})
    if turn.role == "tool":
        content = blocks if turn.image else turn.text
        return [
            {"type": "tool_result", "tool_use_id": turn.call_id, "content": content, "is_error": turn.failed}
        ]
    calls = [
        # Through `compact`, since an escape in the JSON may be half a character.
        {"type": "tool_use", "id": call.id, "name": call.name}
        | {"input": json.loads(compact(as_object(call.arguments) or {}))}
        for call in turn.calls
    ]
    return [*turn.reasoning.get("blocks", ()), *blocks, *calls]


class _Reader:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._calls: dict[int, DraftCall] = {}
        self._given: dict[int, Any] = {}
        self._thoughts: dict[int, Json] = {}
        self._counts: dict[str, int] = {}

    def take(self, event: Json) -> None:
        match event.get("type"):
            case "message_start":
                self._count(event["message"].get("usage"))
            case "content_block_start":
                self._begin(event["index"], event["content_block"])
            case "content_block_delta":
                self._add(event["index"], event["delta"])
            case "message_delta":
                self._count(event.get("usage"))
                self._draft.reason = event["delta"].get("stop_reason") or self._draft.reason
                for index, call in self._calls.items():
                    call.arguments = call.arguments or compact(self._given[index] or {})

    def _begin(self, index: int, block: Json) -> None:
        if block["type"] == "text":
            self._draft.say(block.get("text") or "")
        elif block["type"] == "tool_use":
            self._calls[index] = self._draft.begin_call(block.get("id"), block["name"])
            self._given[index] = block.get("input")
        elif block["type"] in ("thinking", "redacted_thinking"):
            self._draft.counted(compact(block))
            self._thoughts[index] = block
            self._draft.reasoning["blocks"] = list(self._thoughts.values())

    def _add(self, index: int, delta: Json) -> None:
        if delta["type"] == "text_delta":
            self._draft.say(delta["text"])
        elif delta["type"] == "input_json_delta" and index in self._calls:
            self._calls[index].arguments += self._draft.counted(delta["partial_json"])
        elif (name := delta["type"].removesuffix("_delta")) in ("thinking", "signature"):
            thought = self._thoughts[index]
            thought[name] = (thought.get(name) or "") + self._draft.counted(delta[name])

    def _count(self, usage: Json | None) -> None:
        counts = self._counts
        counts |= {name: count for name, count in (usage or {}).items() if isinstance(count, int)}
        cached = counts.get("cache_read_input_tokens", 0)
        fresh = counts.get("input_tokens", 0) + counts.get("cache_creation_input_tokens", 0)
        self._draft.usage = ChatUsage(
            input=fresh + cached, cached=cached, output=counts.get("output_tokens", 0)
        )

"""OpenAI's chat completions, as it and the servers that follow it speak them."""

from typing import Any

import httpx2
import openai

from actors.agents.rendering import compact
from actors.assistant.conversation import Prompt, Turn
from actors.assistant.models.choice import Choice
from actors.assistant.models.draft import Draft, DraftCall, as_object
from actors.assistant.views import ChatUsage

SEES_IMAGES = False
"""A tool's result cannot hold one here, and many of these models are blind."""
APIError = openai.APIError

Json = dict[str, Any]


def credentials(key: str) -> dict[str, str]:
    return {"authorization": f"Bearer {key}"}


def warm_up() -> None:
    """The client imports its resources at their first use."""
    from openai.resources import chat, models  # noqa: F401


async def models(choice: Choice, http: httpx2.AsyncClient) -> list[str]:
    return [model.id for model in (await _client(choice, http).models.list()).data]


async def stream(choice: Choice, http: httpx2.AsyncClient, prompt: Prompt, draft: Draft) -> None:
    """These servers cache by prefix unasked, so a request only has to begin as the last one did."""
    functions = [
        {"name": tool.name, "description": tool.description, "parameters": tool.input_schema}
        for tool in prompt.tools
    ]
    request: Json = {
        "model": choice.model,
        "messages": [{"role": "system", "content": prompt.system}, *map(_message, prompt.turns)],
    } | ({"tools": [{"type": "function", "function": one} for one in functions]} if functions else {})
    create = _client(choice, http).chat.completions.create
    try:
        chunks = await create(**request, stream=True, stream_options={"include_usage": True})
    except openai.APIStatusError as error:
        if "stream_options" not in str(error.body):
            raise
        chunks = await create(**request, stream=True)
    places: dict[object, DraftCall] = {}
    async with chunks:
        async for chunk in chunks:
            _take(chunk.to_dict(warnings=False), draft, places)


def _client(choice: Choice, http: httpx2.AsyncClient) -> openai.AsyncOpenAI:
    return openai.AsyncOpenAI(
        api_key="set-by-the-transport",
        base_url=choice.url,
        http_client=http,
        max_retries=0,
        timeout=http.timeout,
    )


def _message(turn: Turn) -> Json:
    if turn.role == "tool":
        return {"role": "tool", "tool_call_id": turn.call_id, "content": turn.text}
    if not turn.calls:
        return {"role": turn.role, "content": turn.text}
    calls = [
        {
            "id": call.id,
            "type": "function",
            # Servers parse these again, and refuse the whole request for one that is broken.
            "function": {"name": call.name, "arguments": compact(as_object(call.arguments) or {})},
        }
        | turn.reasoning.get(f"call {at}", {})
        for at, call in enumerate(turn.calls)
    ]
    thought = {"reasoning_content": turn.reasoning["text"]} if "text" in turn.reasoning else {}
    return {"role": "assistant", "content": turn.text or None, "tool_calls": calls} | thought


def _take(chunk: Json, draft: Draft, places: dict[object, DraftCall]) -> None:
    if usage := chunk.get("usage"):
        draft.usage = ChatUsage(
            input=usage.get("prompt_tokens") or 0,
            cached=(usage.get("prompt_tokens_details") or {}).get("cached_tokens") or 0,
            output=usage.get("completion_tokens") or 0,
        )
    for choice in (chunk.get("choices") or [])[:1]:
        delta = choice.get("delta") or {}
        draft.say(delta.get("content") or delta.get("refusal") or "")
        if thought := delta.get("reasoning_content"):
            draft.reasoning["text"] = draft.reasoning.get("text", "") + draft.counted(thought)
        for part in delta.get("tool_calls") or ():
            _take_call(part, draft, places)
        draft.reason = choice.get("finish_reason") or draft.reason


def _take_call(part: Json, draft: Draft, places: dict[object, DraftCall]) -> None:
    """Some servers give every call the same index or none, and some repeat id and name in each piece."""
    function, call = part.get("function") or {}, places.get(part.get("index"))
    name, arguments = function.get("name"), function.get("arguments") or ""
    if call is None or (name and _is_another(call, part.get("id"))):
        call = places[part.get("index")] = draft.begin_call(part.get("id"), name or "")
    call.name = call.name or draft.counted(name or "")
    call.arguments += draft.counted(arguments if isinstance(arguments, str) else compact(arguments))
    if extra := part.get("extra_content"):
        draft.reasoning[f"call {len(draft.calls) - 1}"] = {"extra_content": extra}


def _is_another(call: DraftCall, call_id: str | None) -> bool:
    if call_id and call.id:
        return call_id != call.id
    return bool(call.arguments.strip()) and as_object(call.arguments) is not None

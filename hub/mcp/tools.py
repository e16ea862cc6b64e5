"""The hub's tools as an MCP server. Both protocol eras run these handlers."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import mcp_types as types
import trio
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import NotificationOptions, Server
from mcp.server.models import InitializationOptions
from mcp.server.subscriptions import InMemorySubscriptionBus, ListenHandler, ToolsListChanged
from mcp.shared.exceptions import MCPError
from mcp_types.version import MODERN_PROTOCOL_VERSIONS
from pydantic import ValidationError

from actors.agents.answers import Answer
from actors.agents.caller import Caller
from actors.agents.rendering import render
from actors.effects.receipts import KeyFault
from actors.faults import RequestFault
from actors.hub import Hub
from actors.wire import Approval, Decision
from hub.mcp import elicitation
from hub.mcp.protocol import INSTRUCTIONS
from hub.mcp.rounds import Rounds
from hub.version import VERSION

Context = ServerRequestContext[Any, Any]


class ToolServer(Server[Any]):
    def __init__(self, hub: Hub, nursery: trio.Nursery) -> None:
        super().__init__(
            "pillion",
            title="Pillion",
            version=VERSION,
            instructions=INSTRUCTIONS,
            # No tool mirrors an argument in a header. Without this the SDK lists the tools at each call.
            get_tool_input_schema=lambda name: None,
            on_list_tools=self._list_tools,
            on_call_tool=self._call_tool,
            on_subscriptions_listen=self._listen,
        )
        self.middleware.clear()
        self._hub = hub
        self._rounds = Rounds(hub, nursery)

    def create_initialization_options(self, *args: Any, **kwargs: Any) -> InitializationOptions:
        return super().create_initialization_options(NotificationOptions(tools_changed=True))

    async def _list_tools(self, context: Context, params: object) -> types.ListToolsResult:
        listed = await self._hub.tools.listed(_caller(context))
        return types.ListToolsResult(tools=[types.Tool.model_validate(tool.plain()) for tool in listed.tools])

    async def _call_tool(
        self, context: Context, params: types.CallToolRequestParams
    ) -> types.CallToolResult | types.InputRequiredResult:
        caller = _caller(context)
        elicits = caller.key.shows_approvals and elicitation.shows_forms(context.session.client_capabilities)
        if caller.key.shows_approvals and not elicits:
            # Nobody might see the question otherwise. The key can still answer it by /v1/approvals.
            caller = replace(caller, key=caller.key.model_copy(update={"shows_approvals": False}))
        try:
            if context.protocol_version in MODERN_PROTOCOL_VERSIONS:
                if elicits or params.request_state is not None:
                    outcome = await self._rounds.advance(caller, params)
                    return _result(outcome) if isinstance(outcome, Answer) else outcome
            elif elicits:
                caller = replace(caller, ask_person=partial(_elicit, context))
            return _result(await self._hub.call(caller, params.name, params.arguments or {}))
        except KeyFault as fault:
            return _result(fault.answer)
        except RequestFault as fault:
            raise MCPError(types.INVALID_PARAMS, fault.message) from None

    async def _listen(
        self, context: Context, params: types.SubscriptionsListenRequestParams
    ) -> types.SubscriptionsListenResult:
        # A bus for each listener, who must hear of no other collection.
        bus = InMemorySubscriptionBus()
        listener = ListenHandler(bus)

        async def publish() -> None:
            await follow_tools(self._hub, _caller(context), lambda: bus.publish(ToolsListChanged()))
            listener.close()

        async with trio.open_nursery() as nursery:
            nursery.start_soon(publish)
            result = await listener(context, params)
            nursery.cancel_scope.cancel()
        return result


async def follow_tools(hub: Hub, caller: Caller, announce: Callable[[], Awaitable[None]]) -> None:
    """Announces each change of the caller's tools, until its key is ended."""
    with suppress(RequestFault):
        while True:
            await hub.tools.changed(caller)
            await announce()


def _caller(context: Context) -> Caller:
    assert context.request is not None
    caller: Caller = context.request.scope["caller"]
    return caller


async def _elicit(context: Context, approval: Approval) -> Decision | None:
    form = elicitation.form(approval)
    try:
        reply = await context.session.elicit_form(form.message, form.requested_schema, context.request_id)
    except (MCPError, ValidationError):
        return None
    return elicitation.decision(approval, reply)


def _result(answer: Answer) -> types.CallToolResult:
    content: list[types.ContentBlock] = [types.TextContent(text=render(answer, image=False))]
    if answer.image:
        content.append(types.ImageContent(data=answer.image.data, mime_type=answer.image.mime_type))
    return types.CallToolResult(content=content, is_error=not answer.ok)

"""How a tool is declared."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Literal, TypeVar

from actors.agents import arguments as a
from actors.agents.answers import Answer, Risk
from actors.agents.caller import Caller
from actors.agents.leniency import Lenient
from actors.agents.schemas import input_schema
from actors.model import Model
from actors.views import Provider, ToolListing

if TYPE_CHECKING:
    from actors.hub import Hub


class HubArguments(Lenient):
    """The base for the arguments of a tool that needs no browser. Agents pass these on out of habit."""

    ignores: ClassVar[tuple[str, ...]] = ("taskId", "tabId", "timeoutMs", "idempotencyKey")


Asked = TypeVar("Asked", bound=HubArguments)


@dataclass(frozen=True)
class Tool:
    name: str
    arguments: type[Model]
    scope: Literal["read", "write"]
    description: str
    risk: Risk = "low"
    timeout: float = 10
    """Seconds."""
    waits_for_person: bool = False
    destructive: bool = False
    """Whether something lasting may come of it, whatever its base risk."""
    provider: Provider = "browser"
    run: "Callable[[Hub, Caller, Any], Awaitable[Answer]] | None" = None
    """Set for a tool that runs on the hub: see `on_hub`."""

    @property
    def needs_switch(self) -> bool:
        return self.run is None and self.arguments is not a.Status

    def spelt_out(self, given: dict[str, Any]) -> dict[str, Any]:
        """What a caller gave, as `arguments` takes it."""
        return given

    @cached_property
    def listing(self) -> ToolListing:
        return ToolListing(
            name=self.name,
            description=self.description,
            input_schema=input_schema(self.arguments, full_locator=self.arguments is a.FindElement),
            annotations={
                "readOnlyHint": self.scope == "read" and self.arguments is not a.Tabs,
                "destructiveHint": self.destructive,
            },
        )


def on_hub(
    provider: Provider,
    name: str,
    arguments: type[Asked],
    scope: Literal["read", "write"],
    description: str,
    run: "Callable[[Hub, Caller, Asked], Awaitable[Answer]]",
    *,
    timeout: float = 10,
    destructive: bool = False,
) -> Tool:
    """A tool that needs no browser, and so knows nothing of the switch, Stop and the browser's limits.

    `run` is called once the gate has checked key and arguments. It may raise `Refusal` or `RequestFault`.
    It is cancelled at the time-out, when the key is ended, and when the caller goes away.
    """
    return Tool(
        name,
        arguments,
        scope,
        description,
        timeout=timeout,
        destructive=destructive,
        provider=provider,
        run=run,
    )

"""The arguments of the tools that run other tools: a batch, and a procedure."""

from pydantic import Field

from actors.agents.arguments.bases import Whole, WriteArguments
from actors.agents.leniency import Lenient


class RunProcedure(WriteArguments):
    ignores = ("url",)

    name: str
    params: dict[str, object] = Field(default_factory=dict)
    from_step: Whole | None = None


SHARED_BY_RUNS = ("taskId", "tabId", "timeoutMs", "idempotencyKey", "consequential", "fromStep")
"""What the tool `proc_NAME` takes beside its procedure's parameters."""


class Step(Lenient):
    name: str
    arguments: dict[str, object] = Field(default_factory=dict)


class Batch(WriteArguments):
    steps: list[Step] = Field(min_length=1, max_length=25)

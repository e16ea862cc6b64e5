"""What the arguments of many tools are built from."""

from typing import Annotated

from pydantic import AfterValidator, Field

from actors.agents.hosts import web_address
from actors.agents.leniency import Lenient

LARGEST = 2**31 - 1

Whole = Annotated[int, Field(ge=0, le=LARGEST)]
Address = Annotated[str, AfterValidator(web_address)]


def at_most_one(required: bool, **given: object) -> None:
    count = sum(value is not None for value in given.values())
    if count > 1:
        raise ValueError(f"give only one of {' and '.join(given)}")
    if required and count == 0:
        raise ValueError(f"give {' or '.join(given)}")


class TaskArguments(Lenient):
    task_id: str | None = None


class TabArguments(TaskArguments):
    tab_id: Whole | None = None
    timeout_ms: int | None = Field(None, ge=1, le=60_000)


class WriteArguments(TabArguments):
    idempotency_key: str | None = Field(None, max_length=255)
    consequential: bool | None = None

"""The bodies that change who may do what. They are strict: "false" must never switch something on."""

from typing import Annotated, Self

from pydantic import ConfigDict, Field, StringConstraints, ValidationError

from actors.faults import describe, invalid
from actors.model import Model
from actors.views import Provider, Scope

Name = Annotated[str, StringConstraints(min_length=1, max_length=100, pattern=r"^[^\x00-\x1f\x7f-\x9f]*$")]
CollectionName = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.@+-]{0,127}$")]


class Request(Model):
    model_config = ConfigDict(extra="forbid", strict=True, str_strip_whitespace=True)

    @classmethod
    def read(cls, body: object) -> Self:
        try:
            return cls.model_validate(body)
        except ValidationError as error:
            raise invalid(describe(error)) from None


class KeyRequest(Request):
    name: Name
    scope: Scope
    providers: list[Provider] | None = Field(None, min_length=1)
    collections: list[CollectionName] | None = Field(None, min_length=1, max_length=1000)
    shows_approvals: bool | None = None

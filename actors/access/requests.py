"""The bodies that change who may do what. They are strict: "false" must never switch something on."""

import re
from typing import Annotated, Any, Self

from pydantic import AfterValidator, ConfigDict, Field, StringConstraints, ValidationError

from actors.access.views import AppScope
from actors.faults import describe, invalid
from actors.model import Model
from actors.views import Provider, Role, Scope


def _fits_a_header(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_.@+-]{0,127}", name):
        raise ValueError("should be up to 128 of a-z, A-Z, 0-9 and _.@+-, beginning with a letter or a digit")
    return name


Name = Annotated[str, StringConstraints(min_length=1, max_length=100, pattern=r"^[^\x00-\x1f\x7f-\x9f]*$")]
CollectionName = Annotated[str, AfterValidator(_fits_a_header)]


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


class KeyPatch(Request):
    name: Name | None = None
    shows_approvals: bool | None = None


class NameRequest(Request):
    name: Name


class ProjectRequest(NameRequest):
    organisation_id: str | None = None
    """If given, the caller's own."""


class PanelSignIn(Request):
    client_id: str = Field(max_length=4000)
    redirect_uri: str = Field(max_length=1000)
    code_challenge: str = Field(pattern=r"^[A-Za-z0-9_-]{43}$")


class OrganisationPatch(Request):
    name: Name | None = None
    app_sign_in: bool | None = None
    assistant_browsing: bool | None = None


class CollectionRequest(Request):
    name: CollectionName
    organisation_id: str | None = None
    """If given, the caller's own."""
    project_id: str | None = None
    member_id: str | None = None
    """Whose it is. This cannot be changed later."""


class MemberRequest(Request):
    name: Name
    role: Role
    collection: CollectionName | None = None
    """The name for their own collection. Default: made from their name."""


class MemberPatch(Request):
    name: Name | None = None
    role: Role | None = None


class LinkRequest(Request):
    token: str


class SignInRequest(Request):
    token: str | None = None
    """From a one-time link."""
    credential: dict[str, Any] | None = None
    """A passkey's answer to a challenge."""


class PasskeyRequest(Request):
    credential: dict[str, Any]
    name: Name | None = None


class ConsentRequest(Request):
    allow: bool
    collection: CollectionName | None = None
    scope: AppScope | None = None

"""The tables that say who is who, all in `hub.duckdb`."""

from dataclasses import dataclass

from storage.rows import Row


@dataclass(frozen=True)
class OrganisationRow(Row):
    table = "organisations"

    name: str
    founder_id: str
    app_sign_in: bool = True
    assistant_browsing: bool = True


@dataclass(frozen=True)
class MemberRow(Row):
    table = "members"

    organisation_id: str
    role: str
    name: str
    signed_in_at: int | None = None


@dataclass(frozen=True)
class ProjectRow(Row):
    table = "projects"

    organisation_id: str
    name: str


@dataclass(frozen=True)
class PasskeyRow(Row):
    table = "passkeys"

    member_id: str
    name: str
    public_key: str
    sign_count: int
    created_at: int
    last_used_at: int | None = None


@dataclass(frozen=True)
class LinkRow(Row):
    table = "links"

    member_id: str
    made_by: str
    expires_at: int


@dataclass(frozen=True)
class AppRow(Row):
    table = "apps"

    client_hash: str
    redirect_host: str
    scope: str
    family_hash: str
    refresh_hash: str
    refreshed_at: int
    browser_id: str | None = None
    """For a side panel: it ends with that browser's pairing."""


@dataclass(frozen=True)
class SecretRow(Row):
    table = "secrets"

    secret: str


@dataclass(frozen=True)
class ErasureRow(Row):
    table = "erasures"

    collection_id: str | None
    whole: bool
    member_id: str | None = None

"""What the hub shows of organisations, members and apps."""

from typing import Literal

from actors.model import Model
from actors.views import Role

Purpose = Literal["sign_in", "invitation", "recovery"]
AppScope = Literal["read", "write"]


class Organisation(Model):
    id: str
    name: str
    app_sign_in: bool
    """Whether apps may connect by OAuth."""
    assistant_browsing: bool
    """Whether browser sessions may be opened, and so whether the assistant may use a browser."""


class NewOrganisation(Organisation):
    admin_key: str
    """Shown once. It reaches every collection of the new organisation, until `link` is used."""
    link: str
    """Signs its first owner in, once."""


class Project(Model):
    id: str
    name: str
    organisation_id: str


class May(Model):
    """For choosing which controls to show. The hub checks each request by itself."""

    see_content: bool
    technical: bool
    forget: bool
    manage: bool
    loosen: bool


class CollectionListing(Model):
    id: str
    name: str
    project_id: str
    member_id: str | None
    """Whose it is. For one that is nobody's, owners and admins decide."""
    member_name: str | None
    mine: bool
    may: May


class Member(Model):
    id: str
    name: str
    role: Role
    passkeys: int
    collections: list[str]
    """Their own."""
    signed_in_at: str | None
    """The last time. None while an invitation is open."""
    runs_hub: bool
    """The command line acts as this member, who stays an owner."""


class Link(Model):
    link: str
    purpose: Purpose
    expires_at: str


class Invitation(Member, Link):
    pass


class LinkPreview(Model):
    purpose: Purpose
    member_id: str
    alone: bool
    member_name: str
    organisation_name: str
    role: Role


class Session(Model):
    member: Member
    organisation: Organisation
    alone: bool
    """One member with one project and one collection, who needs none of these words."""
    may_found: bool
    """Whether they may create organisations."""
    collection: str
    """The one that a request reaches when it names none."""
    collections: list[CollectionListing]


class Passkey(Model):
    id: str
    name: str
    created_at: str
    last_used_at: str | None


class App(Model):
    id: str
    name: str
    """As the app calls itself."""
    scope: AppScope
    collection: str
    member_id: str
    redirect_host: str
    shows_approvals: bool
    created_at: str
    last_used_at: str | None


class AppList(Model):
    apps: list[App]
    app_sign_in: bool


class Consent(Model):
    app_name: str
    """As the app calls itself: nobody has checked it."""
    redirect_host: str
    """Where the answer goes."""
    scope: AppScope
    collections: list[str]
    """Those that this member may grant, their own first."""


class PanelCode(Model):
    code: str
    """For `/token`."""


class ConsentAnswer(Model):
    redirect_to: str

"""A collection's agent settings. Each field's docstring is its entry in the reference."""

from typing import Literal

from pydantic import Field

from actors.model import Model

Verdict = Literal["allow", "ask", "block"]


class AgentSettings(Model):
    enabled: bool = False
    """Whether agents may use the collection's browsers at all."""
    low: Verdict = "allow"
    """Reading, scrolling, hovering, going to an address, following a plain link."""
    medium: Verdict = "ask"
    """Ordinary buttons, typing, choosing, and any action in a tab that the person handed over."""
    high: Verdict = "ask"
    """Paying, sending, deleting, signing in, typing a secret. `allow` also needs `?irreversible=1`."""
    sensitive_sites: bool = False
    """Whether agents may look or act on sign-in pages and bank, health and government sites."""
    sensitive_allowed: list[str] = Field(default_factory=list)
    """Hosts exempt from `sensitiveSites`."""
    browser_id: str | None = None
    """The browser that agents drive; `null` is the one last in use."""
    site_access: Literal["any", "allowed"] = "any"
    """With `allowed`, a task's first use of a site outside `allowedSites` asks."""
    allowed_sites: list[str] = Field(default_factory=list)
    """Hosts that need no question under `siteAccess: allowed`."""
    blocked_sites: list[str] = Field(default_factory=list)
    """Hosts that agents may never open, read or act on."""
    always_allowed: list[str] = Field(default_factory=list)
    """Sites where the person answered `always`: up to medium risk runs there unasked."""
    type_secrets: bool = True
    """Whether agents may type passwords, card numbers and codes (as high risk)."""
    ask_before_data_out: bool = True
    """Whether the person is asked before an agent carries what it has read to another site."""
    learn_sites: bool = True
    """Whether lessons, endpoints and procedures are learned from agents' tabs, and served to them."""
    assistant_sites: list[str] = Field(default_factory=list)
    """Sites that the person has permitted the assistant. It asks before it uses any other."""
    assistant_steps: int = Field(25, ge=1, le=1000)
    """The browser steps after which the assistant pauses."""
    locked_to: str | None = None
    """The browser whose extension alone may approve or loosen a setting. Only an extension sets it."""

"""An approval as an MCP form, and the person's reply as a decision."""

import mcp_types as types

from actors.wire import Approval, Decision

_MEANINGS: dict[Decision, str] = {
    "task": "Allow on this site until the task ends",
    "allow": "Allow this once",
    "always": "Always allow on this site",
    "deny": "Do not allow",
}
_FOR_DATA: dict[Decision, str] = {"allow": "Allow this, and more like it, until the task ends"}


def shows_forms(capabilities: types.ClientCapabilities | None) -> bool:
    modes = capabilities.elicitation if capabilities else None
    # Before modes had names, an empty capability meant forms.
    return modes is not None and (modes.form is not None or modes.url is None)


def _choices(approval: Approval) -> list[Decision]:
    if approval.kind == "data":
        return ["allow", "deny"]
    once_only = approval.kind == "action" and (approval.risk == "high" or approval.repeats)
    return ["allow", "deny"] if once_only else list(_MEANINGS)


def form(approval: Approval) -> types.ElicitRequestFormParams:
    choices = _choices(approval)
    meanings = _MEANINGS | _FOR_DATA if approval.kind == "data" else _MEANINGS
    field = {
        "type": "string",
        "title": "Decision",
        "enum": choices,
        "enumNames": [meanings[choice] for choice in choices],
    }
    return types.ElicitRequestFormParams(
        message=f"{approval.text}\nRisk: {approval.risk}. {approval.reason}",
        requested_schema={"type": "object", "properties": {"decision": field}, "required": ["decision"]},
    )


def decision(approval: Approval, reply: types.ElicitResult) -> Decision:
    """Only a yes that was chosen is a yes: some clients accept an empty form without showing it."""
    chosen = (reply.content or {}).get("decision") if reply.action == "accept" else None
    return next((choice for choice in _choices(approval) if choice == chosen), "deny")

"""What each error means."""

from actors.agents.answers import ErrorCode

TOOL_ERRORS: dict[ErrorCode, str] = {
    "INVALID_ARGUMENT": "An argument does not fit, or the task has ended. The message names which.",
    "ELEMENT_NOT_FOUND": "Nothing matches, or the ref is stale. Near misses are listed.",
    "ELEMENT_AMBIGUOUS": "More than one element matches. Each is listed with its ref.",
    "ELEMENT_NOT_INTERACTABLE": "The element is hidden, disabled, read-only or under something else.",
    "UNSUPPORTED_CONTEXT": "Extensions cannot reach this page.",
    "NAVIGATION_FAILED": "The browser could not load the page, and says why.",
    "VERIFICATION_FAILED": "The action ran with no result to be seen, or a check was false.",
    "TIMEOUT": "The call's time ran out.",
    "POLICY_BLOCKED": "The setting named in the error forbids it.",
    "USER_CONFIRMATION_REQUIRED": "The person said no, or nothing. The action did not run.",
    "PERMISSION_DENIED": "The tab or tool is not this key's, or agents were switched off or moved.",
    "STOPPED_BY_USER": "The person has pressed Stop, and has not resumed.",
    "CANCELLED": "While the call ran, the person pressed Stop or took the tab back, or the caller left.",
    "BROWSER_OFFLINE": "No Agent extension is connected. From `pillion mcp`, also: no hub is running.",
    "BROWSER_DISCONNECTED": "The browser was lost while the call ran. From `pillion mcp`, also the hub.",
    "RATE_LIMITED": "A limit was reached. `details.retryAfterMs` says how long to wait.",
    "IN_PROGRESS": "The first call with this idempotency key is still running.",
    "OUTCOME_UNKNOWN": "An earlier action may have happened: see [effects.md](effects.md).",
    "INTERNAL_ERROR": "A fault in Pillion. The message gives the id under which it was logged.",
}

REQUEST_FAULTS = {
    400: "Broken JSON, too deep a nesting, or a field that does not fit.",
    401: "The key is missing, unknown or ended.",
    403: "The route or collection is beyond the key, or `Host` or `Origin` is foreign.",
    404: "There is no such route or thing.",
    405: "The route does not take this method.",
    408: "The body did not arrive in time.",
    409: "The first call with this idempotency key is still running, or left no answer"
    "; or a name is taken, or the member must stay an owner.",
    413: "The body is too large.",
    429: "Too many wrong pairing codes, or too many open consoles.",
    500: "A fault in Pillion, logged under the id in the message.",
}

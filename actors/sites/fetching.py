"""What the hub decides about `domain_fetch`: its risk, and whether its endpoint has been seen."""

from urllib.parse import parse_qsl, urlsplit

from actors.agents import failures
from actors.agents.answers import Risk
from actors.agents.arguments import Fetch
from actors.agents.failures import Refusal
from actors.sites import graphql
from storage.sites import Endpoint

_OVERRIDES = ("_method", "_httpmethod", "x-http-method-override")


def risk_of(asked: Fetch, known: list[Endpoint]) -> Risk:
    """A body that reads like a query makes nothing safer at an endpoint that is not GraphQL."""
    query = parse_qsl(urlsplit(asked.url).query)
    if asked.method in (None, "GET"):
        kinds = {op.kind for name, value in query if name == "query" for op in graphql.operations(value)}
        return (
            "high" if "mutation" in kinds or any(name.lower() in _OVERRIDES for name, _ in query) else "low"
        )
    is_graphql = any(endpoint.operation and endpoint.method == "POST" for endpoint in known)
    # Servers prefer an operation in the address to the one in the body.
    names_another = any(name in ("query", "extensions", "id", "documentId", *_OVERRIDES) for name, _ in query)
    reads = (
        asked.method == "POST" and is_graphql and not names_another and graphql.only_reads(asked.body or "")
    )
    return "medium" if reads else "high"


def check_observed(asked: Fetch, known: list[Endpoint]) -> None:
    method = asked.method or "GET"
    if any(endpoint.method == method for endpoint in known):
        return
    others = ", ".join(sorted({endpoint.method for endpoint in known}))
    seen = f"only with {others}, not {method}" if others else "by no page of this site in an agent's tab"
    raise Refusal(
        failures.invalid(
            f"url: this endpoint has been called {seen}. domain_interface lists the observed ones."
        )
    )

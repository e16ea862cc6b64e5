"""How a route declares what it takes and gives. OpenAPI and the console's types are generated from it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

View = TypeVar("View", bound=Callable[..., Any])


@dataclass(frozen=True)
class Description:
    answer: Any
    body: Any = None
    query: Mapping[str, str] = field(default_factory=dict)
    keyless: bool = False


def described(
    answer: Any, body: Any = None, query: Mapping[str, str] | None = None, *, keyless: bool = False
) -> Callable[[View], View]:
    """Goes under the route's own decorator.

    `answer` and `body` are each a model, or the media type of what is not JSON. `query` gives the
    meaning of each parameter.
    """

    def describe(view: View) -> View:
        vars(view)["description"] = Description(answer, body, query or {}, keyless)
        return view

    return describe


def description_of(view: Callable[..., Any]) -> Description | None:
    return vars(view).get("description")

"""How a route declares what it takes and gives. OpenAPI and the console's types are generated from it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from pydantic import Field, create_model

from actors.model import Model

View = TypeVar("View", bound=Callable[..., Any])

JSON = "application/json"
CURSOR = {"cursor": "The `nextCursor` of an earlier answer."}


@dataclass(frozen=True)
class Description:
    answer: Any
    body: Any = None
    query: Mapping[str, str] = field(default_factory=dict)
    keyless: bool = False
    events: Any = None


def described(
    answer: Any,
    body: Any = None,
    query: Mapping[str, str] | None = None,
    *,
    keyless: bool = False,
    events: Any = None,
) -> Callable[[View], View]:
    """Goes under the route's own decorator.

    `answer` and `body` are each a model, or the media type of what is not JSON. `query` gives the
    meaning of each parameter, and `events` the model of a stream's data.
    """

    def describe(view: View) -> View:
        vars(view)["description"] = Description(answer, body, query or {}, keyless, events)
        return view

    return describe


def description_of(view: Callable[..., Any]) -> Description | None:
    return vars(view).get("description")


def listing(name: str, item: Any) -> Any:
    """The model of `{name: [item]}`."""
    fields: dict[str, Any] = {name: list[item]}
    return create_model(f"{name.capitalize()}Answer", __base__=Model, **fields)


def patch_of(model: type[Model]) -> Any:
    """The model of a body that holds some of this one's fields."""
    fields: dict[str, Any] = {
        name: (info.annotation, Field(default_factory=dict, description=info.description))
        for name, info in model.model_fields.items()
    }
    return create_model(f"{model.__name__}Patch", __base__=Model, **fields)


class Deleted(Model):
    id: str
    deleted: bool = True


class FaultDetail(Model):
    code: str
    message: str


class Fault(Model):
    error: FaultDetail

"""The base of every model that crosses an edge: snake_case in Python, camelCase outside."""

from typing import Any

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel


class Model(BaseModel):
    model_config = ConfigDict(
        alias_generator=to_camel,
        validate_by_name=True,
        serialize_by_alias=True,
        frozen=True,
        use_attribute_docstrings=True,
        # A rejected value may be a password, and errors reach logs.
        hide_input_in_errors=True,
    )

    def plain(self) -> dict[str, Any]:
        """The fields that hold a value, ready for JSON or msgpack."""
        return self.model_dump(exclude_none=True)

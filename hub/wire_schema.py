"""Prints the JSON Schema from which the extensions' TypeScript types are generated."""

import json
import sys
from typing import Any

from pydantic import create_model
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from actors import wire
from actors.agents.arguments import PAGE_ARGUMENTS
from actors.memory import wire as memory_wire


class AsSent(GenerateJsonSchema):
    """Describes `Model.plain()`: a field is absent where it would be None, and present otherwise."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def list_schema(self, schema: core_schema.ListSchema) -> JsonSchemaValue:
        # Bounds would turn into unions of tuples.
        return {"type": "array", "items": super().list_schema(schema)["items"]}

    def field_is_required(self, field: Any, total: bool) -> bool:
        return bool(field["schema"].get("default", ...) is not None)


def schema() -> JsonSchemaValue:
    tools: dict[str, Any] = dict(PAGE_ARGUMENTS)
    root = create_model(
        "Wire",
        fromHub=wire.FromHub,
        fromExtension=wire.FromExtension,
        claim=wire.PairingClaim,
        pairing=wire.Pairing,
        arguments=create_model("ToolArguments", **tools),
    )
    return root.model_json_schema(schema_generator=AsSent)


def memory_schema() -> JsonSchemaValue:
    root = create_model("MemoryWire", toMemory=memory_wire.ToMemory, fromMemory=memory_wire.FromMemory)
    return root.model_json_schema(schema_generator=AsSent)


if __name__ == "__main__":
    print(json.dumps(memory_schema() if sys.argv[1:] == ["memory"] else schema()))

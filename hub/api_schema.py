"""Prints the JSON Schema from which the TypeScript types of the API's bodies and answers are generated."""

import json
from typing import Any

from hub.api.app import rest_routes
from hub.api.openapi import schemas


def _plain(schema: Any) -> Any:
    """Bounds on a list would turn into unions of tuples, and a reference with a comment into a copy."""
    if isinstance(schema, list):
        return [_plain(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    if "$ref" in schema:
        return {"$ref": schema["$ref"]}
    return {name: _plain(part) for name, part in schema.items() if name not in ("minItems", "maxItems")}


if __name__ == "__main__":
    _, definitions = schemas(rest_routes(), "#/$defs/{model}")
    for name, definition in definitions.items():
        definition["title"] = name
    properties = {name: {"$ref": f"#/$defs/{name}"} for name in definitions}
    root = {"title": "ApiModels", "type": "object", "properties": properties, "$defs": _plain(definitions)}
    print(json.dumps(root))

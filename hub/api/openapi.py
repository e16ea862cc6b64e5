"""The OpenAPI document, generated from the routes and their models."""

import inspect
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode, models_json_schema
from quart import Blueprint, Quart, Response, current_app

from hub.api.bodies import json_response
from hub.api.schemas import JSON, Description, Fault, described, description_of
from hub.version import VERSION

routes = Blueprint("openapi", __name__)

Json = dict[str, Any]
References = dict[tuple[Any, JsonSchemaMode], Json]

_COLLECTION = {
    "name": "X-Pillion-User",
    "in": "header",
    "description": "The collection. Default: `me`; for an app, a member or an extension, its own.",
    "schema": {"type": "string"},
}


@routes.get("/v1/openapi.json")
@described(JSON, keyless=True)
async def openapi() -> Response:
    """No key. These routes as OpenAPI 3.1."""
    if "openapi" not in current_app.extensions:
        current_app.extensions["openapi"] = document(current_app)
    return json_response(current_app.extensions["openapi"])


@dataclass(frozen=True)
class Operation:
    method: str
    path: str
    name: str
    text: str
    description: Description | None


def operations(app: Quart) -> Iterator[Operation]:
    for rule in app.url_map.iter_rules():
        view = app.view_functions[rule.endpoint]
        path = rule.rule.replace("<path:", "<").replace("<", "{").replace(">", "}")
        for method in sorted((rule.methods or set()) - {"HEAD", "OPTIONS"}):
            yield Operation(method, path, rule.endpoint, inspect.getdoc(view) or "", description_of(view))


class _AsSent(GenerateJsonSchema):
    """In an answer, a field with no value is null or absent. Every other is present."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def field_is_required(self, field: Any, total: bool) -> bool:
        if self.mode == "validation":
            return super().field_is_required(field, total)
        schema = field["schema"]
        inner = schema["schema"] if schema["type"] == "default" else schema
        return inner["type"] != "nullable" and schema.get("default", ...) is not None


def schemas(app: Quart, template: str) -> tuple[References, Json]:
    """A reference to each route's models, and the definitions of all."""
    models: list[tuple[Any, JsonSchemaMode]] = [(Fault, "serialization")]
    for operation in operations(app):
        if found := operation.description:
            models += [
                (found.answer, "serialization"),
                (found.events, "serialization"),
                (found.body, "validation"),
            ]
    models = [pair for pair in dict.fromkeys(models) if isinstance(pair[0], type)]
    references, root = models_json_schema(models, ref_template=template, schema_generator=_AsSent)
    return references, root["$defs"]


def document(app: Quart) -> Json:
    references, definitions = schemas(app, "#/components/schemas/{model}")
    paths: dict[str, Json] = {}
    for operation in operations(app):
        if operation.description and operation.path.startswith("/v1/"):
            described = _operation(operation, operation.description, references)
            paths.setdefault(operation.path, {})[operation.method.lower()] = described
    fault = {
        "description": "A fault of the request.",
        "content": _content(Fault, "serialization", references),
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Pillion", "version": VERSION, "description": "MCP is at `/v1/actions/mcp`."},
        "security": [{"key": []}],
        "paths": paths,
        "components": {
            "schemas": definitions,
            "responses": {"Fault": fault},
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(operation: Operation, found: Description, references: References) -> Json:
    text = {"type": "string"}
    parameters: list[Json] = [
        {"name": part.partition("}")[0], "in": "path", "required": True, "schema": text}
        for part in operation.path.split("{")[1:]
    ]
    parameters += [
        {"name": name, "in": "query", "description": meaning, "schema": text}
        for name, meaning in found.query.items()
    ]
    answer = {"description": "The answer.", "content": _content(found.answer, "serialization", references)}
    result: Json = {
        "operationId": operation.name.replace(".", "_"),
        "tags": [operation.name.partition(".")[0]],
        "description": operation.text,
        "parameters": parameters if found.keyless else [*parameters, _COLLECTION],
        "responses": {"200": answer, "default": {"$ref": "#/components/responses/Fault"}},
    }
    if found.body:
        result["requestBody"] = {"required": True, "content": _content(found.body, "validation", references)}
    return result | ({"security": []} if found.keyless else {})


def _content(model: Any, mode: JsonSchemaMode, references: References) -> Json:
    if isinstance(model, str):
        return {model: {"schema": {"type": "object" if model == JSON else "string"}}}
    return {JSON: {"schema": references[model, mode]}}

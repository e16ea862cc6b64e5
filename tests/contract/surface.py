"""All that a program may rely on, as facts. `python -m tests.contract.surface` renews the snapshot."""

import json
from pathlib import Path

from actors.agents.catalogue import TOOLS
from hub.api import openapi
from hub.api.app import rest_routes
from hub.environment import Environment
from hub.reference.sections import commands, routes

SNAPSHOT = Path(__file__).with_name("surface.json")
DEMAND = "needs "
"""A fact that begins so binds the caller. A new one breaks programs, as the loss of any other does."""
_BOUNDS = ("minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems", "pattern")


def facts(schema, root, at, *, given, within=()):
    """`given` is for what the caller sends."""
    if (name := schema.get("$ref")) and name not in within:
        target = root
        for part in name.split("/")[1:]:
            target = target[part]
        yield from facts(target, root, at, given=given, within=(*within, name))
    for option in (*schema.get("anyOf", ()), *schema.get("oneOf", ()), *schema.get("allOf", ())):
        yield from facts(option, root, at, given=given, within=within)
    values = schema.get("enum") or ([schema["const"]] if "const" in schema else ())
    yield from (f"{at} = {value}" for value in values)
    kinds = schema.get("type", ()) if not values else ()
    yield from (
        f"{at}: {kind}" for kind in ([kinds] if isinstance(kinds, str) else kinds) if given or kind != "null"
    )
    if given:
        yield from (f"{DEMAND}{at}.{name}" for name in schema.get("required", ()))
        yield from (f"{DEMAND}{at} {bound} {schema[bound]}" for bound in _BOUNDS if bound in schema)
    for name, inner in schema.get("properties", {}).items():
        yield from facts(inner, root, f"{at}.{name}", given=given, within=within)
    if isinstance(schema.get("items"), dict):
        yield from facts(schema["items"], root, f"{at}[]", given=given, within=within)


def _of_operation(operation, document):
    yield from (f"?{one['name']}" for one in operation["parameters"] if one["in"] == "query")
    for content in operation.get("requestBody", {}).get("content", {}).values():
        yield from facts(content.get("schema", {}), document, "body", given=True)
    for kind, content in operation["responses"].get("200", {}).get("content", {}).items():
        yield kind
        yield from facts(content.get("schema", {}), document, "answer", given=False)


def _of_command(command):
    arguments = [one for one in command.params if one.param_type_name == "argument"]
    for parameter in command.params:
        names = [f"argument {arguments.index(parameter) + 1}"] if parameter in arguments else parameter.opts
        yield from (f"{name} as a flag" if getattr(parameter, "is_flag", False) else name for name in names)
        yield from (f"{names[0]} = {choice}" for choice in getattr(parameter.type, "choices", ()))
        yield from [f"{DEMAND}{names[0]}"] if parameter.required else []


def surface():
    document = openapi.document(rest_routes())
    found = {route: [] for route, _ in routes()}
    for path, methods in document["paths"].items():
        found |= {f"{method.upper()} {path}": _of_operation(one, document) for method, one in methods.items()}
    for name, tool in TOOLS.items():
        schema = tool.listing.input_schema
        found[f"tool {name}"] = [f"for a {tool.scope} key", *facts(schema, schema, "arguments", given=True)]
    found |= {name: _of_command(command) for name, command in commands()}
    found["environment"] = [f"PILLION_{name.upper()}" for name in Environment.model_fields]
    return {name: sorted(set(listed)) for name, listed in sorted(found.items())}


def breaks(old, new):
    found = [f"{name} is gone" for name in old if name not in new]
    for name in old.keys() & new.keys():
        found += [
            f"{name} lost {fact}"
            for fact in old[name]
            if fact not in new[name] and not fact.startswith(DEMAND)
        ]
        fresh = (fact for fact in new[name] if fact.startswith(DEMAND) and fact not in old[name])
        found += [f"{name} now {fact}" for fact in fresh if _binds_old_callers(fact, old[name])]
    return found


def _binds_old_callers(fact, old):
    """A demand within a field that did not exist binds nobody who was there before."""
    path, _, bound = fact.removeprefix(DEMAND).partition(" ")
    holder = path if bound else path.rpartition(".")[0]
    return not holder or path == "argument" or any(known.startswith(f"{holder}:") for known in old)


def snapshot():
    return json.loads(SNAPSHOT.read_text())


if __name__ == "__main__":
    now = surface()
    if broken := breaks(snapshot(), now):
        raise SystemExit("\n".join(broken))
    lines = (f"{json.dumps(name)}: {json.dumps(listed)}" for name, listed in now.items())
    SNAPSHOT.write_text("{\n" + ",\n".join(lines) + "\n}\n")

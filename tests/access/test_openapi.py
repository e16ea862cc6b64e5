from jsonschema import Draft202012Validator
from openapi_spec_validator import validate

from hub.reference.sections import routes
from tests.access.test_table import ROWS
from tests.access.things import Things


async def test_the_document_is_valid_whole_and_true_of_the_answers(team):
    document = await team["nobody"].ask("GET", "/v1/openapi.json")
    validate(document)
    operations = {
        f"{method.upper()} {path}": operation
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    }
    assert set(operations) == {route for route, _ in routes() if " /v1/" in route}

    things, checked = await Things(team).prepare(), set()
    for route, operation in operations.items():
        schema = operation["responses"]["200"]["content"].get("application/json", {}).get("schema")
        for name in (
            {"owner", "developer"} & ROWS[route].allowed if schema and route.startswith("GET") else ()
        ):
            response = await team[name].request("GET", (await things.path(route, ROWS[route]))[0])
            if response.is_success:
                Draft202012Validator(schema | {"components": document["components"]}).validate(
                    response.json()
                )
                checked.add(route)
    assert {"GET /v1/journeys/{id}", "GET /v1/tasks/{id}", "GET /v1/approvals", "GET /v1/session"} < checked

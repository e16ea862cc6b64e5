"""Schemathesis on the OpenAPI document: requests that fit it or not, by each kind of caller."""

import itertools

import requests
import schemathesis
import trio
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi.checks import response_schema_conformance

from tests.access.test_table import ROWS
from tests.fuzz.over_http import without_waits
from tests.fuzz.stage import PATIENCE_SECONDS, in_order


async def operations(stage, rounds):
    schema = schemathesis.openapi.from_dict(stage.document)
    with requests.Session() as session:
        session.trust_env = False
        for route, described in in_order(stage.document):
            method, path = route.split()
            real, _ = await stage.things.path(route, ROWS[route])
            # A path or a query of plain strings cannot be got wrong.
            modes = list(schemathesis.GenerationMode)[: 2 if "requestBody" in described else 1]
            cases = [
                case
                for mode in modes
                for case in await trio.to_thread.run_sync(
                    _cases, schema[path][method], mode, stage.seed, rounds
                )
            ]
            admitted, others = stage.callers(route)
            turns = itertools.cycle(cases)
            for caller in (
                others if route == "DELETE /v1/session" else [*admitted * rounds, *others][: _most(rounds)]
            ):
                known = None if method == "DELETE" or stage.maker.coin(0.2) else real.partition("?")[0]
                await trio.to_thread.run_sync(_send, stage, session, next(turns), caller, known)


def _most(rounds):
    return 3 * rounds if rounds < 10 else None


def _cases(operation, mode, number, count):
    found = []

    @seed(number)
    @settings(
        max_examples=count,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(operation.as_strategy(generation_mode=mode, headers={"X-Pillion-User": "pat"}))
    def collect(case):
        found.append(case)

    collect()
    return found


def _send(stage, session, case, caller, path):
    asked = case.as_transport_kwargs(stage.hub.url)
    usual = {name: value for name, value in asked["headers"].items() if name.lower() == "content-type"}
    asked |= {"headers": usual | stage.team[caller].headers, "params": without_waits(asked["params"] or {})}
    asked |= {"url": stage.hub.url + path} if path else {}
    if "json" in asked:
        asked["json"] = stage.pinned(case.path, asked["json"])
    session.cookies.clear()
    said = f"{caller}: {asked['method']} {asked['url']} {asked['params']!a:.300} {case.body!a:.900}"
    with session.request(**asked, stream=True, timeout=PATIENCE_SECONDS, allow_redirects=False) as response:
        is_endless = "event-stream" in response.headers.get("content-type", "")
        stage.judge("schemathesis", response.status_code, "" if is_endless else response.text, said)
        try:
            if response.headers.get("content-type") == "application/json":
                case.validate_response(response, checks=[response_schema_conformance])
        except FailureGroup as group:
            stage.findings.append(f"{group.exceptions[0].message:.400} <- {said}")

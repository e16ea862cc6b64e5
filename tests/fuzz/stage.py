"""A capped hub with a team at work in it, which the fuzzers share, and what they find there."""

import json
import re
from collections import Counter
from contextlib import asynccontextmanager
from random import Random

import httpx2
import trio

from tests.access.team import Team
from tests.access.test_table import ROWS
from tests.access.things import Things
from tests.fuzz.capped import capped_hub
from tests.fuzz.values import Maker

PATIENCE_SECONDS = 45
_CONNECTS = ("/v1/memory/settings", "/v1/assistant/settings")


class Stage:
    async def set_up(self, capped, nursery, seed):
        self.capped, self.hub, self.nursery, self.seed = capped, capped.hub, nursery, seed
        self.team = await Team().gather(self.hub, nursery)
        self.things = await Things(self.team).prepare()
        # While it waits, its tab takes no other call.
        await self.team.pat.ask("POST", f"/v1/approvals/{self.things.approval_id}", {"decision": "deny"})
        self.document = await self.hub.ask("GET", "/v1/openapi.json")
        self.maker = Maker(Random(seed))
        self.pick = self.maker.random.choice
        self.findings = []
        self.tally = Counter()
        return self

    def callers(self, route):
        """Those whom the route admits, and then the others."""
        allowed = ROWS[route].allowed
        return sorted(allowed), sorted(self.team.callers.keys() - allowed)

    def pinned(self, path, body):
        """Wherever the hub would connect to an address, it is the sink's."""
        if path not in _CONNECTS or not isinstance(body, dict):
            return body
        body = {name: value for name, value in body.items() if "url" not in name.lower()}
        return body | {"url" if "assistant" in path else "webhookUrl": f"{self.capped.sink}{path}/model"}

    async def send(self, fuzzer, caller, method, target, body=None, headers=(), content=None):
        """Returns the answer's text. Of an endless stream, only the start is read."""
        if body is not None:
            content = json.dumps(self.pinned(target.partition("?")[0], body))
        asked = f"{method} {target[:300]} {dict(headers)!a:.300} {content!a:.900}"
        headers = {"content-type": "application/json", **self.team[caller].headers, **dict(headers)}
        self.hub.http.cookies.clear()
        status, text = 0, ""
        try:
            with trio.move_on_after(PATIENCE_SECONDS):
                request = self.hub.http.stream(
                    method, self.hub.url + target, headers=headers, content=content
                )
                async with request as response:
                    if "event-stream" not in response.headers.get("content-type", ""):
                        text = (await response.aread()).decode(errors="replace")
                    status = response.status_code
        except httpx2.TransportError as error:
            text = repr(error)
        self.judge(fuzzer, status, text, asked)
        return text

    def judge(self, fuzzer, status, text, asked):
        """A status of 0 is no answer."""
        self.tally[fuzzer, "taken" if 0 < status < 400 and '"ok":false' not in text[:40] else "refused"] += 1
        if not 0 < status < 500 or re.search(r'The hub failed|"code":-32603', text):
            self.findings.append(f"{status} {text[:200]} <- {asked}")

    async def verdict(self):
        assert (await self.hub.ask("GET", "/v1/health"))["ok"]
        return [*self.findings, *self.capped.complaints()]


@asynccontextmanager
async def open_stage(data, seed, seconds):
    async with capped_hub(data, seconds) as capped, trio.open_nursery() as nursery:
        yield await Stage().set_up(capped, nursery, seed)
        nursery.cancel_scope.cancel()


def in_order(document):
    """Each operation with its route. Those that end something come last, and signing out at the very end."""
    found = [
        (f"{method.upper()} {path}", operation)
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    ]
    return sorted(found, key=lambda pair: (pair[0].startswith("DELETE"), pair[0] == "DELETE /v1/session"))

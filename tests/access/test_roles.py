import itertools
import json

import pytest
import trio

from actors.access.rights import Grant, rights_of
from hub.api.app import rest_routes
from hub.api.openapi import operations
from tests.access.team import App, Life, signed_in, token_of
from tests.access.test_table import ROWS
from tests.access.things import Things
from tests.fake_browser import claim_body

ROLES = ("viewer", "developer", "admin", "owner")
LOOSER = {
    "medium": "allow",
    "high": "allow",
    "sensitiveSites": True,
    "sensitiveAllowed": ["bank.example"],
    "allowedSites": ["shop.example"],
    "alwaysAllowed": ["shop.example"],
    "blockedSites": [],
}


def test_no_key_outranks_its_maker_and_no_role_the_next():
    needs = ("look", "tidy", "read", "manage", "decide")
    for whose, (lower, higher) in itertools.product(
        ("own", "nobody's", "another's"), itertools.pairwise(ROLES)
    ):
        assert rights_of(lower, whose).needs <= rights_of(higher, whose).needs
        for scope in ("read", "write"):
            grant = Grant("c", rights_of(higher, whose), scope)
            assert not grant.technical and not any(map(grant.may, needs))
    assert not any("decide" in rights_of(role, "another's").needs for role in ROLES)


async def all_that_is_sent_to(team, caller, things):
    """Each GET, also with each filter set to each hidden text, and each of its tools that takes a query."""
    marks, sent = team.life.marks, []
    for route, row in ROWS.items():
        if route.startswith("GET /v1/") and not any(part in route for part in ("changes", "openapi", ".zip")):
            sent.append((await caller.request("GET", (await things.path(route, row))[0])).text)
    for name, arguments in [
        ("memory_search", {"query": "boots"}),
        ("memory_get", {"id": team.life.journey_id}),
        ("memory_timeline", {"since": "2000-01-01", "until": "2100-01-01"}),
        ("domain_brief", {"url": "https://shop.example/"}),
        ("browser_status", {}),
    ]:
        sent.append(json.dumps(await caller.call(name, **arguments)))
    sent.append((await caller.request("GET", "/v1/export?format=parquet")).text)
    sent += [
        (await caller.request("GET", f"/v1/trace/stats?by={by}")).text for by in ("site", "kind", "title")
    ]
    return {kind for kind, mark in marks.items() if mark in " ".join(sent)}


async def test_content_reaches_an_owner_and_no_developer_or_viewer(team):
    things = await Things(team).prepare()
    for name in ("owner", "admin", "person"):
        assert await all_that_is_sent_to(team, team[name], things) == set(team.life.marks), name
    for name in ("developer", "viewer"):
        assert await all_that_is_sent_to(team, team[name], things) == set(), name
        (journey,) = (await team[name].ask("GET", "/v1/journeys"))["journeys"]
        (approval,) = (await team[name].ask("GET", "/v1/approvals"))["approvals"]
        assert "shop.example" in journey["sites"] and approval["site"] == "shop.example"


async def test_no_filter_tells_a_developer_whether_a_guess_is_right(team):
    reads = [one for one in operations(rest_routes()) if one.method == "GET" and "{" not in one.path]
    filters = [(one.path, name) for one in reads for name in one.description.query]
    assert ("/v1/trace", "site") in filters
    for path, name in filters:
        answers = set()
        for guess in ("{title}", "shop.example/{path}", "{path}.shop.example"):
            for marks in (team.life.marks, {"title": "wrongguess", "path": "wrongguess"}):
                response = await team["developer"].request("GET", path, params={name: guess.format(**marks)})
                answers.add((guess, response.text))
        assert len(answers) == 3, (path, name)


async def test_a_key_follows_its_makers_role_and_ends_with_them(team):
    admin, operator = team["admin"], team.operator
    key = await admin.key("admin", providers=["memory"])
    await operator.ask("POST", "/v1/collections", {"name": "shared"})
    shared = await Life(admin.within("shared"), "shared").live(team.nursery)
    _, answers = await shared.ask_approval(team.nursery)
    assert team.life.marks["search"] in (await key.request("GET", "/v1/journeys")).text

    await operator.ask("PATCH", f"/v1/members/{admin.member_id}", {"role": "viewer"})
    assert (await answers.receive())["error"]["code"] in ("PERMISSION_DENIED", "CANCELLED")
    assert not (await shared.agent.ask("GET", "/v1/actions/tools"))["tools"]
    assert shared.marks["goal"] not in (await shared.agent.request("GET", "/v1/tasks")).text
    assert team.life.marks["search"] not in (await key.request("GET", "/v1/journeys")).text
    assert await key.status("DELETE", f"/v1/journeys/{team.life.journey_id}") == 403

    await operator.ask("DELETE", f"/v1/members/{admin.member_id}")
    assert [await one.status("GET", "/v1/tasks") for one in (key, shared.agent, admin)] == [401] * 3


async def test_a_key_of_some_collections_cannot_become_its_maker(team):
    key = team["admin key"]
    assert await key.status("POST", "/v1/members/me/link") == 403
    assert await key.status("PATCH", "/v1/memory/settings", {"webhookUrl": team.hub.url}) == 403
    assert await key.status("POST", "/v1/keys", {"name": "x", "scope": "read", "collections": ["me"]}) == 403
    assert await key.status("POST", "/v1/keys", {"name": "x", "scope": "read", "collections": ["new"]}) == 403
    assert [one["name"] for one in (await key.ask("GET", "/v1/collections"))["collections"]] == ["pat"]


async def test_only_owners_touch_owners_and_one_always_stays(team):
    admin, owner = team["admin"], team["owner"]
    assert await admin.status("PATCH", "/v1/members/me", {"role": "owner"}) == 403
    assert await team["viewer"].status("PATCH", "/v1/members/me", {"role": "admin"}) == 403
    assert await admin.status("POST", "/v1/members", {"name": "Ally", "role": "owner"}) == 403
    for method, tail, body in (
        ("PATCH", "", {"role": "viewer"}),
        ("DELETE", "", None),
        ("POST", "/link", None),
    ):
        assert await admin.status(method, f"/v1/members/{owner.member_id}{tail}", body) == 403
        assert await owner.status(method, f"/v1/members/m_1{tail}", body) in (403, 409)
    assert await team["outsider"].status("DELETE", "/v1/members/me") == 409
    assert (await team["viewer"].ask("PATCH", "/v1/members/me", {"name": "Vi"}))["name"] == "Vi"


async def test_two_organisations_with_the_same_names_stay_apart(team):
    outsider = team["outsider"]
    await outsider.ask("POST", "/v1/collections", {"name": "pat"})
    agent = await outsider.key()
    assert not (await outsider.ask("GET", "/v1/journeys"))["journeys"]
    assert await outsider.status("GET", f"/v1/tasks/{team.life.task_id}") == 404
    assert not (await agent.ask("GET", "/v1/actions/tools"))["providers"]["browser"]["online"]
    await outsider.ask("DELETE", "/v1/collections/pat")
    assert (await team.life.agent.call("browser_observe_page"))["ok"]


@pytest.mark.parametrize("name", ["owner", "start-up key"])
async def test_an_owner_can_only_tighten_in_a_members_browser(team, name):
    owner, life = team[name], team.life
    capture = f"/v1/browsers/{life.browser_id}/capture"
    approval_id, answers = await life.ask_approval(team.nursery)
    heard = len(life.browser.received)

    assert not [
        tool
        for tool in (await owner.ask("GET", "/v1/actions/tools"))["tools"]
        if "memory" not in tool["name"]
    ]
    for tool in ("browser_observe_page", "browser_tabs", "domain_fetch", "procedure_run"):
        assert (await owner.call(tool))["error"]["code"] == "PERMISSION_DENIED"
    for providers in (None, ["browser"], ["memory", "sites"]):
        assert (
            await owner.status("POST", "/v1/keys", {"name": "x", "scope": "read", "providers": providers})
            == 403
        )
    memory_key = await owner.key("admin", providers=["memory"], showsApprovals=True)
    app = App(team.hub)
    await app.register()
    assert await owner.status("POST", await app.consent_path(), {"allow": True, "collection": "pat"}) == 403
    assert await owner.status("POST", "/v1/pairing/codes") == 403
    for decision, who in itertools.product(("allow", "always", "deny"), (owner, memory_key)):
        assert await who.status("POST", f"/v1/approvals/{approval_id}", {"decision": decision}) == 403
    key_id = (await team.pat.ask("GET", "/v1/keys"))["keys"][0]["id"]
    assert await owner.status("PATCH", f"/v1/keys/{key_id}", {"showsApprovals": True}) == 403
    for setting, value in (LOOSER | {"browserId": life.browser_id}).items():
        assert await owner.status("PATCH", "/v1/agents/settings", {setting: value}) == 403, setting
    assert len(life.browser.received) == heard

    await team.pat.ask("POST", f"/v1/approvals/{approval_id}", {"decision": "allow"})
    assert (await answers.receive())["ok"]
    for path, tighter, looser in [
        ("/v1/agents/settings", {"enabled": False}, {"enabled": True}),
        (capture, {"level": "sites"}, {"level": "journeys"}),
        (capture, {"pausedUntil": "resumed"}, {"pausedUntil": None}),
        (capture, {"siteRules": {"a.example": "never"}}, {"siteRules": {"a.example": "default"}}),
        (capture, {"categories": {"shopping": False}}, {"categories": {"shopping": True}}),
    ]:
        assert [await owner.status("PATCH", path, patch) for patch in (tighter, looser)] == [200, 403], looser
        assert await team.pat.status("PATCH", path, looser) == 200


@pytest.mark.parametrize("way", ["recovering", "removing"])
async def test_taking_a_members_place_does_not_bring_their_browser(team, way):
    owner, life, pat = team["owner"], team.life, team.pat
    await pat.ask("PATCH", "/v1/agents/settings", {"high": "allow", "low": "ask"})
    code = (await pat.ask("POST", "/v1/pairing/codes"))["code"]
    if way == "recovering":
        link = await owner.ask("POST", f"/v1/members/{pat.member_id}/link")
        assert (
            link["purpose"]
            == (await owner.ask("POST", "/v1/session/link", token_of(link["link"])))["purpose"]
        )
        assert link["purpose"] == "recovery" and (await life.agent.call("browser_observe_page"))["ok"]
        heir = await signed_in(team.hub, link["link"])
    else:
        await owner.ask("DELETE", f"/v1/members/{pat.member_id}")
        heir = owner
    with trio.fail_after(10):
        await life.browser.closed.wait()
    for name in ("person", "write key", "app", "agent extension", "memory extension"):
        assert await team[name].status("GET", "/v1/journeys") == 401, name
    claim = claim_body(code, "profile-2")
    assert await team["nobody"].status("POST", "/v1/pairing/claim", claim) == 403
    settings = await heir.ask("GET", "/v1/agents/settings")
    assert (settings["enabled"], settings["high"], settings["low"]) == (False, "ask", "ask")
    assert not (await heir.ask("GET", "/v1/browsers"))["browsers"]
    assert len((await heir.ask("GET", "/v1/journeys"))["journeys"]) == 1

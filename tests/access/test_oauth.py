import trio

from tests.access.team import CALLBACK, App, Life, holding, nobody, plain_hub, query_of
from tests.journeys.rig import files_with

MCP = "/v1/actions/mcp"


def error_of(response):
    return response.status_code, response.json()["error"]


async def works(app, tokens):
    return await app.using(tokens).status("GET", "/v1/actions/tools") == 200


async def test_a_401_leads_to_the_metadata(hub):
    visitor = nobody(hub)
    challenge = (await visitor.request("POST", MCP, {})).headers["www-authenticate"]
    resource = await visitor.ask("GET", challenge.split('"')[1].removeprefix(hub.url))
    assert (resource["resource"], resource["authorization_servers"]) == (hub.url + MCP, [hub.url])
    server = await visitor.ask("GET", "/.well-known/oauth-authorization-server")
    assert (server["issuer"], server["code_challenge_methods_supported"]) == (hub.url, ["S256"])
    assert {"registration_endpoint", "revocation_endpoint"} < set(server)


async def test_consent_names_app_collection_and_scope_and_gives_no_more(hub, operator):
    sam, app = await operator.invite("Sam", "admin"), App(hub)
    await app.register(client_name="<b>Notes</b>\u202e")
    path = await app.consent_path(scope="admin write")
    asked = {"appName": "<b>Notes</b>", "redirectHost": "127.0.0.1", "scope": "write", "collections": ["sam"]}
    assert await sam.ask("GET", path) == asked
    assert query_of((await sam.ask("POST", path, {"allow": False}))["redirectTo"]) == {
        "error": "access_denied",
        "state": "a&b",
    }
    assert await sam.status("POST", path, {"allow": True}) == 404
    assert (
        await sam.status("POST", await app.consent_path(scope="read"), {"allow": True, "scope": "write"})
        == 400
    )

    tokens = (await app.exchange(await app.code(sam, scope="read"))).json()
    caller = app.using(tokens)
    assert tokens["scope"] == "read" and (await caller.call("browser_status"))["data"]["scope"] == "read"
    assert await caller.within("me").status("GET", "/v1/actions/tools") == 403
    assert error_of(await app.refresh(tokens, scope="write")) == (400, "invalid_scope")
    (listed,) = (await operator.ask("GET", "/v1/apps"))["apps"]
    assert (listed["collection"], listed["scope"], listed["memberId"]) == ("sam", "read", sam.member_id)
    assert not files_with(hub.data, *tokens["access_token"].split("_")[1:], tokens["refresh_token"][-48:])


async def test_a_code_needs_its_client_address_and_verifier_and_holds_once(hub, operator, seconds_pass):
    app, other = App(hub), App(hub)
    await app.register()
    await other.register()
    other.verifier, code = app.verifier, await app.code(operator)
    assert error_of(await app.exchange(code, code_verifier=None)) == (400, "invalid_request")
    assert error_of(await app.exchange(code, code_verifier="x" * 43)) == (400, "invalid_grant")
    assert error_of(await app.exchange(code, redirect_uri=f"{CALLBACK}2")) == (400, "invalid_request")
    assert error_of(await app.http.request("POST", "/token", files={"code": code})) == (
        400,
        "invalid_request",
    )
    assert error_of(await other.exchange(code)) == (400, "invalid_grant")
    tokens = (await app.exchange(code)).json()
    assert await works(app, tokens)
    assert error_of(await app.exchange(code)) == (400, "invalid_grant")
    assert not await works(app, tokens)

    member = await operator.again()
    late, orphan = await app.code(operator), await app.code(member)
    await member.ask("DELETE", "/v1/session")
    assert error_of(await app.exchange(orphan)) == (400, "invalid_grant")
    seconds_pass(301)
    assert error_of(await app.exchange(late)) == (400, "invalid_grant")


async def test_only_registered_and_harmless_addresses_get_an_answer(hub):
    app = App(hub)
    for address in (
        "javascript:alert(1)",
        "data:text/html,x",
        "http://app.example/",
        "https://app.example/#x",
    ):
        assert error_of(await app.register(redirect_uris=[address])) == (400, "invalid_redirect_uri"), address
    assert (
        await app.register(redirect_uris=[CALLBACK, "cursor://app/back", "https://app.example/a"])
    ).is_success
    for address in (
        "https://app.example/b",
        "https://app.example:8443/a",
        f"{CALLBACK}/x",
        "http://localhost:1/callback",
    ):
        response = await app.authorise(redirect_uri=address)
        assert response.status_code == 400 and "location" not in response.headers, address
    for address in ("http://127.0.0.1:2/callback", "cursor://app/back"):
        assert "/console/consent?" in (await app.authorise(redirect_uri=address)).headers["location"]
    for change in ({"code_challenge": None}, {"code_challenge": ""}, {"code_challenge_method": "plain"}):
        assert query_of((await app.authorise(**change)).headers["location"])["error"] == "invalid_request"
    elsewhere = await app.authorise(resource="https://elsewhere.example/mcp")
    assert query_of(elsewhere.headers["location"])["error"] == "invalid_target"
    assert (await app.authorise(client_id=app.registration["client_id"][:-9])).status_code == 400


async def test_refresh_tokens_rotate_and_a_spent_one_ends_the_access(hub, operator, seconds_pass):
    app = App(hub)
    first = await app.connect(operator)
    seconds_pass(3601)
    assert await app.using(first).status("POST", MCP, {}) == 401
    second = (await app.refresh(first)).json()
    assert await works(app, second) and second["refresh_token"] != first["refresh_token"]
    assert error_of(await app.refresh(first)) == (400, "invalid_grant")
    assert not await works(app, second) and error_of(await app.refresh(second)) == (400, "invalid_grant")


async def test_a_refresh_may_repeat_invented_scopes_and_gains_nothing(hub, operator):
    app = App(hub)
    tokens = await app.connect(operator, scope="read")
    for scope in ("mcp offline_access", "read offline_access"):
        tokens = (await app.refresh(tokens, scope=scope)).json()
        assert tokens["scope"] == "read" and await works(app, tokens)


async def test_a_retry_after_a_refresh_does_not_act_twice(hub, operator):
    async with trio.open_nursery() as nursery:
        life, app = await Life(operator, "a").live(nursery), App(hub)
        tokens = await app.connect(operator)
        arguments = {"elementRef": 1, "value": "x", "idempotencyKey": "once"}
        assert (await app.using(tokens).call("browser_fill", **arguments))["ok"]
        sent, refreshed = life.browser.last_command, app.using((await app.refresh(tokens)).json())
        again = await refreshed.ask(
            "POST", "/v1/actions/call", {"name": "browser_fill", "arguments": arguments}
        )
        assert again["replayed"] and life.browser.last_command is sent
        nursery.cancel_scope.cancel()


async def test_removing_or_revoking_ends_both_tokens(hub, operator):
    app = App(hub)
    for way in ("access_token", "refresh_token", "removal"):
        tokens = await app.connect(operator)
        (listed,) = (await operator.ask("GET", "/v1/apps"))["apps"]
        if way == "removal":
            await operator.ask("DELETE", f"/v1/apps/{listed['id']}")
        else:
            assert (await app.post("/revoke", token=tokens[way])).is_success
        assert not await works(app, tokens) and error_of(await app.refresh(tokens)) == (400, "invalid_grant")


async def test_the_switch_shuts_out_new_apps_and_those_that_have_access(hub, operator):
    app = App(hub)
    tokens, code, path = await app.connect(operator), await app.code(operator), await app.consent_path()
    await operator.ask("PATCH", "/v1/organisations/o_1", {"appSignIn": False})
    assert not await works(app, tokens)
    assert error_of(await app.refresh(tokens)) == error_of(await app.exchange(code)) == (400, "invalid_grant")
    assert (
        (await App(hub).register()).status_code == await operator.status("POST", path, {"allow": True}) == 403
    )
    assert (await nobody(hub).request("POST", MCP, {})).headers["www-authenticate"] == "Bearer"
    await operator.ask("PATCH", "/v1/organisations/o_1", {"appSignIn": True})
    assert await works(app, tokens)


async def test_a_flood_stores_nothing_and_a_client_with_a_secret_outlives_a_restart(tmp_path):
    async with plain_hub(tmp_path) as hub:
        app, flooder = App(hub), App(hub)
        await app.register(token_endpoint_auth_method="client_secret_post", client_name="Kept")
        path = await app.consent_path()
        for _ in range(50):
            await flooder.register(client_name="flooder")
            await flooder.authorise()
        assert (await flooder.register(client_name="x" * 70_000)).status_code == 413
    assert not files_with(tmp_path, "flooder", app.registration["client_secret"])
    async with plain_hub(tmp_path) as hub:
        app.http = nobody(hub)
        code = query_of((await holding(hub, hub.admin_key).ask("POST", path, {"allow": True}))["redirectTo"])[
            "code"
        ]
        assert error_of(await app.exchange(code, client_secret="wrong")) == (401, "invalid_client")
        tokens = (await app.exchange(code)).json()
    async with plain_hub(tmp_path) as hub:
        app.http = nobody(hub)
        assert await works(app, tokens) and (await app.refresh(tokens)).is_success

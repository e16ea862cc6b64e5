import hashlib
import json
import secrets
from base64 import urlsafe_b64encode

import cbor2
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec

from hub.api.addresses import aliases
from hub.api.cookies import PROOF_HEADER
from tests.access.team import Client, holding, nobody, plain_hub, signed_in, token_of
from tests.hub.browser import connected
from tests.journeys.rig import files_with


def encoded(value):
    return urlsafe_b64encode(value).decode().rstrip("=")


class Authenticator:
    """Like a synced passkey, it does not count its uses."""

    def __init__(self):
        self.key = ec.generate_private_key(ec.SECP256R1())
        self.id = secrets.token_bytes(16)

    def create(self, options, origin):
        point = self.key.public_key().public_numbers()
        public = cbor2.dumps({1: 2, 3: -7, -1: 1, -2: point.x.to_bytes(32), -3: point.y.to_bytes(32)})
        data = self._data(options["rp"]["id"], 0x45) + bytes(16) + len(self.id).to_bytes(2) + self.id + public
        attestation = cbor2.dumps({"fmt": "none", "attStmt": {}, "authData": data})
        return self._credential(
            clientDataJSON=self._client("create", options, origin), attestationObject=attestation
        )

    def get(self, options, origin):
        client, data = self._client("get", options, origin), self._data(options["rpId"], 0x05)
        signature = self.key.sign(data + hashlib.sha256(client).digest(), ec.ECDSA(hashes.SHA256()))
        return self._credential(clientDataJSON=client, authenticatorData=data, signature=signature)

    def _data(self, host, flags):
        return hashlib.sha256(host.encode()).digest() + bytes([flags]) + bytes(4)

    def _client(self, kind, options, origin):
        return json.dumps(
            {"type": f"webauthn.{kind}", "challenge": options["challenge"], "origin": origin}
        ).encode()

    def _credential(self, **response):
        response = {name: encoded(value) for name, value in response.items()}
        named = {"id": encoded(self.id), "rawId": encoded(self.id)}
        return {"credential": {**named, "type": "public-key", "response": response}}


async def test_a_link_leads_to_localhost_and_holds_once_for_an_hour(hub, operator, seconds_pass):
    first, late = [(await operator.ask("POST", "/v1/members/me/link"))["link"] for _ in range(2)]
    assert first.startswith(f"http://localhost:{hub.port}/console/sign-in#")
    response = await nobody(hub).request("POST", "/v1/session", token_of(first))
    assert response.json()["alone"] and response.json()["member"]["role"] == "owner"
    cookie = response.headers["set-cookie"]
    assert "HttpOnly" in cookie and "SameSite=Strict" in cookie
    assert await nobody(hub).status("POST", "/v1/session", token_of(first)) == 403
    assert not files_with(hub.data, token_of(late)["token"], cookie.partition(";")[0].partition("=")[2])
    seconds_pass(3601)
    assert await nobody(hub).status("POST", "/v1/session", token_of(late)) == 403


async def test_an_invitation_is_replaced_by_the_next_and_lapses_with_its_maker(hub, operator):
    admin = await operator.invite("Ada", "admin")
    invited = await admin.ask("POST", "/v1/members", {"name": "Zoë <b>", "role": "viewer"})
    assert (invited["purpose"], invited["collections"]) == ("invitation", ["zoe-b"])
    again = await admin.ask("POST", f"/v1/members/{invited['id']}/link")
    assert await nobody(hub).status("POST", "/v1/session/link", token_of(invited["link"])) == 403
    assert (await nobody(hub).ask("POST", "/v1/session/link", token_of(again["link"])))[
        "memberName"
    ] == "Zoë <b>"
    await operator.ask("PATCH", f"/v1/members/{admin.member_id}", {"role": "developer"})
    assert await nobody(hub).status("POST", "/v1/session", token_of(again["link"])) == 403


async def test_the_cookie_counts_only_from_the_hubs_own_pages(hub, operator):
    member = await operator.again()
    bare = Client(hub, {name: member.headers[name] for name in ("cookie", PROOF_HEADER)})
    own = {"origin": hub.url, "sec-fetch-site": "same-origin"}
    assert await bare.status("PATCH", "/v1/agents/settings", {}, headers=own) == 200
    assert await bare.status("PATCH", "/v1/agents/settings", {}) == 403
    for site in ("same-site", "cross-site", "none"):
        assert await bare.status("GET", "/v1/keys", headers={"sec-fetch-site": site}) == 403
    for origin in ("http://127.0.0.1:1", "https://elsewhere.example", "null"):
        assert await bare.status("POST", "/v1/members/me/link", headers={"origin": origin}) == 403
    as_cookie = member.headers["cookie"].replace(member.secret, hub.admin_key)
    assert await Client(hub, {"cookie": as_cookie}).status("GET", "/v1/keys") == 401
    for path in ("/console/consent", "/v1/session"):
        assert (
            "frame-ancestors 'none'" in (await member.request("GET", path)).headers["content-security-policy"]
        )


async def test_a_cookie_that_another_port_received_is_no_sign_in(hub, operator):
    member, other = await operator.again(), await operator.again()
    for proof in ("", member.secret, other.headers[PROOF_HEADER], "é".encode()):
        for path in ("session", "export", "changes", "actions/mcp"):
            assert await member.status("GET", f"/v1/{path}", headers={PROOF_HEADER: proof}) == 401
    assert await holding(hub, member.secret).status("GET", "/v1/session") == 401
    assert await member.status("GET", "/v1/session") == 200


async def test_a_founders_key_ends_when_the_new_owner_comes(hub, operator):
    made = await operator.ask("POST", "/v1/organisations", {"name": "Other"})
    founder = holding(hub, made["adminKey"])
    project = await founder.ask("POST", "/v1/projects", {"name": "Work", "organisationId": made["id"]})
    assert await operator.status("POST", "/v1/projects", {"name": "x", "organisationId": made["id"]}) == 404
    agent, extension = await founder.key(), holding(hub, (await founder.pair())["token"])
    spare = await founder.ask("POST", "/v1/members/me/link")
    owner = await signed_in(hub, made["link"])
    assert [await one.status("GET", "/v1/tasks") for one in (founder, agent, extension)] == [401] * 3
    assert await nobody(hub).status("POST", "/v1/session", token_of(spare["link"])) == 403
    assert project in (await owner.ask("GET", "/v1/projects"))["projects"]


async def test_an_organisation_can_be_deleted_after_its_founder_has_left(operator):
    founder = await operator.invite("Fay", "owner")
    path = f"/v1/organisations/{(await founder.ask('POST', '/v1/organisations', {'name': 'Other'}))['id']}"
    assert await operator.status("DELETE", path) == 404
    await founder.ask("DELETE", "/v1/members/me")
    assert await operator.status("DELETE", path) == 200


async def test_a_session_outlives_a_restart_and_ends_by_signing_out_or_after_30_days(tmp_path, seconds_pass):
    async with plain_hub(tmp_path) as hub:
        members = [await holding(hub, hub.admin_key).again() for _ in range(2)]
    async with plain_hub(tmp_path) as hub:
        leaving, staying = (
            Client(
                hub, one.headers | {"cookie": f"pillion_session_{hub.port}={one.secret}", "origin": hub.url}
            )
            for one in members
        )
        assert "Max-Age=0" in (await leaving.request("DELETE", "/v1/session")).headers["set-cookie"]
        assert [await one.status("GET", "/v1/session") for one in (leaving, staying)] == [401, 200]
        assert len((await staying.ask("GET", "/v1/keys"))["keys"]) == 2
        seconds_pass(30 * 86_400)
        assert await staying.status("GET", "/v1/session") == 401


async def test_a_passkey_signs_in_once_for_each_challenge(hub, operator, seconds_pass):
    assert (
        "localhost" in (await nobody(hub).request("POST", "/v1/session/challenge")).json()["error"]["message"]
    )
    hub.url = origin = hub.url.replace("127.0.0.1", "localhost")
    member, visitor, device = await operator.again(), nobody(hub), Authenticator()
    made = device.create(await member.ask("POST", "/v1/passkeys/challenge"), origin)
    assert await (await operator.again()).status("POST", "/v1/passkeys", made) == 403
    passkey = await member.ask("POST", "/v1/passkeys", made | {"name": "Phone"})

    async def answer(by=device, at=origin):
        return by.get(await visitor.ask("POST", "/v1/session/challenge"), at)

    good, late, forger = await answer(), await answer(), Authenticator()
    forger.id = device.id
    assert (await visitor.ask("POST", "/v1/session", good))["member"]["passkeys"] == 1
    broken = [
        {"credential": {"id": passkey["id"], "response": junk}} for junk in (None, {"clientDataJSON": "é"})
    ]
    for refused in (
        good,
        await answer(forger),
        await answer(Authenticator()),
        await answer(at="http://localhost:1"),
        *broken,
    ):
        assert await visitor.status("POST", "/v1/session", refused) == 403
    seconds_pass(301)
    assert await visitor.status("POST", "/v1/session", late) == 403
    await member.ask("DELETE", f"/v1/passkeys/{passkey['id']}")
    assert await visitor.status("POST", "/v1/session", await answer()) == 403


async def test_behind_a_proxy_links_and_cookies_use_the_public_address(tmp_path):
    async with plain_hub(tmp_path, public_url="https://Hub.example:443/") as hub:
        link = (await holding(hub, hub.admin_key).ask("POST", "/v1/members/me/link"))["link"]
        assert link.startswith("https://hub.example/console/sign-in#")
        proxied = Client(hub, {"host": "hub.example"})
        assert (
            "Secure" in (await proxied.request("POST", "/v1/session", token_of(link))).headers["set-cookie"]
        )
        assert (await proxied.ask("GET", "/.well-known/oauth-authorization-server"))[
            "issuer"
        ] == "https://hub.example"
        async with connected(hub) as browser:
            await hub.call("browser_observe_page")
            assert browser.last_command.policy.hub_aliases == [
                "https://hub.example",
                f"http://hub.example:{hub.port}",
            ]


def test_the_host_that_it_listens_on_is_among_its_names():
    named = {
        host: aliases("http://127.0.0.1:7", host, [], None) for host in ("127.0.0.1", "0.0.0.0", "::", "box")
    }
    everywhere = ["http://0.0.0.0:7"]
    assert named == {"127.0.0.1": [], "0.0.0.0": everywhere, "::": everywhere, "box": ["http://box:7"]}


async def test_the_command_prints_a_link_that_works(hub, operator):
    await operator.invite("Sam", "viewer")
    own, recovery, unknown = [
        await hub.run("console", *more) for more in ((), ("--member", "sam"), ("--member", "x"))
    ]
    assert (await signed_in(hub, own.stdout.strip())).member_id == "m_1"
    assert (
        "ends their passkeys" in recovery.stderr
        and (await signed_in(hub, recovery.stdout.strip())).member_id != "m_1"
    )
    assert unknown.returncode == 1 and "Sam" in unknown.stderr


async def test_names_that_do_not_fit_are_refused_by_field(operator):
    for path, body, status, word in [
        ("collections", {"name": "a/b"}, 400, "name: should be up to 128"),
        ("collections", {"name": "me"}, 409, "already"),
        ("collections", {"name": "x", "projectId": "p_9"}, 404, "project"),
        ("projects", {"name": " "}, 400, "name"),
        ("projects", {"name": "\0"}, 400, "name"),
        ("organisations", {"name": "x" * 101}, 400, "name"),
        ("members", {"name": "Sam", "role": "boss"}, 400, "role"),
        ("members", {"name": "Sam", "role": "viewer", "collection": "me"}, 409, "already"),
        ("session", {"token": 5}, 400, "token"),
    ]:
        response = await operator.request("POST", f"/v1/{path}", content=json.dumps(body))
        assert (response.status_code, word in response.json()["error"]["message"]) == (status, True), body
    assert (await operator.ask("GET", "/v1/session"))["alone"]
    halved = await operator.request("POST", "/v1/projects", content=json.dumps({"name": "A\ud800"}))
    assert halved.json()["name"] == "A\ufffd"

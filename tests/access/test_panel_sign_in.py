"""The side panel signs in on its browser's pairing."""

import base64
import hashlib

from tests.fake_browser import claim_body
from tests.hub.running import hub_in_process

REDIRECT, VERIFIER = "pillion-agent://side-panel", "v" * 43


async def test_its_access_ends_with_the_pairing(tmp_path):
    async with hub_in_process(tmp_path, embedding_model="none") as hub:
        code = (await hub.ask("POST", "/v1/pairing/codes"))["code"]
        pairing = await hub.ask("POST", "/v1/pairing/claim", claim_body(code))
        client = {"redirect_uris": [REDIRECT], "token_endpoint_auth_method": "none"}
        client_id = (await hub.http.post(f"{hub.url}/register", json=client)).json()["client_id"]
        challenge = base64.urlsafe_b64encode(hashlib.sha256(VERIFIER.encode()).digest()).decode().rstrip("=")
        asked = {"clientId": client_id, "redirectUri": REDIRECT, "codeChallenge": challenge}

        async def vouched():
            return (await hub.ask("POST", "/v1/browser/consent", asked, pairing["token"]))["code"]

        async def exchanged(code):
            grant = {"grant_type": "authorization_code", "code": code, "code_verifier": VERIFIER}
            fields = grant | {"client_id": client_id, "redirect_uri": REDIRECT}
            return (await hub.http.post(f"{hub.url}/token", data=fields)).json()

        token, unused = (await exchanged(await vouched()))["access_token"], await vouched()
        assert (await hub.request("GET", "/v1/chats", token)).status_code == 200
        await hub.ask("DELETE", f"/v1/browsers/{pairing['browserId']}")
        assert (await hub.request("GET", "/v1/chats", token)).status_code == 401
        assert (await exchanged(unused))["error"] == "invalid_grant"

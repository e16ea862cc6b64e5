"""A shared hub behind nginx with TLS, set up as the manual says."""

import os
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial

import httpx2
import pytest
import trio
from mcp import types
from trio_websocket import open_websocket_url

from tests.access.team import App, holding
from tests.fake_browser import claim_body
from tests.hub.browser import CLICK, Puppet
from tests.hub.clients import call, over_http
from tests.hub.running import ROOT, hub_in_process, until

PAST_NGINXS_PATIENCE = 62
"""By default it gives up on a silent answer after a minute."""


@asynccontextmanager
async def nginx(folder, port, upstream):
    making = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out certificate.pem -subj /CN=test"
    await trio.run_process(
        [*making.split(), "-addext", "subjectAltName=DNS:localhost"], cwd=folder, stderr=subprocess.DEVNULL
    )
    (server,) = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/operating.md").read_text(), re.DOTALL)
    for written, here in {
        "443": f"127.0.0.1:{port}",
        "http://127.0.0.1:7455": upstream,
        "/etc/pillion": str(folder),
    }.items():
        server = server.replace(written, here)
    spools = " ".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; events {{}} http {{ {spools} {server} }}"
    )
    program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    async with trio.open_nursery() as nursery:
        nursery.start_soon(
            partial(
                trio.run_process, [program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"], check=False
            )
        )
        yield ssl.create_default_context(cafile=folder / "certificate.pem")
        nursery.cancel_scope.cancel()


@pytest.mark.slow
async def test_everything_works_through_the_proxy(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"https://localhost:{port}"
    async with (
        hub_in_process(tmp_path / "data", embedding_model="none", public_url=url) as behind,
        nginx(tmp_path, port, behind.url) as trust,
        httpx2.AsyncClient(verify=trust, trust_env=False, timeout=90) as http,
    ):
        hub = replace(behind, url=url, http=http)

        async def is_up():
            with suppress(httpx2.TransportError):
                return await hub.ask("GET", "/healthz")

        await until(is_up)
        await hub.settings(enabled=True)
        claim = claim_body((await hub.ask("POST", "/v1/pairing/codes"))["code"])
        browser = Puppet((await hub.ask("POST", "/v1/pairing/claim", claim))["token"])
        async with (
            open_websocket_url(f"wss://localhost:{port}/v1/browser/socket", trust) as websocket,
            trio.open_nursery() as nursery,
        ):
            await nursery.start(browser.run, websocket.send_message, websocket.get_message)
            assert (await hub.ask("GET", "/.well-known/oauth-authorization-server"))["issuer"] == url
            app = App(hub)
            tokens = await app.connect(await holding(hub, hub.admin_key).again())
            assert (await app.authorise()).headers["location"].startswith(f"{url}/console/")
            async with over_http(hub, "auto", tokens["access_token"]) as client:
                assert (await call(client, "browser_observe_page"))["data"]["title"] == "Shop"
            await question_within_a_stream(hub, browser, nursery)
            await long_approval(hub, browser, nursery)
            nursery.cancel_scope.cancel()


async def question_within_a_stream(hub, browser, nursery):
    """The call ends only if its question has come through while its answer's stream is open."""

    async def agree(context, asked):
        return types.ElicitResult(action="accept", content={"decision": "allow"})

    key = (await hub.new_key(showsApprovals=True))["key"]
    nursery.start_soon(browser.ask_then_click)
    async with over_http(hub, "legacy", key, elicitation_callback=agree) as client:
        assert (await call(client, *CLICK))["ok"]


async def long_approval(hub, browser, nursery):
    async def agree_late():
        approval = await hub.approval()
        await trio.sleep(PAST_NGINXS_PATIENCE)
        await hub.ask("POST", f"/v1/approvals/{approval['id']}", {"decision": "allow"})

    nursery.start_soon(browser.ask_then_click)
    nursery.start_soon(agree_late)
    assert (await hub.call(*CLICK))["ok"]
    assert len(browser.clicks) == 2

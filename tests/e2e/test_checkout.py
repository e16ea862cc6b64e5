"""Official MCP clients buy from the shop, under the default policy, with a person who says yes."""

import json
from functools import partial
from urllib.parse import urlencode

import duckdb
import pytest

from bench.rig.checkout import ADDRESS, CARD, NAME
from bench.rig.shop import open_shop
from bench.rig.up import PILLION
from tests.e2e.rig import check_out, open_rig, saying_yes
from tests.hub import clients

PASSWORD = "tr0ub4dor&horse-staple"


@pytest.mark.parametrize(("transport", "era"), [("http", "legacy"), ("http", "auto"), ("stdio", "auto")])
async def test_the_python_client_checks_out(rig, transport, era):
    await rig.reset_settings()
    key = (await rig.admin("POST", "/v1/keys", {"name": "buyer", "scope": "write"}))["key"]
    connection = (
        clients.over_http(rig.hub, era, key) if transport == "http" else clients.over_stdio(rig.up.data, era)
    )
    async with connection as client, saying_yes(rig) as asked:
        answers = await check_out(partial(clients.call, client), open_shop(rig.site))
        task = {"taskId": answers[0]["metadata"]["taskId"], "outcome": "done"}
        assert (await clients.call(client, "browser_end_task", task))["ok"]

    assert [(approval["risk"], approval["text"]) for approval in asked] == [
        ("medium", 'shop.example: press "Add to basket"?'),
        ("high", 'shop.example: type •••••• into "Card number"?'),
        ("high", 'shop.example: press "Pay £58.60"?'),
    ]


@pytest.mark.parametrize("transport", ["http", "stdio"])
async def test_the_typescript_client_checks_out(rig, transport):
    where = (
        {"url": rig.up.ready["mcpUrl"], "key": rig.up.ready["key"]}
        if transport == "http"
        else {"command": PILLION[0], "env": {"PILLION_DATA": str(rig.up.data)}}
    )
    async with clients.typescript("client", **where) as (_, call), saying_yes(rig):
        answers = await check_out(call, open_shop(rig.site))
        await call("browser_end_task", {"taskId": answers[0]["metadata"]["taskId"], "outcome": "done"})


async def test_secrets_are_in_no_answer_and_typed_text_is_in_no_file(own_up, site):
    async with open_rig(own_up, site) as rig, saying_yes(rig) as asked:
        await rig.settings(sensitiveSites=True)
        agent = await rig.agent()
        answers = await check_out(lambda name, given: agent.call(name[8:], **given), open_shop(site))
        # A careless site: it can reveal the password, sends it in the address, and repeats it.
        site.page(
            "<p id=p></p><script>p.textContent = new URL(location).searchParams.get('w')</script>", "/in"
        )
        await agent.visit(
            "<form action=/in><label>Password <input id=w name=w type=password></label>"
            "<button type=button onclick=\"w.type='text'\">Show</button><button>Sign in</button></form>"
        )
        for tool, arguments in [
            ("fill", {"locator": {"label": "Password"}, "value": PASSWORD}),
            ("click", {"locator": {"name": "Show"}}),
            ("observe_page", {}),
            ("read_page", {}),
            ("verify_result", {"check": "value", "locator": {"label": "Password"}, "expected": "x"}),
            ("click", {"locator": {"name": "Sign in"}}),
            ("read_page", {}),
            ("tabs", {"action": "list"}),
            ("fill", {"locator": {"label": "Missing"}, "value": PASSWORD, "timeoutMs": 500}),
            ("fill", {"value": PASSWORD}),
        ]:
            answers.append(await agent.call(tool, **arguments))
        assert site.got("/in")[0].query == {"w": PASSWORD}
        other = await rig.agent()
        answers.append(await other.call("navigate", url=site.url(f"/in?{urlencode({'w': PASSWORD})}")))
        await agent.ok("end_task", outcome="done", summary=f"Used {PASSWORD} at {site.url('/checkout?id=7')}")
        records = [await rig.admin("GET", path) for path in ("/v1/activity", f"/v1/tasks/{agent.task_id}")]
    own_up.end()

    told = json.dumps([answers, asked, records], ensure_ascii=False)
    secrets = [CARD, CARD.replace(" ", ""), "tr0ub4dor"]
    assert [secret for secret in secrets if secret in told] == []
    files = [own_up.log, *(file for file in own_up.data.rglob("*") if own_up.profile not in file.parents)]
    stored = b"".join(file.read_bytes() for file in files if file.is_file())
    assert b"shop.example" in stored
    assert [text for text in [*secrets, NAME, ADDRESS, "/checkout?"] if text.encode() in stored] == []
    # Site memory says on which page a form is. Nothing else holds a path.
    (collection,) = [file for file in files if file.is_file() and b"/checkout" in file.read_bytes()]
    with duckdb.connect(collection, read_only=True) as db:
        tables = [name for (name,) in db.execute("SHOW TABLES").fetchall()]
        holding = {name for name in tables if "/checkout" in str(db.execute(f"FROM {name}").fetchall())}
    assert holding == {"lessons", "endpoints"}
    # The browser's history and its cache of servers' pages are its own. It keeps no form's values.
    kept = [file for file in own_up.profile.rglob("*") if file.is_file() and "Cache" not in file.parts]
    profile = b"".join(file.read_bytes() for file in kept)
    spellings = [text.encode(coding) for text in (CARD, ADDRESS) for coding in ("utf-8", "utf-16-le")]
    assert [spelling for spelling in spellings if spelling in profile] == []

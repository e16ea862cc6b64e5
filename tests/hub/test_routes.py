import trio

from actors.agents.catalogue import TOOLS
from tests.hub.browser import CLICK, connected
from tests.hub.clients import ERAS, call, over_http
from tests.hub.running import hub_process


async def test_tools_calls_tasks_and_activity(hub, browser):
    listed = await hub.ask("GET", "/v1/actions/tools", key=hub.key)
    assert [tool["name"] for tool in listed["tools"]] == list(TOOLS)
    assert listed["providers"] == {"browser": {"online": True, "stopped": False}}

    called = await hub.ask("POST", "/v1/actions/call", {"name": "browser_read_page"}, hub.key)
    assert (called["output"]["ok"], called["replayed"]) == (True, False)
    task = called["output"]["metadata"]["taskId"]
    for _ in range(50):
        await hub.call("browser_read_page")
    assert [row["id"] for row in (await hub.ask("GET", "/v1/tasks"))["tasks"]] == [task]
    for path, field in (("/v1/activity", "activity"), (f"/v1/tasks/{task}", "timeline")):
        newest = await hub.ask("GET", path)
        rest = await hub.ask("GET", f"{path}?cursor={newest['nextCursor']}")
        assert (len(newest[field]), len(rest[field]), "nextCursor" in rest) == (50, 1, False)


async def test_irreversible_comes_from_the_query(hub, browser):
    for query, expected in (("", False), ("?irreversible=0", False), ("?irreversible=1", True)):
        await hub.ask("POST", f"/v1/actions/call{query}", {"name": "browser_read_page"}, hub.key)
        assert browser.last_command.policy.irreversible is expected


async def test_a_caller_that_leaves_cancels_its_call(hub, browser):
    async with trio.open_nursery() as nursery:
        nursery.start_soon(hub.call, *CLICK)
        command = await browser.command()
        nursery.cancel_scope.cancel()
    assert await browser.cancelled() == command.action_id


async def test_deleting_a_browser_ends_its_pairing(hub, browser):
    (listed,) = (await hub.ask("GET", "/v1/browsers"))["browsers"]
    assert listed["online"]
    await hub.ask("DELETE", f"/v1/browsers/{listed['id']}?forget=false")
    assert await hub.ask("GET", "/v1/browsers") == {"browsers": []}
    assert (await hub.call("browser_read_page"))["error"]["code"] == "BROWSER_OFFLINE"


async def test_a_file_goes_round_and_never_renders(hub, browser, nursery):
    page, name = b"<script>alert(1)</script>", 'r\u00e9sum\u00e9"; x.html'

    async def import_page():
        command = await browser.command()
        query, kind = {"action": command.action_id, "name": name}, {"content-type": "text/html"}
        sent = await hub.request("POST", "/v1/browser/files", browser.token, kind, params=query, content=page)
        browser.finish(command, data=sent.json())

    async def fetch_upload():
        command = await browser.command()
        file = command.arguments["files"][0]["fileId"]
        fetched = await hub.request(
            "GET", f"/v1/browser/files/{file}?action={command.action_id}", browser.token
        )
        assert fetched.is_success, fetched.text
        browser.finish(command, data={"text": fetched.text})

    nursery.start_soon(import_page)
    file = (await hub.call("browser_import"))["data"]["fileId"]
    served = await hub.request("GET", f"/v1/files/{file}", hub.key)
    assert (served.content, served.headers["content-type"]) == (page, "application/octet-stream")
    assert served.headers["content-disposition"].startswith("attachment; filename*=UTF-8''r%C3%A9sum%C3%A9")
    assert served.headers["x-content-type-options"] == "nosniff"
    assert "sandbox" in served.headers["content-security-policy"]
    assert (await hub.request("GET", f"/v1/files/{file}", (await hub.new_key())["key"])).status_code == 404

    nursery.start_soon(fetch_upload)
    uploaded = await hub.call("browser_upload", {"elementRef": 1, "files": [{"fileId": file}]})
    assert uploaded["data"] == {"text": page.decode()}


async def test_what_is_typed_is_in_no_log_or_file(tmp_path):
    typed = "correct horse 4242424242424242"
    async with hub_process(tmp_path, PILLION_LOG_LEVEL="debug") as hub:
        async with connected(hub):
            good, bad = {"elementRef": 1, "value": typed}, {"elementRef": typed, "value": [typed]}
            assert [(await hub.call("browser_fill", given))["ok"] for given in (good, bad)] == [True, False]
            for era in ERAS:
                async with over_http(hub, era) as client:
                    answers = [await call(client, "browser_fill", given) for given in (good, bad)]
                    assert [answer["ok"] for answer in answers] == [True, False]
            malformed = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"arguments": typed}}
            assert "error" in (await hub.request("POST", "/v1/actions/mcp", json=malformed)).json()
            await hub.request("POST", f"/v1/actions/call?{typed}", content='{"value": "' + typed)
        assert await hub.end() == 0
        written = {"the log": hub.log().encode()}
    written |= {path.name: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    assert "hub.duckdb" in written
    for name, content in written.items():
        assert b"horse" not in content and b"42424242" not in content, name
        assert (hub.key.encode() in content) == (name == "hub.json")

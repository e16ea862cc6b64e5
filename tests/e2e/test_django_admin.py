"""An application that was not written for these tests. Its database is the judge."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.e2e import django_site
from tests.e2e.rig import code, ref


@pytest.fixture
def admin(tmp_path):
    database = tmp_path / "site.sqlite3"

    def column(query):
        with closing(sqlite3.connect(database)) as connection:
            return [value for (value,) in connection.execute(query)]

    command = [sys.executable, django_site.__file__, database]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield f"http://office.example:{int(server.stdout.readline())}/admin/", column
        finally:
            server.terminate()


@pytest.mark.slow
async def test_a_record_is_added_found_edited_and_deleted(rig, agent, admin):
    url, column = admin
    groups = "select name from auth_group order by name"
    await rig.reset_settings(medium="allow")

    assert code(await agent.call("navigate", url=url)) == "POLICY_BLOCKED"
    await rig.settings(sensitiveAllowed=["office.example"])
    await agent.ok("fill", locator={"label": "Username"}, value=django_site.USER)
    signing_in = agent.begin("fill", locator={"label": "Password"}, value=django_site.PASSWORD, submit=True)
    assert (await rig.decide("allow"))["risk"] == "high"
    home = (await signing_in.answer())["data"]["changes"]
    assert column("select count(*) from django_session") == [1]

    await agent.ok("click", elementRef=ref(home, "link Groups"))
    await agent.ok("click", locator={"role": "link", "name": "Add group"})
    await agent.ok("fill", locator={"label": "Name"}, value="Night shift")
    await rig.settings(high="allow")
    saved = await agent.ok("click", locator={"role": "button", "name": "Save"})
    assert "was added successfully" in saved["changes"]
    assert column(groups) == ["Accounts", "Editors", "Night shift", "Warehouse"]

    found = await agent.ok("fill", locator={"role": "textbox", "name": "Search"}, value="night", submit=True)
    assert "Warehouse" not in found["changes"]
    await agent.ok("click", locator={"role": "link", "name": "Night shift"})
    await agent.ok("fill", locator={"label": "Name"}, value="Late shift")
    await agent.ok("click", locator={"role": "button", "name": "Save and continue editing"})
    assert column(groups) == ["Accounts", "Editors", "Late shift", "Warehouse"]

    await agent.ok("click", locator={"role": "link", "name": "Delete"})
    await rig.settings(high="ask")
    deleting = agent.begin("click", locator={"role": "button", "name": "Yes, I’m sure"})
    question = await rig.approval()
    assert (question["risk"], question["site"]) == ("high", "office.example")
    assert "Late shift" in column(groups)
    await (await rig.surface("ask.html")).press("[data-decision=allow]")
    assert (await deleting.answer())["verification"] == "passed"
    assert column(groups) == ["Accounts", "Editors", "Warehouse"]

import io
import json
import re
import zipfile

import pytest

from hub.version import AGENT_EXTENSION_ID, MEMORY_EXTENSION_ID
from tests.hub.running import ROOT, hub_in_process


@pytest.mark.parametrize(
    "path", ["/", "/console", "/console/agents/tasks/t_1", "/console/..%2Fagent/worker.js"]
)
async def test_any_page_is_the_console_and_can_load_nothing_foreign_nor_be_framed(hub, path):
    page = await hub.http.get(hub.url + path)
    assert (page.status_code, page.headers["content-type"]) == (200, "text/html; charset=utf-8")
    policy = dict(rule.split(" ", 1) for rule in page.headers["content-security-policy"].split("; "))
    assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
    assert set(policy.values()) == {"'none'", "'self'"}
    loaded = re.findall(r'(?:src|href)="([^"]+)"', page.text)
    kinds = [(await hub.http.get(hub.url + one)).headers["content-type"].split(";")[0] for one in loaded]
    assert kinds == ["image/svg+xml", "text/css", "text/javascript"]


async def test_a_zip_is_a_whole_extension_that_hears_the_hub_it_came_from(tmp_path):
    async def manifest(name, host):
        served = await hub.http.get(f"{hub.url}/v1/extensions/{name}.zip", headers={"host": host})
        archive = zipfile.ZipFile(io.BytesIO(served.content))
        found = json.loads(archive.read("manifest.json"))
        assert {found["background"]["service_worker"], *found["icons"].values()} <= set(archive.namelist())
        assert len(archive.namelist()) == len(set(archive.namelist()))
        return found["externally_connectable"]

    async with hub_in_process(tmp_path, allowed_hosts="hub.example") as hub:
        near, far = await manifest("agent", "localhost:7455"), await manifest("memory", "hub.example:8443")
        assert (await hub.http.get(f"{hub.url}/v1/extensions/console.zip")).status_code == 404
    assert (near["ids"], far["ids"]) == ([MEMORY_EXTENSION_ID], [AGENT_EXTENSION_ID])
    assert far["matches"] == [*near["matches"], "*://hub.example/*"]


async def test_the_console_has_a_name_for_each_client(hub):
    source = (ROOT / "extensions/console/access/set-up.tsx").read_text()
    for client in (await hub.ask("GET", "/v1/clients"))["clients"]:
        assert re.search(rf'\b{client["id"]}"?: "', source)
        assert client["template"].count("MCP_URL") == client["template"].count("PILLION_KEY") == 1
        assert re.search('X-Pillion-User"?(: | = )"?COLLECTION', client["templateElsewhere"])

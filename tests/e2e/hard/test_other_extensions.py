"""Another extension's frame, which takes the debugger off a tab."""

import json

import pytest

from bench.rig.up import Up, running
from tests.e2e.hard.pages import FIELD, GO
from tests.e2e.rig import UNASKED, open_rig

MANIFEST = {
    "manifest_version": 3,
    "name": "Password manager",
    "version": "1",
    "content_scripts": [{"matches": ["<all_urls>"], "js": ["menu.js"]}],
    "web_accessible_resources": [{"matches": ["<all_urls>"], "resources": ["menu.html"]}],
}
MENU = """
function show(parent) {
  parent.append(Object.assign(document.createElement('iframe'), {src: chrome.runtime.getURL('menu.html')}));
  document.body.dataset.menus = Number(document.body.dataset.menus ?? 0) + 1;
}
const hidden = () => document.body.appendChild(document.createElement('div')).attachShadow({mode: 'closed'});
const ways = {
  plain: () => show(document.body),
  closed: () => show(hidden()),
  late: () => setTimeout(show, 30, hidden()),
  load: () => {},
};
const way = location.pathname.slice(1);
if (way === 'load') show(hidden());
addEventListener('focusin', ({target}) => target.matches('input') && ways[way]());
document.body.dataset.ready = true;
"""
FORM = """<input id=it aria-label=Field><button onclick="fetch('/send?text=' + it.value,
    {method: 'POST'})">Go</button>"""


@pytest.mark.slow
async def test_a_password_managers_menu_does_not_stop_an_agent(site, tmp_path):
    other = tmp_path / "other"
    other.mkdir()
    for name, text in {"manifest.json": json.dumps(MANIFEST), "menu.js": MENU, "menu.html": "Menu"}.items():
        (other / name).write_text(text)
    own = tmp_path / "data" / "browser"
    loaded = f"--browser-arg=--load-extension={own}/extension,{own}/memory-extension,{other}"
    ways = ["plain", "closed", "late", "load"]
    with running(Up(tmp_path / "data", ["--headless", loaded])) as up:
        async with open_rig(up, site) as rig:
            await rig.reset_settings(**UNASKED)
            agent = await rig.agent()
            for way in ways:
                await agent.visit(FORM, path=f"/{way}")
                page = await agent.page()
                await page.wait("document.body.dataset.ready")
                await agent.ok("fill", locator=FIELD, value=way)
                await page.wait("document.body.dataset.menus")
                assert "POST /send" in (await agent.ok("click", locator=GO))["changes"]
    assert [sent.query["text"] for sent in site.got("/send")] == ways

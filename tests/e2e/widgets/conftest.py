"""Applications made of real widgets. Each keeps its own state in `window.state`."""

import subprocess
from pathlib import Path

import pytest

from bench.rig.site import Response
from hub.extension_build import install_packages

HERE = Path(__file__).parent
ESBUILD = HERE.parents[2] / "extensions/node_modules/.bin/esbuild"
OPTIONS = [
    "--bundle",
    "--minify",
    "--jsx=automatic",
    "--log-level=error",
    "--alias:vue=vue/dist/vue.esm-bundler.js",
]


@pytest.fixture(scope="session")
def bundles(tmp_path_factory):
    install_packages(HERE)
    folder = tmp_path_factory.mktemp("widgets")
    subprocess.run([ESBUILD, *HERE.glob("apps/*"), *OPTIONS, f"--outdir={folder}"], cwd=HERE, check=True)
    return folder


@pytest.fixture
def app(bundles, agent, site):
    """Opens an application, and gives its page."""

    async def open_app(name):
        style = bundles / f"{name}.css"
        site.route("/app.js", Response((bundles / f"{name}.js").read_bytes(), content_type="text/javascript"))
        site.route(
            "/app.css", Response(style.read_bytes() if style.exists() else b"", content_type="text/css")
        )
        await agent.visit(
            "<link rel=stylesheet href=/app.css><div id=app></div><script src=/app.js></script>"
        )
        page = await agent.page()
        await page.wait("window.state && app.textContent")
        return page

    return open_app

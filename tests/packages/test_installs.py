"""Pillion, installed outside the checkout in each way that the docs offer, does its main job.

One way runs every time. `scripts/test -m slow` runs the others, which each fetch every dependency afresh.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import pytest
import trio

from bench.rig.shop import open_shop
from bench.rig.site import serve_site
from bench.rig.up import NO_RATE_LIMITS, Up, running
from tests.e2e.rig import UNASKED, check_out, open_rig
from tests.hub import clients

ROOT = Path(__file__).parents[2]
UV = shutil.which("uv") or ROOT / ".tools" / "bin" / "uv"
NOBODY = 65534
IS_ROOT = os.geteuid() == 0
AS_A_USER = ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"] if IS_ROOT else []
SLOW = [pytest.mark.slow, pytest.mark.timeout(900)]

run = partial(subprocess.run, check=True)


@pytest.fixture
def home():
    """Not under pytest's own folder, which only its maker may enter."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        if IS_ROOT:
            os.chown(folder, NOBODY, NOBODY)
        yield Path(folder)


def python_for_a_user():
    """Root's may be in root's home."""
    for python in (Path(sys.executable).resolve(), "/usr/bin/python3"):
        check = [*AS_A_USER, python, "-c", "import sys; sys.exit(sys.version_info < (3, 11))"]
        if subprocess.run(check, cwd="/", capture_output=True).returncode == 0:
            return python
    pytest.fail("This test needs a Python of 3.11 or later that every user may run.")


def package(source, home):
    if source == "git":
        return f"git+{ROOT.as_uri()}"
    run([Path(sys.executable).with_name("hatchling"), "build", "-t", source, "-d", home / "dist"], cwd=ROOT)
    (built,) = (home / "dist").iterdir()
    return built


def path_without_node(home):
    (tools := home / "tools").mkdir()
    for folder in map(Path, os.environ["PATH"].split(os.pathsep)):
        for program in folder.glob("*"):
            link = tools / program.name
            if program.name not in ("node", "nodejs", "npm", "npx") and not link.is_symlink():
                link.symlink_to(program)
    return str(tools)


def install(installer, wanted, home, path, *options):
    python, env = python_for_a_user(), os.environ | {"PATH": path}
    if installer == "uv":
        env |= {"UV_TOOL_DIR": str(home / "env"), "UV_TOOL_BIN_DIR": str(home / "bin")}
        run([UV, "tool", "install", "--quiet", "--python", python, *options, wanted], cwd=home, env=env)
        return home / "bin" / "pillion"
    run([UV, "venv", "--quiet", "--seed", "--python", python, home / "env"], cwd=home)
    run([home / "env" / "bin" / "pip", "install", "--quiet", *options, wanted], cwd=home, env=env)
    return home / "env" / "bin" / "pillion"


def renderers(profile):
    """The status of each process that holds pages."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            command, status = (process / "cmdline").read_text(), (process / "status").read_text()
        except OSError:
            continue
        if "--type=renderer" in command and str(profile) in command:
            found.append(dict(line.split(":\t", 1) for line in status.splitlines() if ":\t" in line))
    return found


@pytest.mark.parametrize(
    ("source", "installer", "options"),
    [
        ("sdist", "uv", ["--constraints", ROOT / "constraints.txt"]),
        *(
            pytest.param(source, installer, [], marks=SLOW, id=f"{source}-{installer}-newest")
            for source in ("wheel", "sdist", "git")
            for installer in ("uv", "pip")
        ),
    ],
)
async def test_an_installed_pillion_checks_out_in_a_sandboxed_browser(home, source, installer, options):
    no_node = path_without_node(home)
    assert shutil.which("node", path=no_node) is None
    # Only a checkout has extensions to build.
    path = os.environ["PATH"] if source == "git" else no_node
    pillion = install(installer, package(source, home), home, path, *options)

    env = {**NO_RATE_LIMITS, "PATH": no_node, "HOME": str(home), "PILLION_EMBEDDING_MODEL": "none"}
    with serve_site() as site, running(Up(home / "data", env=env, command=[*AS_A_USER, str(pillion)])) as up:
        async with (
            open_rig(up, site) as rig,
            clients.over_http(rig.hub, "auto", query="?irreversible=1") as client,
        ):
            await rig.settings(**UNASKED)
            await check_out(partial(clients.call, client), open_shop(site))
            assert "<script" in (await rig.http.get("/console/", follow_redirects=True)).text
            await trio.run_process([*AS_A_USER, pillion, "doctor"], env=up.env, cwd=home)

        if sys.platform == "linux":
            # One that is only just starting has its own namespace already, but not yet its filter.
            held = renderers(up.profile)
            assert any(status["Seccomp"] == "2" for status in held)
            assert all(len(status["NSpid"].split()) > 1 for status in held)
            assert all(status["Uid"].split()[0] != "0" for status in held)

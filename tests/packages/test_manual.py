"""The manual's commands run as they are written, and its links lead somewhere."""

import json
import os
import re
import shlex
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

import click
import pytest

from bench.rig.site import serve_site
from bench.rig.up import PILLION, Up, running
from hub.cli.main import main
from tests.assistant.model_server import ModelServer

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
WRITTEN = [page for page in PAGES if page.name != "reference.md"]
# These never end, or need more than a running hub. Their own tests and benchmarks run them.
NOT_RUN_HERE = re.compile(
    r"scripts/(up|test)|pillion (up|serve)\b|-m bench\.|imaps://"
    r"|^(claude|duckdb|systemctl|launchctl|loginctl|sudo) "
)


def commands_of(page):
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)
    return [line for block in blocks for line in block.replace("\\\n", "").splitlines() if line.strip()]


def mentions(page):
    """Each `pillion ...`, in a block or in running text, as its words."""
    lines = [*commands_of(page), *re.findall(r"`([^`\n]+)`", page.read_text())]
    found = (
        re.search(r"(?:^|[ /])pillion ([a-z-][^|>&;]*)", line) for line in lines if "mcp add" not in line
    )
    return [shlex.split(command[1], comments=True) for command in found if command]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in PAGES[0].read_text()] == []


def test_commands_stand_where_they_are_run_from():
    indented = r"^ {4}(?:\w+=\S+ )*(?:pillion|curl) "
    assert [page.name for page in WRITTEN if re.search(indented, page.read_text(), re.MULTILINE)] == []


def test_every_command_and_flag_that_is_named_exists():
    named = [(page.name, words) for page in WRITTEN for words in mentions(page)]
    assert len(named) > 40
    for page, words in named:
        command, context = main, click.Context(main, help_option_names=["--help"])
        while isinstance(command, click.Group) and words and not words[0].startswith("-"):
            command = command.get_command(context, words.pop(0))
            assert command, (page, words)
        flags = {flag for one in command.get_params(context) for flag in (*one.opts, *one.secondary_opts)}
        given = {word.strip("[]").partition("=")[0] for word in words if word.lstrip("[").startswith("--")}
        assert given <= flags, (page, command.name)


def furnish(home):
    """The files that the manual's reader is taken to have."""
    (home / ".venv").symlink_to(Path(PILLION[0]).parents[1])
    for browser in ("chromium", "google-chrome"):
        (profile := home / ".config" / browser / "Default").mkdir(parents=True)
        with closing(sqlite3.connect(profile / "History")) as db, db:
            db.execute("CREATE TABLE urls (id, url, title)")
            db.execute("CREATE TABLE visits (id, url, visit_time, from_visit, transition, visit_duration)")
            db.execute("INSERT INTO urls VALUES (1, 'https://shop.example/boots', 'Hiking boots')")
            week_ago = round((time.time() + 11_644_473_600 - 7 * 86_400) * 1e6)
            db.execute("INSERT INTO visits VALUES (1, 1, ?, 0, 805306369, 60000000)", [week_ago])
    (mail := home / "Takeout" / "Mail").mkdir(parents=True)
    (mail / "All.mbox").write_text(
        "From shop@shop.example Mon Jan  5 10:00:00 2026\nFrom: shop@shop.example\nSubject: Your boots\n"
        "Date: Mon, 5 Jan 2026 10:00:00 +0000\n\nThey are on their way.\n"
    )


def test_the_commands_run(tmp_path):
    furnish(tmp_path)
    pages = [[line for line in commands_of(page) if not NOT_RUN_HERE.search(line)] for page in WRITTEN]
    assert sum(map(len, pages)) > 10
    up = Up(tmp_path / "data", env={"PILLION_EMBEDDING_MODEL": "none"})
    with serve_site() as site, ModelServer(["None."]) as model, running(up):
        # The manual's two outside addresses become the test's own server.
        page = site.page("<h1>Example</h1>")
        own = {"https://example.com": page, "https://notes.example": f"http://127.0.0.1:{site.port}"}
        env = up.env | {
            "HOME": str(tmp_path),
            "PATH": f"{Path(PILLION[0]).parent}{os.pathsep}{os.environ['PATH']}",
            "HUB": up.ready["url"],
            "KEY": up.ready["key"],
            "ADMIN_KEY": up.ready["adminKey"],
        }
        (tmp_path / ".curlrc").write_text("fail-with-body\nsilent\nnoproxy = *\n")
        settings = f"-X PATCH $HUB/v1/assistant/settings -d {shlex.quote(json.dumps(model.settings()))}"
        # A page's commands share a shell.
        for command in filter(
            None, map("\n".join, [[f'curl {settings} -H "Authorization: Bearer $ADMIN_KEY"'], *pages])
        ):
            for outside, inside in own.items():
                command = command.replace(outside, inside)
            assert not re.search(r"https?://(?!\S*:\d+)", command), command
            done = subprocess.run(
                ["bash", "-eo", "pipefail", "-c", command],
                env=env,
                cwd=tmp_path,
                capture_output=True,
                text=True,
            )
            assert done.returncode == 0, (command, done.stdout, done.stderr)
            assert not re.search(r'"ok": ?false', done.stdout), (command, done.stdout)

"""Runs a scripted policy on MiniWoB++ through Pillion's tools: `python -m bench.miniwob`."""

import json
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import click
import httpx2

from bench.miniwob.episodes import PACKAGE, TIME_LIMIT_S, Episodes, fetch_pages
from bench.miniwob.policy import SOLVERS, Page, Stuck
from bench.miniwob.unsolved import UNSOLVED
from bench.rig.site import serve_site
from bench.rig.up import Up, running

HEADER = """\
| task type | solved | calls an episode | of them unverified | seconds an episode |
|---|--:|--:|--:|--:|"""
UNASKED = {"medium": "allow", "high": "allow", "sensitiveSites": True}
TARGET = 40


@dataclass
class Tally:
    solved: int = 0
    calls: int = 0
    unverified: int = 0
    seconds: float = 0
    failures: list[str] = field(default_factory=list)


@contextmanager
def pillion() -> Iterator[httpx2.Client]:
    """A client with an agent's key, at a Pillion that asks nothing."""
    with tempfile.TemporaryDirectory() as folder, running(Up(Path(folder) / "data")) as up:
        agent, admin = ({"Authorization": f"Bearer {up.ready[key]}"} for key in ("key", "adminKey"))
        with httpx2.Client(base_url=up.ready["url"], headers=agent, timeout=90, trust_env=False) as http:
            http.patch("/v1/agents/settings", headers=admin, json=UNASKED).raise_for_status()
            yield http


def call(http: httpx2.Client, name: str, arguments: dict[str, Any]) -> dict[str, Any]:
    reply = http.post("/v1/actions/call?irreversible=1", json={"name": name, "arguments": arguments})
    return dict(reply.raise_for_status().json()["output"])


def play(http: httpx2.Client, episodes: Episodes, task_type: str, seeds: range, trace: bool) -> Tally:
    tally = Tally()
    # A password is masked for the rest of the task that typed it, and two types may be dealt the same one.
    task = {"taskId": call(http, "browser_start_task", {"goal": task_type})["data"]["taskId"]}

    def tools(name: str, arguments: dict[str, Any]) -> dict[str, Any]:
        answer = call(http, name, arguments | task)
        tally.calls += 1
        tally.unverified += answer.get("error", {}).get("code") == "VERIFICATION_FAILED"
        if trace:
            data = answer.get("data", {})
            shown = data.get("outline") or data.get("changes") or data.get("markdown") or ""
            print(f"> {name} {json.dumps(arguments)} {answer.get('error', '')}\n{shown}")
        return answer

    began = time.monotonic()
    for seed in seeds:
        trouble = ""
        try:
            SOLVERS[task_type](Page(tools, episodes.begin(task_type, seed)))
        except (Stuck, LookupError, ValueError, StopIteration) as error:
            trouble = f", {error!r}"
        reward = episodes.reward()
        if reward == 1:
            tally.solved += 1
        else:
            tally.failures.append(f"seed {seed}: reward {reward}{trouble}")
    tally.seconds = time.monotonic() - began
    call(http, "browser_tabs", {"action": "close"} | task)
    call(http, "browser_end_task", {"outcome": "failed" if tally.failures else "done"} | task)
    return tally


def print_unsolved(task_types: list[str], tallies: dict[str, Tally]) -> None:
    for task_type in task_types:
        tally = tallies.get(task_type)
        if not tally:
            print(f"- {task_type}: {UNSOLVED.get(task_type, 'no policy written')}")
        elif tally.failures:
            print(f"- {task_type}: {UNSOLVED.get(task_type, 'failed in this run')}")
            print("\n".join(f"  - {failure}" for failure in tally.failures))


@click.command()
@click.argument("task_types", nargs=-1)
@click.option("--seeds", type=click.IntRange(1), default=10, help="Episodes of each task type.")
@click.option("--first-seed", type=click.IntRange(0), default=0)
@click.option("--trace", is_flag=True, help="Print each call and its answer.")
def main(task_types: tuple[str, ...], seeds: int, first_seed: int, trace: bool) -> None:
    """Plays the given task types, or all. A run of all fails if it solves fewer than 40."""
    tallies = {}
    with serve_site() as site:
        episodes = Episodes(site, fetch_pages())
        if unknown := set(task_types) - set(episodes.types):
            raise click.UsageError(f"{PACKAGE} has no task type {', '.join(sorted(unknown))}.")
        chosen = list(task_types) or episodes.types
        print(f"{PACKAGE}, with {TIME_LIMIT_S} s an episode and Pillion's rate limits raised.\n")
        print(HEADER)
        with pillion() as http:
            for name in filter(SOLVERS.__contains__, chosen):
                tally = tallies[name] = play(
                    http, episodes, name, range(first_seed, first_seed + seeds), trace
                )
                means = " | ".join(f"{n / seeds:.1f}" for n in (tally.calls, tally.unverified, tally.seconds))
                print(f"| {name} | {tally.solved}/{seeds} | {means} |", flush=True)
    solved = sum(not tally.failures for tally in tallies.values())
    print(f"\n{solved} of {len(chosen)} task types solved on all {seeds} seeds.\n")
    print_unsolved(chosen, tallies)
    if not task_types and solved < TARGET:
        raise SystemExit(1)


if __name__ == "__main__":
    main()

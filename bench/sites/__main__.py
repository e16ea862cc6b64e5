"""Runs five tasks cold, and then warm with other values: once with every layer, and once without each.

python -m bench.sites [--without LAYER ...]

A script plays the agent, unless PILLION_MODEL names a model (with PILLION_MODEL_URL and PILLION_MODEL_KEY).
"""

import argparse
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

import httpx2

from actors.agents.rendering import compact
from actors.sites.memory import Layer
from bench.peers.starting import count_tokens, install
from bench.rig.site import serve_site
from bench.rig.up import NO_RATE_LIMITS, Up, running
from bench.sites import policy
from bench.sites.client import Client
from bench.sites.model import Model
from bench.sites.tasks import Task, Tasks, checkout

TARGET = 1 / 3
UNASKED = {"medium": "allow", "high": "allow"}


@dataclass(frozen=True)
class Cost:
    calls: int = 0
    tokens: int = 0

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(self.calls + other.calls, self.tokens + other.tokens)

    def __str__(self) -> str:
        return f"{self.calls} / {self.tokens:,}"

    def share_of(self, whole: "Cost") -> str:
        return f"{self.calls / (whole.calls or 1):.0%} / {self.tokens / (whole.tokens or 1):.0%}"


@dataclass(frozen=True)
class Run:
    kind: str
    done: bool
    cost: Cost
    keeping: Cost


def _spent(client: Client) -> Cost:
    texts, client.texts = client.texts, []
    return Cost(len(texts) // 2, sum(count_tokens(texts)) if texts else 0)


def _run(client: Client, model: Model | None, task: Task, *, keeps: bool) -> Run:
    client.task_id = client.unmetered("browser_start_task", goal=task.goal)["data"]["taskId"]
    done = task.done(model.perform(client, task) if model else policy.perform(client, task))
    cost = _spent(client)
    if done and keeps:
        model.keep(client, task) if model else policy.keep(client, task)
    client.unmetered("browser_end_task", outcome="done" if done else "failed")
    return Run(task.kind, done, cost, _spent(client))


def measure(without: str, model: Model | None) -> tuple[list[Run], list[Run], int]:
    """Cold runs, warm runs, and the tokens that the saved procedures add to the list of tools."""
    env = NO_RATE_LIMITS | {"PILLION_SITES_WITHOUT": without, "PILLION_EMBEDDING_MODEL": "none"}
    with (
        tempfile.TemporaryDirectory() as folder,
        serve_site() as desk,
        serve_site() as shop,
        running(Up(Path(folder) / "data", env=env)) as up,
        httpx2.Client(base_url=up.ready["url"], timeout=100, trust_env=False) as http,
    ):
        admin = {"Authorization": f"Bearer {up.ready['adminKey']}"}
        http.patch("/v1/agents/settings", json=UNASKED, headers=admin).raise_for_status()
        http.headers["Authorization"] = f"Bearer {up.ready['key']}"
        client, tasks = Client(http), Tasks(desk)
        cold = []
        # A cold task knows nothing, not even what the one before it learned on the same site.
        for task in (*tasks.round(0), checkout(shop, 0)):
            cold.append(_run(client, model, task, keeps=False))
            for known in http.get("/v1/sites", headers=admin).json()["sites"]:
                http.delete(f"/v1/sites/{known['site']}", headers=admin).raise_for_status()
        taught = [_run(client, model, task, keeps=True) for task in (*tasks.round(1), checkout(shop, 1))]
        cold = [
            Run(run.kind, run.done, run.cost, again.keeping) for run, again in zip(cold, taught, strict=True)
        ]
        warm = [_run(client, model, task, keeps=False) for task in (*tasks.round(2), checkout(shop, 2))]
        listed = [compact(tool) for tool in client.tools() if tool["name"].startswith("proc_")]
        return cold, warm, sum(count_tokens(listed))


def _total(runs: list[Run]) -> Cost:
    return sum((run.cost for run in runs), Cost())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    usual = [*get_args(Layer), "procedures,brief", "procedures,fixes", "procedures,capture", "procedures,api"]
    parser.add_argument(
        "--without", nargs="*", default=usual, metavar="LAYER", help="The comparisons to run."
    )
    comparisons, model = parser.parse_args().without, Model.from_environment()
    install()
    cold, warm, listed = measure("", model)
    print(f"Agent: {model.name if model else 'a script, not a model'}. Each cell is calls / o200k tokens.\n")
    print("| task | cold | warm | warm of cold | saving it, once |\n|---|--:|--:|--:|--:|")
    for before, after in zip(cold, warm, strict=True):
        failed = "" if before.done and after.done else " (FAILED)"
        share = after.cost.share_of(before.cost)
        print(f"| {before.kind}{failed} | {before.cost} | {after.cost} | {share} | {before.keeping} |")
    whole, rest = _total(cold), _total(warm)
    keeping = sum((run.keeping for run in cold), Cost())
    print(f"| all | {whole} | {rest} | {rest.share_of(whole)} | {keeping} |")
    print(f"\nThe procedures add {listed} tokens to the list of tools.\n")
    print("| without | cold | warm | warm of cold | done |\n|---|--:|--:|--:|--:|")
    for without in comparisons:
        colder, warmer, _ = measure(without, model)
        done = f"{sum(run.done for run in colder + warmer)} of {len(colder + warmer)}"
        share = _total(warmer).share_of(_total(colder))
        print(f"| {without} | {_total(colder)} | {_total(warmer)} | {share} | {done} |", flush=True)
    met = rest.calls <= TARGET * whole.calls and rest.tokens <= TARGET * whole.tokens
    raise SystemExit(0 if met and all(run.done for run in cold + warm) else 1)


if __name__ == "__main__":
    main()

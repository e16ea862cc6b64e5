"""Fetches MiniWoB++, serves its pages, and hears their reward. The policy sees nothing of this."""

import mimetypes
import shutil
import subprocess
import sys
import threading
from pathlib import Path

from bench.rig.site import Request, Response, Site

PACKAGE = "miniwob==1.1.0"
ROOT = Path(__file__).parents[2]
TIME_LIMIT_S = 120
HOST = "miniwob.example"

# Seeds and starts the episode as the package's own environment does. The first reward is final.
REFEREE = """<script>addEventListener("load", () => {
  const given = new URLSearchParams(location.search), end = core.endEpisode;
  core.endEpisode = (...all) => {
    core.endEpisode = end;
    end(...all);
    navigator.sendBeacon(`/reward?episode=${given.get("episode")}&raw=${WOB_RAW_REWARD_GLOBAL}`);
  };
  core.EPISODE_MAX_TIME = LIMIT;
  Math.seedrandom(Number(given.get("seed")));
  core.startEpisodeReal();
})</script>""".replace("LIMIT", str(TIME_LIMIT_S * 1000))


def fetch_pages() -> Path:
    """Installs the package without its dependencies (Selenium, NumPy), since only its pages are used."""
    target = ROOT / ".tools" / PACKAGE.replace("==", "-")
    if not target.exists():
        uv = shutil.which("uv") or shutil.which("uv", path=ROOT / ".tools" / "bin")
        if not uv:
            raise SystemExit("uv is needed to fetch MiniWoB++. scripts/up installs it.")
        install = [uv, "pip", "install", "--quiet", "--no-deps", "--python", sys.executable]
        subprocess.run([*install, "--target", str(target), PACKAGE], check=True)
    return target / "miniwob" / "html"


class Episodes:
    def __init__(self, site: Site, pages: Path) -> None:
        self._site = site
        self._rewards: dict[int, float] = {}
        self._heard = threading.Condition()
        self._current = 0
        tasks = sorted((pages / "miniwob").glob("*.html"))
        flights = sorted((pages / "flight").glob("*/wrapper.html"))
        self.types = [task.stem for task in tasks] + [f"flight.{task.parent.name}" for task in flights]
        for file in filter(Path.is_file, pages.rglob("*")):
            body = file.read_bytes() + (REFEREE.encode() if file in tasks else b"")
            kind = mimetypes.guess_type(file)[0] or "application/octet-stream"
            kind += "; charset=utf-8" if kind.startswith("text/") else ""
            cache = {"Cache-Control": "max-age=3600"}
            site.route(f"/{file.relative_to(pages).as_posix()}", Response(body, 200, kind, cache))
        site.route("/reward", self._hear)

    def begin(self, task_type: str, seed: int) -> str:
        """The address of a new episode."""
        self._current += 1
        return self._site.url(f"/miniwob/{task_type}.html?seed={seed}&episode={self._current}", HOST)

    def reward(self, wait_s: float = 3) -> float | None:
        """The page's reward before its time penalty; None if the episode has not ended."""
        with self._heard:
            self._heard.wait_for(lambda: self._current in self._rewards, wait_s)
            return self._rewards.get(self._current)

    def _hear(self, request: Request) -> Response:
        with self._heard:
            self._rewards[int(request.query["episode"])] = float(request.query["raw"])
            self._heard.notify_all()
        return Response()

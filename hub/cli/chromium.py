"""Finds a Chromium, and says how to start it."""

import json
import os
import shutil
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from hub.cli.terminal import Problem
from hub.version import AGENT_EXTENSION_ID, MEMORY_EXTENSION_ID

# Those that load an extension from the command line come first. Google Chrome no longer does.
_COMMANDS = ("chromium", "chromium-browser", "brave-browser", "microsoft-edge", "google-chrome", "chrome")
_MAC_APPS = ("Chromium", "Google Chrome for Testing", "Brave Browser", "Microsoft Edge", "Google Chrome")
_WINDOWS_PROGRAMS = (
    "Chromium/Application/chrome.exe",
    "BraveSoftware/Brave-Browser/Application/brave.exe",
    "Microsoft/Edge/Application/msedge.exe",
    "Google/Chrome/Application/chrome.exe",
)


def _candidates() -> Iterator[str]:
    yield from _COMMANDS
    if sys.platform == "darwin":
        for app in _MAC_APPS:
            for folder in (Path("/Applications"), Path.home() / "Applications"):
                yield str(folder / f"{app}.app/Contents/MacOS/{app}")
    elif sys.platform == "win32":
        for program in _WINDOWS_PROGRAMS:
            for variable in ("LOCALAPPDATA", "PROGRAMFILES", "PROGRAMFILES(X86)"):
                if root := os.environ.get(variable):
                    yield str(Path(root, program))
    else:
        yield from ("google-chrome-stable", "/snap/bin/chromium", "/opt/google/chrome/chrome")


def find(given: str | None) -> str:
    if given:
        if found := shutil.which(str(Path(given).expanduser()) if given.startswith("~") else given):
            return found
        raise Problem(f"There is no browser to run at {given}: give --browser the path of its program.")
    if found := next(filter(None, map(shutil.which, _candidates())), None):
        return found
    raise Problem(
        "No Chromium was found: install it (`sudo apt install chromium`, `brew install --cask chromium`, "
        "`winget install Hibbiki.Chromium`), or give its path with --browser."
    )


def ignores_load_extension(program: str) -> bool:
    path = Path(program).resolve().as_posix().lower()
    return any(mark in path for mark in ("google-chrome", "google/chrome/", "/google chrome.app/"))


def check_display(extra: Sequence[str]) -> None:
    told = any(argument.startswith(("--headless", "--display", "--ozone-platform")) for argument in extra)
    if sys.platform == "linux" and not (
        told or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    ):
        raise Problem("There is no display to show a browser on: add --headless.")


def check_reach(program: str, extension: Path) -> None:
    if "," in str(extension):
        raise Problem("A browser cannot load an extension from a path with a comma: choose another --data.")
    if program.startswith("/snap/"):
        below_home = extension.relative_to(Path.home()) if extension.is_relative_to(Path.home()) else None
        if below_home is None or below_home.parts[0].startswith("."):
            raise Problem("A Snap browser can use only visible folders in your home: add --data ~/pillion.")


def drop_stale_worker(profile: Path, build: str) -> None:
    """Chromium runs an extension's cached service worker even after its file or version has changed.

    Only an empty cache makes it read the file. Sites register their workers again, and keep their data.
    """
    stamp = profile / "pillion-extension-build"
    if stamp.exists() and stamp.read_text() == build:
        return
    for part in ("Database", "ScriptCache"):
        for folder in profile.glob(f"*/Service Worker/{part}"):
            shutil.rmtree(folder)
    profile.mkdir(exist_ok=True)
    stamp.write_text(build)


def prepare_new_profile(profile: Path) -> None:
    folder = profile / "Default"
    if folder.exists():
        return
    folder.mkdir(parents=True)
    preferences = {
        # The badges, Stop and Pause belong in the toolbar.
        "extensions": {"pinned_extensions": [AGENT_EXTENSION_ID, MEMORY_EXTENSION_ID]},
        "autofill": {"profile_enabled": False, "credit_card_enabled": False},
    }
    (folder / "Preferences").write_text(json.dumps(preferences))
    # Chromium saves what is typed into forms, card numbers too, so that it can restore tabs. A file in the
    # place of that folder is the only way to stop it.
    (folder / "Sessions").touch()


def profile_flag(profile: Path) -> str:
    return f"--user-data-dir={profile}"


def flags(profile: Path, *extensions: Path, headless: bool, extra: Sequence[str]) -> list[str]:
    """No debugging port, which would let any local program around the policy, and no mark of automation."""
    found = [
        profile_flag(profile),
        f"--load-extension={','.join(map(str, extensions))}",
        "--no-first-run",
        "--no-default-browser-check",
        "--hide-crash-restore-bubble",
    ]
    # It holds a page's tasks back until the next frame after each input, and so each action's verdict.
    features_off = ["DeferRendererTasksAfterInput"]
    if headless:
        # Nobody is there to unlock a keyring.
        found += ["--headless=new", "--password-store=basic", "--use-mock-keychain"]
        found += ["--window-size=1440,900", "--screen-info={1920x1080}"]
        # Nor to see the debugging bar, whose coming and going lays every page out again.
        found.append("--silent-debugger-extension-api")
        # Nor to type an address: each window would load two pages for the suggestions.
        features_off += ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup"]
    found.append(f"--disable-features={','.join(features_off)}")
    if sys.platform != "win32" and os.geteuid() == 0:
        found.append("--no-sandbox")
    return [*found, *extra, *(["about:blank"] if headless else [])]

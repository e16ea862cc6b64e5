"""Builds the extensions in a checkout. The packaging hook uses this too, so it imports nothing of ours."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path


class BuildError(Exception):
    """Its message is one sentence, fit to print."""


def fingerprint(folder: Path, leaving_out: tuple[str, ...] = ()) -> str:
    digest = hashlib.sha256()
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if name not in leaving_out)
        for path in sorted(Path(parent, name) for name in names if name not in leaving_out):
            digest.update(path.relative_to(folder).as_posix().encode() + b"\0" + path.read_bytes() + b"\0")
    return digest.hexdigest()


def install_packages(source: Path, *, for_tests: bool = False) -> None:
    """Runs `npm ci` unless what is installed already matches the lock file."""
    wanted = hashlib.sha256((source / "package-lock.json").read_bytes()).hexdigest()
    stamp = source / "node_modules" / ".pillion-lock"
    has_tools = (source / "node_modules" / "vitest").is_dir()
    if not stamp.exists():
        # Installed by hand, which is as good if it is whole.
        current = (source / "node_modules").is_dir() and _succeeds(source, "npm", "ls", "--omit=dev")
    else:
        current = stamp.read_text() == wanted
    if not current or (for_tests and not has_tools):
        scope = "--include=dev" if for_tests or has_tools else "--omit=dev"
        _run(source, "npm", "ci", scope, "--no-audit", "--no-fund")
    stamp.write_text(wanted)


def build(checkout: Path) -> Path:
    """The folder of the built extensions. They are built again if a source has changed."""
    source, built = checkout / "extensions", checkout / "extensions" / "dist"
    # The extensions also bundle the privacy rules, which they share with the hub.
    wanted = fingerprint(source, ("node_modules", "dist")) + fingerprint(
        checkout / "actors" / "privacy", ("__pycache__",)
    )
    stamp = built / ".sources"
    if not (built / "agent" / "manifest.json").exists() or not stamp.exists() or stamp.read_text() != wanted:
        install_packages(source)
        _run(source, "node", "build.mjs")
        stamp.write_text(wanted)
    return built


def _program(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise BuildError(
        f"Building the extension needs Node.js 20 or later with npm, and `{name}` was not found."
    )


def _succeeds(source: Path, name: str, *arguments: str) -> bool:
    return subprocess.run([_program(name), *arguments], cwd=source, capture_output=True).returncode == 0


def _run(source: Path, name: str, *arguments: str) -> None:
    command = [_program(name), *arguments]
    if subprocess.run(command, cwd=source, stdin=subprocess.DEVNULL, stdout=sys.__stderr__).returncode:
        raise BuildError(f"The extension was not built: `{name} {arguments[0]}` failed, as shown above.")


if __name__ == "__main__":
    root = Path(__file__).resolve().parents[1]
    try:
        if "--for-tests" in sys.argv:
            install_packages(root / "extensions", for_tests=True)
        build(root)
    except BuildError as error:
        sys.exit(str(error))

"""Copies of the built extensions, for a browser to load."""

import json
import shutil
from pathlib import Path

from hub import extension_build
from hub.cli.folder import read_object, write_private
from hub.cli.terminal import Problem

BOOTSTRAP = "bootstrap.json"
_PACKAGE = Path(__file__).resolve().parents[1]


def built() -> Path:
    """The folder that holds `agent`, `memory` and `console`."""
    if (bundled := _PACKAGE / "bundled").is_dir():
        return bundled
    try:
        return extension_build.build(_PACKAGE.parent)
    except extension_build.BuildError as error:
        raise Problem(str(error)) from None


def write(source: Path, target: Path, *, site_access: bool = False) -> str:
    """Writes or updates one extension in place, and returns the fingerprint of its build."""
    manifest = read_object(source / "manifest.json")
    if target.exists() and any(target.iterdir()) and _key(target) != manifest["key"]:
        name = source.name.title()
        raise Problem(f"{target} holds something other than the {name} extension: choose another folder.")
    if site_access and "optional_host_permissions" in manifest:
        manifest["host_permissions"] = manifest.pop("optional_host_permissions")
    target.mkdir(parents=True, exist_ok=True)
    (target / "manifest.json").write_text(json.dumps(manifest, indent=2))
    for path in sorted(target.rglob("*"), reverse=True):
        if path.name != BOOTSTRAP and not (source / path.relative_to(target)).exists():
            path.rmdir() if path.is_dir() and not path.is_symlink() else path.unlink()
    shutil.copytree(
        source,
        target,
        dirs_exist_ok=True,
        ignore=shutil.ignore_patterns("manifest.json"),
        copy_function=shutil.copyfile,
    )
    return extension_build.fingerprint(source)


def _key(folder: Path) -> object:
    return read_object(folder / "manifest.json").get("key")


def write_bootstrap(target: Path, hub_url: str, code: str, **more: object) -> None:
    """The extension reads this at each attempt to connect."""
    write_private(target / BOOTSTRAP, {"hubUrl": hub_url, "code": code, **more})

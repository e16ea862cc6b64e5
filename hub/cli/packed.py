"""The extensions as zips: for a hub's own console to offer, and for the browsers' stores."""

import io
import json
import shutil
import zipfile
from pathlib import Path
from typing import Any

from hub.cli import unpacked
from hub.cli.folder import read_object

BUILDS = ("agent", "memory", "agent-firefox", "memory-firefox")


def for_hub(folder: Path, host: str) -> bytes:
    """In Chromium, it answers the console at that host."""
    manifest = read_object(folder / "manifest.json")
    matches = manifest.get("externally_connectable", {}).get("matches", [])
    if (pattern := f"*://[{host}]/*" if ":" in host else f"*://{host}/*") not in matches:
        matches.append(pattern)
    return _zipped(folder, manifest)


def write_for_stores(target: Path) -> list[Path]:
    """With the reason for each permission beside them, which a store's form asks for."""
    built, written = unpacked.built(), []
    target.mkdir(parents=True, exist_ok=True)
    for name in BUILDS:
        manifest = read_object(built / name / "manifest.json")
        # Chrome's store gives the key itself, and refuses a manifest that has one.
        manifest.pop("key", None)
        written.append(target / f"pillion-{name}-{manifest['version']}.zip")
        written[-1].write_bytes(_zipped(built / name, manifest))
    return [*written, shutil.copyfile(built / "permissions.json", target / "permissions.json")]


def _zipped(folder: Path, manifest: dict[str, Any]) -> bytes:
    content = io.BytesIO()
    # Some installers date files to 1970, which a zip cannot hold.
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr("manifest.json", json.dumps(manifest, indent=2))
        for path in sorted(folder.rglob("*")):
            if path.is_file() and path != folder / "manifest.json":
                archive.write(path, path.relative_to(folder).as_posix())
    return content.getvalue()

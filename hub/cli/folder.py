"""The data folder, and the owner-only file by which commands find the running hub."""

import json
import os
import tempfile
from pathlib import Path
from typing import Any

HUB_FILE = "hub.json"


def data_folder(given: str | None) -> Path:
    if not given:
        import platformdirs

        return platformdirs.user_data_path("pillion", appauthor=False)
    return Path(given).expanduser().resolve()


def read_object(path: Path) -> dict[str, Any]:
    """Empty when the file is missing or damaged."""
    try:
        value = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return {}
    return value if isinstance(value, dict) else {}


def write_private(path: Path, value: dict[str, Any]) -> None:
    """Readable by the owner alone from its first byte, and never seen half written."""
    descriptor, temporary = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "w") as file:
            json.dump(value, file)
            file.flush()
            os.fsync(descriptor)
        Path(temporary).replace(path)
    finally:
        Path(temporary).unlink(missing_ok=True)

"""The hatch build hook: puts the extensions and the console into wheel and sdist, which then need no Node."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

BUNDLED = "hub/bundled"


class Bundle(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        # A checkout builds them when they are first needed, and an sdist has them already.
        if version == "editable" or (root / BUNDLED).is_dir():
            return
        built = runpy.run_path(str(root / "hub" / "extension_build.py"))["build"](root)
        for name in ("agent", "memory", "console"):
            build_data["force_include"][str(built / name)] = f"{BUNDLED}/{name}"

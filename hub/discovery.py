"""Finds routes and commands, so that adding a module is all it takes."""

import importlib
import pkgutil
from typing import Any


def declared(package: str, name: str) -> list[Any]:
    """What the package's modules hold under this name, in the order of their file names."""
    found = pkgutil.iter_modules(importlib.import_module(package).__path__)
    modules = [importlib.import_module(f"{package}.{module.name}") for module in found]
    return [getattr(module, name) for module in modules if hasattr(module, name)]

"""A file for each verb: its function, which has the file's name, and its result."""

from __future__ import annotations

import importlib
from pathlib import Path

_FILES = sorted(path.stem for path in Path(__file__).parent.iterdir() if path.name[:2] != "__")


def find(name: str, is_exported: bool) -> object:
    """The verb of this name; or an exported name, from the file that defines it."""
    for file in [name] if name in _FILES else _FILES if is_exported else []:
        module = importlib.import_module(f".{file}", __name__)
        home = getattr(found := getattr(module, name, None), "__module__", "")
        if f"{home}.".startswith(f"{module.__name__}."):
            return found
    raise AttributeError(f"module 'unriddle' has no attribute {name!r}")

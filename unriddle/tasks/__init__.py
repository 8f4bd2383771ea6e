"""A file for each verb: its function, which has the file's name, and its result."""

from __future__ import annotations

import importlib
import pkgutil


def find(name: str, is_exported: bool) -> object:
    """The verb of this name; or an exported name, from the file that defines it."""
    files = [each.name for each in pkgutil.iter_modules(__path__)]
    for file in [name] if name in files else files if is_exported else []:
        module = importlib.import_module(f".{file}", __name__)
        if getattr(found := getattr(module, name, None), "__module__", None) == module.__name__:
            return found
    raise AttributeError(f"module 'unriddle' has no attribute {name!r}")

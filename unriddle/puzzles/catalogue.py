"""The catalogue, loaded by name: a file for each puzzle in `models`, and plug-ins."""

from __future__ import annotations

import importlib
from pathlib import Path

from ..runtime import plugins
from ..runtime.errors import ModelError, suggestion
from .puzzle import Puzzle

PLUGIN_GROUP = "unriddle.puzzles"


def _own_names() -> list[str]:
    files = (Path(__file__).parent.parent / "models").glob("[!_]*.py")
    return sorted(file.stem.replace("_", "-") for file in files)


def names() -> list[str]:
    return list(dict.fromkeys(_own_names() + plugins.names(PLUGIN_GROUP)))


def find(name: str) -> Puzzle[...]:
    spelling = name.lower().replace("_", "-")
    if spelling in _own_names():
        identifier = spelling.replace("-", "_")
        found = getattr(importlib.import_module(f"unriddle.models.{identifier}"), identifier)
    elif name in plugins.names(PLUGIN_GROUP):
        found = plugins.load(PLUGIN_GROUP, name)
    else:
        raise ModelError(f"there is no puzzle named {name!r}. {suggestion(spelling, names())}")
    if not isinstance(found, Puzzle):
        raise ModelError(f"the plug-in {name!r} is not a puzzle: mark its function with @puzzle")
    return found


def puzzles() -> dict[str, Puzzle[...] | ModelError]:
    """Every puzzle; for a broken plug-in, what is wrong with it."""
    loaded: dict[str, Puzzle[...] | ModelError] = {}
    for name in names():
        try:
            loaded[name] = find(name)
        except ModelError as error:
            loaded[name] = error
    return loaded

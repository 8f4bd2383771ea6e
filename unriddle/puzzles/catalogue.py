"""The catalogue, loaded by name: a file or a folder for each puzzle in `models`, and plug-ins."""

from __future__ import annotations

import importlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from ..runtime import plugins
from ..runtime.errors import ModelError, suggestion
from .puzzle import Puzzle

PLUGIN_GROUP = "unriddle.puzzles"


@cache  # Listing them takes as long as solving a small puzzle.
def _own_files() -> dict[str, Path]:
    """For each name, the file that has the puzzle's function."""
    folder = Path(__file__).parent.parent / "models"
    files = {file.stem: file for file in folder.glob("[!_]*.py")}
    files |= {file.parent.name: file for file in folder.glob("[!_]*/__init__.py")}
    return {name.replace("_", "-"): file for name, file in files.items()}


def names() -> list[str]:
    return list(dict.fromkeys([*sorted(_own_files()), *plugins.names(PLUGIN_GROUP)]))


def has(name: str) -> bool:
    """Plug-ins are slow to list, so ours are looked at first."""
    return name in _own_files() or name in plugins.names(PLUGIN_GROUP)


def is_built_in(puzzle: Puzzle[...]) -> bool:
    return puzzle.__module__.startswith("unriddle.models.")


def find(name: str) -> Puzzle[...]:
    spelling = name.lower().replace("_", "-")
    if spelling in _own_files():
        identifier = spelling.replace("-", "_")
        found = getattr(importlib.import_module(f"unriddle.models.{identifier}"), identifier)
    elif name in plugins.names(PLUGIN_GROUP):
        found = plugins.load(PLUGIN_GROUP, name)
    else:
        raise ModelError(f"there is no puzzle named {name!r}. {suggestion(spelling, names())}")
    if not isinstance(found, Puzzle):
        raise ModelError(f"the plug-in {name!r} is not a puzzle: mark its function with @puzzle")
    return found


def likeliest_first(word: str) -> Iterator[tuple[str, Puzzle[...]]]:
    """Every sound puzzle by its name, loaded only when it is reached.

    Loading them all is slow, so those of our files that have the word in them come first.
    """

    def in_order() -> Iterator[str]:
        files = _own_files()
        likely = [name for name, file in files.items() if word in file.read_text("utf-8")]
        yield from sorted(likely, key=lambda name: (name != word, name))
        yield from plugins.names(PLUGIN_GROUP)
        yield from sorted(files.keys() - likely)

    for name in in_order():
        with suppress(ModelError):
            yield name, find(name)


def puzzles() -> dict[str, Puzzle[...] | ModelError]:
    """Every puzzle; for a broken plug-in, what is wrong with it."""
    loaded: dict[str, Puzzle[...] | ModelError] = {}
    for name in names():
        try:
            loaded[name] = find(name)
        except ModelError as error:
            loaded[name] = error
    return loaded

"""Finds the classes and functions that a stored `disagreement.py` names by an earlier module.

Such a file pickles what has no spelling, and a user's function or constraint may hold anything of
ours, even the whole model. Only that file is given the old names: to other code they do not exist.
"""

from __future__ import annotations

import contextlib
import functools
import importlib
import sys
from importlib.machinery import ModuleSpec
from types import FrameType, ModuleType
from typing import Any

from ..core.model import Rule

_EARLIER_TASKS = (
    "asking checking comparing explaining exporting generating knowledge maps sampling uniqueness"
)
#: For each earlier module, those that now have what it had. "" is the package's public names.
MOVED = {
    "constraints.ordering": ["constraints.lexicographic"],
    "constraints.routes": ["constraints.graphs.routes"],
    "core.arrays": ["core.operands"],
    "core.clock": ["runtime.clock"],
    "core.distribution": ["puzzles.distribution"],
    "core.errors": ["runtime.errors"],
    "core.events": [""],
    "core.expressions": ["core.arithmetic", "core.conditions"],
    "core.facts": ["puzzles.facts"],
    "core.inspection": [""],
    "core.model": ["migration.pickles"],
    "core.optional": ["puzzles.optional"],
    "core.puzzle": ["puzzles.puzzle"],
    "core.quotations": ["puzzles.quotations"],
    "core.snapshots": ["core.bindings"],
    "formats.cages": ["models.killer_sudoku.reading"],
    "formats.equations": ["models.alphametic.equations"],
    "formats.nonograms": ["models.nonogram.reading"],
    "formats.pencil.kakuro": ["models.kakuro"],
    "formats.pencil.minesweeper": ["models.minesweeper.reading"],
    "formats.pencil.plain": ["formats.pencil"],
    "formats.pencil.regions": ["models.kenken", "models.star_battle"],
    "formats.pencil.skyscrapers": ["models.skyscrapers"],
    "formats.rosters": ["models.roster.reading"],
    "formats.shops": ["models.flexible_job_shop.reading"],
    "formats.sudoku": ["models.sudoku.reading"],
    "recipes.grids": ["puzzles.grids"],
    **{f"tasks.{name}": [""] for name in _EARLIER_TASKS.split()},
}


class NamedRule(Rule):
    """As version 0.1.0 stored one: four fields, and the name as an attribute."""

    name = ""  # It hides the fifth field.


def find_moved_names() -> None:
    """Call it once the package has imported those of the earlier modules that still exist."""
    sys.meta_path.append(_Importer())
    for name in MOVED:
        if module := sys.modules.get(f"unriddle.{name}"):
            _lead_on(module)


class _Importer:
    """It makes an empty module, in place of one that is gone."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name.startswith("unriddle.") and _earlier(name) in MOVED and _in_a_stored_file():
            return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        _lead_on(module)


def _lead_on(module: ModuleType) -> None:
    vars(module)["__getattr__"] = functools.partial(_moved, module.__name__)


def _moved(module: str, name: str) -> Any:
    if not name.startswith("__") and _in_a_stored_file():
        for home in MOVED[_earlier(module)]:
            with contextlib.suppress(AttributeError):
                return getattr(importlib.import_module(f"unriddle.{home}".rstrip(".")), name)
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


def _earlier(module: str) -> str:
    return module.removeprefix("unriddle.")


def _in_a_stored_file() -> bool:
    frame: FrameType | None = sys._getframe()
    while frame and not {"disagreement", "pickle", "base64"} <= frame.f_globals.keys():
        frame = frame.f_back
    return frame is not None

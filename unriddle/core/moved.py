"""Keeps importable the old modules and classes that stored files name.

A `disagreement.py` pickles each constraint that has no spelling, and so names its class's module.
A user's function or constraint may hold the whole model, which is then pickled too.
"""

from __future__ import annotations

import importlib
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType

from . import model

MOVED = {
    "unriddle.constraints.routes": "unriddle.constraints.graphs.routes",
    "unriddle.tasks.asking": "unriddle",  # For code that calls solve, solutions or count.
}


class NamedRule(model.Rule):
    """As version 0.1.0 stored one: four fields, and the name as an attribute."""

    name = ""  # It hides the fifth field.


class _Importer:
    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = importlib.import_module(MOVED[module.__name__])


def keep_importable() -> None:
    sys.meta_path.append(_Importer())
    vars(model)["NamedRule"] = NamedRule

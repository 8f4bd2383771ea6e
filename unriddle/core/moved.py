"""Keeps importable the old paths that stored files name.

A `disagreement.py` pickles each constraint that has no spelling, and so names its class's module.
"""

from __future__ import annotations

import importlib
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {"unriddle.constraints.routes": "unriddle.constraints.graphs.routes"}


class _Importer:
    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = importlib.import_module(MOVED[module.__name__])


def keep_importable() -> None:
    sys.meta_path.append(_Importer())

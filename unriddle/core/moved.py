"""Keeps the paths of modules that have moved importable.

A pickle names each class and function by its module, and `disagreement.py` holds pickles.
"""

from __future__ import annotations

import importlib
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType

#: For each released module, the modules that now hold its contents.
MOVED = {
    "constraints.routes": ["constraints.graphs.routes"],
    "core.route": ["constraints.graphs.route"],
    "tasks.asking": ["tasks.solve", "tasks.solutions", "tasks.count"],
    "tasks.checking": ["tasks.check"],
    "tasks.comparing": ["tasks.compare"],
    "tasks.explaining": ["tasks.explain"],
    "tasks.exporting": ["tasks.export"],
    "tasks.generating": ["tasks.generate"],
    "tasks.knowledge": ["recipes.dialogues"],
    "tasks.maps": ["recipes.maps"],
    "tasks.results": ["tasks.solve"],
    "tasks.sampling": ["tasks.sample"],
    "tasks.uniqueness": ["tasks.unique"],
}
_HOMES = {f"unriddle.{old}": homes for old, homes in MOVED.items()}


class _Importer:
    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in _HOMES else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        for home in _HOMES[module.__name__]:
            contents = vars(importlib.import_module(f"unriddle.{home}"))
            vars(module).update({name: contents[name] for name in contents if name[:2] != "__"})


def keep_importable() -> None:
    sys.meta_path.append(_Importer())

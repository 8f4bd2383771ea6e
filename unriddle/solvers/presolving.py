"""What the back ends that take the lowering have in common: presolve, and its switch."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar

from ..lowering.presolve import Presolve
from .protocol import Backend


class Presolving(Backend):
    """Its option `without=` names the passes to leave out."""

    defaults: ClassVar[Mapping[str, Any]] = {"without": ""}

    def check_options(self, options: Mapping[str, Any]) -> None:
        super().check_options(options)
        Presolve(options.get("without", ""))

    @property
    def presolve(self) -> Presolve:
        return Presolve(self.option("without"))

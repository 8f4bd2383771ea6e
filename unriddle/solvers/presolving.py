"""What the back ends that take the lowering have in common: presolve, and words as bits."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar

from ..lowering.presolve import Presolve
from .protocol import Backend
from .split_jobs import QUESTIONS, on_split_words


class Presolving(Backend):
    """Its option `without=` names the passes to leave out."""

    defaults: ClassVar[Mapping[str, Any]] = {"without": ""}
    presolve = Presolve()

    def __init_subclass__(cls) -> None:
        for question in vars(cls).keys() & QUESTIONS:
            setattr(cls, question, on_split_words(getattr(cls, question)))

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        if "without" in options:
            self.presolve = Presolve.without(options["without"])


def presolve_setting(presolve: Presolve | None) -> dict[str, str]:
    """For the statistic `settings`: which of our passes come before somebody else's solver."""
    if not (presolve and presolve.passes):
        return {}
    left_out = "+".join(name for name in Presolve().passes if name not in presolve.passes)
    return {"unriddle_presolve": f"all but {left_out}" if left_out else "all"}

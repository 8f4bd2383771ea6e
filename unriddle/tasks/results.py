"""The results of solving and counting."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from ..core.solution import Solution
from ..pictures import picture_of


class Drawable:
    """A result that Jupyter shows as the picture of its solution."""

    def drawn(self) -> Solution | None:
        raise NotImplementedError

    def _repr_svg_(self) -> str | None:
        solution = self.drawn()
        return None if solution is None else picture_of(solution).svg()


@dataclass(frozen=True)
class Result(Drawable):
    """`status` is "solved", "optimal", "unsatisfiable" or "stopped".

    A stopped optimisation still holds the best solution that it found, and `reason` says why it
    stopped. `stats` has whatever figures the back end gave, such as `nodes`.
    """

    status: str
    solution: Solution | None
    objective: int | None
    solver: str
    seconds: float
    reason: str | None = None
    stats: dict[str, Any] = field(default_factory=dict, repr=False)

    def drawn(self) -> Solution | None:
        return self.solution

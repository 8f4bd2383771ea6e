"""The method of last resort."""

from __future__ import annotations

from typing import Final, final

from .methods import Method
from .repairs import Repairs
from .subproblems import Subproblem

_FEW_VARIABLES: Final = 2000


@final
class Restarts(Method):
    """`learn` tries the whole model, for longer each time. After a solution, that is rare."""

    def __init__(self, repairs: Repairs, promise: float) -> None:
        super().__init__(repairs, "restarts")
        self.ticks, self.promise = 5, promise
        self.start_up = 1 + len(self.space.flat.primitives) / 500

    def is_ready(self) -> bool:
        return not self.repairs.values or len(self.space.unfixed) < _FEW_VARIABLES

    def run(self) -> None:
        repairs, whole = self.repairs, Subproblem(self.space, False)
        self.space.begin()
        hint = repairs.guess if not repairs.values and repairs.random.randrange(2) else {}
        repairs.is_exhausted = repairs.search(whole, hint, self.ticks, repairs.record - 1)
        self.ticks, self.promise = self.ticks * 3 // 2, 0.2 if repairs.values else self.promise

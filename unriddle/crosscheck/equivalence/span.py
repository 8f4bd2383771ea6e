"""Which linear equations follow from some others, by Gaussian elimination."""

from __future__ import annotations

import math
from collections.abc import Hashable, Mapping

from ...runtime.clock import Clock

#: A weight for each unknown, which together make 0. The constant is the weight of None.
Equation = Mapping[Hashable, int]


class Span:
    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        #: Each is solved for its key, and has none of the keys before it.
        self._rows: dict[Hashable, dict[Hashable, int]] = {}

    def add(self, equation: Equation) -> None:
        if row := self._reduced(equation):
            pivot = next((key for key in row if key is not None), None)
            self._rows[pivot] = row

    def __contains__(self, equation: Equation) -> bool:
        return not self._reduced(equation)

    def _reduced(self, equation: Equation) -> dict[Hashable, int]:
        row = dict(equation)
        for pivot, other in self._rows.items():
            if factor := row.get(pivot):
                self.clock.tick()
                common = math.gcd(factor, other[pivot]) * (1 if other[pivot] > 0 else -1)
                if (scale := other[pivot] // common) != 1:
                    row = {key: weight * scale for key, weight in row.items()}
                for key, weight in other.items():
                    row[key] = row.get(key, 0) - factor // common * weight
        common = math.gcd(*row.values())
        return {key: weight // common for key, weight in row.items() if weight}

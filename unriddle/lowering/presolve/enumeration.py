"""Finds the points of a lattice that may lie in a box, by choosing one coefficient at a time.

The last coefficients decide a point's projection on the last Gram-Schmidt vectors, and Hölder's
inequality says how long that can be if the point is in the box. See Wassermann, "Attacking the
market split problem with lattice point enumeration".

Floating point only rules points out, and allows for its own error. The caller tests the rest.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

_ROUNDING: Final = 2.0**-40  # Far above the relative error of a sum of a hundred terms.
_LARGEST: Final = 2.0**50


@final
class Enumeration:
    """The last of the `vectors` belongs to the origin, whose coefficient is 1."""

    def __init__(
        self,
        vectors: list[list[float]],
        shares: list[list[float]],
        box: list[float],
        spend: Callable[[int], None],
    ) -> None:
        self.vectors = vec[vec[float]]([vec[float](each) for each in vectors])
        self.shares = vec[vec[float]]([vec[float](each) for each in shares])
        self.box = vec[float](box)
        self.projections = vec[vec[float]]([vec[float](each) for each in vectors])
        self.heights = vec[float]([max([abs(entry) for entry in each]) for each in vectors])
        #: For each projection, the most by which an entry can be wrong.
        self.errors = vec[float]([_ROUNDING * (1.0 + height) for height in self.heights])
        self.coefficients = vec[float]([1.0] * len(vectors))
        self.spend = spend
        self.found: list[list[int]] = []
        self.room: i64 = 0
        self.steps: i64 = 0

    def run(self, most: i64, steps: i64) -> bool:
        """Fill in `found` with coefficients. False if it gave up."""
        self.room, self.steps = most, steps
        return self._choose(len(self.shares) - 1)

    def _choose(self, level: i64) -> bool:
        coefficients = self.coefficients
        if level < 0:
            if self._is_inside():
                self.found.append([int(coefficients[at]) for at in range(len(self.shares))])
            return len(self.found) <= self.room
        shares, centre, size = self.shares[level], 0.0, 0.0
        for later in range(level + 1, len(coefficients)):
            centre -= coefficients[later] * shares[later]
            size += abs(coefficients[later] * shares[later])
        if size > _LARGEST:
            return False
        first = float(math.ceil(centre))
        return self._sweep(level, centre, size, first, 1.0) and self._sweep(
            level, centre, size, first - 1.0, -1.0
        )

    def _sweep(self, level: i64, centre: float, size: float, chosen: float, step: float) -> bool:
        """Away from the centre. Once one coefficient is ruled out, so are those beyond it."""
        vector, box = self.vectors[level], self.box
        above, projection = self.projections[level + 1], self.projections[level]
        while self.steps > 0:
            before, self.steps = self.steps, self.steps - len(box)
            if before >> 16 != self.steps >> 16:
                self.spend(1 << 14)
            offset, square, reach, total = chosen - centre, 0.0, 0.0, 0.0
            for place in range(len(box)):
                projection[place] = value = above[place] + offset * vector[place]
                square += value * value
                reach += box[place] * abs(value)
                total += abs(value)
            error = self.errors[level + 1] + _ROUNDING * (size + abs(chosen)) * self.heights[level]
            if square > reach + error * (3.0 * total + 2.0 * float(len(box))):
                return True
            self.coefficients[level], self.errors[level] = chosen, error
            if not self._choose(level - 1):
                return False
            chosen += step
        return False

    def _is_inside(self) -> bool:
        point = self.projections[0]
        for place in range(len(self.box)):
            if abs(point[place]) > self.box[place] + self.errors[0]:
                return False
        return True

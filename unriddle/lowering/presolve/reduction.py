"""The integer solutions of linear equations, in a basis that FLINT has reduced, and exactly."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from flint import fmpz_mat

from ..builder import Infeasible
from ..forms import Form
from .enumeration import Enumeration

_MOST_STEPS = 400_000_000  # Some seconds.


class Lattice:
    """The solutions are `origin`, plus any whole multiples of the vectors in `basis`.

    Lengths are measured from the middle of the ranges, each scaled to about the same width.
    """

    def __init__(self, forms: list[Form], ranges: dict[int, tuple[int, int]]) -> None:
        self.ranges = list(ranges.values())
        widest = max(hi - lo for lo, hi in self.ranges)
        self.scales = [8 * widest // max(hi - lo, 1) or 1 for lo, hi in self.ranges]
        self.reach = [scale * (hi - lo) for scale, (lo, hi) in self._scaled_ranges()]
        columns = [[form.weights.get(variable, 0) for form in forms] for variable in ranges]
        self.vectors = self._reduced([*columns, [form.constant for form in forms]])
        *kernel, nearest = self.vectors
        self.basis = [[y // (2 * s) for y, s in zip(v, self.scales, strict=True)] for v in kernel]
        placed = zip(nearest, self._scaled_ranges(), strict=True)
        self.origin = [(y // scale + lo + hi) // 2 for y, (scale, (lo, hi)) in placed]

    def _scaled_ranges(self) -> zip[tuple[int, tuple[int, int]]]:
        return zip(self.scales, self.ranges, strict=True)

    def _reduced(self, columns: list[list[int]]) -> list[list[int]]:
        """A basis, and then one solution. Heavy weights make reduction set the rest apart."""
        n = len(self.ranges)
        rows = [[2 * scale * (i == j) for j in range(n)] for i, scale in enumerate(self.scales)]
        rows.append([-scale * (lo + hi) for scale, (lo, hi) in self._scaled_ranges()])
        dimension = n + 1 - fmpz_mat(columns).rank()
        weight = max(self.reach) << 10 | 2
        while True:
            matrix = [
                [*row, weight * (place == n), *(weight**2 * entry for entry in columns[place])]
                for place, row in enumerate(rows)
            ]
            reduced = [[*map(int, row)] for row in fmpz_mat(matrix).lll().tolist()]
            solving = [row for row in reduced if not any(row[n + 1 :])]
            offset = [row for row in solving if row[n]]
            if len(solving) == dimension and len(offset) < 2:
                break
            weight **= 2
        if not offset or abs(offset[0][n]) != weight:
            raise Infeasible
        nearest = [y * offset[0][n] // weight for y in offset[0][:n]]
        return [*(row[:n] for row in solving if not row[n]), nearest]

    def points(self, most: int, spend: Callable[[int], None]) -> list[tuple[int, ...]] | None:
        """The solutions within the ranges. None if there are over `most`, or it takes too long."""
        enumeration = Enumeration(*self._orthogonalised(), spend)
        if not enumeration.run(4 * most, _MOST_STEPS):
            return None
        steps: Any = [[0] * len(self.origin) for _ in enumeration.found]
        if self.basis and enumeration.found:
            steps = (fmpz_mat(enumeration.found) * fmpz_mat(self.basis)).tolist()
        points = [tuple(int(x + y) for x, y in zip(self.origin, row, strict=True)) for row in steps]
        inside = [
            point
            for point in points
            if all(lo <= x <= hi for x, (lo, hi) in zip(point, self.ranges, strict=True))
        ]
        return inside if len(inside) <= most else None

    def _orthogonalised(self) -> tuple[list[list[float]], list[list[float]], list[float]]:
        """Gram and Schmidt's vectors, each vector's share of the earlier ones, and the box.

        They are worked out in integers and rounded once. The box's longest half-side is 1.
        """
        vectors, count, unit = fmpz_mat(self.vectors), len(self.vectors), max(*self.reach, 1)
        gram = (vectors * vectors.transpose()).tolist()
        joined = fmpz_mat([[*products, *v] for products, v in zip(gram, self.vectors, strict=True)])
        upper = [[*map(int, row)] for row in joined.fflu()[3].tolist()]
        minors = [1, *(upper[j][j] for j in range(count))]
        return (
            [[y / (minors[j] * unit) for y in upper[j][count:]] for j in range(count)],
            [[x / minors[j + 1] for x in upper[j][:count]] for j in range(count - 1)],
            [each / unit for each in self.reach],
        )

    def coefficient_bounds(self) -> list[tuple[int, int]]:
        """Of each vector's multiple, in any solution within the ranges."""
        *kernel, nearest = self.vectors
        if not kernel:
            return []
        vectors: Any = fmpz_mat(kernel)
        dual, denominator = (vectors * vectors.transpose()).solve(vectors).numer_denom()
        bounds = []
        for row in dual.tolist():
            middle = -sum(x * y for x, y in zip(row, nearest, strict=True))
            reach = sum(abs(x) * most for x, most in zip(row, self.reach, strict=True))
            bounds.append(
                (-int((reach - middle) // denominator), int((reach + middle) // denominator))
            )
        return bounds

"""The dual simplex method, in floating point, for small programs that change a little at a time.

Nothing relies on its answers being right: they only suggest how to combine exact inequalities.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

UNBOUNDED: Final = 1e30
TOLERANCE: Final = 1e-6

OPTIMAL: Final = -1
UNFINISHED: Final = -2

_SMALLEST_PIVOT: Final = 1e-8
_NEGLIGIBLE: Final = 1e-12


@final
class _Sparse:
    def __init__(self) -> None:
        self.places = vec[i64]()
        self.values = vec[float]()

    def add(self, place: i64, value: float) -> None:
        self.places, self.values = append(self.places, place), append(self.values, value)


@final
class Simplex:
    """Minimises column 0. Row i has a slack, column `width + i`, that makes it an equation.

    Every other column has two bounds, so any basis is dual feasible if each is at the right one.
    """

    def __init__(self, width: i64, most_rows: i64) -> None:
        total = width + most_rows
        self.width = width
        self.rows = vec[_Sparse]()
        self.columns = vec[_Sparse]([_Sparse() for _ in range(total)])
        self.lower = vec[float]([0.0] * total)
        self.upper = vec[float]([0.0] * total)
        self.value = vec[float]([0.0] * total)
        self.reduced_cost = vec[float]([1.0] + [0.0] * (total - 1))
        #: The column at each place in the basis, and the place of each column, or -1.
        self.basis = vec[i64]([0] * most_rows)
        self.place = vec[i64]([-1] * total)
        self.inverse = vec[vec[float]]()
        self.norms = vec[float]([1.0] * most_rows)
        self.pivot_row = vec[float]([0.0] * total)
        self.nonzero = vec[i64]([0] * most_rows)
        self.shift = vec[float]([0.0] * most_rows)
        self.pivots: i64 = 0
        self.work: i64 = 0

    def add_row(self, columns: vec[i64], weights: list[float], limit: float, equal: bool) -> None:
        number, row = len(self.rows), _Sparse()
        inverse = vec[float]([0.0] * len(self.basis))
        slack, left = self.width + number, limit
        for at in range(len(columns)):
            column, weight = columns[at], weights[at]
            row.add(column, weight)
            self.columns[column].add(number, weight)
            left -= weight * self.value[column]
            if (place := self.place[column]) >= 0:
                for other in range(number):
                    inverse[other] -= weight * self.inverse[place][other]
        row.add(slack, 1.0)
        self.columns[slack].add(number, 1.0)
        inverse[number] = 1.0
        self.rows = append(self.rows, row)
        self.inverse = append(self.inverse, inverse)
        self.norms[number] = sum([each * each for each in inverse])
        self.basis[number], self.place[slack], self.value[slack] = slack, number, left
        self.upper[slack] = 0.0 if equal else UNBOUNDED
        self.work += len(self.basis) + (len(columns) * number >> 3)

    def solve(self, cutoff: float, most_pivots: i64) -> i64:
        """OPTIMAL, also once the minimum is past the cutoff; UNFINISHED; or else the place of a
        basic column that cannot be brought within its bounds.
        """
        self._follow_bounds()
        for _ in range(most_pivots):
            place = self._leaving()
            if place < 0 or self.value[0] > cutoff:
                return OPTIMAL
            if not self._pivot(place):
                return place
        return UNFINISHED

    def is_too_low(self, place: i64) -> bool:
        return self.value[self.basis[place]] < self.lower[self.basis[place]]

    def _follow_bounds(self) -> None:
        """Put each column that is not basic at the bound that its reduced cost asks for."""
        value, shift, count = self.value, self.shift, len(self.rows)
        for column in range(self.width):
            if self.place[column] < 0:
                cost, upper = self.reduced_cost[column], self.upper[column]
                high = cost < -_NEGLIGIBLE or (cost <= _NEGLIGIBLE and value[column] >= upper)
                wanted = upper if high and column else self.lower[column]
                if wanted != value[column]:
                    entries = self.columns[column]
                    for at in range(len(entries.places)):
                        shift[entries.places[at]] += (wanted - value[column]) * entries.values[at]
                    value[column] = wanted
        for number in range(count):
            if amount := shift[number]:
                shift[number] = 0.0
                self.work += count >> 3
                for place in range(count):
                    value[self.basis[place]] -= amount * self.inverse[place][number]
        self.work += self.width >> 2

    def _leaving(self) -> i64:
        """The place of the basic column that is furthest out of bounds, by steepest edge."""
        best: i64 = -1
        worst = 0.0
        for place in range(len(self.rows)):
            column = self.basis[place]
            excess = self.lower[column] - self.value[column]
            if excess <= TOLERANCE:
                excess = self.value[column] - self.upper[column]
            if excess > TOLERANCE and excess * excess > worst * self.norms[place]:
                best, worst = place, excess * excess / self.norms[place]
        return best

    def _entering(self, place: i64, direction: float) -> i64:
        """The ratio test, among columns that can move the basic one in this direction."""
        pivot_row, inverse, end = self.pivot_row, self.inverse[place], self.width + len(self.rows)
        for column in range(end):
            pivot_row[column] = 0.0
        for number in range(len(self.rows)):
            if abs(multiplier := inverse[number]) > _NEGLIGIBLE:
                places, values = self.rows[number].places, self.rows[number].values
                self.work += len(places) >> 3
                for at in range(len(places)):
                    pivot_row[places[at]] += multiplier * values[at]
        best: i64 = -1
        least, largest = UNBOUNDED, 0.0
        self.work += end >> 2
        for column in range(end):
            size = abs(pivot_row[column])
            if size > _SMALLEST_PIVOT and self.place[column] < 0:
                rising = direction * pivot_row[column] < 0
                if self.value[column] != (self.upper[column] if rising else self.lower[column]):
                    ratio = abs(self.reduced_cost[column]) / size
                    if ratio < least - 1e-9 or (ratio < least + 1e-9 and size > largest):
                        best, least, largest = column, ratio, size
        return best

    def _pivot(self, place: i64) -> bool:
        leaving, low, count = self.basis[place], self.is_too_low(place), len(self.rows)
        entering = self._entering(place, 1.0 if low else -1.0)
        if entering < 0:
            return False
        value, pivot_row, chosen = self.value, self.pivot_row, self.inverse[place]
        pivot, bound = pivot_row[entering], self.lower[leaving] if low else self.upper[leaving]
        step, dual_step = (value[leaving] - bound) / pivot, self.reduced_cost[entering] / pivot
        reduced_cost = self.reduced_cost
        for column in range(self.width + count if dual_step else 0):
            reduced_cost[column] -= dual_step * pivot_row[column]
        nonzero, norm = self.nonzero, _NEGLIGIBLE
        filled: i64 = 0
        for number in range(count):
            entry = chosen[number] / pivot
            chosen[number] = entry = entry if abs(entry) > _NEGLIGIBLE else 0.0
            norm += entry * entry
            nonzero[filled] = number
            filled += 1 if entry else 0
        self.norms[place] = norm
        places, values = self.columns[entering].places, self.columns[entering].values
        for other in range(count):
            inverse, factor = self.inverse[other], 0.0
            for at in range(len(places) if other != place else 0):
                factor += inverse[places[at]] * values[at]
            if abs(factor) > _NEGLIGIBLE:
                value[self.basis[other]] -= step * factor
                product = 0.0
                for at in range(filled):
                    number = nonzero[at]
                    product += inverse[number] * chosen[number]
                    inverse[number] -= factor * chosen[number]
                changed = self.norms[other] + factor * (factor * norm - 2 * product)
                self.norms[other] = max(changed, 1e-4)
                self.work += filled >> 2
        self.work += count * (1 + len(places)) >> 3
        value[entering] += step
        value[leaving] = bound
        self.basis[place], self.place[entering], self.place[leaving] = entering, place, -1
        self.pivots += 1
        return True

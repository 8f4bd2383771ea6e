"""Bounds the cost by linear programming, which weighs many rows at once.

The program is solved in floating point, but only to choose a multiplier for each row. The rows are
then added up in integers, and that sum is propagated like any other. So rounding can weaken an
inference, but never make it false.
"""

from __future__ import annotations

from math import floor
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from ...lowering.flat import Primitive
from ...lowering.views import TRUE
from .activity import Activity
from .inequalities import TERM, WEIGHT, Sum
from .justification import Justifier
from .network import Network
from .redundant import Redundant
from .row_proofs import RowProof, combination
from .rows import Row, connected_to, has_rows, rows_of
from .simplex import OPTIMAL, TOLERANCE, UNBOUNDED, Simplex
from .store import HUGE, Store
from .tours import Subtours, with_tours

_MOST_ROWS: Final = 300
_MOST_COLUMNS: Final = 4000
_MOST_PIVOTS: Final = 200
_FIRST_PIVOTS_IN_ALL: Final = 1000
_MOST_PIVOTS_IN_ALL: Final = 4000
_RARELY: Final = 10  # A row that is in fewer than one in this many sums is of little use.
_LARGEST_ROW: Final = 1 << 40
_LARGEST_SUM: Final = float(1 << 59)
_ROWS_IN_A_ROUND: Final = 20
_ROUNDS_AT_THE_ROOT: Final = 20


@final
class _Row:
    def __init__(self, row: Row, columns: dict[int, int]) -> None:
        self.columns = vec[i64]([columns[view] for view in row.views])
        self.weights = vec[i64](row.weights)
        self.bound: i64 = row.bound
        self.equal = row.equal
        self.proof = row.proof
        self.magnitude = float(row.magnitude)
        self.scale = 1.0 / max([abs(weight) for weight in row.weights])
        self.pooled = True  # Whether it may yet join the program.
        self.uses: i64 = 0

    def violation(self, values: vec[float]) -> float:
        excess = float(-self.bound)
        for at in range(len(self.columns)):
            excess += float(self.weights[at]) * values[self.columns[at]]
        return self.scale * (abs(excess) if self.equal else excess)


@final
class Relaxation(Redundant):
    """A row joins the program only once a solution breaks it.

    It `leads` the search for a tour if it states nearly all of the model. It is then worth cutting
    off subtours at every node, and trying its whole solutions.

    Its `state` counts the sums that are the reason for something on the trail.
    """

    def __init__(
        self,
        columns: dict[int, int],
        rows: list[Row],
        tours: list[Subtours],
        leads: bool,
        proof: Justifier | None,
    ) -> None:
        super().__init__()
        self.proof = proof
        self.column_of = columns
        self.views = vec[i64](list(columns))
        self.pool = vec[_Row]([_Row(row, columns) for row in rows])
        self.active = vec[_Row]()
        self.tours = tours
        self.leads = leads
        self.asleep = True  # Until the engine has tried what is cheaper.
        self.simplex = Simplex(len(columns), _MOST_ROWS)
        self.weights = vec[i64]([0] * len(columns))
        self.sums = vec[Sum]()
        self.combinations: i64 = 0
        self.most_pivots: i64 = _FIRST_PIVOTS_IN_ALL

    def wake(self, store: Store) -> None:
        """At the root."""
        self.asleep = False
        if not self.queued:
            store.schedule(self)

    def propagate(self, store: Store) -> bool:
        return self.asleep or super().propagate(store)

    def filter(self, store: Store) -> bool:
        if self.simplex.pivots > self.most_pivots:
            self._begin_afresh(store)
        simplex, cost = self.simplex, self.views[0]
        for column in range(1, len(self.views)):
            simplex.lower[column] = float(store.lo[self.views[column]])
            simplex.upper[column] = float(store.hi(self.views[column]))
        simplex.lower[0], simplex.upper[0] = float(store.declared[cost]), UNBOUNDED
        cutoff = float(store.hi(cost)) + 0.01
        status = simplex.solve(cutoff, _MOST_PIVOTS)
        for _ in range(1 if store.level else _ROUNDS_AT_THE_ROOT):
            if status != OPTIMAL or simplex.value[0] > cutoff or not self._add_rows(store):
                break
            status = simplex.solve(cutoff, _MOST_PIVOTS)
        store.work += simplex.work
        simplex.work = 0
        if status >= 0:
            return self._combine(store, status, 1.0 if simplex.is_too_low(status) else -1.0)
        return simplex.place[0] < 0 or self._combine(store, simplex.place[0], -1.0)

    def decide(self, store: Store, activity: Activity) -> bool:
        """While the program is paying its way, round its most active fractional column."""
        if self.asleep or store.work < self.rests_until:
            return False
        best: i64 = 0
        values, top = self.simplex.value, -1.0
        for place in range(len(self.active)):
            if 0 < (column := self.simplex.basis[place]) < len(self.views):
                view, value = self.views[column], values[column]
                if float(store.lo[view]) < value < float(store.hi(view)):
                    part = value - float(floor(value))
                    activeness = activity.score[view >> 1] + activity.increment / 100
                    score = min(part, 1 - part) * activeness
                    if 0.01 < part < 0.99 and score > top:
                        best, top = column, score
        if not best:
            return self.leads and self._follow(store)
        view = self.views[best]
        below: i64 = floor(values[best])
        if values[best] - float(below) > 0.5:
            store.decide(view, below + 1)
        else:
            store.decide(view ^ 1, 1 - below)
        return True

    def _follow(self, store: Store) -> bool:
        """Step towards the program's whole solution."""
        for column in range(1, len(self.views)):
            view, value = self.views[column], self.simplex.value[column]
            if float(store.lo[view]) + 0.5 < value < float(store.hi(view)) + 0.5:
                store.decide(view, floor(value + 0.5))
                return True
        return False

    def _begin_afresh(self, store: Store) -> None:
        """This sheds rounding errors, and the rows of little use. Those of none never return."""
        rows, self.active = self.active, vec[_Row]()
        self.simplex = Simplex(len(self.views), _MOST_ROWS)
        for row in rows:
            if row.uses * _RARELY > self.combinations:
                self._activate(store, row)
            elif row.uses:
                row.pooled = True
            row.uses = 0
        self.combinations = 0
        self.most_pivots = min(2 * self.most_pivots, _MOST_PIVOTS_IN_ALL)
        store.work += len(self.views)

    def _activate(self, store: Store, row: _Row) -> None:
        row.pooled = False
        self.active = append(self.active, row)
        columns, weights, bound = vec[i64](), list[float](), row.bound
        for at in range(len(row.columns)):
            view = self.views[row.columns[at]]
            if row.columns[at] and store.root[view] + store.root[view ^ 1] == 1:
                bound -= row.weights[at] * store.root[view]
            else:
                columns = append(columns, row.columns[at])
                weights.append(float(row.weights[at]) * row.scale)
        self.simplex.add_row(columns, weights, float(bound) * row.scale, row.equal)

    def _add_rows(self, store: Store) -> bool:
        room = min(_MOST_ROWS - len(self.active), _ROWS_IN_A_ROUND)
        values, broken = self.simplex.value, list[tuple[float, int]]()
        for place in range(len(self.pool) if room else 0):
            if self.pool[place].pooled:
                store.work += 1 + (len(self.pool[place].columns) >> 3)
                if (violation := self.pool[place].violation(values)) > 100 * TOLERANCE:
                    broken.append((-violation, int(place)))
        rows = [self.pool[place] for _, place in sorted(broken)[:room]]
        for tour in self.tours if room and not rows and (self.leads or not store.level) else []:
            cuts = [cut for cut in tour.violated(values) if cut.views]
            cuts = [cut for cut in cuts if all([view in self.column_of for view in cut.views])]
            rows += [_Row(cut, self.column_of) for cut in cuts]
        for row in rows[:room]:
            self._activate(store, row)
        return bool(rows)

    def _combine(self, store: Store, place: i64, sign: float) -> bool:
        """Propagate the sum of the rows, with the multipliers at this place in the inverse."""
        multipliers, weights, magnitude = self.simplex.inverse[place], self.weights, 1.0
        for number in range(len(self.active)):
            row = self.active[number]
            magnitude += abs(multipliers[number]) * row.scale * row.magnitude
        if not magnitude < _LARGEST_SUM:  # Written so, it also catches what is not a number.
            return True
        bound: i64 = 0
        self.combinations += 1
        used: list[tuple[int, RowProof]] = []
        for number in range(len(self.active)):
            row = self.active[number]
            multiplier: i64 = int(sign * multipliers[number] * row.scale * _LARGEST_SUM / magnitude)
            if multiplier > 0 or (multiplier < 0 and row.equal):
                bound += multiplier * row.bound
                if self.proof is not None:
                    used.append((multiplier, row.proof))
                row.uses += 1 if abs(multipliers[number]) > TOLERANCE else 0
                store.work += len(row.columns) >> 3
                for at in range(len(row.columns)):
                    weights[row.columns[at]] += multiplier * row.weights[at]
        total = self._spare_sum(store)
        least: i64 = 0
        for column in range(len(weights)):
            weight, weights[column] = weights[column], 0
            view = self.views[column] ^ 1 if weight < 0 else self.views[column]
            bound -= min(weight, 0)
            weight = -weight if weight < 0 else weight
            total.terms[TERM * column], total.terms[TERM * column + WEIGHT] = view, weight
            least += weight * store.lo[view]
        total.bound, total.state = bound, bound - least
        if self.proof is not None:
            total.step = combination(used, self.proof, 1)
        time = store.now
        if not total.propagate(store):
            return False
        if store.now > time and store.level:
            store.save(self)
            self.state += 1
        return True

    def _spare_sum(self, store: Store) -> Sum:
        if self.state == len(self.sums):
            total = Sum([(int(HUGE), int(view), 0) for view in self.views], 0, TRUE)
            store.enrol(total)
            total.sources, total.verbose = self.sources, True
            self.sums = append(self.sums, total)
        return self.sums[self.state]


def post_relaxation(network: Network, primitives: list[Primitive], cost: int) -> None:
    rows = [row for row in rows_of(network, primitives) if row.magnitude < _LARGEST_ROW]
    tours, rows = with_tours(network, primitives, rows, cost)
    rows = connected_to(cost, rows)
    columns = {cost: 0}
    for row in rows:
        for view in row.views:
            columns.setdefault(view, len(columns))
    if len(rows) < 2 or len(columns) > _MOST_COLUMNS:
        return
    subtours = [Subtours(network, tour, columns) for tour in tours]
    left_out = sum([not has_rows(network, each) for each in primitives if tours])
    leads = any([2 * left_out < len(tour.nodes) for tour in tours])
    network.begin(primitives)
    watched = [view ^ mirror for view in columns for mirror in range(2) if view ^ mirror != cost]
    network.add(Relaxation(columns, rows, subtours, leads, network.proof), watched)

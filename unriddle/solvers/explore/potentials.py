"""A heuristic from a total that each move changes only a little, such as the number of pegs."""

from __future__ import annotations

from collections import Counter
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...runtime.clock import allow_interruption
from .best_first import Heuristic
from .buckets import NEVER
from .layout import Layout, members
from .operators import Operator, computed_by
from .remappings import Column, Remappings, Tables
from .terms import SUM, WITHIN, Terms

#: For some small variables, what each of their codes adds to a total.
Weights = dict[int, list[int]]

_MOST_TRIED: Final = 20
_MOST_CODES: Final = 64
_LARGEST: Final = 1 << 20


@final
class Potential(Heuristic):
    """A goal's total is from `lo` to `hi`. `fall` and `rise` are at most so much, at a cost."""

    def __init__(
        self, layout: Layout, weights: Weights, lo: int, hi: int, operators: list[Operator]
    ) -> None:
        self.width: i64 = layout.width
        self.lo: i64 = lo
        self.hi: i64 = hi
        self.total, self.result = Remappings(1, Tables(True)), vec[i64]([0])
        self.total.add([0], [0], [Column(layout.fields[at], 0, x) for at, x in weights.items()])
        self.rise = _fastest(weights, operators)
        self.fall = _fastest({at: [-x for x in each] for at, each in weights.items()}, operators)

    def raise_estimates(self, rows: vec[i64], count: i64, estimates: vec[i64]) -> None:
        for at in range(count):
            self.total.apply(0, rows, at * self.width, self.result, 0)
            total = self.result[0]
            if (gap := max(total - self.hi, self.lo - total)) > 0:
                amount, cost = self.fall if total > self.hi else self.rise
                least = (
                    min((gap * cost + amount - 1) // amount, NEVER - 1) if amount else i64(NEVER)
                )
                estimates[at] = max(estimates[at], least)


def potentials(
    layout: Layout, operators: list[Operator], goals: list[Operator], terms: Terms
) -> list[Potential]:
    """One for each sum that the goal bounds, and for the number of variables with each value."""
    fields, ranges = layout.fields, list[tuple[Weights, int, int]]()
    for guard in goals[0].guards if len(goals) == 1 else []:
        if guard.kind == WITHIN and (total := guard.args[0]).kind == SUM:
            if all(terms.can_tabulate(x) for x in total.args) and len(
                {x.scope for x in total.args}
            ) == len(total.args):
                pairs = zip(total.args, total.numbers, strict=False)
                weights = {x.variable: [w * each for each in terms.table_of(x)] for x, w in pairs}
                ranges.append((weights, guard.numbers[0], guard.numbers[1]))
    tested = sorted(
        {
            variable
            for goal in goals
            for variable in goal.tests
            if fields[variable].size <= _MOST_CODES
        }
    )
    common = Counter([value for variable in tested for value in fields[variable].values])
    for value, _ in common.most_common(_MOST_TRIED):
        weights = {at: [int(x == value) for x in fields[at].values] for at in tested}
        options = [
            [[x[code] for code in members(goal.allowed(at))] for at, x in weights.items()]
            for goal in goals
        ]
        lo, hi = min([sum(map(min, x)) for x in options]), max([sum(map(max, x)) for x in options])
        ranges.append((weights, lo, hi))
    computed = computed_by(operators)
    return [
        Potential(layout, weights, lo, hi, operators)
        for weights, lo, hi in ranges
        if computed.isdisjoint(weights)
        and sum([max(map(abs, x)) for x in weights.values()]) < _LARGEST
    ]


def _fastest(weights: Weights, operators: list[Operator]) -> tuple[i64, i64]:
    amount, cost = 0, 1
    for operator in operators:
        allow_interruption()
        if (gain := _most_gained(weights, operator)) * cost > amount * operator.cost:
            amount, cost = gain, operator.cost
    return amount, cost


def _most_gained(weights: Weights, operator: Operator) -> int:
    gains = {at: [-x for x in weights[at]] for at in operator.changed if at in weights}
    for target, (source, table) in operator.lookups.items():
        if target in weights:
            so_far = gains.get(source) or [0] * len(table)
            gains[source] = [
                x + weights[target][code] for x, code in zip(so_far, table, strict=True)
            ]
    written = sum([weights[at][code] for at, code in operator.writes.items() if at in weights])
    return written + sum(
        [max([x[code] for code in members(operator.allowed(at))]) for at, x in gains.items()]
    )

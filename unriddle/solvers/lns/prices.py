"""A neighbourhood for a model that is mostly linear, from its *Lagrangian relaxation*.

Each sum is given a price in place of being enforced, and the prices are raised where sums overflow.
A value's *regret* is then how much more it costs than the cheapest, at those prices. The freed
choices are those that have another value of little regret, and they may take only such values.
"""

from __future__ import annotations

from math import log
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...lowering.flat import Linear
from .choices import Choices
from .methods import Neighbourhood
from .repairs import Repairs
from .subproblems import Subproblem

_ROUNDS: Final = 400
_ROUNDS_FOR_A_STEP: Final = 12
_PROMISE: Final = 10.0


@final
class _Row:
    def __init__(self, linear: Linear) -> None:
        largest = float(max([abs(weight) for weight in linear.weights]))
        self.variables = vec[i64](linear.variables)
        self.weights = vec[float]([weight / largest for weight in linear.weights])
        self.bound, self.is_equation = linear.bound / largest, linear.relation == "=="
        self.price = self.excess = 0.0


@final
class Priced(Neighbourhood):
    def __init__(self, repairs: Repairs, choices: Choices) -> None:
        super().__init__(repairs, "prices", len(choices.units))
        space, units = self.space, choices.units
        self.units = vec[vec[i64]]([vec[i64](unit) for unit in units])
        terms, self.constant = space.definitions.cost_terms()
        booleans = {x for x in choices.unit_of if space.lo(x) == 0 and space.hi(x) == 1}
        groups = {tuple(unit) for unit in units}
        self.rows = [
            _Row(each)
            for each in space.flat.primitives
            if isinstance(each, Linear) and each.literal is None and each.relation != "!="
            if all([x in booleans or space.is_fixed(x) for x in each.variables])
            if tuple(each.variables) not in groups
        ]
        suits = bool(self.rows) and len(booleans) == len(choices.unit_of)
        suits = suits and all([x in booleans or space.is_fixed(x) for x in terms])
        self.promise = _PROMISE if suits else 0.0
        count = len(space.uses) if suits else 0
        self.costs = vec[float]([float(terms.get(x, 0)) for x in range(count)])
        self.values = vec[float]([float(space.lo(x)) for x in range(count)])
        self.reduced = vec[float]([0.0] * count)
        self.constant += sum([w * int(space.lo(x)) for x, w in terms.items() if x not in booleans])
        self.rounds, self.stalled = 0, 0
        self.step, self.highest = 1.0, -1e300

    def run(self) -> None:
        if self.rounds >= _ROUNDS:
            super().run()
        for _ in range(min(_ROUNDS - self.rounds, _ROUNDS // 8)):
            self._adjust_prices()

    def _relax(self) -> float:
        """The least cost at these prices. It leaves `reduced` costs, and the cheapest `values`."""
        reduced, values, total = self.reduced, self.values, float(self.constant)
        for variable in range(len(reduced)):
            reduced[variable] = self.costs[variable]
        for row in self.rows:
            for at in range(len(row.variables) if row.price else 0):
                reduced[row.variables[at]] += row.price * row.weights[at]
        for unit in self.units:
            best = unit[0]
            for variable in unit:
                values[variable] = 0.0
                best = variable if reduced[variable] < reduced[best] else best
            if len(unit) > 1 or reduced[best] < 0:
                values[best] = 1.0
                total += self.costs[best]
        for row in self.rows:
            excess = -row.bound
            for at in range(len(row.variables)):
                excess += row.weights[at] * values[row.variables[at]]
            row.excess, total = excess, total + row.price * excess
            self.space.spend(1 + (len(row.variables) >> 4))
        return total

    def _adjust_prices(self) -> None:
        """A step of the subgradient method."""
        total = self._relax()
        self.rounds += 1
        self.stalled = 0 if total > self.highest else self.stalled + 1
        self.highest = max(self.highest, total)
        if self.stalled >= _ROUNDS_FOR_A_STEP:
            self.step, self.stalled = self.step / 2, 0
        norm = 1e-9
        for row in self.rows:
            if row.is_equation or row.price or row.excess > 0:
                norm += row.excess * row.excess
        change = self.step * max(self.repairs.record - total, 0.0) / norm
        for row in self.rows:
            price = row.price + change * row.excess
            row.price = price if row.is_equation else max(price, 0.0)

    def restrict(self, part: Subproblem, size: int) -> list[int]:
        space, values, random = self.space, self.repairs.values, self.repairs.random
        reduced = self.reduced
        gap = max(self.repairs.record - self.highest, 1.0)
        noise, changes = gap / self.most * (1.0 + 7.0 * random.random()), []
        for unit in self.units:
            now = 0.0
            for variable in unit:
                now += reduced[variable] * values[variable]
            for variable in unit:
                if len(unit) == 1 or not values[variable]:
                    regret = reduced[variable] * (1 - values[variable]) - now
                    if regret < gap:
                        luck = noise * log(1e-9 + random.random())
                        changes.append((max(regret, regret / 4) + luck, int(variable)))
        space.spend(10 * len(changes))
        free = {variable for _, variable in sorted(changes)[:size]}
        for unit in self.units:
            for variable in unit:
                if variable not in free and (len(unit) == 1 or not values[variable]):
                    space.fix(variable, values[variable])
        space.settle()
        return [int(x) for unit in self.units for x in unit if not space.is_fixed(x)]

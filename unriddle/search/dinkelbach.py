"""Dinkelbach's method for the best ratio, which asks a back end only for the least difference.

If the best so far is p/q, then top/bottom is less just where q * top - p * bottom is below 0. So a
*round* minimises that, and the first round that finds nothing better is the last. The difference is
linear if the top and bottom are, while a back end learns little from the ratio's key.
"""

from __future__ import annotations

import copy
from fractions import Fraction

from ..core.evaluator import Program
from ..core.model import Model, held_at
from ..core.rationals import rational
from ..runtime.clock import Clock
from ..solvers.protocol import Values
from .standing import Standing

# A round that has found a better ratio aims at a stale one, so it is given only so much longer:
# as long as the search has taken, since each round may have to retrace the last one's steps.
_LEAST_PATIENCE = 0.5


class Round:
    """It is for the objective of this rank. With no solution yet, it asks for any."""

    def __init__(self, model: Model, rank: int, standing: Standing, clock: Clock) -> None:
        self.sign, self.ranking = model.signs[rank], model.rankings[rank]
        self.model, self.clock = held_at(model, standing.costs[:rank]), copy.copy(clock)
        self.least = model.costs[rank].lo
        self.ratio = rational(model.aims[rank]).ratio.upright()
        self.best = None if standing.best is None else Fraction(standing.objectives[rank])
        if self.best is None:
            self.model.minimize(0)
        else:
            p, q = self.best.as_integer_ratio()
            self.model.minimize(self.sign * (q * self.ratio.top - p * self.ratio.denominator))
        self.difference, self.lowest = Program(self.model.costs, model.variables), 0
        self.has_gained = False

    def note_solution(self, values: Values) -> None:
        self.lowest = min(self.lowest, self.difference.evaluate(values)[0] or 0)
        if self.lowest or self.best is None:
            self.has_gained = True
            patience = max(_LEAST_PATIENCE, self.clock.elapsed)
            self.clock.deadline = self.clock.within(patience).deadline

    def least_cost(self, bound: int) -> int:
        """What a bound on the difference proves of the ratio's cost."""
        if self.best is None:
            return self.least
        # A bound may speak only of solutions that beat the lowest.
        shortfall = Fraction(min(bound, self.lowest), self.best.denominator)
        smallest = self.ratio.scale * max(self.ratio.bottom.lo, 1)
        return self.sign * self.ranking.key(self.best + self.sign * shortfall / smallest)

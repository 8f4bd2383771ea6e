"""Seeded random models over every operator and constraint, with their meanings in plain Python."""

from __future__ import annotations

import contextlib
import itertools
import math
import operator
import random
from collections.abc import Callable, Sequence
from typing import Any

import unriddle as u

from ..constraints.base import EXAMPLES
from ..core.evaluator import Program
from .enumerations import named_variable
from .examples import with_terms_replaced
from .expressions import RandomExpressions
from .graphs import RandomRoute
from .paired import Paired, listed

_MOST_CANDIDATES = 400
_MOST_BESIDE_A_ROUTE = 6


class Case(RandomExpressions):
    """A random model. `expected` holds its solutions, or its optimal ones, by plain Python."""

    def __init__(self, seed: int) -> None:
        super().__init__(rng := random.Random(seed))
        self.model = u.Model()
        self.has_names = seed % 10 == 7
        self.huge = rng.random() < 0.12
        # Numbers that fit in a machine word, though their products may not.
        self.scale = 2 ** rng.randint(16, 44) + rng.randint(-1, 1) if seed % 10 == 9 else 0
        assignments = self._with_a_route() if seed % 10 == 4 else self._declare(_MOST_CANDIDATES)
        for _ in range(rng.choice([1, 1, 2, 2, 3, 4])):
            assignments = self._constrain(assignments)
        if rng.random() < 0.25:
            assignments = self._aim(assignments)
        self.expected = set(assignments)
        variables = self.model.variables
        self.over = (
            rng.sample(variables, rng.randrange(len(variables))) if rng.random() < 0.25 else None
        )

    def _with_a_route(self) -> list[tuple[int, ...]]:
        route = RandomRoute(self.rng, self.model)
        others = self._declare(_MOST_BESIDE_A_ROUTE)
        self.numbers.append(route.cost)
        self.flags += route.flags
        return [(*own, *rest) for own in route.visits for rest in others]

    def _declare(self, most: int) -> list[tuple[int, ...]]:
        """Add some variables, and return their assignments, of which there are at most so many."""
        rng, model, first = self.rng, self.model, len(self.model.variables)
        for place in range(first, first + rng.randint(1, 6)):
            room = most // math.prod(v.domain.size for v in model.variables[first:])
            size, kind, name = min(rng.randint(1, 6), room), rng.random(), f"x{place}"
            if self.has_names and place and rng.random() < 0.7:
                self.named.append(named_variable(rng, model, name, size))
                continue
            if kind < 0.2 and place and room > 1:
                self.flags.append(Paired(model.bool_var(name), operator.itemgetter(place)))
                continue
            if kind < 0.75:
                lo = rng.choice([0, 0, 0, 1, -1, -2, -4])
                variable = model.int_var(name, lo, lo + size - 1)
            else:
                spread = rng.choice([1, 1, 1, 25, 3000, 2**61 if self.huge else 1])
                spread = self.scale or spread
                values = [rng.randint(-4, 6) * rng.choice([1, spread]) for _ in range(size)]
                variable = model.int_var(name, values=values)
            self.numbers.append(Paired(variable, operator.itemgetter(place)))
        return list(itertools.product(*(v.domain for v in model.variables[first:])))

    def _constrain(self, assignments: list[tuple[int, ...]]) -> list[tuple[int, ...]]:
        """Most random conditions are never true, or always, so try a few for a better one."""
        for _ in range(self.rng.choice([1, 5, 5, 5])):
            condition = self.condition(self.rng.choice([1, 1, 2, 2, 3]))
            kept = [values for values in assignments if condition.plain(values)]
            if 0 < len(kept) < len(assignments):
                break
        self.model.add(condition.expr)
        return kept

    def _aim(self, assignments: list[tuple[int, ...]]) -> list[tuple[int, ...]]:
        """One objective; or now and then several, or preferences, or both."""
        rng, sign = self.rng, self.rng.choice([1, -1])
        objectives = [self.term(2) for _ in range(rng.choice([0, 1, 1, 1, 1, 2, 3]))]
        if objectives:
            (self.model.minimize if sign > 0 else self.model.maximize)(*listed(objectives).expr)
        wishes = rng.randint(1, 4) if not objectives or rng.random() < 0.2 else 0
        weighted = [(self.condition(1), rng.choice([0, 1, 1, 2, 5])) for _ in range(wishes)]
        for wish, weight in weighted:
            self.model.prefer(wish.expr, weight)
        costs = {}
        for values in assignments:
            with contextlib.suppress(ArithmeticError):
                penalty = sum(weight for wish, weight in weighted if not wish.plain(values))
                costs[values] = [*(sign * each.plain(values) for each in objectives), penalty]
        least = min(costs.values(), default=None)
        return [values for values, cost in costs.items() if cost == least]

    def _globals(self, depth: int) -> list[Callable[[], Paired]]:
        return [*super()._globals(depth), *[lambda: self._example(depth)] * 2]

    def _example(self, depth: int) -> Paired:
        """Any constraint, even one that is not listed above, held to its own `meaning`."""
        function, arguments, _ = self.rng.choice([e for e in EXAMPLES if isinstance(e[2], bool)])
        operands: list[Paired] = []

        def draw(value: int) -> Any:
            operands.append(self.condition(depth) if isinstance(value, bool) else self.term(depth))
            return operands[-1].expr

        def plain(values: Sequence[int]) -> Any:
            known = iter([operand.plain(values) for operand in operands])
            numbers = with_terms_replaced(function, arguments, lambda old: type(old)(next(known)))
            return Program([function(*numbers)], []).holds([])

        return Paired(function(*with_terms_replaced(function, arguments, draw)), plain)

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
from ..core.expressions import as_term
from . import meanings
from .constraints import RandomConstraints
from .enumerations import named_variable, on_names
from .examples import with_terms_replaced
from .graphs import RandomRoute, on_a_subgraph
from .paired import Paired, apply, call, chosen, fixed, listed

_MOST_CANDIDATES = 400
_MOST_BESIDE_A_ROUTE = 6
_ARITHMETIC = [operator.add, operator.sub, operator.mul, operator.floordiv, operator.mod]
_COMPARISONS = [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge]


class Case:
    """A random model. `expected` holds its solutions, or its optimal ones, by plain Python."""

    def __init__(self, seed: int) -> None:
        self.rng = rng = random.Random(seed)
        self.model = u.Model()
        self.numbers: list[Paired] = []
        self.flags: list[Paired] = []
        self.shared: list[Paired] = []
        self.named: list[Paired] = []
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

    def constant(self) -> Paired:
        value = self.rng.randint(-3, 5)
        if self.huge and self.rng.random() < 0.4:
            value += self.rng.choice([2**31, -(2**32), 2**53, 2**62, -(2**63), 10**25])
        elif self.scale and self.rng.random() < 0.6:
            value += self.scale * self.rng.randint(-2, 2)
        return Paired(as_term(value), lambda _: value)

    def terms(self, depth: int, count: int | None = None) -> Paired:
        count = self.rng.choice([0, 1, 2, 2, 3, 3, 4, 5]) if count is None else count
        if count <= len(self.numbers) and self.rng.random() < 0.5:
            return listed(self.rng.sample(self.numbers, count))
        return listed([self.term(depth) for _ in range(count)])

    def term(self, depth: int) -> Paired:
        rng = self.rng
        if depth <= 0 or rng.random() < 0.3:
            leaves = (
                self.shared if self.shared and rng.random() < 0.15 else self.numbers + self.flags
            )
            return rng.choice(leaves) if rng.random() < 0.8 else self.constant()
        try:
            self.shared.append(rng.choice(self._compound_terms(depth - 1))())
        except u.ModelError:  # Past the limit on a number's size.
            return self.constant()
        return self.shared[-1]

    def _compound_terms(self, depth: int) -> list[Callable[[], Paired]]:
        rng = self.rng

        def binary(combine: Any) -> Callable[[], Paired]:
            return lambda: apply(combine, combine, self.term(depth), self.term(depth))

        def some() -> Paired:
            return self.terms(depth, rng.randint(1, 4))

        def power() -> Paired:
            exponent = self.term(depth)
            small = exponent if exponent.expr.hi <= 6 else fixed(rng.randint(-1, 4))
            return apply(operator.pow, meanings.power, self.term(depth), small)

        def spelt(digits: Sequence[int]) -> int:
            return sum(digit * 10**place for place, digit in enumerate(reversed(digits)))

        return [
            *map(binary, [operator.add, *_ARITHMETIC]),
            power,
            lambda: call(u.element, self.terms(depth), self.term(depth)),
            lambda: chosen(self.condition(depth), self.term(depth), self.term(depth)),
            lambda: apply(operator.mul, operator.mul, self.constant(), self.term(depth)),
            lambda: apply(operator.neg, operator.neg, self.term(depth)),
            lambda: apply(abs, abs, self.term(depth)),
            lambda: apply(sum, sum, some()),
            lambda: apply(u.minimum, min, some()),
            lambda: apply(u.maximum, max, some()),
            lambda: apply(u.count_of, list.count, self.terms(depth), self.term(depth)),
            lambda: apply(u.count_distinct, lambda xs: len(set(xs)), self.terms(depth)),
            lambda: apply(u.number, spelt, self.terms(depth)),
            lambda: self.condition(depth),
            lambda: on_a_subgraph(self, "component_size"),
        ]

    def condition(self, depth: int) -> Paired:
        rng, roll = self.rng, self.rng.random()
        if self.named and rng.random() < 0.5:
            return on_names(rng, self.named, self.condition(0))
        if depth <= 0 and self.flags and roll < 0.4:
            return rng.choice(self.flags)
        if depth <= 0 or roll < 0.35:
            compare = rng.choice(_COMPARISONS)
            paired = apply(compare, compare, self.term(depth), self.term(depth - rng.randint(0, 1)))
        elif roll < 0.6:
            paired = self._logical(depth - 1)
        else:
            paired = self._global(depth - 1)
        return Paired(paired.expr, lambda values: bool(paired.value(values)))  # False if undefined.

    def _logical(self, depth: int) -> Paired:
        kind = self.rng.randrange(8)
        if kind == 0:
            return apply(operator.invert, operator.not_, self.condition(depth))
        if kind <= 2:
            several = listed([self.condition(depth) for _ in range(self.rng.randint(0, 3))])
            return apply(*((u.all_of, all) if kind == 1 else (u.any_of, any)), several)
        combine: Any = [operator.and_, operator.or_, operator.xor, operator.eq, u.implies][kind - 3]
        plain = operator.le if combine is u.implies else combine
        return apply(combine, plain, self.condition(depth), self.condition(depth))

    def _global(self, depth: int) -> Paired:
        rng = self.rng
        makers: list[Callable[[], Paired]] = [
            *RandomConstraints(self, depth).makers,
            lambda: on_a_subgraph(self, rng.choice(["connected", "acyclic", "tree"])),
            lambda: on_a_subgraph(self, rng.choice(["connected", "component_sizes"])),
            lambda: self._example(depth),
            lambda: self._example(depth),
        ]
        return rng.choice(makers)()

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

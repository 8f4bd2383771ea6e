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
from .paired import COMPARISONS, Paired, apply, decided, fixed, listed
from .tilings import RandomTiling
from .words import word_values

_MOST_CANDIDATES = 400
#: So many that a back end is given a word's bits in place of the word.
_MANY_VALUES = 258


class Case(RandomExpressions):
    """A random model. `expected` holds its solutions, or its optimal ones, by plain Python."""

    def __init__(self, seed: int) -> None:
        super().__init__(rng := random.Random(seed))
        self.model = u.Model()
        self.has_names = seed % 10 == 7
        self.huge = rng.random() < 0.12
        # Numbers that fit in a machine word, though their products may not.
        self.scale = 2 ** rng.randint(16, 44) + rng.randint(-1, 1) if seed % 10 == 9 else 0
        kind = RandomRoute if seed % 10 == 4 else RandomTiling if seed % 20 == 6 else None
        self.structure = kind and kind(rng, self.model)
        assignments = self._declare_all()
        for _ in range(rng.choice([1, 1, 2, 2, 3, 4])):
            assignments = self._constrain(assignments)
        #: The best value of each objective, if there are any.
        self.optimum: list[Any] = []
        if rng.random() < (0.4 if self.has_bits or self.has_fractions else 0.25):
            assignments = self._aim(assignments)
        self.expected = set(assignments)
        variables = self.model.variables
        self.over = (
            rng.sample(variables, rng.randrange(len(variables))) if rng.random() < 0.25 else None
        )

    def _declare_all(self) -> list[tuple[int, ...]]:
        if self.structure:
            size = math.prod(each.domain.size for each in self.model.variables)
            others = self._declare(6 if size < 1000 else 2)
            self.structure.ask_at(self.term(0))
            self.numbers += self.structure.numbers
            self.flags += self.structure.flags
            return [(*own, *rest) for own in self.structure.values for rest in others]
        if self.has_bits and self.rng.random() < 0.3:
            wide = self.model.int_var("x0", values=word_values(self.rng, _MANY_VALUES))
            self.numbers += [Paired(wide, operator.itemgetter(0))] * 2
            return [(x, *rest) for rest in self._declare(2) for x in wide.domain]
        return self._declare(_MOST_CANDIDATES)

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
            if self.has_bits and rng.random() < 0.3:
                variable = model.int_var(name, values=word_values(rng, size))
            elif kind < 0.75:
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
            depth = self.rng.choice([1, 1, 2, 2, 3])
            if (self.has_bits or self.has_fractions) and assignments and self.rng.random() < 0.4:
                condition = self._reached(self.rng.choice(assignments), depth)
            else:
                condition = self.condition(depth)
            kept = [values for values in assignments if condition.plain(values)]
            if 0 < len(kept) < len(assignments):
                break
        self.model.add(condition.expr)
        return kept

    def _reached(self, values: tuple[int, ...], depth: int) -> Paired:
        """A word or a fraction is compared with a value that it takes, as chance would not."""
        term, compare = self._quantity(depth + 1), self.rng.choice([operator.eq, *COMPARISONS])
        try:
            test = decided(apply(compare, compare, term, fixed(term.plain(values))))
        except ArithmeticError:
            return self.condition(depth)
        return apply(operator.invert, operator.not_, test) if self.rng.random() < 0.3 else test

    def _quantity(self, depth: int) -> Paired:
        if self.has_fractions and self.rng.random() < 0.8:
            return self.fractions.fraction(depth // 2)
        return self.term(depth)

    def _aim(self, assignments: list[tuple[int, ...]]) -> list[tuple[int, ...]]:
        """One objective; or now and then several, or preferences, or both."""
        rng, sign = self.rng, self.rng.choice([1, -1])
        objectives = [self._quantity(2) for _ in range(rng.choice([0, 1, 1, 1, 1, 2, 3]))]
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
        if least:
            self.optimum = [sign * cost for cost in least[:-1]] + least[-1:] * bool(weighted)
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

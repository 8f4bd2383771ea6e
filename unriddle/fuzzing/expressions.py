"""Random terms and conditions over every operator and constraint, each beside its plain meaning."""

from __future__ import annotations

import math
import operator
import random
from collections.abc import Callable, Sequence
from typing import Any

import unriddle as u

from ..core.expressions import as_term
from . import meanings
from .arrays import on_an_array
from .constraints import RandomConstraints
from .enumerations import on_names
from .graphs import on_a_subgraph
from .paired import COMPARISONS, Paired, apply, call, chosen, decided, fixed, listed
from .patterns import on_a_pattern
from .rationals import RandomFractions
from .words import on_bits, word

_ARITHMETIC = [operator.add, operator.sub, operator.mul, operator.floordiv, operator.mod]


class RandomExpressions:
    """Their leaves are constants, and the variables in `numbers`, `flags` and `named`."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.numbers: list[Paired] = []
        self.flags: list[Paired] = []
        self.named: list[Paired] = []
        self.shared: list[Paired] = []
        self.huge, self.scale = False, 0
        # Most have neither, since bits change how arithmetic is lowered, and fractions enlarge it.
        self.has_bits, self.has_fractions = rng.random() < 0.2, rng.random() < 0.15
        self.fractions = RandomFractions(self)

    def constant(self) -> Paired:
        value = self.rng.randint(-3, 5)
        if self.huge and self.rng.random() < 0.4:
            value += self.rng.choice([2**31, -(2**32), 2**53, 2**62, -(2**63), 10**25])
        elif self.scale and self.rng.random() < 0.6:
            value += self.scale * self.rng.randint(-2, 2)
        elif self.has_bits and self.rng.random() < 0.4:
            value = word(self.rng)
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

    def narrow(self, depth: int, most: float = math.inf) -> Paired:
        """A term that is no wide word, for what would then take too many gates to try quickly."""
        term = self.term(depth)
        if max(-term.expr.lo, term.expr.hi) > (2**12 if self.has_bits else most):
            return apply(operator.mod, operator.mod, term, fixed(self.rng.choice([16, -512, 1024])))
        return term

    def _compound_terms(self, depth: int) -> list[Callable[[], Paired]]:
        rng = self.rng

        def binary(combine: Any) -> Callable[[], Paired]:
            return lambda: apply(combine, combine, self.term(depth), self.term(depth))

        def some() -> Paired:
            return self.terms(depth, rng.randint(1, 4))

        def power() -> Paired:
            exponent = self.term(depth)
            small = exponent if exponent.expr.hi <= 6 else fixed(rng.randint(-1, 4))
            base = self.term if small is not exponent and small.expr < 3 else self.narrow
            return apply(operator.pow, meanings.power, base(depth), small)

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
            lambda: apply(u.gcd, math.gcd, self.narrow(depth, 2**18), self.narrow(depth, 2**18)),
            lambda: on_an_array(self, depth),
            *on_bits(self, depth) * 4 * self.has_bits,
            *[lambda: self.fractions.term(depth)] * 4 * self.has_fractions,
        ]

    def condition(self, depth: int) -> Paired:
        rng, roll = self.rng, self.rng.random()
        if self.named and rng.random() < 0.5:
            return on_names(rng, self.named, self.condition(0))
        if depth <= 0 and self.flags and roll < 0.4:
            return rng.choice(self.flags)
        if depth > 0 and self.has_fractions and rng.random() < 0.5:
            paired = self.fractions.condition(depth - 1)
        elif depth <= 0 or roll < 0.35:
            compare = rng.choice(COMPARISONS)
            paired = apply(compare, compare, self.term(depth), self.term(depth - rng.randint(0, 1)))
        elif roll < 0.6:
            paired = self._logical(depth - 1)
        else:
            paired = rng.choice(self._globals(depth - 1))()
        return decided(paired)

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

    def _globals(self, depth: int) -> list[Callable[[], Paired]]:
        rng = self.rng
        return [
            *RandomConstraints(self, depth).makers,
            lambda: on_a_subgraph(self, rng.choice(["connected", "acyclic", "tree"])),
            lambda: on_a_subgraph(self, rng.choice(["connected", "component_sizes"])),
            *[lambda: on_a_pattern(self, self.named, depth)] * (2 + 8 * bool(self.named)),
        ]

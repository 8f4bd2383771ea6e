"""The greatest common divisor."""

# mypy: disable-error-code="overload-overlap"

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, overload

from ..core.arithmetic import IfThenElse, Sum
from ..core.arrays import Array
from ..core.conditions import And
from ..core.decomposition import TermDecomposition, auxiliary
from ..core.expressions import Constant, Expr, Term, as_term
from ..core.numbers import Bounds
from ..core.types import Terms
from .base import examples
from .bits import folded
from .selection import maximum
from .tables import one_of

# With so few, each divisor gets a condition, which rules out values as Euclid's method cannot.
_FEW_DIVISORS = 300
_FEW_VALUES = 2000
_LARGEST_FACTORED = 2**64


class Gcd(Expr):
    function = "gcd"

    def meaning(self, values: Sequence[int]) -> int:
        return math.gcd(*values)

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        if all(lo == hi for lo, hi in ranges):
            return (value := self.meaning([lo for lo, _ in ranges])), value
        if nonzero := [max(-lo, hi) for lo, hi in ranges if not lo <= 0 <= hi]:
            return 1, min(nonzero)
        return 0, max(max(-lo, hi) for lo, hi in ranges)

    def spell(self, args: Sequence[str]) -> str:
        return f"gcd({', '.join(args)})"

    def decompose(self) -> Expr | TermDecomposition:
        a, b = self.args
        for term, other in (a, b), (b, a):
            if term.lo == term.hi and 0 < abs(term.lo) <= _LARGEST_FACTORED:
                return _by_primes(abs(term.lo), other)
        if self.hi > _FEW_DIVISORS:
            return self._by_euclid()
        common = (d * (_divides(d, a) & _divides(d, b)) for d in range(2, self.hi + 1))
        greatest = maximum([1, *common])
        return greatest if self.lo else IfThenElse([(a == 0) & (b == 0), Constant(0), greatest])

    def _by_euclid(self) -> TermDecomposition:
        """The last remainder before 0. They shrink as Fibonacci's numbers grow, or faster."""
        rests = sorted(map(abs, self.args), key=lambda term: -term.hi)
        largest, definitions, before, fibonacci = rests[1].hi, [], 1, 1
        while rests[-1].hi:
            rests.append(auxiliary(0, largest // fibonacci))
            definitions.append(rests[-1] == rests[-3] % maximum([rests[-2], 1]))
            before, fibonacci = fibonacci, before + fibonacci
        last = [IfThenElse([after == 0, rest, Constant(0)]) for rest, after in pairwise(rests)]
        result = auxiliary(self.lo, self.hi)
        definitions.append(result == Sum(last, [1] * len(last)))
        definitions += [term % maximum([result, 1]) == 0 for term in self.args]  # To go backwards.
        return TermDecomposition(result, And(definitions))


def _by_primes(number: int, term: Expr) -> Expr:
    """The product, for each prime in the number, of its highest power that divides both."""
    from flint import fmpz  # Late: slow to import.

    factors = [
        1 + sum((p**k - p ** (k - 1)) * _divides(p**k, term) for k in range(1, exponent + 1))
        for p, exponent in ((int(prime), times) for prime, times in fmpz(number).factor())
    ]
    return as_term(math.prod(factors))


def _divides(divisor: int, term: Expr) -> Expr:
    if term.hi - term.lo > _FEW_VALUES:
        return term % divisor == 0
    return one_of(term, range(term.lo + -term.lo % divisor, term.hi + 1, divisor))


@overload
def gcd(a: Terms) -> Expr: ...
@overload
def gcd(a: Term, *others: Term) -> Expr: ...
@overload
def gcd(a: Term | Terms, *others: Term | Terms) -> Array: ...
@examples(((4, 6), 2), ((-3, 0), 3), ((0, 0), 0))
def gcd(a: Term | Terms, *others: Term | Terms) -> Any:
    """The term for the greatest common divisor: `math.gcd`. It is never negative.

    Args:
        a, others: Two or more terms, or one list of them. Several arrays are taken item by item.

    >>> from unriddle import Model, count, gcd
    >>> model = Model()
    >>> model.add(gcd(model.int_var("x", 1, 360), 360) == 1)
    >>> count(model)
    96
    """
    return folded(Gcd, [a, *others])

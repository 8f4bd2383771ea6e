"""Helps a search with a sum of fractions, by adding it up to so many places as well.

Multiplied out, 1/x + 1/y + 1/z == 1 has each variable on both sides, so their bounds tell a solver
next to nothing. K // x + K // y + K // z has each once, and falls short of K by less than 3.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import ClassVar

from .arithmetic import Sum
from .conditions import And
from .expressions import Condition, Constant, Expr
from .ratios import Ratio

# Its numbers are as large as the comparison's, within these, so that no back end declines for them.
_LEAST_ROOM, _MOST_ROOM = 2**22, 2**56
_FINEST = 2**30


class Estimated(Condition):
    """A comparison, and what follows from it. Only the comparison is printed."""

    function: ClassVar[str] = "all_of"

    def meaning(self, values: Sequence[int]) -> bool:
        return all(values)

    def decompose(self) -> Expr:
        return And(self.args)


def estimated(exact: Expr, symbol: str, addends: Collection[Ratio]) -> Expr:
    """`exact` compares the sum of the addends with 0."""
    room = min(max(_LEAST_ROOM, *map(_size, exact.args)), _MOST_ROOM)
    needed = sum(max(_size(each.top), 1) * _size(each.denominator) for each in addends)
    if len(addends) < 3 or symbol == "!=" or (unit := min(room // max(needed, 1), _FINEST)) < 2:
        return exact
    floors = [each.times(Ratio(Constant(unit))).floor() for each in addends]
    low = Sum(floors, [1] * len(floors))
    at_most, at_least = low <= 0, low > -len(floors)
    implied = [at_most] if "<" in symbol else [at_least] if ">" in symbol else [at_most, at_least]
    return Estimated([exact, *implied])


def _size(term: Expr) -> int:
    return max(-term.lo, term.hi)

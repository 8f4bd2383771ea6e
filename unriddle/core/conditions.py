"""The conditions that Python's operators build: comparisons, and logic."""

from __future__ import annotations

import operator
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, ClassVar, Final, final

from mypy_extensions import mypyc_attr

from ..runtime.errors import ModelError
from .expressions import BINARY, UNARY, Condition, Expr, as_condition
from .numbers import Bounds

RELATIONS: Final[dict[str, Callable[[int, int], bool]]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
}
_FOR_NUMBERS: Final = {
    "&": "x != 0 to test a number, or bit_and(x, y) for their bits",
    "|": "x != 0 to test a number, or bit_or(x, y) for their bits",
    "^": "x ** 2 for a power, or bit_xor(x, y) for their bits",
    "~": "x != 0 to test a number, or -x - 1 to flip its bits",
}


@final
@mypyc_attr(serializable=True)
class Comparison(Condition):
    _fields: ClassVar[tuple[str, ...]] = (*Expr._fields, "relation", "mirrored")
    #: Whether it was written with > or >=, which matters only when it is printed.
    mirrored: bool = False

    def __init__(self, left: Expr, relation: str, right: Expr) -> None:
        self.args, self.relation = (left, right), relation
        self.total, self.lo, self.hi = True, 0, 1

    def _parameters(self) -> Hashable:
        return (self.relation,)

    def meaning(self, values: Sequence[int]) -> bool:
        return RELATIONS[self.relation](values[0], values[1])

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        (lo, hi), (other_lo, other_hi) = ranges
        if self.relation in ("<", "<="):
            return int(self.meaning((hi, other_lo))), int(self.meaning((lo, other_hi)))
        surely, possibly = lo == hi == other_lo == other_hi, lo <= other_hi and other_lo <= hi
        return (int(surely), int(possibly)) if self.relation == "==" else (1 - possibly, 1 - surely)

    def spell(self, args: Sequence[str]) -> str:
        return f"({args[0]} {self.relation} {args[1]})"


@final
@mypyc_attr(serializable=True)
class Not(Condition):
    def meaning(self, values: Sequence[int]) -> bool:
        return not values[0]

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        return 1 - ranges[0][1], 1 - ranges[0][0]

    def spell(self, args: Sequence[str]) -> str:
        return f"(~{args[0]})"


@final
@mypyc_attr(serializable=True)
class And(Condition):
    function: ClassVar[str] = "all_of"

    def meaning(self, values: Sequence[int]) -> bool:
        return all(values)

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        return int(all(lo for lo, _ in ranges)), int(all(hi for _, hi in ranges))


@final
@mypyc_attr(serializable=True)
class Or(Condition):
    function: ClassVar[str] = "any_of"

    def meaning(self, values: Sequence[int]) -> bool:
        return any(values)

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        return int(any(lo for lo, _ in ranges)), int(any(hi for _, hi in ranges))


@final
@mypyc_attr(serializable=True)
class Indicator(Condition):
    """Stands as an operand for a user's constraint that has its own `lo`, `hi` or `total`."""

    def meaning(self, values: Sequence[int]) -> bool:
        return bool(values[0])

    def decompose(self) -> Any:
        return And(self.args)

    def with_args(self, args: Iterable[Any]) -> Expr:
        return Indicator(args)

    def spell(self, args: Sequence[str]) -> str:
        return args[0]


def _logical(symbol: str, operand: Expr) -> Expr:
    if not operand.boolean:
        raise ModelError(
            f"{symbol} works on conditions, and {operand!r} is a number. Put each comparison "
            f"in parentheses, as in (x == 1) & ~(y == 2), and write {_FOR_NUMBERS[symbol]}"
        )
    return as_condition(operand, symbol)


def _mirrored(comparison: Comparison) -> Comparison:
    comparison.mirrored = True
    return comparison


UNARY["~"] = lambda operand: Not((_logical("~", operand),))
BINARY["&"] = lambda left, right: And((_logical("&", left), _logical("&", right)))
BINARY["|"] = lambda left, right: Or((_logical("|", left), _logical("|", right)))
BINARY["^"] = lambda left, right: Comparison(_logical("^", left), "!=", _logical("^", right))
BINARY["=="] = lambda left, right: Comparison(left, "==", right)
BINARY["!="] = lambda left, right: Comparison(left, "!=", right)
BINARY["<"] = lambda left, right: Comparison(left, "<", right)
BINARY["<="] = lambda left, right: Comparison(left, "<=", right)
BINARY[">"] = lambda left, right: _mirrored(Comparison(right, "<", left))
BINARY[">="] = lambda left, right: _mirrored(Comparison(right, "<=", left))

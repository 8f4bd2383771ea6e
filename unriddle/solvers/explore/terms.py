"""Terms in a normal form, which simplify themselves as their variables are given values.

Unlike the model's expressions, each is defined everywhere, and two that are alike are one object.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from typing import Any, Final, final

from ...core.numbers import bitwise_bounds, product_bounds, quotient_bounds, remainder_bounds
from ...runtime.errors import Declined
from .layout import Layout, is_single

CONSTANT: Final = 0
VARIABLE: Final = 1  # `numbers` has its index.
SUM: Final = 2  # `numbers` has the weights, and then a constant.
WITHIN: Final = 3  # Whether its operand lies between the two `numbers`.
ALL: Final = 4
ANY: Final = 5
MINIMUM: Final = 6
MAXIMUM: Final = 7
ELEMENT: Final = 8  # An index that is out of range picks the first item.
PRODUCT: Final = 9
QUOTIENT: Final = 10  # This and the next are 0 for a divisor of 0.
REMAINDER: Final = 11
BIT_AND: Final = 12
BIT_OR: Final = 13
BIT_XOR: Final = 14
CALL: Final = 15  # `function` gives its value, which lies between the two `numbers`.

_DEEPEST: Final = 250


@final
class Term:
    """`scope` is the set of its variables, as bits.

    `indices` has those that must be known before its elements and calls can be worked out.
    """

    def __init__(
        self, serial: int, kind: int, args: list[Term], numbers: list[int], function: Any
    ) -> None:
        self.serial, self.kind, self.args = serial, kind, args
        self.numbers, self.function = numbers, function
        self.lo = self.hi = self.scope = self.indices = self.depth = 0
        self.table: list[int] = []
        for arg in args:
            self.scope |= arg.scope
            self.indices |= arg.indices
            self.depth = max(self.depth, arg.depth + 1)
        if kind == ELEMENT and args[0].hi > 1 and not is_single(self.scope):
            self.indices |= args[0].scope
        elif kind == CALL and not is_single(self.scope):
            self.indices = self.scope

    @property
    def variable(self) -> int:
        """The index of its only variable."""
        return self.scope.bit_length() - 1

    def value(self, operands: list[int]) -> int:
        kind, numbers = self.kind, self.numbers
        if kind == CONSTANT:
            return self.lo
        if kind == SUM:
            total = numbers[-1]
            for place, operand in enumerate(operands):
                total += numbers[place] * operand
            return total
        if kind == WITHIN:
            return int(numbers[0] <= operands[0] <= numbers[1])
        if kind in (ALL, MINIMUM):
            return min(operands)
        if kind in (ANY, MAXIMUM):
            return max(operands)
        if kind == ELEMENT:
            return operands[operands[0] + 1 if 0 <= operands[0] < len(operands) - 1 else 1]
        if kind == PRODUCT:
            return operands[0] * operands[1]
        if kind == CALL:
            return int(self.function(operands))
        if kind in (BIT_AND, BIT_OR, BIT_XOR):
            a, b = operands
            return a & b if kind == BIT_AND else a | b if kind == BIT_OR else a ^ b
        if not operands[1]:
            return 0
        return operands[0] // operands[1] if kind == QUOTIENT else operands[0] % operands[1]

    def bounds(self) -> tuple[int, int]:
        kind, args, numbers = self.kind, self.args, self.numbers
        if kind in (CONSTANT, CALL):
            return numbers[0], numbers[-1]
        if kind == SUM:
            lo = hi = numbers[-1]
            for place, arg in enumerate(args):
                lo += numbers[place] * (arg.lo if numbers[place] > 0 else arg.hi)
                hi += numbers[place] * (arg.hi if numbers[place] > 0 else arg.lo)
            return lo, hi
        if kind in (WITHIN, ALL, ANY):
            return 0, 1
        if kind in (MINIMUM, MAXIMUM):
            return self.value([arg.lo for arg in args]), self.value([arg.hi for arg in args])
        if kind == ELEMENT:
            return min([arg.lo for arg in args[1:]]), max([arg.hi for arg in args[1:]])
        left, right = (args[0].lo, args[0].hi), (args[1].lo, args[1].hi)
        if kind == PRODUCT:
            return product_bounds(left, right)
        if kind in (BIT_AND, BIT_OR, BIT_XOR):
            return bitwise_bounds(left, right, kind == BIT_AND)
        lo, hi = (quotient_bounds if kind == QUOTIENT else remainder_bounds)(left, right)
        return min(lo, 0), max(hi, 0)


@final
class Terms:
    """It makes every term of one space."""

    def __init__(self, layout: Layout) -> None:
        self.layout, self.fields = layout, layout.fields
        self._made: dict[object, Term] = {}
        self.false, self.true = self.constant(0), self.constant(1)

    def constant(self, value: int) -> Term:
        return self._made.get(value) or self._new(value, CONSTANT, [], [value], None)

    def variable(self, index: int) -> Term:
        domain = self.fields[index].domain
        if domain.size == 1:
            return self.constant(domain.lo)
        if (term := self._made.get((index,))) is None:
            self._made[index,] = term = Term(len(self._made), VARIABLE, [], [index], None)
            term.lo, term.hi, term.scope = domain.lo, domain.hi, 1 << index
            term.table = self.fields[index].values
        return term

    def sum(self, args: list[Term], weights: list[int], constant: int) -> Term:
        merged: dict[Term, int] = {}
        for arg, weight in zip(args, weights):  # noqa: B905 (the weights may have a constant)
            if arg.kind == CONSTANT:
                constant += weight * arg.lo
            elif arg.kind == SUM:
                constant += weight * arg.numbers[-1]
                for place, inner in enumerate(arg.args):
                    merged[inner] = merged.get(inner, 0) + weight * arg.numbers[place]
            else:
                merged[arg] = merged.get(arg, 0) + weight
        kept = _in_order([arg for arg, weight in merged.items() if weight])
        if len(kept) == 1 and merged[kept[0]] == 1 and not constant:
            return kept[0]
        return self._term(SUM, kept, [*[merged[arg] for arg in kept], constant], None)

    def within(self, term: Term, lo: int, hi: int) -> Term:
        lo, hi = max(lo, term.lo), min(hi, term.hi)
        if lo > hi or (lo == term.lo and hi == term.hi):
            return self.false if lo > hi else self.true
        if term.kind == SUM:
            return self._sum_within(term, lo, hi)
        if lo == hi == term.hi == 1 and term.lo == 0:
            return term
        if term.kind in (ALL, ANY):
            return self.joined(
                ANY if term.kind == ALL else ALL, [self.negated(arg) for arg in term.args]
            )
        if (
            term.kind == WITHIN
            and term.args[0].hi == 1
            and term.numbers == [0, 0]
            and not term.args[0].lo
        ):
            return term.args[0]
        return self._term(WITHIN, [term], [lo, hi], None)

    def negated(self, condition: Term) -> Term:
        return self.within(condition, 0, 0)

    def joined(self, kind: int, args: list[Term]) -> Term:
        """ALL or ANY of some conditions."""
        neutral, kept = self.true if kind == ALL else self.false, dict[Term, None]()
        for arg in args:
            if arg.kind == CONSTANT and arg is not neutral:
                return arg
            if arg.kind == kind:
                kept.update(dict.fromkeys(arg.args))
            elif arg is not neutral:
                kept[arg] = None
        if len(kept) < 2:
            return next(iter(kept), neutral)
        return self._term(kind, _in_order(list(kept)), [], None)

    def make(self, kind: int, args: list[Term], numbers: list[int], function: Any) -> Term:
        """A term of any kind that has operands."""
        if kind == SUM:
            return self.sum(args, numbers, numbers[-1])
        if kind == WITHIN:
            return self.within(args[0], numbers[0], numbers[1])
        if kind in (ALL, ANY):
            return self.joined(kind, args)
        if kind == ELEMENT and args[0].kind == CONSTANT:
            return _item(args, args[0].lo)
        is_unordered = kind in (MINIMUM, MAXIMUM, PRODUCT, BIT_AND, BIT_OR, BIT_XOR)
        return self._term(kind, _in_order(args) if is_unordered else args, numbers, function)

    def table_of(self, term: Term) -> list[int]:
        """For a term of one small variable, its value at each code."""
        if not term.table:
            size = self.fields[term.variable].size
            columns = [self.table_of(arg) if arg.scope else [arg.lo] * size for arg in term.args]
            term.table = [term.value([each[code] for each in columns]) for code in range(size)]
        return term.table

    def codes_where(self, condition: Term) -> int:
        """For a condition on one small variable, the set of codes at which it holds."""
        if condition.kind == WITHIN and condition.args[0].kind == VARIABLE:  # Most are.
            values, (lo, hi) = condition.args[0].table, condition.numbers
            return (1 << bisect_right(values, hi)) - (1 << bisect_left(values, lo))
        return sum([1 << code for code, truth in enumerate(self.table_of(condition)) if truth])

    def code_of(self, value: Term, variable: int) -> Term:
        """That of one of the variable's values. A small variable's skip the holes in its domain."""
        field = self.fields[variable]
        spans = field.domain.intervals if field.is_small else ()
        beyond = [self.within(value, lo, value.hi) for lo, _ in spans[1:]]
        holes = [spans[place][1] + 1 - lo for place, (lo, _) in enumerate(spans[1:])]
        return self.sum([value, *beyond], [1, *holes], -field.domain.lo)

    def ways(self, tests: dict[int, int], variables: list[int]) -> int:
        """To give these variables codes that pass the tests. It is 0 if any is not small."""
        ways = 1
        for variable in variables:
            ways *= tests.get(variable, self.fields[variable].everything).bit_count()
        return ways

    def can_tabulate(self, term: Term) -> bool:
        return is_single(term.scope) and self.fields[term.variable].is_small

    def _sum_within(self, term: Term, lo: int, hi: int) -> Term:
        args, weights, constant = term.args, term.numbers[:-1], term.numbers[-1]
        if lo == hi and lo in (term.lo, term.hi):  # Every part must be at one end of its range.
            ends = [x.lo if (w > 0) == (lo == term.lo) else x.hi for x, w in zip(args, weights)]  # noqa: B905
            return self.joined(ALL, [self.within(x, end, end) for x, end in zip(args, ends)])  # noqa: B905
        lo, hi = lo - constant, hi - constant
        if weights[0] < 0:
            weights, lo, hi = [-weight for weight in weights], -hi, -lo
        if len(args) == 1:
            return self.within(args[0], -(-lo // weights[0]), hi // weights[0])
        return self._term(WITHIN, [self.sum(args, weights, 0)], [lo, hi], None)

    def _term(self, kind: int, args: list[Term], numbers: list[int], function: Any) -> Term:
        key = kind, function, tuple([arg.serial for arg in args]), tuple(numbers)
        return self._made.get(key) or self._new(key, kind, args, numbers, function)

    def _new(
        self, key: object, kind: int, args: list[Term], numbers: list[int], function: Any
    ) -> Term:
        term = Term(len(self._made), kind, args, numbers, function)
        if term.depth > _DEEPEST:
            raise Declined(f"an expression is nested over {_DEEPEST} deep")
        if kind != CONSTANT and not term.scope:
            term = self.constant(term.value([arg.lo for arg in args]))
        else:
            term.lo, term.hi = term.bounds()
            term = self.constant(term.lo) if kind != CONSTANT and term.lo == term.hi else term
        self._made[key] = term
        return term


@final
class Substitution:
    """Puts terms in place of some variables."""

    def __init__(self, terms: Terms, replacements: dict[int, Term]) -> None:
        self.terms, self.replacements, self.scope = terms, replacements, 0
        for index in replacements:
            self.scope |= 1 << index
        self._done: dict[int, Term] = {}

    def of(self, term: Term) -> Term:
        if not term.scope & self.scope:
            return term
        if term.kind == VARIABLE:
            return self.replacements[term.numbers[0]]
        if (done := self._done.get(term.serial)) is None:
            if term.kind == ELEMENT and (index := self.of(term.args[0])).kind == CONSTANT:
                done = self.of(_item(term.args, index.lo))  # The other items need no work.
            else:
                args = [self.of(arg) for arg in term.args]
                done = self.terms.make(term.kind, args, term.numbers, term.function)
            self._done[term.serial] = done
        return done


def conjuncts_of(condition: Term) -> list[Term]:
    return condition.args if condition.kind == ALL else [condition]


def _item(args: list[Term], index: int) -> Term:
    return args[index + 1 if 0 <= index < len(args) - 1 else 1]


def _serial(term: Term) -> int:
    return term.serial


def _in_order(terms: list[Term]) -> list[Term]:
    if len(terms) == 2:  # Most are, and sorting is slow to set up.
        return terms if terms[0].serial < terms[1].serial else [terms[1], terms[0]]
    return sorted(terms, key=_serial) if len(terms) > 2 else terms

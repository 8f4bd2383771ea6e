"""Constraints given by listing what is allowed."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any, overload

from ..core.codes import names_in, spelt_value, spelt_values
from ..core.conditions import And, Or
from ..core.declarations import as_domain
from ..core.domain import Domain
from ..core.enumerations import (
    Comparable,
    Comparables,
    EnumArray,
    EnumTerm,
    Numbering,
    numbering_of,
)
from ..core.expressions import Expr, Term, as_term
from ..core.iterables import items_of
from ..core.numbers import Bounds, whole
from ..core.operands import flattened, leaves_of
from ..core.rankings import keys_of
from ..core.rationals import has_fractions
from ..core.types import Condition, Terms
from ..runtime.errors import ModelError
from .base import Constraint, examples, listed


class Rows:
    """A set of tuples, which several tables may share."""

    def __init__(self, rows: Iterable[tuple[int, ...]]) -> None:
        self.allowed = frozenset(rows)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Rows) and self.allowed == other.allowed)

    def __hash__(self) -> int:
        return hash(self.allowed)

    @cached_property
    def ordered(self) -> list[tuple[int, ...]]:
        return sorted(self.allowed)

    @cached_property
    def never_repeats(self) -> bool:
        """Whether the values in each row all differ."""
        return all(len(set(row)) == len(row) for row in self.allowed)

    @cached_property
    def columns(self) -> list[Domain]:
        return [Domain.of(column) for column in zip(*self.allowed, strict=True)]


def rows_within(rows: Iterable[tuple[int, ...]], domains: list[Domain]) -> list[tuple[int, ...]]:
    """Those whose every cell is in the domain of its column."""
    return [row for row in rows if all(map(Domain.__contains__, domains, row))]


class Table(Constraint, parameters=["rows"]):
    function = "table"

    def __init__(self, xs: Iterable[Term], rows: Rows) -> None:
        super().__init__(xs)
        self.rows = rows

    @property
    def ordinary(self) -> bool:
        return bool(self.args and self.rows.allowed)

    def meaning(self, values: Sequence[int]) -> bool:
        return tuple(values) in self.rows.allowed

    def violated(self, values: Sequence[int | None]) -> bool:
        known = [(column, value) for column, value in enumerate(values) if value is not None]
        return not any(all(row[c] == value for c, value in known) for row in self.rows.ordered)

    def decompose(self) -> Expr:
        return Or(
            And(x == value for x, value in zip(self.args, row, strict=True))
            for row in self.rows.ordered
        )

    def spell(self, args: Sequence[str]) -> str:
        if not any(names := [names_in([x]) for x in self.args]):
            return f"table({listed(args)}, {self.rows.ordered})"
        rows = [listed([*map(spelt_value, row, names)]) for row in self.rows.ordered]
        return f"table({listed(args)}, {listed(rows)})"


class OneOf(Constraint, parameters=["constants"]):
    """The first operand is in a set of constants, or equals one of the other operands."""

    function = "one_of"

    def __init__(self, x: Term, constants: Domain, others: Sequence[Expr] = ()) -> None:
        super().__init__([as_term(x), *others])
        self.constants = constants

    def meaning(self, values: Sequence[int]) -> bool:
        return values[0] in self.constants or values[0] in values[1:]

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        if len(ranges) > 1:
            return super().bounds(ranges)
        possible = Domain.between(*ranges[0])
        inside = (possible & self.constants).size
        return int(inside == possible.size), int(inside > 0)

    def decompose(self) -> Expr | None:
        x, *others = self.args
        return Or([OneOf(x, self.constants), *(x == y for y in others)]) if others else None

    def spell(self, args: Sequence[str]) -> str:
        values = str(self.constants)
        if names_in(self.args[:1]):
            values = spelt_values(self.constants, self.args)
        values = listed([f"*{values}", *args[1:]]) if args[1:] else values
        return f"one_of({args[0]}, {values})"


@examples(
    (([1, 2], [(1, 2), (0, 1), (1, 2)]), True),
    (([], [()]), True),
    (([1, 1], [(1, 2), (2, 1)]), False),
    (([1], []), False),
    (([], []), False),
)
def table(xs: Comparables, rows: Iterable[Iterable[Hashable]]) -> Condition:
    """The condition that the terms' values, in order, are one of the rows.

    Args:
        xs: A list or an array of terms.
        rows: The allowed combinations, each with a value for every term.

    >>> from unriddle import Model, solve, table
    >>> model = Model()
    >>> month, day = model.int_var("month", 1, 12), model.int_var("day", 1, 31)
    >>> model.add(table([month, day], [(5, 15), (5, 19), (6, 17)]), day > 17)
    >>> solve(model).solution
    Solution({'month': 5, 'day': 19})
    """
    items = leaves_of(xs, "table")
    named, plain = numbering_of(items, "table"), Numbering("a table")
    columns = [named if isinstance(item, EnumTerm) else plain for item in items]
    terms = [column.term(item) for column, item in zip(columns, items, strict=True)]
    if isinstance(rows, Expr) or not isinstance(rows, Iterable):
        raise ModelError("table takes a list of rows, such as [(1, 2), (2, 3)]")
    allowed = []
    for place, row in enumerate(items_of(rows)):
        cells = tuple(items_of(row)) if isinstance(row, Iterable) else None
        if cells is None or len(cells) != len(terms):
            raise ModelError(
                f"row {place} of this table is {row!r}: give it {len(terms)} values, in a tuple"
            )
        pairs = zip(columns, cells, strict=True)
        allowed.append(tuple([x if c is plain and type(x) is int else c.code(x) for c, x in pairs]))
    return Table(terms, Rows(allowed))


@overload
def one_of(x: Term, values: Terms) -> Condition: ...
@overload
def one_of(x: EnumTerm[Any], values: Iterable[Hashable]) -> Condition: ...
@examples(((2, [0, 2]), True), ((1, [0, 2]), False), ((1, []), False), ((1, range(3)), True))
def one_of(x: Comparable, values: Iterable[object]) -> Condition:
    """The condition `x in values`.

    Args:
        x: A term.
        values: A collection of numbers, named values or other terms, or a range.

    >>> from unriddle import Model, count, one_of
    >>> model = Model()
    >>> model.add(one_of(model.int_var("x", 0, 6), {2, 3, 5, 7}))
    >>> count(model)
    3
    """
    if isinstance(x, EnumArray):
        raise ModelError("one_of takes one term: write (one_of(x, values) for x in array.flat)")
    if isinstance(x, EnumTerm):
        return _one_of_names(x, values)
    is_span = isinstance(values, range) and not has_fractions([x])
    if is_span or isinstance(values, Expr) or not isinstance(values, Iterable):
        return OneOf(x, as_domain(values, "the second argument of one_of"))
    x, *options = keys_of([x, *flattened(values, compared_by="one_of")])
    constants = Domain.of(whole(v, "one_of") for v in options if not isinstance(v, Expr))
    return OneOf(x, constants, [option for option in options if isinstance(option, Expr)])


def _one_of_names(x: EnumTerm[Any], values: Any) -> Condition:
    if isinstance(values, str | Expr) or not isinstance(values, Iterable):
        raise ModelError(f"one_of takes a collection of values: write [{values!r}]")
    options = list(items_of(values))
    constants = Domain.of(x.enumeration.code(v) for v in options if not isinstance(v, EnumTerm))
    return OneOf(x.codes, constants, [v.codes for v in options if isinstance(v, EnumTerm)])

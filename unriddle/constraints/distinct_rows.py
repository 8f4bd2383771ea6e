"""Rows of terms, no two of which are equal in every place."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import combinations
from operator import ne
from typing import Any

from ..core.arithmetic import Sum
from ..core.conditions import And, Or
from ..core.enumerations import Comparables, coded_terms
from ..core.expressions import Expr
from ..core.operands import is_collection, leaves_of, members_of
from ..core.types import Condition
from ..runtime.errors import ModelError
from .base import Refutable, examples, listed
from .difference import AllDifferent

# Rows that can be filled in so few ways are numbered, so that back ends can count the ways left.
_MOST_WAYS_NUMBERED = 2**30


class AllDifferentRows(Refutable, parameters=["height"]):
    """Its operands are the rows, one after another."""

    function = "all_different_rows"

    def __init__(self, rows: Sequence[Sequence[Expr]]) -> None:
        super().__init__([term for row in rows for term in row])
        self.height = len(rows)

    def rows(self, items: Sequence[Any]) -> list[tuple[Any, ...]]:
        width = len(items) // max(self.height, 1)
        return [tuple(items[row * width : (row + 1) * width]) for row in range(self.height)]

    def violated(self, values: Sequence[int | None]) -> bool:
        full = [row for row in self.rows(values) if None not in row]
        return len(set(full)) < len(full)

    def decompose(self) -> Expr:
        rows, weights, offset, ways = self.rows(self.args), [], 0, 1
        for column in zip(*rows, strict=True):
            least, most = min(x.lo for x in column), max(x.hi for x in column)
            weights.append(ways)
            offset, ways = offset - ways * least, ways * (most - least + 1)
        if ways <= _MOST_WAYS_NUMBERED:
            return AllDifferent([Sum(row, weights, offset) for row in rows])
        return And(Or(map(ne, a, b)) for a, b in combinations(rows, 2))

    def spell(self, args: Sequence[str]) -> str:
        rows = self.rows(args) if len(args) == len(self.args) else [tuple(args)]
        return f"all_different_rows({listed([*map(listed, rows)])})"


@examples(
    (([[1, 2], [2, 1], [1, 1]],), True),
    (([],), True),
    (([[1, 2], [0, 1], [1, 2]],), False),
    (([[], []],), False),
)
def all_different_rows(rows: Iterable[Comparables]) -> Condition:
    """The condition that no two rows are equal in every place.

    Args:
        rows: A two-dimensional array, or lists or tuples of terms that all have one length.

    >>> from unriddle import Model, all_different_rows, count
    >>> model = Model()
    >>> x, y = model.int_array("x", 2, 0, 1), model.int_array("y", 2, 0, 1)
    >>> model.add(all_different_rows(zip(x, y)))  # Two of the four pairs, in order.
    >>> count(model)
    12
    """
    place = "all_different_rows"
    if not all(map(is_collection, members := members_of(rows, place))):
        raise ModelError(f"{place} takes a list of rows: for single terms, write all_different")
    cells = [leaves_of(row, place) for row in members]
    if len(lengths := sorted({len(row) for row in cells})) > 1:
        raise ModelError(f"{place} got rows of {lengths[0]} and {lengths[-1]}: give one length")
    columns = [coded_terms(column, place)[0] for column in zip(*cells, strict=True)]
    return AllDifferentRows([[column[row] for column in columns] for row in range(len(cells))])

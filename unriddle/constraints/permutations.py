"""Terms that arrange the numbers 0..n-1."""

from __future__ import annotations

from collections.abc import Sequence

from ..core.arithmetic import Element
from ..core.conditions import And
from ..core.expressions import Constant, Expr
from ..core.operands import as_terms
from ..core.types import Condition, Terms
from .base import Constraint, Refutable, examples, same_length
from .difference import AllDifferent


class Circuit(Constraint, parameters=[]):
    function = "circuit"

    @property
    def ordinary(self) -> bool:
        return len(self.args) > 2

    def meaning(self, values: Sequence[int]) -> bool:
        node, size = 0, len(values)
        for steps in range(1, size + 1):
            node = values[node]
            if not 0 < node < size:
                return node == 0 and steps == size
        return size == 0

    def violated(self, values: Sequence[int | None]) -> bool:
        arcs = {node: to for node, to in enumerate(values) if to is not None}
        entered = set(arcs.values())
        if len(entered) < len(arcs) or not all(0 <= to < len(values) for to in entered):
            return True
        for start in set(arcs) - entered:
            node = start
            while node in arcs:
                node = arcs.pop(node)
        # Whatever no open path runs through is a closed loop.
        return bool(arcs) and None in values

    def decompose(self) -> Expr:
        if not self.args:
            return And([])
        visits = successive(self.args, [Constant(0)], len(self.args))
        inside = [(x >= 0) & (x < len(self.args)) for x in self.args]
        early_returns = [visit != 0 for visit in visits[1:-1]]
        return And([*inside, AllDifferent(self.args), *early_returns, visits[-1] == 0])


class Inverse(Refutable, parameters=[]):
    function = "inverse"

    def violated(self, values: Sequence[int | None]) -> bool:
        xs, ys = self.grouped(values)
        return any(
            to is not None and not (0 <= to < len(xs) and back[to] in (None, place))
            for forth, back in ((xs, ys), (ys, xs))
            for place, to in enumerate(forth)
        )

    def decompose(self) -> Expr:
        xs, ys = self.grouped(self.args)
        inside = [(x >= 0) & (x < len(xs)) for x in self.args]
        matched = [(x == j) == (y == i) for i, x in enumerate(xs) for j, y in enumerate(ys)]
        return And(inside + matched)


def successive(successors: Sequence[Expr], known: list[Expr], steps: int) -> list[Expr]:
    """Extend `known`, the nodes reached after 0, 1, ... steps, up to `steps` steps."""
    while len(known) <= steps:
        known.append(Element(known[-1], successors))
    return known


@examples(
    (([1, 2, 0],), True),
    (([1, 0],), True),
    (([0],), True),
    (([],), True),
    (([1, 0, 3, 2],), False),
    (([0, 2, 1],), False),
)
def circuit(xs: Terms) -> Condition:
    """The condition that stepping from each `i` to `xs[i]` makes one cycle through all of them.

    Args:
        xs: A list or an array of terms: the successors of the nodes `0..len-1`.

    >>> from unriddle import Model, circuit, solutions
    >>> model = Model()
    >>> model.add(circuit(model.int_array("next", 3, 0, 2)))
    >>> sorted(solution["next"] for solution in solutions(model))
    [[1, 2, 0], [2, 0, 1]]
    """
    return Circuit(xs)


@examples((([1, 0], [1, 0]), True), (([], []), True), (([0, 1], [1, 0]), False))
def inverse(xs: Terms, ys: Terms) -> Condition:
    """The condition that `xs[i] == j` exactly when `ys[j] == i`.

    Args:
        xs, ys: Lists of terms, of the same length. Both become permutations of `0..len-1`.

    >>> from unriddle import Model, inverse, solve
    >>> model = Model()
    >>> model.add(inverse([1, 2, 0], model.int_array("back", 3, 0, 2)))
    >>> solve(model).solution["back"]
    [2, 0, 1]
    """
    forth, back = as_terms(xs, "inverse"), as_terms(ys, "inverse")
    same_length("inverse", xs=forth, ys=back)
    return Inverse(forth, back)

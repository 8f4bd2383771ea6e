"""The cost of a route that is held as each node's successor."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence

from ...core.arithmetic import Element, Sum
from ...core.expressions import Constant, Expr, Variable
from ...core.numbers import Bounds, spelt

#: For each node, the weight of the arc to each neighbour. An undirected edge is there both ways.
Weights = list[dict[int, int]]

_MANY_ARCS = 5000
_MANY_NEIGHBOURS = 20


def arcs_of(weights: Weights, directed: bool) -> Iterator[tuple[int, int, int]]:
    """Each (tail, head, weight), in the order of the graph's edges. Stored files depend on that."""
    for tail, out in enumerate(weights):
        for head, weight in out.items():
            if directed or tail <= head:
                yield tail, head, weight
            if not directed and tail < head:
                yield head, tail, weight


class RouteCost(Expr):
    """It stands for a sum with a term for each arc, which is made only if a back end needs it.

    The operands are the successors. An arc that has no weight costs nothing.
    """

    def __init__(self, successors: Sequence[Variable], weights: Weights, directed: bool) -> None:
        self.weights, self.directed = weights, directed
        self.possible = [successor.domain for successor in successors]
        self.extent = (
            sum(min([0, *out.values()]) for out in weights),
            sum(max([0, *out.values()]) for out in weights),
        )
        super().__init__(successors)

    def _parameters(self) -> Hashable:
        return id(self.weights)

    def meaning(self, values: Sequence[int]) -> int:
        return sum(out.get(head, 0) for out, head in zip(self.weights, values, strict=False))

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        return self.extent

    def _arcs(self) -> list[tuple[int, int, int]]:
        arcs = arcs_of(self.weights, self.directed)
        return [(u, v, weight) for u, v, weight in arcs if weight and v in self.possible[u]]

    def decompose(self) -> Expr:
        arcs = self._arcs()
        return Sum([self.args[u] == v for u, v, _ in arcs], [weight for _, _, weight in arcs])

    def by_lookups(self) -> Expr:
        """The same, with a term for each node."""
        heads = range(len(self.args))
        numbers = {
            weight: Constant(weight) for weight in {0}.union(*map(dict.values, self.weights))
        }
        legs = [
            Element(successor, [numbers[out.get(head, 0)] for head in heads])
            for successor, out in zip(self.args, self.weights, strict=False)
        ]
        return Sum(legs, [1] * len(legs))

    def spell(self, args: Sequence[str]) -> str:
        if len(args) != len(self.args):
            return "the cost of a route"
        return f"sum([{', '.join(f'{spelt(w)} * ({args[u]} == {v})' for u, v, w in self._arcs())}])"


def route_cost(successors: Sequence[Variable], weights: Weights, directed: bool) -> Expr:
    cost = RouteCost(successors, weights, directed)
    arcs = sum(sum(map(bool, out.values())) for out in weights)
    return cost if arcs > max(_MANY_ARCS, _MANY_NEIGHBOURS * len(weights)) else cost.decompose()

"""What the constraints on a chosen part of a graph have in common."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from ...core.arithmetic import Sum
from ...core.conditions import And, Not, Or
from ...core.decomposition import auxiliary
from ...core.expressions import Expr, Term, Truth, as_term
from ...core.types import Condition
from ..base import Refutable
from ..logic import if_then_else
from ..selection import minimum

Ends = Sequence[tuple[int, int]]


class OnSubgraph(Refutable):
    """Its operands are a condition for each node, and one for each edge in `ends`.

    The subgraph has the chosen nodes, and the chosen edges between them.
    """

    def __init__(
        self, nodes: Sequence[Expr], edges: Sequence[Expr], *more: Sequence[Expr], ends: Ends
    ) -> None:
        super().__init__(nodes, edges, *more)
        self.ends = tuple(ends)


def components(values: Sequence[int | None], ends: Ends, unknown: bool = False) -> list[int | None]:
    """For each node, one that stands for its component; None if it is not chosen.

    `values` are for the nodes and then the edges. One that is None counts as `unknown`.
    """
    chosen = [unknown if each is None else each for each in values]
    leader = list(range(len(values) - len(ends)))

    def find(node: int) -> int:
        while leader[node] != node:
            leader[node] = leader[leader[node]]
            node = leader[node]
        return node

    for edge, (u, v) in enumerate(ends, len(leader)):
        if chosen[edge] and chosen[u] and chosen[v]:
            leader[find(u)] = find(v)
    return [find(node) if chosen[node] else None for node in range(len(leader))]


def is_split(values: Sequence[int | None], ends: Ends) -> bool:
    """Whether two chosen nodes cannot be joined, whatever the unknown values turn out to be."""
    possible = components(values, ends, unknown=True)
    return len({each for each, chosen in zip(possible, values, strict=False) if chosen}) > 1


class Distances:
    """Auxiliary variables for a decomposition, with the `definitions` that determine them.

    Each node is at its own `start`, or one beyond its nearest neighbour in the subgraph if that is
    less. As in the Bellman-Ford equations, just one set of values fits.
    """

    def __init__(self, constraint: OnSubgraph, starts: Sequence[Term]) -> None:
        nodes, edges = constraint.grouped(constraint.args)[:2]
        ends = constraint.ends
        #: For each edge, that it is in the subgraph.
        self.present = [And([e, nodes[u], nodes[v]]) for e, (u, v) in zip(edges, ends, strict=True)]
        #: For each node, its neighbours, each with that condition on the edge between.
        self.arcs: list[list[tuple[int, Condition]]] = [[] for _ in nodes]
        for present, (u, v) in zip(self.present, ends, strict=True):
            if u != v:
                self.arcs[u].append((v, present))
                self.arcs[v].append((u, present))
        self.of = [auxiliary(0, as_term(start).hi) for start in starts]
        self.definitions = [
            own == minimum([start, *(if_then_else(p, self.of[u] + 1, own.hi) for u, p in arcs)])
            for own, start, arcs in zip(self.of, starts, self.arcs, strict=True)
        ]


class Roots(Distances):
    """Each component has one root: its first node in `order`. A node not chosen is its own."""

    def __init__(self, constraint: OnSubgraph, order: Sequence[int]) -> None:
        starts = [0] * len(order)
        for place, node in enumerate(order):
            starts[node] = place * len(order)  # Further apart than any two nodes are.
        super().__init__(constraint, starts)
        self.is_root = [own == own.hi for own in self.of]


def firsts(conditions: Iterable[Expr]) -> Iterator[Condition]:
    """For each condition, that it is the first to hold."""
    earlier: Expr = Truth(0)
    for condition in conditions:
        yield And([condition, Not([earlier])])
        earlier = Or([earlier, condition])


def total(terms: Sequence[Expr]) -> Expr:
    return Sum(terms, [1] * len(terms))

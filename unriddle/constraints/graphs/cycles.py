"""Chosen edges form one cycle."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from ...core.conditions import And, Or
from ...core.expressions import Expr
from .connectivity import Connected
from .subgraphs import Ends, OnSubgraph, is_split, total

T = TypeVar("T")


class Cycle(OnSubgraph, parameters=["ends", "directed"]):
    """The chosen edges form one cycle, and the chosen nodes are those on it. It is not empty."""

    def __init__(
        self, nodes: Sequence[Expr], edges: Sequence[Expr], *, ends: Ends, directed: bool
    ) -> None:
        super().__init__(nodes, edges, ends=ends)
        self.directed = directed

    def violated(self, values: Sequence[int | None]) -> bool:
        nodes, edges = self.grouped(values)
        for node, star, degree in degrees(nodes, edges, self.ends, self.directed):
            least, most = star.count(1), len(star) - star.count(0)
            if not any(least <= degree * k <= most for k in ((0, 1) if node is None else [node])):
                return True
        return nodes.count(0) == len(nodes) or is_split(values, self.ends)

    def decompose(self) -> Expr:
        nodes, edges = self.grouped(self.args)
        stars = degrees(nodes, edges, self.ends, self.directed)
        met = [total(star) == degree * node for node, star, degree in stars]
        return And([*met, Or(nodes), Connected(nodes, edges, ends=self.ends)])


def degrees(
    nodes: Sequence[T], edges: Sequence[T], ends: Ends, directed: bool
) -> list[tuple[T, list[T], int]]:
    """Each (node, edges, degree): so many of those are chosen if the node is, or else none."""
    leaving: list[list[T]] = [[] for _ in nodes]
    entering: list[list[T]] = [[] for _ in nodes] if directed else leaving
    for edge, (u, v) in zip(edges, ends, strict=True):
        leaving[u].append(edge)
        entering[v].append(edge)
    sides, degree = ([leaving, entering], 1) if directed else ([leaving], 2)
    return [(node, stars[at], degree) for stars in sides for at, node in enumerate(nodes)]

"""Chosen edges form one cycle."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ...core.expressions import And, Expr, Or
from .connectivity import Connected
from .subgraphs import Ends, OnSubgraph, is_split, total


class Cycle(OnSubgraph, parameters=["ends", "directed"]):
    """The chosen edges form one cycle, and the chosen nodes are those on it. It is not empty."""

    def __init__(
        self, nodes: Sequence[Expr], edges: Sequence[Expr], *, ends: Ends, directed: bool
    ) -> None:
        super().__init__(nodes, edges, ends=ends)
        self.directed = directed

    def degrees(
        self, nodes: Sequence[Any], edges: Sequence[Any]
    ) -> list[tuple[Any, list[Any], int]]:
        """Each (node, edges, degree): so many of those are chosen if the node is, or else none."""
        leaving: list[list[Any]] = [[] for _ in nodes]
        entering: list[list[Any]] = [[] for _ in nodes] if self.directed else leaving
        for edge, (u, v) in zip(edges, self.ends, strict=True):
            leaving[u].append(edge)
            entering[v].append(edge)
        sides = [leaving, entering] if self.directed else [leaving]
        return [
            (node, star, 2 // len(sides))
            for stars in sides
            for node, star in zip(nodes, stars, strict=True)
        ]

    def violated(self, values: Sequence[int | None]) -> bool:
        nodes, edges = self.grouped(values)
        for node, star, degree in self.degrees(nodes, edges):
            least, most = star.count(1), len(star) - star.count(0)
            if not any(least <= degree * k <= most for k in ((0, 1) if node is None else [node])):
                return True
        return nodes.count(0) == len(nodes) or is_split(values, self.ends)

    def decompose(self) -> Expr:
        nodes, edges = self.grouped(self.args)
        degrees = [total(star) == k * node for node, star, k in self.degrees(nodes, edges)]
        return And([*degrees, Or(nodes), Connected(nodes, edges, ends=self.ends)])

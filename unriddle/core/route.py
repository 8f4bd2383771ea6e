"""What a model and its solutions need to know about a route through a graph."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from typing import Any

from .errors import ModelError
from .expressions import Expr, Variable


class Route(ABC):
    """A sequence of a graph's nodes. `solution[route]` lists them."""

    def __init__(self, graph: Any, name: str) -> None:
        if not hasattr(graph, "adj") or not hasattr(graph, "is_directed"):
            raise ModelError("a route needs a networkx graph: write networkx.Graph(edges)")
        if len(graph) == 0:
            raise ModelError("this graph has no nodes, so a route has nowhere to go: add some")
        self.name, self.graph = name, graph
        self.directed: bool = graph.is_directed()
        self.nodes: list[Hashable] = list(graph)
        self._numbers = {node: number for number, node in enumerate(self.nodes)}
        self.neighbours = [[self._numbers[to] for to in graph.adj[node]] for node in self.nodes]
        self.variables: list[Variable] = []

    @abstractmethod
    def visits(self, values: Sequence[int]) -> list[Hashable]:
        """The nodes in order, given a value for each of the model's variables."""

    @abstractmethod
    def uses(self, u: Hashable, v: Hashable) -> Expr:
        """The condition that the route takes this edge; either way, in an undirected graph."""

    @abstractmethod
    def at(self, i: int, node: Hashable) -> Expr:
        """The condition that `solution[route][i] == node`."""

    @abstractmethod
    def values_for(self, visits: Sequence[Hashable]) -> list[int]:
        """The values of `variables` that spell these visits."""

    def number(self, node: Hashable) -> int:
        try:
            return self._numbers[node]
        except (KeyError, TypeError):
            raise ModelError(
                f"{node!r} is not a node of the graph: its nodes look like {self.nodes[0]!r}"
            ) from None

    def __repr__(self) -> str:
        return f"<route {self.name!r}>"

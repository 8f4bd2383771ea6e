"""What every route through a graph has in common."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Hashable, Sequence
from typing import Any

from ...core.errors import ModelError
from ...core.expressions import Expr
from ...core.structure import GraphFigure, Structure


class Route(Structure):
    """A sequence of a graph's nodes. `solution[route]` lists them."""

    kind = "route"
    closed = False

    def __init__(self, graph: Any, name: str) -> None:
        if not hasattr(graph, "adj") or not hasattr(graph, "is_directed"):
            raise ModelError("a route needs a networkx graph: write networkx.Graph(edges)")
        if len(graph) == 0:
            raise ModelError("this graph has no nodes, so a route has nowhere to go: add some")
        super().__init__(name)
        self.graph = graph
        self.directed: bool = graph.is_directed()
        self.nodes: list[Hashable] = list(graph)
        self._numbers = {node: number for number, node in enumerate(self.nodes)}
        self.neighbours = [[self._numbers[to] for to in graph.adj[node]] for node in self.nodes]

    @abstractmethod
    def visits(self, values: Sequence[int]) -> list[Hashable]:
        """The nodes in order, given a value for each of the model's variables."""

    @abstractmethod
    def uses(self, u: Hashable, v: Hashable) -> Expr:
        """The condition that the route takes an edge; either way, in an undirected graph.

        Args:
            u, v: The nodes at the edge's ends.

        >>> import networkx as nx
        >>> from unriddle import Model, count, hamiltonian_cycle
        >>> model = Model()
        >>> model.add(hamiltonian_cycle(model, nx.complete_graph(5)).uses(0, 1))
        >>> count(model)
        6
        """

    @abstractmethod
    def at(self, i: int, node: Hashable) -> Expr:
        """The condition that `solution[route][i] == node`.

        Args:
            i: A position on the route, counted from 0; or from the end, if it is negative.
            node: A node of the graph.

        >>> import networkx as nx
        >>> from unriddle import Model, hamiltonian_path, solve
        >>> model = Model()
        >>> model.add(hamiltonian_path(model, nx.path_graph("abc")).at(0, "c"))
        >>> solve(model).solution["route"]
        ['c', 'b', 'a']
        """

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

    def value(self, assignment: Sequence[int]) -> list[Hashable]:
        return self.visits(assignment)

    def figure(self, value: Sequence[Hashable]) -> GraphFigure:
        return GraphFigure(self.graph, value, self.closed)

    def is_closed(self, value: Sequence[Hashable]) -> bool:
        return len(value) > 2 and self.graph.has_edge(value[-1], value[0])

    @property
    def steps(self) -> int:
        return len(self.nodes)

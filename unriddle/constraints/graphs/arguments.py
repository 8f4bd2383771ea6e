"""Reads a networkx graph or a grid, and the conditions that choose some of its nodes and edges."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, cast

from ...core.arrays import Array
from ...core.conditions import And, Not, Or
from ...core.dictionaries import has_graph
from ...core.expressions import Expr, Truth, as_condition
from ...core.protocols import NumpyArray
from ...core.types import Condition, Leaf, Nested, Node, Proposition
from ...runtime.errors import ModelError, warn

if TYPE_CHECKING:
    import networkx as nx


class HasGraph(Protocol[Node]):
    """Such as a `Grid`, which stands for the graph of its cells."""

    def graph(self) -> nx.Graph[Node]: ...


Graph: TypeAlias = "nx.Graph[Node] | HasGraph[Node]"
#: Something for each node or edge: in a dict, or in an array whose indices they are.
ForEach: TypeAlias = (
    Mapping[Any, Leaf] | Sequence[Leaf | Nested[Leaf]] | Array[Leaf | Nested[Leaf]] | NumpyArray
)
Choice: TypeAlias = ForEach[Proposition] | None


def graph_of(given: Any, place: str) -> nx.Graph[Any]:
    graph = given.graph() if has_graph(given) else given
    if not hasattr(graph, "adj") or not hasattr(graph, "is_directed"):
        raise ModelError(
            f"{place} takes a networkx graph or a grid: write networkx.Graph(edges) or Grid(rows)"
        )
    return cast("nx.Graph[Any]", graph)


class Chosen:
    """The nodes are numbered, and each node and edge has a condition. `place` names the caller."""

    def __init__(self, place: str, graph: Graph, nodes: Choice, edges: Choice) -> None:
        graph = graph_of(graph, place)
        if graph.is_directed():
            raise ModelError(f"{place} takes an undirected graph: pass graph.to_undirected()")
        self.place = place
        self.numbers = {node: number for number, node in enumerate(graph)}
        listed = list(graph.edges)  # In a multigraph, each has its key as a third item.
        self.ends = [(self.numbers[edge[0]], self.numbers[edge[1]]) for edge in listed]
        self.nodes: list[Expr] = [Truth(1)] * len(self.numbers)
        self.edges: list[Expr] = [Truth(1)] * len(listed)
        if nodes is not None:
            self.nodes = self._conditions(nodes, "node", [[node] for node in graph])
        if edges is not None:
            spellings = [[edge, (edge[1], edge[0], *edge[2:])] for edge in listed]
            self.edges = self._conditions(edges, "edge", spellings)
        #: That each edge that is chosen by name has both of its ends chosen.
        self.ends_chosen: list[Condition] = []
        if nodes is not None and edges is not None:
            for edge, pair in zip(self.edges, self.ends, strict=True):
                self.ends_chosen += [Or([Not([edge]), self.nodes[end]]) for end in pair]

    def all_of(self, *conditions: Condition) -> Condition:
        """These conditions on the subgraph, and that it is one."""
        parts = [*conditions, *self.ends_chosen]
        return parts[0] if len(parts) == 1 else And(parts)

    def number(self, node: Hashable) -> int:
        try:
            return self.numbers[node]
        except (KeyError, TypeError):
            raise ModelError(f"{self.place} got {node!r}, which is no node of the graph") from None

    def lookup(self, given: Any, noun: str) -> Mapping[Any, Any]:
        """A dict as it is, and an array as one from its indices."""
        if isinstance(given, Mapping):
            return given
        if not isinstance(given, list | tuple) and not getattr(given, "ndim", 0):
            raise ModelError(
                f"{self.place} takes a dict or an array for its {noun}s, and not {given!r}"
            )
        return Array.of(given).by_index()

    def _conditions(self, given: Any, noun: str, spellings: list[list[Any]]) -> list[Expr]:
        table, conditions, used = self.lookup(given, noun), [], set()
        for keys in spellings:
            if not (found := [key for key in keys if key in table]):
                raise ModelError(
                    f"{self.place} has no condition for the {noun} {keys[0]!r}: "
                    f"give one for every {noun}, with False for any that is left out"
                )
            if table[found[0]] is not table[found[-1]] and isinstance(given, Mapping):
                raise ModelError(
                    f"{self.place} got two conditions for the edge {keys[0]!r}, "
                    "one for each way round: keep one"
                )
            conditions.append(as_condition(table[found[0]], self.place))
            used.update(found)
        if isinstance(given, Mapping) and (others := [key for key in table if key not in used]):
            warn(f"{self.place} ignores {others[0]!r}, which is no {noun} of the graph: remove it")
        return conditions

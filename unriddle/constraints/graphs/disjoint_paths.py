"""Several paths that share no node.

They share one condition for each edge, and each node has a variable that says which path it is on.
That is far smaller than a set of edges for each, and what search learns of one serves them all.
"""

from __future__ import annotations

import copy
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, cast

from ...core.conditions import And, Not
from ...core.domain import BOOLEAN, Domain
from ...core.expressions import BoolVariable, Expr, Truth, Variable
from ...core.iterables import items_of
from ...core.model import Model
from ...core.permutations import Permutation
from ...core.structure import Structure
from ...core.types import Condition, Node
from ...core.unknowns import Unknown, edge_unknown
from ...runtime.errors import ModelError
from ..base import same_length
from ..logic import implies
from .arguments import Graph, graph_of
from .cycles import Cycle
from .route import Route, checked
from .simple_routes import Arc, SimpleRoute


class OneOfSeveral(SimpleRoute):
    """Its variables are those of the `whole`. A node's holds `mark` if this path visits it."""

    whole: DisjointPaths
    mark: int

    def projection(self, among: Sequence[object]) -> list[Variable]:
        if not {*map(id, self.whole.paths)} <= {*map(id, among)}:
            raise ModelError(
                f"{self.name} shares its variables with the other paths: "
                f"name {self.whole.name!r} for them all, or make it with simple_path"
            )
        return self.variables

    def _renumbered(self, numbers: list[int]) -> Permutation:
        """All the paths move. Each takes the mark of the one whose ends it lands on."""
        permutation, marks = self._edges_renumbered(numbers), self.variables[len(self.edges) :]
        ends = {path.ends: path.mark for path in self.whole.paths if path.ends}
        ends = ({} if self.directed else {(v, u): mark for (u, v), mark in ends.items()}) | ends
        onto = {mark: ends.get((numbers[u], numbers[v])) for (u, v), mark in ends.items()} | {0: 0}
        for variable, to in zip(marks, numbers, strict=True):
            for mark in variable.domain:
                image = onto.get(mark)
                permutation.pairs[variable.index, mark] = (
                    None if image is None else (marks[to].index, image)
                )
        permutation.preserved = [*self.whole.stated] * (None not in permutation.pairs.values())
        return permutation

    def _uses(self, arc: Arc) -> Expr:
        return And([super()._uses(arc), self._includes(arc[0])])

    def _includes(self, number: int) -> Expr:
        return self.variables[len(self.edges) + number] == self.mark


class DisjointPaths(Structure):
    """`solution[paths]` has a list of nodes for each."""

    kind = "paths"

    def __init__(
        self, model: Model, graph: Any, pairs: Sequence[Sequence[Hashable]], name: str
    ) -> None:
        super().__init__(name)
        first = OneOfSeveral(model, graph, name, (pairs[0][0], pairs[0][1]))
        self.edges, self.size, self.directed = first.edges, len(first.nodes), first.directed
        self.stated: list[Condition] = []
        self.paths = [copy.copy(first) for _ in pairs]
        for place, (path, (start, end)) in enumerate(zip(self.paths, pairs, strict=True)):
            path.name, path.whole, path.mark = f"{name}[{place}]", self, place + 1
            path.ends, path._codes = (path.number(start), path.number(end)), first._codes

    def new_variable(self, place: int, index: int, domain: Domain) -> Variable:
        return (BoolVariable if place < len(self.edges) else Variable)(index, self.name, domain)

    def value(self, assignment: Sequence[int]) -> list[list[Hashable]]:
        return [path.value(assignment) for path in self.paths]

    def values_for(self, value: Sequence[Sequence[Hashable]], /) -> list[int]:
        values = [0] * len(self.variables)
        for path, visits in zip(self.paths, value, strict=True):
            for place, on in enumerate(path.values_for(visits)):
                values[place] += on * (1 if place < len(self.edges) else path.mark)
        return values

    def movable(self) -> Sequence[Hashable]:
        return self.paths[0].movable()

    def with_nodes_moved(self, move: Callable[[Any], Any]) -> Permutation:
        return self.paths[0].with_nodes_moved(move)

    def outline(self) -> list[Any]:
        return [path.outline() for path in self.paths]

    def unknowns(self) -> list[Unknown]:
        """The edges, whichever path uses them."""
        graph, nodes = self.paths[0].graph, self.paths[0].nodes
        return [
            edge_unknown(self.name, (nodes[u], nodes[v]), used, graph)
            for (u, v), used in zip(self.edges, self.variables, strict=False)
        ]

    def described(self) -> str:
        return f"{len(self.paths)} paths that share no node, in a graph of {self.size} nodes"

    def holds(self, value: Sequence[Sequence[Hashable]], assignment: Sequence[int]) -> bool:
        return all(p.holds(visits, assignment) for p, visits in zip(self.paths, value, strict=True))

    def rules(self) -> Iterable[Condition]:
        """They allow any of the paths to be missing, so that each may be a clue of its own.

        One cycle runs through extra nodes, and from each to the next by a path or else directly.
        """
        edges: list[Expr] = [*self.variables[: len(self.edges)]]
        marks, ends = self.variables[len(self.edges) :], list(self.edges)
        for edge, (u, v) in zip(edges, ends, strict=True):
            yield implies(cast(Condition, edge), marks[u] == marks[v])
        for extra, path in enumerate(self.paths, self.size):
            assert path.ends is not None
            start, end = path.ends
            there = path._includes(start)
            yield there == path._includes(end)
            edges += [there, there, Not([there])]
            ends += [(extra, start), (end, extra + 1), (extra, extra + 1)]
        nodes = [*(mark != 0 for mark in marks), *[Truth(1)] * (len(self.paths) + 1)]
        back = len(nodes) - 1, self.size
        yield Cycle(nodes, [*edges, Truth(1)], ends=[*ends, back], directed=self.directed)


def disjoint_paths(
    model: Model,
    graph: Graph[Node],
    pairs: Iterable[Sequence[Hashable]] | Mapping[Any, Hashable],
    name: str = "route",
    cover: bool = False,
    *,
    labels: Iterable[str] | None = None,
) -> list[Route[Node]]:
    """Add to the model a path for each pair of nodes, so that no two share a node.

    The paths share their variables, so `over=` takes all of them or none.

    Args:
        model: The model that gains the routes.
        graph: A networkx graph, directed or not; or a grid, for the graph of its cells.
        pairs: The start and the end of each path; or a dict from starts to ends.
        name: In solutions, the name of the list of paths.
        cover: Whether every node must be on one of them.
        labels: A label for each pair, which makes it a clue that `explain` may suggest dropping.

    >>> import networkx as nx
    >>> from unriddle import Model, disjoint_paths, solve
    >>> model = Model()
    >>> paths = disjoint_paths(model, nx.cycle_graph("abcde"), [("a", "c"), ("e", "d")])
    >>> solve(model).solution[paths]
    [['a', 'b', 'c'], ['e', 'd']]
    """
    checked(model)
    pairs = pairs.items() if isinstance(pairs, Mapping) else pairs
    listed = list(items_of(pairs)) if isinstance(pairs, Iterable) else [pairs]
    if not all(isinstance(pair, Sequence) and len(pair) == 2 for pair in listed):
        raise ModelError("disjoint_paths takes a list of pairs of nodes: write [(start, end), ...]")
    names = [None] * len(listed) if labels is None else list(items_of(labels))
    same_length("disjoint_paths", pairs=listed, labels=names)
    if not listed:
        model.add(not (cover and len(graph_of(graph, "disjoint_paths"))))
        return []
    whole = DisjointPaths(model, graph, listed, name)
    marks = Domain.between(int(bool(cover)), len(listed))
    model._declare(whole, [BOOLEAN] * len(whole.edges) + [marks] * whole.size)
    for path, pair, label in zip(whole.paths, listed, names, strict=True):
        path.variables = whole.variables
        model.add(map(path.includes, pair), label=label)
    whole.stated = list(whole.rules())
    model.add(whole.stated, name="unbroken paths that never meet")
    return list(whole.paths)

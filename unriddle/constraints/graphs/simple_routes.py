"""Cycles and paths that may leave nodes out, held as a condition for each edge."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from itertools import pairwise
from typing import Any, cast

from ...core.arithmetic import Sum
from ...core.conditions import And, Not, Or
from ...core.domain import BOOLEAN, Domain
from ...core.expressions import BoolVariable, Expr, Truth, Variable
from ...core.limits import check_size
from ...core.model import Model
from ...core.permutations import Permutation
from ...core.types import Condition, Node
from ...core.unknowns import node_name
from .arguments import Graph
from .costs import Weights
from .cycles import Cycle, degrees
from .route import Route, checked, position
from .subgraphs import firsts, total

Arc = tuple[int, int]


class SimpleRoute(Route):
    """Its variables are one for each of `edges`, and then one for each node."""

    rule: Cycle

    def __init__(self, graph: Any, name: str, ends: tuple[Hashable, Hashable] | None) -> None:
        super().__init__(graph, name)
        self.closed = ends is None
        self.ends = None if ends is None else (self.number(ends[0]), self.number(ends[1]))
        self.edges = [
            (u, v)
            for u, heads in enumerate(self.neighbours)
            for v in sorted(heads)
            if (self.closed if u == v else self.directed or u < v)
        ]
        #: The place in `edges` of each arc. An undirected edge is there both ways round.
        self.places = {edge: place for place, edge in enumerate(self.edges)}
        if not self.directed:
            self.places |= {(v, u): place for (u, v), place in self.places.items()}

    def new_variable(self, place: int, index: int, domain: Domain) -> Variable:
        return BoolVariable(index, self.name, domain)

    def value(self, assignment: Sequence[int]) -> list[Hashable]:
        """A cycle starts at its first node in the graph; undirected, towards the earlier one."""
        onward: dict[int, list[int]] = {}
        for (u, v), place in self.places.items():
            if assignment[self.variables[place].index]:
                onward.setdefault(u, []).append(v)
        node = self.ends[0] if self.ends else min(onward)
        visited = {node: None}
        while unvisited := [to for to in onward.get(node, []) if to not in visited]:
            visited[node := min(unvisited)] = None
        return [self.nodes[number] for number in visited]

    def values_for(self, visits: Sequence[Hashable]) -> list[int]:
        order = [self.number(node) for node in visits]
        on = {self.places.get(arc) for arc in pairwise(order + order[: self.closed])}
        on |= {len(self.edges) + node for node in order}
        return [int(place in on) for place in range(len(self.variables))]

    def uses(self, u: Hashable, v: Hashable) -> Condition:
        return cast(Condition, self._uses((self.number(u), self.number(v))))

    def at(self, i: int, node: Hashable) -> Condition:
        number, backwards = self.number(node), position(i, len(self.nodes)) != i
        count = int(i) if not backwards else -int(i) - (not self.closed)
        check_size(terms=8 * count * len(self.places))
        everywhere = range(len(self.nodes))
        if self.ends:
            first: list[Expr] = [Truth(each == self.ends[backwards]) for each in everywhere]
        else:
            first = list(firsts(map(self._includes, everywhere)))
        reached = cast(Condition, self._after(count, first, backwards)[number])
        # A cycle comes back to its first node, but lists it only at the start.
        return reached if backwards or not count else And([reached, Not([first[number]])])

    def _after(self, count: int, first: list[Expr], backwards: bool) -> list[Expr]:
        """For each node, that so many steps from the first lead there. None goes round twice."""
        onward: list[dict[int, Expr]] = [{} for _ in first]
        for u, v in sorted(self.places, reverse=backwards):
            onward[v if backwards else u][u if backwards else v] = self._uses((u, v))
        here, taken = first, dict[Arc, Expr]()
        for step in range(count):
            before, taken, arriving = taken, {}, [list[Expr]() for _ in first]
            for u, arcs in enumerate(onward):
                ways = [
                    used if self.directed or not step else And([used, Not([before[v, u]])])
                    for v, used in arcs.items()
                ]
                leaves = And([here[u], Not([first[u]])]) if step else here[u]
                for v, way in zip(arcs, firsts(ways), strict=True):
                    taken[u, v] = And([leaves, way])
                    arriving[v].append(taken[u, v])
            here = [Or(arcs) for arcs in arriving]
        return here

    def _renumbered(self, numbers: list[int]) -> Permutation:
        permutation, nodes = self._edges_renumbered(numbers), self.variables[len(self.edges) :]
        permutation.variables |= {
            x.index: nodes[to].index for x, to in zip(nodes, numbers, strict=True)
        }
        return self._with_ends(permutation, numbers, *(self.ends or ()))

    def _edges_renumbered(self, numbers: list[int]) -> Permutation:
        """An edge whose image is no edge cannot be used. It goes to one that is nobody's image."""
        indices = [variable.index for variable in self.variables[: len(self.edges)]]
        images = [self.places.get((numbers[u], numbers[v])) for u, v in self.edges]
        spare, permutation = sorted(set(range(len(images))) - set(images)), Permutation()
        for index, image in zip(indices, images, strict=True):
            if image is None:
                permutation.pairs |= {(index, 0): (indices[spare.pop()], 0), (index, 1): None}
            else:
                permutation.variables[index] = indices[image]
        return permutation

    def local_rules(self, stated: Sequence[Expr]) -> dict[str, Expr]:
        """At each node, it goes in and out once or not at all."""
        cycle, size = self.rule, len(self.nodes)
        if not any(each is cycle for each in stated):
            return {}
        stars = degrees(cycle.args[:size], cycle.args[size:], cycle.ends, self.directed)
        met = [total(star) == degree * node for node, star, degree in stars]
        return {
            f"no fork or dead end at {node_name(node, self.graph)}": And(met[number::size])
            for number, node in enumerate(self.nodes)
        }

    def _uses(self, arc: Arc) -> Expr:
        return self.variables[self.places[arc]] if arc in self.places else Truth(0)

    def _includes(self, number: int) -> Expr:
        return self.variables[len(self.edges) + number]

    def _cost(self, weights: Weights) -> Expr:
        return Sum(map(self._uses, self.edges), [weights[u][v] for u, v in self.edges])


def _declared(model: Model, route: SimpleRoute) -> Route:
    size = len(route.edges)
    model._declare(route, [BOOLEAN] * (size + len(route.nodes)))
    nodes, ends = route.variables[size:], list(route.edges)
    edges: list[Expr] = [*route.variables[:size]]
    if route.ends:  # A path is a cycle through one more edge, from its end to its start.
        edges.append(Truth(1))
        ends.append(route.ends[::-1])
    route.rule = Cycle(nodes, edges, ends=ends, directed=route.directed)
    model.add(route.rule, name=route.rule_name)
    return route


def simple_cycle(model: Model, graph: Graph[Node], name: str = "route") -> Route[Node]:
    """Add to the model one cycle, through any of the nodes. It is never empty.

    It counts once wherever it starts, and in an undirected graph, whichever way it runs.

    Args:
        model: The model that gains the route.
        graph: A networkx graph, directed or not; or a grid, for the graph of its cells.
        name: The route's name in solutions.

    >>> import networkx as nx
    >>> from unriddle import Model, count, simple_cycle
    >>> model = Model()
    >>> loop = simple_cycle(model, nx.grid_2d_graph(4, 4))
    >>> count(model)
    213
    """
    return _declared(checked(model), SimpleRoute(graph, name, None))


def simple_path(
    model: Model, graph: Graph[Node], start: Hashable, end: Hashable, name: str = "route"
) -> Route[Node]:
    """Add to the model a path that repeats no node.

    Args:
        model: The model that gains the route.
        graph: A networkx graph, directed or not; or a grid, for the graph of its cells.
        start, end: Its first and its last node. If they are the same, it has no other.
        name: The route's name in solutions.

    >>> import networkx as nx
    >>> from unriddle import Model, count, simple_path
    >>> model = Model()
    >>> path = simple_path(model, nx.grid_2d_graph(4, 4), (0, 0), (3, 3))
    >>> count(model)
    184
    """
    return _declared(checked(model), SimpleRoute(graph, name, (start, end)))

"""Cycles and paths that may leave nodes out, held as a condition for each edge."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple, cast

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
from .route import Route
from .subgraphs import firsts, total

Arc = tuple[int, int]


class _Layer(NamedTuple):
    """After so many steps: for each node, that the route is there, and for each arc, just taken."""

    here: list[Expr]
    taken: dict[Arc, Expr]


class SimpleRoute(Route):
    """Its variables are one for each of `edges`, and then one for each node."""

    rule: Cycle

    def __init__(self, model: Model, graph: Any, name: str, ends: tuple[Any, Any] | None) -> None:
        super().__init__(model, graph, name)
        self.closed = ends is None
        #: The numbers of the first node and the last, if both are given.
        self.ends: Arc | None = None
        if ends is not None and all(end is not None for end in ends):
            self.ends = self.number(ends[0]), self.number(ends[1])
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
        node = min(onward) if self.closed else self._start(assignment)
        visited = {node: None}
        while unvisited := [to for to in onward.get(node, []) if to not in visited]:
            visited[node := min(unvisited)] = None
        return [self.nodes[number] for number in visited]

    def _start(self, assignment: Sequence[int]) -> int:
        assert self.ends is not None
        return self.ends[0]

    def values_for(self, visits: Sequence[Hashable]) -> list[int]:
        order = [self.number(node) for node in visits]
        on = {self.places.get(arc) for arc in pairwise(order + order[: self.closed])}
        on |= {len(self.edges) + node for node in order}
        return [int(place in on) for place in range(len(self.variables))]

    def uses(self, u: Hashable, v: Hashable) -> Condition:
        return cast(Condition, self._uses((self.number(u), self.number(v))))

    def _is_at(self, i: int, number: int) -> Expr:
        backwards = i < 0
        count = -i - (not self.closed) if backwards else i
        check_size(terms=8 * count * len(self.places))
        layers = self._layers[backwards]
        while len(layers) <= count:
            layers.append(self._after(layers, backwards))
        first, reached = layers[0].here[number], layers[count].here[number]
        # A cycle comes back to its first node, but lists it only at the start.
        return reached if backwards or not count else And([reached, Not([first])])

    def _number_at(self, i: int) -> Expr:
        numbers = range(len(self.nodes))
        return Sum([self._is_at(i, number) for number in numbers], [n + 1 for n in numbers], -1)

    @cached_property
    def _layers(self) -> list[list[_Layer]]:
        """Those worked out so far, from the start and from the end."""
        return [[_Layer(self._is_end(last), {})] for last in (False, True)]

    def _is_end(self, last: bool) -> list[Expr]:
        """For each node, that it is the first, or the last. A cycle ends where it starts."""
        everywhere = range(len(self.nodes))
        if self.ends:
            return [Truth(each == self.ends[last]) for each in everywhere]
        return list(firsts(map(self._includes, everywhere)))

    def _after(self, layers: list[_Layer], backwards: bool) -> _Layer:
        """Where one more step leads. None goes round twice."""
        first, (here, before), is_later = layers[0].here, layers[-1], len(layers) > 1
        onward: list[dict[int, Expr]] = [{} for _ in first]
        for u, v in sorted(self.places, reverse=backwards):
            onward[v if backwards else u][u if backwards else v] = self._uses((u, v))
        taken, arriving = dict[Arc, Expr](), [list[Expr]() for _ in first]
        for u, arcs in enumerate(onward):
            ways = [
                And([used, Not([before[v, u]])]) if is_later and not self.directed else used
                for v, used in arcs.items()
            ]
            leaves = And([here[u], Not([first[u]])]) if is_later else here[u]
            for v, way in zip(arcs, firsts(ways), strict=True):
                taken[u, v] = And([leaves, way])
                arriving[v].append(taken[u, v])
        return _Layer([Or(arcs) for arcs in arriving], taken)

    def _renumbered(self, numbers: list[int]) -> Permutation:
        permutation = self._edges_renumbered(numbers)
        for block in range(len(self.edges), len(self.variables), len(numbers)):
            nodes = self.variables[block : block + len(numbers)]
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
        cycle = self.rule
        if not any(each is cycle for each in stated):
            return {}
        nodes, edges = cycle.grouped(cycle.args)
        stars, size = degrees(nodes, edges, cycle.ends, self.directed), len(nodes)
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

    def declare(self, model: Model) -> Route:
        size = len(self.edges)
        model._declare(self, [BOOLEAN] * (size + len(self.nodes) * self._variables_per_node))
        hubs, closing = self._closing()
        nodes = [*self.variables[size : size + len(self.nodes)], *[Truth(1)] * hubs]
        edges = [*self.variables[:size], *closing.values()]
        self.rule = Cycle(nodes, edges, ends=[*self.edges, *closing], directed=self.directed)
        model.add(self.rule, name=self.rule_name)
        return self

    @property
    def _variables_per_node(self) -> int:
        return 1

    def _closing(self) -> tuple[int, dict[Arc, Expr]]:
        """Extra nodes and edges that make a path a cycle: one edge, from its end to its start."""
        return 0, {self.ends[::-1]: Truth(1)} if self.ends else {}


class OpenPath(SimpleRoute):
    """For each end that is not given, it has one more variable for each node: that it is that end.

    It is a cycle through two extra nodes, one before its start and one after its end.
    """

    def __init__(self, model: Model, graph: Any, name: str, ends: tuple[Any, Any]) -> None:
        super().__init__(model, graph, name, ends)
        self.given = [None if end is None else self.number(end) for end in ends]

    @property
    def _variables_per_node(self) -> int:
        return 1 + self.given.count(None)

    def _is_end(self, last: bool) -> list[Expr]:
        size, given = len(self.nodes), self.given[last]
        if given is not None:
            return [Truth(each == given) for each in range(size)]
        return list(
            self.variables[-size:] if last else self.variables[len(self.edges) + size :][:size]
        )

    def _closing(self) -> tuple[int, dict[Arc, Expr]]:
        before, after = len(self.nodes), len(self.nodes) + 1
        arcs = {(before, node): each for node, each in enumerate(self._is_end(False))}
        arcs |= {(node, after): each for node, each in enumerate(self._is_end(True))}
        return 2, {arc: each for arc, each in arcs.items() if each.hi} | {(after, before): Truth(1)}

    def _start(self, assignment: Sequence[int]) -> int:
        ends = self._is_end(False)
        return [assignment[x.index] if isinstance(x, Variable) else x.lo for x in ends].index(1)

    def values_for(self, visits: Sequence[Hashable]) -> list[int]:
        values = super().values_for(visits)
        for last in (False, True) if visits else ():
            if isinstance(end := self._is_end(last)[self.number(visits[-last])], Variable):
                values[end.index - self.variables[0].index] = 1
        return values

    def _renumbered(self, numbers: list[int]) -> Permutation:
        return self._with_ends(super()._renumbered(numbers), numbers, *self.given)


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
    return SimpleRoute(model, graph, name, None).declare(model)


def simple_path(
    model: Model,
    graph: Graph[Node],
    start: Hashable = None,
    end: Hashable = None,
    name: str = "route",
) -> Route[Node]:
    """Add to the model a path that repeats no node.

    A path is a list of one node or more, and each list counts once. So where both ends are open, a
    path and its reverse count as two, as for `hamiltonian_path`, and each node alone is a path too.

    Args:
        model: The model that gains the route.
        graph: A networkx graph, directed or not; or a grid, for the graph of its cells.
        start, end: Its first and its last node, if they are fixed. If they are the same, it has no
            other.
        name: The route's name in solutions.

    >>> import networkx as nx
    >>> from unriddle import Model, count, simple_path, solutions
    >>> model = Model()
    >>> path = simple_path(model, nx.grid_2d_graph(4, 4), (0, 0), (3, 3))
    >>> count(model)
    184
    >>> model = Model()
    >>> path = simple_path(model, nx.path_graph("abc"), start="b")
    >>> sorted(solution[path] for solution in solutions(model))
    [['b'], ['b', 'a'], ['b', 'c']]
    """
    kind = OpenPath if start is None or end is None else SimpleRoute
    return kind(model, graph, name, (start, end)).declare(model)

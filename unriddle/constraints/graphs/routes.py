"""Paths, cycles and walks on networkx graphs."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from itertools import pairwise
from typing import Any, cast

from ...core.arithmetic import Element, Sum
from ...core.conditions import And, Or
from ...core.domain import Domain
from ...core.enumerations import Codes, EnumTerm, enumeration_of
from ...core.expressions import Constant, Expr, Truth
from ...core.iterables import items_of
from ...core.limits import check_size
from ...core.model import Model
from ...core.numbers import Bounds, whole
from ...core.permutations import Permutation
from ...core.types import Condition, Node
from ...core.unknowns import Unknown, cell_name, is_cell, unknown_at
from ...runtime.errors import ModelError
from ..automata import Regular
from ..base import Constraint
from ..logic import implies
from ..permutations import Circuit, successive
from ..tables import Rows, Table
from .arguments import Graph
from .costs import Weights, route_cost
from .route import Route


class UndirectedCircuit(Constraint, parameters=["anchor", "neighbours"]):
    """A circuit that leaves `anchor` by the lesser of its two neighbours, so it counts once."""

    def __init__(self, successors: Sequence[Expr], anchor: int, neighbours: Sequence[int]) -> None:
        super().__init__(successors)
        self.anchor, self.neighbours = anchor, neighbours
        self.circuit = Circuit([])

    def meaning(self, values: Sequence[int]) -> bool:
        return self.circuit.meaning(values) and values[self.anchor] < values.index(self.anchor)

    def violated(self, values: Sequence[int | None]) -> bool:
        leaving = values[self.anchor]
        backwards = leaving is not None and self.anchor in values[: max(leaving + 1, 0)]
        return backwards or self.circuit.violated(values)

    def decompose(self) -> Expr:
        xs, anchor = self.args, self.anchor
        oriented = (implies(xs[last] == anchor, xs[anchor] < last) for last in self.neighbours)
        return And([Circuit(xs), xs[anchor] != max(self.neighbours, default=anchor), *oriented])


class EitherWay(Constraint, parameters=["u", "v"]):
    """One of two nodes follows the other. The operands are their successors."""

    def __init__(self, successors: Sequence[Expr], u: int, v: int) -> None:
        super().__init__([successors[u], successors[v]])
        self.u, self.v = u, v

    def meaning(self, values: Sequence[int]) -> bool:
        return values[0] == self.v or values[1] == self.u

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        wanted = list(zip(ranges, (self.v, self.u), strict=True))
        return int(any(lo == hi == to for (lo, hi), to in wanted)), int(
            any(lo <= to <= hi for (lo, hi), to in wanted)
        )

    def decompose(self) -> Expr:
        return Or([self.args[0] == self.v, self.args[1] == self.u])


class Steps(Regular, parameters=["moves"]):
    """Each term is a neighbour of the one before: an automaton whose state is the last node."""

    def __init__(self, xs: Sequence[Expr], neighbours: list[list[int]]) -> None:
        moves = [{to: to + 1 for to in out} for out in [range(len(neighbours)), *neighbours]]
        super().__init__(xs, moves, range(len(moves)))

    def decompose(self) -> Expr:
        edges = Rows((state - 1, to) for state, to, _ in self.transitions if state)
        return And(Table(pair, edges) for pair in pairwise(self.args))


class HamiltonianRoute(Route):
    """A route through every node, held as each node's successor.

    A path is a cycle through one extra node, numbered last, which stands for its two ends.
    """

    def __init__(
        self, model: Model, graph: Any, name: str, ends: tuple[Any, Any], *, closed: bool
    ) -> None:
        super().__init__(model, graph, name)
        self.closed = closed
        self.start, self.end = (None if node is None else self.number(node) for node in ends)
        size = len(self.nodes)
        options = [[to for to in out if to != node] for node, out in enumerate(self.neighbours)]
        if not closed:
            for node in range(size) if self.end is None else [self.end]:
                options[node].append(size)
            options.append(list(range(size)) if self.start is None else [self.start])
        # A node with nowhere to go gets itself, which no longer circuit allows.
        model._declare(self, [Domain.of(out or [node]) for node, out in enumerate(options)])
        self.origin = (self.start or 0) if closed else size
        self.rule: Expr = Circuit(self.variables)
        if closed and size == 1:
            self.rule = Truth(len(self.neighbours[0]))
        elif closed and not self.directed:
            anchor = min(range(size), key=lambda node: len(options[node]))
            self.rule = UndirectedCircuit(self.variables, anchor, options[anchor])
        self._visits: list[Expr] = [Constant(self.origin)]
        model.add(cast(Condition, self.rule), name=f"{self.rule_name} through every node")

    def value(self, assignment: Sequence[int]) -> list[Hashable]:
        order = [self.origin]
        for _ in self.variables[1:]:
            order.append(assignment[self.variables[order[-1]].index])
        return [self.nodes[number] for number in order if number < len(self.nodes)]

    def values_for(self, visits: Sequence[Hashable]) -> list[int]:
        order = [self.number(node) for node in visits] + [self.origin] * (not self.closed)
        following = dict(pairwise(order + order[:1]))
        if isinstance(self.rule, UndirectedCircuit):
            preceding = {to: node for node, to in following.items()}
            if following.get(self.rule.anchor, 0) > preceding.get(self.rule.anchor, 0):
                following = preceding
        return [following.get(node, -1) for node in range(len(self.variables))]

    def uses(self, u: Hashable, v: Hashable) -> Condition:
        tail, head = self.number(u), self.number(v)
        if self.directed:
            return self.variables[tail] == head
        return EitherWay(self.variables, tail, head)

    def _is_at(self, i: int, number: int) -> Expr:
        if i % len(self.nodes) == len(self.nodes) - 1:
            return self.variables[number] == self.origin
        return super()._is_at(i, number)

    def _number_at(self, i: int) -> Expr:
        steps = i % len(self.nodes) + (not self.closed)
        check_size(terms=steps * len(self.nodes))
        return successive(self.variables, self._visits, steps)[steps]

    def _renumbered(self, numbers: list[int]) -> Permutation:
        """A path whose two ends change places is read backwards."""
        to, ends = [*numbers, len(numbers)], (self.start, self.end)
        if self.directed or None in ends or (to[self.end or 0], to[self.start or 0]) != ends:
            permutation = self._moving_pairs(lambda u, v: (to[u], to[v]))
        else:
            permutation = self._moving_pairs(lambda u, v: (to[v], to[u]))
        permutation.preserved = [self.rule] * (None not in permutation.pairs.values())
        return self._with_ends(permutation, numbers, *ends)

    def reversal(self) -> Permutation | None:
        is_oriented = isinstance(self.rule, UndirectedCircuit)
        return self._moving_pairs(lambda u, v: (v, u)) if is_oriented else None

    def takes(self, place: int, value: int) -> Expr:
        """Unless a path could run either way, its edges tell it from all others."""
        if self.directed or (not self.closed and self.start is None and self.end is None):
            return super().takes(place, value)
        return EitherWay(self.variables, place, value)

    def _includes(self, number: int) -> Expr:
        return Truth(1)

    def _cost(self, weights: Weights) -> Expr:
        return route_cost(self.variables, weights, self.directed)


class Walk(Route):
    """A route that may revisit nodes, held as the node at each position."""

    def value(self, assignment: Sequence[int]) -> list[Hashable]:
        return [self.nodes[assignment[variable.index]] for variable in self.variables]

    def values_for(self, visits: Sequence[Hashable]) -> list[int]:
        return [self.number(node) for node in visits]

    def _renumbered(self, numbers: list[int]) -> Permutation:
        return self._moving_pairs(lambda place, node: (place, numbers[node]))

    def outline(self) -> Any:
        """The node at each position."""
        nodes = enumeration_of(self.name, self.nodes, Codes())
        return [EnumTerm[Any](self.name, variable, nodes) for variable in self.variables]

    def unknowns(self) -> list[Unknown]:
        nodes = {at: cell_name(x) if is_cell(x) else x for at, x in enumerate(self.nodes)}
        return [unknown_at((self.name, at), each, nodes) for at, each in enumerate(self.variables)]

    def uses(self, u: Hashable, v: Hashable) -> Condition:
        arcs = {(self.number(u), self.number(v))}
        arcs |= set() if self.directed else {(self.number(v), self.number(u))}
        return Or((x == a) & (y == b) for x, y in pairwise(self.variables) for a, b in sorted(arcs))

    @property
    def _longest(self) -> int:
        return len(self.variables)

    def _number_at(self, i: int) -> Expr:
        return self.variables[i]

    def _includes(self, number: int) -> Expr:
        return Or(x == number for x in self.variables)

    def _cost(self, weights: Weights) -> Expr:
        """An edge counts each time that it is taken."""
        size = len(self.nodes)
        check_size(terms=size * size * len(self.variables))
        matrix = [Constant(weights[u].get(v, 0)) for u in range(size) for v in range(size)]
        steps = [Element(size * x + y, matrix) for x, y in pairwise(self.variables)]
        return Sum(steps, [1] * len(steps))


def hamiltonian_path(
    model: Model,
    graph: Graph[Node],
    start: Hashable = None,
    end: Hashable = None,
    name: str = "route",
) -> Route[Node]:
    """Add to the model a path that visits each node once. A path and its reverse count as two.

    Args:
        model: The model that gains the route.
        graph: A networkx graph, directed or not; or a grid, for the graph of its cells.
        start, end: The first and the last node, if they are fixed.
        name: The route's name in solutions.

    >>> import networkx as nx
    >>> from unriddle import Model, hamiltonian_path, solve
    >>> model = Model()
    >>> route = hamiltonian_path(model, nx.cycle_graph("abcd"), start="a", end="b")
    >>> solve(model).solution[route]
    ['a', 'd', 'c', 'b']
    """
    return HamiltonianRoute(model, graph, name, (start, end), closed=False)


def hamiltonian_cycle(
    model: Model, graph: Graph[Node], start: Hashable = None, name: str = "route"
) -> Route[Node]:
    """Add to the model a cycle that visits each node once. It counts once, wherever it starts.

    Args:
        model: The model that gains the route.
        graph: A networkx graph or a grid. If it is undirected, a cycle and its reverse are one.
        start: The node at which a solution's list of nodes begins.
        name: The route's name in solutions.

    >>> import networkx as nx
    >>> from unriddle import Model, count, hamiltonian_cycle
    >>> model = Model()
    >>> route = hamiltonian_cycle(model, nx.complete_graph(5))
    >>> count(model)
    12
    """
    return HamiltonianRoute(model, graph, name, (start, None), closed=True)


def walk(
    model: Model,
    graph: Graph[Node],
    length: int,
    start: Hashable = None,
    starts: Iterable[Hashable] | None = None,
    name: str = "route",
) -> Route[Node]:
    """Add to the model a sequence of nodes, each a neighbour of the one before. Nodes may recur.

    Args:
        model: The model that gains the route.
        graph: A networkx graph, directed or not; or a grid, for the graph of its cells.
        length: How many nodes it has, which is one more than its steps.
        start: The first node, if it is fixed.
        starts: In place of `start`, several nodes that may be first.
        name: The route's name in solutions.

    >>> import networkx as nx
    >>> from unriddle import Model, solutions, walk
    >>> model = Model()
    >>> route = walk(model, nx.path_graph("abc"), 3, start="a")
    >>> sorted(solution[route] for solution in solutions(model))
    [['a', 'b', 'a'], ['a', 'b', 'c']]
    """
    route, length = Walk(model, graph, name), whole(length, "a walk's length")
    if length < 1:
        raise ModelError(f"a walk's length counts its nodes, so give 1 or more, not {length}")
    if start is not None and starts is not None:
        raise ModelError("give a walk either start= (one node) or starts= (several), not both")
    if starts is not None and not isinstance(starts, Iterable):
        raise ModelError(f"starts= takes several nodes: write start={starts!r} for one")
    check_size(variables=length)
    anywhere = Domain.between(0, len(route.nodes) - 1)
    allowed = [start] if start is not None else starts
    first = anywhere if allowed is None else Domain.of(map(route.number, items_of(allowed)))
    model._declare(route, [first if first.size else anywhere] + [anywhere] * (length - 1))
    rule = Steps(route.variables, route.neighbours) if first.size else False
    model.add(rule, name="each move follows an edge")
    return route

"""What every route through a graph has in common.

A Hamiltonian route is held as each node's successor, which suits propagation. A route that may
leave nodes out is held as a Boolean for each edge and node, since that is what a puzzle's clues
speak of.
"""

from __future__ import annotations

import re
from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from numbers import Integral
from typing import Any, Generic, cast, overload

from ...core.arithmetic import Element
from ...core.enumerations import Comparable, EnumTerm, enumeration_of
from ...core.errors import NoSuchIndex
from ...core.expressions import Expr, Term, as_condition, as_term
from ...core.model import Model
from ...core.numbers import whole
from ...core.permutations import Pair, Permutation, check_one_to_one
from ...core.structure import EdgeDict, GraphFigure, Structure
from ...core.types import Condition, Node
from ...core.unknowns import Unknown, edge_unknown
from ...runtime.errors import ModelError
from .arguments import Graph, graph_of
from .costs import Weights

_NUMBER = re.compile(r"[-+]?\.?\d[-+.,:/e\d]*\s*[^\W\d]{0,7}")  # Perhaps with a unit.


class Route(Structure, Generic[Node]):
    """A sequence of a graph's nodes. `solution[route]` lists them.

    A cycle in an undirected graph cannot return along the edge that it just used, so two nodes and
    one edge are not a cycle. An edge from a node to itself is one. Parallel edges count as one
    edge. Hints speak of the edges that a route uses or avoids; or, for a walk, of its positions.
    """

    kind = "route"
    closed = False

    def __init__(self, model: Model, graph: Graph[Node], name: str) -> None:
        self._codes = checked(model)._codes
        graph = graph_of(graph, "a route")
        if len(graph) == 0:
            raise ModelError("this graph has no nodes, so a route has nowhere to go: add some")
        super().__init__(name)
        self.graph: Any = graph
        self.directed: bool = graph.is_directed()
        self.nodes: list[Hashable] = list(graph)
        self._numbers = {node: number for number, node in enumerate(self.nodes)}
        self.neighbours = [[self._numbers[to] for to in graph.adj[node]] for node in graph]

    @abstractmethod
    def value(self, assignment: Sequence[int]) -> list[Node]:
        """The nodes in order, given a value for each of the model's variables."""

    @abstractmethod
    def uses(self, u: Hashable, v: Hashable) -> Condition:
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

    @overload
    def at(self, i: Term, node: Hashable | Comparable) -> Condition: ...
    @overload
    def at(self: Route[int], i: Term) -> Expr: ...  # type: ignore[overload-overlap]
    @overload
    def at(self, i: Term) -> EnumTerm[Node]: ...
    def at(self, i: Term, node: object = None) -> Any:
        """The condition that `solution[route][i] == node`; or with no node, the term for that item.

        The term is a number if the nodes all are, and otherwise has them as its named values. Where
        the route has no such position, the term is undefined, as `element` is, and the condition
        is false.

        Args:
            i: A position on the route, counted from 0. A plain number that is negative counts from
                the end, but a variable one is out of range.
            node: A node of the graph, or a term whose values are nodes.

        >>> import networkx as nx
        >>> from unriddle import Model, hamiltonian_path, solve
        >>> model = Model()
        >>> route, i = hamiltonian_path(model, nx.path_graph("abc")), model.int_var("i", 0, 5)
        >>> model.add(route.at(0, "c"), route.at(i) == "a")
        >>> solve(model).solution
        Solution({'route': ['c', 'b', 'a'], 'i': 2})
        """
        if node is None or isinstance(node, Expr | EnumTerm):
            term: Any = self._named(self._placed(i, self._number_at))
            return term if node is None else term == node
        number = self.number(node)
        return as_condition(self._placed(i, lambda place: self._is_at(place, number)), "at")

    def _placed(self, i: Term, item_at: Callable[[int], Expr]) -> Expr:
        if isinstance(i, Expr):
            return Element(as_term(i), map(item_at, range(min(max(i.hi + 1, 1), self._longest))))
        if not -self._longest <= (place := whole(i, "a position on a route")) < self._longest:
            raise NoSuchIndex(
                f"this route has no position {place}: choose from 0..{self._longest - 1}"
            )
        return item_at(place)

    def _named(self, number: Expr) -> Expr | EnumTerm[Any]:
        if all(isinstance(node, Integral) for node in self.nodes):
            return Element(number, map(as_term, self.nodes))
        nodes = enumeration_of(self.name, self.nodes, self._codes)
        return EnumTerm(self.name, Element(number, map(nodes.term, self.nodes)), nodes)

    @property
    def _longest(self) -> int:
        """The most nodes that it can list."""
        return len(self.nodes)

    @abstractmethod
    def _number_at(self, i: int) -> Expr:
        """That of the node at a position, or else -1."""

    def _is_at(self, i: int, number: int) -> Expr:
        return self._number_at(i) == number

    def includes(self, node: Hashable) -> Condition:
        """The condition that the route visits a node.

        Args:
            node: A node of the graph.

        >>> import networkx as nx
        >>> from unriddle import Model, simple_path, solve
        >>> model = Model()
        >>> model.add(simple_path(model, nx.cycle_graph("abcd"), "a", "c").includes("d"))
        >>> solve(model).solution["route"]
        ['a', 'd', 'c']
        """
        return cast(Condition, self._includes(self.number(node)))

    def cost(self, weight: Hashable = "weight") -> Expr:
        """The term for the sum of an attribute over the edges that the route takes.

        It is an error if only some edges have the attribute, or if their numbers have another name:
        write `cost("distance")` for that. A walk pays for an edge each time that it takes it.

        Args:
            weight: The attribute, which is a whole number. As in networkx, each edge counts 1 if
                this is None, or if it is "weight" and the edges have no numbers at all.

        >>> import networkx as nx
        >>> from unriddle import Model, simple_path, solve
        >>> roads = nx.Graph()
        >>> roads.add_weighted_edges_from([("a", "b", 2), ("b", "c", 3), ("a", "c", 9)])
        >>> model = Model()
        >>> model.minimize(simple_path(model, roads, "a", "c").cost())
        >>> solve(model).objective
        5
        """
        if weight is not None and self.graph.is_multigraph():
            raise ModelError(
                "a route does not say which of two parallel edges it takes, so it has no cost: "
                "keep one of each, in a networkx.Graph or DiGraph"
            )
        edges = self.graph.edges(data=True)
        if weight == "weight" and not any(weight in data for _, _, data in edges):
            _refuse_other_numbers(edges)
            weight = None
        adjacent, weights = dict(self.graph.adjacency()), []
        for u, heads in zip(self.nodes, self.neighbours, strict=True):
            amounts = [1 if weight is None else data.get(weight) for data in adjacent[u].values()]
            if set(map(type, amounts)) - {int}:
                amounts = [_amount(data, weight, (u, v)) for v, data in adjacent[u].items()]
            weights.append(dict(zip(heads, amounts, strict=True)))
        return self._cost(weights)

    @abstractmethod
    def _includes(self, number: int) -> Expr: ...

    @abstractmethod
    def _cost(self, weights: Weights) -> Expr: ...

    def number(self, node: Hashable) -> int:
        try:
            return self._numbers[node]
        except (KeyError, TypeError):
            raise ModelError(
                f"{node!r} is not a node of the graph: its nodes look like {self.nodes[0]!r}"
            ) from None

    def holds(self, value: Sequence[Hashable], assignment: Sequence[int]) -> bool:
        """A cycle may be given from any of its nodes."""
        visits = self.value(assignment)
        return len(visits) == len(value) if self.closed else visits == list(value)

    def outline(self) -> Any:
        """For each edge, that the route uses it."""
        kind = dict if self.directed else EdgeDict
        return kind(((u, v), self.uses(u, v)) for u, v in self.graph.edges())

    def unknowns(self) -> list[Unknown]:
        edges = self.outline().items()
        return [edge_unknown(self.name, edge, used, self.graph) for edge, used in edges]

    @property
    def rule_name(self) -> str:
        return f"a single {'loop' if self.closed else 'path'}"

    def movable(self) -> Sequence[Hashable]:
        return self.nodes

    def with_nodes_moved(self, move: Callable[[Any], Any]) -> Permutation:
        numbers = [self.number(move(node)) for node in self.nodes]
        check_one_to_one(self.nodes, numbers)
        return self._renumbered(numbers)

    @abstractmethod
    def _renumbered(self, numbers: list[int]) -> Permutation: ...

    def _with_ends(
        self, permutation: Permutation, numbers: list[int], *ends: int | None
    ) -> Permutation:
        """The permutation, with its fault if it moves an end that is given to some other node."""
        given = {end for end in ends if end is not None}
        if not self.closed and {numbers[end] for end in given} != given:
            permutation.fault = f"it moves an end of {self.name} (on a board, use keeping=)"
        return permutation

    def _moving_pairs(self, move: Callable[[int, int], tuple[int, int]]) -> Permutation:
        """`move` takes a place in `variables` and a value. One that cannot be taken is left out."""
        variables, pairs = self.variables, dict[Pair, Pair | None]()
        for place, variable in enumerate(variables):
            for value in variable.domain:
                target, image = move(place, value)
                is_there = image in variables[target].domain
                pairs[variable.index, value] = (
                    (variables[target].index, image) if is_there else None
                )
        return Permutation(pairs=pairs)

    def described(self) -> str:
        return f"a route in a graph of {len(self.nodes)} nodes"

    def figure(self, value: Sequence[Hashable]) -> GraphFigure:
        return GraphFigure(self.graph, value, self.closed)

    def is_closed(self, value: Sequence[Hashable]) -> bool:
        return len(value) > 2 and self.graph.has_edge(value[-1], value[0])

    @property
    def steps(self) -> int:
        return len(self.nodes)


def _amount(data: dict[Any, Any], weight: Hashable, edge: tuple[Hashable, Hashable]) -> int:
    if weight not in data:
        raise ModelError(f"the edge {edge!r} has no {weight!r}: give every edge one")
    amount = data[weight]
    return int(amount) if isinstance(amount, Integral) else whole(amount, f"{weight!r} of {edge!r}")


def _refuse_other_numbers(edges: Iterable[tuple[Any, Any, dict[Any, Any]]]) -> None:
    """They may be text, as they are when read from a table."""
    for _, _, data in edges:
        for name, value in data.items():
            if _NUMBER.fullmatch(str(value).strip()):
                raise ModelError(
                    f"these edges have no 'weight', but they have {name!r}: write cost({name!r}) "
                    "to add that up, or cost(None) to count the edges"
                )


def checked(model: Model) -> Model:
    if not isinstance(model, Model):
        raise ModelError("a route takes the model first, as in hamiltonian_path(model, graph)")
    return model

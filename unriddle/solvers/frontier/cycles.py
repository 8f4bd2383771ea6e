"""A Hamiltonian route on an undirected graph, stated with a variable for each edge.

Successors would tell apart the directions of every path, and so multiply the states.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any

from ...constraints.base import Constraint
from ...constraints.graphs.routes import EitherWay, HamiltonianRoute
from ...core.domain import BOOLEAN
from ...core.expressions import BoolVariable, Expr, Truth, Variable
from ...core.walks import postorder, substitute
from .links import BITS_FOR_A_PATH_END, Link, Places
from .machines import Machine
from .pairing import DEAD, count_cycles, plan_edges
from .reformulation import Reformulation


class Cycle(Constraint, parameters=["edges", "size"]):
    """The chosen edges form one cycle through the nodes `0..size-1`. Each edge has an operand."""

    def __init__(self, chosen: dict[tuple[int, int], Variable], size: int) -> None:
        super().__init__(list(chosen.values()))
        self.edges, self.size = list(chosen), size

    def meaning(self, values: Sequence[int]) -> bool:
        return len(set(self.visits(values, 0))) == self.size

    def visits(self, values: Sequence[int], start: int) -> list[int]:
        """The first `size` nodes along the chosen edges; none, unless each node has two."""
        beside = [list[int]() for _ in range(self.size)]
        for (u, v), chosen in zip(self.edges, values, strict=True):
            if chosen:
                beside[u].append(v)
                beside[v].append(u)
        if any(len(neighbours) != 2 for neighbours in beside):
            return []
        order = [start, beside[start][0]]
        while len(order) < self.size:
            order.append(sum(beside[order[-1]]) - order[-2])
        return order


class PairingMachine(Machine):
    start = 0

    def __init__(self, node: Cycle, variables: list[Variable]) -> None:
        edge_of = dict(zip(map(id, node.args), node.edges, strict=True))
        self.edges = plan_edges([edge_of[id(variable)] for variable in variables])

    def step(self, turn: int, state: Any, value: int) -> Hashable:
        after = self.edges[turn].taken(state) if value else self.edges[turn].skipped(state)
        return None if after == DEAD else after

    def count_alone(self, choices: list[list[int]], poll: Callable[[int, int], None]) -> int:
        return count_cycles(self.edges, choices, poll)


def cycle_links(node: Cycle, variables: list[Variable], place: Places) -> Iterator[Link]:
    """One link for each node of the graph: the edges that meet there."""
    stars = [list[int]() for _ in range(node.size)]
    for edge, variable in zip(node.edges, variables, strict=True):
        for end in edge:
            stars[end].append(place[variable.index])
    yield from (Link(star, BITS_FOR_A_PATH_END) for star in stars)


def by_edges(route: HamiltonianRoute, roots: list[Expr], first_index: int) -> Reformulation | None:
    """None if the model asks anything that needs the route's direction."""
    own = {variable.index for variable in route.variables}
    others = [root for root in roots if root is not route.rule]
    nodes = postorder(others, lambda node: () if isinstance(node, EitherWay) else node.args)
    awkward = len(own) < 3 or (route.end is not None and route.start == route.end)
    if route.directed or awkward or len(others) == len(roots):
        return None
    if any(isinstance(node, Variable) and node.index in own for node in nodes):
        return None
    stated = _RouteByEdges(route, first_index)
    uses: dict[int, Expr] = {
        id(node): stated.chosen.get((min(node.u, node.v), max(node.u, node.v)), Truth(0))
        for node in nodes
        if isinstance(node, EitherWay) and getattr(node.args[0], "index", -1) in own
    }
    no_node_is_alone = Truth(len({node for edge in stated.chosen for node in edge}) == len(own))
    roots = [stated.cycle, no_node_is_alone, *stated.pinned, *substitute(others, uses)]
    return Reformulation(stated.variables, roots, stated.restore_successors)


class _RouteByEdges:
    """A path with no given end has one more variable, which says which way it runs."""

    def __init__(self, route: HamiltonianRoute, first_index: int) -> None:
        self.route = route
        arcs = {(u, v) for u, to in enumerate(route.variables) for v in to.domain if u != v}
        edges = sorted({(min(arc), max(arc)) for arc in arcs})
        self.chosen: dict[tuple[int, int], Variable] = {
            edge: BoolVariable(index, "edge", BOOLEAN)
            for index, edge in enumerate(edges, first_index)
        }
        self.cycle = Cycle(self.chosen, len(route.variables))
        ends = [] if route.closed else [end for end in (route.start, route.end) if end is not None]
        self.pinned = [self.chosen[end, route.origin] for end in ends]
        self.variables = list(self.chosen.values())
        if not route.closed and not ends:
            self.variables.append(BoolVariable(first_index + len(edges), "reversed", BOOLEAN))

    def restore_successors(self, values: list[int]) -> None:
        route = self.route
        chosen = [values[variable.index] for variable in self.chosen.values()]
        order = self.cycle.visits(chosen, route.origin)
        if not route.closed:
            del order[0]
            free = not self.pinned and values[self.variables[-1].index]
            if free or order[-1] == route.start or order[0] == route.end:
                order.reverse()
        successors = route.values_for([route.nodes[number] for number in order])
        for variable, successor in zip(route.variables, successors, strict=True):
            values[variable.index] = successor

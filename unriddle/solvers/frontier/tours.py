"""A Hamiltonian route on an undirected graph, stated with a variable for each edge.

Successors would tell apart the directions of every path, and so multiply the states.
"""

from __future__ import annotations

from ...constraints.graphs.cycles import Cycle
from ...constraints.graphs.routes import EitherWay, HamiltonianRoute
from ...core.arithmetic import Sum
from ...core.conditions import Comparison
from ...core.domain import BOOLEAN
from ...core.expressions import BoolVariable, Constant, Expr, Truth, Variable
from ...core.walks import postorder, substitute
from .reformulation import Reformulation


def by_edges(
    route: HamiltonianRoute, conditions: list[Expr], terms: list[Expr], first_index: int
) -> Reformulation | None:
    """Anything that needs the route's direction is left on its own variables."""
    others = [each for each in conditions if each is not route.rule]
    awkward = len(route.variables) < 3 or (route.end is not None and route.start == route.end)
    if route.directed or awkward or len(others) == len(conditions):
        return None
    stated = _RouteByEdges(route, first_index)
    replacements = stated.replacements(others + terms)
    others, terms = substitute(others, replacements), substitute(terms, replacements)
    conditions = [stated.cycle, *stated.pinned, *others]
    return Reformulation(stated.variables, conditions, terms, stated.restore_successors)


class _RouteByEdges:
    """A path with no given end has one more variable, which says which way it runs."""

    def __init__(self, route: HamiltonianRoute, first_index: int) -> None:
        self.route = route
        #: The node whose successor is the variable of each index.
        self.nodes = {variable.index: node for node, variable in enumerate(route.variables)}
        arcs = {(u, v) for u, to in enumerate(route.variables) for v in to.domain if u != v}
        edges = sorted({(min(arc), max(arc)) for arc in arcs})
        self.chosen: dict[tuple[int, int], Variable] = {
            edge: BoolVariable(index, "edge", BOOLEAN)
            for index, edge in enumerate(edges, first_index)
        }
        self.variables = list(self.chosen.values())
        self.cycle = Cycle([Truth(1)] * len(self.nodes), self.variables, ends=edges, directed=False)
        ends = [] if route.closed else [end for end in (route.start, route.end) if end is not None]
        self.pinned = [self.chosen[end, route.origin] for end in ends]
        if not route.closed and not ends:
            self.variables.append(BoolVariable(first_index + len(edges), "reversed", BOOLEAN))

    def replacements(self, roots: list[Expr]) -> dict[int, Expr]:
        """For what `uses` and `cost` make, which take an edge either way."""
        found: dict[int, Expr] = {}
        for node in postorder(roots):
            if isinstance(node, EitherWay) and self._joins(node):
                found[id(node)] = self._edge(node.u, node.v)
            elif isinstance(node, Sum) and (total := self._sum_of_edges(node)) is not None:
                found[id(node)] = total
        return found

    def _joins(self, node: EitherWay) -> bool:
        return getattr(node.args[0], "index", -1) in self.nodes

    def _edge(self, u: int, v: int) -> Expr:
        return self.chosen.get((min(u, v), max(u, v)), Truth(0))

    def _sum_of_edges(self, node: Sum) -> Expr | None:
        weights: dict[tuple[int, int], int] = {}
        for weight, arg in zip(node.weights, node.args, strict=True):
            if not isinstance(arg, Comparison) or arg.relation != "==":
                return None
            tail, head = self.nodes.get(getattr(arg.args[0], "index", -1)), arg.args[1]
            if tail is None or not isinstance(head, Constant):
                return None
            weights[tail, head.lo] = weights.get((tail, head.lo), 0) + weight
        if any(u == v or weights.get((v, u)) != weight for (u, v), weight in weights.items()):
            return None
        edges = [(u, v) for u, v in weights if u < v]
        return Sum(
            [self._edge(*each) for each in edges], map(weights.__getitem__, edges), node.constant
        )

    def restore_successors(self, values: list[int]) -> None:
        route, beside = self.route, [list[int]() for _ in self.nodes]
        for (u, v), variable in self.chosen.items():
            if values[variable.index]:
                beside[u].append(v)
                beside[v].append(u)
        order = [route.origin, beside[route.origin][0]]
        while len(order) < len(beside):
            order.append(sum(beside[order[-1]]) - order[-2])
        if not route.closed:
            del order[0]
            free = not self.pinned and values[self.variables[-1].index]
            if free or order[-1] == route.start or order[0] == route.end:
                order.reverse()
        successors = route.values_for([route.nodes[number] for number in order])
        for variable, successor in zip(route.variables, successors, strict=True):
            values[variable.index] = successor

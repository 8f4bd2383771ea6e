"""A model, restated as independent parts for the sweep."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from ...constraints.automata import Regular
from ...constraints.graphs.routes import EitherWay, HamiltonianRoute, Steps
from ...constraints.scheduling import Cumulative
from ...core.decomposition import decomposed
from ...core.domain import BOOLEAN, Domain
from ...core.evaluator import Program
from ...core.expressions import BoolVariable, Expr, Truth, Variable, all_total
from ...core.walks import conjuncts, linear_form, postorder, scope, substitute
from ..protocol import Job
from .folds import Fold, fold_class
from .machines import Machine
from .pairing import DEAD, plan_edges

MAX_VALUES = 100_000
# A shorter walk becomes a table for each step, which the sweep may then take in any order.
_LONG_WALK = 2_000


@dataclass
class Item:
    """A constraint, or with a weight, a term of the cost."""

    node: Expr | Cycle
    scope: list[Variable]
    weight: int | None = None


@dataclass
class Part:
    variables: list[Variable] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)


class Cycle:
    """A Hamiltonian route on an undirected graph, with a new variable for each edge.

    Successors would tell apart the directions of every path, and so multiply the states.
    """

    def __init__(self, route: HamiltonianRoute, first_index: int) -> None:
        self.route = route
        arcs = {
            (u, v) for u, variable in enumerate(route.variables) for v in variable.domain if u != v
        }
        edges = sorted({(min(arc), max(arc)) for arc in arcs})
        self.edges: dict[tuple[int, int], Variable] = {
            edge: BoolVariable(index, "edge", BOOLEAN)
            for index, edge in enumerate(edges, first_index)
        }
        ends = [] if route.closed else [end for end in (route.start, route.end) if end is not None]
        self.pinned = [self.edges[end, route.origin] for end in ends]
        self.variables = list(self.edges.values())
        if not route.closed and not ends:
            self.variables.append(BoolVariable(first_index + len(edges), "reversed", BOOLEAN))

    def machine(self, variables: Sequence[Variable]) -> PairingMachine:
        edge_of = {variable.index: edge for edge, variable in self.edges.items()}
        return PairingMachine([edge_of[variable.index] for variable in variables])

    def fill_successors(self, values: list[int]) -> None:
        route, beside = self.route, [list[int]() for _ in self.route.variables]
        for (u, v), variable in self.edges.items():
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


class PairingMachine(Machine):
    start = 0

    def __init__(self, edges: list[tuple[int, int]]) -> None:
        self.edges = plan_edges(edges)

    def step(self, turn: int, state: Any, value: int) -> Hashable:
        after = self.edges[turn].taken(state) if value else self.edges[turn].skipped(state)
        return None if after == DEAD else after


class Problem:
    """`domains` and `shown` cover the model's variables, and then those made for cycles."""

    def __init__(self, job: Job) -> None:
        model, self.clock = job.model, job.clock
        self.variables = list(model.variables)
        self.shown = None if job.over is None else set(job.over)
        self.cycles: list[Cycle] = []
        self.feasible = True
        roots = model.conditions + ([] if model.cost is None else [model.cost])
        for route in model.routes:
            if isinstance(route, HamiltonianRoute):
                roots = self._by_edges(route, roots)
        self.domains = [variable.domain for variable in self.variables]
        self.items = [Item(cycle, list(cycle.edges.values())) for cycle in self.cycles]
        roots = self._simplified(roots)
        if model.cost is not None:
            for weight, term in linear_form((1, roots.pop()))[0]:
                self._include(term, weight)
        for condition in self.clock.ticking(conjuncts(roots)):
            self._include(condition, None)
        self.parts = self._split()

    def _by_edges(self, route: HamiltonianRoute, roots: list[Expr]) -> list[Expr]:
        """State the route by its edges, if the model asks nothing that needs its direction."""
        own = {variable.index for variable in route.variables}
        others = [root for root in roots if root is not route.rule]
        nodes = postorder(others, lambda node: () if isinstance(node, EitherWay) else node.args)
        in_part = self.shown is not None and 0 < len(own & self.shown) < len(own)
        awkward = len(own) < 3 or (route.end is not None and route.start == route.end)
        if route.directed or in_part or awkward or len(others) == len(roots):
            return roots
        if any(isinstance(node, Variable) and node.index in own for node in nodes):
            return roots
        cycle = Cycle(route, len(self.variables))
        self.feasible &= len({node for edge in cycle.edges for node in edge}) == len(own)
        self.cycles.append(cycle)
        self.variables += cycle.variables
        if self.shown is not None and own <= self.shown:
            self.shown.update(variable.index for variable in cycle.variables)
        edges: dict[int, Expr] = {
            id(node): cycle.edges.get((min(node.u, node.v), max(node.u, node.v)), Truth(0))
            for node in nodes
            if isinstance(node, EitherWay) and getattr(node.args[0], "index", -1) in own
        }
        return [*cycle.pinned, *substitute(others, edges)]

    def _simplified(self, roots: list[Expr]) -> list[Expr]:
        """Decompose what has no fold of its own, since its parts each remember less."""
        while True:
            simpler: dict[int, Expr] = {}
            for node in self.clock.ticking(postorder(roots)):
                worthwhile = fold_class(node) is Fold and not isinstance(node, Cumulative)
                worthwhile &= not type(node).__module__.startswith("unriddle.core.")
                if worthwhile or (isinstance(node, Steps) and len(node.args) < _LONG_WALK):
                    if all_total(node.args) and (parts := decomposed(node, self._auxiliary)):
                        simpler[id(node)] = parts.value
                        roots = [*parts.definitions, *roots]
            if not simpler:
                return roots
            roots = substitute(roots, simpler)

    def _auxiliary(self, domain: Domain) -> Variable:
        self.variables.append(Variable(len(self.variables), "an auxiliary variable", domain))
        self.domains.append(domain)
        return self.variables[-1]

    def _include(self, node: Expr, weight: int | None) -> None:
        variables = scope(node)
        if not variables:
            value = Program([node], []).evaluate([])[0]
            self.feasible &= bool(value) if weight is None else value is not None
        elif weight is None and len(variables) == 1 and variables[0].domain.size <= MAX_VALUES:
            holds, index = Program([node], variables).holds, variables[0].index
            candidates = self.clock.ticking(self.domains[index])
            self.domains[index] = Domain.of(value for value in candidates if holds([value]))
            self.feasible &= self.domains[index].size > 0
        else:
            self.items.append(Item(node, variables, weight))

    def _split(self) -> list[Part]:
        leader = list(range(len(self.variables)))

        def find(index: int) -> int:
            while leader[index] != index:
                leader[index] = leader[leader[index]]
                index = leader[index]
            return index

        for item in self.clock.ticking(self.items):
            first = find(item.scope[0].index)
            for variable in item.scope:
                leader[find(variable.index)] = first
        replaced = {variable.index for cycle in self.cycles for variable in cycle.route.variables}
        parts: dict[int, Part] = {}
        for variable in self.clock.ticking(self.variables):
            if variable.index not in replaced:
                if (key := find(variable.index)) not in parts:
                    parts[key] = Part()
                parts[key].variables.append(variable)
        for item in self.items:
            parts[find(item.scope[0].index)].items.append(item)
        return sorted(parts.values(), key=lambda part: len(part.variables))


def reads_in_order(node: object, variables: Iterable[Variable]) -> bool:
    """Whether this is an automaton whose operands are exactly these variables, in order."""
    return isinstance(node, Regular) and [*map(id, node.args)] == [*map(id, variables)]

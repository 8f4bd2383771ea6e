"""The constraints on a graph, restated so that a packed machine can read their operands."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ...constraints.base import Constraint
from ...constraints.graphs.connectivity import Acyclic, Connected
from ...constraints.graphs.cycles import Cycle
from ...constraints.graphs.subgraphs import OnSubgraph
from ...core.evaluator import Program
from ...core.expressions import Expr, Variable
from ...core.walks import scope
from .links import Link, Places
from .packed import ALREADY, Graph, Operand, PackedMachine, ReifiedMachine
from .pairing import PairingMachine
from .partitions import PartitionMachine
from .paths import AnchoredCycles

#: The values that each of a machine's variables has left, in the order of the sweep.
Turns = Sequence[tuple[Variable, list[int]]]

# What a node on the frontier adds to a state, in bits: after one of its edges, and after more.
_AFTER_AN_EDGE, _AFTER_MORE = 1.5, 2.0
_FUSED = Connected, Acyclic


class ConnectedAcyclic(OnSubgraph, parameters=["ends"]):
    """Both at once, since one partition of the frontier serves them."""

    def violated(self, values: Sequence[int | None]) -> bool:
        parts = (kind(*self.grouped(self.args), ends=self.ends) for kind in (Connected, Acyclic))
        return any(part.violated(values) for part in parts)


class Reified(Constraint, parameters=[]):
    """The first operand says whether the second, a constraint on a graph, holds."""

    def meaning(self, values: Sequence[int]) -> bool:
        return values[0] == values[1]


def fused(nodes: list[Expr]) -> list[Expr]:
    """The constraints, with one in place of `connected` and `acyclic` on the same subgraph."""
    by_subgraph: dict[object, dict[type, Any]] = {}
    for node in nodes:
        key = (*map(id, node.args), node.ends) if isinstance(node, _FUSED) else id(node)
        by_subgraph.setdefault(key, {})[type(node)] = node
    return [
        ConnectedAcyclic(*one.grouped(one.args), ends=one.ends) if others else one
        for one, *others in map(dict.values, by_subgraph.values())
    ]


def with_operands(node: Expr, restate: Callable[[Expr], Expr]) -> Expr:
    if isinstance(node, Reified):
        return Reified([restate(node.args[0]), with_operands(node.args[1], restate)])
    return node.with_args(map(restate, node.args))


def graph_machine(node: Expr, turns: Turns) -> PackedMachine:
    """Each operand has one variable, or none."""
    turn_of = {variable.index: turn for turn, (variable, _) in enumerate(turns)}

    def operand(condition: Expr) -> Operand:
        if not (variables := scope(condition)):
            return Operand(ALREADY, [bool(condition.lo)])
        turn, holds = turn_of[variables[0].index], Program([condition], variables).holds
        return Operand(turn, [holds([value]) for value in turns[turn][1]])

    if isinstance(node, Reified):
        return ReifiedMachine(graph_machine(node.args[1], turns), operand(node.args[0]), len(turns))
    assert isinstance(node, OnSubgraph)
    nodes, edges = node.grouped([*map(operand, node.args)])
    graph = Graph(nodes, edges, list(node.ends), len(turns))
    if isinstance(node, Cycle | AnchoredCycles):
        return PairingMachine(graph, node.directed, getattr(node, "anchors", 0))
    connected, acyclic = not isinstance(node, Acyclic), not isinstance(node, Connected)
    return PartitionMachine(graph, connected, acyclic)


def graph_links(node: Expr, variables: list[Variable], place: Places) -> Iterator[Link]:
    """One link for each node of the graph. Nodes with the same variables stand alike."""
    if isinstance(node, Reified):
        yield from graph_links(node.args[1], variables, place)
        yield Link([place[each.index] for each in scope(node.args[0]) + variables[-1:]], 1)
        return
    assert isinstance(node, OnSubgraph)
    nodes, edges = node.grouped([[place[x.index] for x in scope(arg)] for arg in node.args])
    stars, neighbours = ([list[int]() for _ in nodes] for _ in range(2))
    for edge, (u, v) in zip(edges, node.ends, strict=True):
        for end, other in (u, v), (v, u):
            stars[end] += edge
            neighbours[end] += nodes[other]
    links: dict[frozenset[int], Link] = {}
    is_cycle = isinstance(node, Cycle | AnchoredCycles)
    extra = (getattr(node, "directed", False) + isinstance(node, AnchoredCycles)) / 2
    for own, star, beside in zip(nodes, stars, neighbours, strict=True):
        # A cycle's nodes follow from its edges. Otherwise an edge waits for both of its ends.
        members = [*dict.fromkeys(star + own if is_cycle else own + beside + star)]
        owner = own[0] if own and not is_cycle else None
        link = Link(members, _AFTER_MORE + extra, least=_AFTER_AN_EDGE + extra, owner=owner)
        links.setdefault(frozenset(members), link)
    yield from (link for link in links.values() if link.variables)

"""How the sweep treats each class of node, and each class of structure. One line adds a class."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from ...constraints.automata import Regular
from ...constraints.bits import BitAnd, BitOr, BitXor
from ...constraints.difference import AllDifferent
from ...constraints.divisors import Gcd
from ...constraints.graphs.components import ComponentSize, ComponentSizes
from ...constraints.graphs.connectivity import Acyclic, Connected
from ...constraints.graphs.cycles import Cycle
from ...constraints.graphs.disjoint_paths import DisjointPaths
from ...constraints.graphs.routes import HamiltonianRoute, Steps
from ...constraints.packing import NoOverlap2d, OptionalNoOverlap2d
from ...constraints.permutations import Circuit
from ...constraints.scheduling import Cumulative
from ...constraints.selection import Extremum
from ...constraints.tables import Table
from ...core.arithmetic import Element, IfThenElse, LeftShift, Power, RightShift, Sum
from ...core.conditions import And, Comparison, Indicator, Or
from ...core.expressions import Expr, Variable
from . import folds, links, paths, subgraphs, tours
from .machines import Machine, automaton_machine
from .packed import PackedMachine
from .reformulation import Reformulation

# A shorter walk becomes a table for each step, which the sweep may then take in any order.
_LONG_WALK = 2_000


class Treatment(NamedTuple):
    #: What it remembers of its operands, inside any expression.
    fold: Callable[[Any, list[int]], folds.Fold] = folds.Fold
    #: How much that is, so that an order of the variables can be chosen.
    links: Callable[[Any, list[Variable], links.Places], Iterable[links.Link]] = links.one_link
    #: A machine of its own, for when it must hold and its variables come in this order.
    machine: Callable[[Any, list[Variable]], Machine | None] = lambda node, variables: None
    #: Whether to use its decomposition instead, since the parts each remember less.
    decompose_first: Callable[[Any], bool] = lambda node: False
    #: In place of a decomposition that has implied conditions, which would each be remembered.
    bare_parts: Callable[[Any], Expr] | None = None
    #: In place of a fold and a machine. Each operand is first given one variable, or none.
    packed_machine: Callable[[Any, subgraphs.Turns], PackedMachine] | None = None


_AUTOMATON = Treatment(folds.RegularFold, links.automaton_links, automaton_machine)
_GRAPH = Treatment(links=subgraphs.graph_links, packed_machine=subgraphs.graph_machine)
_UNLISTED = Treatment(decompose_first=lambda node: bool(node.args))

_TREATMENTS: dict[type, Treatment] = {
    Sum: Treatment(folds.SumFold),
    Comparison: Treatment(folds.ComparisonFold, links.sum_links),
    And: Treatment(folds.JunctionFold),
    Or: Treatment(folds.JunctionFold, links.sum_links),
    **dict.fromkeys([Power, LeftShift, RightShift, Gcd], Treatment()),
    **dict.fromkeys([BitAnd, BitOr, BitXor], Treatment()),
    Indicator: Treatment(),
    Extremum: Treatment(folds.ExtremumFold),
    Element: Treatment(folds.ElementFold),
    IfThenElse: Treatment(folds.ChoiceFold),
    AllDifferent: Treatment(
        folds.distinct_fold, links.distinct_links, decompose_first=folds.too_wide_for_bits
    ),
    Table: Treatment(folds.TableFold),
    **dict.fromkeys([Cumulative, ComponentSize, ComponentSizes], Treatment()),
    **dict.fromkeys([Cycle, paths.AnchoredCycles, Connected, Acyclic], _GRAPH),
    **dict.fromkeys([subgraphs.ConnectedAcyclic, subgraphs.Reified], _GRAPH),
    Circuit: Treatment(folds.CircuitFold, links.circuit_links),
    OptionalNoOverlap2d: _UNLISTED._replace(bare_parts=NoOverlap2d.decompose),
    Regular: _AUTOMATON,
    Steps: _AUTOMATON._replace(decompose_first=lambda node: len(node.args) < _LONG_WALK),
}

#: Each takes the structure, the model's conditions and terms, and the first free variable index.
REFORMULATIONS: dict[type, Callable[[Any, list[Expr], list[Expr], int], Reformulation | None]] = {
    HamiltonianRoute: tours.by_edges,
    DisjointPaths: paths.without_marks,
}


def treatment_of(node: Expr) -> Treatment:
    return _TREATMENTS.get(type(node), _UNLISTED)

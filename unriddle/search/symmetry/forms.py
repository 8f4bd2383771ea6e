"""Normal forms of conditions, by which most symmetries are seen to hold without any search."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any

from ...constraints.counting import CountDistinct
from ...constraints.difference import AllDifferent, AllDifferentExcept, AllEqual
from ...constraints.graphs.connectivity import Acyclic, Connected
from ...constraints.graphs.cycles import Cycle
from ...constraints.graphs.routes import EitherWay
from ...constraints.selection import Extremum
from ...constraints.tables import Table
from ...core.arithmetic import Product, Sum
from ...core.conditions import And, Comparison, Or
from ...core.expressions import Constant, Expr, Variable
from ...core.permutations import Permutation
from ...core.shapes import kind_of
from ...core.walks import linear_parts, operands_of, postorder
from ...runtime.clock import Clock

_COMMUTATIVE = And, Or, Product, AllDifferent, AllDifferentExcept, AllEqual, CountDistinct, Extremum


class Forms:
    """Numbers conditions as they read once a permutation has moved their variables.

    Two with one number mean the same. Two that mean the same may still have different numbers.
    """

    def __init__(self, conditions: Sequence[Expr], clock: Clock) -> None:
        self.conditions, self.clock = conditions, clock
        self.nodes = postorder(conditions, operands_of)
        self.numbers: dict[Hashable, int] = {}

    def under(self, permutation: Permutation) -> list[int]:
        known: dict[int, int] = {}
        for node in self.clock.ticking(self.nodes):
            operands = [known[id(operand)] for operand in operands_of(node)]
            form = _form(node, operands, permutation)
            known[id(node)] = self.numbers.setdefault(form, len(self.numbers))
        return [known[id(condition)] for condition in self.conditions]


def _form(node: Any, operands: list[int], permutation: Permutation) -> Hashable:
    if isinstance(node, Variable):
        is_whole = node.index not in permutation.split
        return (
            ("variable", permutation.variables.get(node.index, node.index))
            if is_whole
            else object()
        )
    if isinstance(node, EitherWay) and all(isinstance(x, Variable) for x in node.args):
        return "either", frozenset(map(_atom, node.args, (node.v, node.u), [permutation] * 2))
    if isinstance(node, Comparison) and node.relation in ("==", "!="):
        if isinstance(node.args[0], Variable) and isinstance(node.args[1], Constant):
            return node.relation, _atom(node.args[0], node.args[1].lo, permutation)
    if isinstance(node, Sum | Comparison):
        terms, constant = linear_parts(node)
        relation = getattr(node, "relation", "sum")
        return relation, min(
            (
                tuple(sorted((x, sign * w) for x, (w, _) in zip(operands, terms, strict=True))),
                sign * constant,
            )
            for sign in ((1, -1) if relation in ("==", "!=") else (1,))
        )
    if type(node) is Table:
        columns = sorted(range(len(operands)), key=operands.__getitem__)
        rows = frozenset(tuple(map(row.__getitem__, columns)) for row in node.rows.allowed)
        return Table, tuple(sorted(operands)), rows
    if type(node) in (Cycle, Connected, Acyclic) and (graph := _graph(node, operands)):
        return graph
    return kind_of(node), tuple(sorted(operands) if type(node) in _COMMUTATIVE else operands)


def _atom(variable: Any, value: int, permutation: Permutation) -> Hashable:
    """For `variable == value`."""
    if value not in variable.domain:
        return "false"
    return permutation.of(variable.index, value) or object()


def _graph(node: Any, operands: list[int]) -> Hashable:
    """None unless each node can be told from the rest by its own operand and its edges'."""
    nodes, edges = node.grouped(operands)
    directed, stars = getattr(node, "directed", False), [list[int]() for _ in nodes]
    for edge, ends in zip(edges, node.ends, strict=True):
        for end in ends:
            stars[end].append(edge)
    names = [(own, *sorted(star)) for own, star in zip(nodes, stars, strict=True)]
    if len(set(names)) < len(names):
        return None
    between = ([names[u], names[v]] for u, v in node.ends)
    arcs = [
        (edge, *(ends if directed else sorted(ends)))
        for edge, ends in zip(edges, between, strict=True)
    ]
    return node.__class__, directed, frozenset(names), tuple(sorted(arcs))

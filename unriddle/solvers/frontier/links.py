"""Estimates of what a constraint must remember, by which orders of the variables are judged.

Each function takes a node, its variables, and the place in the part of each variable's index.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from ...constraints.automata import Regular
from ...core.arithmetic import Remainder
from ...core.conditions import Or
from ...core.domain import Domain
from ...core.expressions import Expr, Variable, as_term
from ...core.walks import linear_parts, scope

Places: TypeAlias = dict[int, int]

_BITS_FOR_A_DIRECTED_END = 2.55


class Link(NamedTuple):
    """Variables that share some memory: at most `bits`, and less as their `spans` allow.

    With `least`, it remembers more than their values. With an `owner`, it does so from that one on.
    """

    variables: list[int]
    bits: float = math.inf
    spans: list[float] | None = None
    in_order: bool = False
    least: float = 0
    owner: int | None = None


def one_link(node: Expr, variables: list[Variable], place: Places) -> Iterator[Link]:
    """It may have to remember every value."""
    yield Link(_places(variables, place))


def automaton_links(node: Regular, variables: list[Variable], place: Places) -> Iterator[Link]:
    yield Link(_places(variables, place), math.log2(len(node.moves)), in_order=True)


def distinct_links(node: Expr, variables: list[Variable], place: Places) -> Iterator[Link]:
    values = max(arg.hi for arg in node.args) - min(arg.lo for arg in node.args) + 1
    yield Link(_places(variables, place), values)


def circuit_links(node: Expr, variables: list[Variable], place: Places) -> Iterator[Link]:
    """One link for each node of the graph: its successor, and those that could be it."""
    successors = [arg for arg in node.args if isinstance(arg, Variable)]
    if len(successors) < len(node.args):
        yield from one_link(node, variables, place)
        return
    stars = [[place[successor.index]] for successor in successors]
    for successor in variables:
        for head in successor.domain & Domain.between(0, len(stars) - 1):
            stars[head].append(place[successor.index])
    yield from (Link([*dict.fromkeys(star)], _BITS_FOR_A_DIRECTED_END) for star in stars)


def sum_links(node: Expr, variables: list[Variable], place: Places) -> Iterator[Link]:
    """One link for the partial sum, and one for each term that has several variables."""
    terms, constant = (
        ([(1, as_term(arg)) for arg in node.args], -1)
        if isinstance(node, Or)
        else linear_parts(node)
    )
    spans = dict.fromkeys(_places(variables, place), 0.0)
    lo = constant + sum(min(w * term.lo, w * term.hi) for w, term in terms)
    hi = constant + sum(max(w * term.lo, w * term.hi) for w, term in terms)
    for weight, term in terms:
        inner = _places(scope(term), place)
        if len(inner) > 1:
            modular = isinstance(term, Remainder)
            yield Link(inner, math.log2(max(term.args[1].hi, 2)) if modular else math.inf)
        for member in inner:
            spans[member] += min(abs(weight) * (term.hi - term.lo), 1e300)
    yield Link(list(spans), math.log2(max(min(-lo, hi), 1) + 1), list(spans.values()))


def _places(variables: list[Variable], place: Places) -> list[int]:
    return [place[variable.index] for variable in variables]

"""Posts linear relations, clauses and membership."""

from __future__ import annotations

import itertools
from typing import Final

from ...core.domain import Domain
from ...lowering.flat import Clause, Linear, Member
from ...lowering.views import FALSE, TRUE, mirrored, normalised, view_of, view_of_literal
from .extension import post_rows
from .inequalities import new_condition, post_inequality, post_reified
from .network import Network

# Equality of two variables is stated value by value if they have few values, or if they have
# not too many and those have literals anyway.
_FEW_VALUES: Final = 12
_FEW_VALUES_TO_DIFFER: Final = 4  # Where it matters only one way round; bounds do for the other.
_MANY_VALUES: Final = 128
_MOST_ROWS: Final = 2500


def _clause(network: Network, clause: Clause) -> None:
    network.clause([view_of_literal(literal) for literal in clause.literals])


def _member(network: Network, member: Member) -> None:
    variable, literal = member.variable, view_of_literal(member.literal)
    domain = network.domains[variable]
    inside = domain & member.values
    outside = domain - inside
    if inside.size == 1:
        network.equals(variable, inside.lo, literal)
    elif outside.size == 1:
        network.equals(variable, outside.lo, literal ^ 1)
    else:
        _exclude(network, variable, inside, literal ^ 1)
        _exclude(network, variable, outside, literal)


def _exclude(network: Network, variable: int, values: Domain, condition: int) -> None:
    store, view, domain = network.store, view_of(variable), network.domains[variable]
    for lo, hi in values.intervals:
        if domain.lo < lo and hi < domain.hi and domain.size <= _MANY_VALUES:
            for value in range(lo, hi + 1):
                network.clause([condition ^ 1, network.equals(variable, value) ^ 1])
        store.because(condition, 1)
        store.because(view, lo)
        store.because_at_most(view, hi)
        network.forbid()


def _linear(network: Network, linear: Linear) -> None:
    views, weights, bound = normalised(linear)
    literal = view_of_literal(linear.literal)
    if linear.relation == "<=":
        post_reified(network, views, weights, bound, literal)
        return
    equal = literal if linear.relation == "==" else literal ^ 1
    asked = network.one_way.get(linear)
    # The conditions under which it holds, and under which it fails.
    holds, fails = FALSE if asked is False else equal, FALSE if asked else equal ^ 1
    mirrors, opposite = mirrored(views), sum(weights) - bound
    by_values = _suits_values(network, linear, equal)
    may_fail = network.store.hi(fails) > 0
    if by_values or not may_fail:  # Otherwise `below` and `above` say as much.
        post_inequality(network, views, weights, bound, holds)
        post_inequality(network, mirrors, weights, opposite, holds)
    if by_values:
        _post_by_values(network, linear, holds, fails)
    elif may_fail:
        below = new_condition(network, views, weights, bound - 1)
        above = new_condition(network, mirrors, weights, opposite - 1)
        post_reified(network, views, weights, bound - 1, below)
        post_reified(network, mirrors, weights, opposite - 1, above)
        network.clause([below, fails ^ 1, above])
        for one, other in [(below, holds), (holds, above), (above, below)]:
            network.clause([one ^ 1, other ^ 1])
    elif equal == TRUE and len(views) == 3:
        _post_index(network, linear)


def _suits_values(network: Network, linear: Linear, equal: int) -> bool:
    if len(linear.variables) != 2 or network.is_large():
        return False
    x, y = linear.variables
    size = max(network.domains[x].size, network.domains[y].size)
    listed = network.has_values(x) and network.has_values(y)
    if equal == TRUE:
        return listed and size <= _MANY_VALUES and network.resolved(x)[0] != network.resolved(y)[0]
    if listed or equal == FALSE:
        return size <= _MANY_VALUES
    asked = network.one_way.get(linear)
    return size <= (_FEW_VALUES if asked is None else 0 if asked else _FEW_VALUES_TO_DIFFER)


def _post_by_values(network: Network, linear: Linear, holds: int, fails: int) -> None:
    for side in range(1 if holds == FALSE else 2):
        weight, other_weight = linear.weights[side], linear.weights[1 - side]
        for value, taken in network.values(linear.variables[side]).items():
            partner, rest = divmod(linear.bound - weight * value, other_weight)
            matched = FALSE if rest else network.equals(linear.variables[1 - side], partner)
            if holds != FALSE:
                network.clause([holds ^ 1, taken ^ 1, matched])
            if side == 0 and fails != FALSE:
                network.clause([fails ^ 1, taken ^ 1, matched ^ 1])


def _post_index(network: Network, linear: Linear) -> None:
    """In `index == width * row + column`, bounds would say next to nothing about the column."""
    sizes = [network.domains[variable].size for variable in linear.variables]
    last = sizes.index(max(sizes))
    index, weight = linear.variables[last], linear.weights[last]
    (x, a), (y, b) = [(linear.variables[i], linear.weights[i]) for i in range(3) if i != last]
    pairs = network.domains[x].size * network.domains[y].size
    if (
        abs(a) == abs(b)
        or pairs > min(_MOST_ROWS, 2 * sizes[last])
        or not network.has_values(index)
    ):
        return
    rows: list[tuple[int, ...]] = []
    for first, second in itertools.product(network.domains[x], network.domains[y]):
        value, rest = divmod(linear.bound - a * first - b * second, weight)
        if not rest:
            rows.append((value, first, second))
    if len({row[0] for row in rows}) == len(rows):  # The index's literals then name the rows.
        post_rows(network, [index, x, y], rows)


POSTERS: Final = {Clause: _clause, Member: _member, Linear: _linear}

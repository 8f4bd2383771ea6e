"""A sum of variables that all differ: only a few sets of values can make its total."""

from __future__ import annotations

import itertools
import math
from typing import Final

from ...constraints.difference import AllDifferent
from ...lowering.flat import Linear, Native, Primitive
from .extension import post_any_of
from .network import Network

_MOST_SETS_TRIED: Final = 2000
_MOST_TERMS: Final = 12


def post_distinct_sums(network: Network, primitives: list[Primitive]) -> None:
    groups: dict[int, dict[Native, None]] = {}
    for each in primitives:
        if isinstance(each, Native) and type(each.node) is AllDifferent and not any(each.offsets):
            for variable in each.variables:
                groups.setdefault(variable, {})[each] = None
    for each in primitives if groups else []:
        if isinstance(each, Linear) and _is_plain_sum(each):
            for group in groups.get(each.variables[0], {}):
                if all([group in groups.get(variable, {}) for variable in each.variables]):
                    network.begin([each, group])
                    _post_sets(network, each.variables, each.bound * each.weights[0])
                    break


def _is_plain_sum(linear: Linear) -> bool:
    if linear.relation != "==" or linear.literal is not None or len(linear.weights) > _MOST_TERMS:
        return False
    return len(set(linear.weights)) == 1 and abs(linear.weights[0]) == 1


def _post_sets(network: Network, variables: list[int], total: int) -> None:
    """A Boolean says whether each value is used, and one says whether each set is the one."""
    if network.is_large() or not all([network.has_values(variable) for variable in variables]):
        return
    values = sorted({value for variable in variables for value in network.domains[variable]})
    if (tried := math.comb(len(values), len(variables))) > _MOST_SETS_TRIED:
        return
    network.store.spend(tried)
    sets = [each for each in itertools.combinations(values, len(variables)) if sum(each) == total]
    chosen = [network.new_boolean() for _ in sets]
    network.clause(chosen)
    for value in values:
        used = post_any_of(network, [network.equals(variable, value) for variable in variables])
        for literal in [used, used ^ 1]:
            places = [at for at, each in enumerate(sets) if (value in each) == (literal == used)]
            network.clause([literal ^ 1, *[chosen[at] for at in places]])
            for at in places:
                network.clause([chosen[at] ^ 1, literal])

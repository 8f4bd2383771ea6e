"""Variables that all differ, and take one of a few sets of values, as those of a sum do."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable
from functools import partial
from typing import Final

from ...constraints.difference import AllDifferent
from ...lowering.flat import Combinations, Linear, Native, Primitive, equations
from . import row_proofs
from .extension import post_any_of
from .inequalities import definition, new_condition
from .justification import Justifier
from .network import Network
from .proof_log import OPPOSITE, Chain
from .row_proofs import Remembered, RowProof
from .rows import value_rows

_MOST_SETS_TRIED: Final = 2000
_MOST_TERMS: Final = 12


def post_distinct_sums(network: Network, primitives: list[Primitive]) -> None:
    groups: dict[int, dict[Native, None]] = {}
    for each in primitives:
        if isinstance(each, Native) and type(each.node) is AllDifferent and not any(each.offsets):
            for variable in each.variables:
                groups.setdefault(variable, {})[each] = None
    for each in equations(primitives) if groups else []:
        if len(each.weights) <= _MOST_TERMS and set(each.weights) in ({1}, {-1}):
            for group in groups.get(each.variables[0], {}):
                if all([group in groups.get(variable, {}) for variable in each.variables]):
                    network.begin([each, group])
                    _post_sum(network, each, group)
                    break


def _post_sum(network: Network, linear: Linear, group: Native) -> None:
    variables, total = linear.variables, linear.bound * linear.weights[0]
    if network.is_large() or not all([network.has_values(variable) for variable in variables]):
        return
    values = sorted({value for variable in variables for value in network.domains[variable]})
    if (tried := math.comb(len(values), len(variables))) > _MOST_SETS_TRIED:
        return
    network.store.spend(tried)
    sets = [each for each in itertools.combinations(values, len(variables)) if sum(each) == total]
    proof = network.proof
    rows_for = None if proof is None else partial(_rows, network, proof, linear, group)
    _post_sets(network, variables, sets, rows_for)


def _combinations(network: Network, primitive: Combinations) -> None:
    sets = [
        tuple([primitive.origin + at for at in range(bits.bit_length()) if bits >> at & 1])
        for bits in primitive.sets
    ]
    _post_sets(network, primitive.variables, sets, None)


def _post_sets(
    network: Network,
    variables: list[int],
    sets: list[tuple[int, ...]],
    rows_for: Callable[[dict[int, int]], Chain] | None,
) -> None:
    """A Boolean says whether each value is used, and one says whether each set is the one."""
    values = sorted({value for variable in variables for value in network.domains[variable]})
    sets = [each for each in sets if set(values).issuperset(each)]
    takers = {value: [network.equals(each, value) for each in variables] for value in values}
    used = {value: post_any_of(network, takers[value]) for value in values}
    ones = [1] * len(variables)
    chosen = [new_condition(network, [used[v] ^ 1 for v in each], ones, 0) for each in sets]
    is_set = [definition(network, each) for each in chosen]
    rows = [] if rows_for is None else rows_for(used)
    is_not = {each: definition(network, chosen[at] ^ 1) for at, each in enumerate(sets)}
    some = network.clause(
        chosen, _cases(list(used.items()), (), len(ones), rows, is_not) if rows else None
    )
    for value in values:
        for literal in [used[value], used[value] ^ 1]:
            fits = [(value in each) == (literal == used[value]) for each in sets]
            others: Chain = []
            for at in range(len(sets) if rows else 0):
                others += [] if fits[at] else [[0, chosen[at] ^ 1, 1], [is_set[at]], rows[0], []]
            places = [at for at in range(len(sets)) if fits[at]]
            network.clause([literal ^ 1, *[chosen[at] for at in places]], [*others, [some]])
            for at in places:
                network.clause([chosen[at] ^ 1, literal], [[is_set[at]], *rows[:1]])


def _rows(
    network: Network, proof: Justifier, linear: Linear, group: Native, used: dict[int, int]
) -> Chain:
    """The proof's bounds, each way, on how many values are used and on what they add up to."""
    counted: list[tuple[int, RowProof]] = []
    added: list[tuple[int, RowProof]] = [(linear.weights[0], partial(row_proofs.stated, linear, 0))]
    for variable in linear.variables:
        one, weighed = value_rows(network, variable, network.values(variable))
        counted.append((1, one.proof))
        added.append((1, weighed.proof))
    terms = [group.variables.index(variable) for variable in linear.variables]
    for value, boolean in used.items():
        takers = [network.equals(variable, value) for variable in linear.variables]
        once = [[OPPOSITE, 1], [proof.log.once(network.stated(group), takers, terms, value)]]
        is_sum = Remembered(partial(row_proofs.disjunction, boolean, takers, once))
        counted.append((1, is_sum))
        added.append((value, is_sum))
    return [
        [row_proofs.combination(parts, proof, s)] for parts in (counted, added) for s in (1, -1)
    ]


def _cases(
    rest: list[tuple[int, int]],
    taken: tuple[int, ...],
    size: int,
    rows: Chain,
    is_not: dict[tuple[int, ...], int],
) -> Chain:
    """Whichever of the rest of the values are used, they make one of the sets, or break a row."""
    if len(taken) == size:
        return [[is_not[taken]]] if taken in is_not else rows
    chain: Chain = []
    for place in range(len(rest) - (size - len(taken)) + 1):
        value, boolean = rest[place]
        below = _cases(rest[place + 1 :], (*taken, value), size, rows, is_not)
        chain += [[0, boolean ^ 1, 1], *below, []]
    return [*chain, rows[1]]


POSTERS: Final = {Combinations: _combinations}

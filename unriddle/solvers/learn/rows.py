"""The linear rows that a model implies, for its linear relaxation."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Final, final

from ...constraints.difference import AllDifferent
from ...constraints.permutations import Circuit
from ...lowering.flat import Clause, Extreme, Linear, Lookup, Member, Native, Primitive, kind
from ...lowering.views import view_of, view_of_literal
from . import row_proofs
from .network import Network
from .proof_log import Chain
from .row_proofs import Remembered, RowProof

_MOST_TERMS: Final = 200_000


@final
class Row:
    """`sum(weight * view)` is at most the bound, or equals it. No view is a mirror, or is fixed."""

    def __init__(
        self,
        network: Network,
        terms: list[tuple[int, int]],
        bound: int,
        equal: bool,
        proof: RowProof,
    ) -> None:
        store, merged = network.store, dict[int, int]()
        for weight, view in terms:
            if store.root[view] + store.root[view ^ 1] == 1:
                bound -= weight * int(store.root[view])
            else:
                bound -= weight if view & 1 else 0
                merged[view & ~1] = merged.get(view & ~1, 0) + (-weight if view & 1 else weight)
        self.views = [view for view in merged if merged[view]]
        self.weights = [merged[view] for view in self.views]
        self.bound = bound
        self.equal = equal
        self.proof = Remembered(proof)
        #: The most that its terms and bound can add up to, ignoring signs.
        self.magnitude = abs(bound) + sum(
            [
                abs(weight) * (1 + max(abs(int(store.root[view])), abs(int(store.root[view ^ 1]))))
                for view, weight in merged.items()
            ]
        )


def rows_of(network: Network, primitives: list[Primitive]) -> list[Row]:
    """None at all, if there would be too many."""
    rows, size = [], 0
    for primitive in primitives:
        for row in _implied_by(network, primitive):
            rows.append(row)
            size += len(row.views)
            network.store.spend(10 * len(row.views))
            if size > _MOST_TERMS:
                return []
    used = {view for row in rows for view in row.views}
    for variable, made in network.value_literals.items():
        mentioned = sum([literal & ~1 in used for literal in made.values()])
        if mentioned > 1 and len(made) == network.domains[variable].size:
            rows += value_rows(network, variable, made)[: 1 + (view_of(variable) in used)]
    return rows


def value_rows(network: Network, variable: int, literals: dict[int, int]) -> list[Row]:
    """One of the variable's literals is true, and it has that one's value."""
    view, cases = view_of(variable), [(each, Chain()) for each in literals.values()]
    one, weighed = [(1, each) for each in literals.values()], [(-1, view), *literals.items()]
    return [
        Row(network, terms, bound, True, partial(row_proofs.by_value, view, cases, terms, bound))
        for terms, bound in [(one, 1), (weighed, 0)]
    ]


def has_rows(network: Network, primitive: Primitive) -> bool:
    """Whether the rows say anything about it. Those of a variable's values speak for a Member."""
    return isinstance(primitive, Member) or next(_implied_by(network, primitive), None) is not None


def _implied_by(network: Network, primitive: Primitive) -> Iterator[Row]:
    terms: list[tuple[int, int]]
    if isinstance(primitive, Linear) and primitive.literal is None and primitive.relation != "!=":
        terms = [(primitive.weights[at], view_of(v)) for at, v in enumerate(primitive.variables)]
        proof = partial(row_proofs.stated, primitive, 0)
        yield Row(network, terms, primitive.bound, primitive.relation == "==", proof)
    elif isinstance(primitive, Clause):
        booleans = [view_of_literal(each) for each in primitive.literals]
        proof = partial(row_proofs.at_least_one, primitive, booleans)
        yield Row(network, [(-1, each) for each in booleans], -1, False, proof)
    elif isinstance(primitive, Extreme):
        sign = 1 if primitive.least else -1
        for place, variable in enumerate(primitive.variables):
            terms = [(sign, view_of(primitive.result)), (-sign, view_of(variable))]
            yield Row(network, terms, 0, False, partial(row_proofs.stated, primitive, place))
    elif isinstance(primitive, Lookup):
        chosen = network.values(primitive.index)
        options = [network.domains[primitive.options[place]] for place in chosen]
        if all([option.size == 1 for option in options]):
            terms = [(options[at].lo, literal) for at, literal in enumerate(chosen.values())]
            index, result = view_of(primitive.index), view_of(primitive.result)
            proof = partial(row_proofs.looked_up, primitive, index, result, terms)
            yield Row(network, [(-1, result), *terms], 0, True, proof)
    elif isinstance(primitive, Native) and kind(primitive) in (AllDifferent, Circuit):
        if all([network.has_values(variable) for variable in primitive.variables]):
            takers = network.takers(primitive.variables, primitive.offsets)
            for value, literals in takers.items():
                every = len(takers) == len(primitive.variables)
                once = partial(row_proofs.taken_once, primitive, value, literals)
                yield Row(network, [(1, literal) for literal in literals], 1, every, once)


def connected_to(view: int, rows: list[Row]) -> list[Row]:
    """The rows that can bear on this view."""
    mentions: dict[int, list[Row]] = {}
    for row in rows:
        for each in row.views:
            mentions.setdefault(each, []).append(row)
    found: dict[Row, None] = {}
    waiting = [view]
    while waiting:
        for row in mentions.pop(waiting.pop(), []):
            if row not in found:
                found[row] = None
                waiting += row.views
    return list(found)

"""The linear rows that a model implies, for its linear relaxation."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...constraints.difference import AllDifferent
from ...constraints.permutations import Circuit
from ...lowering.flat import Clause, Extreme, Linear, Lookup, Native, Primitive, kind
from .network import Network, view_of, view_of_literal

_MOST_TERMS: Final = 200_000


@final
class Row:
    """`sum(weight * view)` is at most the bound, or equals it. No view is a mirror, or is fixed."""

    def __init__(
        self, network: Network, terms: list[tuple[int, int]], bound: int, equal: bool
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
            rows.append(Row(network, [(1, literal) for literal in made.values()], 1, True))
            if view_of(variable) in used:
                rows.append(Row(network, [(-1, view_of(variable)), *made.items()], 0, True))
    return rows


def _implied_by(network: Network, primitive: Primitive) -> Iterator[Row]:
    terms: list[tuple[int, int]]
    if isinstance(primitive, Linear) and primitive.literal is None and primitive.relation != "!=":
        terms = [(primitive.weights[at], view_of(v)) for at, v in enumerate(primitive.variables)]
        yield Row(network, terms, primitive.bound, primitive.relation == "==")
    elif isinstance(primitive, Clause):
        yield Row(network, [(-1, view_of_literal(each)) for each in primitive.literals], -1, False)
    elif isinstance(primitive, Extreme):
        sign = 1 if primitive.least else -1
        for variable in primitive.variables:
            terms = [(sign, view_of(primitive.result)), (-sign, view_of(variable))]
            yield Row(network, terms, 0, False)
    elif isinstance(primitive, Lookup):
        chosen = network.values(primitive.index)
        options = [network.domains[primitive.options[place]] for place in chosen]
        if all([option.size == 1 for option in options]):
            terms = [(options[at].lo, literal) for at, literal in enumerate(chosen.values())]
            yield Row(network, [(-1, view_of(primitive.result)), *terms], 0, True)
    elif isinstance(primitive, Native) and kind(primitive) in (AllDifferent, Circuit):
        if all([network.has_values(variable) for variable in primitive.variables]):
            takers = network.takers(primitive.variables, primitive.offsets)
            for literals in takers.values():
                every = len(takers) == len(primitive.variables)
                yield Row(network, [(1, literal) for literal in literals], 1, every)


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


@final
class Subtours:
    """Finds sets of a circuit's nodes that a fractional solution keeps to themselves."""

    def __init__(self, network: Network, circuit: Native, columns: dict[int, int]) -> None:
        self.network = network
        self.size: i64 = len(circuit.variables)
        arcs = [
            (tail, head, literal)
            for tail, variable in enumerate(circuit.variables)
            for head, literal in network.values(variable).items()
            if head != tail and (literal & ~1 in columns or network.store.root[literal] > 0)
        ]
        self.tails = vec[i64]([tail for tail, _, _ in arcs])
        self.heads = vec[i64]([head for _, head, _ in arcs])
        self.literals = vec[i64]([literal for _, _, literal in arcs])
        self.columns = vec[i64]([columns.get(literal & ~1, -1) for _, _, literal in arcs])
        self.flow = vec[float]([0.0] * len(arcs))
        self.parent = vec[i64]([0] * len(circuit.variables))

    def violated(self, values: vec[float]) -> list[Row]:
        """Join the nodes along ever weaker arcs, and test each set that is made on the way."""
        used: list[tuple[float, int]] = []
        for arc in range(len(self.flow)):
            flow = values[self.columns[arc]] if self.columns[arc] >= 0 else 1.0
            flipped = self.columns[arc] >= 0 and self.literals[arc] & 1 == 1
            self.flow[arc] = flow = 1.0 - flow if flipped else flow
            if flow > 0.01:
                used.append((-flow, int(arc)))
        for node in range(self.size):
            self.parent[node] = node
        arcs, cuts = vec[i64]([arc for _, arc in sorted(used)]), []
        self.network.store.work += (len(self.flow) + 2 * len(arcs) * self.size) >> 2
        for arc in arcs:
            kept, merged = self.parent[self.tails[arc]], self.parent[self.heads[arc]]
            if kept == merged:
                continue
            members: i64 = 0
            for node in range(self.size):
                if self.parent[node] == kept or self.parent[node] == merged:
                    self.parent[node] = kept
                    members += 1
            inside = 0.0
            for other in arcs:
                inside += self.flow[other] if self._is_inside(other, kept) else 0.0
            if members < self.size and inside > float(members) - 0.8:
                within = [a for a in range(len(self.flow)) if self._is_inside(a, kept)]
                terms = [(1, int(self.literals[each])) for each in within]
                cuts.append(Row(self.network, terms, members - 1, False))
        return cuts

    def _is_inside(self, arc: i64, group: i64) -> bool:
        return self.parent[self.tails[arc]] == group and self.parent[self.heads[arc]] == group

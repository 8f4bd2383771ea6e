"""Reads a circuit of a lowered model as a *tour*: the cost of each of its arcs."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...lowering.flat import Lookup, Member, Native
from .space import Space

_MOST_NODES: Final = 3000
_LARGEST_COST: Final = 1 << 40
_NEIGHBOURS: Final = 10


@final
class Tour:
    """The model's cost is at least the length of the tour, plus `rest`.

    The cost of the arc from u to v is at `u * size + v`. One that is missing costs more than any
    tour could gain by it.
    """

    def __init__(self, space: Space, circuit: Native) -> None:
        self.successors, size = circuit.variables, len(circuit.variables)
        self.size: i64 = size
        self.costs = vec[i64]([0]) if size > _MOST_NODES else vec[i64]([0] * (size * size))
        self.is_symmetric = self.is_priced = False
        self.near: list[vec[i64]] = []
        terms, self.rest = space.definitions.cost_terms()
        reach = sum([abs(w) * int(max(-space.lo(x), space.hi(x))) for x, w in terms.items()])
        if size <= _MOST_NODES and reach <= _LARGEST_COST:
            self._read_costs(space, terms)
        if self.is_priced:
            self._forbid_missing_arcs(space, 3 * reach + 1)

    def _read_costs(self, space: Space, terms: dict[int, int]) -> None:
        """A term that depends on one successor alone is a part of its arcs' costs."""
        definitions, nodes = space.definitions, {}
        for node, successor in enumerate(self.successors):
            root, scale, offset = definitions.origin(successor)
            if abs(scale) == 1:
                nodes[root] = node, scale, offset
        for term, weight in terms.items():
            source, operand = definitions.of.get(term), term
            if isinstance(source, Lookup) and all([space.is_fixed(x) for x in source.options]):
                operand = source.index
            elif isinstance(source, Member):
                operand = source.variable
            root, scale, offset = definitions.origin(operand)
            if operand == term or root not in nodes or space.is_fixed(term):
                self.rest += weight * int(space.lo(term) if weight > 0 else space.hi(term))
                continue
            node, sign, shift = nodes[root]
            step, base, self.is_priced = scale * sign, offset - scale * sign * shift, True
            if isinstance(source, Lookup):
                self._add_lookup(space, source, weight, node, step, base)
            elif isinstance(source, Member):
                self._add_member(source, weight, node, step, base)

    def _add_lookup(
        self, space: Space, lookup: Lookup, weight: i64, node: i64, step: int, base: int
    ) -> None:
        """Its index is `step * head + base`."""
        least, most = space.lo(lookup.result), space.hi(lookup.result)
        space.spend(self.size >> 2)
        for head in range(int(self.size)):
            if 0 <= (index := step * head + base) < len(lookup.options):
                cost = min(max(space.lo(lookup.options[index]), least), most)
                self.costs[node * self.size + head] += weight * cost

    def _add_member(self, member: Member, weight: int, node: int, step: int, base: int) -> None:
        """Its variable is `step * head + base`."""
        size, values = int(self.size), member.values
        if member.literal < 0:
            self.rest, weight = self.rest + weight, -weight
        for head in range(size) if values.size > 1 else [(values.lo - base) // step]:
            if 0 <= head < size and step * head + base in values:
                self.costs[node * size + head] += weight

    def _forbid_missing_arcs(self, space: Space, missing: i64) -> None:
        size, costs = self.size, self.costs
        exists = vec[i64]([0] * (size * size))
        for node in range(size):
            for lo, hi in space.flat.domains[self.successors[node]].intervals:
                for head in range(i64(lo), i64(hi + 1)):
                    exists[node * size + head] = 1
        unlike: i64 = 0
        for node in range(size):
            space.spend(size >> 3)
            for head in range(node):
                out, back = node * size + head, head * size + node
                costs[out] = costs[out] if exists[out] else missing
                costs[back] = costs[back] if exists[back] else missing
                unlike += 1 if costs[out] != costs[back] else 0
        # An undirected route has lost an arc, so that it runs one way.
        self.is_symmetric = unlike <= 2 and size > 4
        for node in range(size):
            for head in range(node if self.is_symmetric else 0):
                least = min(costs[node * size + head], costs[head * size + node])
                costs[node * size + head] = costs[head * size + node] = least
        self.near = [self.nearest(node, _NEIGHBOURS) for node in range(size)]

    def length(self, nodes: list[int]) -> int:
        return sum([int(self.costs[nodes[at - 1] * self.size + x]) for at, x in enumerate(nodes)])

    def nearest(self, node: i64, count: i64) -> vec[i64]:
        """So many other nodes, cheapest first."""
        costs, row, count = self.costs, node * self.size, min(count, self.size - 1)
        found = vec[i64]([0] * count)
        known: i64 = 0
        for head in range(self.size):
            is_near = known < count or costs[row + head] < costs[row + found[count - 1]]
            if head != node and is_near:
                at = min(known, count - 1)
                while at and costs[row + found[at - 1]] > costs[row + head]:
                    found[at] = found[at - 1]
                    at -= 1
                found[at] = head
                known += 1
        return found

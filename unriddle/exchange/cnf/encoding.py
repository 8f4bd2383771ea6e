"""A lowered model as clauses, with one satisfying assignment for each solution."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import combinations
from math import isqrt
from typing import Any

from ...constraints.automata import Regular
from ...constraints.difference import AllDifferent
from ...constraints.permutations import Circuit
from ...constraints.tables import Table
from ...core.domain import Domain
from ...core.model import Model
from ...lowering import lower
from ...lowering.flat import Clause, Divide, Extreme, Linear, Lookup, Member, Native, Times, kind
from ...lowering.gates import FALSE, TRUE, Gates, weighted
from ...lowering.posters import Poster
from ...lowering.presolve import Presolve
from ...runtime.clock import Clock
from ...runtime.errors import Declined
from ...runtime.garbage import collector_paused
from .integers import Integer

# A decision diagram propagates far better than adders do, but can be far larger.
_LARGEST_DIAGRAM = 20_000
_LARGEST_MULTIPLIER = 40 * 40


class Encoding:
    @collector_paused()
    def __init__(self, model: Model, clock: Clock, presolve: Presolve | None = None) -> None:
        self.gates = Gates(clock)
        flat = lower(model, POSTERS, clock, None, presolve)
        domains = [x.domain for x in model.variables] if flat.infeasible else flat.domains
        self.integers = [Integer(domain, self.gates) for domain in clock.ticking(domains)]
        self.cost = None if flat.cost is None else self.integers[flat.cost]
        if flat.infeasible:
            self.gates.clause()
        for primitive in clock.ticking(flat.primitives):
            POSTERS[kind(primitive)](self, primitive)

    def literal(self, literal: int) -> int:
        return self.integers[max(literal, ~literal)].equals(int(literal >= 0))

    def _of(self, variables: Iterable[int]) -> list[Integer]:
        return [self.integers[variable] for variable in variables]

    def holds(
        self, terms: list[tuple[int, Integer]], relation: str, bound: int, output: int | None = None
    ) -> int:
        """A literal for `sum(weight * integer) <relation> bound`; `output`, if given."""
        if relation == "!=":
            return -self.holds(terms, "==", bound, output and -output)
        terms = sorted(terms, key=lambda term: (not term[1].values, -abs(term[0])))
        literal = self._diagram(terms, relation, bound, output)
        if literal is None:
            bits = [bit for weight, x in terms for bit in x.weighted_bits(weight)]
            literal = self.gates.sum_compared(
                bits, relation, bound - sum(w * x.domain.lo for w, x in terms)
            )
        self.gates.equate(literal, output or literal)
        return literal

    def _diagram(
        self, terms: list[tuple[int, Integer]], relation: str, bound: int, output: int | None
    ) -> int | None:
        """A node for each term and each amount that the terms from there on must make up."""
        *leading, (last_weight, last) = terms
        spans = [sorted((w * x.domain.lo, w * x.domain.hi)) for w, x in terms]
        lo, hi = map(sum, zip(*spans, strict=True))
        levels, size = [({bound}, lo, hi)], 0
        for (weight, x), (least, most) in zip(leading, spans, strict=False):
            size += len(levels[-1][0]) * x.domain.size
            if size > _LARGEST_DIAGRAM or not x.values:
                return None
            lo, hi = lo - least, hi - most
            needs = {need - weight * value for need in levels[-1][0] for value in x.values}
            levels.append(({need for need in needs if lo <= need <= hi}, lo, hi))
        nodes = {need: _last_node(last_weight, last, relation, need) for need in levels[-1][0]}
        for depth in reversed(range(len(leading))):
            (weight, x), below, hi = leading[depth], nodes, levels[depth + 1][2]
            nodes = {}
            for need in levels[depth][0]:
                rests = [need - weight * value for value in x.values]
                results = [
                    below.get(rest, TRUE if relation == "<=" and rest > hi else FALSE)
                    for rest in rests
                ]
                nodes[need] = self.gates.select(
                    [*zip(x.literals, results, strict=True)], None if depth else output
                )
        return nodes[bound]

    def linear(self, linear: Linear) -> None:
        terms = [*zip(linear.weights, self._of(linear.variables), strict=True)]
        output = TRUE if linear.literal is None else self.literal(linear.literal)
        self.holds(terms, linear.relation, linear.bound, output)

    def member(self, member: Member) -> None:
        self.gates.equate(
            self.integers[member.variable].among(member.values), self.literal(member.literal)
        )

    def clause(self, clause: Clause) -> None:
        self.gates.clause(*map(self.literal, clause.literals))

    def times(self, times: Times) -> None:
        gates, (z, x, y) = self.gates, self._of([times.result, times.left, times.right])
        if x.values and y.values and x.domain.size * y.domain.size <= _LARGEST_DIAGRAM:
            for a in x.values:
                for b in [a] if x is y else y.values:
                    gates.clause(-x.equals(a), -y.equals(b), z.equals(a * b))
            return
        if len(x.bits) * len(y.bits) > _LARGEST_MULTIPLIER:
            raise Declined(
                f"a multiplier of {len(x.bits)} by {len(y.bits)} bits is beyond a SAT solver"
            )
        if x is y:  # A multiplier would only find the bounds of a root by trying each number.
            least, most = isqrt(z.domain.lo), isqrt(z.domain.hi)
            gates.clause(x.among(Domain([(-most, -least), (least, most)])))
        x_lo, y_lo = x.domain.lo, y.domain.lo
        cross = [
            (v * w, gates.all_of([a, b]))
            for v, a in x.weighted_bits(1)
            for w, b in y.weighted_bits(1)
        ]
        terms = cross + x.weighted_bits(y_lo) + y.weighted_bits(x_lo) + z.weighted_bits(-1)
        gates.clause(gates.sum_compared(terms, "==", z.domain.lo - x_lo * y_lo))

    def divide(self, divide: Divide) -> None:
        """Unlike a multiplier run backwards, this needs no search once its inputs are known."""
        gates = self.gates
        dividend, divisor = (self.integers[v].binary() for v in (divide.dividend, divide.divisor))
        results = gates.divided(dividend, divisor)
        for x, bits in zip(self._of([divide.quotient, divide.rest]), results, strict=True):
            terms = weighted(bits) + x.weighted_bits(-1)
            gates.clause(gates.sum_compared(terms, "==", x.domain.lo))

    def lookup(self, lookup: Lookup) -> None:
        index, result = self.integers[lookup.index], self.integers[lookup.result]
        for place in index.domain:
            option, chosen = self.integers[lookup.options[place]], index.equals(place)
            for value in option.values:
                self.gates.clause(-chosen, -option.equals(value), result.equals(value))
            if not option.values:
                self.gates.clause(-chosen, self.holds([(1, option), (-1, result)], "==", 0))

    def extreme(self, extreme: Extreme) -> None:
        result, sign = self.integers[extreme.result], -1 if extreme.least else 1
        options = self._of(extreme.variables)
        for option in options:
            self.holds([(sign, option), (-sign, result)], "<=", 0, TRUE)
        self.gates.clause(*(self.holds([(-sign, x), (sign, result)], "<=", 0) for x in options))

    def all_different(self, native: Native) -> None:
        terms = [*zip(self._of(native.variables), native.offsets, strict=True)]
        if any(x.domain.size > max(len(terms), len(x.values)) for x, _ in terms):
            for (x, shift), (y, other_shift) in combinations(terms, 2):
                self.holds([(1, x), (-1, y)], "!=", other_shift - shift, TRUE)
            return
        takers: dict[int, list[int]] = defaultdict(list)
        for x, offset in terms:
            for value in x.domain:
                takers[value + offset].append(x.equals(value))
        for literals in takers.values():
            self.gates.at_most_one(literals)
            if len(takers) <= len(terms):
                self.gates.clause(*literals if len(takers) == len(terms) else ())

    def table(self, native: Native) -> None:
        xs, rows = self._of(native.variables), native.node.rows.ordered
        matches = [self.gates.all_of(map(Integer.equals, xs, row)) for row in rows]
        self.gates.clause(*matches)
        for column, x in enumerate(xs):
            self._supported(x, zip((row[column] for row in rows), matches, strict=True))

    def regular(self, native: Native) -> None:
        gates, states = self.gates, {0: TRUE}
        for x in self._of(native.variables):
            arrivals: dict[int, list[int]] = defaultdict(list)
            uses: list[tuple[int, int]] = []
            for state, here in states.items():
                out = native.node.moves[state]
                moves = {
                    value: gates.all_of([here, x.equals(value)])
                    for value in out
                    if value in x.domain
                }
                gates.clause(-here, *moves.values())
                uses += moves.items()
                for value, move in moves.items():
                    arrivals[out[value]].append(move)
            self._supported(x, uses)
            states = {state: gates.any_of(moves) for state, moves in arrivals.items()}
        gates.clause(*(here for state, here in states.items() if state in native.node.accepting))
        for state in states.keys() - native.node.accepting:
            gates.clause(-states[state])

    def _supported(self, x: Integer, supports: Iterable[tuple[int, int]]) -> None:
        by_value: dict[int, list[int]] = defaultdict(list)
        for value, literal in supports:
            by_value[value].append(literal)
        for value in x.values:
            self.gates.clause(-x.equals(value), *by_value[value])

    def circuit(self, native: Native) -> None:
        """Each node's position is one more than the last's, which a second cycle cannot keep up."""
        gates, xs = self.gates, self._of(native.variables)
        nodes, width = Domain.between(0, len(xs) - 1), len(xs).bit_length()
        self.all_different(native)
        positions = [[gates.fresh() if node else FALSE for _ in range(width)] for node in nodes]
        for node, x in enumerate(xs):
            gates.clause(x.among(nodes - Domain.of([node])))
            following, carry = [], TRUE
            for bit in positions[node]:
                following.append(gates.xor(bit, carry))
                carry = gates.all_of([bit, carry])
            gates.clause(-x.equals(0), gates.compared(positions[node], "==", len(xs) - 1))
            for head in x.domain & Domain.between(1, len(xs) - 1):
                for bit, wanted in zip(positions[head], following, strict=True):
                    gates.equate(bit, wanted, x.equals(head))


def _last_node(weight: int, x: Integer, relation: str, need: int) -> int:
    if relation == "==":
        return FALSE if need % weight else x.equals(need // weight)
    return x.at_most(need // weight) if weight > 0 else -x.at_most(-(need // -weight) - 1)


POSTERS: dict[type, Callable[[Encoding, Any], None]] = {
    Linear: Encoding.linear,
    Member: Encoding.member,
    Clause: Encoding.clause,
    Times: Encoding.times,
    Divide: Encoding.divide,
    Lookup: Encoding.lookup,
    Extreme: Encoding.extreme,
    AllDifferent: Poster(Encoding.all_different, offsets=True),
    Table: Encoding.table,
    Regular: Encoding.regular,
    Circuit: Encoding.circuit,
}

"""A lowered model as variables and propagators."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final

from ...constraints.automata import Regular
from ...constraints.difference import AllDifferent
from ...constraints.permutations import Circuit, Inverse
from ...constraints.scheduling import Cumulative
from ...constraints.tables import Table
from ...core.domain import Domain
from ...core.limits import MAX_TERMS
from ...lowering.flat import (
    Clause,
    Extreme,
    Flat,
    Linear,
    Lookup,
    Member,
    Native,
    Opaque,
    Times,
    kind,
)
from ...lowering.posters import Poster
from .circuits import Tour, post_circuit, post_inverse
from .distinct import post_distinct
from .extension import Automaton, CompactTable
from .functions import ExtremePropagator, LookupPropagator, TimesPropagator
from .linear import AT_MOST, EQUAL, UNEQUAL, Differ, LinearPropagator, Precedes, Shifted
from .logic import BlackBox, ClausePropagator, Implication, InRange, InSet
from .store import Store, Var
from .timetable import Timetable

_RELATIONS: Final = {"<=": AT_MOST, "==": EQUAL, "!=": UNEQUAL}
_MOST_ROWS_MADE: Final = 300_000


class Network:
    """A store with a model's constraints in it. If it is not `consistent`, there is no solution."""

    def __init__(self, flat: Flat, poll: Callable[[], None]) -> None:
        self.store = Store(poll)
        self.domains = list(flat.domains)
        self.indices = {each.index for each in flat.primitives if isinstance(each, Lookup)}
        self.spare_rows = _MOST_ROWS_MADE
        self.tours: list[Tour] = []
        self.vars: list[Var] = []
        self.consistent = not flat.infeasible and self._build(flat)

    def _build(self, flat: Flat) -> bool:
        for primitive in flat.primitives:
            if isinstance(primitive, Native) and not self._narrow_for(primitive):
                return False
        for domain in self.domains:
            self.store.spend(20)
            self.vars.append(self._declare(domain))
        self._exclude_vast_gaps()  # Only now, so that the store numbers variables as `flat` does.
        for primitive in flat.primitives:
            self.store.spend(100)
            if not POSTERS[kind(primitive)](self, primitive):
                return False
        return self.store.start()

    def _narrow_for(self, native: Native) -> bool:
        """Some propagators index by value, so other values must be gone before they are made."""
        node, count = native.node, len(native.variables)
        if isinstance(node, Table):
            allowed = [Domain.of(column) for column in zip(*node.rows.allowed, strict=True)]
        elif isinstance(node, Regular):
            allowed = [Domain.of([value for out in node.moves for value in out])] * count
        elif isinstance(node, Circuit | Inverse):
            allowed = [Domain.between(0, (count if isinstance(node, Circuit) else count // 2) - 1)]
            allowed *= count
        else:
            return True
        self.store.spend(100 * count)
        for place, variable in enumerate(native.variables):
            self.domains[variable] &= allowed[place]
        return all([self.domains[variable].size > 0 for variable in native.variables])

    def _declare(self, domain: Domain) -> Var:
        store = self.store
        if len(domain.intervals) == 1 or domain.size > MAX_TERMS:
            return store.new_var(domain.lo, domain.hi)
        return store.new_listed_var(list(domain))

    def _exclude_vast_gaps(self) -> None:
        store = self.store
        for var, domain in zip(self.vars, self.domains, strict=True):
            if var.size > domain.size:
                gaps = Domain.between(domain.lo, domain.hi) - domain
                store.add(InSet(var, domain.intervals, gaps.intervals, store.new_var(1, 1), 1))

    def flag(self, literal: int) -> Var:
        return self.vars[max(literal, ~literal)]

    def each(self, variables: Any) -> list[Var]:
        return [self.vars[variable] for variable in variables]


def _linear(network: Network, linear: Linear) -> bool:
    store, variables, weights = network.store, network.each(linear.variables), linear.weights
    relation, literal = _RELATIONS[linear.relation], linear.literal
    if literal is not None:
        flag, wanted = network.flag(literal), int(literal >= 0)
        store.add(LinearPropagator(variables, weights, relation, linear.bound, flag, wanted))
    elif rows := _index_arithmetic(network, linear):
        return _post_rows(network, linear.variables, rows)
    elif sorted(weights) == [-1, 1]:
        x, y = variables if weights[0] == 1 else variables[::-1]
        if relation == AT_MOST:
            store.add(Precedes(x, -linear.bound, y))
        else:
            store.add(
                Shifted(x, -linear.bound, y) if relation == EQUAL else Differ(x, -linear.bound, y)
            )
    else:
        store.add(LinearPropagator(variables, weights, relation, linear.bound))
    return True


def _member(network: Network, member: Member) -> bool:
    var, values = network.vars[member.variable], member.values
    flag, wanted = network.flag(member.literal), int(member.literal >= 0)
    hull = Domain.between(values.lo, values.hi)
    if len(values.intervals) == 1 or not ((network.domains[member.variable] & hull) - values).size:
        network.store.add(InRange(var, values.lo, values.hi, flag, wanted))
    else:
        outside = Domain.between(var.lo, var.hi) - values
        network.store.add(InSet(var, values.intervals, outside.intervals, flag, wanted))
    return True


def _clause(network: Network, clause: Clause) -> bool:
    flags = [network.flag(literal) for literal in clause.literals]
    wanted = [int(literal >= 0) for literal in clause.literals]
    if len(flags) == 2:
        network.store.add(Implication(flags[0], wanted[0], flags[1], wanted[1]))
    else:
        network.store.add(ClausePropagator(flags, wanted))
    return True


def _times(network: Network, times: Times) -> bool:
    result, x, y = network.each([times.result, times.left, times.right])
    network.store.add(TimesPropagator(result, x, y))
    return True


def _lookup(network: Network, lookup: Lookup) -> bool:
    result, index = network.each([lookup.result, lookup.index])
    network.store.add(LookupPropagator(result, index, network.each(lookup.options)))
    return True


def _extreme(network: Network, extreme: Extreme) -> bool:
    result, variables = network.vars[extreme.result], network.each(extreme.variables)
    network.store.add(ExtremePropagator(result, variables, -1 if extreme.least else 1))
    return True


def _opaque(network: Network, box: Opaque) -> bool:
    inputs, flag = network.each(box.variables), network.flag(box.literal)
    network.store.add(BlackBox(box.test, inputs, flag, int(box.literal >= 0)))
    return True


def _all_different(network: Network, native: Native) -> bool:
    return post_distinct(network.store, network.each(native.variables), native.offsets)


def _table(network: Network, native: Native) -> bool:
    return _post_rows(network, native.variables, native.node.rows.ordered)


def _post_rows(network: Network, columns: list[int], allowed: list[tuple[int, ...]]) -> bool:
    store, variables = network.store, network.each(columns)
    domains = [set(network.domains[variable]) for variable in columns]
    rows: list[tuple[int, ...]] = []
    for row in allowed:
        store.spend(10 * len(domains))
        if all([row[column] in domain for column, domain in enumerate(domains)]):
            rows.append(row)
    if not rows:
        return False
    for column, var in enumerate(variables):
        for value in domains[column].difference([row[column] for row in rows]):
            if not store.remove(var, value):
                return False
    store.add(CompactTable(variables, rows))
    return True


def _index_arithmetic(network: Network, linear: Linear) -> list[tuple[int, ...]]:
    """The rows of `index == width * row + column`, whose holes matter as much as its bounds."""
    if linear.relation != "==" or len(linear.variables) != 3:
        return []
    domains, weights = [network.domains[variable] for variable in linear.variables], linear.weights
    for place, variable in enumerate(linear.variables):
        first, second = (place + 1) % 3, (place + 2) % 3
        size = max(domains[first].size * domains[second].size, domains[place].size)
        if variable in network.indices and abs(weights[place]) == 1 and size <= network.spare_rows:
            network.spare_rows -= size
            rows = []
            for a in domains[first]:
                for b in domains[second]:
                    row = [a, a, a]
                    row[second] = b
                    row[place] = (
                        linear.bound - weights[first] * a - weights[second] * b
                    ) * weights[place]
                    rows.append(tuple(row))
            return rows
    return []


def _regular(network: Network, native: Native) -> bool:
    node = native.node
    network.store.add(Automaton(network.each(native.variables), node.moves, node.accepting))
    return True


def _circuit(network: Network, native: Native) -> bool:
    tour = post_circuit(network.store, network.each(native.variables))
    if tour is not None:
        network.tours.append(tour)
    return tour is not None


def _inverse(network: Network, native: Native) -> bool:
    xs, ys = native.groups()
    return post_inverse(network.store, network.each(xs), network.each(ys))


def _cumulative(network: Network, native: Native) -> bool:
    starts, durations, demands = [network.each(group) for group in native.groups()[:3]]
    network.store.add(Timetable(starts, durations, demands, network.vars[native.variables[-1]]))
    return True


POSTERS: Final[dict[type, Callable[[Network, Any], bool]]] = {
    Linear: _linear,
    Member: _member,
    Clause: _clause,
    Times: _times,
    Lookup: _lookup,
    Extreme: _extreme,
    Opaque: _opaque,
    AllDifferent: Poster(_all_different, offsets=True),
    Table: _table,
    Regular: _regular,
    Circuit: _circuit,
    Inverse: _inverse,
    Cumulative: _cumulative,
}

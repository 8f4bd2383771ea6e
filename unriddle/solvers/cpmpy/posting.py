"""A lowered model as CPMpy's constraints. CPMpy decomposes those that a solver lacks."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import cpmpy as cp

from ...constraints.difference import AllDifferent
from ...constraints.permutations import Circuit
from ...constraints.scheduling import Cumulative, NoOverlap
from ...constraints.tables import Table, rows_within
from ...core.conditions import RELATIONS
from ...core.domain import Domain
from ...lowering.flat import Clause, Extreme, Flat, Linear, Lookup, Member, Native, Times, kind
from ...lowering.posters import Poster


class Translation:
    """`terms` has a variable of CPMpy's for each of ours, or a number for one that is fixed."""

    def __init__(self, flat: Flat) -> None:
        self.domains = flat.domains
        self.terms: list[Any] = [_term(domain) for domain in flat.domains]
        self.cost: Any = None if flat.cost is None else self.terms[flat.cost]
        self.constraints = [
            (term <= below) | (term >= above)
            for term, domain in zip(self.terms, flat.domains, strict=True)
            for (_, below), (above, _) in pairwise(domain.intervals)
        ]
        for primitive in flat.primitives:
            self.constraints.append(POSTERS[kind(primitive)](self, primitive))

    def variables(self, indices: list[int]) -> list[Any]:
        """As integer variables, since not every solver takes a number or a Boolean for one."""
        variables = []
        for index in indices:
            term, domain = self.terms[index], self.domains[index]
            if isinstance(term, int) or term.is_bool():
                variables.append(cp.intvar(domain.lo, domain.hi))
                self.constraints.append(variables[-1] == term)
            else:
                variables.append(term)
        return variables

    def literal(self, literal: int) -> Any:
        term = self.terms[literal if literal >= 0 else ~literal]
        truth = cp.BoolVal(bool(term)) if isinstance(term, int) else term
        return truth if literal >= 0 else ~truth

    def reified(self, condition: Any, literal: int | None) -> Any:
        condition = cp.BoolVal(condition) if isinstance(condition, bool) else condition
        return condition if literal is None else condition == self.literal(literal)

    def linear(self, linear: Linear) -> Any:
        pairs = list(zip(linear.weights, (self.terms[v] for v in linear.variables), strict=True))
        fixed = sum(weight * term for weight, term in pairs if isinstance(term, int))
        free = [weight * term for weight, term in pairs if not isinstance(term, int)]
        compared = RELATIONS[linear.relation](cp.sum(free) if free else 0, linear.bound - fixed)
        return self.reified(compared, linear.literal)

    def member(self, member: Member) -> Any:
        term = self.terms[member.variable]
        if isinstance(term, int):
            return self.reified(term in member.values, member.literal)
        spans = member.values.intervals
        inside = [term == lo if lo == hi else (term >= lo) & (term <= hi) for lo, hi in spans]
        return self.reified(cp.any(inside), member.literal)

    def clause(self, clause: Clause) -> Any:
        return cp.any([self.literal(literal) for literal in clause.literals])

    def times(self, times: Times) -> Any:
        result, left, right = self.variables([times.result, times.left, times.right])
        return left * right == result

    def lookup(self, lookup: Lookup) -> Any:
        result, index, *options = self.variables([lookup.result, lookup.index, *lookup.options])
        return cp.Element(options, index) == result

    def extreme(self, extreme: Extreme) -> Any:
        result, *operands = self.variables([extreme.result, *extreme.variables])
        return (cp.Minimum if extreme.least else cp.Maximum)(operands) == result

    def all_different(self, native: Native) -> Any:
        return cp.AllDifferent(self.variables(native.variables))

    def table(self, native: Native) -> Any:
        domains = [self.domains[variable] for variable in native.variables]
        rows = rows_within(native.node.rows.ordered, domains)
        return cp.Table(self.variables(native.variables), [*map(list, rows)]) if rows else False

    def circuit(self, native: Native) -> Any:
        return cp.Circuit(self.variables(native.variables))

    def no_overlap(self, native: Native) -> Any:
        starts, durations = native.groups()
        return cp.NoOverlap(self.variables(starts), self.numbers(durations))

    def cumulative(self, native: Native) -> Any:
        starts, durations, demands, capacity = native.groups()
        return cp.Cumulative(
            self.variables(starts),
            self.numbers(durations),
            demand=self.numbers(demands),
            capacity=self.terms[capacity],
        )

    def numbers(self, indices: list[int]) -> list[int]:
        return [self.domains[index].lo for index in indices]


def _term(domain: Domain) -> Any:
    if domain.size == 1:
        return domain.lo
    return cp.boolvar() if (domain.lo, domain.hi) == (0, 1) else cp.intvar(domain.lo, domain.hi)


def _is_plain(node: NoOverlap | Cumulative) -> bool:
    """Pumpkin takes no amount that varies, and lets tasks overlap before the time 0."""
    starts = node.grouped(node.args)[0]
    fixed = all(0 < amount.lo == amount.hi for amount in node.args[len(starts) :])
    return fixed and all(start.lo >= 0 for start in starts)


POSTERS: dict[type, Callable[[Translation, Any], Any]] = {
    Linear: Translation.linear,
    Member: Translation.member,
    Clause: Translation.clause,
    Times: Translation.times,
    Lookup: Translation.lookup,
    Extreme: Translation.extreme,
    AllDifferent: Translation.all_different,
    Table: Translation.table,
    Circuit: Translation.circuit,
    NoOverlap: Poster(Translation.no_overlap, when=_is_plain),
    Cumulative: Poster(Translation.cumulative, when=_is_plain),
}

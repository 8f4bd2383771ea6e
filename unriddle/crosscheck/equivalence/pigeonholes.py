"""Proves by counting what a search would take exponential time to prove.

Textbook models of one problem differ mostly in how they say that variables differ: as a whole, pair
by pair, or by how often each value occurs. All come down to *atoms*, such as x = 3, of which some
pairs conflict. And n variables that differ, among n values, take each once, and have a known sum.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from functools import cache, cached_property
from itertools import combinations, filterfalse, product, starmap
from typing import NamedTuple

from ...constraints.counting import CountOf
from ...constraints.difference import AllDifferent
from ...core.conditions import Comparison, Or
from ...core.evaluator import Program
from ...core.expressions import Constant, Expr, Variable
from ...core.shapes import Shapes, shape_of
from ...core.walks import linear_form, linear_parts, scope
from ...runtime.clock import Clock
from .span import Equation, Span

_MOST_CASES = 10_000
_MOST_ATOMS = 100
_MOST_PIGEONS = 1_000

#: A variable's index, and a value.
Atom = tuple[int, int]
_Cases = frozenset[tuple[int, ...]]


class Tally(NamedTuple):
    """Between `least` and `most` of these atoms hold."""

    atoms: frozenset[Atom]
    least: int
    most: int


class Pigeonholes:
    """`facts` are about `variables`, and are split into parts. `wholes` are the same, unsplit."""

    def __init__(
        self, facts: Sequence[Expr], wholes: Sequence[Expr], variables: list[Variable], clock: Clock
    ) -> None:
        self.facts, self.variables, self.clock = facts, variables, clock
        self._shapes, self._tables = Shapes(), dict[Hashable, _Cases]()
        self._binary: dict[tuple[int, ...], list[Expr]] = defaultdict(list)
        #: For each atom, the sets in which at most one holds.
        self._exclusive: dict[Atom, set[frozenset[Atom]]] = defaultdict(set)
        self._needed: set[frozenset[Atom]] = set()
        self._forbidden = cache(self._forbidden_by_facts)
        self._values_of = cache(self._values_if_permuted)
        for fact in clock.ticking(facts):
            if len(indices := _indices(fact)) == 2:
                self._binary[indices].append(fact)
            if (tally := _tally(fact)) and tally.most == 1:
                self._exclude(tally.atoms)
            if tally and tally.least >= 1:
                self._needed.add(tally.atoms)
        occurring = Counter(group for atoms in self._needed if (group := _group(atoms)))
        for atoms in self._needed:  # If n values occur among n variables, none does so twice.
            if (group := _group(atoms)) and occurring[group] >= len(group):
                self._exclude(atoms)
        self._differing = set(filter(None, map(_differing, wholes)))
        self._groups = sorted({*occurring, *self._differing})

    def prove(self, condition: Expr) -> bool:
        """False if it cannot tell."""
        self.clock.tick()
        indices, tally = _indices(condition), _tally(condition)
        if tally and self._at_most(tally) and self._at_least(tally):
            return True
        if len(indices) <= 2 and (cases := self._table(condition, indices)) is not None:
            return all(
                len(case) == 2 and self._conflict(*zip(indices, case, strict=True))
                for case in cases
            )
        if isinstance(condition, AllDifferent):
            values = self._holes(indices) if _differing(condition) else []
            return bool(values) and all(_once(indices, x) in self._fine_span for x in values)
        if (equation := self._equation(condition)) is None:
            return False
        if values := self._values_of(indices):
            self._span.add(_total(indices, values))
        return equation in self._span or equation in self._fine_span

    def _at_most(self, tally: Tally) -> bool:
        if tally.most >= len(tally.atoms) or tally.most < 1:
            return tally.most >= len(tally.atoms)
        pairs = self.clock.ticking(combinations(tally.atoms, 2))
        return _group(tally.atoms) in self._differing or all(starmap(self._conflict, pairs))

    def _at_least(self, tally: Tally) -> bool:
        if tally.least != 1 or tally.atoms in self._needed:
            return tally.least <= 1
        group = _group(tally.atoms)
        return bool(group) and min(tally.atoms)[1] in self._values_of(group)

    def _conflict(self, one: Atom, other: Atom) -> bool:
        """Whether these two, which are not the same, cannot both hold."""
        (x, a), (y, b) = sorted([one, other])
        if x == y or a not in self.variables[x].domain or b not in self.variables[y].domain:
            return True
        if not self._exclusive[one].isdisjoint(self._exclusive[other]):
            return True
        return any((a, b) in table for table in self._forbidden((x, y)))

    def _exclude(self, atoms: frozenset[Atom]) -> None:
        for atom in atoms:
            self._exclusive[atom].add(atoms)

    def _forbidden_by_facts(self, indices: tuple[int, ...]) -> list[_Cases]:
        return [table for fact in self._binary[indices] if (table := self._table(fact, indices))]

    def _table(self, condition: Expr, indices: Sequence[int]) -> _Cases | None:
        """The values of its variables that make it false; None if they have too many."""
        variables = [self.variables[index] for index in indices]
        if math.prod(each.domain.size for each in variables) > _MOST_CASES:
            return None
        if (shape := shape_of([*variables, condition])) not in self._tables:
            self.clock.tick()
            cases = product(*(each.domain for each in variables))
            self._tables[shape] = frozenset(
                filterfalse(Program([condition], variables).holds, cases)
            )
        return self._tables[shape]

    def _holes(self, indices: Sequence[int]) -> list[int]:
        """The values of these variables, if there are just as many of those."""
        domains = {self.variables[index].domain for index in indices}
        if any(each.size > min(len(indices), _MOST_PIGEONS) for each in domains):
            return []
        values = set[int]().union(*domains)
        return sorted(values) if len(values) == len(indices) else []

    def _values_if_permuted(self, indices: tuple[int, ...]) -> list[int]:
        values = self._holes(indices)
        tallies = (Tally(frozenset((x, value) for x in indices), 0, 1) for value in values)
        return values if indices in self._differing or all(map(self._at_most, tallies)) else []

    @cached_property
    def _span(self) -> Span:
        return self._spanned([])

    @cached_property
    def _fine_span(self) -> Span:
        """It also knows that a variable has one value, and that a permutation has each once."""
        equations: list[Equation] = []
        for x in (each for each in self.variables if each.domain.size <= _MOST_ATOMS):
            equations.append({**{(x.index, value): 1 for value in x.domain}, None: -1})
            equations.append({x.index: -1, **{(x.index, value): value for value in x.domain}})
        equations += [_once(group, x) for group in self._groups for x in self._values_of(group)]
        return self._spanned(equations)

    def _spanned(self, equations: list[Equation]) -> Span:
        span = Span(self.clock)
        totals = [_total(x, values) for x in self._groups if (values := self._values_of(x))]
        for equation in [*equations, *totals, *filter(None, map(self._equation, self.facts))]:
            span.add(equation)
        return span

    def _equation(self, condition: Expr) -> Equation | None:
        """Its unknowns are variables' indices, atoms, and the shapes of any other terms."""
        if not isinstance(condition, Comparison) or condition.relation != "==":
            return None
        terms, constant = _linear(condition)
        weights = Counter[Hashable]({None: constant})
        for weight, term in terms:
            key = term.index if isinstance(term, Variable) else _atom(term)
            weights[(self._shapes.number(term),) if key is None else key] += weight
        return weights if all(term.total for _, term in terms) else None


def _indices(condition: Expr) -> tuple[int, ...]:
    return tuple(sorted(variable.index for variable in scope(condition)))


def _atom(term: Expr) -> Atom | None:
    match term:
        case Variable(lo=0, hi=1):
            return term.index, 1
        case Comparison(relation="==", args=(Variable() as x, Constant() as value)):
            return x.index, value.lo
    return None


def _linear(comparison: Comparison) -> tuple[list[tuple[int, Expr]], int]:
    """Its `linear_parts`, with each `count_of` as the sum that it is."""
    terms, constant = linear_parts(comparison)
    if not any(isinstance(term, CountOf) and term.total for _, term in terms):
        return terms, constant
    opened = [(w, x.decompose() if isinstance(x, CountOf) and x.total else x) for w, x in terms]
    return linear_form(*opened, (constant, Constant(1)))


def _tally(condition: Expr) -> Tally | None:
    terms: list[tuple[int, Expr]]
    if isinstance(condition, Or):
        terms, constant, relation = [(-1, each) for each in condition.args], 1, "<="
    elif isinstance(condition, Comparison) and condition.relation != "!=":
        terms, constant = _linear(condition)
        constant, relation = constant + (condition.relation == "<"), condition.relation
    else:
        return None
    atoms = frozenset(filter(None, (_atom(term) for _, term in terms)))
    if len(atoms) < len(terms) or (signs := {weight for weight, _ in terms}) not in ({1}, {-1}):
        return None
    bound = -constant * min(signs)
    if relation == "==":
        return Tally(atoms, bound, bound)
    return Tally(atoms, 0, bound) if signs == {1} else Tally(atoms, bound, len(atoms))


def _group(atoms: frozenset[Atom]) -> tuple[int, ...]:
    """Their variables, if they all have one value."""
    return tuple(sorted(x for x, _ in atoms)) if len({value for _, value in atoms}) == 1 else ()


def _once(indices: Sequence[int], value: int) -> Equation:
    return {**{(index, value): 1 for index in indices}, None: -1}


def _total(indices: Sequence[int], values: list[int]) -> Equation:
    return {**dict.fromkeys(indices, 1), None: -sum(values)}


def _differing(condition: Expr) -> tuple[int, ...]:
    """Its variables, if it is an `all_different` of those themselves."""
    if not isinstance(condition, AllDifferent):
        return ()
    indices = {each.index for each in condition.args if isinstance(each, Variable)}
    return tuple(sorted(indices)) if len(indices) == len(condition.args) else ()

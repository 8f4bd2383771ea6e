"""Works out a model's hidden variables from those that are known.

A *definition* gives a hidden variable a term in known ones, and loses nothing: if the known values
are part of any solution, they are part of one in which it has that value. Logic calls this a Skolem
function. A variable that gets none is *free*.
"""

from __future__ import annotations

import heapq
import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import islice, product
from typing import NamedTuple

from ...constraints.difference import AllDifferent
from ...constraints.permutations import Inverse
from ...constraints.selection import Extremum
from ...constraints.tables import OneOf
from ...core.arithmetic import Element, Sum
from ...core.conditions import Comparison, Not
from ...core.domain import Domain
from ...core.expressions import Constant, Expr, Truth, Variable
from ...core.shapes import shape_of
from ...core.walks import linear_parts, scope
from ...runtime.clock import Clock
from .searcher import Searcher, model_of

_MOST_ROWS = 2_000

#: For some values of the known variables of a few rules, the values of the others.
_Rows = list[tuple[int, ...]]


class Definition(NamedTuple):
    """`value` is None for a free variable. `rule` is the one that gave it, if just one did."""

    variable: Variable
    value: Expr | None
    rule: Expr | None = None
    #: What more that rule says, which is then to stand in its place.
    residue: Sequence[Expr] = ()


class Definitions:
    """`found` has them in an order in which each needs only those before it."""

    def __init__(self, rules: Sequence[Expr], known: Iterable[Variable], clock: Clock) -> None:
        self.rules, self.clock = rules, clock
        self.found: list[Definition] = []
        self.scopes = [scope(rule) for rule in clock.ticking(rules)]
        given = {x.index for x in known}
        #: For each rule, its variables that are not yet known, by their indices.
        self.unknown = [{x.index: x for x in xs if x.index not in given} for xs in self.scopes]
        self.places: dict[int, list[int]] = defaultdict(list)
        for place, unknown in enumerate(self.unknown):
            for index in unknown:
                self.places[index].append(place)
        # Short equations go first, since they give simpler terms.
        self._ready = sorted((len(xs), place) for place, xs in enumerate(self.scopes))
        for variable in self.remaining():
            if variable.lo == variable.hi:
                self._define(Definition(variable, Constant(variable.lo)))
        self._solve_equations()

    def remaining(self) -> list[Variable]:
        return [self.unknown[places[0]][index] for index, places in self.places.items()]

    def choose_extremes(self) -> None:
        """Define each variable that does best to be as small, or as large, as its bounds allow."""
        before = -1
        while before < (before := len(self.found)):
            for variable in self.clock.ticking(self.remaining()):
                if variable.index in self.places and (value := self._extreme(variable)) is not None:
                    self._define(Definition(variable, value))
                    self._solve_equations()

    def tabulate(self, search: Searcher, clock: Clock) -> None:
        """Define by a table what a few rules make of a few known values, as channelling does."""
        tables: dict[Hashable, _Rows] = {}
        before = -1
        while before < (before := len(self.found)):
            for known, places in self._clusters():
                rules = [self.rules[place] for place in places]
                hidden = list({i: x for p in places for i, x in self.unknown[p].items()}.values())
                # If no other rule has them, any values will do. Otherwise they must be forced.
                is_closed = all({*self.places[x.index]} <= {*places} for x in hidden)
                shape = is_closed, len(known), shape_of([*known, *hidden, *rules])
                if hidden and shape not in tables:
                    model = model_of(rules, [*known, *hidden])
                    over = model.variables[: len(known)] if is_closed else None
                    with closing(search(model, clock, over).listing()) as listing:
                        tables[shape] = list(islice(listing, _MOST_ROWS + 1))
                if hidden and 0 < len(rows := tables[shape]) <= _MOST_ROWS:
                    for column, variable in enumerate(hidden, len(known)):
                        if (value := _looked_up(known, rows, column, variable)) is not None:
                            self._define(Definition(variable, value))
            self._solve_equations()

    def free_the_rest(self) -> list[tuple[list[Definition], list[Expr]]]:
        """For each group of rules that unknown variables tie together, definitions and those rules.

        Those with the fewest values are set free first, so that equations may define the others.
        """
        groups = []
        for first in self.clock.ticking(self.remaining()):
            variables, places, start = [first], set[int](), len(self.found)
            seen = {first.index}
            for variable in variables:  # It grows.
                for place in sorted(set(self.places.get(variable.index, ())) - places):
                    places.add(place)
                    variables += [x for at, x in self.unknown[place].items() if at not in seen]
                    seen.update(self.unknown[place])
            for variable in sorted(variables, key=lambda each: each.domain.size):
                if variable.index in self.places:
                    self._define(Definition(variable, None))
                    self._solve_equations()
            if places:
                groups.append((self.found[start:], [self.rules[at] for at in sorted(places)]))
        return groups

    def _define(self, definition: Definition) -> None:
        self.found.append(definition)
        for place in self.places.pop(definition.variable.index):
            del self.unknown[place][definition.variable.index]
            heapq.heappush(self._ready, (len(self.scopes[place]), place))

    def _solve_equations(self) -> None:
        while self._ready:
            self.clock.tick()
            if len(unknown := self.unknown[place := heapq.heappop(self._ready)[1]]) == 1:
                if definition := _solved(self.rules[place], *unknown.values()):
                    self._define(definition)

    def _extreme(self, variable: Variable) -> Expr | None:
        bounds: dict[bool, list[Expr | None]] = {True: [], False: []}  # From above, and below.
        for place in self.places[variable.index]:
            rule = self.rules[place]
            if not isinstance(rule, Comparison) or rule.relation not in ("<", "<="):
                return None
            if not (parts := _isolated(rule, variable)) or len(variable.domain.intervals) > 1:
                return None
            weight, rest = parts[0], parts[1] + int(rule.relation == "<")
            bound = _divided(-rest, weight) if weight > 0 else -_divided(-rest, -weight)
            bounds[weight > 0].append(bound if len(self.unknown[place]) == 1 else None)
        for above, limit in (False, variable.lo), (True, variable.hi):
            if len(terms := [x for x in bounds[above] if x is not None]) == len(bounds[above]):
                if not any(x.hi <= limit if above else x.lo >= limit for x in terms):
                    terms.append(Constant(limit))
                return Extremum(terms, least=above) if terms[1:] else terms[0]
        return None

    def _clusters(self) -> Iterator[tuple[list[Variable], list[int]]]:
        """The rules that have the same known variables, with those that have no others."""
        groups: dict[frozenset[int], tuple[list[Variable], list[int]]] = {}
        for place, unknown in enumerate(self.unknown):
            known = [x for x in self.scopes[place] if x.index not in unknown]
            if unknown and known and math.prod(x.hi - x.lo + 1 for x in known) <= _MOST_ROWS:
                groups.setdefault(frozenset(x.index for x in known), (known, []))[1].append(place)
        for indices, (known, places) in groups.items():
            hidden = {index for place in places for index in self.unknown[place]}
            near = sorted({place for index in hidden for place in self.places[index]})
            within = hidden | indices
            yield known, [p for p in near if all(x.index in within for x in self.scopes[p])]


def with_inverses_solved(rules: Sequence[Expr], known: Iterable[Expr]) -> list[Expr]:
    """Each `inverse` of which just one side is known becomes an equation for each of the other."""
    given, solved = {*map(id, known)}, list[Expr]()
    for rule in rules:
        sides = rule.grouped(rule.args) if isinstance(rule, Inverse) else []
        known_sides = [side for side in sides if given.issuperset(map(id, scope(*side)))]
        if len(known_sides) != 1:
            solved.append(rule)
            continue
        xs, ys = sides if known_sides[0] is sides[0] else sides[::-1]
        inside = Domain.between(0, len(xs) - 1)
        solved += [
            AllDifferent(xs),
            *(OneOf(x, inside) for x in xs if not 0 <= x.lo <= x.hi < len(xs)),
        ]
        for value, y in enumerate(ys):
            solved.append(
                y == Extremum([at * (x == value) for at, x in enumerate(xs)], least=False)
            )
    return solved


def _solved(rule: Expr, variable: Variable) -> Definition | None:
    if rule is variable or (isinstance(rule, Not) and rule.args[0] is variable):
        return Definition(variable, Truth(rule is variable), rule)
    if not isinstance(rule, Comparison) or rule.relation != "==":
        return None
    if not (parts := _isolated(rule, variable)):
        return None
    weight, rest = parts
    multiple, divisor = _divided(rest if weight < 0 else -rest, 1), abs(weight)
    is_exact = [multiple % divisor == 0] if divisor > 1 else []
    return Definition(variable, _divided(multiple, divisor), rule, is_exact)


def _isolated(rule: Comparison, variable: Variable) -> tuple[int, Expr] | None:
    """Its left side less its right, as `weight * variable + rest`; if the rest lacks it."""
    terms, constant = linear_parts(rule)
    weight = sum(each for each, term in terms if term is variable)
    others = [(each, term) for each, term in terms if term is not variable]
    rest = Sum([term for _, term in others], [each for each, _ in others], constant)
    return (weight, rest) if weight and not any(x is variable for x in scope(rest)) else None


def _divided(term: Expr, divisor: int) -> Expr:
    if isinstance(term, Sum) and (term.weights, term.constant) == ((1,), 0):
        term = term.args[0]
    return term if divisor == 1 else term // divisor


def _looked_up(known: list[Variable], rows: _Rows, column: int, variable: Variable) -> Expr | None:
    """A column, as a term in the first few; unless those leave it a choice."""
    values: dict[tuple[int, ...], int] = {}
    if any(values.setdefault(row[: len(known)], row[column]) != row[column] for row in rows):
        return None
    if len(known) == 1 and (variable.lo, variable.hi) == (0, 1):
        ones = Domain.of(key[0] for key, value in values.items() if value)
        return known[0] == ones.lo if ones.size == 1 else OneOf(known[0], ones)
    index: Expr = Constant(0)
    for each in known:
        index = index * (each.hi - each.lo + 1) + (each - each.lo)
    keys = product(*(range(each.lo, each.hi + 1) for each in known))
    return Element(index, [Constant(values.get(key, variable.lo)) for key in keys])

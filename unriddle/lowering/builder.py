"""Builds a lowered model, folding what the domains already decide.

Methods that give a result take `into`: a variable or literal that must equal it anyway, and is
then used in place of a new one.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Hashable, Iterable

from ..core.domain import BOOLEAN, Domain
from ..core.errors import Declined
from ..core.numbers import Bounds
from .flat import Clause, Flat, Linear, Member
from .forms import Form, of_literal
from .limbs import split_into_limbs

_VAST, _FEW_VARIABLES, _FEW_COMBINATIONS = 2**20, 8, 256


class Infeasible(Exception):
    """Folding alone has shown that there is no solution."""


class Builder:
    def __init__(self, domains: list[Domain], largest: int | None) -> None:
        self.flat = Flat(domains)
        self.domains, self.post = domains, self.flat.primitives.append
        self.largest = largest
        self._known: dict[Hashable, int] = {}

    def check_fits(self, magnitude: int) -> None:
        if self.largest is not None and magnitude > self.largest:
            raise Declined(
                f"the model has numbers of {magnitude.bit_length()} bits, "
                f"and this back end holds {self.largest.bit_length()}"
            )

    def fresh(self, lo: int, hi: int, into: int | None = None, beside: Iterable[int] = ()) -> int:
        """A variable for the result of a primitive on the variables `beside` it."""
        self.check_fits(max(-lo, hi))
        if into is not None and into not in beside:
            self.narrow(into, Domain.between(lo, hi))
            return into
        if lo > hi:
            raise Infeasible
        self.domains.append(BOOLEAN if (lo, hi) == (0, 1) else Domain.between(lo, hi))
        return len(self.domains) - 1

    def narrow(self, variable: int, allowed: Domain) -> None:
        old = self.domains[variable]
        if len(allowed.intervals) != 1 or allowed.lo > old.lo or allowed.hi < old.hi:
            self.domains[variable] = old & allowed
            if not self.domains[variable].size:
                raise Infeasible

    def combinations(self, variables: Iterable[int]) -> int:
        return math.prod(self.domains[variable].size for variable in variables)

    def list_if_sparse(self, result: int, function: Callable[..., int], *operands: Form) -> None:
        """List a result's few values in a vast range, or bounds would creep through the gaps."""
        if self.domains[result].size <= _VAST:
            return
        forms = [self.folded(operand) for operand in operands]
        domains = {variable: self.domains[variable] for form in forms for variable in form.weights}
        if len(domains) > _FEW_VARIABLES or self.combinations(domains) > _FEW_COMBINATIONS:
            return
        values = []
        for combination in itertools.product(*domains.values()):
            given = dict(zip(domains, combination, strict=True))
            values.append(function(*(form.value(given) for form in forms)))
        self.narrow(result, Domain.of(values))

    def constant(self, value: int) -> int:
        if value not in self._known:
            self._known[value] = self.fresh(value, value)
        return self._known[value]

    def folded(self, form: Form) -> Form:
        """The form without its fixed variables and its weights of zero."""
        weights, constant = {}, form.constant
        for variable, weight in form.weights.items():
            if self.domains[variable].size == 1:
                constant += weight * self.domains[variable].lo
            elif weight:
                weights[variable] = weight
        return Form(weights, constant)

    def bounds(self, form: Form) -> Bounds:
        lo = hi = form.constant
        for variable, weight in form.weights.items():
            domain = self.domains[variable]
            lo += weight * (domain.lo if weight > 0 else domain.hi)
            hi += weight * (domain.hi if weight > 0 else domain.lo)
        return lo, hi

    def variable(self, form: Form) -> int:
        """A variable that equals the form."""
        weights, constant = form = self.folded(form)
        if not weights:
            return self.constant(constant)
        if not constant and [*weights.values()] == [1]:
            return next(iter(weights))
        key = (*sorted(weights.items()), constant)
        if key not in self._known:
            self._known[key] = self.copy(form)
        else:  # Its terms may have been narrowed since, and callers rely on their bounds.
            self.narrow(self._known[key], Domain.between(*self.bounds(form)))
        return self._known[key]

    def copy(self, form: Form) -> int:
        """A new variable that equals the form."""
        result = self.fresh(*self.bounds(form))
        if [*form.weights.values()] == [1]:
            self.narrow(result, self.domains[next(iter(form.weights))].shifted(form.constant))
        self.list_if_sparse(result, int, form)
        self.require(Form({**form.weights, result: -1}, form.constant), "==")
        return result

    def literal(self, form: Form) -> int:
        """The literal that a condition's form stands for."""
        for variable, weight in form.weights.items():
            if len(form.weights) == 1 and (weight, form.constant) in ((1, 0), (-1, 1)):
                if self.domains[variable].lo >= 0 and self.domains[variable].hi <= 1:
                    return variable if weight == 1 else ~variable
        return self.holds(form.times(1, -1), "==")

    def truth(self, literal: int) -> bool | None:
        domain = self.domains[max(literal, ~literal)]
        return None if domain.size > 1 else bool(domain.lo) == (literal >= 0)

    def decided(self, truth: bool) -> int:
        return self.constant(1) if truth else ~self.constant(1)

    def fresh_literal(self, into: int | None = None, beside: Iterable[int] = ()) -> int:
        if into is not None and into < 0:
            return ~self.fresh(0, 1, ~into, beside)
        return self.fresh(0, 1, into, beside)

    def clause(self, literals: Iterable[int]) -> None:
        undecided = self._undecided(literals)
        if undecided is None:
            return
        if not undecided:
            raise Infeasible
        if len(undecided) == 1:
            value = int(undecided[0] >= 0)
            self.narrow(max(undecided[0], ~undecided[0]), Domain.between(value, value))
        else:
            self.post(Clause(undecided))

    def any_of(self, literals: Iterable[int], into: int | None = None) -> int:
        undecided = self._undecided(literals)
        if not undecided:
            return self.decided(undecided is None)
        if len(undecided) == 1:
            return undecided[0]
        result = self.fresh_literal(into, (max(each, ~each) for each in undecided))
        self.clause([~result, *undecided])
        for each in undecided:
            self.clause([result, ~each])
        return result

    def all_of(self, literals: Iterable[int], into: int | None = None) -> int:
        return ~self.any_of([~each for each in literals], None if into is None else ~into)

    def member(self, variable: int, values: Domain, into: int | None = None) -> int:
        """A literal for "the variable is among the values"."""
        domain = self.domains[variable]
        inside = domain & values
        if inside.size in (0, domain.size):
            return self.decided(inside.size > 0)
        if (domain.lo, domain.hi) == (0, 1):
            return variable if inside.lo else ~variable
        # A set and its complement share one literal, which is stated for the simpler of them.
        flipped = inside.size > 1 and (inside.size == domain.size - 1 or inside.lo > domain.lo)
        if flipped:
            inside, into = domain - inside, None if into is None else ~into
        if (key := (variable, inside)) not in self._known:
            self._known[key] = self.fresh_literal(into, [variable])
            self.post(Member(variable, inside, self._known[key]))
        return ~self._known[key] if flipped else self._known[key]

    def require(self, form: Form, relation: str) -> None:
        """Post `form <relation> 0`."""
        linear = self._linear(form, relation)
        if isinstance(linear, bool):
            self.clause([self.decided(linear)])
        elif len(linear.variables) == 1:
            self.narrow(linear.variables[0], self._solved(linear))
        elif relation == "==" and self.largest and self._magnitude(linear) > self.largest:
            for limb in split_into_limbs(linear, self, self.largest):
                self.require(limb, "==")
        else:
            self.check_fits(self._magnitude(linear))
            self.post(linear)

    def holds(self, form: Form, relation: str, into: int | None = None) -> int:
        """A literal for `form <relation> 0`."""
        if relation == "!=":
            return ~self.holds(form, "==", None if into is None else ~into)
        linear = self._linear(form, relation)
        if isinstance(linear, bool):
            return self.decided(linear)
        if len(linear.variables) == 1:
            return self.member(linear.variables[0], self._solved(linear), into)
        key = (*linear.variables, *linear.weights, relation, linear.bound)
        if key not in self._known:
            self.check_fits(self._magnitude(linear))
            self._known[key] = linear.literal = self.fresh_literal(into, linear.variables)
            self.post(linear)
        return self._known[key]

    def within(self, form: Form, values: Domain, into: int | None = None) -> Form:
        return of_literal(self.member(self.variable(form), values, into))

    def _undecided(self, literals: Iterable[int]) -> list[int] | None:
        """The literals of a clause that may yet be true; None if one surely is."""
        undecided: dict[int, None] = {}
        for literal in literals:
            truth = self.truth(literal)
            if truth or ~literal in undecided:
                return None
            if truth is None:
                undecided[literal] = None
        return list(undecided)

    def _linear(self, form: Form, relation: str) -> Linear | bool:
        weights, constant = form = self.folded(form)
        lo, hi = self.bounds(form)
        divisor = math.gcd(*weights.values())
        if relation == "<=":
            if hi <= 0 or lo > 0:
                return hi <= 0
        elif not divisor or lo > 0 or hi < 0 or constant % divisor:
            return (lo == hi == 0) == (relation == "==")
        reduced = [weight // divisor for weight in weights.values()]
        return Linear(list(weights), reduced, relation, -constant // divisor)

    def _solved(self, unary: Linear) -> Domain:
        domain, weight = self.domains[unary.variables[0]], unary.weights[0]
        edge = unary.bound * weight
        if unary.relation == "<=":
            return (
                Domain.between(domain.lo, edge) if weight > 0 else Domain.between(edge, domain.hi)
            )
        if unary.relation == "==":
            return Domain.between(edge, edge)
        return Domain([(domain.lo, edge - 1), (edge + 1, domain.hi)])

    def _magnitude(self, linear: Linear) -> int:
        domains = self.domains
        return abs(linear.bound) + sum(
            abs(weight) * max(-domains[variable].lo, domains[variable].hi)
            for variable, weight in zip(linear.variables, linear.weights, strict=True)
        )

"""Builds a lowered model, folding what the domains already decide.

Methods that give a result take `into`: a variable or literal that must equal it anyway, and is
then used in place of a new one.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Hashable, Sequence
from typing import Final, final

from ..core.domain import BOOLEAN, Domain
from ..core.expressions import Variable
from ..core.numbers import Bounds
from ..runtime.errors import Declined
from .differences import VAST
from .flat import NO_RULE, Clause, Flat, Linear, Member, Primitive, variable_of
from .forms import Form, of_variable
from .gates import Netlist

_FEW_VARIABLES: Final = 8
_FEW_COMBINATIONS: Final = 256
_WIDEST_LIMB: Final = 10_000


class Infeasible(Exception):
    """Folding alone has shown that there is no solution."""


@final
class Builder:
    def __init__(self, variables: list[Variable], largest: int | None, postpones: bool) -> None:
        """If it `postpones`, equations too large to hold stay whole until `split_postponed`."""
        self.domains = [variable.domain for variable in variables]
        self.declared = len(variables)
        self.flat = Flat(self.domains)
        self.largest = largest
        self.rule = NO_RULE  # The one that is being lowered.
        self.netlist: Netlist | None = None  # The gates of its words, until they are posted.
        self._postpones, self._has_postponed = postpones, False
        self._known: dict[Hashable, int] = {}
        self._ranges: dict[Bounds, Domain] = {}
        for domain in self.domains:
            self.check_fits(max(-domain.lo, domain.hi))

    def post(self, primitive: Primitive) -> None:
        primitive.rule = self.rule
        self.flat.primitives.append(primitive)

    def auxiliary(self, domain: Domain) -> Variable:
        return Variable(self.fresh(domain.lo, domain.hi), "auxiliary", domain)

    def check_fits(self, magnitude: int) -> None:
        if self.largest is not None and magnitude > self.largest:
            raise Declined(
                f"the model has numbers of {magnitude.bit_length()} bits, "
                f"and this back end holds {(self.largest - 1).bit_length()}"
            )

    def fresh(
        self, lo: int, hi: int, into: int | None = None, beside: list[int] | None = None
    ) -> int:
        """A variable for the result of a primitive on the variables `beside` it."""
        self.check_fits(max(-lo, hi))
        if into is not None and (beside is None or not any(each == into for each in beside)):
            if lo > self.domains[into].lo or hi < self.domains[into].hi:
                self.narrow(into, Domain.between(lo, hi))
            return into
        if lo > hi:
            raise Infeasible
        self.domains.append(BOOLEAN if lo == 0 and hi == 1 else self._range(lo, hi))
        return len(self.domains) - 1

    def _range(self, lo: int, hi: int) -> Domain:
        """A large model has a few ranges many times over, so they are shared."""
        if (domain := self._ranges.get((lo, hi))) is None:
            self._ranges[lo, hi] = domain = Domain.between(lo, hi)
        return domain

    def narrow(self, variable: int, allowed: Domain) -> None:
        old = self.domains[variable]
        if len(allowed.intervals) != 1 or allowed.lo > old.lo or allowed.hi < old.hi:
            self.domains[variable] = old & allowed
            if not self.domains[variable].size:
                raise Infeasible

    def combinations(self, variables: list[int]) -> int:
        return math.prod([self.domains[variable].size for variable in variables])

    def list_if_sparse(
        self, result: int, function: Callable[..., int], operands: Sequence[Form]
    ) -> None:
        """List a result's few values in a vast range, or bounds would creep through the gaps."""
        if self.domains[result].size <= VAST:
            return
        forms = [self.folded(operand) for operand in operands]
        domains = {variable: self.domains[variable] for form in forms for variable in form.weights}
        if len(domains) > _FEW_VARIABLES or self.combinations(list(domains)) > _FEW_COMBINATIONS:
            return
        values = []
        for combination in itertools.product(*domains.values()):
            given = dict(zip(domains, combination, strict=True))
            values.append(function(*[form.value(given) for form in forms]))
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
        if not form.weights:
            return self.constant(form.constant)
        if (plain := self._plain_variable(form)) is not None:
            return plain
        form = self.folded(form)
        if not form.weights:
            return self.constant(form.constant)
        if (plain := self._plain_variable(form)) is not None:
            return plain
        key = (tuple(sorted(form.weights.items())), form.constant)
        if key not in self._known:
            self._known[key] = self.copy(form)
        else:  # Its terms may have been narrowed since, and callers rely on their bounds.
            lo, hi = self.bounds(form)
            self.narrow(self._known[key], Domain.between(lo, hi))
        return self._known[key]

    def _plain_variable(self, form: Form) -> int | None:
        if len(form.weights) == 1 and not form.constant:
            for variable, weight in form.weights.items():
                if weight == 1 and self.domains[variable].size > 1:
                    return variable
        return None

    def distinct_variables(self, forms: list[Form]) -> list[int]:
        """A variable that equals each form, with none given twice."""
        variables = [self.variable(form) for form in forms]
        seen: set[int] = set()
        for place, variable in enumerate(variables):
            if variable in seen:
                variables[place] = self.copy(of_variable(variable))
            seen.add(variable)
        return variables

    def copy(self, form: Form) -> int:
        """A new variable that equals the form."""
        lo, hi = self.bounds(form)
        result = self.fresh(lo, hi)
        if [*form.weights.values()] == [1]:
            self.narrow(result, self.domains[next(iter(form.weights))].shifted(form.constant))
        self.list_if_sparse(result, int, [form])
        self.require(form.minus(of_variable(result)), "==")
        return result

    def literal(self, form: Form) -> int:
        """The literal that a condition's form stands for."""
        for variable, weight in form.weights.items():
            if len(form.weights) == 1 and (weight, form.constant) in ((1, 0), (-1, 1)):
                if self.domains[variable].lo >= 0 and self.domains[variable].hi <= 1:
                    return variable if weight == 1 else ~variable
        return self.holds(form.times(1, -1), "==")

    def truth(self, literal: int) -> bool | None:
        domain = self.domains[variable_of(literal)]
        return None if domain.size > 1 else bool(domain.lo) == (literal >= 0)

    def decided(self, truth: bool) -> int:
        return self.constant(1) if truth else ~self.constant(1)

    def fresh_literal(self, into: int | None = None, beside: list[int] | None = None) -> int:
        if into is not None and into < 0:
            return ~self.fresh(0, 1, ~into, beside)
        return self.fresh(0, 1, into, beside)

    def clause(self, literals: list[int]) -> None:
        undecided = self._undecided(literals)
        if undecided is None:
            return
        if not undecided:
            raise Infeasible
        if len(undecided) == 1:
            value = int(undecided[0] >= 0)
            self.narrow(variable_of(undecided[0]), Domain.between(value, value))
        else:
            self.post(Clause(undecided))

    def any_of(self, literals: list[int], into: int | None = None) -> int:
        undecided = self._undecided(literals)
        if not undecided:
            return self.decided(undecided is None)
        if len(undecided) == 1:
            return undecided[0]
        result = self.fresh_literal(into, [variable_of(each) for each in undecided])
        self.clause([~result, *undecided])
        for each in undecided:
            self.clause([result, ~each])
        return result

    def all_of(self, literals: list[int], into: int | None = None) -> int:
        return ~self.any_of([~each for each in literals], None if into is None else ~into)

    def member(self, variable: int, values: Domain, into: int | None = None) -> int:
        """A literal for "the variable is among the values"."""
        domain = self.domains[variable]
        inside = domain & values
        if inside.size in (0, domain.size):
            return self.decided(inside.size > 0)
        if domain.lo == 0 and domain.hi == 1:
            return variable if inside.lo else ~variable
        # A set and its complement share one literal, which is stated for the simpler of them.
        flipped = inside.size > 1 and (inside.size == domain.size - 1 or inside.lo > domain.lo)
        if flipped:
            inside, into = domain - inside, None if into is None else ~into
        key: Hashable = (variable, inside)
        if (literal := self._known.get(key)) is None:
            self._known[key] = literal = self.fresh_literal(into, [variable])
            self.post(Member(variable, inside, literal))
        return ~literal if flipped else literal

    def require(self, form: Form, relation: str) -> None:
        """Post `form <relation> 0`."""
        linear = self._linear(form, relation)
        if isinstance(linear, bool):
            if not linear:
                raise Infeasible
        elif len(linear.variables) == 1:
            self.narrow(linear.variables[0], self._solved(linear))
        elif self.largest is None or self._magnitude(linear) <= self.largest:
            self.post(linear)
        elif relation != "==":
            self.check_fits(self._magnitude(linear))
        elif self._postpones:
            self._has_postponed = True
            self.post(linear)
        else:
            self._require_by_limbs(linear, self.largest)

    def split_postponed(self) -> None:
        """Presolve has seen them whole, and the back end now gets them in columns."""
        self._postpones = False
        if not self._has_postponed or self.largest is None:
            return
        primitives, self.flat.primitives = self.flat.primitives, []
        for each in primitives:
            if isinstance(each, Linear) and self._magnitude(each) > self.largest:
                self.rule, weights = each.rule, zip(each.variables, each.weights, strict=True)
                self.require(Form(dict(weights), -each.bound), each.relation)
            else:
                self.flat.primitives.append(each)

    def holds(self, form: Form, relation: str, into: int | None = None) -> int:
        """A literal for `form <relation> 0`."""
        if relation == "!=":
            return ~self.holds(form, "==", None if into is None else ~into)
        linear = self._linear(form, relation)
        if isinstance(linear, bool):
            return self.decided(linear)
        if len(linear.variables) == 1:
            return self.member(linear.variables[0], self._solved(linear), into)
        key = (tuple(linear.variables + linear.weights), relation, linear.bound)
        if (literal := self._known.get(key)) is None:
            self.check_fits(self._magnitude(linear))
            self._known[key] = linear.literal = literal = self.fresh_literal(into, linear.variables)
            self.post(linear)
        return literal

    def _undecided(self, literals: list[int]) -> list[int] | None:
        """The literals of a clause that may yet be true; None if one surely is."""
        undecided: dict[int, None] = {}
        for literal in literals:
            domain = self.domains[variable_of(literal)]
            if domain.size > 1 and ~literal not in undecided:
                undecided[literal] = None
            elif domain.size > 1 or (domain.lo != 0) == (literal >= 0):
                return None
        return list(undecided)

    def _linear(self, form: Form, relation: str) -> Linear | bool:
        """`form <relation> 0` in its lowest terms; or its truth, if the domains decide that."""
        variables: list[int] = []
        weights: list[int] = []
        constant, lo, hi, divisor = form.constant, 0, 0, 0
        for variable, weight in form.weights.items():
            domain = self.domains[variable]
            if domain.size == 1:
                constant += weight * domain.lo
            elif weight:
                variables.append(variable)
                weights.append(weight)
                lo += weight * (domain.lo if weight > 0 else domain.hi)
                hi += weight * (domain.hi if weight > 0 else domain.lo)
                divisor = 1 if divisor == 1 or abs(weight) == 1 else math.gcd(divisor, weight)
        lo, hi = lo + constant, hi + constant
        if relation == "<=":
            if hi <= 0 or lo > 0:
                return hi <= 0
        elif not divisor or lo > 0 or hi < 0 or constant % divisor:
            return (lo == 0 and hi == 0) == (relation == "==")
        if divisor > 1:
            weights = [weight // divisor for weight in weights]
        return Linear(variables, weights, relation, -constant // divisor)

    def _solved(self, unary: Linear) -> Domain:
        domain, weight = self.domains[unary.variables[0]], unary.weights[0]
        edge = unary.bound * weight
        if unary.relation == "<=":
            return self._range(domain.lo, edge) if weight > 0 else self._range(edge, domain.hi)
        if unary.relation == "==":
            return self._range(edge, edge)
        return Domain([(domain.lo, edge - 1), (edge + 1, domain.hi)])

    def _magnitude(self, linear: Linear) -> int:
        total = abs(linear.bound)
        for place, variable in enumerate(linear.variables):
            domain = self.domains[variable]
            total += abs(linear.weights[place]) * max(-domain.lo, domain.hi)
        return total

    def _require_by_limbs(self, equation: Linear, largest: int) -> None:
        """Long addition, for an equation too large for a back end's integers.

        It is used only once an equation would overflow. Splitting sooner gained nothing for CP-SAT
        on 16-letter alphametics, which it cannot list quickly either way.
        """
        domains = [self.domains[variable] for variable in equation.variables]
        reach = 4 * (1 + sum(max(-domain.lo, domain.hi) for domain in domains))
        self.check_fits(10 * reach)
        columns, radix = _split_into_limbs(equation, largest // reach)
        for place, column in enumerate(columns):
            if place + 1 < len(columns):
                lo, hi = self.bounds(column)
                carry = self.fresh(-(-lo // radix), hi // radix)
                column.add_term(-radix, carry)
                columns[place + 1].add_term(1, carry)
            self.require(column, "==")


def _split_into_limbs(equation: Linear, most: int) -> tuple[list[Form], int]:
    """The equation's columns, lowest first and without carries; and their radix, at most `most`."""
    radix = _WIDEST_LIMB
    while radix > most:
        radix //= 10
    numbers, columns = [*equation.weights, -equation.bound], []
    while any(numbers):
        limbs = [number % (radix if number > 0 else -radix) for number in numbers]
        numbers = [(number - limb) // radix for number, limb in zip(numbers, limbs, strict=True)]
        columns.append(Form(dict(zip(equation.variables, limbs[:-1], strict=True)), limbs[-1]))
    return columns, radix

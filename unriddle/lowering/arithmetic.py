"""The non-linear operations, on forms whose values are all safe operands."""

from __future__ import annotations

import operator
from collections.abc import Sequence

from ..core.domain import Domain
from ..core.numbers import Bounds, product_bounds, quotient_bounds, remainder_bounds
from .builder import Builder
from .flat import Divide, Extreme, Lookup, Times
from .forms import Form, of_literal, of_variable


def product(builder: Builder, left: Form, right: Form, into: int | None = None) -> Form:
    left, right = builder.folded(left), builder.folded(right)
    if not left.weights or not right.weights:
        return left.times(right.constant) if left.weights else right.times(left.constant)
    x, y = builder.variable(left), builder.variable(right)
    xs, ys = builder.domains[x], builder.domains[y]
    lo, hi = product_bounds((xs.lo, xs.hi), (ys.lo, ys.hi))
    result = builder.fresh(max(lo, 0) if x == y else lo, hi, into, [x, y])
    builder.list_if_sparse(result, operator.mul, [left, right])
    builder.post(Times(result, x, y))
    return of_variable(result)


def division(builder: Builder, dividend: Form, divisor: Form) -> tuple[Form, Form]:
    """Python's `divmod`. Solvers' own division truncates, so this is `a == q * d + r`."""
    reach, (lo, hi) = builder.bounds(dividend), builder.bounds(divisor)
    quotient = of_variable(builder.fresh(*quotient_bounds(reach, (lo, hi))))
    rest = of_variable(builder.fresh(*remainder_bounds(reach, (lo, hi))))
    _list_divmod(builder, quotient, rest, dividend, divisor)
    builder.require(dividend.minus(rest).minus(product(builder, quotient, divisor)), "==")
    negative = builder.holds(divisor.times(1, 1), "<=")
    for otherwise, sign in (negative, 1), (~negative, -1):
        for form in rest.times(-sign), rest.minus(divisor).times(sign, 1):
            if builder.truth(otherwise) is None:
                builder.clause([otherwise, builder.holds(form, "<=")])
            elif not builder.truth(otherwise):
                builder.require(form, "<=")
    return quotient, rest


def long_division(builder: Builder, dividend: Form, divisor: Form) -> tuple[Form, Form]:
    """Python's `divmod`, by way of a `Divide` of numbers that are not negative."""
    negative = of_literal(builder.holds(divisor.times(1, 1), "<="))

    def signed(form: Form) -> Form:
        return choice(builder, negative, form.times(-1), form, None)

    bounds = builder.bounds(dividend), builder.bounds(divisor)
    below = builder.variable(signed(divisor))
    builder.require(Form({below: -1}, 1), "<=")
    least, most = builder.bounds(of_variable(below))
    # Adding this multiple of the divisor lifts any dividend to 0 or more.
    lift = max(-(builder.bounds(unlifted := signed(dividend))[0] // least), 0)
    above = builder.variable(unlifted.plus(lift, of_variable(below)))
    top = builder.domains[above].hi
    quotient, rest = builder.fresh(0, top // least), builder.fresh(0, min(top, most - 1))
    builder.post(Divide(quotient, rest, above, below))
    results = (
        _within(builder, Form({quotient: 1}, -lift), quotient_bounds(*bounds)),
        _within(builder, signed(of_variable(rest)), remainder_bounds(*bounds)),
    )
    _list_divmod(builder, *results, dividend, divisor)
    return results


def _list_divmod(builder: Builder, quotient: Form, rest: Form, *operands: Form) -> None:
    # The divisor's terms may be able to add up to 0, though the divisor itself is not.
    builder.list_if_sparse(builder.variable(quotient), lambda a, d: a // (d or 1), operands)
    builder.list_if_sparse(builder.variable(rest), lambda a, d: a % (d or 1), operands)


def _within(builder: Builder, form: Form, bounds: Bounds) -> Form:
    variable = builder.variable(form)
    builder.narrow(variable, Domain.between(*bounds))
    return of_variable(variable)


def lookup(builder: Builder, index: Form, options: Sequence[Form], into: int | None = None) -> Form:
    place = builder.variable(index)
    places = builder.domains[place]
    if places.size == 1:
        return options[places.lo]
    # Options that the index cannot reach are replaced by one that it can.
    reachable = {choice: builder.variable(options[choice]) for choice in places}
    variables = [reachable.get(choice, reachable[places.lo]) for choice in range(places.hi + 1)]
    domains = [builder.domains[variable] for variable in reachable.values()]
    lo, hi = min(domain.lo for domain in domains), max(domain.hi for domain in domains)
    result = builder.fresh(lo, hi, into, [place, *variables])
    builder.post(Lookup(result, place, variables))
    return of_variable(result)


def choice(builder: Builder, test: Form, then: Form, otherwise: Form, into: int | None) -> Form:
    gap = builder.folded(then.minus(otherwise))
    if not gap.weights:
        return otherwise.plus(gap.constant, test)
    return lookup(builder, test, [otherwise, then], into)


def extreme(builder: Builder, forms: Sequence[Form], into: int | None, *, least: bool) -> Form:
    variables = list(dict.fromkeys(builder.variable(form) for form in forms))
    if len(variables) == 1:
        return of_variable(variables[0])
    pick, domains = min if least else max, [builder.domains[variable] for variable in variables]
    lo, hi = pick(domain.lo for domain in domains), pick(domain.hi for domain in domains)
    result = builder.fresh(lo, hi, into, variables)
    builder.list_if_sparse(result, pick, forms)
    builder.post(Extreme(result, variables, least))
    return of_variable(result)


def absolute(builder: Builder, form: Form, into: int | None) -> Form:
    lo, hi = builder.bounds(form)
    if lo >= 0 or hi <= 0:
        return form if lo >= 0 else form.times(-1)
    inner = of_variable(builder.variable(form))
    result = extreme(builder, [inner, inner.times(-1)], into, least=False)
    builder.require(result.times(-1), "<=")
    return result


def guarded(
    builder: Builder, form: Form, allowed: Domain, spare: int, strict: bool, defined: list[int]
) -> Form:
    """A safe stand-in for the form, equal to it where it is allowed; `spare` if it never is.

    If `strict`, the form is required to be allowed. Otherwise `defined` gains a literal for that.
    """
    lo, hi = builder.bounds(form)
    if (Domain.between(lo, hi) & allowed).size == hi - lo + 1:
        return form
    variable = builder.variable(form)
    if strict:
        builder.narrow(variable, allowed)
        return of_variable(variable)
    inside = builder.domains[variable] & allowed
    if not inside.size:
        defined.append(builder.decided(False))
        return Form({}, spare)
    defined.append(safe := builder.member(variable, inside))
    options = [Form({}, inside.lo), of_variable(variable)]
    stand_in = builder.variable(lookup(builder, of_literal(safe), options))
    builder.narrow(stand_in, inside)
    return of_variable(stand_in)

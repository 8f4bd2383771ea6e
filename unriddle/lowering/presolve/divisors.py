"""`divisors`: in `x * y == n` or `n % x == 0`, for a constant n, x is one of n's divisors."""

from __future__ import annotations

import math
from typing import Final

from ...core.domain import Domain
from ..flat import Times
from .draft import Draft

_FEW_VALUES: Final = 20_000  # To try them all is quicker than to load the library that factors.
_MOST_BITS: Final = 160  # It factors that in a fraction of a second, and cannot be stopped.
_MOST_DIVISORS: Final = 100_000


def run(draft: Draft) -> None:
    domains, products = draft.domains, list[tuple[int, list[int]]]()
    for each in draft.kinds().products:
        if isinstance(each, Times):
            products.append((each.result, [each.left, each.right]))
        elif domains[each.rest].hi == 0:
            products.append((each.dividend, [each.quotient, each.divisor]))
    if not any(_are_wide(draft, factors) for _, factors in products):
        return
    constants = _constants(draft)
    for product, factors in products[::-1]:  # In x * y * z == n, x * y comes first.
        multiple = abs(domains[product].lo) if domains[product].size == 1 else 0
        if multiple := multiple or constants.get(product, 0):
            constants.update(dict.fromkeys(factors, multiple))
            if _are_wide(draft, factors) and (divisors := _divisors(multiple)) is not None:
                draft.clock.tick()
                for factor in factors:
                    draft.builder.narrow(factor, divisors)


def _are_wide(draft: Draft, factors: list[int]) -> bool:
    return min(draft.domains[factors[0]].size, draft.domains[factors[1]].size) > _FEW_VALUES


def _constants(draft: Draft) -> dict[int, int]:
    """For a variable that an equation fixes, a multiple of its value."""
    forms = [each.form for each in draft.equations() if len(each.form.weights) == 1]
    return {variable: abs(form.constant) for form in forms for variable in form.weights}


def _divisors(number: int) -> Domain | None:
    if number.bit_length() > _MOST_BITS:
        return None
    from flint import fmpz  # Late: it takes longer to load than a small puzzle does to solve.

    powers = [(int(prime), int(most)) for prime, most in fmpz(number).factor()]
    if math.prod([most + 1 for _, most in powers]) > _MOST_DIVISORS:
        return None
    divisors = [1, -1]
    for prime, most in powers:
        divisors = [each * prime**power for each in divisors for power in range(most + 1)]
    return Domain.of(divisors)

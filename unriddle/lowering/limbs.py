"""Long addition, for a linear equation too large for a back end's integers."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from .flat import Linear
from .forms import Form

if TYPE_CHECKING:
    from .builder import Builder

_WIDEST_LIMB = 10**4


def split_into_limbs(equation: Linear, builder: Builder, largest: int) -> Iterator[Form]:
    """Forms that are all zero exactly when the equation holds: one for each limb of its weights."""
    domains = [builder.domains[variable] for variable in equation.variables]
    reach = 4 * (1 + sum(max(-domain.lo, domain.hi) for domain in domains))
    builder.check_fits(10 * reach)
    radix = _WIDEST_LIMB
    while radix * reach > largest:
        radix //= 10
    numbers = [*equation.weights, -equation.bound]
    carry: dict[int, int] = {}
    while any(numbers):
        limbs = [number % (radix if number > 0 else -radix) for number in numbers]
        numbers = [(number - limb) // radix for number, limb in zip(numbers, limbs, strict=True)]
        column = Form(dict(zip(equation.variables, limbs[:-1], strict=True)) | carry, limbs[-1])
        if any(numbers):
            lo, hi = builder.bounds(column)
            outgoing = builder.fresh(-(-lo // radix), hi // radix)
            column.weights[outgoing], carry = -radix, {outgoing: 1}
        yield column

"""Long addition, for a linear equation too large for a back end's integers."""

from __future__ import annotations

from .flat import Linear
from .forms import Form

_WIDEST_LIMB = 10**4


def split_into_limbs(equation: Linear, most: int) -> tuple[list[Form], int]:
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

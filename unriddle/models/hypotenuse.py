from collections.abc import Iterator
from fractions import Fraction
from math import ceil, floor

from unriddle import Model, ModelError, Solution, puzzle, specialist


def exact(side: Fraction | float) -> Fraction:
    return Fraction(str(side))  # So that 0.1 is a tenth.


def draw(solution: Solution, a: Fraction, b: Fraction, decimals: int) -> str:
    units, rest = divmod(solution["c"], 10**decimals)
    return f"√({a}² + {b}²) = {units}" + f".{rest:0{decimals}}" * bool(decimals)


@puzzle(draw=draw)
def hypotenuse(a: Fraction = Fraction(1), b: Fraction = Fraction(1), decimals: int = 5) -> Model:
    """Find √(a² + b²), rounded down to some decimals. `c` is its digits, with no point.

    Args:
        a, b: The lengths of the two shorter sides.
        decimals: How many are wanted.

    >>> from unriddle import solve
    >>> solve(hypotenuse(1, 1, decimals=3)).solution["c"]
    1414
    """
    if min(a, b) < 0 or not 0 <= decimals <= 1000:
        raise ModelError("give sides of 0 or more, and from 0 to 1000 decimals")
    a, b = exact(a) * 10**decimals, exact(b) * 10**decimals
    model = Model()
    c = model.int_var("c", floor(max(a, b)), ceil(a + b))
    square = floor(a * a + b * b)
    model.add(c * c <= square, square < (c + 1) * (c + 1))
    return model


def states(a: Fraction, b: Fraction, tolerance: Fraction) -> Iterator[tuple[Fraction, Fraction]]:
    """Moler and Morrison's iteration.

    Invariant: p² + q² = a² + b². As q shrinks, cubically, p rises to within q of the root.
    """
    p, q = max(a, b), min(a, b)
    yield p, q
    while q >= tolerance:
        r = (q / p) ** 2
        s = r / (4 + r)
        p, q = (1 + 2 * s) * p, s * q
        yield p, q


@specialist(hypotenuse)
def moler_morrison(a: Fraction, b: Fraction, decimals: int) -> Iterator[dict[str, int]]:
    """Moler and Morrison's iteration, in exact fractions, which takes no square root."""
    scale = 10**decimals
    *_, (p, q) = states(exact(a) * scale, exact(b) * scale, tolerance=Fraction(1))
    above = floor(p) + 1
    yield {"c": above if above * above <= p * p + q * q else floor(p)}

from collections import deque
from collections.abc import Iterator

from unriddle import Declined, Model, ModelError, puzzle, specialist


@puzzle
def divides(n: int = 1001, b: int = 7) -> Model:
    """Does b divide n? There is a solution, the quotient, exactly if it does.

    Args:
        n, b: The dividend and the divisor.

    >>> from unriddle import solve
    >>> solve(divides(1001, 7)).solution["quotient"]
    143
    """
    if n < 0 or b < 1:
        raise ModelError("give n of 0 or more, and b of 1 or more")
    model = Model()
    model.add(b * model.int_var("quotient", 0, n // b) == n)
    return model


def states(n: int, b: int) -> Iterator[tuple[int, int, int]]:
    """While the rest is at least b, halve it if it is even, and else subtract b.

    Invariant: n = rest × scale + b × quotient, where scale is a power of two. Since b is odd, it
    divides n exactly when it divides the rest.
    """
    rest, scale, quotient = n, 1, 0
    yield rest, scale, quotient
    while rest >= b:
        if rest % 2 == 0:
            rest, scale = rest // 2, scale * 2
        else:
            rest, quotient = rest - b, quotient + scale
        yield rest, scale, quotient


@specialist(divides)
def halve_and_subtract(n: int, b: int) -> Iterator[dict[str, int]]:
    """Halves and subtracts, and never divides by b."""
    if b % 2 == 0:
        raise Declined("it needs an odd b")
    rest, _, quotient = deque(states(n, b), maxlen=1)[0]
    if rest == 0:
        yield {"quotient": quotient}

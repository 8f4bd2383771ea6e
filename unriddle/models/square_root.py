from collections import deque
from collections.abc import Iterator

from unriddle import Model, ModelError, puzzle, specialist


@puzzle
def square_root(n: int = 998001) -> Model:
    """Find the number whose square is n, if there is one.

    Args:
        n: The square.

    >>> from unriddle import solve
    >>> solve(square_root(144)).solution["root"]
    12
    """
    if n < 0:
        raise ModelError(f"n is {n}: give 0 or more")
    model = Model()
    root = model.int_var("root", 0, 1 << (n.bit_length() + 1) // 2)
    model.add(root * root == n)
    return model


def states(n: int) -> Iterator[tuple[int, int, int]]:
    """For n = 1 (mod 8), each step settles one bit of the root, from the lowest up.

    Invariant: n = a × p + b², where a is a power of two, b is odd and p is even.
    """
    a, b, p = 4, 1, (n - 1) // 4
    yield a, b, p
    while p >= a:
        half = p // 2
        a, b, p = (2 * a, b, half) if half % 2 == 0 else (2 * a, a + b, half - a // 2 - b)
        yield a, b, p


@specialist(square_root)
def binary_root(n: int) -> Iterator[dict[str, int]]:
    """Finds the root bit by bit, after taking out factors of four."""
    scale = 1
    while n and n % 4 == 0:
        n, scale = n // 4, scale * 2
    if n == 0:
        yield {"root": 0}
    elif n % 8 == 1:
        a, b, p = deque(states(n), maxlen=1)[0]
        # In these three cases a × p + b² is the square of b, of a - b and of 2a - b.
        roots = {0: b, a - 2 * b: a - b, 4 * (a - b): 2 * a - b}
        if p in roots:
            yield {"root": scale * abs(roots[p])}

from collections.abc import Iterable, Iterator
from itertools import compress
from math import isqrt
from typing import Any

from unriddle import Model, Solution, check_size, implies, puzzle, specialist

SEGMENT = 1 << 20


def summarise(solutions: Iterable[Solution], below: int) -> dict[str, Any] | None:
    if below > 10_000:
        return None
    found = sorted(solution["p"] for solution in solutions)
    return {"count": len(found), "largest": max(found, default=None), "primes": found}


@puzzle(summarise=summarise)
def primes(below: int = 1000) -> Model:
    """Find a number above 1 that no smaller one above 1 divides.

    Args:
        below: Every solution is less than this.

    >>> from unriddle import count
    >>> count(primes(100))
    25
    """
    largest = max(below - 1, 1)
    check_size(terms=10 * isqrt(largest))
    model = Model()
    p = model.int_var("p", 1, largest)
    model.add(p > 1, (implies(p > d, p % d != 0) for d in range(2, isqrt(largest) + 1)))
    return model


def survivors(below: int) -> Iterator[int]:
    """Strike out multiples, a segment at a time. A composite has a factor up to its root."""
    strikers = list(survivors(isqrt(below - 1) + 1)) if below > 4 else []
    for start in range(2, below, SEGMENT):
        numbers = range(start, min(start + SEGMENT, below))
        standing = bytearray([1]) * len(numbers)
        for prime in strikers:
            first = max(prime * prime - start, -start % prime)
            standing[first::prime] = bytes(len(numbers[first::prime]))
        yield from compress(numbers, standing)


@specialist(primes)
def sieve(below: int) -> Iterator[dict[str, int]]:
    """The sieve of Eratosthenes."""
    return ({"p": prime} for prime in survivors(below))


@specialist(primes, task="count", name="sieve")
def count_by_sieve(below: int) -> int:
    return sum(1 for _ in survivors(below))

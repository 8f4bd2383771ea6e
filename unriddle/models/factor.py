import random
import warnings
from collections.abc import Iterable, Iterator
from itertools import count
from math import gcd, isqrt

from unriddle import Model, ModelError, Solution, puzzle, specialist

BASES = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41]
# Sorenson and Webster: the least composite that passes the strong test to all of those bases.
PROVED_BELOW = 3_317_044_064_679_887_385_961_981
DIFFERENCES_PER_GCD = 64


def summarise(solutions: Iterable[Solution], n: int) -> dict[str, str]:
    if n < 2 or not seems_prime(n):
        return {"verdict": "composite" if n > 1 else "neither prime nor composite"}
    return {"verdict": "prime" if n < PROVED_BELOW else "probably prime"}


def draw(solution: Solution, n: int) -> str:
    return f"{n} = {solution['p']} × {solution['q']}"


@puzzle(draw=draw, summarise=summarise)
def factor(n: int = 22879) -> Model:
    """Write n as p × q, with 1 < p ≤ q.

    Args:
        n: The number to factor.

    "No solution" means that n is prime (or 1). Above 3.3 × 10²⁴ the primality tests are not a
    proof, so that answer comes with a warning that n is only probably prime.

    >>> from unriddle import solve
    >>> solve(factor(91)).solution
    Solution({'p': 7, 'q': 13})
    """
    if n < 1:
        raise ModelError(f"n is {n}: give 1 or more")
    model = Model()
    p, q = model.int_var("p", 1, isqrt(n)), model.int_var("q", isqrt(n), max(n // 2, 1))
    model.add(p > 1, p <= q, p * q == n)
    return model


def passes_fermat(n: int, base: int) -> bool:
    """A prime that does not divide the base has base^(n-1) = 1 (mod n)."""
    return pow(base, n - 1, n) == 1


def passes_strong_test(n: int, base: int) -> bool:
    """Modulo a prime, 1 has no square roots but 1 and -1."""
    twos = ((n - 1) & (1 - n)).bit_length() - 1
    root = pow(base, (n - 1) >> twos, n)
    return root == 1 or any(pow(root, 1 << squarings, n) == n - 1 for squarings in range(twos))


def seems_prime(n: int) -> bool:
    if any(n % base == 0 for base in BASES):
        return n in BASES
    rng = random.Random(n)
    bases = BASES + [rng.randrange(2, n - 1) for _ in range(32 if n >= PROVED_BELOW else 0)]
    return passes_fermat(n, 2) and all(passes_strong_test(n, base) for base in bases)


def split(n: int) -> int:
    """A proper factor of a composite.

    Modulo an unknown factor, x → x² + c soon cycles. A term then agrees with one saved at a power
    of two, modulo that factor, which so divides their difference.
    """
    if small := next((d for d in [*BASES, isqrt(n)] if n % d == 0), None):
        return small
    for attempt in count():
        c, batch = attempt or -1, 1 if attempt % 2 else DIFFERENCES_PER_GCD
        x = saved = 2
        product = found = 1
        for place in count(2):
            x = (x * x + c) % n
            product = product * (x - saved) % n
            if place % batch == 0 and (found := gcd(product, n)) > 1:
                break
            saved = saved if place & (place - 1) else x
        if found < n:  # Otherwise every factor turned up at once.
            return found
    raise AssertionError


def prime_factors(n: int) -> list[int]:
    if n == 1 or seems_prime(n):
        if n >= PROVED_BELOW:
            warnings.warn(
                f"{n} is probably prime: it passed 45 strong tests, which is no proof", stacklevel=1
            )
        return [n] * (n > 1)
    part = split(n)
    return sorted(prime_factors(part) + prime_factors(n // part))


@specialist(factor, task="solve", name="pollard-brent")
def first_split(n: int) -> dict[str, int] | None:
    """Pollard and Brent's method, with the Fermat and strong tests."""
    if n == 1 or seems_prime(n):
        prime_factors(n)  # For its warning.
        return None
    p = split(n)
    return {"p": min(p, n // p), "q": max(p, n // p)}


@specialist(factor)
def pollard_brent(n: int) -> Iterator[dict[str, int]]:
    divisors = {1}
    for prime in prime_factors(n):
        divisors |= {d * prime for d in divisors if (d * prime) ** 2 <= n}
    return ({"p": p, "q": n // p} for p in sorted(divisors - {1}))

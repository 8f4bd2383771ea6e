import math
import random
from fractions import Fraction

import pytest

import unriddle as u
from unriddle.models import divides, factor, hypotenuse, primes, sort, square_root
from unriddle.models.digit_powers_counterexample import digit_powers_counterexample
from unriddle.models.kaprekar_counterexample import kaprekar_counterexample

RNG = random.Random(1)


def test_the_sieve():
    by_division = [p for p in range(2, 200) if all(p % d for d in range(2, p))]
    for below in range(200):
        assert list(primes.survivors(below)) == [p for p in by_division if p < below]
    assert u.count(primes.primes(10**7)) == 664579


def test_factoring():
    for n in [*range(1, 300), 2047, 1373653, 25326001, 3215031751, 9873564383, 9873564401, 43**4]:
        found = [s["p"] for s in u.solutions(factor.factor(n), solver="pollard-brent")]
        assert found == [p for p in range(2, math.isqrt(n) + 1) if n % p == 0]
    assert dict(u.solve(factor.factor(2**64 + 1)).solution) == {"p": 274177, "q": 67280421310721}
    assert not factor.seems_prime(factor.PROVED_BELOW)
    with pytest.warns(UserWarning, match="probably prime"):
        assert u.solve(factor.factor(2**127 - 1)).status == "unsatisfiable"


def test_bucket_sort_keeps_its_invariant():
    values = [RNG.randrange(10**5) for _ in range(200)]
    for k, gathered in enumerate(sort.passes(values), 1):
        assert gathered == sorted(values, key=lambda value, k=k: value % 10**k)
    assert u.solve(sort.sort([2, -1, 2])).solution["sorted"] == [-1, 2, 2]


def test_procedure_17_keeps_its_invariant():
    for _ in range(300):
        b = 2 * RNG.randrange(20) + 1
        n = RNG.randrange(10**20) * RNG.choice([1, b])
        assert all(
            n == rest * scale + b * quotient for rest, scale, quotient in divides.states(n, b)
        )
        assert u.count(divides.divides(n, b), solver="halve-and-subtract") == (n % b == 0)


def test_procedure_18_keeps_its_invariant():
    for n in [
        *range(700),
        *(RNG.randrange(10**30) ** 2 + 8 * RNG.randrange(2) for _ in range(200)),
    ]:
        assert n % 8 != 1 or all(n == a * p + b * b for a, b, p in square_root.states(n))
        roots = [s["root"] for s in u.solutions(square_root.square_root(n), solver="binary-root")]
        assert roots == [math.isqrt(n)] * (math.isqrt(n) ** 2 == n)


def test_procedure_19_keeps_its_invariant():
    for a, b in [
        (3, 4),
        (0, 0),
        (0, 5),
        *((RNG.randrange(100), RNG.randrange(100)) for _ in range(50)),
    ]:
        steps = hypotenuse.states(Fraction(a), Fraction(b), Fraction(1, 10**9))
        assert all(p * p + q * q == a * a + b * b for p, q in steps)
        found = u.solve(hypotenuse.hypotenuse(a, b, 12), solver="moler-morrison").solution
        assert found["c"] == math.isqrt((a * a + b * b) * 10**24)


@pytest.mark.slow
@pytest.mark.parametrize("solver", ["exhaustive", "backtrack"])
def test_the_theorems_have_no_counterexample(solver):
    for model in (
        digit_powers_counterexample(2),
        digit_powers_counterexample(3),
        kaprekar_counterexample(),
    ):
        assert u.count(model, solver=solver) == 0


def test_the_search_for_a_counterexample_can_find_one():
    assert u.count(kaprekar_counterexample(steps=6), solver="exhaustive") == 2184
    assert u.solve(digit_powers_counterexample(steps=5)).status == "solved"

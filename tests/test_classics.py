import math
import random
from fractions import Fraction

import networkx as nx
import pytest

import unriddle as u
from unriddle.core.clock import Clock
from unriddle.models import divides, factor, hypotenuse, primes, sort, square_root
from unriddle.models.digit_powers import digit_powers
from unriddle.models.digit_powers_counterexample import digit_powers_counterexample
from unriddle.models.kaprekar import kaprekar
from unriddle.models.kaprekar_counterexample import kaprekar_counterexample
from unriddle.models.knight_tour import knight_tour
from unriddle.models.queens import queens
from unriddle.solvers.verification.search import VerifiedSearch
from unriddle.tasks.solutions import summary_of

DICE = random.Random(1)


def summary(model):
    return summary_of(VerifiedSearch(model, None, Clock()))


@pytest.mark.parametrize(
    ("solver", "full", "closed"), [("warnsdorff", 63, 4), ("warnsdorff-lookahead", 64, 13)]
)
def test_warnsdorff_from_every_square(solver, full, closed):
    runs = [
        u.trials(knight_tour(start_row=r, start_col=c), solver, 1)
        for r in range(8)
        for c in range(8)
    ]
    assert (sum(run.successes for run in runs), sum(run.closed for run in runs)) == (full, closed)


def test_a_heuristic_that_gives_up_has_only_stopped():
    result = u.solve(knight_tour(start_row=3, start_col=2), solver="warnsdorff")
    assert (result.status, "60 of 64" in result.reason) == ("stopped", True)
    with pytest.raises(u.Declined):
        u.count(queens(), solver="greedy")


def test_random_tours_have_the_known_mean_lengths():
    assert u.trials(knight_tour(start_row=0), "random", 40_000, seed=1).mean == pytest.approx(
        36.29, abs=0.2
    )
    assert u.trials(knight_tour(), "random", 40_000, seed=1).mean == pytest.approx(34.56, abs=0.2)


def test_queens_by_heuristics():
    assert u.trials(queens(), "greedy", 3).histogram == {7: 3}
    assert u.trials(queens(), "greedy:recount=false", 1).histogram == {6: 1}
    assert u.trials(queens(), "greedy", until_solved=True).stopped
    lucky = u.trials(queens(), "random", until_solved=True, seed=1)
    assert (lucky.successes, lucky.attempts) == (1, lucky.runs)
    assert u.solve(queens(5), solver="generate-and-test").stats["candidates"] >= 1


@pytest.mark.parametrize("solver", ["warnsdorff", "random", "greedy"])
def test_heuristics_respect_side_constraints_on_any_graph(solver):
    model = u.Model()
    route = u.hamiltonian_path(model, nx.complete_graph("abcde"), end="b")
    model.add(
        route.at(0, "c"),
        ~route.uses("c", "a"),
        model.int_var("x", 0, 3) * 2 == 4 * route.at(0, "c"),
    )
    solution = u.solve(model, solver=solver, seed=1).solution
    assert (solution[route][::4], solution["x"]) == (["c", "b"], 2)


def test_a_specialist_declines_an_altered_model():
    model = primes.primes(50)
    assert u.solve(model).solver == "sieve"
    model.add(model["p"] > 40)
    assert (u.count(model), u.solve(model).solver) == (3, "backtrack")
    with pytest.raises(u.Declined, match="altered"):
        u.count(model, solver="sieve")


def test_a_listing_specialist_also_counts_and_optimises():
    assert u.count(factor.factor(12)) == u.count(factor.factor(12), workers=2) == 2

    @u.puzzle
    def residues(n: int):
        model = u.Model()
        model.maximize(model.int_var("x", 0, n) % 3)
        return model

    @u.specialist(residues)
    def every(n):
        return ({"x": x} for x in range(n + 1))

    best = u.solve(residues(6))
    assert (best.status, best.objective, best.solver) == ("optimal", 2, "every")
    assert [s["x"] for s in u.solutions(residues(6), solver="every")] == [2, 5]
    assert u.count(residues(6)) == u.check(residues(6), ["every", "exhaustive"]).count == 2


def test_a_specialist_is_held_to_the_time_limit():
    hard = (2**89 - 1) * (2**107 - 1)
    assert u.solve(factor.factor(hard), time_limit=0.2).status == "stopped"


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
    values = [DICE.randrange(10**5) for _ in range(200)]
    for k, gathered in enumerate(sort.passes(values), 1):
        assert gathered == sorted(values, key=lambda value, k=k: value % 10**k)
    assert u.solve(sort.sort([2, -1, 2])).solution["sorted"] == [-1, 2, 2]


def test_procedure_17_keeps_its_invariant():
    for _ in range(300):
        b = 2 * DICE.randrange(20) + 1
        n = DICE.randrange(10**20) * DICE.choice([1, b])
        assert all(
            n == rest * scale + b * quotient for rest, scale, quotient in divides.states(n, b)
        )
        assert u.count(divides.divides(n, b), solver="halve-and-subtract") == (n % b == 0)


def test_procedure_18_keeps_its_invariant():
    for n in [
        *range(700),
        *(DICE.randrange(10**30) ** 2 + 8 * DICE.randrange(2) for _ in range(200)),
    ]:
        assert n % 8 != 1 or all(n == a * p + b * b for a, b, p in square_root.states(n))
        roots = [s["root"] for s in u.solutions(square_root.square_root(n), solver="binary-root")]
        assert roots == [math.isqrt(n)] * (math.isqrt(n) ** 2 == n)


def test_procedure_19_keeps_its_invariant():
    for a, b in [
        (3, 4),
        (0, 0),
        (0, 5),
        *((DICE.randrange(100), DICE.randrange(100)) for _ in range(50)),
    ]:
        steps = hypotenuse.states(Fraction(a), Fraction(b), Fraction(1, 10**9))
        assert all(p * p + q * q == a * a + b * b for p, q in steps)
        found = u.solve(hypotenuse.hypotenuse(a, b, 12), solver="moler-morrison").solution
        assert found["c"] == math.isqrt((a * a + b * b) * 10**24)


@pytest.mark.parametrize(
    ("model", "starts", "step"),
    [
        (digit_powers(2), range(1, 1000), lambda n: sum(int(d) ** 2 for d in str(n))),
        (digit_powers(3), range(1, 10_000), lambda n: sum(int(d) ** 3 for d in str(n))),
        (
            kaprekar(4),
            [n for n in range(10_000) if n % 1111],
            lambda n: int((s := "".join(sorted(f"{n:04}")))[::-1]) - int(s),
        ),
    ],
)
def test_a_maps_report_matches_following_every_orbit(model, starts, step):
    approaches = {}
    for start in starts:
        orbit = [start]
        while (following := step(orbit[-1])) not in orbit:
            orbit.append(following)
        approaches.setdefault(min(orbit[orbit.index(following) :]), []).append(
            orbit.index(following)
        )
    reported = {
        a["cycle"][0]: (a["basin"], a["longest_approach"]) for a in summary(model)["attractors"]
    }
    assert reported == {least: (len(steps), max(steps)) for least, steps in approaches.items()}


def test_wider_kaprekar_maps():
    report = summary(kaprekar(6))
    assert [a["basin"] for a in report["attractors"]] == [935520, 1950, 62520]
    assert (report["fixed_points"], report["longest_approach"]) == ([549945, 631764], 13)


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


def test_a_dialogue_of_muddy_children():
    model = u.Model()
    mud = model.bool_array("mud", 3)
    model.add(u.any_of(mud))
    dialogue = u.Dialogue(model)
    children = [dialogue.agent([mud[j] for j in range(3) if j != i]) for i in range(3)]
    for least in 2, 3:
        a, b, c = (~child.knows(mud[i]) for i, child in enumerate(children))
        dialogue.say("nobody knows", a & b & c)
        assert min(sum(s["mud"]) for s in u.solutions(model)) == least

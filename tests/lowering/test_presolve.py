"""Each pass does what it says, and changes no answer. `fuzz --presolve` tries far more models."""

import functools
import itertools
import math
import operator
import random
from collections import Counter

import pytest

import unriddle as u
from unriddle.fuzzing import fuzz
from unriddle.fuzzing.structured import AIMS, Structured
from unriddle.lowering import lower
from unriddle.lowering.flat import Clause, Combinations, Linear, kind
from unriddle.lowering.presolve import PASSES, Presolve
from unriddle.lowering.presolve.echelon import Echelon
from unriddle.models.kaprekar_counterexample import kaprekar_counterexample
from unriddle.models.killer_sudoku import killer_sudoku
from unriddle.runtime.clock import Clock
from unriddle.solvers import registry
from unriddle.solvers.backtrack.posting import POSTERS

PRIMES = 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71
ENGINES = "backtrack", "learn", "cpsat"


def presolved(model, *passes, counting=False):
    return lower(model, POSTERS, Clock(), None, Presolve(passes, counting))


def kinds(flat):
    return Counter(kind(each).__name__ for each in flat.primitives)


def test_every_pass_has_models_made_for_it_and_changes_many_of_them():
    def outline(flat):
        return flat.infeasible, flat.domains, [each.mentions() for each in flat.primitives]

    assert set(AIMS) == set(PASSES)
    changed = Counter()
    for case in map(Structured, range(12 * len(AIMS))):
        after = presolved(case.model, case.aim, counting=True)
        changed[case.aim] += outline(after) != outline(presolved(case.model))
    assert min(changed.values()) >= 3, changed


@pytest.mark.parametrize("solver", ["backtrack", "learn", "auto", "cpsat", "sat", "gecode"])
def test_no_answer_changes(solver):
    if reason := registry.backend(solver).unavailable():
        pytest.skip(reason)
    found = fuzz([solver], models=(10 if solver == "backtrack" else 2) * len(AIMS), presolve=True)
    assert found.faults == []
    assert found.answered[solver] > 0.7 * found.models


def test_the_fuzzer_notices_a_pass_that_loses_solutions(monkeypatch):
    def careless(self, builder, posters, clock):
        builder.domains[0] = u.Model().int_var("x", values=[builder.domains[0].lo]).domain

    monkeypatch.setattr(Presolve, "__call__", careless)
    assert fuzz(["backtrack"], models=len(AIMS), presolve=True).faults


def test_a_pass_can_be_left_out():
    assert registry.backend("learn:without=Tables + cliques").presolve.passes == tuple(
        name for name in PASSES if name not in ("tables", "cliques")
    )
    assert registry.backend("cpsat:without=all,random_seed=1").presolve.passes == ()
    with pytest.raises(u.ModelError, match=r"no pass 'table'\. Did you mean 'tables'"):
        registry.backend("backtrack:without=table")
    with pytest.raises(u.ModelError, match="without of cpsat takes a value like"):
        registry.backend("cpsat:without=3")


def remainders(primes, most):
    """The least t with those remainders comes from a sieve."""
    model, least, step = u.Model(), 0, 1
    t = model.int_var("t", 0, most)
    for i, p in enumerate(primes):
        model.add((t + i) % p == 0)
        least, step = next(x for x in itertools.count(least, step) if (x + i) % p == 0), step * p
    return model, least, step


@pytest.mark.parametrize("solver", ENGINES)
def test_congruences_are_joined(solver):
    model, least, _ = remainders(PRIMES[:9], math.prod(PRIMES[:9]))
    assert [each["t"] for each in u.solutions(model, solver=solver, time_limit=20)] == [least]


def test_congruences_are_exact_past_64_bits():
    model, least, step = remainders(PRIMES, 10**40)
    assert step > 2**64
    assert u.count(model, time_limit=20) == (10**40 - least) // step + 1
    model.maximize(model["t"])
    assert u.solve(model, time_limit=20).objective == 10**40 - (10**40 - least) % step


def test_congruences_can_contradict_each_other(m):
    t = m.int_var("t", 0, 10**15)
    m.add(t % 6 == 1, t % 10 == 4)
    assert presolved(m, "congruences").infeasible


def test_a_product_is_factored(m):
    x, y = m.int_var("x", 2, 10**15), m.int_var("y", 2, 10**15)
    m.add(x * y == 1_000_000_007 * 998_244_353, x < y)
    assert [each["x"] for each in u.solutions(m, time_limit=20)] == [998_244_353]


@pytest.mark.parametrize("solver", ["backtrack", "learn"])
def test_divisors_are_counted(m, solver):
    m.add(10**9 % m.int_var("x", 1, 10**9) == 0)
    assert u.count(m, solver=solver, time_limit=20) == 10 * 10


def lights_out(n, spelling):
    model = u.Model()
    press = model.bool_array("press", (n, n))
    for r, c in itertools.product(range(n), repeat=2):
        near = (r, c), (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
        xs = [press[i, j] for i, j in near if 0 <= i < n and 0 <= j < n]
        if spelling == "own":
            model.add(sum(xs) == 2 * model.int_var(f"k{r}_{c}", 0, 2) + 1)
        else:
            model.add(sum(xs) % 2 == 1 if spelling == "%" else functools.reduce(operator.xor, xs))
    return model


# The nullities are those of A159257 in the On-Line Encyclopedia of Integer Sequences.
@pytest.mark.parametrize(("n", "nullity"), [(5, 2), (19, 16), (39, 32), (50, 8)])
@pytest.mark.parametrize("spelling", ["%", "^", "own"])
def test_lights_out_is_counted_however_it_is_spelt(n, nullity, spelling):
    assert u.count(lights_out(n, spelling), solver="backtrack", time_limit=30) == 2**nullity


@pytest.mark.parametrize("solver", ENGINES)
def test_every_engine_solves_lights_out(solver):
    assert u.solve(lights_out(30, "%"), solver=solver, time_limit=30)


def test_an_auxiliary_that_is_counted_in_a_variables_place_is_not_hidden_in_a_table(m):
    x, y = m.int_var("x", 1, 2), m.int_var("y", 0, 3)
    m.add(u.maximum([-x, y]) < 2)
    assert u.count(m, solver="backtrack") == 2 * 2


def test_no_auxiliary_is_counted_in_the_place_of_another():
    """Search would branch on it, where the model's own variable settles everything."""
    flat = presolved(kaprekar_counterexample(3), "congruences", "dependents", counting=True)
    assert not flat.counted


def test_pieces_of_a_count_keep_every_variable():
    assert u.count(lights_out(9, "%"), solver="backtrack", workers=2) == 2**8


@pytest.mark.parametrize("modulus", [2, 3, 4, 6, 7, 12])
def test_the_echelon_form_has_the_same_solutions_and_no_dead_end(modulus):
    def satisfies(values, entries, constant):
        return (sum(entry * values[at] for at, entry in entries.items()) - constant) % modulus == 0

    rng, every = random.Random(modulus), list(itertools.product(range(modulus), repeat=3))
    for _ in range(20):
        planted, echelon, given = rng.choice(every), Echelon(modulus, lambda work: None), []
        for _ in range(rng.randint(1, 4)):
            entries = {at: rng.randint(-12, 12) for at in rng.sample(range(3), rng.randint(1, 3))}
            given.append((entries, sum(entry * planted[at] for at, entry in entries.items())))
            echelon.add(*given[-1])
        rows = {at: (echelon.entries(row), row.constant) for at, row in echelon.rows.items()}
        solutions = {x for x in every if all(satisfies(x, *row) for row in given)}
        for n in 1, 2, 3:
            early = [row for pivot, row in rows.items() if pivot < n]
            found = {x[:n] for x in every if all(satisfies(x, *row) for row in early)}
            assert found == {x[:n] for x in solutions}


@pytest.mark.parametrize("solver", ENGINES)
@pytest.mark.parametrize(("equations", "heaviest"), [(1, 2**54), (5, 100), (1, 2**300), (3, 2**90)])
def test_a_planted_subset_is_found(m, solver, equations, heaviest):
    rng, take = random.Random(equations), m.bool_array("take", 40)
    planted = [rng.random() < 0.5 for _ in take]
    for _ in range(equations):
        weights = [rng.randrange(heaviest) for _ in take]
        m.add(sum(map(operator.mul, weights, take)) == sum(map(operator.mul, weights, planted)))
    assert planted in [each["take"] for each in u.solutions(m, solver=solver, time_limit=30)]


@pytest.mark.parametrize(("total", "status"), [(89643481, "unsatisfiable"), (89643482, "solved")])
def test_a_frobenius_number_cannot_be_made(m, total, status):
    """It is cuww1, from Aardal and Lenstra, "Hard equality constrained integer knapsacks"."""
    coins = m.int_array("coins", 5, 0, 10**4)
    m.add(sum(map(operator.mul, [12223, 12224, 36674, 61119, 85569], coins)) == total)
    assert u.solve(m, solver="backtrack", time_limit=30).status == status


def test_an_equation_that_is_easy_only_with_bounds_is_solved_for_clauses(m):
    pytest.importorskip("pysat")
    rng, xs = random.Random(1), m.int_array("x", 9, 0, 2)
    weights = [rng.randrange(10**10) for _ in xs]
    m.add(sum(map(operator.mul, weights, xs)) == sum(weights))
    rows = itertools.product(range(3), repeat=9)
    expected = [row for row in rows if sum(map(operator.mul, weights, row)) == sum(weights)]
    assert "Linear" not in kinds(presolved(m, "lattices"))
    assert [each.assignment for each in u.solutions(m, solver="sat", time_limit=30)] == expected


def test_too_many_solutions_to_list_are_given_a_reduced_basis(m):
    x, y, z = m.int_array("x", 3, 0, 6000)
    m.add(1009 * x + 1013 * y + 997 * z == 9_000_000)
    assert len(presolved(m, "lattices").leading) == 2
    # For each x, the equation modulo 997 gives y's residue.
    expected = sum(
        0 <= 9_000_000 - 1009 * a - 1013 * b <= 997 * 6000
        for a in range(6001)
        for b in range((9_000_000 - 1009 * a) * pow(1013, -1, 997) % 997, 6001, 997)
    )
    assert u.count(m, solver="backtrack") == u.count(m, solver="backtrack:cache=false") == expected


def test_a_linear_system_past_64_bits_is_solved(m):
    rng, x = random.Random(1), m.int_array("x", 4, 0, 10**20)
    planted = [rng.randrange(10**20) for _ in x]
    for _ in range(3):
        weights = [rng.randrange(10**9) for _ in x]
        m.add(sum(map(operator.mul, weights, x)) == sum(map(operator.mul, weights, planted)))
    assert [each["x"] for each in u.solutions(m, time_limit=30)] == [planted]


@pytest.mark.parametrize("solver", ENGINES)
def test_pigeons_that_differ_in_pairs_are_counted(m, solver):
    m.add(a != b for a, b in itertools.combinations(m.int_array("x", 21, 1, 20), 2))
    assert u.solve(m, solver=solver, time_limit=20).status == "unsatisfiable"


def test_queens_in_pairs_become_three_all_differents(m):
    for (i, a), (j, b) in itertools.combinations(enumerate(m.int_array("q", 8, 0, 7)), 2):
        m.add(a != b, a + i != b + j, a - i != b - j)
    assert kinds(presolved(m, "cliques")) == {"AllDifferent": 3}
    assert u.count(m, solver="backtrack") == 92


@pytest.mark.parametrize(
    "whisper", [lambda a, b: abs(a - b) >= 5, lambda a, b: (a - b >= 5) | (b >= a + 5)]
)
def test_a_small_condition_prunes_every_value(m, whisper):
    m.add(whisper(*m.int_array("x", 2, 1, 9)))
    flat = presolved(m, "tables")
    assert kinds(flat) == {"Table": 1}
    assert list(flat.domains[0]) == [1, 2, 3, 4, 6, 7, 8, 9]


def sets_of(flat):
    (made,) = (each for each in flat.primitives if isinstance(each, Combinations))
    return {tuple(made.origin + i for i in range(9) if bits >> i & 1) for bits in made.sets}


def test_a_run_of_different_digits_is_a_few_sets(m):
    xs = m.int_array("x", 7, 1, 9)
    m.add(u.all_different(xs), u.maximum(xs) - u.minimum(xs) == 6)
    assert sets_of(presolved(m, "tables")) == {tuple(range(n, n + 7)) for n in (1, 2, 3)}


def test_a_sum_of_different_digits_is_a_few_sets(m):
    xs = m.int_array("x", 4, 1, 9)
    m.add(u.increasing(xs, strict=True), sum(xs) == 13)
    assert sets_of(presolved(m, "sums")) == {(1, 2, 3, 7), (1, 2, 4, 6), (1, 3, 4, 5)}


def test_what_is_left_of_a_region_is_known(m):
    row, beyond = m.int_array("row", 9, 1, 9), m.int_var("beyond", 1, 9)
    m.add(u.all_different(row), sum(row[:4]) == 21, sum(row[4:]) + beyond == 27)
    assert list(presolved(m, "regions").domains[beyond.index]) == [21 + 27 - 45]


def test_a_killer_takes_fewer_nodes():
    def nodes(solver):
        stats = {}
        assert u.count(killer_sudoku(), solver=solver, stats=stats) == 1
        return stats["nodes"]

    assert nodes("backtrack") < nodes("backtrack:without=all")


def test_literals_that_imply_each_other_become_one(m):
    a, b, c, d = m.bool_array("x", 4)
    m.add(u.implies(a, b), u.implies(b, c), u.implies(c, a), c | d, ~b | d)
    clauses = [x.literals for x in presolved(m, "equivalences").primitives if isinstance(x, Clause)]
    assert [a.index, d.index] in clauses
    assert [~a.index, d.index] in clauses


def test_repeated_and_weaker_constraints_go(m, x):
    a, b, c = m.bool_array("b", 3)
    m.add(
        u.any_of([a, b, c]),
        b | a,
        a | b,
        x[0] != x[1],
        x[1] != x[0],
        sum(x) <= 4,
        sum(x[::-1]) <= 3,
    )
    flat = presolved(m, "subsumption")
    assert kinds(flat) == {"Clause": 1, "Linear": 2}
    assert [each.bound for each in flat.primitives if isinstance(each, Linear)] == [0, 3]


def test_explanations_and_proofs_speak_of_the_rules_as_written(m, tmp_path):
    t = m.int_var("t", 0, 1000)
    m.add(t % 6 == 1, label="odd")
    m.add(t % 7 == 2, label="harmless")
    m.add(t % 10 == 4, label="even")
    assert "harmless" not in (text := str(u.explain(m)))
    assert "odd" in text
    assert "even" in text
    assert u.prove(m, tmp_path / "proof").claim == "unsatisfiable"
    assert u.verify(m, tmp_path / "proof")

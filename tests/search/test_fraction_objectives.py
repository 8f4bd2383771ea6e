import itertools
import json
import pickle
import random
from decimal import Decimal
from fractions import Fraction

import pytest

import unriddle as u
from unriddle import fraction

BACK_ENDS = (
    "auto", "backtrack", "learn", "lns", "cpsat", "sat", "frontier", "exhaustive",
    "python-constraint",
)  # fmt: skip
AIMS = [
    lambda f, a, b, c: f(a, 3) - f(b, 4) + c,
    lambda f, a, b, c: f(2 * a + c, b),
    lambda f, a, b, c: f(a * c + 1, 3 * (b + 4)),
    lambda f, a, b, c: f(1, a) + f(c, b - a),
    lambda f, a, b, c: abs(f(a, c + 5) - Fraction(2, 7)),
    lambda f, a, b, c: a + b,
]


def case(seed):
    """A model; and by brute force, its best objectives and the solutions that have them."""
    rng, model = random.Random(seed), u.Model()
    xs, sign, banned = model.int_array("x", 3, -3, 3), rng.choice([1, -1]), rng.randrange(3)
    aims = [AIMS[seed % 5], *rng.sample(AIMS, rng.choice([0, 0, 1, 2]))]
    rng.shuffle(aims)
    model.add(xs.sum() % 3 != banned)
    (model.minimize if sign > 0 else model.maximize)(*(aim(fraction, *xs) for aim in aims))
    if prefers := rng.random() < 0.3:
        model.prefer(xs[2] > 0, 2)
    costs = {}
    for point in itertools.product(range(-3, 4), repeat=3):
        try:
            own = [sign * aim(Fraction, *point) for aim in aims] + [2 * (point[2] <= 0)] * prefers
        except ZeroDivisionError:
            continue
        if sum(point) % 3 != banned:
            costs[point] = own
    least = min(costs.values())
    best = [sign * each for each in least[: len(aims)]] + least[len(aims) :]
    return model, best, {point for point, own in costs.items() if own == least}


def assert_optimises(seed, solver):
    model, best, optima = case(seed)
    sign, seen = model.signs[0], []
    result = u.solve(model, solver=solver, on_solution=seen.append)
    if solver == "lns":  # It stops where it cannot prove an objective the best.
        assert result.objective == best[0]
        return
    assert (result.status, result.objectives, result.bound) == ("optimal", best, best[0])
    assert all(sign * each.bound <= sign * best[0] <= sign * each.objective for each in seen)
    assert {each.assignment for each in u.solutions(model, solver=solver)} == optima
    assert u.count(model, solver=solver) == len(optima)


@pytest.mark.parametrize("seed", range(10))
def test_against_brute_force(seed):
    assert_optimises(seed, "backtrack")


@pytest.mark.slow
@pytest.mark.parametrize("solver", BACK_ENDS)
def test_on_every_back_end(solver):
    for seed in range(10, 20):
        assert_optimises(seed, solver)


@pytest.mark.parametrize("seed", range(5))
def test_proofs(seed, tmp_path):
    model, best, _ = case(seed)
    assert u.prove(model, tmp_path / "proof").objectives == best
    verdict = u.verify(model, tmp_path / "proof")
    assert verdict and verdict.objectives == best
    assert u.solve(model, prove=True).objectives == best


def knapsack(n):
    """The best ratio of k items: no choice gains on it, if each item counts as v - ratio * w."""
    rng, model, k = random.Random(n), u.Model(), n // 3
    values, weights = ([rng.randint(1, 999) for _ in range(n)] for _ in range(2))
    taken = model.bool_array("taken", n)
    model.add(taken.sum() == k)
    model.maximize(fraction(values @ taken, weights @ taken))

    def gain(ratio):
        return sum(sorted(v - ratio * w for v, w in zip(values, weights, strict=True))[-k:])

    return model, gain


@pytest.mark.parametrize("solver", ["auto", pytest.param("cpsat", marks=pytest.mark.slow)])
def test_a_best_ratio_and_its_bounds(solver):
    (model, gain), seen = knapsack(24), []
    assert gain(u.solve(model, solver=solver, on_solution=seen.append).objective) == 0
    assert all(gain(each.bound) <= 0 <= gain(each.objective) for each in seen)


def test_a_round_that_lingers_is_cut_short(monkeypatch):
    class Lingers(u.Backend):
        name = "lingers"

        def improve(self, job):
            better = job.model.restricted(job.model.cost < 0)
            found = u.solve(better if job.incumbent.values else job.model).solution
            if found:
                yield found.assignment
                while job.incumbent.values:
                    job.clock.tick()

        def solutions(self, job):
            return iter([])

    monkeypatch.setattr("unriddle.search.dinkelbach._LEAST_PATIENCE", 0)
    model, gain = knapsack(6)
    result = u.solve(model, solver=Lingers(), time_limit=60)
    assert (result.status, gain(result.objective)) == ("optimal", 0)


def shop():
    model = u.Model()
    x = model.int_var("x", 0, 9)
    model.add(x < 8)
    model.maximize(x * Decimal("0.25"))
    return model


def test_printing_and_pickling():
    model = pickle.loads(pickle.dumps(shop()))
    assert "Maximise:\n  fraction(x, 4)" in str(model)
    assert "optimal, objective 7/4 = 1.75" in str(u.solve(model))
    (other := model.restricted()).minimize(fraction(2, model["x"] + 3), 1)
    assert "objective 1/5 then 1 = 0.2 then 1" in str(u.solve(other))
    (other := model.restricted()).minimize(fraction(2, model["x"]))
    assert "objective 2/7 ≈ 0.2857142857" in str(u.solve(other))


def test_a_stopped_run_shows_true_values():
    result = u.solve(shop(), start_from={"x": 1}, time_limit=0)
    assert (result.objective, result.bound) == (Fraction(1, 4), Fraction(9, 4))
    assert "best so far 1/4, bound 9/4, gap 2 (89%)" in str(result)
    record = json.loads(json.dumps(result.to_dict()))
    assert [record[key] for key in ("objective", "objectives", "bound")] == ["1/4", ["1/4"], "9/4"]


def test_no_solution():
    model = u.Model()
    model.minimize(fraction(1, (x := model.int_var("x", 0, 3)) - x))
    assert u.solve(model).status == "unsatisfiable"
    assert [each.text for each in u.violations(model, {"x": 1})] == [
        "the objective fraction(1, x - x) is defined"
    ]


@pytest.mark.slow
def test_check_compare_and_checkpoints(tmp_path):
    model, best, optima = case(1)
    report = u.check(model, ["backtrack", "frontier"])
    assert (report.verdict, report.objective, report.count) == ("agree", best[0], len(optima))
    for _ in range(2):
        assert u.count(model, checkpoint=tmp_path / "count") == len(optima)
    assert u.equivalent(model, model.copy())
    u.compare({"shop": shop()}, ["backtrack", "learn"], store=tmp_path / "store", repeats=1)
    stored = u.Comparison.load(tmp_path / "store")
    assert stored and [(x.objective, x.bound) for x in stored.rows] == [(Fraction(7, 4),) * 2] * 2
    assert all(
        "7/4" in text for text in (str(stored), stored.to_csv(), json.dumps(stored.to_dict()))
    )
    stored.plot(tmp_path / "plot.svg", "anytime")


@pytest.mark.parametrize("seed", [0, 1])
def test_an_export_has_the_same_best_solutions(seed, tmp_path):
    model, _, optima = case(seed)
    (path := tmp_path / "model.fzn").write_text(u.export(model, "flatzinc"))
    assert u.count(u.load(path)) == len(optima)

"""Every back end of ours passes the suite that we give to others."""

import pytest

import unriddle as u
import unriddle.solvers.backtrack
from unriddle import Backend
from unriddle.core.errors import Declined
from unriddle.fuzzing.campaign import fuzz
from unriddle.fuzzing.generator import Case
from unriddle.fuzzing.trial import faults
from unriddle.solvers import registry
from unriddle.solvers.backtrack import Backtrack
from unriddle.solvers.exhaustive import Exhaustive
from unriddle.testing import Conformance


class TestAuto(Conformance):
    backend = "auto"


class TestBacktrack(Conformance):
    backend = "backtrack"
    random_models = 1000


class TestBacktrackAsPlainPython(Conformance):
    backend = Backtrack(select="first_fail", cache=False)

    @pytest.fixture(autouse=True)
    def uncompiled(self, monkeypatch):
        lower = unriddle.solvers.backtrack.lower

        def refuse_a_limit(model, native, clock, largest=None):
            if largest:
                raise Declined("so that the engine's source is used")
            return lower(model, native, clock)

        monkeypatch.setattr(unriddle.solvers.backtrack, "lower", refuse_a_limit)


class TestCpSat(Conformance):
    backend = "cpsat"


class TestPythonConstraint(Conformance):
    backend = "python-constraint"


class TestFrontier(Conformance):
    backend = "frontier"
    random_models = 600


class TestSat(Conformance):
    backend = "sat"


class TestGecode(Conformance):
    backend = "gecode"
    random_models = 100


class TestExhaustive(Conformance):
    """It is the evaluator and little else, so this holds the evaluator to plain Python."""

    backend = "exhaustive"
    random_models = 2000


class Forgetful(Exhaustive):
    name = "forgetful"

    def solutions(self, job):
        return iter(list(super().solutions(job))[1:])


class Fragile(Backend):
    name = "fragile"

    def solutions(self, job):
        import os

        os._exit(7)


def test_the_suite_fails_a_faulty_back_end():
    suite = Conformance()
    suite.backend = Forgetful()
    with pytest.raises(AssertionError, match=r"lacks|claims"):
        suite.test_random_models()


def test_the_fuzzer_reports_faults_and_crashes_by_seed():
    assert any(": forgetful: list" in fault for fault in fuzz([Forgetful()], range(10)).faults)
    crashed = fuzz([Fragile()], range(3))
    assert crashed.faults == [f"seed {seed}: its process died: exit code 7" for seed in range(3)]


def available(solver):
    backend = registry.backend(solver)
    if reason := backend.unavailable():
        pytest.skip(reason)
    return backend


ONCE_FAULTY = [
    1195, 1490, 1524, 1569, 5649, 6941, 7671, 18260, 18363, 26398, 29285, 29769, 39720, 40359,
    48068, 53703, 82924, 108649, 121649, 237259, 248329, 265179, 270989, 371799, 518359, 668459,
    966929,
]  # fmt: skip


@pytest.mark.parametrize("seed", ONCE_FAULTY)
@pytest.mark.parametrize("solver", ["backtrack", "frontier", "cpsat", "sat", "gecode"])
def test_models_that_once_showed_a_fault(solver, seed):
    case = Case(seed)
    assert not list(faults(registry.backend(solver), case.model, case.expected, case.over))


@pytest.mark.parametrize("weight", [2**31 - 1, 2**32 + 1, 2**40 + 1])
@pytest.mark.parametrize("solver", ["backtrack", "cpsat", "sat"])
def test_a_reified_comparison_with_a_large_weight_loses_nothing(solver, weight):
    model = u.Model()
    x, y = model.int_var("x", 1, 3), model.int_var("y", 0, 3 * weight - 1)
    below = model.bool_var("below")
    model.add(below == (weight * x < y))
    expected = {(x, weight * x < y) for x in (1, 2, 3) for y in (0, 3 * weight - 1)}
    found = u.solutions(model, over=[x, below], solver=available(solver), time_limit=30)
    assert {(solution["x"], solution["below"]) for solution in found} == expected


@pytest.mark.parametrize("divisors", [[7], [-7], [1, 2, 10**12], [-(10**12), -3, -1, 0, 1, 5]])
@pytest.mark.parametrize("solver", ["backtrack", "cpsat", "sat"])
def test_dividing_large_numbers_keeps_pythons_meaning(solver, divisors):
    dividends, model = [-(10**6) - 1, -70_000, -1, 0, 6, 70_000, 10**6 + 3], u.Model()
    a, d = model.int_var("a", values=dividends), model.int_var("d", values=divisors)
    q, r = model.int_var("q", -(10**7), 10**7), model.int_var("r", -(10**12), 10**12)
    model.add(q == a // d, r == a % d)
    found = sorted(each.assignment for each in u.solutions(model, solver=available(solver)))
    assert found == [(a, d, *divmod(a, d)) for a in dividends for d in divisors if d]


@pytest.mark.parametrize("least, most", [(0, 0), (0, 3), (2, 3), (4, 9), (1500**2 + 1, 1502**2)])
@pytest.mark.parametrize("solver", ["backtrack", "cpsat", "sat"])
def test_the_roots_of_a_bounded_square(solver, least, most):
    model = u.Model()
    x = model.int_var("x", -1501, 2000)
    model.add(least <= x * x, x * x <= most)
    found = sorted(each["x"] for each in u.solutions(model, solver=available(solver)))
    assert found == [x for x in range(-1501, 2001) if least <= x * x <= most]


@pytest.mark.parametrize("solver", ["backtrack", "cpsat", "sat", "gecode"])
def test_a_hole_in_a_vast_domain(solver):
    model = u.Model()
    x, y = model.int_var("x", 0, 10**9), model.int_var("y", 3, 9)
    model.add(x != 17, x + y >= 20)
    model.minimize(x + 3 * y)
    best = min((x + 3 * y, x, y) for x in range(99) for y in range(3, 10) if 17 != x >= 20 - y)
    result = u.solve(model, solver=available(solver))
    assert (result.objective, *result.solution.assignment) == best


def test_a_quick_fuzz_finds_nothing(cli):
    (findings,) = cli("fuzz", "--models", 150, "--seed", 7600, "--workers", 2, "--json").records
    assert (findings["models"], findings["faults"]) == (150, [])
    assert findings["answered"]["backtrack"] == 150

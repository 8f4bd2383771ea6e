"""Every back end of ours passes the suite that we give to others."""

import pytest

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


@pytest.mark.parametrize("seed", [1195, 1524, 1490, 7671, 18260, 18363, 26398, 29285, 39720, 48068])
@pytest.mark.parametrize("solver", ["backtrack", "cpsat", "sat", "gecode"])
def test_models_that_once_showed_a_fault(solver, seed):
    case = Case(seed)
    assert not list(faults(registry.backend(solver), case.model, case.expected, case.over))


def test_a_quick_fuzz_finds_nothing(cli):
    (findings,) = cli("fuzz", "--models", 150, "--seed", 7600, "--workers", 2, "--json").records
    assert (findings["models"], findings["faults"]) == (150, [])
    assert findings["answered"]["backtrack"] == 150

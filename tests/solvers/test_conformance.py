"""Every back end of ours passes the suite that we give to others."""

import pytest
from samples import Forgetful

import unriddle.solvers.backtrack
from unriddle.runtime.errors import Declined
from unriddle.solvers.backtrack import Backtrack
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


class TestLearn(Conformance):
    backend = "learn"
    random_models = 600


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


class TestCaDiCaL(Conformance):
    backend = "sat:engine=cadical"
    random_models = 60


class TestExhaustive(Conformance):
    """It is the evaluator and little else, so this holds the evaluator to plain Python."""

    backend = "exhaustive"
    random_models = 2000


def test_the_suite_fails_a_faulty_back_end():
    suite = Conformance()
    suite.backend = Forgetful()
    with pytest.raises(AssertionError, match=r"lacks|claims"):
        suite.test_random_models()

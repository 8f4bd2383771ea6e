"""Every back end of ours passes the suite that we give to others."""

import pytest
from samples import Forgetful

import unriddle.solvers.backtrack
from unriddle.runtime.errors import Declined
from unriddle.solvers.backtrack import Backtrack
from unriddle.solvers.protocol import Backend
from unriddle.testing import Conformance


class Ours(Conformance):
    may_decline = ()

    @pytest.mark.slow
    def test_random_models(self):
        super().test_random_models()

    @pytest.mark.slow
    def test_random_spaces(self):
        super().test_random_spaces()


class TestAuto(Ours):
    backend = "auto"


class TestBacktrack(Ours):
    backend = "backtrack"
    random_models = 1000


@pytest.mark.slow
class TestBacktrackAsPlainPython(Ours):
    backend = Backtrack(select="first_fail", cache=False)

    @pytest.fixture(autouse=True)
    def uncompiled(self, monkeypatch):
        lower = unriddle.solvers.backtrack.lower

        def refuse_a_limit(model, native, clock, largest, presolve):
            if largest:
                raise Declined("so that the engine's source is used")
            return lower(model, native, clock, None, presolve)

        monkeypatch.setattr(unriddle.solvers.backtrack, "lower", refuse_a_limit)


class TestLearn(Ours):
    backend = "learn"
    random_models = 600


@pytest.mark.slow
class TestCpSat(Ours):
    backend = "cpsat"


class TestPythonConstraint(Ours):
    backend = "python-constraint"


class TestFrontier(Ours):
    backend = "frontier"
    random_models = 600


class TestSat(Ours):
    backend = "sat"


@pytest.mark.slow
class TestGecode(Ours):
    backend = "gecode"
    may_decline = ("large numbers",)
    random_models = 100


@pytest.mark.slow
class TestCaDiCaL(Ours):
    backend = "sat:engine=cadical"
    random_models = 60


@pytest.mark.slow
class TestExhaustive(Ours):
    """It is the evaluator and little else, so this holds the evaluator to plain Python."""

    backend = "exhaustive"
    random_models = 2000


def test_the_suite_fails_a_faulty_back_end():
    suite = Conformance()
    suite.backend = Forgetful()
    with pytest.raises(AssertionError, match=r"lacks|claims"):
        suite.test_random_models()


class Idle(Backend):
    name = "idle"


class Missing(Idle):
    requires = "no_such_module", "a library"


def ending(backend, test, may_decline=None):
    """A skip would otherwise skip the test that asks."""
    suite = Conformance()
    suite.backend, suite.random_models, suite.may_decline = backend, 5, may_decline
    with pytest.raises((pytest.fail.Exception, pytest.skip.Exception)) as raised:
        test(suite)
    return raised.type.__name__, str(raised.value)


def test_the_suite_fails_a_back_end_that_declines_everything():
    assert ending(Idle(), Conformance.test_random_models) == (
        "Failed",
        "idle declined every model in the test of random models",
    )


@pytest.mark.parametrize(
    ("may_decline", "expected"), [(None, "Skipped"), (["routes"], "Skipped"), ((), "Failed")]
)
def test_a_kind_of_model_may_be_declined_only_as_stated(may_decline, expected):
    assert ending(Idle(), lambda suite: suite.test_routes("wheel"), may_decline)[0] == expected


def test_a_back_end_that_is_not_installed_is_skipped():
    assert ending(Missing(), Conformance.test_random_models, ()) == (
        "Skipped",
        "it needs a library",
    )

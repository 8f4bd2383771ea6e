"""Other people's solvers get no search that nobody asked for, and say what was set for them."""

import json

import pytest
from samples import needs_gecode

import unriddle as u
from unriddle.models.golomb import golomb
from unriddle.models.queens import queens
from unriddle.runtime.clock import Clock
from unriddle.solvers import cpsat, registry
from unriddle.solvers.cpsat.parameters import FIXED
from unriddle.solvers.cpsat.running import Session


def settings(solver, model=None, **more):
    """Those that have been reported when the first solution comes."""
    backend, job = registry.backend(solver), u.Job(model or queens(5), **more)
    if reason := backend.unavailable():
        pytest.skip(reason)
    next(backend.solutions(job) if job.model.objective is None else backend.improve(job))
    return json.loads(json.dumps(job.stats["settings"]))


@pytest.mark.parametrize("apart", [False, True])
def test_cpsat_reports_every_parameter_that_differs_from_its_default(apart, monkeypatch):
    monkeypatch.setattr(cpsat, "_needs_a_process", lambda _: apart)
    found = settings("cpsat:without=all,symmetry_level=2,initial_polarity=POLARITY_TRUE", seed=7)
    assert found == FIXED | {
        "initial_polarity": "POLARITY_TRUE",
        "random_seed": 7,
        "num_workers": 1,
        "enumerate_all_solutions": True,
        "add_lin_max_cuts": False,
        "log_to_stdout": False,
    }


def test_cpsat_tells_beforehand_of_its_switch_to_neighbourhood_search():
    limited = settings("cpsat", golomb(4), clock=Clock(100))
    assert (limited["share_of_time_before_lns"], limited["unriddle_presolve"]) == (0.4, "all")
    assert "share_of_time_before_lns" not in settings("cpsat", golomb(4))


def test_cpsat_is_given_a_search_only_on_request():
    for select, strategies in ("", 0), ("first_fail", 1):
        session = Session(u.Job(queens(6)), {}, select=select)
        assert len(list(session.every())) == 4
        assert len(session.model.proto.search_strategy) == strategies
    assert settings("cpsat:select=first_fail")["search_branching"] == "FIXED_SEARCH"


def test_python_constraint_keeps_its_own_order_unless_asked(m):
    """The library starts with the variable in the most constraints, and with the last value."""
    a, b, hub = m.int_var("a", 0, 1), m.int_var("b", 0, 1), m.int_var("hub", 0, 2)
    m.add(hub != a, hub != b)
    assert u.solve(m, solver="python-constraint").solution[hub] == 2
    assert u.solve(m, solver="python-constraint:select=first_fail").solution[a] == 0
    assert settings("python-constraint") == {}
    assert u.count(queens(6), solver="python-constraint:select=first_fail") == 4


def test_flatzinc_has_only_the_search_that_the_model_states():
    model = queens(4)
    assert u.export(model, "flatzinc").endswith("\nsolve satisfy;\n")
    model.search(model["q"], "smallest", "max")
    assert u.export(model, "flatzinc").count("int_search") == 1


@needs_gecode
def test_gecode_reports_its_flags():
    found = settings("gecode:select=first_fail,without=tables", seed=2)
    flags = {"-a": True, "-s": True, "-r": 3}
    assert found == {"unriddle_presolve": "all but tables", "select": "first_fail", **flags}


@pytest.mark.parametrize("name", ["cpsat", "gecode", "python-constraint"])
def test_an_unknown_selection_is_refused(name):
    with pytest.raises(u.ModelError, match="Did you mean 'first_fail'"):
        registry.backend(f"{name}:select=firstfail")


def test_cadical_is_given_the_seed():
    assert settings("sat:engine=cadical", seed=5)["seed"] == 5


@pytest.mark.slow
@pytest.mark.parametrize("solver", ["cpmpy:solver=highs", "cpmpy:solver=pumpkin"])
def test_the_seed_varies_a_search_through_cpmpy(solver):
    assert 5 in settings(solver, seed=5).values()
    *found, again = (u.solve(queens(9), solver=solver, seed=s).solution["q"] for s in (0, 1, 2, 0))
    assert again == found[0]
    assert len({*map(tuple, found)}) > 1

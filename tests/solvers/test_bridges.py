"""The back ends that are one wrapper round many solvers."""

import importlib.util
import time

import pytest

import unriddle as u
from unriddle.fuzzing.generator import Case
from unriddle.fuzzing.trial import faults
from unriddle.models.golomb import golomb
from unriddle.models.queens import queens
from unriddle.solvers import registry
from unriddle.solvers.sat import ENGINES

BRIDGED = [f"cpmpy:solver={name}" for name in ("highs", "z3", "pumpkin")]


def available(name):
    if reason := (backend := registry.backend(name)).unavailable():
        pytest.skip(reason)
    return backend


def pigeons():
    model = u.Model()
    sits = model.bool_array("sits", (14, 13))  # In clauses, so that presolve cannot count them.
    model.add(u.any_of(row) for row in sits)
    model.add(~(hole[i] & hole[j]) for hole in sits.T for i in range(14) for j in range(i))
    return model


@pytest.mark.slow
@pytest.mark.parametrize("name", [*BRIDGED, *(f"sat:engine={each}" for each in ENGINES)])
def test_each_gives_the_answers_of_brute_force(name):
    backend = available(name)
    for case in map(Case, range(24)):
        if len(case.expected) < 20:
            assert not list(faults(backend, case.model, case.expected, case.over))
    assert u.solve(golomb(5), solver=backend).objective == 11
    assert u.count(queens(5), solver=backend) == 10


@pytest.mark.slow
@pytest.mark.parametrize("name", ["cpmpy:solver=z3", "cpmpy:solver=pumpkin", "sat:engine=cadical"])
def test_a_run_that_is_cut_short_says_so(name):
    u.solve(queens(4), solver=available(name))
    assert u.solve(pigeons(), solver=name, time_limit=0.3).status == "stopped"


@pytest.mark.slow
def test_ctrl_c_reaches_cadical_as_it_does_any_other(start):
    available("sat")
    process = start("count", "queens", "14", "--solver", "sat:engine=cadical")
    time.sleep(2.5)
    process.send_signal(2)
    assert process.wait(60) == 130


def test_a_stopped_optimisation_keeps_what_it_had_found():
    u.solve(queens(4), solver=(backend := available("cpmpy:solver=pumpkin")))
    result = u.solve(golomb(12), solver=backend, on_solution=lambda result: True)
    assert result.status == "stopped" and result.bound <= 85 <= result.objective


def test_pumpkin_keeps_tasks_apart_before_the_time_zero(m):
    m.add(u.no_overlap([m.int_var("x", values=[-4, -2, 1]), -1], [3, 1]))
    assert u.count(m, solver=available("cpmpy:solver=pumpkin")) == 2


def test_highs_is_exact_where_its_default_gap_would_not_be(m):
    chosen, worth = m.bool_array("x", 8), [20000 + n * n for n in range(8)]
    m.add(chosen @ [5, 7, 4, 9, 6, 8, 3, 7] <= 24)
    m.maximize(chosen @ worth)
    expected = u.solve(m, solver="exhaustive").objective
    assert u.solve(m, solver=available("cpmpy")).objective == expected
    m.add(m.int_var("wide", 0, 10**9) >= chosen[0])
    with pytest.raises(u.Declined, match="bits"):
        u.solve(m, solver="cpmpy")


@pytest.mark.slow
def test_check_sets_them_beside_our_own(cli):
    names = [*(available(name).label for name in BRIDGED), "backtrack"]
    (report,) = cli(
        "check",
        "SEND + MORE = MONEY",
        *(f"--solver={n}" for n in names),
        "--time-limit=90",
        "--json",
    ).records
    assert report["verdict"] == "agree"
    assert [row["count"] for row in report["solvers"]] == ["1"] * 4


def test_a_missing_solver_says_how_to_install_it(monkeypatch):
    available("cpmpy")
    assert 'pip install "cpmpy[hexaly]"' in registry.backend("cpmpy:solver=hexaly").unavailable()
    find = importlib.util.find_spec
    monkeypatch.setattr(
        importlib.util, "find_spec", lambda name: None if name == "z3" else find(name)
    )
    with pytest.raises(u.Declined, match="pip install z3-solver"):
        u.solve(queens(4), solver="cpmpy:solver=z3")
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    assert "[cpmpy] extra" in registry.backend("cpmpy:solver=z3").unavailable()


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("cpmpy:solver=hihgs", "Did you mean 'highs'"),
        ("sat:engine=kissat404", "aborts"),
        ("sat:engine=cadicl", "Did you mean 'cadical'"),
    ],
)
def test_an_unknown_or_unsuitable_solver_is_refused(name, advice):
    available(name.partition(":")[0])
    with pytest.raises(u.ModelError, match=advice):
        u.solve(queens(4), solver=name)


def test_a_solver_that_lacks_a_package_for_this_model_declines(m, x):
    if importlib.util.find_spec("pypblib"):
        pytest.skip("pypblib is installed")
    m.add(2 * x[0] + 3 * x[1] + 5 * x[2] == 10)
    with pytest.raises(u.Declined, match="pip install pypblib"):
        u.solve(m, solver=available("cpmpy:solver=pysat"))

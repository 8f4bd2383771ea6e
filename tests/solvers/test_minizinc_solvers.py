"""The back end `minizinc`, on Gecode and on scripts that stand in for a solver."""

import json
import pickle
import shutil
import signal
import time
from itertools import permutations, product
from pathlib import Path

import cloudpickle
import psutil
import pytest
from samples import needs_minizinc

import unriddle as u
from unriddle.models.queens import queens
from unriddle.solvers import registry
from unriddle.solvers.minizinc import flattening

pytestmark = needs_minizinc

GECODE = "minizinc:solver=gecode"
COSTLY = """include "all_different.mzn";
array[1..n] of var 1..n: q; int: n;
constraint all_different(q); % We minimize nothing here.
solve :: int_search(q, input_order, indomain_max) maximize 2 * q[1] - q[n];
output ["maximize \\(q)"];
"""
PLAIN = "var 1..9: x; var 1..9: y; constraint x * x + y * y = 25; solve {};"
PIGEONS = (
    "array[1..14] of var 1..13: x; constraint forall(i, j in 1..14 where i < j)(x[i] != x[j]);"
)


def loaded(text, **values):
    Path("m.mzn").write_text(text, "utf-8")
    return u.load("m.mzn", **values)


def scripted(script, options="", **fields):
    """A solver that notes its arguments and its FlatZinc, and then runs the script."""
    notes = 'echo "$@" > flags; for last; do :; done; cp "$last" given.fzn'
    Path("script").write_text(f"#!/bin/sh\n{notes}\n{script}\n")
    Path("script").chmod(0o755)
    Path("lib").mkdir(exist_ok=True)
    Path("lib/fzn_all_different_int.mzn").write_text(
        "predicate all_different_int(array[int] of var int: x);"
        "predicate fzn_all_different_int(array[int] of var int: x) = all_different_int(x);"
    )
    about = {"id": "org.example.script", "name": "Script", "version": "1.2", "mznlib": "./lib"}
    about |= {"executable": "./script", "stdFlags": ["-a", "-f", "-p", "-r", "-s"]}
    Path("script.msc").write_text(json.dumps(about | fields))
    return f"minizinc:solver=script.msc,{options}"


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def printing(*lines):
    return "".join(f"echo '{line}'\n" for line in lines)


def test_a_file_reaches_the_solver_as_written():
    solver = scripted('exec fzn-gecode "$@"', "free_search=true")
    result = u.solve(loaded(COSTLY, n=4), solver=solver, seed=4, workers=2)
    assert (result.status, result.objective) == ("optimal", 7)
    assert "constraint all_different_int(q)" in Path("given.fzn").read_text()
    assert (
        "int_search(q,input_order,indomain_max,complete) maximize" in Path("given.fzn").read_text()
    )
    assert Path("flags").read_text().startswith("-a -s -r 5 -p 2 -f ")
    flags = {"-a": True, "-s": True, "-r": 5, "-p": 2, "-f": True}
    assert result.stats["settings"] == {"model": "as written", "library": "own", **flags}
    assert result.stats["nodes"] > 0
    assert registry.backend(solver).version().startswith("Script 1.2, MiniZinc 2.")


def test_a_python_model_is_exported_with_no_search():
    found = u.solutions(queens(6), solver=scripted('exec fzn-gecode "$@"'))
    safe = [p for p in permutations(range(6)) if all(
        abs(p[i] - p[j]) != i - j for i in range(6) for j in range(i))]  # fmt: skip
    assert sorted(tuple(each["q"]) for each in found) == safe
    assert "all_different_int" in (text := Path("given.fzn").read_text())
    assert "_search" not in text


@pytest.mark.slow
def test_the_answer_is_for_the_model_as_it_now_is():
    model = loaded(COSTLY, n=4)
    cost, second = model.objective, model["q"].terms()["q[2]"]
    limited = model.copy()
    limited.add(cost <= 4)
    narrowed = model.copy()
    narrowed.add(second == 4)
    orders = list(permutations(range(1, 5)))
    assert u.count(model, solver=GECODE) == sum(2 * q[0] - q[3] == 7 for q in orders)
    for changed, count, route in [
        (model.restricted(), 24, "as written, with its objective not optimised"),
        (
            model.restricted(-cost < -3),
            sum(2 * q[0] - q[3] > 3 for q in orders),
            "as written, with its objective limited and not optimised",
        ),
        (model.restricted(second == 4), 6, "exported"),
        (model.with_rules([]), 4**4 * cost.domain.size, "exported"),
    ]:
        job = u.Job(changed)
        assert registry.backend(GECODE).count(job) == count
        assert job.stats["settings"]["model"] == route
    for changed, best, route in [
        (limited, 4, "as written, with its objective limited"),
        (narrowed, 5, "exported"),
    ]:
        result = u.solve(changed, solver=GECODE)
        assert (result.objective, result.stats["settings"]["model"]) == (best, route)


@pytest.mark.slow
def test_a_variable_in_a_let_is_projected_away_but_has_its_part_in_the_objective():
    model = loaded("var 1..4: x; constraint let {var 1..4: hidden} in hidden < x;")
    assert u.count(model, solver=GECODE) == 3
    assert u.count(model, over=model.variables, solver=GECODE) == 6
    model = loaded("var 1..4: x; solve maximize let {var 1..9: h; constraint h < 2 * x} in h - x;")
    assert u.solve(model, solver=GECODE).objective == 3


@pytest.mark.slow
def test_every_kind_of_value_is_read_back():
    model = loaded(
        "enum P = {Ann, Bo}; enum D = Room(2..3); array[P, 0..0] of var D: room :: add_to_output;"
        "var opt P: host; var set of P: early; var set of 3..5: hours; var bool: 'is on';"
        "constraint card(hours) = 2 /\\ room[Ann, 0] < room[Bo, 0];"
    )
    found = sorted(map(repr, u.solutions(model, solver=GECODE)))
    assert len(found) == 3 * 4 * 3 * 2
    assert found == sorted(map(repr, u.solutions(model)))
    assert u.count(model, over="host", solver=GECODE) == 3


@pytest.mark.slow
def test_a_model_keeps_its_files_when_they_change_or_it_travels():
    Path("here/parts").mkdir(parents=True)
    Path("here/m.mzn").write_text('include "parts/rule.mzn"; int: n; int: k; var 1..n: x;')
    Path("here/parts/rule.mzn").write_text('include "other.mzn"; constraint x mod k = 0;')
    Path("here/parts/other.mzn").write_text("constraint x != 6;")
    Path("here/d.json").write_text('{"n": 12}')
    model, backend = u.load("here/m.mzn", "here/d.json", k=3), registry.backend(GECODE)
    backend.prepare(model)
    Path("here/parts/other.mzn").write_text("constraint x != 3;")
    assert sorted(each["x"] for each in u.solutions(model, solver=GECODE)) == [3, 9, 12]
    shutil.rmtree("here")
    model, backend = pickle.loads(cloudpickle.dumps((model, backend)))
    assert backend.count(job := u.Job(model)) == 3
    assert job.stats["settings"]["model"] == "as written"


def test_what_is_prepared_is_not_flattened_again(monkeypatch):
    model, backend = loaded(PLAIN.format("maximize x")), registry.backend(GECODE)
    backend.prepare(model)
    monkeypatch.setattr(flattening, "Pipeline", None)
    assert u.solve(model, solver=backend).solution["x"] == 4


@pytest.mark.slow
@pytest.mark.parametrize(
    ("script", "error", "message"),
    [
        (printing("x = 3;", "y = 3;", "-" * 10), u.WrongAnswer, "rules out x = 3, y = 3"),
        (printing("x = 30;", "y = 3;", "-" * 10), u.WrongAnswer, "x cannot be 30"),
        (printing("x = 3;", "y = 4;", "-" * 10), u.LimitReached, "gave up"),
        (printing("=====UNKNOWN====="), u.LimitReached, "gave up"),
        (
            printing("x = 3;", "y = 4;", "-" * 10) + "kill -9 $$",
            u.UnriddleError,
            "finished: Killed",
        ),
        ("echo 'sets are not supported' >&2; exit 1", u.Declined, "sets are not supported"),
    ],
)
def test_a_solver_that_is_wrong_or_unfinished_is_not_believed(script, error, message):
    with pytest.raises(error, match=message):
        u.count(loaded(PLAIN.format("satisfy")), solver=scripted(script))


@pytest.mark.slow
@pytest.mark.parametrize(("sense", "said", "bound"), [("minimize", 2.5, 2), ("maximize", 4.0, 4)])
def test_a_stopped_run_keeps_what_the_solver_had_said(sense, said, bound):
    last = [
        "x = 3;",
        "y = 4;",
        "-" * 10,
        "%%%mzn-stat: nodes=7",
        f"%%%mzn-stat: objectiveBound={said}",
    ]
    script = printing(*last[3:], *last[:3]) + "exec sleep 60"
    model, backend = loaded(PLAIN.format(f"{sense} x")), registry.backend(scripted(script))
    before = set(psutil.Process().children())
    backend.prepare(model)
    result = u.solve(model, solver=backend, time_limit=1)
    assert (result.status, result.objective, result.stats["nodes"]) == ("stopped", 3, 7)
    assert result.bound == bound
    assert set(psutil.Process().children()) <= before


@pytest.mark.slow
def test_no_process_outlives_one_that_is_killed(start):
    Path("m.mzn").write_text(PIGEONS)
    process, family = start("solve", "m.mzn", "--solver", GECODE), []
    while len(family) < 3:  # The solver, MiniZinc to read its answers, and what watches both.
        assert process.poll() is None
        time.sleep(0.1)
        family = psutil.Process(process.pid).children()
    process.send_signal(signal.SIGKILL)
    for _ in range(100):
        if not (family := [*filter(is_alive, family)]):
            break
        time.sleep(0.05)
    assert family == []


@pytest.mark.slow
def test_a_library_that_does_not_compile_is_named():
    model, solver = loaded(COSTLY, n=3), scripted('exec fzn-gecode "$@"')
    Path("lib/fzn_all_different_int.mzn").write_text("predicate fzn_all_different_int(;")
    with pytest.raises(u.Declined, match=r"Script's own library does not compile.*library=std"):
        u.solve(model, solver=solver)
    result = u.solve(model, solver=solver + "library=std")
    assert (result.objective, result.stats["settings"]["library"]) == (5, "std")


@pytest.mark.slow
def test_the_solvers_own_flags_are_options():
    extras = [["--lazy", "", "bool:on:off", "true"], ["--vsids", "", "bool", "false"]]
    extras += [["--restart-base", "", "float", "1.5"], ["--mdd", "", "bool", "false"]]
    options = "lazy=false,vsids=true,restart-base=2,mdd=false"
    solver = scripted(printing("=====UNSATISFIABLE====="), options, extraFlags=extras, stdFlags=[])
    assert u.solve(queens(3), solver=solver).status == "unsatisfiable"
    assert Path("flags").read_text().startswith("--lazy off --vsids --restart-base 2 /")
    with pytest.raises(u.Declined, match="does not list"):
        u.count(queens(3), solver=solver)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "needs a solver.*Installed: .*gecode"),
        ("solver=nonesuch", "no solver 'nonesuch'.*Installed: .*gecode"),
        ("solver=none.msc", "there is no file none.msc"),
        ("solver=gecode,restrat=luby", "Did you mean 'restart'"),
        ("solver=gecode,restart=often", "one of none, constant"),
        ("solver=gecode,node=many", "a value like 0"),
        ("solver=gecode,library=mine", "library is own"),
    ],
)
def test_a_bad_option_is_explained(options, message):
    with pytest.raises(u.ModelError, match=message):
        u.solve(queens(4), solver=f"minizinc:{options}")


@pytest.mark.slow
@pytest.mark.parametrize("solver", [GECODE, "gecode"])
def test_each_seed_has_its_own_search_and_repeats_it(solver, m):
    m.search(m.int_array("x", 20, 0, 9), choose="random")
    *found, again = (u.solve(m, solver=solver, seed=seed).solution["x"] for seed in (0, 1, 2, 0))
    assert again == found[0]
    assert sum(a == b for a, b in product(found, found)) == 3

"""Where a FlatZinc file leaves a variable unbounded, no answer rests on an assumed bound."""

import subprocess
from pathlib import Path

import pytest

import unriddle as u
from unriddle.exchange.flatzinc.reader import read_flatzinc

RISING = "var int: x :: output_var; constraint int_le(0, x); solve maximize x;"


# x = 10^10 · y, and y is not 0.
FAR_OUT = """
var int: x :: output_var; var int: y; var bool: far;
constraint int_lin_eq_reif([1, -10000000000], [x, y], 0, far); constraint bool_eq(far, true);
constraint int_ne(y, 0); solve satisfy;
"""


# Either x is 3, or it is above 10^10.
ONE_IN_REACH = """
var int: x :: output_var; var bool: near; var bool: far;
constraint int_eq_reif(x, 3, near); constraint int_lt_reif(10000000000, x, far);
constraint bool_clause([near, far], []); solve satisfy;
"""


MAKESPAN = """
var 0..9: a :: output_var; var 0..9: b :: output_var; var int: end :: output_var;
constraint int_lin_le([1, -1], [a, b], -2); constraint int_lin_le([1, -1], [b, end], -3);
solve minimize end;
"""


def read(text):
    with pytest.warns(UserWarning, match="nothing bounds"):
        return read_flatzinc(text)


@pytest.mark.parametrize("solver", ["auto", "backtrack", "cpsat"])
def test_the_edge_of_an_assumed_range_is_no_optimum(solver):
    result = u.solve(read(RISING), solver=solver)
    assert (result.status, result.objective) == ("stopped", 2**31 - 2)
    assert "nothing bounds x" in result.reason


def test_nothing_within_the_range_is_no_proof():
    model = read(FAR_OUT)
    for ask in u.solve, u.unique, u.explain:
        assert ask(model, solver="backtrack").status == "stopped"
    for ask in u.count, u.sample, lambda model, solver: list(u.solutions(model, solver=solver)):
        with pytest.raises(u.LimitReached, match="nothing bounds"):
            ask(model, solver="backtrack")
    assert u.check(model, ["backtrack", "backtrack:cache=false"]).verdict == "inconclusive"


@pytest.mark.parametrize("workers", [1, 2])
def test_a_count_within_the_range_is_only_a_least(workers):
    model = read(ONE_IN_REACH)
    assert u.solve(model).solution["x"] == 3
    assert u.unique(model).status == "stopped"
    for ask in u.count, lambda model, workers: list(u.solutions(model, workers=workers)):
        with pytest.raises(u.LimitReached, match="nothing bounds") as stop:
            ask(model, workers=workers)
        assert stop.value.found == 1


def test_what_holds_whatever_the_bound_is_still_claimed():
    model = read(MAKESPAN)
    result = u.solve(model)
    assert (result.status, result.objective, u.count(model)) == ("optimal", 5, 1)
    slack = "var int: s; var 1..3: a :: output_var; constraint int_le(a, s);"
    assert u.solve(read(f"{slack} solve maximize a;")).status == "optimal"
    clash = f"{slack} constraint int_lt(a, 1); solve satisfy;"
    assert u.solve(read(clash)).status == "unsatisfiable"
    assert u.count(read("var int: idle; var 1..3: a :: output_var; solve satisfy;")) == 3


def test_the_verbs_and_minizinc_are_told(cli):
    Path("m.fzn").write_text(RISING)
    assert cli("solve", "m.fzn", "--json", code=3).records[0]["status"] == "stopped"
    assert subprocess.check_output(["fzn-unriddle", "m.fzn"], text=True).endswith("----------\n")
    Path("m.fzn").write_text(FAR_OUT)
    printed = subprocess.check_output(["fzn-unriddle", "m.fzn"], text=True)
    assert printed == "=====UNKNOWN=====\n"


def test_a_proof_about_the_assumed_range_is_not_valid_for_the_file():
    model = read(RISING)
    bounded = model.copy()
    bounded.assumed = None
    assert u.prove(bounded, "p").objective == 2**31 - 2
    result = u.verify(model, "p")
    assert result.status == "stopped" and "nothing bounds" in result.reason
    assert u.prove(read(MAKESPAN), "p").objective == u.verify(read(MAKESPAN), "p").objective == 5

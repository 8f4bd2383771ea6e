import re
from pathlib import Path

import pytest


def test_exported_cnf_has_one_assignment_for_each_solution(cli):
    formula = pytest.importorskip("pysat.formula")
    solvers = pytest.importorskip("pysat.solvers")
    cnf = formula.CNF(from_string=cli("export", "queens", 6, "--to", "dimacs").stdout)
    with solvers.Solver(bootstrap_with=cnf) as solver:
        assert len(list(solver.enum_models())) == 4


def test_an_objective_is_not_dropped(cli):
    assert "CNF has no objective" in cli("export", "golomb", 3, "--to", "dimacs", code=2).stderr


def test_hidden_variables_that_are_free_are_projected_away(cli):
    formula = pytest.importorskip("pysat.formula")
    solvers = pytest.importorskip("pysat.solvers")
    Path("m.fzn").write_text(
        "var 1..4: x :: output_var; var 1..4: y; constraint int_lt(x, y); solve satisfy;"
    )
    text = cli("export", "m.fzn", "--to", "dimacs").stdout
    shown = [*map(int, re.search(r"^c p show (.*) 0$", text, re.MULTILINE)[1].split())]
    with solvers.Solver(bootstrap_with=formula.CNF(from_string=text)) as solver:
        assert len({tuple(each[v - 1] for v in shown) for each in solver.enum_models()}) == 3

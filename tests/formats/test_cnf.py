import pytest


def test_exported_cnf_has_one_assignment_for_each_solution(cli):
    formula = pytest.importorskip("pysat.formula")
    solvers = pytest.importorskip("pysat.solvers")
    cnf = formula.CNF(from_string=cli("export", "queens", 6, "--to", "dimacs").stdout)
    with solvers.Solver(bootstrap_with=cnf) as solver:
        assert len(list(solver.enum_models())) == 4


def test_an_objective_is_not_dropped(cli):
    assert "CNF has no objective" in cli("export", "golomb", 3, "--to", "dimacs", code=2).stderr

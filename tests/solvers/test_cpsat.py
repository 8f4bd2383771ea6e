import pytest

import unriddle as u
from unriddle.models.queens import queens
from unriddle.solvers.cpsat.running import Session


def test_cpsat_survives_an_element_that_indexes_itself():
    model = u.Model()
    x, y = model.int_var("x", 0, 3), model.int_var("y", 0, 3)
    picked = u.element([x, y, y, y], x)
    model.add(picked == y - 1, u.lex_leq([y - 1, y - 1, y, x], [picked, x, picked, 2, y]))
    assert u.check(model, ["cpsat", "exhaustive"]).count == 0


@pytest.mark.parametrize("used", [False, True])
def test_presolve_goes_off_only_for_a_wide_variable_that_is_used(used):
    model = queens(6)
    wide = model.int_var("wide", 0, 2**40)
    model.add([wide > model["q"][0]] * used)
    assert Session(u.Job(model), {}).translation.wide == used
    assert u.count(model, over=model["q"], solver="cpsat") == 4

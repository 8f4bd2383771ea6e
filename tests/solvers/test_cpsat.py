import unriddle as u


def test_cpsat_survives_an_element_that_indexes_itself():
    model = u.Model()
    x, y = model.int_var("x", 0, 3), model.int_var("y", 0, 3)
    picked = u.element([x, y, y, y], x)
    model.add(picked == y - 1, u.lex_leq([y - 1, y - 1, y, x], [picked, x, picked, 2, y]))
    assert u.check(model, ["cpsat", "exhaustive"]).count == 0

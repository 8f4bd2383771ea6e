"""Rectangles that may be left out of a packing."""

import itertools

import pytest

import unriddle as u
from unriddle.crosscheck.reproduction import write_python
from unriddle.fuzzing import meanings
from unriddle.solvers import registry


def packing(least_height):
    """A model, and its solutions. A height that may be 0 is decomposed by every back end."""
    model = u.Model()
    xs, y = model.int_array("x", 2, 0, 1), model.int_var("y", 0, 1)
    height, on = model.int_var("height", least_height, 2), model.bool_array("on", 2)

    def rectangles(a, b, y, height):
        return [a, b, 1], [0, y, 1], [2, 1, 1], [1, height, 2]

    model.add(u.no_overlap_2d(*rectangles(*xs, y, height), present=[*on, ~on[0]]))
    every = itertools.product(*(v.domain for v in model.variables))
    fits = meanings.no_overlap_2d
    return model, [v for v in every if fits(*rectangles(*v[:4]), [*v[4:], not v[4]])]


@pytest.mark.parametrize("solver", ["learn:checking=true", "cpsat", "frontier", "gecode"])
@pytest.mark.parametrize("least_height", [0, 1])
def test_the_solutions_are_those_of_brute_force(solver, least_height):
    if reason := registry.backend(solver).unavailable():
        pytest.skip(reason)
    model, expected = packing(least_height)
    assert sorted(each.assignment for each in u.solutions(model, solver=solver)) == expected


def test_the_best_choice_of_squares_is_proved(m):
    """Any two squares of side 2 overlap on a 3×3 board, and one leaves room for the others."""
    sides = [2, 2, 1, 1]
    xs, ys = (m.int_array(name, 4, 0, 2) for name in "xy")
    on = m.bool_array("on", 4)
    m.add(xs + sides <= 3, ys + sides <= 3, u.no_overlap_2d(xs, ys, sides, sides, present=on))
    m.maximize(on @ [4, 4, 1, 1])
    assert u.solve(m).objective == 6
    u.prove(m, "proof")
    assert u.verify(m, "proof")


def test_too_great_an_area_is_refuted_without_trying_each_packing(m):
    xs, ys = (m.int_array(name, 17, 0, 3) for name in "xy")
    on = m.bool_array("on", 17)
    m.add(u.no_overlap_2d(xs, ys, [1] * 17, [1] * 17, present=on), on)
    assert u.count(m, solver="backtrack", time_limit=10) == 0


def test_a_reproducer_builds_the_same_model():
    (model, expected), names = packing(1), {"__name__": "reproducer"}
    exec(write_python(model, "", []), names)
    assert u.count(names["disagreement"](), solver="exhaustive") == len(expected)


def test_a_slip_is_refused_with_advice(x):
    with pytest.raises(u.ModelError, match="3 xs, 1 present"):
        u.no_overlap_2d(x, x, x, x, present=[True])
    with pytest.raises(u.ModelError, match="present= by name"):
        u.no_overlap_2d(x, x, x, x, x > 0)

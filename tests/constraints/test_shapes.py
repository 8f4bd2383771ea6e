"""A constraint is the same as another only if its declared shape says so."""

import copy
import pickle

import pytest

import unriddle as u
from unriddle.core.shapes import Shapes

SOLVERS = ["backtrack", "cpsat", "frontier", "python-constraint", "exhaustive"]


class Slotted(u.Constraint):
    __slots__ = ("gap",)

    def __init__(self, a, b, gap):
        super().__init__([a, b])
        self.gap = gap

    def meaning(self, values):
        return abs(values[0] - values[1]) >= self.gap


class Declared(Slotted, parameters=["gap"]):
    pass


class Wider(Declared):
    """It depends on more than its base class declares."""

    def __init__(self, a, b, gap):
        super().__init__(a, b, 0)
        self.extra = gap

    def meaning(self, values):
        return abs(values[0] - values[1]) >= self.gap + self.extra


class Decomposed(Slotted):
    def decompose(self):
        return abs(self.args[0] - self.args[1]) >= self.gap


def in_a_closure(a, b, gap):
    class Closed(u.Constraint):
        def meaning(self, values):
            return abs(values[0] - values[1]) >= gap

    return Closed([a, b])


@pytest.fixture
def model():
    model = u.Model()
    model.int_var("x", 0, 2)
    model.int_var("y", 0, 2)
    return model


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("apart", [Slotted, Declared, Wider, Decomposed, in_a_closure])
def test_two_that_differ_in_a_parameter_are_both_kept(model, apart, solver):
    model.add(apart(model["x"], model["y"], gap) for gap in (1, 2))
    assert u.count(model, solver=solver) == 2


def test_only_declared_parameters_make_two_the_same(model):
    x, y, number = model["x"], model["y"], Shapes().number
    assert number(Declared(x, y + 1, 1)) == number(Declared(x, y + 1, 1))
    assert number(Declared(x, y, 1)) != number(Declared(x, y, 2))
    assert number(Declared(x, y, 1)) != number(Declared(y, x, 1))
    assert number(Slotted(x, y, 1)) != number(Slotted(x, y, 1))
    assert number(u.lex_leq([x], [y, x])) != number(u.lex_leq([x, y], [x]))


def test_printing_and_copying_follow_the_shape(model):
    x, y = model["x"], model["y"]
    apart = Declared(x, y, 2)
    assert repr(apart.with_args([y, x])) == "Declared([y, x], gap=2)"
    assert repr(copy.copy(apart)) == repr(pickle.loads(pickle.dumps(apart))) == repr(apart)
    assert repr(u.cumulative([x], [2], [1], y)) == "cumulative([x], [2], [1], y)"


@pytest.mark.parametrize(
    ("gap", "parameters", "advice"),
    [(1, ["size"], "declares the parameter size"), ("x", ["gap"], "as an operand")],
)
def test_a_wrong_declaration_is_named(model, gap, parameters, advice):
    class Mine(Slotted, parameters=parameters):
        pass

    model.add(Mine(model["x"], model["y"], model[gap] if gap == "x" else gap))
    with pytest.raises(u.ModelError, match=advice):
        u.count(model, solver="backtrack")

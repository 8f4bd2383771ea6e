"""A constraint is the same as another only if its declared shape says so."""

import copy
import pickle

import pytest

import unriddle as u
from unriddle.core.shapes import Shapes

SOLVERS = ["backtrack", "learn", "cpsat", "frontier", "python-constraint", "exhaustive"]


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


class Forgetful(Slotted, parameters=[]):
    pass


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
@pytest.mark.parametrize("apart", [Slotted, Declared, Wider, Forgetful, Decomposed, in_a_closure])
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


def test_deep_terms_are_the_same_only_if_they_are_all_the_way_down(model):
    def nested(term):
        for _ in range(5000):
            term = abs(term - model["y"])
        return term

    x, y, number = model["x"], model["y"], Shapes().number
    assert number(nested(x)) == number(nested(x)) != number(nested(y))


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


class Between(u.Constraint, parameters=["lo", "hi", "total"]):
    """Its attributes have the names that every expression uses for its own bounds."""

    def __init__(self, x, lo, hi):
        super().__init__([x])
        self.lo, self.hi, self.total = lo, hi, 0

    def meaning(self, values):
        return self.lo <= values[0] <= self.hi


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        (lambda x, y: Between(x + y, 3, 4), 3),
        (lambda x, y: Between(x + y, 2, 3) == y, 4),
        (lambda x, y: Between(x, 2, 5) + Between(y, 2, 7) == 1, 4),
        (lambda x, y: u.implies(x > 0, Between(y, 2, 9)), 5),
        (lambda x, y: u.count_of([Between(x, 2, 5), -Between(y, 2, 7) + 1], 1) == 2, 2),
        (lambda x, y: u.cardinality([Between(x, 2, 5), y], {1: 2}), 1),
    ],
)
def test_a_users_attributes_are_not_taken_for_its_bounds(model, rule, expected, solver):
    model.add(rule(model["x"], model["y"]))
    assert u.count(model, solver=solver) == u.count(copy.deepcopy(model), solver=solver) == expected


@pytest.mark.parametrize("wrap", [lambda each: each, lambda each: u.Decomposition(each, [])])
def test_an_auxiliary_variable_that_nothing_defines_is_refused(model, wrap):
    class Even(Slotted):
        def decompose(self):
            return wrap(self.args[0] == 2 * u.auxiliary(0, 1))

    model.add(Even(model["x"], model["y"], 0))
    with pytest.raises(u.ModelError, match="nothing defines"):
        u.count(model, solver="backtrack")

"""A decomposition's auxiliary variables never change a count, however the constraint is used."""

import itertools

import pytest

import unriddle as u
from unriddle.fuzzing.examples import EvenSum
from unriddle.solvers import registry

SOLVERS = [
    "backtrack",
    "learn:checking=true",
    "cpsat",
    "sat",
    "gecode",
    "frontier",
    "python-constraint",
]


class Thirds(u.Constraint, parameters=[]):
    def meaning(self, values):
        return sum(values) % 3 == 0

    def decompose(self):
        total = sum(self.args)
        third, rest = u.auxiliary(total.lo // 3, total.hi // 3), u.auxiliary(0, 2)
        return u.Decomposition(rest == 0, definitions=[total == 3 * third + rest])


class Undetermined(Thirds):
    def decompose(self):
        total = sum(self.args)
        third, rest = u.auxiliary(-9, 9), u.auxiliary(0, 5)
        return u.Decomposition(rest % 3 == 0, definitions=[total == 3 * third + rest])


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize(
    ("use", "plain"),
    [
        (lambda c, flag: c, lambda c, flag: c),
        (lambda c, flag: ~c, lambda c, flag: not c),
        (lambda c, flag: u.implies(flag, c), lambda c, flag: c or not flag),
        (lambda c, flag: flag == c, lambda c, flag: c == flag),
    ],
)
def test_every_use_with_an_operand_that_may_be_undefined(solver, use, plain):
    if reason := registry.backend(solver).unavailable():
        pytest.skip(reason)
    model = u.Model()
    x, y, flag = model.int_var("x", -2, 4), model.int_var("y", -1, 2), model.bool_var("flag")
    model.add(use(Thirds([x, y]), flag), use(Thirds([x, 6 // y, 1]), ~flag))
    expected = {
        (a, b, f)
        for a, b, f in itertools.product(range(-2, 5), range(-1, 3), (0, 1))
        if plain((a + b) % 3 == 0, f) and plain(b != 0 and (a + 6 // b + 1) % 3 == 0, not f)
    }
    found = [solution.assignment for solution in u.solutions(model, solver=solver)]
    assert sorted(found) == sorted(expected)
    assert u.count(model, solver=solver) == len(expected)


def test_check_says_that_an_auxiliary_is_not_determined():
    model = u.Model()
    model.add(Undetermined([model.int_var("x", 0, 3)]))
    report = u.check(model, ["frontier", "exhaustive"], shrink=False)
    assert report.verdict == "disagree"
    assert "can be met in 2 ways" in report.disagreements[0].text


def test_an_auxiliary_outside_a_decomposition_is_refused():
    class Careless(Thirds):
        def decompose(self):
            return self.args[0] == 3 * u.auxiliary(0, 3)

    model = u.Model()
    x = model.int_var("x", 0, 3)
    with pytest.raises(u.ModelError, match="belongs in a Decomposition"):
        model.add(x == u.auxiliary(0, 1))
    model.add(Careless([x]))
    with pytest.raises(u.ModelError, match="nothing defines"):
        u.count(model, solver="backtrack")


def test_frontier_uses_the_meaning_if_an_auxiliary_variable_is_too_wide():
    model = u.Model()
    x = model.int_array("x", 2, 0, 2)
    model.add(EvenSum([x[0] * (10**9 + 1), x[1]]))
    assert u.count(model, solver="frontier") == 5

import copy
import itertools
import math
import operator
import pickle
import random
from collections import Counter
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import unriddle as u
from unriddle import fraction
from unriddle.core.estimates import Estimated
from unriddle.core.walks import postorder

RANGES = [(-2, 2), (0, 3), (-3, -1)]
POINTS = list(itertools.product(*(range(lo, hi + 1) for lo, hi in RANGES)))
RELATIONS = operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge
ARITHMETIC = operator.add, operator.sub, operator.mul, operator.truediv, operator.mod
ROUNDINGS = math.floor, math.ceil, math.trunc, round
BACK_ENDS = "backtrack", "learn", "cpsat", "sat", "frontier", "exhaustive", "python-constraint"


def variables():
    model = u.Model()
    return model, [model.int_var(name, *ends) for name, ends in zip("abc", RANGES, strict=True)]


def holds(test, *arguments):
    try:
        return bool(test(*arguments))
    except ZeroDivisionError:
        return False


class Formulas:
    """Each is a term, with a function that gives its value in Python's own fractions."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.model, self.xs = variables()

    def variable(self):
        place = self.rng.randrange(3)
        return self.xs[place], lambda point: Fraction(point[place])

    def operand(self, depth):
        rng = self.rng
        constant = rng.choice([0, 1, -2, Fraction(-2, 3), Fraction(4), Decimal("1.25")])
        if rng.random() < 0.25:
            return constant, lambda _: Fraction(constant)
        return self.variable() if rng.random() < 0.3 else self.number(depth)

    def operands(self, depth):
        return self.rng.sample([self.number(depth), self.operand(depth), self.operand(0)], 3)

    def number(self, depth):
        rng = self.rng
        if not depth:
            return joined(fraction, operator.truediv, self.variable(), self.leaf())
        first, kind = self.number(depth - 1), rng.randrange(12)
        if kind < 5:
            change = rng.choice([*ARITHMETIC, operator.add, lambda a, b: fraction(a // b)])
            plain = change if change in ARITHMETIC else lambda a, b: Fraction(a // b)
            return joined(change, plain, *rng.sample([first, self.operand(depth - 1)], 2))
        if kind == 5:
            change = rng.choice([operator.neg, operator.pos, abs, lambda x: round(x, 1)])
            return joined(change, change, first)
        if kind == 6:
            change = rng.choice(ROUNDINGS)
            return joined(lambda x: fraction(change(x)), lambda x: Fraction(change(x)), first)
        if kind == 7:
            n = rng.randint(-2, 2)
            exponent = rng.choice([self.variable(), (n, lambda _: n)])
            return joined(operator.pow, operator.pow, self.number(0), exponent)
        if kind == 8:
            (test, truth), (a, then), (b, otherwise) = self.condition(0), first, self.operand(0)
            return u.if_then_else(test, a, b), lambda p: then(p) if truth(p) else otherwise(p)
        if kind == 9:
            options = self.operands(depth - 1)
            return joined(
                lambda *xs: u.element(xs, self.xs[1] % 3),
                lambda *xs: xs[int(xs[-1]) % 3],
                *options,
                (0, lambda point: point[1]),
            )
        ours, plain = rng.choice([(u.minimum, min), (u.maximum, max)])
        return joined(lambda *xs: ours(xs), plain, *self.operands(depth - 1))

    def leaf(self):
        n = self.rng.choice([2, -3, 6])
        return self.variable() if self.rng.random() < 0.6 else (n, lambda _: n)

    def condition(self, depth):
        rng = self.rng
        if rng.random() < 0.6:
            relation = rng.choice(RELATIONS)
            pair = rng.sample([self.number(depth), self.operand(depth)], 2)
            term, plain = joined(relation, relation, *pair)
        else:
            ours, plain = rng.choice(COLLECTIVES)
            term, plain = joined(ours, plain, *self.operands(max(depth - 1, 0)))
        return term, lambda point: holds(plain, point)


COLLECTIVES = [
    (lambda *xs: u.all_different(xs), lambda *xs: len(set(xs)) == 3),
    (
        lambda *xs: u.all_different(xs, ignoring=[0, Fraction(1, 2)]),
        lambda *xs: all(xs.count(x) == 1 for x in set(xs) - {0, Fraction(1, 2)}),
    ),
    (lambda *xs: u.all_equal(xs), lambda *xs: len(set(xs)) == 1),
    (lambda *xs: u.increasing(xs), lambda a, b, c: a <= b <= c),
    (lambda *xs: u.increasing(xs, strict=True), lambda a, b, c: a < b < c),
    (lambda x, *xs: u.one_of(x, xs), lambda x, *xs: x in xs),
    (lambda x, *xs: u.count_of(xs, x) == 1, lambda x, *xs: xs.count(x) == 1),
    (lambda *xs: u.count_distinct(xs) == 2, lambda *xs: len(set(xs)) == 2),
]


def joined(ours, plain, *operands):
    terms, meanings = zip(*operands, strict=True)
    return ours(*terms), lambda point: plain(*(each(point) for each in meanings))


def assert_means(model, condition, plain, solver="exhaustive"):
    for term, truth in (condition, True), (~condition, False):
        found = {each.assignment for each in u.solutions(model.restricted(term), solver=solver)}
        assert found == {point for point in POINTS if plain(point) == truth}


@pytest.mark.parametrize("first", range(0, 300, 100))
def test_random_terms_have_pythons_values(first):
    for seed in range(first, first + 100):
        formulas = Formulas(seed)
        (term, plain), (condition, truth) = formulas.number(2), formulas.condition(1)
        parts = [term.ratio.top, term.ratio.denominator, condition]
        top, bottom, test = (u.evaluator(each, formulas.xs) for each in parts)
        for point in POINTS:
            assert test(point) == truth(point), seed
            if holds(lambda: plain(point) is not None):  # noqa: B023
                assert Fraction(top(point), bottom(point)) == plain(point), seed
            else:
                assert None in (top(point), bottom(point)), seed


@pytest.mark.slow
@pytest.mark.parametrize("solver", BACK_ENDS)
def test_random_conditions_and_their_negations_on_every_back_end(solver):
    for seed in range(25):
        formulas = Formulas(f"{solver} {seed}")
        assert_means(formulas.model, *formulas.condition(1), solver)


@pytest.mark.parametrize(
    "formula",
    [
        lambda f, a, b: 0 * f(a, b) == 0,
        lambda f, a, b: f(a, b) ** 0 == 1,
        lambda f, a, b: 1 / f(a, b) == 0,
        lambda f, a, b: f(f(a, b), f(1, b)) == a,
        lambda f, a, b: f(a, b) - f(a, b) == 0,
        lambda f, a, b: f(a, b) != f(1, b),
        lambda f, a, b: f(a, a - b) <= f(1, a - b),
        lambda f, a, b: f(1, 1) ** (a // b) == 1,
        lambda f, a, b: f(a, 0) != 1,
        lambda f, a, b: divmod(f(a, 3), f(1, b))[1] > 0,
        lambda f, a, b: round(f(35 * a, b), -1) == 20,
        lambda f, a, b: round(25 * a + b, -1) == 20,
        lambda f, a, b: math.floor(a * Decimal("2.0")) + math.ceil(b) == round(a, 2),
        lambda f, a, b: a / Fraction(2) + Decimal(3) * b // 2 * f(1) > 1,
    ],
)
def test_corners(formula):
    def exact(a, b):
        return formula(Fraction, a, b)

    def plain(point):
        try:
            return holds(exact, *point[:2])
        except TypeError:  # Python will not mix Decimal and Fraction.
            return Fraction(point[0], 2) + 3 * point[1] // 2 > 1

    model, (a, b, _) = variables()
    assert_means(model, formula(fraction, a, b), plain, "backtrack")


def test_lowest_terms():
    model, (a, b, c) = variables()
    for solution in u.solutions(model.restricted(a != 0)):
        term, (x, y, z) = fraction(b, a) / c * Fraction(2, 3), solution.assignment
        value = Fraction(y, x) / z * Fraction(2, 3)
        assert solution[term] == value
        assert solution[[term.numerator, term.denominator]] == list(value.as_integer_ratio())


def test_arrays():
    model = u.Model()
    xs, i = model.int_array("x", 3, 1, 6), model.int_var("i", 0, 2)
    solution, values = u.Solution(model, [1, 4, 6, 1]), np.array([*map(Fraction, (1, 4, 6))])
    prices = [Decimal("1.50"), Decimal("2.00"), Decimal("0.99")]
    exact, half = np.array([*map(Fraction, prices)]), Fraction(1, 2)
    for term, value in [
        (xs * half, values * half),
        (half - xs, half - values),
        (xs / prices, values / exact),
        (np.array(prices) / xs, exact / values),
        (xs[1] / exact, values[1] / exact),
        (exact * xs[1], exact * values[1]),
        (exact / fraction(1, xs[1]), exact * values[1]),
        (fraction(1, xs[1]) - xs, 1 / values[1] - values),
        (fraction(xs, xs[::-1]), values / values[::-1]),
        (np.floor(xs * half) + round(xs * half), [0, 4, 6]),
        (fraction(1, xs) > half, 1 / values > half),
        (u.if_then_else(xs > 2, half, fraction(xs, 3)), np.where(values > 2, half, values / 3)),
        (fraction(xs.reshape(3, 1), xs)[i], values[1] / values),
    ]:
        assert solution[term] == list(value)
    assert solution[prices @ xs] == solution[np.array(prices) @ xs] == exact @ values
    inverses = fraction(1, xs)
    assert solution[[inverses.sum(), inverses.prod(), inverses.max(), inverses[i]]] == [
        Fraction(17, 12), Fraction(1, 24), 1, Fraction(1, 4)
    ]  # fmt: skip
    assert solution[u.element(prices, i)] == 2


def test_a_fraction_may_be_looked_up_by_a_name_or_be_one():
    model, third = u.Model(), Fraction(1, 3)
    size, share = model.enum_var("size", ["S", "M"]), model.enum_var("share", [third, 1])
    model.add(u.element({"S": Decimal("1.5"), "M": Decimal("2.5")}, size) > 2)
    model.add(u.count_of([share], third) == 1, u.if_then_else(size == "S", third, share) == third)
    assert list(u.solutions(model)) == [{"size": "M", "share": third}]


def test_a_long_sum_stays_small():
    model = u.Model()
    xs, d, e = model.int_array("x", 1500, 0, 1), model.int_var("d", 0, 9), model.int_var("e", 1, 9)
    denominators = itertools.cycle([lambda: 4, lambda: d, lambda: 10, lambda: 10 * e + d])
    total = sum(fraction(x, next(denominators)()) * Decimal("0.5") for x in xs)
    assert total.ratio.denominator.hi == 40 * 9 * 99
    assert len(postorder([total == 1])) < 1.1 * len(xs)
    value = 375 * sum(Fraction(1, 2 * each) for each in (4, 3, 10, 23))
    assert u.Solution(model, [1] * 1500 + [3, 2])[total] == value


@pytest.mark.parametrize("relation", RELATIONS)
def test_a_sum_over_several_unknown_denominators(relation):
    def formula(f, a, b, c):
        return relation(f(1, a) + f(c, 3 * b), f(b, c) + Fraction(1, 6))

    model, xs = variables()
    condition = formula(fraction, *xs)
    assert_means(model, condition, lambda point: holds(formula, Fraction, *point), "backtrack")
    assert isinstance(condition, Estimated) or relation is operator.ne


def test_egyptian_fractions_are_found_by_estimates():
    model, stats = u.Model(), {}
    xs = model.int_array("x", 5, 1, 2000)
    model.add(u.increasing(xs, strict=True), fraction(1, xs).sum() == 1)
    assert u.count(model, solver="backtrack", stats=stats, time_limit=60) == 72  # OEIS A006585
    assert stats["nodes"] < 10_000


def test_a_distribution():
    model, (a, b, _) = variables()
    found = u.distribution(model, fraction(a, b))
    assert found == Counter(Fraction(x, y) if y else None for x, y, _ in POINTS)
    assert found[Fraction(1, 7)] == 0 and "-2/3" in str(found.picture())


def test_whole_constants_still_give_integer_terms():
    x = u.Model().int_var("x", 0, 9)
    assert all(isinstance(x * each, u.Expr) for each in (2.0, Fraction(4, 2), Decimal("2.00")))


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        (lambda x: x / 2, r"fraction\(a, b\)"),
        (lambda x: [1, 2] / u.Array.of([x, x]), r"fraction\(a, b\)"),
        (lambda x: 0.5 * x, "Decimal"),
        (lambda x: fraction(x, 2) < 0.5, "Decimal"),
        (lambda x: fraction(x, 0.5), "Decimal"),
        (lambda x: x * Decimal("NaN"), "finite"),
        (lambda x: x < Decimal("-Infinity"), "finite"),
        (lambda x: x + Decimal("1e999999999"), "digits"),
        (lambda x: fraction(x, Decimal("1e-999999999")), "digits"),
        (lambda x: fraction(x, 3) ** 10**9, "bits"),
        (lambda x: round(fraction(x, 3), 10**9), "bits"),
        (lambda x: x ** Fraction(1, 2), "exponent must be whole"),
        (lambda x: 0.5**x, r"fraction\(a, b\) \*\* x"),
        (lambda x: x // Decimal("2.5"), "towards 0"),
        (lambda x: bool(fraction(x, 2)), "no truth value"),
        (lambda x: {fraction(x, 2)}, "cannot be in a set"),
        (lambda x: float(fraction(x, 2)), "no value until"),
        (lambda x: (x > 0) & fraction(x, 2), "compare it"),
        (lambda x: x << fraction(x, 2), "math.floor"),
        (lambda x: u.Model().add(fraction(x, 2)), "compare it"),
        (lambda x: u.element([1, 2], fraction(x, 2)), "math.floor"),
        (lambda x: u.number(fraction([x, x], 2)), "math.floor"),
        (lambda x: u.predicate(bool, fraction(x, 2)), "math.floor"),
        (lambda x: u.cardinality([fraction(x, 2)], {1: 1}), "math.floor"),
        (lambda x: u.StateSpace().move("m", u.becomes(x, fraction(x, 2))), "math.floor"),
    ],
)
def test_refusals(slip, advice):
    with pytest.raises(u.ModelError, match=advice):
        slip(u.Model().int_var("x", -9, 9))


def test_printing_and_copying():
    model, (a, b, c) = variables()
    term = fraction(a, b) + fraction(1, c)
    assert repr(fraction(a, b)) == "fraction(a, b)"
    assert repr(a * Decimal("0.75")) == "fraction(3 * a, 4)"
    assert "2 * a <= nonzero(b)" in str(model.restricted(fraction(a, b) <= Decimal("0.5")))
    assert "//" not in str(model.restricted(term == 1))
    for other, twin in pickle.loads(pickle.dumps((model, term))), copy.deepcopy((model, term)):
        assert u.Solution(other, [1, 2, -3])[twin + fraction(2, other["c"])] == Fraction(-1, 2)
    with pytest.raises(u.ModelError, match=r"fraction\(a, b\) is undefined"):
        u.Solution(model, [0, 0, -1])[fraction(a, b)]


@pytest.mark.parametrize("solver", ["explore", "backtrack"])
def test_in_a_state_space(solver):
    space = u.StateSpace()
    wine, water = space.int_var("wine", 0, 9), space.int_var("water", 0, 9)
    space.start(wine == 0, water == 0)
    space.goal(fraction(wine, wine + water) == Decimal("0.6"))
    space.move("wine", u.becomes(wine, wine + 1), when=~(fraction(wine, water) > 1))
    space.move("water", u.becomes(water, water + 1))
    assert u.solve(space, solver=solver).objective == 5

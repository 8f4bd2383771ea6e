"""Expected solutions come from trying every assignment on CPMpy's own `value()`."""

import inspect
import random
import sys
from itertools import permutations, product

import numpy as np
import pytest

import unriddle as u

cp = pytest.importorskip("cpmpy")
from cpmpy.exceptions import IncompleteFunctionError  # noqa: E402
from cpmpy.expressions import globalconstraints, globalfunctions  # noqa: E402
from cpmpy.expressions.core import Operator  # noqa: E402
from cpmpy.expressions.utils import argval, flatlist  # noqa: E402
from cpmpy.tools.xcsp3 import globals as xcsp3  # noqa: E402
from cpmpy.transformations.get_variables import get_variables_model  # noqa: E402

a, b, c = (cp.intvar(lo, 2, name=name) for name, lo in [("a", -1), ("b", 0), ("c", -2)])
p, q = cp.boolvar(name="p"), cp.boolvar(name="q")
n = cp.intvar(0, 3, shape=4, name="n")
PARTIAL = 2 // b
MOVES = [("s", 0, "t"), ("s", 1, "s"), ("t", -1, "s"), ("t", 2, "t")]
ARCS = [("r", 0, "u"), ("r", 1, "v"), ("u", 2, "t"), ("v", 0, "t"), ("v", 1, "t")]

GLOBALS = [
    cp.AllDifferent(a, b, c),
    cp.AllDifferent(a, PARTIAL, p, np.int64(2)),
    cp.AllDifferentExcept0(a, b, c),
    cp.AllDifferentExceptN([a, b, c], [1, -1]),
    cp.AllEqual(a, b, p),
    cp.AllEqualExceptN([a, PARTIAL, c, 1], [0, 2]),
    cp.Circuit(a, b, c),
    cp.Circuit(a, b),
    cp.Cumulative([a, b], [c, 2], demand=[1, a], capacity=b),
    cp.Cumulative([a, b], [2, 1], [c, 2], 2, 3),
    cp.CumulativeOptional([a, b], [c, 2], demand=[1, a], capacity=c, is_present=[p, q]),
    cp.CumulativeOptional([a, b], [2, 1], [c, PARTIAL], 2, 3, [p, a > 0]),
    cp.Decreasing(a, b, c),
    cp.DecreasingStrict(a, b, c),
    cp.GlobalCardinalityCount([a, b, 1], np.array([0, 1]), [c, p]),
    cp.GlobalCardinalityCount([a, b], [0, 1, 0], [c, p, q], closed=True),
    cp.IfThenElse(p, a > b, c == PARTIAL),
    cp.InDomain(a + c, [-2, 0, 3]),
    cp.Increasing(a, b, c),
    cp.IncreasingStrict(a, b, c),
    cp.Inverse([a, b], [c, n[0]]),
    cp.LexChainLess([[a, b], [c, p], [1, b]]),
    cp.LexChainLessEq([[a, b], [c, p], [1, PARTIAL]]),
    cp.LexLess([a, b], [c, p]),
    cp.LexLessEq([a, b], [c, p]),
    cp.MDD([a, b], ARCS),
    cp.NegativeTable([a, PARTIAL], [[0, 1], [2, 2]]),
    cp.NoOverlap([a, b, 0], [c, 1, 2]),
    cp.NoOverlap([a, b], [1, p], [c, 2]),
    cp.NoOverlapOptional([a, b], [c, 2], is_present=[p, q]),
    cp.NoOverlapOptional([a, b], [1, 2], [c, 2], [p, True]),
    cp.Precedence([a, b, c], [1, 0, 2]),
    cp.Precedence([a, b, c], [1, 0, 2, 2]),
    cp.Regular([a, b, c], MOVES, "s", ["t"]),
    cp.Regular([a, p], [((0, 0), 1, (0, 1)), ((0, 1), 0, (0, 0))], (0, 0), [(0, 0)]),
    globalconstraints.Reservoir([a, b, c], [2, -1, -2], -1, 1),
    globalconstraints.ReservoirOptional([a, PARTIAL], [2, -1], 0, 1, [p, q]),
    cp.ShortTable([a, b, c], [[0, "*", 1], ["*", 2, "*"], [1, 1, 1]]),
    cp.ShortTable([a, 10**5 * b, c], [[0, "*", 1], ["*", 0, "*"]]),
    cp.Table([a, p, a], [[0, 1, 0], [2, 0, 2], [1, 1, 0]]),
    cp.Xor([p, q, a > b, True]),
    cp.Abs(c) == a,
    cp.Among([a, PARTIAL, 1], [1, 1, -1]) == c,
    cp.Count([a, b, 1], c) == p,
    cp.Division(3 * c, a) == b - 1,
    cp.Element([a, 1, PARTIAL], c) <= 1,
    cp.Element([p, q], c) * p == 0,
    cp.Maximum([a, c, p]) == b,
    cp.Minimum([a, PARTIAL]) == c,
    cp.Modulo(a - 2 * b, c) == -1,
    cp.Multiplication(a, c) == p * q,
    cp.NDElement([[1, 2, 0], [b, p, 1]], [a, c]) >= 1,
    cp.NValue([a, b, 1]) == c,
    cp.NValueExcept([a, b, c], 1) == 1,
    cp.Power(c, 3) <= cp.Power(PARTIAL, 0) - a**2,
    xcsp3.AllDifferentLists([[a, b], [c, p], [1, 1]]),
    xcsp3.AllDifferentListsExceptN([[a, b], [c, p]], [[1, 1]]),
    xcsp3.DynamicCumulative([a, b], [2, 1], [c, b + 1], [2, b], 3),
    xcsp3.IfThenElseNum(p, PARTIAL, a) == c,
    xcsp3.NoOverlap2d([a, 0], [b, 2], [a + b, 2], [c, 0], [1, 2], [c + 1, 2]),
    xcsp3.NotInDomain(a + b, [0, 2]),
]


def is_a_subcircuit(xs):
    moved = {node for node, to in enumerate(xs) if to != node}
    cycles = ({*zip(way, way[1:] + way[:1], strict=True)} for way in permutations(moved))
    return {(node, xs[node]) for node in moved} in cycles


# The `value()` of these fails, or contradicts their docstrings. So each has its plain meaning.
MISVALUED = [
    (xcsp3.Channel([p, q], a), lambda p, q, a: a in (0, 1) and [p, q] == [a == 0, a == 1]),
    (xcsp3.InverseOne([a, b]), lambda a, b: (a, b) in [(0, 1), (1, 0)]),
    (xcsp3.NegativeShortTable([a, b], [[0, "*"], [1, 1]]), lambda a, b: a and (a, b) != (1, 1)),
    (xcsp3.SafeOnlyInverse([a], [b, c]), lambda a, b, c: a in (0, 1) and [b, c][a] == 0),
    (xcsp3.SubCircuit(n), lambda *xs: is_a_subcircuit(xs)),
    (xcsp3.SubCircuit(a, 2, b, n[0]), lambda a, b, d: is_a_subcircuit([a, 2, b, d])),
    (xcsp3.SubCircuitWithStart(n, start_index=1), lambda *xs: xs[1] != 1 and is_a_subcircuit(xs)),
]


def kind(case):
    is_global = isinstance(case, globalconstraints.GlobalConstraint)
    return type(case if is_global else case.args[0]).__name__


def assignments(model):
    """Each is given to the variables as it is yielded."""
    variables = get_variables_model(model)
    for values in product(*(range(x.lb, x.ub + 1) for x in variables)):
        for x, value in zip(variables, values, strict=True):
            x._value = bool(value) if x.is_bool() else value
        yield values


def brute_force(model):
    return [each for each in assignments(model) if all(map(argval, flatlist(model.constraints)))]


def listed(model, solver):
    ours = u.from_cpmpy(model)
    named = {x.name: x for x in ours.variables}
    order = [named[x.name] for x in get_variables_model(model)]
    return sorted(tuple(each[order]) for each in u.solutions(ours, solver=solver))


def test_each_global_of_the_installed_cpmpy_has_a_case():
    bases = globalconstraints.GlobalConstraint, globalfunctions.GlobalFunction
    theirs = {
        name
        for module in (globalconstraints, globalfunctions, xcsp3)
        for name, thing in inspect.getmembers(module, inspect.isclass)
        if issubclass(thing, bases) and thing not in bases
    }
    assert theirs == {*map(kind, GLOBALS), *(kind(case) for case, _ in MISVALUED)}


@pytest.mark.parametrize("case", GLOBALS, ids=kind)
def test_a_global_and_its_negation_have_the_solutions_that_cpmpy_accepts(case):
    for model in cp.Model(case), cp.Model(~case):
        assert listed(model, "backtrack") == brute_force(model) != []


@pytest.mark.slow
@pytest.mark.parametrize("case", GLOBALS, ids=kind)
def test_a_global_may_be_reified(case):
    model = cp.Model(cp.boolvar(name="r") == case)
    assert listed(model, "learn") == brute_force(model)


@pytest.mark.parametrize(("case", "meaning"), MISVALUED, ids=[kind(x) for x, _ in MISVALUED])
def test_a_global_of_the_xcsp3_reader_means_what_it_says(case, meaning):
    for model, truth in (cp.Model(case), True), (cp.Model(~case), False):
        expected = [each for each in assignments(model) if bool(meaning(*each)) == truth]
        assert listed(model, "backtrack") == expected != []


def random_term(rng, depth):
    if not depth:
        return rng.choice([a, b, c, p, ~q])
    x, y, z = (random_term(rng, rng.randrange(depth)) for _ in range(3))
    k = rng.choice([-3, -2, 0, 2, np.int64(3)])
    return rng.choice(
        [
            lambda: x + k,
            lambda: Operator("sub", [x, y]),
            lambda: -x,
            lambda: k * x + 2 * y - z,
            lambda: x * y,
            lambda: x // y,
            lambda: x % y,
            lambda: k // x,
            lambda: x % k,
            lambda: x ** rng.randrange(4),
            lambda: abs(x),
            lambda: cp.min(x, y, k),
            lambda: cp.max(x, y),
            lambda: cp.Element([x, k, y], Operator("sum", [z])),
            lambda: cp.Count([x, y], z),
            lambda: cp.Among([x, y], [0, k]),
            lambda: cp.NValue([x, y, z]),
            # Directly under a product, say, `value()` lets a zero divisor escape its condition.
            lambda: Operator("sum", [random_condition(rng, depth - 1)]),
        ]
    )()


def random_condition(rng, depth):
    x, y, z = (random_term(rng, rng.randrange(depth + 1)) for _ in range(3))
    if not depth or rng.random() < 0.5:
        return rng.choice(
            [x == y, x != y, x < y, x <= 0, x > y, x >= y]  # noqa: RUF005
            + [cp.AllDifferent(x, y, z), cp.LexLess([x, y], [z, 1]), cp.InDomain(x, [0, 2])]
            + [cp.NegativeTable([x, y], [[0, 0], [1, -1]]), cp.NoOverlap([x, y], [z, 1])]
        )
    s, t = random_condition(rng, depth - 1), random_condition(rng, depth - 1)
    return rng.choice([s & t, s | t, s ^ t, ~s, s.implies(t), s == t, cp.IfThenElse(p, s, t)])


@pytest.mark.parametrize("models", [15, pytest.param(250, marks=pytest.mark.slow)])
def test_random_models_have_the_same_solutions_and_optima(models, thorough):
    for seed in range(models * (20 if thorough else 1)):
        rng = random.Random(seed)
        model = cp.Model(random_condition(rng, 3))
        assert listed(model, "backtrack") == brute_force(model), seed
        model.objective(objective := random_term(rng, 3), minimize=seed % 2)
        costs = []
        for _ in assignments(model):
            try:
                costs += [objective.value()] * argval(model.constraints[0])
            except IncompleteFunctionError:
                continue
        best = (min if seed % 2 else max)(costs, default=None)
        assert u.solve(u.from_cpmpy(model), solver="backtrack").objective == best, seed


def test_a_zero_divisor_falsifies_only_the_nearest_condition():
    model = cp.Model(cp.max(PARTIAL == 1, p) == 0)
    assert listed(model, "backtrack") == [(0, 0), (1, 0)]
    assert model.solveAll() == 2


def test_division_is_exact_on_large_numbers():
    x = cp.intvar(-(10**30) - 1, -(10**30) - 1, name="x")
    assert u.solve(u.from_cpmpy(cp.Model(minimize=x // 10))).objective == -(10**29)


def test_arrays_keep_their_layout():
    x, y = cp.intvar(0, 9, shape=(2, 3), name="x"), cp.boolvar(shape=3, name="y")
    lone, far = cp.intvar(4, 4), cp.intvar(1, 1, name="far[99999999]")
    grid = np.arange(6).reshape(2, 3)
    model = u.from_cpmpy(cp.Model([[x.T == grid.T, [y[2], ~y[0]]], np.True_], lone > far))
    solution = u.solve(model).solution
    assert dict(solution) == {"x": grid.tolist(), "y": [0, None, 1], lone.name: 4, far.name: 1}
    assert u.count(model) == 1
    assert u.count(model.restricted(model["x"][1, 0] != 3)) == 0


def test_a_name_that_is_both_an_array_and_not_stays_as_it_is():
    names = "x", "x[0]", "y[0]", "y[0,0]", "z[1]", "z[01]"
    model = u.from_cpmpy(cp.Model([cp.boolvar(name=name) for name in names]))
    assert dict(u.solve(model).solution) == dict.fromkeys(names, 1)


def test_two_variables_with_one_name_are_one():
    model = cp.Model(cp.intvar(0, 3, name="x") > 0, cp.intvar(0, 3, name="x") < 3)
    assert u.count(u.from_cpmpy(model)) == 2


def test_descriptions_are_labels():
    high, low = a > 1, a < 0
    high.set_description("high")
    low.set_description("low")
    assert [rule.label for rule in u.from_cpmpy(cp.Model(high, low, p)).rules] == [
        "high",
        "low",
        None,
    ]


def test_deep_and_shared_expressions_are_walked_once():
    term = b
    for _ in range(3 * sys.getrecursionlimit()):
        term = cp.max(term, term)
    assert u.count(u.from_cpmpy(cp.Model(term >= 1)), solver="exhaustive") == 2


class Composite(globalconstraints.GlobalConstraint):
    def __init__(self, x):
        super().__init__("composite", (x,))

    def decompose(self):
        i, j = cp.intvar(2, 6, shape=2)
        return [i * j == self.args[0]], []


class Half(globalfunctions.GlobalFunction):
    def decompose(self):
        half, odd = cp.intvar(0, 6), cp.boolvar()
        return half, [self.args[0] == 2 * half + odd]


class Unexplained(cp.AllDifferent):
    def decompose(self):
        raise NotImplementedError


def test_the_variables_of_a_decomposition_neither_count_nor_show():
    x = cp.intvar(0, 12, name="x")
    model = u.from_cpmpy(cp.Model(Composite(x), ~(Half("half", (x,)) == 4)))
    assert sorted(map(dict, u.solutions(model)), key=str) == [{"x": x} for x in (10, 12, 4, 6)]
    assert u.count(model) == 4


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (cp.Model(p, cp.DirectConstraint("AddCircuit", (a,))), "2: DirectConstraint 'AddCircuit'"),
        (cp.Model(Unexplained(a, b)), "Unexplained cannot be translated"),
        (cp.Model(Half("half", (PARTIAL,)) == 1), "operand of Half may be undefined"),
        (cp.Model(minimize=Operator("wsum", [[0.5], [a]])), "objective: the float 0.5"),
        (cp.Model(a < np.float64(1.5)), "the float 1.5"),
        (cp.Model(a > 0, cp.intvar(0, 9, name="a") > 0), "both named a"),
        (cp.Model(cp.Regular([a], [*MOVES, ("s", 0, "s")], "s", ["t"])), "deterministic"),
        (cp.Model(3), "needs a condition"),
        ([a > 0], "not a list"),
    ],
)
def test_what_cannot_be_translated_is_refused_by_name(model, message):
    with pytest.raises(u.ModelError, match=message):
        u.from_cpmpy(model)


def test_without_cpmpy_the_message_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "cpmpy", None)
    for job in lambda: u.from_cpmpy(None), lambda: u.load("any.cnf"):
        with pytest.raises(u.ModelError, match=r"needs cpmpy: .*\[cpmpy\] extra"):
            job()

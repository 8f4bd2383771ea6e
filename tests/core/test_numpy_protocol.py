import operator

import numpy as np
import pytest

import unriddle as u

WEIGHTS = np.array([3, -1, 2])


SQUARE = np.arange(9).reshape(3, 3)


@pytest.mark.parametrize(
    "formula",
    [
        *(lambda x: np.all(x > 0), lambda x: np.any(x > 1), lambda x: (x > 0).all()),
        *(lambda x: np.all(SQUARE - 2 * x > 0, axis=0), lambda x: np.equal(SQUARE, x).any(axis=1)),
        *(lambda x: np.abs(x - 1), lambda x: np.abs(x[0] - 1), np.square),
        *(lambda x: WEIGHTS @ x, lambda x: x @ [3, -1, 2], lambda x: x @ x),
        *(lambda x: SQUARE @ x, lambda x: x @ SQUARE, lambda x: SQUARE @ (SQUARE * x)),
        *(lambda x: np.dot(WEIGHTS, x), np.sum, lambda x: np.mod(WEIGHTS, x + 1)),
        *(lambda x: np.subtract(WEIGHTS, x), lambda x: np.less(x, WEIGHTS)),
        lambda x: operator.lt(WEIGHTS, x[0]),
        *(lambda x: np.logical_and(x > 0, WEIGHTS > 0), lambda x: np.logical_not(x > 0)),
        lambda x: np.concatenate([x, x[::-1]]).tolist(),
        lambda x: np.array([x[0], x[2]]).sum(),
        *(np.max, np.min, np.amax, np.prod, lambda x: x[:0].prod(), lambda x: (x > 0).prod()),
        *(lambda x: (SQUARE * x).flatten(), lambda x: (SQUARE * x).T.flatten()),
    ],
)  # fmt: skip
def test_numpy_functions_mean_what_they_do_on_numbers(m, x, formula):
    for solution in u.solutions(m):
        assert solution[formula(x)] == np.array(formula(np.array(solution[x]))).tolist()


@pytest.mark.parametrize("name", ["sum", "prod", "min", "max", "all", "any"])
@pytest.mark.parametrize("axis", [None, 0, 1, -1, np.int64(2), (0, 2), (2, 1, 0), ()])
def test_an_array_is_reduced_along_axes_as_numpys_is(m, x, name, axis):
    def formula(xs):
        cube = np.arange(-5, 7).reshape(2, 2, 3) + xs
        return getattr(np, name)(cube > 0 if name in ("all", "any") else cube, axis=axis)

    m.add(x == [2, 0, 1])
    assert u.solve(m).solution[formula(x)] == formula(np.array([2, 0, 1])).tolist()


def test_an_empty_axis_is_reduced_to_the_identity(m):
    empty = m.int_array("empty", (0, 2), 0, 1)
    solution = u.solve(m).solution
    assert solution[[empty.sum(axis=0), empty.prod(axis=0)]] == [[0, 0], [1, 1]]
    assert empty.max(axis=1).shape == (0,)


@pytest.mark.parametrize(
    ("formula", "advice"),
    [
        (lambda x: SQUARE[0, x[0]], r"element\(costs\[0\], x\)"),
        (lambda x: WEIGHTS[x[0]], "element"),
        (lambda x: WEIGHTS[x], "element"),
        (lambda x: np.max(x, keepdims=True), "leave out keepdims="),
        (lambda x: np.sum(x, out=WEIGHTS), "leave out out="),
        (lambda x: np.prod(x, dtype=np.int8), "leave out dtype="),
        (lambda x: np.min(x, initial=0), "leave out initial="),
        (lambda x: x.sum(axis=1), "out of bounds"),
        (lambda x: x[:0].max(), "has no maximum"),
        (lambda x: np.minimum(x, 1), r"minimum\(\[a, b\]\)"),
        (np.sqrt, "sqrt cannot"),
        (np.all, "compare it"),
        (lambda x: WEIGHTS / x, "//"),
        (lambda x: WEIGHTS[:2] @ x, "shapes"),
        (lambda x: np.add(WEIGHTS, x, out=WEIGHTS), r"a = a \+ x"),
    ],
)
def test_what_numpy_cannot_do_gets_advice(x, formula, advice):
    with pytest.raises(u.ModelError, match=advice):
        formula(x)


@pytest.mark.parametrize("sign", ["add", "sub", "mul", "floordiv", "mod", "lt", "ge", "eq", "ne"])
def test_a_numpy_number_on_the_left_is_a_number(x, sign):
    apply = getattr(operator, sign)
    for ours in x[0] + 1, x + 1:
        assert repr(apply(np.int64(2), ours)) == repr(apply(2, ours))

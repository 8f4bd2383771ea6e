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
    ],
)  # fmt: skip
def test_numpy_functions_mean_what_they_do_on_numbers(m, x, formula):
    for solution in u.solutions(m):
        assert solution[formula(x)] == np.array(formula(np.array(solution[x]))).tolist()


@pytest.mark.parametrize(
    ("formula", "advice"),
    [
        (lambda x: SQUARE[0, x[0]], r"element\(costs\[0\], x\)"),
        (lambda x: WEIGHTS[x[0]], "element"),
        (lambda x: WEIGHTS[x], "element"),
        (np.max, r"maximum\(xs\)"),
        (lambda x: np.minimum(x, 1), r"minimum\(\[a, b\]\)"),
        (np.prod, "math.prod"),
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

"""Methods that NumPy's arrays and Python's integers have."""

import re
from fractions import Fraction

import numpy as np
import pytest

import unriddle as u


def test_an_array_has_ravel_and_an_exact_mean():
    model = u.Model()
    x = model.int_array("x", (2, 2), 0, 9)
    model.add(x.ravel() == [1, 2, 4, 4])
    solution = u.solve(model).solution
    assert solution[x.mean()] == solution[np.mean(x)] == Fraction(11, 4)
    assert solution[x.mean(axis=0)] == [Fraction(5, 2), 3]


@pytest.mark.parametrize("method", ["bit_count", "bit_length"])
def test_the_advice_for_an_integers_method_gives_its_value(method):
    model = u.Model()
    x = model.int_var("x", 0, 9)
    with pytest.raises(u.ModelError) as caught:
        getattr(x, method)()
    advice = re.search("Write (.*) for x\\.", str(caught.value))[1]
    term = eval(advice, {"x": x, "bit_and": u.bit_and})
    found = {solution[x]: solution[term] for solution in u.solutions(model)}
    assert found == {n: getattr(n, method)() for n in range(10)}

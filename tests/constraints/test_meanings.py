import pytest

import unriddle as u
from unriddle.constraints.base import EXAMPLES
from unriddle.core.evaluator import Program
from unriddle.search.decomposition_faults import decomposition_fault


@pytest.mark.parametrize(("function", "arguments", "value"), EXAMPLES)
def test_meaning_and_decomposition_match_the_examples(function, arguments, value):
    node = function(*arguments)
    assert Program([node], []).evaluate([]) == [value]
    assert decomposition_fault(node, [()]) is None


def test_a_predicate_that_raises_is_the_models_fault():
    model = u.Model()
    model.add(u.predicate(lambda v: {0: True}[v], model.int_var("x", 0, 1)))
    for ask in u.count, u.check:
        with pytest.raises(u.ModelError, match=r"\(1\) raised KeyError"):
            ask(model)


@pytest.mark.parametrize(
    ("methods", "advice"),
    [
        ({}, "a method meaning"),
        ({"meaning": lambda self, values: None}, "return True or False"),
        ({"meaning": lambda self, values: values[9]}, "raised IndexError"),
        (
            {"meaning": lambda self, values: True, "decompose": lambda self: self.args[0] + 1},
            "is a number",
        ),
        (
            {"meaning": lambda self, values: True, "__init__": lambda self, xs: None},
            "must call super",
        ),
    ],
)
def test_a_slip_in_a_users_constraint_is_named(model, methods, advice):
    with pytest.raises(u.ModelError, match=advice):
        model.add(type("Mine", (u.Constraint,), methods)(model["grid"]))
        u.count(model)

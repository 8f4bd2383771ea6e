"""The fuzzer and the tests of propagators put variables into each constraint's examples."""

import pytest

import unriddle as u
from unriddle.constraints.base import EXAMPLES
from unriddle.fuzzing.examples import with_terms_replaced

FUNCTIONS = {function.__name__: function for function, _, _ in EXAMPLES}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_some_example_of_each_function_is_given_variables(name):
    function, model = FUNCTIONS[name], u.Model()

    def variable(near):
        label = f"x{len(model.variables)}"
        return model.bool_var(label) if isinstance(near, bool) else model.int_var(label, 0, 3)

    cases = [arguments for each, arguments, _ in EXAMPLES if each is function]
    made = [function(*with_terms_replaced(function, each, variable)) for each in cases]
    assert any(map(u.variables_in, made))

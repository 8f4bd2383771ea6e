"""What the author of a back end needs in order to work from a model as written."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..core.evaluator import Program
from ..core.expressions import Expr, Variable, as_term
from ..core.walks import scope


def variables_in(expression: Expr) -> list[Variable]:
    """The variables that an expression mentions, each once, in order of first appearance.

    Args:
        expression: Any term or condition.

    >>> from unriddle import Model, variables_in
    >>> x, y, z = Model().int_array("v", 3, 0, 9)
    >>> variables_in(z * x > z)
    [v[2], v[0]]
    """
    return scope(as_term(expression))


def evaluator(
    expression: Expr, variables: Sequence[Variable]
) -> Callable[[Sequence[int]], int | None]:
    """A function from some variables' values to an expression's; to None where it is undefined.

    Args:
        expression: Any term, or a condition, whose value is 1 or 0.
        variables: Those whose values the function takes, in order. They include the expression's.

    >>> from unriddle import Model, evaluator
    >>> x, y = Model().int_array("v", 2, 0, 9)
    >>> quotient = evaluator(x // y, [x, y])
    >>> quotient([7, 2]), quotient([7, 0])
    (3, None)
    """
    program = Program([as_term(expression)], variables)
    return lambda values: program.evaluate(values)[0]

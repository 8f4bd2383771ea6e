"""What the author of a back end needs in order to work from a model as written."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from .evaluator import Program
from .expressions import Expr, Variable
from .walks import scope


def variables_in(expression: Expr) -> list[Variable]:
    """The variables that an expression mentions, each once."""
    return scope(expression)


def evaluator(
    expression: Expr, variables: Sequence[Variable]
) -> Callable[[Sequence[int]], int | None]:
    """A function from these variables' values to the expression's; None where it is undefined."""
    program = Program([expression], variables)
    return lambda values: program.evaluate(values)[0]

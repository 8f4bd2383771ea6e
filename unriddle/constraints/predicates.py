"""Any Python function as a condition."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ..core.arrays import Array
from ..core.bindings import Bindings
from ..core.codes import names_in
from ..core.enumerations import Comparable, Comparables, Enumerated
from ..core.operands import leaves_of
from ..core.types import Condition
from ..runtime.errors import ModelError
from .base import Constraint, called, examples


class Predicate(Constraint, parameters=["test", "dimensions", "names"]):
    #: If any operand has named values, what each one's codes stand for.
    names: list[dict[int, Any]] | None = None

    def __init__(self, test: Callable[..., object], operands: Sequence[Any]) -> None:
        self.test, self._bindings = test, Bindings(test)
        self.shapes = [Array.of(_coded(operand)) for operand in operands]
        super().__init__([item for shape in self.shapes for item in shape.items])
        if names_in(self.args):
            self.names = [names_in([item]) for item in self.args]

    @property
    def dimensions(self) -> list[tuple[int, ...]]:
        return [operand.shape for operand in self.shapes]

    def meaning(self, values: Sequence[int]) -> bool:
        if self.names:
            values = [names.get(v, v) for names, v in zip(self.names, values, strict=True)]
        arguments: list[Any] = []
        start = 0
        for shape in self.shapes:
            part = values[start : (start := start + shape.size)]
            arguments.append(shape.nested(part) if shape.ndim else part[0])
        return called(f"the predicate {self._name}", self.test, *arguments)

    def _runs_users_code(self) -> bool:
        return True

    def spell(self, args: Sequence[str]) -> str:
        return f"predicate({', '.join([self._name, *args])})"

    @property
    def _name(self) -> str:
        return getattr(self.test, "__name__", "function")


def runs_users_code(node: object) -> bool:
    """Whether it is a predicate, or a constraint whose class is not ours."""
    return isinstance(node, Constraint) and node._runs_users_code()


def _coded(operand: Any) -> Any:
    if hasattr(operand, "__next__"):
        operand = leaves_of(operand, "predicate")
    if isinstance(operand, list | tuple):
        return [_coded(each) for each in operand]
    return operand.codes if isinstance(operand, Enumerated) else operand


@examples(
    ((lambda a, b: a % b == 0, 2, 1), True),
    ((lambda xs: xs == sorted(xs), [1, 2]), True),
    ((lambda: True,), True),
    ((lambda a, b: a % b == 0, 1, 0), False),
)
def predicate(test: Callable[..., object], *xs: Comparable | Comparables) -> Condition:
    """The condition that a Python function returns true for the terms' values.

    The function may be called even on values that another constraint rules out. If it raises any
    exception but for dividing by zero, or returns text, a list or anything else but a truth value
    or a number, you get a ModelError.

    `learn`, `cpsat`, `sat`, `gecode` and `cpmpy` turn it into a table of values. They decline if
    that would need over 1,000,000 rows.

    Args:
        test: It must accept every value that the terms can take. Dividing by zero counts as false.
        xs: Its arguments. An array or a list among them reaches it as a list of values.

    >>> from unriddle import Model, predicate, solve
    >>> model = Model()
    >>> n = model.int_var("n", 12, 25)
    >>> model.add(predicate(lambda v: str(v * v) == str(v * v)[::-1], n))
    >>> solve(model).solution[n * n]
    484
    """
    if not callable(test):
        raise ModelError("predicate takes a function first: write predicate(fn, x, y)")
    return Predicate(test, xs)

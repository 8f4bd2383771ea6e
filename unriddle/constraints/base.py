"""What every global constraint is built on."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Self, TypeVar

from ..core.arrays import as_terms
from ..core.errors import ModelError
from ..core.expressions import Condition, Term, as_term

F = TypeVar("F", bound=Callable[..., Any])

EXAMPLES: list[tuple[Callable[..., Any], tuple[Any, ...], int]] = []


class Constraint(Condition):
    """A condition on a list of terms. Subclass it to define a constraint of your own.

    Give it `meaning(values)`, on plain integers. If it also has `decompose()`, which states the
    same condition on `self.args` with built-in constraints, back ends can reason about it.
    `violated(values)` may say when the values known so far, the rest being None, rule it out.
    """

    def __init__(self, args: Iterable[Term]) -> None:
        super().__init__(as_terms(args, self.function or type(self).__name__))

    def with_args(self, args: Iterable[Term]) -> Self:
        return super().with_args(map(as_term, args))

    @property
    def ordinary(self) -> bool:
        """Whether solvers' own versions of it agree with ours here; if not, it is decomposed."""
        return bool(self.args)


def examples(*cases: tuple[tuple[Any, ...], int]) -> Callable[[F], F]:
    """Record (arguments, value) pairs for a function. The tests find and vary them."""

    def record(function: F) -> F:
        EXAMPLES.extend((function, arguments, value) for arguments, value in cases)
        return function

    return record


def same_length(place: str, **lists: Sequence[object]) -> None:
    if len({len(items) for items in lists.values()}) > 1:
        sizes = ", ".join(f"{len(items)} {name}" for name, items in lists.items())
        raise ModelError(f"{place} got {sizes}: give the same number of each")


def listed(args: Sequence[str]) -> str:
    return f"[{', '.join(args)}]"

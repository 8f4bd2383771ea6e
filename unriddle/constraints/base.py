"""What every global constraint is built on."""

from __future__ import annotations

import functools
import inspect
import re
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from numbers import Number
from typing import Any, ClassVar, NoReturn, Self, TypeVar, cast

from ..core.arrays import Array, as_terms, flattened
from ..core.errors import ModelError, PredicateError, warn
from ..core.expressions import And, Condition, Expr, Term, as_condition, as_term

F = TypeVar("F", bound=Callable[..., Any])

EXAMPLES: list[tuple[Callable[..., Any], tuple[Any, ...], int]] = []


class Constraint(Condition):
    """A condition on a list of terms. Subclass it to define a constraint of your own.

    Give it `meaning(values)`, on plain integers. If it also has `decompose()`, which states the
    same condition on `self.args` with built-in constraints, back ends can reason about it.
    `violated(values)` may say when the values known so far, the rest being None, rule it out.
    """

    #: Whether it compares its terms with each other, as Python would compare whole tuples.
    _compares_terms: ClassVar[bool] = False

    def __init__(self, args: Iterable[Term]) -> None:
        if type(self).meaning is Condition.meaning:
            raise ModelError(f"give {type(self).__name__} a method meaning(self, values)")
        name = self.function or type(self).__name__
        super().__init__(as_terms(args, name, compared=self._compares_terms))

    def __init_subclass__(cls) -> None:
        """Users' own methods are watched, since a slip in one would look like an answer."""
        for name, watched in [
            ("meaning", _watched_meaning),
            ("violated", _watched_violation),
            ("decompose", _watched_decomposition),
        ]:
            if name in vars(cls) and not cls.__module__.startswith("unriddle."):
                setattr(cls, name, watched(vars(cls)[name]))

    def __getattr__(self, name: str) -> NoReturn:
        if name in Expr.__slots__:
            raise ModelError(f"{type(self).__name__}.__init__ must call super().__init__(terms)")
        raise AttributeError(name)

    def with_args(self, args: Iterable[Term]) -> Self:
        return super().with_args(map(as_term, args))

    @property
    def ordinary(self) -> bool:
        """Whether solvers' own versions of it agree with ours here; if not, it is decomposed."""
        return bool(self.args)


def called(label: str, test: Callable[..., object], *arguments: Any) -> bool:
    """What a user's test says. A zero divisor is undefined, and so false, as it is everywhere."""
    try:
        verdict = test(*arguments)
    except ZeroDivisionError:
        return False
    except Exception as error:
        raise PredicateError(
            f"{label}({', '.join(map(repr, arguments))}) raised {error!r}: "
            "it must take every value in its variables' ranges"
        ) from error
    return verdict if type(verdict) is bool else _truth(label, verdict)


def _truth(label: str, verdict: Any) -> bool:
    """Python finds nearly everything true, so an answer that is no truth value is a slip."""
    if isinstance(verdict, Number | re.Match) or getattr(verdict, "ndim", None) == 0:
        return bool(verdict)
    always_true = callable(verdict) or isinstance(verdict, Iterator | Awaitable)
    if verdict is None or always_true or isinstance(verdict, Expr) or _is_array(verdict):
        several = isinstance(verdict, Iterable) and not isinstance(verdict, Expr)
        advice = "all(...) or any(...)" if several else "True or False"
        raise PredicateError(
            f"{label} returned {verdict!r}: return {advice}, from the values that it is given"
        )
    warn(
        f"{label} returned a {type(verdict).__name__}, which is true unless it is empty: "
        "return True or False, with all(...) or any(...) for several conditions"
    )
    return bool(verdict)


def _is_array(value: Any) -> bool:
    return isinstance(value, Array) or (hasattr(value, "ndim") and value.size != 1)


def _watched_meaning(meaning: Callable[..., Any]) -> Callable[..., Any]:
    return lambda self, values: called(
        f"{type(self).__name__}.meaning", functools.partial(meaning, self), values
    )


def _watched_violation(violated: Callable[..., Any]) -> Callable[..., Any]:
    def watched(self: Constraint, values: Sequence[int | None]) -> bool:
        verdict = violated(self, values)
        if verdict is None or type(verdict) is bool:
            return bool(verdict)
        return _truth(f"{type(self).__name__}.violated", verdict)

    return watched


def _watched_decomposition(decompose: Callable[..., Any]) -> Callable[..., Any]:
    def watched(self: Constraint) -> Expr | None:
        if (parts := decompose(self)) is None:
            return None
        return And(
            as_condition(part, f"{type(self).__name__}.decompose") for part in flattened([parts])
        )

    return watched


def examples(*cases: tuple[tuple[Any, ...], int]) -> Callable[[F], F]:
    """Record (arguments, value) pairs for a function. The tests find and vary them."""

    def record(function: F) -> F:
        @functools.wraps(function)
        def advised(*args: Any, **kwargs: Any) -> Any:
            if len(args) > len(names) and not function.__code__.co_flags & inspect.CO_VARARGS:
                raise ModelError(
                    f"write {function.__name__}({', '.join(names)}), with several terms in one list"
                )
            return function(*args, **kwargs)

        names = list(inspect.signature(function).parameters)
        EXAMPLES.extend((function, arguments, value) for arguments, value in cases)
        return cast(F, advised)

    return record


def same_length(place: str, **lists: Sequence[object]) -> None:
    if len({len(items) for items in lists.values()}) > 1:
        sizes = ", ".join(f"{len(items)} {name}" for name, items in lists.items())
        raise ModelError(f"{place} got {sizes}: give the same number of each")


def listed(args: Sequence[str]) -> str:
    return f"[{', '.join(args)}]"

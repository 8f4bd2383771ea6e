"""What every global constraint is built on."""

from __future__ import annotations

import functools
import inspect
import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from numbers import Number
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, cast

from ..core.arrays import Array
from ..core.bindings import Bindings, CallsLater
from ..core.conditions import Indicator
from ..core.decomposition import Decomposition, conjunction
from ..core.errors import PredicateError
from ..core.expressions import Condition, Expr, Term, Variable
from ..core.numbers import spelt
from ..core.operands import as_terms
from ..core.shapes import frozen
from ..core.types import Terms
from ..core.walks import AUXILIARY, postorder
from ..runtime.errors import ModelError
from ..runtime.host import raise_if_from_host

F = TypeVar("F", bound=Callable[..., Any])

EXAMPLES: list[tuple[Callable[..., Any], tuple[Any, ...], int]] = []


class Constraint(Condition, CallsLater):
    """A condition on terms, its operands. Subclass it to define a constraint of your own.

    Give it `meaning(values)`, on plain integers. If it also has `decompose()`, which states the
    same condition on `self.args` with built-in constraints, back ends can reason about it. The
    two are tested against each other before any search relies on that.
    `violated(values)` may say when the values known so far, the rest being None, rule it out.

    In the class statement, `parameters=` names every attribute that its meaning depends on. Two
    with equal parameters and the same operands are then translated only once. One that has any
    other attribute, or no `parameters=`, is equal only to itself.

    Args:
        args: A list of operands.
        more: Further lists, or single terms. `self.args` has them all in a row, and
            `self.grouped(values)` takes them apart again.

    If `decompose` or `violated` differs from `meaning`, you get a ModelError with the values, or
    from `check` a disagreement. What is tried depends on the job:

    - A search or an export tries every combination of its variables' values, if there are at most
      20,000, and otherwise a sample of 2,000. That can miss a slip which shows on few values. A
      model's unlike constraints share these numbers.
    - A proof tries every combination. With over 1,000,000 it is declined: add what `decompose`
      returns to the model instead.
    - `exhaustive` and `python-constraint` try none, since they use only `meaning`.

    >>> from unriddle import Model, count
    >>> class Apart(Constraint, parameters=["gap"]):
    ...     def __init__(self, a, b, gap):
    ...         super().__init__([a, b])
    ...         self.gap = gap
    ...     def meaning(self, values):
    ...         return abs(values[0] - values[1]) >= self.gap
    >>> model = Model()
    >>> x, y = model.int_var("x", 0, 2), model.int_var("y", 0, 2)
    >>> model.add(apart := Apart(x, y, gap=2))
    >>> apart, count(model)
    (Apart([x, y], gap=2), 2)
    """

    # An attribute of a user's with one of these names must not reach the compiled node's own.
    total, lo, hi = True, 0, 1

    _parameter_names: ClassVar[tuple[str, ...] | None] = None
    #: With several groups of operands, the length of each; None for a single term.
    _groups: tuple[int | None, ...] = ()

    def __init__(self, args: Terms, *more: Term | Terms) -> None:
        if type(self).meaning is Condition.meaning:
            raise ModelError(f"give {type(self).__name__} a method meaning(self, values)")
        name = self.function or type(self).__name__
        terms = as_terms(args, name)
        if more:
            self._groups = (len(terms),)
        for group in more:
            single = isinstance(group, Expr) or not isinstance(group, Iterable)
            terms += (added := as_terms([group] if single else group, name))
            self._groups += (None if single else len(added),)
        super().__init__(terms)
        if is_users(self):
            _note_bindings(self)

    if TYPE_CHECKING:  # Whether a class has one of its own is how we know that it decomposes.

        def decompose(self) -> Term | Terms | Decomposition | None: ...

    def __init_subclass__(cls, parameters: Iterable[str] | None = None) -> None:
        # It is never inherited, since a subclass may depend on more.
        names = [parameters] if isinstance(parameters, str) else parameters
        cls._parameter_names = None if names is None else tuple(names)
        # Users' own methods are watched, since a slip in one would look like an answer.
        for name, watched in [
            ("__init__", _watched_constructor),
            ("meaning", _watched_meaning),
            ("violated", _watched_violation),
            ("decompose", _watched_decomposition),
        ]:
            if name in vars(cls) and not cls.__module__.startswith("unriddle."):
                setattr(cls, name, watched(vars(cls)[name]))

    def grouped(self, items: Sequence[object]) -> list[Any]:
        """`items`, which has one for each operand, in the groups that the constructor was given."""
        groups, start = [], 0
        for length in self._groups or [len(items)]:
            end = start + (1 if length is None else length)
            groups.append(items[start] if length is None else items[start:end])
            start = end
        return groups

    def _as_operand(self) -> Expr:
        lo, hi = self.lo, self.hi
        is_plain = type(lo) is type(hi) is int and (lo, hi) == (0, 1) and self.total is True
        return self if is_plain else Indicator((self,))

    def _parameters(self) -> Hashable:
        if not declares_its_shape(self):
            return None
        return self._groups, *[frozen(value) for value in declared_parameters(self).values()]

    def spell(self, args: Sequence[str]) -> str:
        groups = Constraint.grouped(self, args) if len(args) == len(self.args) else [args]
        parts = [group if isinstance(group, str) else listed(group) for group in groups]
        parts += [f"{name}={spelt(value)}" for name, value in declared_parameters(self).items()]
        return f"{self.function or type(self).__name__}({', '.join(parts)})"

    @property
    def ordinary(self) -> bool:
        """Whether solvers' own versions of it agree with ours here; if not, it is decomposed."""
        return bool(self.args)


def is_users(node: object) -> bool:
    """Whether it is a constraint whose class is not ours."""
    return isinstance(node, Constraint) and not type(node).__module__.startswith("unriddle.")


def own_attributes(node: Constraint) -> dict[str, Any]:
    """Those that its class has given it, in its dict or in slots."""
    attributes, slots = node.__getstate__()
    every = {**(attributes or {}), **slots}
    ours = {"args": node.args, "_groups": node._groups, "lo": 0, "hi": 1, "total": True}
    every.pop("_bindings", None)
    return {name: value for name, value in every.items() if value is not ours.get(name, ours)}


def declares_its_shape(node: Constraint) -> bool:
    """A user's class may have left an attribute out of `parameters=`, so it is checked."""
    if node._parameter_names is None or not is_users(node):
        return node._parameter_names is not None
    return declared_parameters(node).keys() >= own_attributes(node).keys()


def declared_parameters(node: Constraint) -> dict[str, Any]:
    try:
        return {name: getattr(node, name) for name in node._parameter_names or ()}
    except AttributeError as error:
        raise ModelError(
            f"{type(node).__name__} declares the parameter {error.name}: set it in __init__"
        ) from None


def called(label: str, test: Callable[..., object], *arguments: Any) -> bool:
    """What a user's test says. A zero divisor is undefined, and so false, as it is everywhere."""
    try:
        verdict = test(*arguments)
    except ZeroDivisionError:
        return False
    except Exception as error:
        raise_if_from_host(error)
        raise PredicateError(
            f"{label}({', '.join(map(repr, arguments))}) raised {error!r}: "
            "it must take every value in its variables' ranges"
        ) from error
    return verdict if type(verdict) is bool else _truth(label, verdict)


def _truth(label: str, verdict: Any) -> bool:
    """Python finds nearly everything true, so an answer that is no truth value is a slip."""
    is_array = hasattr(verdict, "ndim") and not isinstance(verdict, Array)
    if isinstance(verdict, Number | re.Match) or (is_array and verdict.size == 1):
        return bool(verdict)
    several = isinstance(verdict, Iterable) and not isinstance(verdict, Expr | str)
    raise PredicateError(
        f"{label} returned {verdict!r}: return True or False, from the values that it is given"
        + ", with all(...) or any(...) for several conditions" * several
    )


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
    def watched(self: Constraint) -> Expr | Decomposition | None:
        if (parts := decompose(self)) is None:
            return None
        place, operands = f"{type(self).__name__}.decompose", {id(arg) for arg in self.args}

        def auxiliaries(root: Expr) -> set[int]:
            nodes = postorder([root], lambda node: () if id(node) in operands else node.args)
            return {id(n) for n in nodes if isinstance(n, Variable) and n.index == AUXILIARY}

        whole = parts if isinstance(parts, Decomposition) else None
        condition = whole.condition if whole else conjunction(parts, place)
        if auxiliaries(condition) - operands - (auxiliaries(whole.definitions) if whole else set()):
            raise ModelError(
                f"{place} has an auxiliary variable that nothing defines: "
                "return Decomposition(condition, definitions=[...])"
            )
        return whole or condition

    return watched


def _watched_constructor(constructor: Callable[..., None]) -> Callable[..., None]:
    @functools.wraps(constructor)
    def watched(self: Constraint, /, *args: Any, **kwargs: Any) -> None:
        constructor(self, *args, **kwargs)
        if type(self).__init__ is watched and not hasattr(self, "args"):
            raise ModelError(f"{type(self).__name__}.__init__ must call super().__init__(terms)")
        if type(self).__init__ is watched and any(map(callable, vars(self).values())):
            _note_bindings(self)

    return watched


def _note_bindings(node: Constraint) -> None:
    kind = type(node)
    node._bindings = Bindings(kind.meaning, kind.decompose, kind.violated, *vars(node).values())


class Refutable(Constraint):
    """One whose `violated` misses nothing once every value is known, and so gives its meaning."""

    def meaning(self, values: Sequence[int]) -> bool:
        return not self.violated(values)


def examples(*cases: tuple[tuple[Any, ...], int]) -> Callable[[F], F]:
    """Record (arguments, value) pairs for a function. The tests find and vary them.

    Arguments that are passed by name come last, in the order of their parameters.
    """

    def record(function: F) -> F:
        @functools.wraps(function)
        def advised(*args: Any, **kwargs: Any) -> Any:
            if len(args) > code.co_argcount and not has_varargs:
                shown = ", ".join(names[: code.co_argcount])
                raise ModelError(
                    f"write {function.__name__}({shown}), with several terms in one list"
                    + "".join(f", and {name}= by name" for name in names[code.co_argcount :])
                )
            return function(*args, **kwargs)

        @functools.wraps(function)
        def by_position(*args: Any) -> Any:
            return (
                function(*args) if has_varargs else function(**dict(zip(names, args, strict=False)))
            )

        names, code = list(inspect.signature(function).parameters), function.__code__
        has_varargs = code.co_flags & inspect.CO_VARARGS
        EXAMPLES.extend((by_position, arguments, value) for arguments, value in cases)
        return cast(F, advised)

    return record


def same_length(place: str, **lists: Sequence[object]) -> None:
    if len({len(items) for items in lists.values()}) > 1:
        sizes = ", ".join(f"{len(items)} {name}" for name, items in lists.items())
        raise ModelError(f"{place} got {sizes}: give the same number of each")


def listed(args: Sequence[str]) -> str:
    return f"[{', '.join(args)}]"

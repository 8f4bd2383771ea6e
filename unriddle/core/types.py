"""The types that public signatures use for terms, conditions and collections of them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from ..runtime.errors import ModelError
from . import expressions
from .expressions import Expr, Term, Variable
from .protocols import NumpyScalar

# A Boolean variable, or a choice among conditions, stands wherever a condition does, but is no
# node of that class. A type checker is told that it is, and `isinstance` is made to agree.
# Compiled code checks the class itself, so it must hold such a value as an Expr.
if TYPE_CHECKING:
    import typing

    import typing_extensions

    from .expressions import Condition as Condition

    class BoolVariable(Variable, Condition):
        """A variable that is a condition too."""

    # Before Python 3.13, only a type checker knows of defaults.
    Row = typing_extensions.TypeVar("Row", default=typing.Any, covariant=True)
    Node = typing_extensions.TypeVar("Node", default=typing.Any)
else:
    BoolVariable = expressions.BoolVariable
    Row, Node = TypeVar("Row", covariant=True), TypeVar("Node")

    class _AnyBoolean(type):
        def __instancecheck__(cls, value: object) -> bool:
            return isinstance(value, Expr) and value.boolean

        def __subclasscheck__(cls, kind: type) -> bool:
            return issubclass(kind, expressions.Condition | BoolVariable | expressions.Truth)

    class Condition(expressions.Condition, metaclass=_AnyBoolean):
        """An expression that is true or false, such as a comparison or a Boolean variable.

        `&`, `|`, `^` and `~` combine conditions. In arithmetic, one is 1 or 0.

        >>> from unriddle import Condition, Model, count
        >>> def just_one(a: Condition, b: Condition) -> Condition:
        ...     return a ^ b
        >>> model = Model()
        >>> x, lit = model.int_var("x", 1, 3), model.bool_var("lit")
        >>> model.add(just_one(lit, x > 1))
        >>> count(model), [isinstance(each, Condition) for each in (lit, x > 1, x)]
        (3, [True, True, False])
        """

        def __init_subclass__(cls, **options: object) -> None:
            raise ModelError(f"to define a condition, write class {cls.__name__}(Constraint)")


Leaf = TypeVar("Leaf")
#: Lists, arrays and generators, within one another. The depth is bounded, or text would qualify.
Nested: TypeAlias = Iterable[Leaf | Iterable[Leaf | Iterable[Leaf | Iterable[Leaf]]]]
#: A condition, or a plain truth value.
Proposition: TypeAlias = Condition | bool | NumpyScalar[bool]
#: A list, an array or a generator of terms. They may be nested.
Terms: TypeAlias = Nested[Term]
#: The same, of conditions.
Conditions: TypeAlias = Nested[Proposition]

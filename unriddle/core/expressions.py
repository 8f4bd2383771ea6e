"""The base of every expression, with its operators; and the leaves: constants and variables.

A node holds its operands (`args`), bounds on its value (`lo`, `hi`), whether it is defined for
every assignment (`total`), and its meaning on plain integers. Nodes are immutable and cannot be
hashed, so tables of them are keyed by `id`. A model has millions, so this module is compiled.
"""

# mypy: disable-error-code="no-any-return"

from __future__ import annotations

import copy
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, ClassVar, Final, Never, TypeAlias, cast, final

from mypy_extensions import mypyc_attr

from ..runtime.errors import ModelError
from . import protocols
from .domain import Domain
from .numbers import Bounds, spelt, whole
from .protocols import NumpyScalar

# The results of operators. Compiled code enforces annotations, and with an array for an operand the
# result is an array too. `Never` means nothing to a type checker, but stops mypyc from checking.
_Number: TypeAlias = "Expr | Never"  # noqa: RUF020
_Truth: TypeAlias = "Condition | Never"  # noqa: RUF020

#: What each operator builds. Those nodes are built on Expr, so `arithmetic` and `conditions`,
#: which define them, fill these in.
UNARY: Final[dict[str, Callable[[Expr], Expr]]] = {}
BINARY: Final[dict[str, Callable[[Expr, Expr], Expr]]] = {}


@mypyc_attr(allow_interpreted_subclasses=True)
class Expr:  # noqa: PLW1641 (`protocols` gives it a hash that refuses)
    """An integer expression over a model's variables. Python's operators build larger ones.

    Its value is never less than its `lo` or greater than its `hi`.

    A type checker has a few blind spots:

    - Python's `sum(xs) == 3` may be a plain `bool` to it. `add` takes that, but a function that
      returns a `Condition` should use `array.sum()`.
    - A stored list such as `[x, 3]` needs the annotation `list[Expr | int]`.
    - It flags a name among named terms, as in `all_different([colour, "red"])`, though that runs.
      It does not flag `x == "text"`.
    - It flags arithmetic with a `Fraction` or a `Decimal`, unless the term is `fraction(x)`.
    - It does not know the axes of a NumPy array, nor of an `Array` that has three or more.

    >>> from unriddle import Expr, Model, solve
    >>> def square(term: Expr) -> Expr:
    ...     return term * term
    >>> model = Model()
    >>> x = model.int_var("x", 0, 9)
    >>> model.add(square(x + 1) == 49)
    >>> solve(model).solution[x], (x + 1).hi
    (6, 10)
    """

    function: ClassVar[str] = ""
    #: The attributes that pickling and copying must carry, since compiled nodes have no dict.
    _fields: ClassVar[tuple[str, ...]] = ("args", "lo", "hi", "total")

    args: tuple[Expr, ...]
    lo: int
    hi: int
    total: bool

    def __init__(self, args: Iterable[Expr]) -> None:
        self._set_operands(tuple(args))

    def _set_operands(self, args: tuple[Expr, ...]) -> None:
        self.args = args
        self.total = all_total(args) and self.always_defined()
        self.lo, self.hi = self.bounds([(arg.lo, arg.hi) for arg in args])

    def meaning(self, values: Sequence[int]) -> int | None:
        """The value, given those of the operands; None where it is undefined."""
        raise NotImplementedError

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        """Bounds on the value, wherever it is defined, given bounds on the operands."""
        raise NotImplementedError

    def always_defined(self) -> bool:
        return True

    def decompose(self) -> Any:
        """The same value, written with simpler nodes; or None. See `core.decomposition`."""
        return None

    def _parameters(self) -> Hashable:
        """All that sets it apart from others of its class with the same operands.

        None if that is not known. See `core.shapes`.
        """
        return ()

    def spell(self, args: Sequence[str]) -> str:
        """This node as Python source, given its operands as source."""
        return f"{self.function or type(self).__name__}([{', '.join(args)}])"

    def with_args(self, args: Iterable[Term]) -> Expr:
        """A node with the same parameters, and these operands."""
        clone = copy.copy(self)
        clone._set_operands(tuple([as_term(arg) for arg in args]))
        return clone

    @property
    def boolean(self) -> bool:
        """Whether this may stand where a condition is wanted."""
        return False

    def __array__(self) -> Any:
        """It is deleted below, once it has told NumPy's stubs that this can be an operand."""

    def __getstate__(self) -> Any:
        get_state: Any = object.__getstate__
        state = get_state(self)
        attributes, slots = state if isinstance(state, tuple) else (state, {})
        return attributes, slots | {name: getattr(self, name) for name in self._fields}

    def __setstate__(self, state: Any) -> None:
        self.total, self.lo, self.hi = True, 0, 1  # A Constraint's own attributes hide these.
        set_attribute: Any = object.__setattr__
        for part in state:
            for name, value in (part or {}).items():
                set_attribute(self, "_boolean" if name == "boolean" else name, value)

    def __repr__(self) -> str:
        text = _abridged(self, 5)
        return text if len(text) <= 200 else text[:197] + "..."

    def __add__(self, other: Term) -> _Number:
        return _apply("+", self, other)

    def __radd__(self, other: Term) -> _Number:
        return _apply("+", self, other)

    def __sub__(self, other: Term) -> _Number:
        return _apply("-", self, other)

    def __rsub__(self, other: Term) -> _Number:
        return _apply("-", self, other, True)

    def __mul__(self, other: Term) -> _Number:
        return _apply("*", self, other)

    def __rmul__(self, other: Term) -> _Number:
        return _apply("*", self, other)

    def __floordiv__(self, other: Term) -> _Number:
        return _apply("//", self, other)

    def __rfloordiv__(self, other: Term) -> _Number:
        return _apply("//", self, other, True)

    def __mod__(self, other: Term) -> _Number:
        return _apply("%", self, other)

    def __rmod__(self, other: Term) -> _Number:
        return _apply("%", self, other, True)

    def __divmod__(self, other: Term) -> tuple[_Number, _Number]:
        return _apply("//", self, other), _apply("%", self, other)

    def __pow__(self, other: Term, modulus: object = None) -> _Number:
        if modulus is not None:
            raise ModelError("pow() cannot take a modulus here: write x ** y % m")
        return _apply("**", self, other)

    def __rpow__(self, other: Term) -> _Number:
        return _apply("**", self, other, True)

    def __lshift__(self, other: Term) -> _Number:
        return _apply("<<", self, other)

    def __rlshift__(self, other: Term) -> _Number:
        return _apply("<<", self, other, True)

    def __rshift__(self, other: Term) -> _Number:
        return _apply(">>", self, other)

    def __rrshift__(self, other: Term) -> _Number:
        return _apply(">>", self, other, True)

    def __eq__(self, other: Term) -> _Truth:  # type: ignore[override]
        return _apply("==", self, other)

    def __ne__(self, other: Term) -> _Truth:  # type: ignore[override]
        return _apply("!=", self, other)

    def __lt__(self, other: Term) -> _Truth:
        return _apply("<", self, other)

    def __le__(self, other: Term) -> _Truth:
        return _apply("<=", self, other)

    def __gt__(self, other: Term) -> _Truth:
        return _apply(">", self, other)

    def __ge__(self, other: Term) -> _Truth:
        return _apply(">=", self, other)

    def __and__(self, other: Term) -> _Truth:
        return _apply("&", self, other)

    def __rand__(self, other: Term) -> _Truth:
        return _apply("&", self, other)

    def __or__(self, other: Term) -> _Truth:
        return _apply("|", self, other)

    def __ror__(self, other: Term) -> _Truth:
        return _apply("|", self, other)

    def __xor__(self, other: Term) -> _Truth:
        return _apply("^", self, other)

    def __rxor__(self, other: Term) -> _Truth:
        return _apply("^", self, other)

    def __neg__(self) -> Expr:
        return UNARY["-"](self._as_operand())

    def __pos__(self) -> Expr:
        return self

    def __abs__(self) -> Expr:
        return UNARY["abs"](self._as_operand())

    def __invert__(self) -> Condition:
        return cast(Condition, UNARY["~"](self))

    def _as_operand(self) -> Expr:
        """What stands for it within another node."""
        return self


#: An expression, or a whole number.
Term: TypeAlias = Expr | int | NumpyScalar[int]


@mypyc_attr(serializable=True)
class Constant(Expr):
    def __init__(self, value: int) -> None:
        self.args, self.total = (), True
        self.lo = self.hi = value

    def _parameters(self) -> Hashable:
        return (self.lo,)

    def spell(self, args: Sequence[str]) -> str:
        return spelt(self.lo) if self.lo >= 0 else f"({spelt(self.lo)})"


@final
@mypyc_attr(serializable=True)
class Truth(Constant):
    """True or False, as opposed to the numbers 1 and 0."""

    @property
    def boolean(self) -> bool:
        return True

    def spell(self, args: Sequence[str]) -> str:
        return "all_of([])" if self.lo else "any_of([])"


@mypyc_attr(serializable=True)
class Variable(Expr):
    """An unknown, as `Model.int_var` or `Model.bool_var` declares one.

    It has a `name`, a `domain` of values, and an `index`, which is its place in `model.variables`.

    >>> from unriddle import Model, Variable
    >>> coin = Model().int_var("coin", values=[5, 10])
    >>> isinstance(coin, Variable), coin.name, list(coin.domain), coin.index
    (True, 'coin', [5, 10], 0)
    """

    _fields: ClassVar[tuple[str, ...]] = (*Expr._fields, "index", "name", "domain")

    def __init__(self, index: int, name: str, domain: Domain) -> None:
        self.index, self.name, self.domain = index, name, domain
        self.args, self.total, self.lo, self.hi = (), True, domain.lo, domain.hi

    def _parameters(self) -> Hashable:
        return None

    def spell(self, args: Sequence[str]) -> str:
        return self.name


@final
@mypyc_attr(serializable=True)
class BoolVariable(Variable):
    @property
    def boolean(self) -> bool:
        return True


@mypyc_attr(allow_interpreted_subclasses=True)
class Condition(Expr):
    """An expression that is true (1) or false (0); false if any operand is undefined.

    `&`, `|`, `^` and `~` combine conditions. To annotate one, use `unriddle.Condition`.
    """

    @property
    def boolean(self) -> bool:
        return True

    def _set_operands(self, args: tuple[Expr, ...]) -> None:
        self.args, self.total, self.lo, self.hi = args, True, 0, 1

    def with_args(self, args: Iterable[Term]) -> Expr:
        clone = copy.copy(self)
        clone.args = tuple([as_term(arg) for arg in args])
        return clone

    def meaning(self, values: Sequence[int]) -> bool:
        raise NotImplementedError

    def violated(self, values: Sequence[int | None]) -> bool:
        """Whether the operands known so far (the others are None) already make this false."""
        return False

    def bounds(self, ranges: Sequence[Bounds]) -> Bounds:
        node: Any = self  # A user's methods may return any truth value.
        known = [lo if lo == hi else None for lo, hi in ranges]
        if None not in known:
            truth = int(node.meaning(known))
            return truth, truth
        return 0, int(not node.violated(known))


def all_total(nodes: tuple[Expr, ...]) -> bool:
    return all(node.total for node in nodes)


def as_term(value: object) -> Expr:
    if isinstance(value, Expr):
        return value._as_operand()
    if type(value) is int:
        return Constant(value)
    if isinstance(value, bool) or getattr(value, "dtype", None) == "bool":
        return Truth(whole(value))
    return Constant(whole(value))


def as_condition(value: object, place: str) -> Expr:
    """`value` as a condition, which is always defined. `place` names what wanted one."""
    if isinstance(value, Condition):
        return value
    if value is None:
        raise ModelError(f"{place} needs a condition and got None: is a return missing?")
    if isinstance(value, str):
        raise ModelError(
            f"{place} needs a condition and got text: for a label, write label={value!r}"
        )
    term = as_term(value)
    if not term.boolean:
        raise ModelError(
            f"{place} needs a condition, and {term!r} is a number: compare it, as in x != 0"
        )
    return term if term.total else BINARY["=="](term, Constant(1))


def _apply(symbol: str, node: Expr, other: object, swapped: bool = False) -> Any:
    if not isinstance(other, (Expr, int)):
        result: Any = protocols.foreign_operand(symbol, node, other, swapped)
        if result is not NotImplemented:
            return result
    node, term = node._as_operand(), as_term(other)
    return BINARY[symbol](term, node) if swapped else BINARY[symbol](node, term)


def _abridged(node: Expr, depth: int) -> str:
    if depth == 0 and node.args:
        return "..."
    shown = [_abridged(arg, depth - 1) for arg in node.args[:6]]
    return node.spell(shown + ["..."] * (len(node.args) > 6))


protocols.apply = _apply
protocols.install(Expr)
delattr(Expr, "__array__")

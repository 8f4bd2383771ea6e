"""Arrays of expressions, indexed and combined as NumPy's are."""

# mypy: disable-error-code="overload-overlap"

from __future__ import annotations

import itertools
import math
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, partial, reduce
from types import EllipsisType
from typing import Any, Generic, NoReturn, Protocol, TypeAlias, TypeVar, cast, overload

from ..runtime.errors import ModelError
from . import protocols
from .arithmetic import Element
from .conditions import And, Or
from .errors import NoSuchIndex
from .expressions import Constant, Expr, Term, as_condition, as_term
from .iterables import items_of
from .limits import check_size
from .protocols import Gives, NumpyOperand, Whole
from .rationals import Exact, as_number, chosen, has_fractions, rational, total
from .types import Condition, Nested, Row, Terms

Item = TypeVar("Item", bound=Expr)
Made = TypeVar("Made", bound=Expr, covariant=True)
Vector: TypeAlias = "Array[Expr] | Sequence[Term]"
Matrix: TypeAlias = "Array[Array[Expr]] | Sequence[Vector]"
#: A row or a grid of these items.
Holding: TypeAlias = "Array[Item | Array[Item]]"
#: Any index that NumPy takes, or one with variables in it.
Key: TypeAlias = Term | slice | Terms | tuple[object, ...] | EllipsisType | None
_Line: TypeAlias = Expr | tuple[Expr, slice] | tuple[slice, Expr]

#: What `min` and `max` build. Those nodes are built on arrays, so `constraints` fills this in.
EXTREMES: dict[str, Callable[[Sequence[Expr]], Expr]] = {}


class _Unary(Protocol[Made]):
    """The type of an array's operator, whose result has as many axes."""

    @overload
    def __get__(self, array: Array[Expr], _: object) -> Callable[[], Array[Made]]: ...
    @overload
    def __get__(self, array: Array[Array[Expr]], _: object) -> Callable[[], Array[Array[Made]]]: ...
    @overload
    def __get__(self, array: Array, _: object) -> Callable[[], Array]: ...


class _Binary(Protocol[Made]):
    """The same, with a second operand, which may have more axes."""

    @overload
    def __get__(self, array: Array[Expr], _: object) -> _Broadcast[Array[Made], Made]: ...
    @overload
    def __get__(self, a: Array[Array[Expr]], _: object) -> _Broadcast[Array[Array[Made]], Made]: ...
    @overload
    def __get__(self, array: Array, _: object) -> Callable[[Term | Terms], Array]: ...
    def __call__(self, other: Term | Terms, /) -> Array: ...  # For pyright to allow `sum(grid)`.


class _Broadcast(Protocol[Gives, Made]):
    @overload
    def __call__(self, other: Term | Vector, /) -> Gives: ...
    @overload
    def __call__(self, other: Matrix, /) -> Array[Array[Made]]: ...
    @overload
    def __call__(self, other: Terms, /) -> Array: ...


def _elementwise(combine: Callable[[Any, Any], Any], *, flipped: bool = False) -> Any:
    def method(self: Array, other: Any) -> Array:
        return item_by_item(combine, *((other, self) if flipped else (self, other)))

    return method


_arithmetic: Callable[..., _Binary[Expr]] = _elementwise
_logic: Callable[..., _Binary[Condition]] = _elementwise


def _mapping(change: Callable[[Any], Any]) -> Any:
    return lambda array: array.map(change)


class Array(NumpyOperand, Generic[Row]):
    """An immutable array of expressions, which is indexed and combined as NumPy's are.

    Its type names what one index leads to: `Array[Variable]` is a row, and `Array[Array[Variable]]`
    a grid. `Model.int_array`, `Model.bool_array` and `Array.of` make them.

    It also has `.flat`, `.ravel()`, `.T` and `@`. NumPy's arithmetic and comparison functions work
    on it too, as do `np.abs`, `np.sum`, `np.mean`, `np.prod`, `np.min`, `np.max`, `np.all` and
    `np.any`. A NumPy function that cannot work raises an error that says what to write instead. Its
    items may be fractions.

    Args:
        items: The expressions, row after row.
        shape: Its length along each axis.

    >>> from unriddle import Array, Expr, Model
    >>> def gaps(row: Array[Expr]) -> Array[Expr]:
    ...     return row[1:] - row[:-1]
    >>> gaps(Model().int_array("x", (2, 3), 0, 9)[0]).shape
    (2,)
    """

    def __init__(self, items: Sequence[Expr], shape: tuple[int, ...]) -> None:
        self.items, self.shape = items, shape

    @staticmethod
    def of(value: Term | Terms) -> Array:
        """An array of some terms.

        Args:
            value: Nested lists, a NumPy array or a DataFrame; or one term, which gives no axes.

        >>> from unriddle import Array, Model
        >>> x = Model().int_var("x", 0, 9)
        >>> Array.of([[x, 1], [0, x]]).diagonal().tolist()
        [x, x]
        """
        return array_of(value, as_number)

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return len(self.items)

    @property
    def flat(self: Holding[Item]) -> Array[Item]:
        return Array(self.items, (self.size,))

    @property
    def T(self) -> Array[Row]:  # noqa: N802 (NumPy's name)
        return self._rearranged(lambda positions: positions.T)  # type: ignore[no-any-return]

    def diagonal(self: Array[Array[Item]], offset: int = 0) -> Array[Item]:
        """The main diagonal of a two-dimensional array, or one beside it.

        Args:
            offset: How far above the main one it lies; or below, if it is negative.

        >>> from unriddle import Model
        >>> Model().int_array("x", (2, 2), 0, 9).diagonal().tolist()
        [x[0, 0], x[1, 1]]
        """
        return self._rearranged(lambda positions: positions.diagonal(offset))  # type: ignore[no-any-return]

    @overload
    def reshape(self: Holding[Item], length: int, /) -> Array[Item]: ...
    @overload
    def reshape(self: Holding[Item], rows: int, columns: int, /) -> Array[Array[Item]]: ...
    @overload
    def reshape(self, *shape: Whole | Sequence[Whole]) -> Array: ...
    def reshape(self, *shape: Whole | Sequence[Whole]) -> Array:
        """The same items, in an array of another shape.

        Args:
            shape: The length along each axis. One may be -1, for whatever is needed.

        >>> from unriddle import Model
        >>> Model().int_array("x", 4, 0, 9).reshape(2, 2).tolist()
        [[x[0], x[1]], [x[2], x[3]]]
        """
        return self._rearranged(lambda positions: positions.reshape(*shape))  # type: ignore[no-any-return]

    def flatten(self: Holding[Item]) -> Array[Item]:
        """The same items in one row, as `.flat` has them.

        >>> from unriddle import Model
        >>> Model().int_array("x", (2, 1), 0, 9).flatten().tolist()
        [x[0, 0], x[1, 0]]
        """
        return self.flat

    ravel = flatten

    def mean(self, axis: int | None = None, **options: None) -> Any:
        """The term for the average of the items, which is an exact fraction.

        Args:
            axis, options: As for `sum`.

        >>> from unriddle import Model, solve
        >>> model = Model()
        >>> x = model.int_array("x", 2, 1, 2)
        >>> model.add(x[0] < x[1])
        >>> solve(model).solution[x.mean()]
        Fraction(3, 2)
        """
        if not self.size:
            raise ModelError("an empty array has no mean: give it at least one item")
        return self._reduced(lambda items: total(items) / Fraction(len(items)), axis, options)

    @overload
    def sum(self, axis: None = None, **options: None) -> Expr: ...
    @overload
    def sum(self: Array[Array[Expr]], axis: int, **options: None) -> Array[Expr]: ...
    @overload
    def sum(self: Array[Expr], axis: int, **options: None) -> Expr: ...
    def sum(self, axis: int | None = None, **options: None) -> Any:
        """The term for the sum of the items.

        Args:
            axis: If it is given, the result is an array of the sums along that axis.
            options: NumPy's functions pass these, such as `out`. Each must be None.

        >>> from unriddle import Model
        >>> Model().int_array("x", (2, 2), 0, 9).sum(axis=1)[0]
        (x[0, 0] + x[0, 1])
        """
        if axis is None or self.ndim == 1:
            return self._reduced(total, axis, options)
        return self._reduced(lambda items: sum(items, Constant(0)), axis, options)

    @overload
    def prod(self, axis: None = None, **options: None) -> Expr: ...
    @overload
    def prod(self: Array[Array[Expr]], axis: int, **options: None) -> Array[Expr]: ...
    @overload
    def prod(self: Array[Expr], axis: int, **options: None) -> Expr: ...
    def prod(self, axis: int | None = None, **options: None) -> Any:
        """The term for the product of the items.

        Args:
            axis, options: As for `sum`.

        >>> from unriddle import Model
        >>> Model().int_array("x", 2, 0, 9).prod()
        (x[0] * x[1])
        """
        return self._reduced(lambda xs: reduce(operator.mul, xs or [Constant(1)]), axis, options)

    @overload
    def min(self, axis: None = None, **options: None) -> Expr: ...
    @overload
    def min(self: Array[Array[Expr]], axis: int, **options: None) -> Array[Expr]: ...
    @overload
    def min(self: Array[Expr], axis: int, **options: None) -> Expr: ...
    def min(self, axis: int | None = None, **options: None) -> Any:
        """The term for the least item, as `minimum` gives it.

        Args:
            axis, options: As for `sum`.

        >>> from unriddle import Model
        >>> Model().int_array("x", 2, 0, 9).min()
        minimum([x[0], x[1]])
        """
        return self._reduced(EXTREMES["min"], axis, options)

    @overload
    def max(self, axis: None = None, **options: None) -> Expr: ...
    @overload
    def max(self: Array[Array[Expr]], axis: int, **options: None) -> Array[Expr]: ...
    @overload
    def max(self: Array[Expr], axis: int, **options: None) -> Expr: ...
    def max(self, axis: int | None = None, **options: None) -> Any:
        """The term for the greatest item, as `maximum` gives it.

        Args:
            axis, options: As for `sum`.

        >>> from unriddle import Model
        >>> Model().int_array("x", (2, 2), 0, 9).max(axis=0)[1]
        maximum([x[0, 1], x[1, 1]])
        """
        return self._reduced(EXTREMES["max"], axis, options)

    @overload
    def all(self, axis: None = None, **options: None) -> Condition: ...
    @overload
    def all(self: Array[Array[Expr]], axis: int, **options: None) -> Array[Condition]: ...
    @overload
    def all(self: Array[Expr], axis: int, **options: None) -> Condition: ...
    def all(self, axis: int | None = None, **options: None) -> Any:
        """The condition that every item holds.

        Args:
            axis, options: As for `sum`.

        >>> from unriddle import Model
        >>> Model().bool_array("x", 2).all()
        all_of([x[0], x[1]])
        """
        return self._reduced(lambda xs: And(as_condition(x, "all") for x in xs), axis, options)

    @overload
    def any(self, axis: None = None, **options: None) -> Condition: ...
    @overload
    def any(self: Array[Array[Expr]], axis: int, **options: None) -> Array[Condition]: ...
    @overload
    def any(self: Array[Expr], axis: int, **options: None) -> Condition: ...
    def any(self, axis: int | None = None, **options: None) -> Any:
        """The condition that at least one item holds.

        Args:
            axis, options: As for `sum`.

        >>> from unriddle import Model
        >>> Model().bool_array("x", 2).any()
        any_of([x[0], x[1]])
        """
        return self._reduced(lambda xs: Or(as_condition(x, "any") for x in xs), axis, options)

    def described(self) -> str:
        return f"{'×'.join(map(str, self.shape))} variable{'s' * (self.shape != (1,))}"

    def by_index(self: Holding[Item]) -> dict[Any, Item]:
        """A dict from each index to its item, which is quicker to index than the array is.

        With several axes, an index is a tuple.

        >>> from unriddle import Model
        >>> Model().int_array("x", (1, 2), 0, 9).by_index()
        {(0, 0): x[0, 0], (0, 1): x[0, 1]}
        """
        indices = itertools.product(*map(range, self.shape)) if self.ndim > 1 else range(self.size)
        return dict(zip(indices, cast(list[Item], self.items), strict=True))

    @overload
    def map(self: Array[Item], change: Callable[[Item], Made]) -> Array[Made]: ...
    @overload
    def map(self: Array[Array[Item]], change: Callable[[Item], Made]) -> Array[Array[Made]]: ...
    def map(self, change: Callable[[Any], Expr]) -> Array:
        """An array of the same shape, with a function applied to each item.

        Args:
            change: It takes an expression, and returns one.

        >>> from unriddle import Model
        >>> Model().int_array("x", 2, -9, 9).map(abs).tolist()
        [abs(x[0]), abs(x[1])]
        """
        return Array([change(item) for item in self.items], self.shape)

    def nested(self, flat: Sequence[Any]) -> list[Any]:
        """`flat`, which has a value for each item, as nested lists of this array's shape."""
        return nested(flat, self.shape)

    @overload
    def tolist(self: Array[Array[Item]]) -> list[list[Item]]: ...
    @overload
    def tolist(self: Array[Item]) -> list[Item]: ...
    def tolist(self) -> list[Any]:
        """The items, as nested lists.

        >>> from unriddle import Model
        >>> Model().int_array("x", (1, 2), 0, 9).tolist()
        [[x[0, 0], x[0, 1]]]
        """
        return self.nested(self.items)

    def __len__(self) -> int:
        return self.shape[0]

    def __iter__(self) -> Iterator[Row]:
        rows: Any = iter(self.items) if self.ndim == 1 else (self[i] for i in range(len(self)))
        return rows  # type: ignore[no-any-return]

    @overload
    def __getitem__(self, key: Whole) -> Row: ...
    @overload
    def __getitem__(self, key: slice | list[int]) -> Array[Row]: ...
    @overload
    def __getitem__(self: Array[Array[Item]], key: tuple[Whole, Whole]) -> Item: ...
    @overload
    def __getitem__(self, key: tuple[slice, Whole] | tuple[Whole, slice]) -> Row: ...
    @overload
    def __getitem__(self, key: tuple[slice, slice]) -> Array[Row]: ...
    @overload
    def __getitem__(self: Array[Condition], key: Expr) -> Condition: ...
    @overload
    def __getitem__(self: Array[Expr], key: Expr) -> Expr: ...
    @overload
    def __getitem__(self: Array[Array[Condition]], key: tuple[Term, Term]) -> Condition: ...
    @overload
    def __getitem__(self: Array[Array[Expr]], key: tuple[Term, Term]) -> Expr: ...
    @overload
    def __getitem__(self: Array[Array[Condition]], key: _Line) -> Array[Condition]: ...
    @overload
    def __getitem__(self: Array[Array[Expr]], key: _Line) -> Array[Expr]: ...
    @overload
    def __getitem__(self, key: Key) -> Any: ...
    def __getitem__(self, key: Any) -> Any:
        shape, start = self.shape, 0
        if isinstance(key, tuple) and len(key) == len(shape) == 2:  # A grid's model is mostly this.
            r, c = key
            if type(r) is type(c) is int and 0 <= r < shape[0] and 0 <= c < shape[1]:
                return self.items[r * shape[1] + c]
        elif type(key) is int and len(shape) == 1 and 0 <= key < shape[0]:
            return self.items[key]
        keys = key if isinstance(key, tuple) else (key,)
        if len(keys) > len(shape):
            return self._sliced(keys)
        for index, length in zip(keys, shape, strict=False):
            if type(index) is not int or not -length <= index < length:
                return self._sliced(keys)
            start = start * length + index % length
        if len(keys) == len(shape):
            return self.items[start]
        size = math.prod(shape[len(keys) :])
        return Array(self.items[start * size : (start + 1) * size], shape[len(keys) :])

    def __setitem__(self, key: object, value: object) -> NoReturn:
        raise ModelError("an array cannot be assigned to: write model.add(array[i] == value)")

    def __bool__(self) -> NoReturn:
        raise ModelError(
            "an array has no truth value: write all_of(array) or any_of(array), "
            "or pass it to model.add, which requires every element"
        )

    def __hash__(self) -> NoReturn:
        raise ModelError("an array cannot be in a set or be a key: use its name")

    def __repr__(self) -> str:
        shown = ", ".join(map(repr, self.items[:6])) + ", ..." * (self.size > 6)
        return f"Array([{shown}], shape={self.shape})"

    @overload
    def __matmul__(self: Array[Expr], other: Vector) -> Expr: ...
    @overload
    def __matmul__(self: Array[Array[Expr]], other: Vector) -> Array[Expr]: ...
    @overload
    def __matmul__(self, other: Terms) -> Any: ...
    def __matmul__(self, other: Terms) -> Any:
        right = Array.of(other)
        if not (0 < self.ndim < 3 and 0 < right.ndim < 3) or self.shape[-1] != right.shape[0]:
            raise ModelError(
                f"@ cannot multiply shapes {self.shape} and {right.shape}: it takes vectors and "
                "matrices, with as many columns on the left as rows on the right"
            )
        if self.ndim == right.ndim == 1:
            return (self * right).sum()
        check_size(terms=self.size * math.prod(right.shape[1:]))
        if self.ndim == 2:
            return Array.of([row @ right for row in cast(Array, self)])
        return Array.of([self @ column for column in right.T])

    @overload
    def __rmatmul__(self: Array[Expr], other: Sequence[Term]) -> Expr: ...
    @overload
    def __rmatmul__(self, other: Terms) -> Any: ...
    def __rmatmul__(self, other: Terms) -> Any:
        return Array.of(other) @ self

    def __pos__(self) -> Array[Row]:
        return self

    def __round__(self, digits: int | None = None) -> Array:
        return item_by_item(lambda item: round(item, digits), self)

    def __truediv__(self, other: Exact | Nested[Exact]) -> Array:
        return item_by_item(operator.truediv, self, array_of(other, _as_divided))

    def __rtruediv__(self, other: Exact | Nested[Exact]) -> Array:
        return item_by_item(operator.truediv, array_of(other, _as_divided), self)

    __abs__: _Unary[Expr] = _mapping(abs)
    __floor__: _Unary[Expr] = _mapping(math.floor)
    __ceil__: _Unary[Expr] = _mapping(math.ceil)
    __trunc__: _Unary[Expr] = _mapping(math.trunc)
    __neg__: _Unary[Expr] = _mapping(operator.neg)
    __invert__: _Unary[Condition] = _mapping(operator.invert)
    __add__ = __radd__ = _arithmetic(operator.add)
    __mul__ = __rmul__ = _arithmetic(operator.mul)
    __sub__, __rsub__ = _arithmetic(operator.sub), _arithmetic(operator.sub, flipped=True)
    __mod__, __rmod__ = _arithmetic(operator.mod), _arithmetic(operator.mod, flipped=True)
    __pow__, __rpow__ = _arithmetic(operator.pow), _arithmetic(operator.pow, flipped=True)
    __floordiv__ = _arithmetic(operator.floordiv)
    __rfloordiv__ = _arithmetic(operator.floordiv, flipped=True)
    __lshift__, __rshift__ = _arithmetic(operator.lshift), _arithmetic(operator.rshift)
    __rlshift__ = _arithmetic(operator.lshift, flipped=True)
    __rrshift__ = _arithmetic(operator.rshift, flipped=True)
    __and__ = __rand__ = _logic(operator.and_)
    __or__ = __ror__ = _logic(operator.or_)
    __xor__ = __rxor__ = _logic(operator.xor)
    __eq__: _Binary[Condition] = _logic(operator.eq)  # type: ignore[assignment]
    __ne__: _Binary[Condition] = _logic(operator.ne)  # type: ignore[assignment]
    __lt__, __le__ = _logic(operator.lt), _logic(operator.le)
    __gt__, __ge__ = _logic(operator.gt), _logic(operator.ge)

    @cached_property
    def _positions(self) -> Any:
        return _numpy().arange(self.size).reshape(self.shape)

    def _reduced(
        self, combine: Callable[[Sequence[Expr]], Expr], axis: Any, options: Mapping[str, None]
    ) -> Any:
        for name, value in options.items():
            if value is not None:
                raise ModelError(f"an array of terms is reduced with only axis=: leave out {name}=")
        if axis is None or (self.ndim == 1 and type(axis) is int and axis in (0, -1)):
            return combine(self.items)
        axes = axis if isinstance(axis, tuple) else (axis,)
        moved = self._rearranged(lambda p: _numpy().moveaxis(p, axes, range(-len(axes), 0)))
        shape = moved.shape[: self.ndim - len(axes)]
        width = math.prod(moved.shape[len(shape) :])
        items = [combine(row) for row in nested(moved.items, (math.prod(shape), width))]
        return Array(items, shape) if shape else items[0]

    def _rearranged(self, pick: Callable[[Any], Any]) -> Any:
        """NumPy works it out, on an array of positions.

        Whole-number indices do without, since importing it takes longer than a small puzzle does.
        """
        try:
            picked = pick(self._positions)
        except (IndexError, ValueError, TypeError) as error:
            raise NoSuchIndex(f"in an array of shape {self.shape}: {error}") from None
        items = [self.items[position] for position in picked.ravel().tolist()]
        return Array(items, picked.shape) if picked.ndim else items[0]

    def _sliced(self, keys: tuple[Any, ...]) -> Any:
        axis = next((axis for axis, key in enumerate(keys) if isinstance(key, Expr)), None)
        if axis is None:
            return self._rearranged(lambda positions: positions[keys])
        if len(keys) > self.ndim or not all(isinstance(k, Expr | slice) or _whole(k) for k in keys):
            raise NoSuchIndex("beside a variable index, give one integer or slice for each axis")
        index, before, after = keys[axis], keys[:axis], keys[axis + 1 :]
        options = [self[(*before, choice, *after)] for choice in range(self.shape[axis])]
        pick = partial(Element, index)
        if options and isinstance(options[0], Array):
            columns = zip(*(option.items for option in options), strict=True)
            return Array([chosen(column, pick) for column in columns], options[0].shape)
        return chosen(options, pick)

    def _stretched(self, shape: tuple[int, ...]) -> Sequence[Expr]:
        """Its items, broadcast to that shape."""
        if self.shape == shape:
            return self.items
        if not self.shape:
            return [self.items[0]] * math.prod(shape)
        return cast(Array, self._rearranged(lambda p: _numpy().broadcast_to(p, shape))).items


def array_of(value: Any, leaf: Callable[[Any], Any]) -> Array:
    """`Array.of`, where `leaf` makes a term of each item that is in no array yet."""
    if isinstance(value, Array):
        return value
    if not has_axes(value):
        return Array([leaf(value)], ())
    rows = [array_of(row, leaf) for row in items_of(value)]
    if len({row.shape for row in rows}) > 1:
        raise ModelError("the rows of an array must all have the same length")
    shape = (len(rows), *(rows[0].shape if rows else ()))
    return Array([item for row in rows for item in row.items], shape)


def _as_divided(value: object) -> Any:
    """Even a whole Fraction makes / exact."""
    return rational(value) if has_fractions([value]) else as_term(value)


protocols.as_array = Array.of


def item_by_item(combine: Callable[..., Any], *operands: Any) -> Array:
    """`combine` of the items in each place, once the operands are broadcast as NumPy's are."""
    arrays = [Array.of(operand) for operand in operands]
    shapes = [*dict.fromkeys(array.shape for array in arrays if array.shape)] or [()]
    try:
        shape = shapes[0] if len(shapes) == 1 else _numpy().broadcast_shapes(*shapes)
    except ValueError:
        raise ModelError(
            f"arrays of shapes {' and '.join(map(str, shapes))} cannot be combined: "
            "slice them to the same shape"
        ) from None
    check_size(terms=math.prod(shape))
    return Array(list(map(combine, *(array._stretched(shape) for array in arrays))), shape)


def has_axes(value: object) -> bool:
    """Whether `Array.of` takes it as several terms."""
    return isinstance(value, list | tuple | range) or bool(getattr(value, "ndim", 0))


def nested(flat: Sequence[Any], shape: Sequence[int]) -> list[Any]:
    """Values in the order of an array's items, as nested lists of its shape."""
    rows = list(flat)
    for axis in range(len(shape) - 1, 0, -1):
        width = shape[axis]
        rows = [rows[i * width : (i + 1) * width] for i in range(math.prod(shape[:axis]))]
    return rows


def _whole(key: object) -> bool:
    return hasattr(key, "__index__") and not getattr(key, "ndim", 0)


def _numpy() -> Any:
    import numpy as np

    return np

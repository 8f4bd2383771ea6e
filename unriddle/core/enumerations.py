"""Variables whose values are names, such as colours or people, and the terms made of them."""

from __future__ import annotations

import operator
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from enum import Enum
from functools import partial
from itertools import product
from typing import Any, Generic, NoReturn, Protocol, TypeAlias, TypeVar, cast, overload

from ..runtime.errors import ModelError, suggestion
from .arithmetic import Element, IfThenElse
from .arrays import Array, Key, has_axes, item_by_item
from .codes import CodeConstant, merged, spelt_value
from .expressions import Expr, Term, as_condition, as_term
from .iterables import items_of, list_of, places_of, sorting_key
from .limits import MAX_TERMS, check_size
from .numbers import whole
from .operands import flattened, leaves_of
from .structure import GridFigure, Structure
from .types import Condition, Nested, Row
from .unknowns import Unknown, unknown_at
from .walks import scope

V = TypeVar("V")
W = TypeVar("W")


class Numbering:
    """Takes what is compared with some terms as plain numbers."""

    def __init__(self, place: str) -> None:
        self.place = place

    def code(self, value: Any) -> int:
        return whole(value, f"a value in {self.place}")

    def term(self, value: Any) -> Expr:
        return as_term(value)

    def terms(self, value: Any) -> Any:
        """The same, of one value, or of an array or lists of them."""
        return value

    def codes_of(self, values: Any) -> list[int]:
        if isinstance(values, str | Expr) or not isinstance(values, Iterable):
            raise ModelError(f"{self.place} takes a collection of values here: write [{values!r}]")
        return [self.code(value) for value in list_of(values)]


class _NoTerms(Numbering):
    """With nothing to compare it with, a value can be a name as well as a number."""

    def __init__(self, place: str) -> None:
        self.place, self.seen = place, dict[Any, int]()

    def code(self, value: Any) -> int:
        return value if type(value) is int else self.seen.setdefault(value, len(self.seen))

    def term(self, value: Any) -> Expr:
        return value if isinstance(value, Expr) else as_term(self.code(value))


class Enumeration(Numbering):
    """Takes it as one of their named values. `place` is the name of one of the terms."""

    def __init__(self, place: str, names: dict[int, Any], in_the_model: Codes) -> None:
        self.place, self.names, self.in_the_model = place, names, in_the_model
        self.codes = {value: code for code, value in names.items()}

    def code(self, value: Any) -> int:
        if isinstance(value, Expr | Structure | EitherName):
            raise ModelError(
                f"{self.place} has named values, so {value!r} cannot stand for one here: "
                f"write one of them, such as {next(iter(self.codes))!r}"
            )
        if value not in self:
            if isinstance(value, str) and all(isinstance(each, str) for each in self.codes):
                known = suggestion(value, self.codes)
            else:
                known = f"Choose from {str(self)[:200]}"
            raise ModelError(f"{value!r} is not a value of {self.place}. {known}")
        return self.codes[value]

    def term(self, value: Any) -> Expr:
        if isinstance(value, EnumTerm):
            return value.codes
        if isinstance(value, EitherName):
            return cast(Expr, value.mapped(self.terms))
        return CodeConstant(code := self.code(value), self.names[code])

    def terms(self, value: Any) -> Any:
        if isinstance(value, Enumerated):
            return value.codes
        if has_axes(value) and value not in self and not isinstance(value, Array):
            return [self.terms(item) for item in items_of(value)]
        return self.term(value)

    def __contains__(self, value: Any) -> bool:
        try:
            return (
                not isinstance(value, Expr | Array | Structure | EitherName) and value in self.codes
            )
        except TypeError:
            return False

    def __str__(self) -> str:
        return f"[{', '.join(spelt_value(code, self.names) for code in self.names)}]"


class Codes:
    """The code of each value that a model, or any copy of it, has named."""

    def __init__(self) -> None:
        self.by_value: dict[Any, int] = {}

    def of(self, value: Any) -> int:
        return self.by_value.setdefault(value, len(self.by_value))


def enumeration_of(name: str, values: Iterable[Hashable], codes: Codes) -> Enumeration:
    if isinstance(values, str | Expr | Structure) or not isinstance(values, Iterable):
        raise ModelError(f'the values of {name} are a list, such as ["red", "green"]')
    # Stored proofs depend on this order, which for numbers is not that of `items_of`.
    ordered = sorted(values, key=sorting_key) if isinstance(values, set | frozenset) else values
    names = {codes.of(value): value for value in places_of(ordered, "value", name, MAX_TERMS)}
    check_size(terms=len(names))
    if not names:
        raise ModelError(f"{name} has no possible value: give it some")
    return Enumeration(name, names, codes)


class Enumerated(Structure):
    """One term with named values, or an array of them. `codes` has their numbers."""

    kind = "named value"
    codes: Any
    #: How many lists deep its value is.
    _depth: Any = 0

    def __init__(self, name: str, codes: Expr | Array, enumeration: Enumeration) -> None:
        self.name, self.codes, self.enumeration = name, codes, enumeration

    @property
    def variables(self) -> Any:  # type: ignore[override]
        return scope(*Array.of(self.codes).items)

    def projection(self, among: Sequence[object]) -> Any:
        return Array.of(self.codes).items

    def values_for(self, value: Any, /) -> list[int]:
        return flattened([_mapped(self.enumeration.code, value, self._depth)])

    def for_json(self, value: Any) -> Any:
        return _mapped(plain_name, value, self._depth)

    def text(self, value: Any) -> str:
        def listed(items: Any, depth: int) -> str:
            if not depth:
                return str(plain_name(items))
            return f"[{', '.join(listed(each, depth - 1) for each in items)}]"

        return listed(value, self._depth)

    def unknowns(self) -> list[Unknown]:
        return unknowns_in(self.name, self.codes, self.enumeration.names)

    def described(self) -> str:
        return f"in {self.enumeration}"

    def __repr__(self) -> str:
        return repr(self.codes)

    def _is_no_number(self, *_: object, **__: object) -> NoReturn:
        example = next(iter(self.enumeration.codes))
        raise ModelError(
            f"{self.name} has named values, which have no order or arithmetic: compare it, as in "
            f"x == {example!r}, or look a number up, as in element({{{example!r}: 1, ...}}, x)"
        )

    # NumPy is to leave a comparison to us.
    __array_ufunc__ = None


_OPERATORS = "add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "and", "or", "xor", "matmul"
_ON_NUMBERS = "lt", "le", "gt", "ge", "neg", "pos", "abs", "invert", "int", "float", "index"
for _name in (*_OPERATORS, *(f"r{each}" for each in _OPERATORS), *_ON_NUMBERS):
    setattr(Enumerated, f"__{_name}__", Enumerated._is_no_number)


class EnumTerm(Enumerated, Generic[V]):
    """An unknown whose values are names. `==` and `!=` make conditions of it."""

    codes: Expr

    def __eq__(self, other: V | EnumTerm[Any] | EitherName[V]) -> Condition:  # type: ignore[override]
        return self._compared(operator.eq, other)

    def __ne__(self, other: V | EnumTerm[Any] | EitherName[V]) -> Condition:  # type: ignore[override]
        return self._compared(operator.ne, other)

    def _compared(self, compare: Callable[[Any, Any], Condition], other: object) -> Condition:
        if isinstance(other, EnumArray):
            return NotImplemented  # type: ignore[no-any-return]
        return compare(self.codes, self.enumeration.term(other))

    def __bool__(self) -> NoReturn:
        raise ModelError(f"{self.name} has no truth value until it is solved: compare it with ==")

    def __hash__(self) -> NoReturn:
        raise ModelError(
            f"{self.name} cannot be in a set or be a key. Write one_of(x, values) for "
            "x in {...}, count_distinct(xs) for len(set(xs)), and element(costs, x) for costs[x]"
        )

    def outline(self) -> EnumTerm[V]:
        return self

    def decoded(self, code: int) -> V:
        return self.enumeration.names[code]  # type: ignore[no-any-return]

    def value(self, assignment: Sequence[int]) -> V:
        return self.decoded(assignment[self.variables[0].index])


class EitherName(Generic[V]):
    """One of two plain names, as a condition chooses. It stands where a name does for a term.

    Only a model can give a name its code, so this has none until it meets one of its variables.
    """

    def __init__(self, condition: Any, then: V | EitherName[V], otherwise: V | EitherName[V]):
        self.condition, self.options = condition, (then, otherwise)
        self.names: list[V] = [
            name for x in self.options for name in (x.names if isinstance(x, EitherName) else [x])
        ]

    def mapped(self, term_for: Callable[[Any], Any]) -> Any:
        return either(self.condition, *map(term_for, self.options))

    def __eq__(self, other: V | EnumTerm[Any] | EitherName[V]) -> Condition:  # type: ignore[override]
        if isinstance(other, Enumerated):
            return cast(Condition, other == self)
        names = self.names + (other.names if isinstance(other, EitherName) else [])
        own = enumeration_of(repr(self), dict.fromkeys(names), Codes())
        return own.term(self) == own.term(other)

    def __ne__(self, other: V | EnumTerm[Any] | EitherName[V]) -> Condition:  # type: ignore[override]
        return ~(self == other)

    def _is_no_term(self, *_: object) -> NoReturn:
        raise ModelError(
            f"{self!r} is a name that no variable holds: declare one with enum_var, "
            "and make it equal to this"
        )

    __bool__ = __hash__ = __int__ = _is_no_term

    def __repr__(self) -> str:
        return f"if_then_else({self.condition!r}, {self.options[0]!r}, {self.options[1]!r})"


#: What can be tested for equality: a term, or one with named values.
Comparable: TypeAlias = Term | EnumTerm[Any]
#: A collection of those.
Comparables: TypeAlias = Nested[Comparable]
#: A key that has named values, or a tuple with one among its first three items.
NamedKey: TypeAlias = (
    EnumTerm[Any]
    | tuple[EnumTerm[Any], *tuple[object, ...]]
    | tuple[object, EnumTerm[Any], *tuple[object, ...]]
    | tuple[object, object, EnumTerm[Any], *tuple[object, ...]]
)
_Row: TypeAlias = "EnumArray[EnumTerm[V]]"
_Grid: TypeAlias = "EnumArray[EnumArray[EnumTerm[V]]]"


class _Equality(Protocol):
    """The type of an array's `==`, whose result has as many axes."""

    @overload
    def __get__(self, array: _Row[V], _: object) -> Callable[[object], Array[Condition]]: ...
    @overload
    def __get__(self, a: _Grid[V], _: object) -> Callable[[object], Array[Array[Condition]]]: ...


def _equality(compare: Callable[[Any, Any], Array]) -> Any:
    return lambda array, other: array._compared(compare, other)


class EnumArray(Enumerated, Generic[Row]):
    """An array of them, indexed as NumPy's are. `Row` is what one index leads to."""

    codes: Array

    @property
    def shape(self) -> tuple[int, ...]:
        return self.codes.shape

    @property
    def ndim(self) -> int:
        return self.codes.ndim

    _depth = ndim

    @property
    def flat(self: EnumArray[EnumTerm[W] | _Row[W]]) -> _Row[W]:
        return EnumArray(self.name, self.codes.flat, self.enumeration)

    @property
    def T(self) -> EnumArray[Row]:  # noqa: N802 (NumPy's name)
        return EnumArray(self.name, self.codes.T, self.enumeration)

    def diagonal(self: _Grid[W], offset: int = 0) -> _Row[W]:
        return EnumArray(self.name, self.codes.diagonal(offset), self.enumeration)

    def flatten(self: EnumArray[EnumTerm[W] | _Row[W]]) -> _Row[W]:
        return self.flat

    def reshape(self, *shape: int | Sequence[int]) -> EnumArray:
        return EnumArray(self.name, self.codes.reshape(*shape), self.enumeration)

    sum = prod = min = max = Enumerated._is_no_number

    def __len__(self) -> int:
        return len(self.codes)

    def __iter__(self) -> Iterator[Row]:
        return (_named(codes, self.name, self.enumeration) for codes in self.codes)

    @overload
    def __getitem__(self, key: Term) -> Row: ...
    @overload
    def __getitem__(self, key: slice | tuple[slice, slice]) -> EnumArray[Row]: ...
    @overload
    def __getitem__(self: EnumArray[EnumArray[W]], key: tuple[Term, Term]) -> W: ...
    @overload
    def __getitem__(self, key: tuple[slice, Term] | tuple[Term, slice]) -> Row: ...
    @overload
    def __getitem__(self, key: Key) -> Any: ...
    def __getitem__(self, key: Any) -> Any:
        return _named(self.codes[key], self.name, self.enumeration)

    __eq__: _Equality = _equality(operator.eq)  # type: ignore[assignment]
    __ne__: _Equality = _equality(operator.ne)  # type: ignore[assignment]

    def _compared(self, compare: Callable[[Any, Any], Array], other: Any) -> Array:
        return compare(self.codes, self.enumeration.terms(other))

    def __bool__(self) -> NoReturn:
        raise ModelError("an array has no truth value: compare it with ==, in all_of or any_of")

    def __hash__(self) -> NoReturn:
        raise ModelError("an array cannot be in a set or be a key: use its name")

    def decoded(self, codes: list[Any]) -> list[Any]:
        return _mapped(self.enumeration.names.__getitem__, codes, self.ndim)  # type: ignore[no-any-return]

    def value(self, assignment: Sequence[int]) -> list[Any]:
        return self.decoded(self.codes.nested([assignment[v.index] for v in self.variables]))

    def outline(self) -> list[Any]:
        return self.codes.nested(self.parts())

    def parts(self) -> Sequence[Structure]:
        return list(cast(EnumArray, self).flat)

    def figure(self, value: Any) -> GridFigure | None:
        if self.ndim != 2 or not self.codes.size:
            return None
        return GridFigure(_mapped(lambda each: str(plain_name(each)), value, 2))

    def described(self) -> str:
        return f"{self.codes.described()} {super().described()}"


def unknowns_in(name: str, terms: Expr | Array, values: Mapping[int, Any]) -> list[Unknown]:
    array = Array.of(terms)
    indices = product(*map(range, array.shape))
    return [unknown_at((name, *at), x, values) for at, x in zip(indices, array.items, strict=True)]


def plain_name(value: Any) -> Any:
    """A member of a Python Enum goes by its name."""
    return value.name if isinstance(value, Enum) else value


def coded_terms(xs: Any, place: str, *beside: Any) -> tuple[list[Expr], Numbering]:
    """Terms that are only tested for equality, and how to take a value that they may equal.

    They have named values if any of them has, or anything `beside` them.
    """
    items = xs.items if isinstance(xs, Array) else leaves_of(xs, place, compared=True)
    numbering = numbering_of([*items, *beside], place) if items else _NoTerms(place)
    return [*map(numbering.term, items)], numbering


def numbering_of(items: Iterable[Any], place: str) -> Numbering:
    named = [item for item in items if type(item) is EnumTerm]
    if not named:
        return Numbering(place)
    names, first = merged([each.enumeration.names for each in named]), named[0].enumeration
    if names is first.names:
        return first
    return Enumeration(f"these terms in {place}", names, first.in_the_model)


def choice_among(
    options: Sequence[Any],
    place: str,
    choose: Callable[[list[Expr]], Expr],
    codes: Codes | None = None,
) -> Any:
    """A term that equals one of the options, and has named values if they have.

    Given the model's `codes`, the options may be names that none of its variables has.
    """
    numbering = numbering_of(options, place)
    if codes and type(numbering) is Numbering and all(map(is_name, options)):
        numbering = enumeration_of(place, dict.fromkeys(options), codes)
    chosen = choose([numbering.term(option) for option in options])
    return _named(chosen, place, numbering) if isinstance(numbering, Enumeration) else chosen


def is_name(value: object) -> bool:
    """Whether it could be nothing but a named value."""
    return isinstance(value, str | Enum | EitherName) and not isinstance(value, int)


def either(condition: Any, then: Any, otherwise: Any) -> Any:
    """What `if_then_else` gives: a term or an array, with named values if the options have."""

    def chosen(test: Any, *options: Any) -> Expr:
        return IfThenElse([as_condition(test, "if_then_else"), *map(as_term, options)])

    if isinstance(condition, Expr) and isinstance(then, Expr | int):
        if isinstance(otherwise, Expr | int):  # Decompositions make thousands of these.
            return chosen(condition, then, otherwise)
    if is_name(then) and is_name(otherwise):
        either(condition, 0, 0)  # So that a faulty condition is refused at once.
        return EitherName(condition, then, otherwise)
    numbering = numbering_of(flattened([then, otherwise]), "if_then_else")
    operands = condition, numbering.terms(then), numbering.terms(otherwise)
    made = item_by_item(chosen, *operands) if any(map(has_axes, operands)) else chosen(*operands)
    return _named(made, "if_then_else", numbering) if isinstance(numbering, Enumeration) else made


def has_named_values(key: Any) -> bool:
    """Whether it is a term that has, or a tuple with one."""
    return type(key) is EnumTerm or (type(key) is tuple and EnumTerm in map(type, key))


def looked_up(table: Any, key: Any) -> Any:
    """The term `table[key]`, for a key that `has_named_values`."""
    is_tuple = isinstance(key, tuple)
    term = next(part for part in key if isinstance(part, EnumTerm)) if is_tuple else key
    if not isinstance(table, Mapping):
        raise ModelError(f"{term.name} has named values, so look it up in a dict, not in a list")

    def option(value: Any) -> Any:
        known = tuple(value if part is term else part for part in key) if is_tuple else value
        if has_named_values(known):
            return looked_up(table, known)
        if known not in table:
            raise ModelError(f"{term.name} may be {value!r}, so add the key {known!r} to this dict")
        return table[known]

    by_code = {code: option(value) for code, value in term.enumeration.names.items()}
    spare = next(iter(by_code.values()))  # For the codes that it cannot take.
    options = [by_code.get(code, spare) for code in range(term.codes.hi + 1)]
    return choice_among(
        options, "element", partial(Element, term.codes), term.enumeration.in_the_model
    )


def _named(codes: Expr | Array, name: str, enumeration: Enumeration) -> Any:
    if isinstance(codes, Array):
        return EnumArray(name, codes, enumeration)
    return EnumTerm(getattr(codes, "name", name), codes, enumeration)


def _mapped(change: Callable[[Any], Any], nested: Any, depth: int) -> Any:
    return [_mapped(change, each, depth - 1) for each in nested] if depth else change(nested)

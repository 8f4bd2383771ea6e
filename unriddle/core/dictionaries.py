"""A variable for each of some keys, such as a graph's nodes or edges."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set, ValuesView
from typing import Any, NoReturn, TypeVar, overload

from ..runtime.errors import ModelError
from .codes import CodeVariable, range_of
from .domain import Domain
from .enumerations import Enumeration, EnumTerm, NamedKey, has_named_values, looked_up, plain_name
from .errors import NoSuchName
from .expressions import Expr, Variable
from .iterables import places_of
from .limits import MAX_VARIABLES, check_size
from .numbers import spelt
from .structure import EdgeDict, Structure
from .types import Condition
from .unknowns import Unknown, in_words, is_cell, unknown_at

K = TypeVar("K")
T = TypeVar("T", covariant=True)
V = TypeVar("V")


def has_graph(thing: object) -> bool:
    """Whether it is a grid of some kind. A networkx graph's own `.graph` is a dict."""
    return callable(getattr(thing, "graph", None)) and not isinstance(thing, type)


class _Values(ValuesView[T]):
    def __eq__(self, other: object) -> NoReturn:
        """Python would compare the view itself, and give a plain True or False."""
        raise ModelError("these are several variables: write x == ... for x in d.values()")

    __hash__ = None  # type: ignore[assignment]


class Dictionary(Structure, Mapping[K, T]):
    """A mapping from keys to variables. `solution[dictionary]` is a dict."""

    kind = "dictionary"
    #: The grid that it was declared over, if any, which pictures draw it on.
    grid: Any = None

    def __init__(self, name: str, keys: Iterable[object], variable_class: type[Variable]) -> None:
        if isinstance(keys, Variable) or not isinstance(keys, Iterable):
            raise ModelError(f"the keys of {name} are a collection, such as range(5) or a graph")
        super().__init__(name)
        self._variable_class = variable_class
        self.grid = keys if has_graph(keys) else None
        places = places_of(keys, "key", name, MAX_VARIABLES)
        check_size(variables=len(places))
        self._keys, self._places = list(places), places
        # An undirected graph's edges list each edge one way round, but hold it both ways.
        for place, key in enumerate(self._keys if isinstance(keys, Set) else []):
            if isinstance(key, tuple) and len(key) == 2 and key[::-1] in keys:
                self._places.setdefault(key[::-1], place)

    def new_variable(self, place: int, index: int, domain: Domain) -> Variable:
        return self._variable_class(index, f"{self.name}[{spelt(self._keys[place])}]", domain)

    @overload
    def __getitem__(self, key: K) -> T: ...
    @overload
    def __getitem__(self: Dictionary[K, Condition], key: NamedKey) -> Condition: ...
    @overload
    def __getitem__(self: Dictionary[K, Expr], key: NamedKey) -> Expr: ...
    @overload
    def __getitem__(self, key: NamedKey) -> T: ...
    def __getitem__(self, key: object) -> Any:
        if has_named_values(key):
            return looked_up(self, key)
        if isinstance(key, Variable):
            raise ModelError(
                f"a key of {self.name} cannot be unknown: write element([...], {key.name})"
            )
        if key not in self._places:
            example = f"its keys look like {self._keys[0]!r}" if self._keys else "it has none"
            raise NoSuchName(f"{self.name} has no key {key!r}: {example}")
        return self._item(self.variables[self._places[key]])

    def _item(self, variable: Any) -> T:
        return variable  # type: ignore[no-any-return]

    def __eq__(self, other: object) -> bool:
        """An array compares item by item, so for this to be plain False would pass unnoticed."""
        if isinstance(other, int | str | Expr | EnumTerm):
            raise ModelError(
                f"{self.name} has several variables: write x == ... for x in {self.name}.values()"
            )
        return self is other or super().__eq__(other)

    __hash__ = None  # type: ignore[assignment]

    def values(self) -> ValuesView[T]:
        return _Values(self)

    def __iter__(self) -> Iterator[K]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)

    def value(self, assignment: Sequence[int]) -> dict[Any, Any]:
        return {key: assignment[v.index] for key, v in zip(self._keys, self.variables, strict=True)}

    def values_for(self, value: Mapping[Any, int], /) -> list[int]:
        return [value[key] for key in self._keys]

    def for_json(self, value: Mapping[Any, int]) -> list[tuple[Any, int]]:
        return [(plain_name(key), each) for key, each in value.items()]

    def parts(self) -> Sequence[Any]:
        return [self._item(variable) for variable in self.variables]

    def outline(self) -> dict[Any, T]:
        kind = EdgeDict if len(self._places) > len(self._keys) else dict
        return kind(zip(self._keys, self.parts(), strict=True))

    def unknowns(self) -> list[Unknown]:
        has_edges, found = len(self._places) > len(self._keys), []
        for key, variable in zip(self._keys, self.variables, strict=True):
            path, values = (self.name, key), getattr(variable, "names", {})
            if has_edges and is_cell(key):  # It only looks like one.
                names = tuple(f"{self.name}[{in_words(each)}]" for each in (key, key[::-1]))
                found.append(Unknown(variable, names, path, values=values))
            else:
                found.append(unknown_at(path, variable, values))
        return found

    def described(self) -> str:
        keys = ", ".join(map(spelt, self._keys[:6])) + ", ..." * (len(self) > 6)
        values = f", {range_of(self.variables[0])}" if self.variables else ""
        return f"a variable for each of [{keys}]{values}"


class EnumDictionary(Dictionary[K, EnumTerm[V]]):
    """The same, with named values."""

    def __init__(self, name: str, keys: Iterable[K], enumeration: Enumeration) -> None:
        super().__init__(name, keys, Variable)
        self.enumeration = enumeration

    def new_variable(self, place: int, index: int, domain: Domain) -> Variable:
        name = super().new_variable(place, index, domain).name
        return CodeVariable(index, name, domain, self.enumeration.names)

    def _item(self, variable: Any) -> EnumTerm[V]:
        return EnumTerm(variable.name, variable, self.enumeration)

    def value(self, assignment: Sequence[int]) -> dict[Any, Any]:
        names = self.enumeration.names
        return {key: names[code] for key, code in super().value(assignment).items()}

    def values_for(self, value: Mapping[Any, Any], /) -> list[int]:
        return [self.enumeration.code(each) for each in super().values_for(value)]

    def for_json(self, value: Mapping[Any, Any]) -> list[tuple[Any, Any]]:
        return [(key, plain_name(each)) for key, each in super().for_json(value)]

    def text(self, value: Mapping[Any, Any]) -> str:
        return f"{{{', '.join(f'{key}: {each}' for key, each in self.for_json(value))}}}"

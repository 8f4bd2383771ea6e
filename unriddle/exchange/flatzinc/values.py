"""What a solution of a FlatZinc or MiniZinc model shows: scalars, and arrays with any indices."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, reduce
from itertools import chain, islice, product
from typing import Any, NamedTuple

from ...core.arithmetic import Sum
from ...core.arrays import nested
from ...core.enumerations import Codes, Enumeration, EnumTerm
from ...core.expressions import Expr, Variable
from ...core.model import Model
from ...core.structure import GridFigure, Structure
from ...core.unknowns import Unknown, cell_name
from ...runtime.errors import ModelError


class Meanings(dict[int, Any]):
    """The value that each code stands for. A code that is not listed is a plain number."""

    def __missing__(self, code: int) -> Any:
        return code

    def code(self, value: Any) -> int:
        """The code of a value, as it is in MiniZinc's JSON."""
        return int(value) if isinstance(value, int) else self._codes[_canonical(value)]

    @cached_property
    def _codes(self) -> dict[str, int]:
        return {_canonical(value): code for code, value in self.items()}


_canonical = json.JSONEncoder(sort_keys=True).encode

NUMBERS = Meanings()
TRUTHS = Meanings({0: False, 1: True})


def written(value: Any) -> str:
    """As MiniZinc writes it. None is an absent value."""
    if value is None:
        return "<>"
    return str(value).lower() if isinstance(value, bool) else str(value)


class Coded(EnumTerm[Any]):
    """A term whose values are tallied under what they stand for."""

    def __init__(self, name: str, codes: Expr, meanings: Meanings) -> None:
        super().__init__(name, codes, Enumeration(name, meanings, Codes()))

    def text(self, value: Any) -> str:
        return written(value)


class Value(Structure):
    """Its variables are the file's own, so it may share them, and have constants in their place."""

    kind = "value"
    owns_variables = False
    #: If so, it is named and drawn as one thing, and not item by item.
    is_whole = False

    def __init__(self, name: str, items: Sequence[Value] = ()) -> None:
        self.name, self.items = name, items

    __hash__ = object.__hash__

    def __eq__(self, other: object) -> bool:
        """Python's own answer, False, would be added to a model as a rule that nothing meets."""
        example = next(iter(self.terms()), self.name)
        raise ModelError(
            f"{self.name} was read from a file, and is no term: "
            f"compare one of its terms, as in model[{self.name!r}].terms()[{example!r}]"
        )

    def scalars(self) -> Iterator[Scalar]:
        for item in self.items:
            yield from item.scalars()

    @cached_property
    def variables(self) -> list[Variable]:  # type: ignore[override]
        terms = (each.term for each in self.scalars())
        return list({term.index: term for term in terms if isinstance(term, Variable)}.values())

    def arranged(self, parts: list[Any]) -> Any:
        """Something for each item, laid out as its value is."""
        return parts

    def separated(self, value: Any) -> Iterable[Any]:
        """The reverse of `arranged`."""
        return value  # type: ignore[no-any-return]

    def value(self, assignment: Sequence[int]) -> Any:
        return self.arranged([item.value(assignment) for item in self.items])

    def codes(self, value: Any) -> Iterator[int]:
        """What the term of each of its scalars must be, for it to have this value."""
        for item, part in zip(self.items, self.separated(value) if self.items else (), strict=True):
            yield from item.codes(part)

    def text(self, value: Any) -> str:
        return written(value)

    def outline(self) -> Any:
        return self.arranged([item.outline() for item in self.items])

    def values_for(self, value: Any, /) -> list[int]:
        raise ModelError(f"{self.name} was read from a file, and cannot be given a value here")

    def parts(self) -> Sequence[Variable | Structure]:
        return [self] if self.is_whole else [x for item in self.items for x in item.parts()]

    def panels(self) -> Sequence[Structure]:
        return [self] if self.is_whole else [x for item in self.items for x in item.panels()]

    def terms(self) -> dict[str, Any]:
        return {name: term for item in self.items for name, term in item.terms().items()}

    def unknowns(self) -> list[Unknown]:
        return [unknown for item in self.items for unknown in item.unknowns()]


class Scalar(Value):
    """A number, a truth value or a member of an enum; or one of those that may be absent."""

    is_whole = True

    def __init__(self, name: str, term: Expr, meanings: Meanings = NUMBERS) -> None:
        self.name, self.term, self.meanings = name, term, meanings

    @property
    def is_a_number(self) -> bool:
        """A truth value counts as one."""
        return not self.meanings or self.meanings == TRUTHS

    def scalars(self) -> Iterator[Scalar]:
        yield self

    def value(self, assignment: Sequence[int]) -> Any:
        term = self.term
        code = assignment[term.index] if isinstance(term, Variable) else term.lo
        return self.meanings[code] if self.meanings else code

    def codes(self, value: Any) -> Iterator[int]:
        yield self.meanings.code(value)

    def outline(self) -> Expr | Coded:
        return Coded(self.name, self.term, self.meanings) if self.meanings else self.term

    def terms(self) -> dict[str, Any]:
        return {self.name: self.outline()}

    def unknowns(self) -> list[Unknown]:
        words = {code: written(value) for code, value in self.meanings.items()}
        if self.is_a_number or [*self.meanings.values()] == [None]:
            return [Unknown(self.term, (self.name,), (self.name,), words=words)]
        return [Unknown(self.term, (self.name,), (self.name,), values=words)]

    def described(self) -> str:
        return repr(self.term)


class Axis(NamedTuple):
    """The indices along one dimension of an array."""

    indices: range
    meanings: Mapping[int, Any] = NUMBERS

    @property
    def labels(self) -> list[str]:
        return [str(self.meanings[index]) for index in self.indices]

    @property
    def is_plain(self) -> bool:
        """Whether MiniZinc would leave them unsaid."""
        return self.indices.start == 1 and not self.meanings


def item_names(name: str, axes: Sequence[Axis]) -> Iterator[str]:
    return (f"{name}[{', '.join(at)}]" for at in product(*(axis.labels for axis in axes)))


class Indexed(Value):
    """An array. Its value is nested lists, but its items go by the array's own indices."""

    kind = "array"

    def __init__(
        self, name: str, axes: Sequence[Axis], items: Sequence[Value], is_shaded: bool = False
    ) -> None:
        super().__init__(name, items)
        self.is_shaded = is_shaded  # As a grid of conditions is, in a picture.
        self.axes, self.sizes = axes, [len(axis.indices) for axis in axes]
        self.is_of_scalars = all(isinstance(item, Scalar) for item in items[:1])

    def arranged(self, parts: list[Any]) -> list[Any]:
        return nested(parts, self.sizes)

    def separated(self, value: Any) -> Iterable[Any]:
        return reduce(lambda rows, _: chain.from_iterable(rows), self.axes[1:], value)

    def indices(self) -> list[list[str]]:
        return [axis.labels for axis in self.axes]

    def panels(self) -> Sequence[Structure]:
        if not self.is_of_scalars:
            return super().panels()
        if len(self.axes) <= 2 or not self.items:
            return [self]
        size, (*outer, rows, columns) = math.prod(self.sizes[-2:]), self.axes
        items = iter(self.items)
        names = (f"{name[:-1]}, .., ..]" for name in item_names(self.name, outer))
        return [Indexed(name, [rows, columns], list(islice(items, size))) for name in names]

    def terms(self) -> dict[str, Any]:
        addends = [x.term for x in self.items if isinstance(x, Scalar) and x.is_a_number]
        if len(addends) < len(self.items):
            return super().terms()
        return super().terms() | {f"sum({self.name})": Sum(addends, [1] * len(addends))}

    def unknowns(self) -> list[Unknown]:
        if not self.is_of_scalars:
            return super().unknowns()
        places = product(*map(range, self.sizes))
        return [self._placed(x, at) for x, at in zip(super().unknowns(), places, strict=True)]

    def text(self, value: Any) -> str:
        items = iter(self.items)

        def listed(rows: Any, axes: Sequence[Axis]) -> str:
            if not axes:
                return next(items).text(rows)
            texts = [listed(row, axes[1:]) for row in rows]
            if not axes[0].is_plain:
                texts = [f"{at}: {text}" for at, text in zip(axes[0].labels, texts, strict=True)]
            return f"[{', '.join(texts)}]"

        return listed(value, self.axes) if self.items else "[]"

    def figure(self, value: Any) -> GridFigure | None:
        if len(self.axes) != 2 or not self.items or not self.is_of_scalars:
            return None
        is_plain = all(axis.is_plain for axis in self.axes)
        labels = None if is_plain else (self.axes[0].labels, self.axes[1].labels)
        if self.is_shaded:
            filled = [(r, c) for r, row in enumerate(value) for c, on in enumerate(row) if on]
            return GridFigure([[""] * len(row) for row in value], filled, labels)
        return GridFigure([[*map(written, row)] for row in value], (), labels)

    def described(self) -> str:
        return f"an array of {' by '.join(map(str, self.sizes))}"

    def _placed(self, unknown: Unknown, at: Any) -> Unknown:
        """Rows that a person fills in, and the names of cells, go by position."""
        if len(at) != 2:
            return replace(unknown, key=(self.name, *at))
        names = unknown.name, f"{self.name} {cell_name(at)}", cell_name(at)
        return replace(unknown, names=names, key=(self.name, *at), cells=(at,))


def show(model: Model, values: Sequence[Value]) -> None:
    """Make these the model's names. A variable is named after the first scalar that it is."""
    for value in values:
        is_plain = isinstance(value, Scalar) and not value.meanings
        model.named[value.name] = value.outline() if is_plain else value
    for scalar in [scalar for value in values for scalar in value.scalars()][::-1]:
        if isinstance(scalar.term, Variable):
            scalar.term.name = scalar.name

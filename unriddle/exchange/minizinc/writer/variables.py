"""The declarations of the variables, and how to refer to one or to a block of them."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from ....core.arrays import Array
from ....core.codes import CodeVariable
from ....core.dictionaries import Dictionary
from ....core.domain import Domain
from ....core.enumerations import EnumArray, EnumTerm
from ....core.expressions import Expr, Variable
from ....core.model import Model
from ....core.structure import Structure
from .layout import spelt_set, statement
from .names import Names
from .workarounds import MOST_LISTED

Role: TypeAlias = Literal["shown", "hidden", "auxiliary"]


class Place(NamedTuple):
    """A variable's array, and its indices there. A single variable has the shape ()."""

    name: str
    shape: tuple[int, ...]
    at: tuple[int, ...]
    is_bool: bool


class Block(NamedTuple):
    """Some variables of one array: all that have an index in each of these ranges."""

    place: Place
    ranges: list[range]

    def __str__(self) -> str:
        """It is an array with an axis for each range that is more than one index."""
        axes = [
            ".."
            if len(each) == size > 1
            else f"{each[0]}..{each[-1]}"
            if each[1:]
            else f"{each[0]}"
            for each, size in zip(self.ranges, self.place.shape, strict=True)
        ]
        return self.place.name + f"[{', '.join(axes)}]" * (set(axes) != {".."})

    @property
    def axes(self) -> list[range]:
        return [each for each in self.ranges if len(each) > 1]


class Variables:
    def __init__(self, model: Model, auxiliaries: list[Variable], every_variable: bool) -> None:
        self.names = Names(model.named)
        self.declarations: list[str] = []
        self.outputs: dict[str, list[int]] = {}
        self._places: dict[int, Place] = {}
        over = None if every_variable else model.shown
        shown = model.variables if over is None else model.variables_of(over, "export")
        self._unplaced = {variable.index for variable in shown}
        for name, thing in model.named.items():
            self._declare_named(name, thing)
        for variable in model.variables:
            if variable.index in self._unplaced:
                self._declare(self.names.own(variable.name), [variable], ())
        for variable in model.variables:
            if variable.index not in self._places:
                self._declare(self.names.own(variable.name), [variable], (), "hidden")
        for variable in auxiliaries:
            self._declare(self.names.numbered(variable.name), [variable], (), "auxiliary")

    def text(self, variable: Variable) -> str:
        name, _, at, _ = self._places[variable.index]
        return f"{name}[{', '.join(map(str, at))}]" if at else name

    def is_bool(self, variable: Variable) -> bool:
        return self._places[variable.index].is_bool

    def block(self, terms: Sequence[Expr]) -> Block | None:
        """The block, if any, that has just these terms in this order. It has at least two."""
        places = [self._places[term.index] for term in terms if isinstance(term, Variable)]
        if not 1 < len(places) == len(terms) or len({place.name for place in places}) > 1:
            return None
        ranges = [range(lo, hi + 1) for lo, hi in zip(places[0].at, places[-1].at, strict=True)]
        pairs = itertools.zip_longest((place.at for place in places), itertools.product(*ranges))
        return Block(places[0], ranges) if all(at == wanted for at, wanted in pairs) else None

    def _declare_named(self, name: str, thing: Any) -> None:
        """A thing is an array if it is made of variables of its own, all of which are shown."""
        if isinstance(thing, Structure):
            array: Array[Any] = Array(thing.variables, (len(thing.variables),))
        else:
            array = Array.of(thing.codes if isinstance(thing, EnumArray | EnumTerm) else thing)
        items = [item for item in array.items if isinstance(item, Variable)]
        indices = {item.index for item in items}
        if not 0 < len(indices) == array.size or not indices <= self._unplaced:
            return
        if isinstance(thing, Dictionary) or not getattr(thing, "owns_variables", True):
            for variable in items:
                self._declare(self.names.own(variable.name), [variable], ())
        else:
            self._declare(self.names.own(name), items, array.shape)

    def _declare(
        self, name: str, variables: Sequence[Variable], shape: tuple[int, ...], role: Role = "shown"
    ) -> None:
        # A `let` that defines a Boolean can have no free variable.
        is_bool = role != "hidden" and all(v.boolean and v.lo < v.hi for v in variables)
        for variable, at in zip(variables, itertools.product(*map(range, shape)), strict=True):
            self._places[variable.index] = Place(name, shape, at, is_bool)
            self._unplaced.discard(variable.index)
        if role == "shown":
            self.outputs[name] = [variable.index for variable in variables]
        kind, narrower = "bool" if is_bool else self._values(variables[0]), []
        if len({v.domain for v in variables}) > 1 or _is_unlistable(variables[0]):
            hull = Domain.between(min(v.lo for v in variables), max(v.hi for v in variables))
            kind, narrower = spelt_set(hull), [v for v in variables if v.domain != hull]
        axes = f"array[{', '.join(f'0..{size - 1}' for size in shape)}] of " * bool(shape)
        # A variable that has a definition is not output, and does not tell solutions apart.
        ends = {"hidden": f" = let {{ var {kind}: free }} in free", "auxiliary": " :: no_output"}
        self.declarations += [
            statement(f"{axes}var {kind}: {name}{ends.get(role, '')}"),
            *(statement(f"constraint {self._membership(v)}") for v in narrower),
        ]

    def _membership(self, variable: Variable) -> str:
        text, values = self.text(variable), variable.domain
        if not _is_unlistable(variable):
            return f"{text} in {spelt_set(values)}"
        return f"exists([{', '.join(f'{text} in {lo}..{hi}' for lo, hi in values.intervals)}])"

    def _values(self, variable: Variable) -> str:
        if isinstance(variable, CodeVariable):
            return f"{{{', '.join(self.names.value(c, variable.names) for c in variable.domain)}}}"
        return spelt_set(variable.domain)


def _is_unlistable(variable: Variable) -> bool:
    return variable.domain.size > MOST_LISTED and len(variable.domain.intervals) > 1

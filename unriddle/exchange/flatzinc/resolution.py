"""Takes a file's items in order: looks up each name, and checks the type of each argument."""

from __future__ import annotations

import math
from typing import Any, Final, NamedTuple, final

from mypy_extensions import i64

from ...core.domain import Domain
from ...core.limits import check_size
from ...runtime.errors import ModelError
from .builtins import builtin
from .syntax import Access, Application, Call, Declaration, Goal, Interval, Item, as_set, parse
from .unknowns import Posted, Unknown, unknowns_in

_KIND_NAMES: Final = {"i": "an integer", "b": "a Boolean", "n": "a constant", "s": "a constant set"}
_LOWER_CASE: Final = 32
_SHOWING: Final = "unriddle_show_int", "unriddle_show_bool"


class Shown(NamedTuple):
    """How to print an output. `indices` is None for a single variable."""

    is_bool: bool
    indices: list[Interval] | None


@final
class Contents:
    """What a FlatZinc text declares and requires."""

    def __init__(self, text: str) -> None:
        self.scope: dict[str, Any] = {}
        self.unknowns: list[Unknown] = []
        self.constraints: list[Posted] = []
        self.outputs: dict[str, tuple[Any, Shown]] = {}
        #: What our own MiniZinc asked to see, by the number of its question.
        self.answers: dict[int, list[Any]] = {}
        self.goal = Goal(0, "", None, [])
        self.feasible = True
        items = parse(text)
        self.twins = _twins(items)
        line = 0
        try:
            for item in items:
                line = item.line
                self._take(item)
        except ModelError as error:
            raise ModelError(f"line {line}: {error}") from None
        if not self.goal.sense:
            line = text.count("\n") + 1
            raise ModelError(f"line {line}: there is no solve item: is the file cut short?")

    def value(self, parsed: Any) -> Any:
        """With its names looked up. A list is changed in place."""
        if isinstance(parsed, str):
            if (found := self.scope.get(parsed)) is None:
                raise ModelError(f"{parsed} is not declared")
            return found
        if isinstance(parsed, list):
            for place in range(len(parsed)):
                parsed[place] = self.value(parsed[place])
        elif isinstance(parsed, Access):
            array, position = self.value(parsed.name), parsed.position
            if not isinstance(array, list) or position not in range(1, len(array) + 1):
                raise ModelError(f"{parsed.name} has no element {position}")
            return array[int(position) - 1]
        elif isinstance(parsed, Application):
            raise ModelError(f"{parsed.name} is not declared")
        return parsed

    def visible(self) -> list[Unknown]:
        """The variables that tell solutions apart."""
        shown = [value for value, _ in self.outputs.values()]
        return unknowns_in(list(self.answers.values()) or shown)

    def _take(self, item: Item) -> None:
        if self.goal.sense:
            raise ModelError("nothing may follow the solve item")
        if isinstance(item, Call) and item.name in _SHOWING and len(item.args) == 2:
            question = _checked(ord("n"), item.args[0], item.name)
            self.answers[question] = _checked(ord("I"), self.value(item.args[1]), item.name)
        elif isinstance(item, Call):
            args: list[Any] = self.value(item.args)
            meaning = builtin(item.name, args)
            for place in range(len(args)):
                args[place] = _checked(ord(meaning.kinds[place]), args[place], item.name)
            self.constraints.append(Posted(item.line, item.name, meaning, args))
        elif isinstance(item, Declaration):
            self._declare(item)
        elif isinstance(item, Goal):
            if item.objective is not None:
                item.objective = _checked(ord("i"), self.value(item.objective), "the objective")
            self.goal = item

    def _declare(self, item: Declaration) -> None:
        if item.name in self.scope:
            raise ModelError(f"{item.name} is declared twice")
        if item.is_variable and item.kind in ("float", "set") and item.length != 0:
            advice = '. Write include "nosets.mzn"; in the MiniZinc model'
            raise ModelError(
                f"{item.name} is a {item.kind} variable: only integers and Booleans are supported"
                + (advice if item.kind == "set" else "")
            )
        if item.value is None and not item.is_variable:
            raise ModelError(f"the parameter {item.name} has no value")
        value = self._fresh(item) if item.value is None else self.value(item.value)
        if item.length is not None and not (isinstance(value, list) and len(value) == item.length):
            raise ModelError(f"{item.name} must have {item.length} elements")
        if item.is_variable:
            kinds = "bB" if item.kind == "bool" else "iI"
            _checked(ord(kinds[item.length is not None]), value, item.name)
            if item.domain is not None:
                self._restrict(value, item.domain)
            if item.output is not None:
                self._note_output(item, value)
        self.scope[item.name] = value

    def _fresh(self, item: Declaration) -> Any:
        is_bool = item.kind == "bool"
        if item.length is not None:
            check_size(variables=len(self.unknowns) + item.length)
            array = [Unknown(f"{item.name}[{place + 1}]", is_bool) for place in range(item.length)]
            self.unknowns += array
            return array
        twin = self.twins.get(item.name)
        if twin is not None and isinstance(earlier := self.scope.get(twin), Unknown):
            return earlier
        self.unknowns.append(Unknown(item.name, is_bool or twin is not None))
        return self.unknowns[-1]

    def _restrict(self, value: Any, domain: Domain) -> None:
        if isinstance(value, Unknown):
            value.restrict(domain)
        elif isinstance(value, list):
            for each in value:
                self._restrict(each, domain)
        elif value not in domain:
            self.feasible = False

    def _note_output(self, item: Declaration, value: Any) -> None:
        output = item.output
        if not isinstance(output, Application):
            if output == "output_var" and item.length is None:
                self.outputs[item.name] = value, Shown(item.kind == "bool", None)
        elif output.name == "output_array" and output.args:
            written = output.args[0] if isinstance(output.args[0], list) else []
            axes = [Interval(1, 0) if axis == Domain([]) else axis for axis in written]
            valid = axes and all(isinstance(axis, Interval) for axis in axes)
            if not valid or math.prod(shape_of(axes)) != item.length:
                raise ModelError(f"the output_array of {item.name} does not fit its length")
            check_size(terms=math.prod([size or 1 for size in shape_of(axes)]))
            self.outputs[item.name] = value, Shown(item.kind == "bool", axes)


def shape_of(axes: list[Interval]) -> tuple[int, ...]:
    return tuple([max(axis.hi - axis.lo + 1, 0) for axis in axes])


def _twins(items: list[Item]) -> dict[str, str]:
    """A Boolean and the integer that `bool2int` ties to it can be one variable."""
    twins: dict[str, str] = {}
    for item in items:
        if isinstance(item, Call) and item.name == "bool2int" and len(item.args) == 2:
            first, second = item.args
            if isinstance(first, str) and isinstance(second, str):
                if first not in twins and second not in twins:
                    twins[first], twins[second] = second, first
    return twins


def _checked(kind: i64, value: Any, place: str) -> Any:
    """`kind` is the code of one of a Builtin's letters."""
    if not kind & _LOWER_CASE:
        if not isinstance(value, list):
            raise ModelError(f"{place} needs an array here")
        for each in value:
            _checked(kind | _LOWER_CASE, each, place)
        return value
    if kind == ord("s") and (members := as_set(value)) is not None:
        return members
    if isinstance(value, Unknown):
        fits = kind == ord("i") or (kind == ord("b") and value.is_bool)
    elif isinstance(value, bool):
        fits = kind == ord("i") or kind == ord("b")
    else:
        fits = isinstance(value, int) and (kind == ord("i") or kind == ord("n"))
    if not fits:
        raise ModelError(f"{place} needs {_KIND_NAMES[chr(kind)]} here")
    return value

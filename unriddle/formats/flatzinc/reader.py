"""A FlatZinc file as a model. Its solutions show, and are counted over, the output variables."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from ...core.arrays import Array
from ...core.domain import BOOLEAN, Domain
from ...core.errors import ModelError, warn
from ...core.expressions import Expr, as_term
from ...core.limits import check_size
from ...core.model import CHOICES, SELECTIONS, AssumedBounds, Model
from .builtins import builtin
from .syntax import Call, Declaration, Goal, Interval, Name, as_set, parse
from .unknowns import ASSUMED_BOUND, Posted, Unknown, all_determined, infer_bounds, unknowns_in

_KIND_NAMES = {"i": "an integer", "b": "a Boolean", "n": "a constant", "s": "a constant set"}
_NEAREST = {
    "most_constrained": "first_fail",
    "middle": "median",
    "interval": "split",
    "indomain": "min",
}


class Shown(NamedTuple):
    """How to print an output. `indices` is None for a single variable."""

    is_bool: bool
    indices: list[Interval] | None


def read_flatzinc(text: str, file: str = "line") -> Model:
    """The model. Its `notes["outputs"]` has a Shown for each name."""
    reader, goal = _taken(text)
    unbounded = infer_bounds(reader.unknowns, reader.constraints)
    model = reader.model(goal, file)
    if unbounded:
        names = ", ".join(each.name for each in unbounded[:3]) + ", ..." * (len(unbounded) > 3)
        doubt = f"nothing bounds {names}, so only values within ±{ASSUMED_BOUND:,} are tried"
        warn(f"{doubt}: declare a range to choose another")
        tried = [(each.lo, each.hi) for each in reader.unknowns]
        model.assumed = AssumedBounds(doubt, partial(_relaxation, text, tried))
    return model


def _relaxation(
    text: str, tried: list[tuple[int, int]], worst: int | None, listing: bool
) -> Model | None:
    """See `AssumedBounds`. The file is read again, since few files need this."""
    reader, goal = _taken(text)
    if worst is not None:  # This may bound what was unbounded, as it does a makespan.
        pair = [worst, goal.objective] if goal.sense == "maximize" else [goal.objective, worst]
        reader.constraints.append(Posted(goal.line, "int_le", *builtin("int_le", pair)))
    unbounded = set(infer_bounds(reader.unknowns, reader.constraints))
    # A variable that no constraint mentions can take any value, and matters only if it is listed.
    matter = set(unknowns_in([posted.args for posted in reader.constraints]))
    matter.update(unknowns_in([value for value, _ in reader.outputs.values() if listing]))
    if all(
        each not in matter or (each not in unbounded and lo <= each.lo and each.hi <= hi)
        for each, (lo, hi) in zip(reader.unknowns, tried, strict=True)
    ):
        return None
    for each in unbounded:
        each.domain = BOOLEAN
    reader.constraints = [
        posted for posted in reader.constraints if unbounded.isdisjoint(unknowns_in(posted.args))
    ]
    return reader.model(goal._replace(objective=None, annotations=[]), "line")


def _taken(text: str) -> tuple[_Reader, Goal]:
    reader = _Reader()
    items = list(parse(text))
    reader.note_aliases(items)
    _each_by_line(items, reader.take)
    if reader.goal is None:
        raise ModelError(
            f"line {text.count(chr(10)) + 1}: there is no solve item: is the file cut short?"
        )
    return reader, reader.goal


def _each_by_line(items: Iterable[Any], handle: Callable[[Any], None]) -> None:
    for item in items:
        try:
            handle(item)
        except ModelError as error:
            raise ModelError(f"line {item.line}: {error}") from None


class _Reader:
    def __init__(self) -> None:
        self.scope: dict[str, Any] = {}
        self.unknowns: list[Unknown] = []
        self.constraints: list[Posted] = []
        self.outputs: dict[str, tuple[Any, Shown]] = {}
        self.goal: Goal | None = None
        self.twins: dict[str, str] = {}
        self.feasible = True

    def note_aliases(self, items: list[Any]) -> None:
        """A Boolean and the integer that `bool2int` ties to it can be one variable."""
        for item in items:
            if isinstance(item, Call) and item.name == "bool2int" and len(item.args) == 2:
                if all(isinstance(arg, Name) and arg.is_plain for arg in item.args):
                    first, second = (arg.text for arg in item.args)
                    if first not in self.twins and second not in self.twins:
                        self.twins[first], self.twins[second] = second, first

    def take(self, item: Declaration | Call | Goal) -> None:
        if self.goal is not None:
            raise ModelError("nothing may follow the solve item")
        if isinstance(item, Declaration):
            self._declare(item)
        elif isinstance(item, Goal):
            objective = (
                None
                if item.objective is None
                else _checked("i", self._value(item.objective), "the objective")
            )
            self.goal = item._replace(objective=objective)
        else:
            meaning, args = builtin(item.name, [self._value(arg) for arg in item.args])
            if len(args) != len(meaning.kinds):
                raise ModelError(
                    f"{item.name} takes {len(meaning.kinds)} arguments, and has {len(args)}"
                )
            args = [
                _checked(kind, arg, item.name)
                for kind, arg in zip(meaning.kinds, args, strict=True)
            ]
            self.constraints.append(Posted(item.line, item.name, meaning, args))

    def _value(self, parsed: Any) -> Any:
        if isinstance(parsed, list):
            return [self._value(each) for each in parsed]
        if not isinstance(parsed, Name):
            return parsed
        if parsed.text not in self.scope or parsed.args is not None:
            raise ModelError(f"{parsed.text} is not declared")
        value, position = self.scope[parsed.text], parsed.position
        if position is None:
            return value
        if (
            not isinstance(value, list)
            or not isinstance(position, int)
            or not 1 <= position <= len(value)
        ):
            raise ModelError(f"{parsed.text} has no element {position}")
        return value[position - 1]

    def _declare(self, item: Declaration) -> None:
        if item.name in self.scope:
            raise ModelError(f"{item.name} is declared twice")
        if item.is_variable and item.kind in ("float", "set"):
            raise ModelError(
                f"{item.name} is a {item.kind} variable: only integers and Booleans are supported"
                + '. Write include "nosets.mzn"; in the MiniZinc model' * (item.kind == "set")
            )
        if item.value is None and not item.is_variable:
            raise ModelError(f"the parameter {item.name} has no value")
        is_bool = item.kind == "bool"
        if item.value is not None:
            value = self._value(item.value)
        elif item.length is None:
            twin = self.scope.get(self.twins.get(item.name, ""))
            value = (
                twin
                if isinstance(twin, Unknown)
                else self._fresh(item.name, is_bool or item.name in self.twins)
            )
        else:
            check_size(variables=len(self.unknowns) + item.length)
            value = [
                self._fresh(f"{item.name}[{place + 1}]", is_bool) for place in range(item.length)
            ]
        if item.length is not None and not (isinstance(value, list) and len(value) == item.length):
            raise ModelError(f"{item.name} must have {item.length} elements")
        if item.is_variable:
            kind = "b" if is_bool else "i"
            _checked(kind if item.length is None else kind.upper(), value, item.name)
            for each in (
                () if item.domain is None else value if isinstance(value, list) else [value]
            ):
                if isinstance(each, Unknown):
                    each.restrict(item.domain)
                self.feasible &= isinstance(each, Unknown) or each in (item.domain or ())
            self._note_output(item, value)
        self.scope[item.name] = value

    def _fresh(self, name: str, is_bool: bool) -> Unknown:
        self.unknowns.append(Unknown(name, is_bool, BOOLEAN if is_bool else None))
        return self.unknowns[-1]

    def _note_output(self, item: Declaration, value: Any) -> None:
        for annotation in item.annotations:
            if not isinstance(annotation, Name):
                continue
            if annotation.text == "output_var" and item.length is None:
                self.outputs[item.name] = value, Shown(item.kind == "bool", None)
            elif annotation.text == "output_array" and annotation.args:
                axes = annotation.args[0] if isinstance(annotation.args[0], list) else []
                axes = [
                    axis
                    if as_set(axis) != Domain([]) or isinstance(axis, Interval)
                    else Interval(1, 0)
                    for axis in axes
                ]
                valid = axes and all(isinstance(axis, Interval) for axis in axes)
                if not valid or math.prod(_shape(axes)) != item.length:
                    raise ModelError(f"the output_array of {item.name} does not fit its length")
                check_size(terms=math.prod(size or 1 for size in _shape(axes)))
                self.outputs[item.name] = value, Shown(item.kind == "bool", axes)

    def model(self, goal: Goal, file: str) -> Model:
        model, made = Model(), dict[Unknown, Expr]()
        for unknown in self.unknowns:
            empty = not unknown.domain or not unknown.domain.size
            made[unknown] = model.hidden_var(
                unknown.name,
                unknown.domain if unknown.domain and not empty else BOOLEAN,
                boolean=unknown.is_bool,
            )
            self.feasible &= not empty

        def term(value: Any) -> Expr:
            return made[value] if isinstance(value, Unknown) else as_term(value)

        def post(posted: Posted) -> None:
            if posted.name != "bool2int" or posted.args[0] is not posted.args[1]:
                model.add_at(_condition(posted, term), file, posted.line)

        def state_search(goal: Goal) -> None:
            for variables, select, choose in self._phases(goal.annotations):
                model.search([made[each] for each in unknowns_in([variables])], select, choose)

        model.add([] if self.feasible else False)
        _each_by_line(self.constraints, post)
        if goal.objective is not None:
            (model.maximize if goal.sense == "maximize" else model.minimize)(term(goal.objective))
        _each_by_line([goal], state_search)
        for name, (value, shown) in self.outputs.items():
            is_array = shown.indices is not None
            model.named[name] = (
                Array([*map(term, value)], _shape(shown.indices or [])) if is_array else term(value)
            )
        model.notes["outputs"] = {name: shown for name, (_, shown) in self.outputs.items()}
        visible = set(unknowns_in([value for value, _ in self.outputs.values()]))
        if not all_determined(visible, self.unknowns, self.constraints):
            model.shown = [made[unknown] for unknown in self.unknowns if unknown in visible]
        return model

    def _phases(self, annotations: Any) -> Iterator[tuple[Any, str, str]]:
        """The searches asked for. A way of choosing that we lack gives way to the nearest."""
        for annotation in annotations if isinstance(annotations, list) else []:
            args = annotation.args or [] if isinstance(annotation, Name) else []
            if args and annotation.text == "seq_search":
                yield from self._phases(args[0])
            elif len(args) >= 3 and annotation.text in ("int_search", "bool_search"):
                words = [getattr(arg, "text", "").removeprefix("indomain_") for arg in args[1:3]]
                select, choose = map(_nearest, words, (SELECTIONS, CHOICES))
                yield self._value(args[0]), select, choose
            elif isinstance(annotation, Name):
                warn(f"the annotation {annotation.text} on the solve item is ignored")


def _nearest(word: str, known: tuple[str, ...]) -> str:
    if (word := _NEAREST.get(word, word)) in known:
        return word
    warn(f"the search knows no {word}, and takes {known[0]} in its place")
    return known[0]


def _shape(axes: list[Interval]) -> tuple[int, ...]:
    return tuple(max(hi - lo + 1, 0) for lo, hi in axes)


def _condition(posted: Posted, term: Any) -> Any:
    operands = posted.operands(term)
    if not posted.builtin.is_function:
        return posted.builtin.build(*operands)
    value, result = posted.builtin.build(*operands[:-1]), operands[-1]
    if result.lo == result.hi and result.boolean and value.boolean and value.total:
        return value if result.lo else ~value
    return result == value


def _checked(kind: str, value: Any, place: str) -> Any:
    if kind.isupper():
        if not isinstance(value, list):
            raise ModelError(f"{place} needs an array here")
        return [_checked(kind.lower(), each, place) for each in value]
    if kind == "s" and (members := as_set(value)) is not None:
        return members
    if isinstance(value, Unknown):
        fits = kind == "i" or (kind == "b" and value.is_bool)
    else:
        fits = kind in ("ib" if isinstance(value, bool) else "in") and isinstance(value, int)
    if not fits:
        raise ModelError(f"{place} needs {_KIND_NAMES[kind]} here")
    return value

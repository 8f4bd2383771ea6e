"""MiniZinc of our own, which is compiled with a model to lay its variables out as plain terms.

It asks *questions*, each of which is a list comprehension. MiniZinc prints the answers that it
knows as it compiles, such as index sets. Those that are variables reach the FlatZinc as arguments
of a predicate, which leaves the model's variables and constraints as they would have been.

A rule finds its source text, by a second compilation, only when it is cited.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator, Mapping
from itertools import islice, starmap
from typing import Any, NamedTuple, TypeAlias

from ...core.expressions import Constant, Expr
from ...runtime.errors import ModelError
from ..flatzinc.values import NUMBERS, TRUTHS, Axis, Indexed, Meanings, Scalar, Value, item_names
from .declarations import Type
from .values import Literal, Record, Subset, Tuple

_PREDICATES = """\
predicate unriddle_show_int(int: question, array[int] of var $$E: terms);
predicate unriddle_show_bool(int: question, array[int] of var bool: terms);
constraint unriddle_show_int(0, []);
"""
_JSON_AND_TEXT = '"[" ++ showJSON({}) ++ "," ++ showJSON(show({})) ++ "]"'
_ANSWER = re.compile(r"^unriddle (\d+) (.*)$", re.MULTILINE)


class Answers(NamedTuple):
    """`optional(name, occurs, term)` gives one term for the two, and its code for being absent."""

    lists: Mapping[int, Iterator[Any]]
    optional: Callable[[str, Expr, Expr], tuple[Expr, int]]


#: It takes from the answers the next value that was asked for, and gives it this name.
Builder: TypeAlias = Callable[[Answers, str], Value]


class _Place(NamedTuple):
    """An expression, which has a value for each turn of the generators."""

    expression: str
    generators: tuple[str, ...] = ()

    def field(self, key: str) -> _Place:
        return self._replace(expression=f"({self.expression}).{key}")

    def each(self, collection: str) -> _Place:
        """A member of the collection, in which {} stands for this expression."""
        name = f"unriddle_{len(self.generators)}"
        return _Place(name, (*self.generators, f"{name} in {self.within(collection)}"))

    def within(self, template: str) -> str:
        return template.replace("{}", self.expression)

    def listed(self, template: str) -> str:
        """Never the model's own array, or MiniZinc would keep variables that it has fixed."""
        turns = f" | {', '.join(self.generators)}" if self.generators else ""
        return f"[{self.within(template)}{turns}]"


class Probe:
    """The questions about some variables, and how to make their values from the answers."""

    def __init__(self, variables: Mapping[str, Type]) -> None:
        self._questions: list[str] = []
        #: For each enum, the question about its members, and where they go once it is answered.
        self._enums: dict[str, tuple[int, Meanings]] = {}
        self._constants: dict[int, str] = {}
        self._builders: dict[str, Builder] = {}
        # Versions differ on whether an array with no items still has its rows.
        self._empty_rows = self._print(
            _Place("array2d(1..1, 1..0, [0 | unriddle_x in 1..0])"), "showJSON({})"
        )
        self._keeps_empty_rows = True
        for name, kind in variables.items():
            self._asking_of = name
            self._builders[name] = self._plan(kind, _Place(f"'{name}'"))

    @property
    def text(self) -> str:
        return _PREDICATES + "".join(f"constraint {each};\n" for each in self._questions)

    def printed_answers(self, printed: str) -> dict[int, list[Any]]:
        """It refuses a variable that is not made of integers and Booleans."""
        lists = {int(number): json.loads(text) for number, text in _ANSWER.findall(printed)}
        for question, fault in self._constants.items():
            if None in lists.get(question, ()):
                raise ModelError(fault)
        return lists

    def values(self, answers: Answers) -> list[Value]:
        self._keeps_empty_rows = next(answers.lists[self._empty_rows]) != []
        for question, members in self._enums.values():
            members.update(enumerate(starmap(_literal, answers.lists[question]), 1))
        return [build(answers, name) for name, build in self._builders.items()]

    def _plan(self, kind: Type, place: _Place) -> Builder:
        if kind.get("dim"):
            return self._array(kind, place)
        if "field_types" in kind:
            return self._fields(kind["field_types"], place)
        if kind["type"] not in ("int", "bool"):
            return self._constant(kind, place)
        if kind.get("set"):
            return self._set(kind, place)
        return self._optional(kind, place) if kind.get("optional") else self._scalar(kind, place)

    def _array(self, kind: Type, place: _Place) -> Builder:
        count = kind["dim"]
        sets = [f"index_set_{at + 1}of{count}({{}})" for at in range(count)]
        sets = sets if count > 1 else ["index_set({})"]
        enums = [None if name == "int" else name for name in kind["dims"]]
        members = [*map(self._members, enums)]
        question = self._print(place, f"show([{', '.join(map(_first_and_size, sets, enums))}])")
        item = kind | {"dim": 0}
        fields = kind.get("field_types")
        # This is how MiniZinc describes an array of arrays.
        if isinstance(fields, list) and len(fields) == 1 and fields[0].get("dim"):
            item = fields[0]
        build_item = self._plan(item, place.each("array1d({})"))

        def build(answers: Answers, name: str) -> Value:
            numbers = next(answers.lists[question])
            spans = zip(numbers[::2], numbers[1::2], members, strict=True)
            axes = [Axis(range(first, first + size), meanings) for first, size, meanings in spans]
            items = [build_item(answers, at) for at in item_names(name, axes)]
            axes = axes if items or self._keeps_empty_rows else [Axis(range(0))]
            return Indexed(name, axes, items, kind["type"] == "bool" and "optional" not in kind)

        return build

    def _fields(self, kinds: dict[str, Type] | list[Type], place: _Place) -> Builder:
        if isinstance(kinds, list):
            items = [self._plan(x, place.field(str(at))) for at, x in enumerate(kinds, 1)]
            return lambda answers, name: Tuple(
                name, [build(answers, f"{name}.{at}") for at, build in enumerate(items, 1)]
            )
        fields = {key: self._plan(x, place.field(f"'{key}'")) for key, x in kinds.items()}
        return lambda answers, name: Record(
            name, {key: build(answers, f"{name}.{key}") for key, build in fields.items()}
        )

    def _constant(self, kind: Type, place: _Place) -> Builder:
        """A float or a string is welcome if it is fixed, as the field of a record may be."""
        both = _JSON_AND_TEXT.replace("{}", "fix({})")
        question = self._print(place, f'if is_fixed({{}}) then {both} else "null" endif')
        self._constants[question] = (
            f"{self._asking_of} is a {kind['type']} variable, or holds one, and Unriddle has only "
            "integers and Booleans: scale it to whole numbers"
        )
        return lambda answers, name: Scalar(
            name, Constant(0), Meanings({0: _literal(*next(answers.lists[question]))})
        )

    def _set(self, kind: Type, place: _Place) -> Builder:
        enum = kind.get("enum_type")
        universe, meanings = enum or "ub({})", self._members(enum)
        listing = None if enum else self._print(place, "show([unriddle_x | unriddle_x in ub({})])")
        question = self._show("bool", place.each(universe), f"{{}} in {place.expression}")

        def build(answers: Answers, name: str) -> Value:
            members = next(answers.lists[listing]) if listing else [*meanings.values()]
            return Subset(name, members, islice(answers.lists[question], len(members)))

        return build

    def _optional(self, kind: Type, place: _Place) -> Builder:
        present = TRUTHS if kind["type"] == "bool" else self._members(kind.get("enum_type"))
        occurs = self._show("bool", place, "occurs({})")
        # MiniZinc refuses to take the value of what it knows to be absent.
        may_occur = "if is_fixed(occurs({})) then fix(occurs({})) else true endif"
        has_a_value = self._print(place, f"show({may_occur})")
        once_if_so = place.each(f"1..bool2int({may_occur})")
        question = self._show(kind["type"], once_if_so, place.within("deopt({})"))

        def build(answers: Answers, name: str) -> Value:
            lists = answers.lists
            value = next(lists[question]) if next(lists[has_a_value]) else Constant(0)
            term, absent = answers.optional(name, next(lists[occurs]), value)
            return Scalar(name, term, Meanings({absent: None} | present))

        return build

    def _scalar(self, kind: Type, place: _Place) -> Builder:
        meanings = TRUTHS if kind["type"] == "bool" else self._members(kind.get("enum_type"))
        question = self._show(kind["type"], place, "{}")
        return lambda answers, name: Scalar(name, next(answers.lists[question]), meanings)

    def _members(self, enum: str | None) -> Meanings:
        """Ask for its members, if it is one. They are filled in before any value is built."""
        if enum and enum not in self._enums:
            self._enums[enum] = self._print(_Place(enum).each("{}"), _JSON_AND_TEXT), Meanings()
        return self._enums[enum][1] if enum else NUMBERS

    def _print(self, place: _Place, template: str) -> int:
        """Ask for a piece of JSON at each place."""
        number, pieces = len(self._questions) + 1, place.listed(template)
        self._questions.append(
            f'trace_stdout("\\nunriddle {number} [" ++ join(",", {pieces}) ++ "]\\n")'
        )
        return number

    def _show(self, kind: str, place: _Place, template: str) -> int:
        """Ask for a term at each place."""
        number = len(self._questions) + 1
        self._questions.append(f"unriddle_show_{kind}({number}, {place.listed(template)})")
        return number


def _first_and_size(indices: str, enum: str | None) -> str:
    """No way of turning a member of an enum into its number suits all versions, so this counts."""
    first = f"card(min({enum})..min({indices}))" if enum else f"min({indices})"
    return f"if card({indices}) = 0 then 1 else {first} endif, card({indices})"


def _literal(value: Any, text: str) -> Any:
    return Literal(value, text) if isinstance(value, dict) else value

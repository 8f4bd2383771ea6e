"""FlatZinc's grammar: text in, items out.

An expression becomes a number, a truth value, a list, an Interval, a Domain, an Application, an
Access or a `str`, which is a name or else begins with a quote. A set of floats becomes 0.0.
"""

from __future__ import annotations

from typing import Any, Final, NamedTuple, final

from mypy_extensions import i64

from ...core.domain import Domain
from ...runtime.errors import ModelError
from .scanner import Scanner

MAX_NESTING: Final = 50
_OUTPUT_ANNOTATIONS: Final = ("output_var", "output_array")


class Interval(NamedTuple):
    """`lo..hi` as written, which an empty Domain would forget."""

    lo: int
    hi: int


@final
class Application:
    """`name(args)`, in an annotation."""

    def __init__(self, name: str, args: list[Any]) -> None:
        self.name, self.args = name, args


@final
class Access:
    """`name[position]`."""

    def __init__(self, name: str, position: Any) -> None:
        self.name, self.position = name, position


class Item:
    line: int


@final
class Declaration(Item):
    """`kind` is "bool", "int", "float" or "set". `length` is None unless it is an array."""

    def __init__(self, line: int) -> None:
        self.line = line
        self.name = self.kind = ""
        self.is_variable = False
        self.domain: Domain | None = None
        self.length: int | None = None
        self.output: Any = None  # The annotation that asks for it to be printed.
        self.value: Any = None


@final
class Call(Item):
    def __init__(self, line: int, name: str, args: list[Any]) -> None:
        self.line, self.name, self.args = line, name, args


@final
class Goal(Item):
    def __init__(self, line: int, sense: str, objective: Any, annotations: list[Any]) -> None:
        self.line, self.sense, self.objective = line, sense, objective
        self.annotations = annotations


def parse(text: str) -> list[Item]:
    scanner, items = Scanner(text), list[Item]()
    parser = _Parser(scanner)
    while scanner.begin_item():
        if scanner.take_word("constraint"):
            items.append(parser.call())
        elif scanner.take_word("solve"):
            items.append(parser.goal())
        elif scanner.take_word("predicate"):
            parser.skip_predicate()
        else:
            items.append(parser.declaration())
        scanner.expect(ord(";"))
    return items


def as_set(value: Any) -> Domain | None:
    if isinstance(value, Interval):
        return Domain.between(value.lo, value.hi)
    return value if isinstance(value, Domain) else None


def name_of(annotation: Any) -> str:
    """Empty if it is neither a name nor an application of one."""
    if isinstance(annotation, Application):
        return annotation.name
    return annotation if isinstance(annotation, str) and annotation[0] != '"' else ""


@final
class _Parser:
    def __init__(self, scanner: Scanner) -> None:
        self.scanner = scanner
        self.ranges: dict[tuple[int, int], Domain] = {}

    def call(self) -> Call:
        scanner = self.scanner
        name = scanner.word() if scanner.at_word() else ""
        if not name or not scanner.take(ord("(")):
            scanner.fail("a predicate with its arguments")
        call = Call(scanner.item_line, name, self.sequence(ord(")"), 0))
        while scanner.take_twice(ord(":")):
            self.expression(0)
        return call

    def goal(self) -> Goal:
        scanner, annotations = self.scanner, []
        while scanner.take_twice(ord(":")):
            annotations.append(self.expression(0))
        for sense in "satisfy", "minimize", "maximize":
            if scanner.take_word(sense):
                objective = None if sense == "satisfy" else self.expression(0)
                return Goal(scanner.item_line, sense, objective, annotations)
        scanner.fail("satisfy, minimize or maximize")

    def skip_predicate(self) -> None:
        scanner = self.scanner
        while not scanner.take(ord(")")):
            if scanner.next == ord(";") or scanner.position == scanner.end:
                scanner.fail(") after this predicate's parameters")
            scanner.move_to(scanner.position + 1)

    def declaration(self) -> Declaration:
        scanner = self.scanner
        item = Declaration(scanner.item_line)
        if scanner.take_word("array"):
            scanner.expect(ord("["))
            indices = self.expression(0)
            if not isinstance(indices, Interval) or indices.lo != 1:
                scanner.fail("indices such as 1..8")
            item.length = max(indices.hi, 0)
            scanner.expect(ord("]"))
            self._expect_of()
        item.is_variable = scanner.take_word("var")
        if is_set := scanner.take_word("set"):
            self._expect_of()
        kind = self._type(item)
        item.kind = "set" if is_set else kind
        scanner.expect(ord(":"))
        item.name = scanner.word()
        while scanner.take_twice(ord(":")):
            annotation = self.expression(0)
            if name_of(annotation) in _OUTPUT_ANNOTATIONS:
                item.output = annotation
        if scanner.take(ord("=")):
            item.value = self.expression(0)
        return item

    def _expect_of(self) -> None:
        if not self.scanner.take_word("of"):
            self.scanner.fail("of")

    def _type(self, item: Declaration) -> str:
        scanner = self.scanner
        for kind in "bool", "int", "float":
            if scanner.take_word(kind):
                return kind
        if scanner.next == ord("{"):
            values = self.expression(0)
            item.domain = as_set(values)
            return "float" if item.domain is None else "int"
        if not scanner.at_number():
            scanner.fail("a declaration, a constraint or a solve item")
        lo = scanner.number()
        if not scanner.take_twice(ord(".")):
            scanner.fail("a range such as 1..8")
        hi = scanner.number()
        if isinstance(lo, float) or isinstance(hi, float):
            return "float"
        if (domain := self.ranges.get((lo, hi))) is None:
            self.ranges[lo, hi] = domain = Domain.between(lo, hi)
        item.domain = domain
        return "int"

    def expression(self, depth: i64) -> Any:
        scanner = self.scanner
        if scanner.at_word():
            word = scanner.word()
            if scanner.take(ord("(")):
                return Application(word, self.sequence(ord(")"), depth))
            if scanner.take(ord("[")):
                position = scanner.number()
                scanner.expect(ord("]"))
                return Access(word, position)
            if word in ("true", "false"):
                return word == "true"
            return word
        if scanner.at_number():
            first = scanner.number()
            if not scanner.take_twice(ord(".")):
                return first
            last = scanner.number()
            if isinstance(first, float) or isinstance(last, float):
                return 0.0
            return Interval(first, last)
        if scanner.take(ord("[")):
            return self.sequence(ord("]"), depth)
        if scanner.take(ord("{")):
            members = self.sequence(ord("}"), depth)
            return Domain.of(members) if all(type(member) is int for member in members) else 0.0
        return scanner.string()

    def sequence(self, closer: i64, depth: i64) -> list[Any]:
        scanner, items = self.scanner, []
        if depth > MAX_NESTING:
            raise ModelError(
                f"line {scanner.item_line}: this is nested more than {MAX_NESTING} deep"
            )
        while not scanner.take(closer):
            items.append(self.expression(depth + 1))
            if not scanner.take(ord(",")) and scanner.next != closer:
                scanner.fail(f", or {chr(closer)}")
        return items

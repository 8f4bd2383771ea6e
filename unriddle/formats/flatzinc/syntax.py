"""FlatZinc's grammar: text in, items out."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, NamedTuple, NoReturn, final

from ...core.domain import Domain
from ...core.errors import ModelError

MAX_NESTING = 50

_STRING = r'"(?:\\.|[^"\\\n])*+"'
_GAP = re.compile(r"(?:\s++|%[^\n]*+)*+")
_ITEM = re.compile(rf'(?:[^;"%]++|{_STRING}|%[^\n]*+)*+;')
_FLOAT = r"[-+]?\d++(?:\.\d++(?:[eE][-+]?\d++)?|[eE][-+]?\d++)"
_TOKEN = re.compile(
    rf"%[^\n]*+|([A-Za-z_]\w*+|{_FLOAT}|[-+]?(?:0x[0-9a-fA-F]++|0o[0-7]++|\d++)|::|\.\.|{_STRING}|\S)",
    re.ASCII,
)
_CLOSERS = {"[": "]", "{": "}", "(": ")"}
_MOST_DIGITS = 4000


@final
class Name:
    """An identifier; with `args`, a call; with `position`, an element of an array."""

    def __init__(self, text: str, args: list[Any] | None = None, position: Any = None) -> None:
        self.text, self.args, self.position = text, args, position
        self.is_plain = args is None and position is None


class Interval(NamedTuple):
    """`lo..hi` as written, which an empty Domain would forget."""

    lo: int
    hi: int


class Declaration(NamedTuple):
    """`kind` is "bool", "int", "float" or "set". `length` is None unless it is an array."""

    line: int
    name: str
    is_variable: bool
    kind: str
    domain: Domain | None
    length: int | None
    annotations: list[Any]
    value: Any


class Call(NamedTuple):
    line: int
    name: str
    args: list[Any]


class Goal(NamedTuple):
    line: int
    sense: str
    objective: Any
    annotations: list[Any]


def parse(text: str) -> Iterator[Declaration | Call | Goal]:
    position, line = 0, 1
    while (gap := _GAP.match(text, position)) and gap.end() < len(text):
        line += text.count("\n", position, gap.end())
        if not (item := _ITEM.match(text, gap.end())):
            raise ModelError(
                f"line {line}: this item has no closing ; or quote: is the file cut short?"
            )
        tokens = [token for token in _TOKEN.findall(item[0]) if token]
        if tokens[0] != "predicate":
            yield _Parser(tokens, line).item()
        elif ")" not in tokens or tokens[tokens.index(")") + 1 :] not in ([], [";"]):
            raise ModelError(f"line {line}: expected ; after this predicate's parameters")
        position, line = item.end(), line + item[0].count("\n")


def as_set(value: Any) -> Domain | None:
    return (
        Domain.between(*value)
        if isinstance(value, Interval)
        else value
        if isinstance(value, Domain)
        else None
    )


class _Parser:
    """Its tokens end with a semicolon, which nothing but the end of the item takes."""

    def __init__(self, tokens: list[str], line: int) -> None:
        self.tokens, self.line, self.place = tokens, line, 0

    def item(self) -> Declaration | Call | Goal:
        item: Declaration | Call | Goal
        if self.take("constraint"):
            call = self.expression()
            if not isinstance(call, Name) or call.args is None:
                self.fail("a predicate with its arguments")
            item = Call(self.line, call.text, call.args)
            self.annotations()
        elif self.take("solve"):
            annotations = self.annotations()
            sense = self.take_any(("satisfy", "minimize", "maximize"))
            sense = sense or self.fail("satisfy, minimize or maximize")
            item = Goal(
                self.line, sense, None if sense == "satisfy" else self.expression(), annotations
            )
        else:
            item = self.declaration()
        self.expect(";")
        return item

    def declaration(self) -> Declaration:
        length = None
        if self.take("array"):
            self.expect("[")
            indices = self.expression()
            if not isinstance(indices, Interval) or indices.lo != 1:
                self.fail("indices such as 1..8")
            length = max(indices.hi, 0)
            self.expect("]")
            self.expect("of")
        is_variable, is_set = self.take("var"), self.take("set")
        if is_set:
            self.expect("of")
        kind, domain = self.take_any(("bool", "int", "float")), None
        if kind is None:
            values = self.expression()
            domain, kind = as_set(values), "float" if isinstance(values, float) else "int"
            if domain is None and kind == "int":
                self.place -= 1
                self.fail("a declaration, a constraint or a solve item")
        self.expect(":")
        if not (name := self.tokens[self.place]).isidentifier():
            self.fail("a name")
        self.place += 1
        annotations = self.annotations()
        value = self.expression() if self.take("=") else None
        return Declaration(
            self.line,
            name,
            is_variable,
            "set" if is_set else kind,
            domain,
            length,
            annotations,
            value,
        )

    def annotations(self) -> list[Any]:
        found = []
        while self.take("::"):
            found.append(self.expression())
        return found

    def expression(self, depth: int = 0) -> Any:
        token = self.tokens[self.place]
        if token[-1].isalnum() and token[0] in "-+0123456789":
            first = self.number()
            if not self.take(".."):
                return first
            last = self.number()
            return (
                Interval(first, last) if isinstance(first, int) and isinstance(last, int) else 0.0
            )
        if token.isidentifier():
            self.place += 1
            if token in ("true", "false"):
                return token == "true"
            if self.tokens[self.place] == "(":
                return Name(token, self.sequence(depth))
            if self.take("["):
                position = self.number()
                self.expect("]")
                return Name(token, position=position)
            return Name(token)
        if token == "[":
            return self.sequence(depth)
        if token == "{":
            members = self.sequence(depth)
            return Domain.of(members) if all(type(member) is int for member in members) else 0.0
        if token[0] != '"':
            self.fail("a value")
        self.place += 1
        return token

    def sequence(self, depth: int) -> list[Any]:
        if depth > MAX_NESTING:
            raise ModelError(f"line {self.line}: this is nested more than {MAX_NESTING} deep")
        closer, items = _CLOSERS[self.tokens[self.place]], []
        self.place += 1
        while not self.take(closer):
            items.append(self.expression(depth + 1))
            if not self.take(",") and self.tokens[self.place] != closer:
                self.fail(f", or {closer}")
        return items

    def number(self) -> Any:
        token = self.tokens[self.place]
        if len(token) > _MOST_DIGITS or not token.isascii() or not token.lstrip("-+")[:1].isdigit():
            self.fail(f"a number of at most {_MOST_DIGITS} digits")
        self.place += 1
        if "x" in token or "o" in token:
            return int(token, 0)
        return int(token) if token.lstrip("-+").isdigit() else float(token)

    def take(self, token: str) -> bool:
        if self.tokens[self.place] != token:
            return False
        self.place += 1
        return True

    def take_any(self, choices: tuple[str, ...]) -> str | None:
        token = self.tokens[self.place]
        return token if token in choices and self.take(token) else None

    def expect(self, token: str) -> None:
        if not self.take(token):
            self.fail(token)

    def fail(self, wanted: str) -> NoReturn:
        raise ModelError(
            f"line {self.line}: expected {wanted}, and found {self.tokens[self.place][:40]!r}"
        )

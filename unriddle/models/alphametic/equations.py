"""Alphametics as people type them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby
from typing import NamedTuple, NoReturn

from unriddle import ModelError
from unriddle.formats import Line, read_lines, records, under_heading
from unriddle.models.alphametic.written_sums import statements

MAX_NESTING = 50
MAX_CHARACTERS = 200_000

_SIGNS = {
    "==": "=", "=": "=", "+": "+", "-": "-", "**": "^", "^": "^", "*": "×", "×": "×", "·": "×",
    "•": "×", "/": "/", "÷": "/", "(": "(", "[": "(", "{": "(", ")": ")", "]": ")", "}": ")",
    ";": ";", "&&": ";", ", ": ";",
}  # fmt: skip
_SYMBOL = re.compile("|".join(map(re.escape, _SIGNS)) + r"""|'[0-9]+'|"[0-9]+"|[0-9]+|\S""")
_HEADINGS = "equation", "puzzle", "text", "alphametic"
#: Cyrillic capitals, and then Greek ones.
_AS_LATIN = str.maketrans("АВЕІЈКМНОРЅСТУХΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "ABEIJKMHOPSCTYXABEZHIKMNOPTYX")


class Token(NamedTuple):
    kind: str  # "word", "number", or the sign itself
    text: str


@dataclass
class Chain:
    """Operands joined by signs of one precedence. The first operand's sign may be empty."""

    links: list[tuple[str, Chain | Token]]


@dataclass
class Equation:
    """Two or more sides, which are all equal."""

    sides: list[Chain | Token]
    tokens: list[Token]

    def spelt(self, spell: Callable[[str], str]) -> str:
        """The equation in its plainest form, with each word replaced."""
        parts = [spell(text) if kind == "word" else text for kind, text in self.tokens]
        return " ".join(parts).replace("( ", "(").replace(" )", ")").replace(" ^ ", "^")


def parse_equations(text: str) -> list[Equation]:
    """Letters that differ only in case are one letter, spelt as it first appears."""
    if len(text) > MAX_CHARACTERS:
        raise ModelError(f"an alphametic may have at most {MAX_CHARACTERS:,} characters")
    spellings: dict[str, str] = {}
    equations = []
    for statement in statements(read_lines(text.splitlines())):
        tokens = _tokens(statement.text, spellings)
        for is_separator, group in groupby(tokens, lambda token: token.kind == ";"):
            equations += [] if is_separator else [_Parser(list(group)).equation()]
    if not equations:
        raise ModelError('there is no equation here: write one, such as "SEND + MORE = MONEY"')
    _refuse_look_alikes(words_of(equations))
    return equations


def words_of(equations: Iterable[Equation]) -> list[str]:
    tokens = (token for equation in equations for token in equation.tokens)
    return list(dict.fromkeys(text for kind, text in tokens if kind == "word"))


def read_equations(lines: Iterable[str], base: int = 10) -> Iterator[str | ModelError]:
    """A puzzle to a line; but lines that share words, and have few enough letters, are one."""
    body = under_heading(read_lines(lines), _HEADINGS, needs_separator=True)  # TEXT may be a row.
    puzzles = records(statements(body), _checked, _has_signs, titles_between=True)
    system: list[tuple[Line, set[str]]] = []
    stop: list[ModelError] = []
    letters: set[str] = set()
    for each in puzzles:
        if isinstance(each, ModelError):
            stop.append(each)
            break
        system.append(each)
        letters.update(*each[1])
        if not each[1] or len(letters) > base:
            break
    else:
        if len(system) > 1 and _linked([words for _, words in system]):
            system[0][0].warn(f"these {len(system)} lines share words, so are read as one puzzle")
            yield "; ".join(line.text for line, _ in system)
            return
    for each in chain(system, stop, puzzles):
        yield each if isinstance(each, ModelError) else each[0].text


def _checked(line: Line) -> tuple[Line, set[str]]:
    return line, {word.lower() for word in words_of(parse_equations(line.text))}


def _has_signs(line: Line) -> bool:
    return bool(re.search("[=+*×]", line.text))


def _linked(vocabularies: list[set[str]]) -> bool:
    known, rest = set(vocabularies[0]), vocabularies[1:]
    while touching := [words for words in rest if words & known]:
        rest = [words for words in rest if not words & known]
        known = known.union(*touching)
    return not rest


def _refuse_look_alikes(words: list[str]) -> None:
    """A Cyrillic М looks like a Latin M, and would be one more letter."""
    seen: dict[str, tuple[str, str]] = {}
    for word in words:
        for letter in word:
            other, place = seen.setdefault(letter.upper().translate(_AS_LATIN), (letter, word))
            if _script(other) != _script(letter):
                raise ModelError(
                    f"the {letter} in {word} is {_script(letter)}, but the {other} in {place} is "
                    f"{_script(other)}: type them alike, or use a letter that looks different"
                )


def _script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0].title()


def _tokens(text: str, spellings: dict[str, str]) -> list[Token]:
    tokens: list[Token] = []
    for is_word, characters in groupby(text, lambda char: unicodedata.category(char)[0] in "LM"):
        run = "".join(characters)
        if not is_word:
            tokens += map(_symbol, _SYMBOL.findall(run))
        elif run in ("x", "X") and tokens and tokens[-1].kind in ("word", "number", ")"):
            tokens.append(Token("×", "×"))
        else:
            tokens.append(Token("word", "".join(spellings.setdefault(c.lower(), c) for c in run)))
    return tokens


def _symbol(text: str) -> Token:
    if text in _SIGNS:
        return Token(_SIGNS[text], _SIGNS[text])
    if re.fullmatch("[0-9]{1,4000}", digits := text.strip("'\"")):
        return Token("number", digits)
    raise ModelError(
        f"cannot read {text[:20]!r} in an alphametic: use words, whole numbers and + - * / ^ ( ) ="
    )


class _Parser:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens, self.place, self.depth = tokens, 0, 0

    def equation(self) -> Equation:
        sides = [self.total()]
        while self.take("="):
            sides.append(self.total())
        if self.place < len(self.tokens):
            self.fail("an operator such as + or =")
        if len(sides) < 2:
            self.fail("= and another side")
        return Equation(sides, self.tokens)

    def total(self) -> Chain | Token:
        return self.joined(self.product, "+", "-")

    def product(self) -> Chain | Token:
        return self.joined(self.power, "×", "/")

    def joined(self, operand: Callable[[], Chain | Token], *signs: str) -> Chain | Token:
        links = [("", operand())]
        while sign := self.take(*signs):
            links.append((sign.text, operand()))
        return Chain(links) if len(links) > 1 else links[0][1]

    def power(self) -> Chain | Token:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise ModelError(f"this equation is nested more than {MAX_NESTING} deep: simplify it")
        if sign := self.take("-", "+"):
            result: Chain | Token = Chain([(sign.text, self.power())])
        else:
            result = self.atom()
            if self.take("^"):
                result = Chain([("", result), ("^", self.power())])
        self.depth -= 1
        return result

    def atom(self) -> Chain | Token:
        if not self.take("("):
            return self.take("word", "number") or self.fail("a word or a number")
        inner = self.total()
        return inner if self.take(")") else self.fail("a closing )")

    def take(self, *kinds: str) -> Token | None:
        if self.place < len(self.tokens) and self.tokens[self.place].kind in kinds:
            self.place += 1
            return self.tokens[self.place - 1]
        return None

    def fail(self, wanted: str) -> NoReturn:
        before = " ".join(text for _, text in self.tokens[max(self.place - 4, 0) : self.place])
        found = f", not {self.tokens[self.place].text!r}" if self.place < len(self.tokens) else ""
        raise ModelError(
            f"expected {wanted} {f'after {before[-60:]!r}' if before else 'first'}{found}"
        )

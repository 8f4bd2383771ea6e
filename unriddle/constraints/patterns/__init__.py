"""Terms that spell a regular expression."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from ...core.codes import CodeConstant
from ...core.enumerations import Comparable, EitherName, EnumTerm
from ...core.expressions import Expr, Truth, as_term
from ...core.operands import leaves_of
from ...core.types import Condition, Nested
from ...runtime.errors import ModelError
from ..automata import accepted
from ..base import Constraint, listed
from ..nondeterminism import Automaton, TooLarge
from .lookarounds import MAX_STEPS, joined
from .syntax import MAX_SYMBOLS, Machines

Letters = tuple[tuple[int, str], ...]


class Matches(Constraint, parameters=["pattern", "flags", "letters", "shifts"]):
    """An operand plus its shift is a code, and `letters` has the letter for each code."""

    function = "matches"

    def __init__(
        self, xs: list[Expr], pattern: re.Pattern[str], letters: Letters, shifts: list[int]
    ) -> None:
        super().__init__(xs)
        self.pattern, self.flags = pattern.pattern, pattern.flags
        self.letters, self.shifts = letters, shifts
        self.rule = accepted(self._codes(), _automaton(pattern, letters, len(xs)))

    def _codes(self) -> list[Expr]:
        return [x + shift if shift else x for x, shift in zip(self.args, self.shifts, strict=True)]

    def meaning(self, values: Sequence[int]) -> bool:
        """`re` itself could take exponential time, on a pattern such as `(a*)*b`."""
        return not self.violated(values)

    def violated(self, values: Sequence[int | None]) -> bool:
        pairs = zip(values, self.shifts, strict=True)
        return self.rule.violated([None if x is None else x + shift for x, shift in pairs])

    def decompose(self) -> Expr:
        return self.rule.with_args(self._codes())

    def spell(self, args: Sequence[str]) -> str:
        compiled = re.compile(self.pattern, self.flags)
        return f"matches({listed(args)}, {self.pattern if self.flags == re.U else compiled!r})"


def matches(xs: Nested[Comparable | str], pattern: str | re.Pattern[str]) -> Condition:
    r"""The condition that the terms, in order, spell a regular expression: `re.fullmatch`.

    The pattern means just what it does to `re`, with its classes, flags, anchors, lazy quantifiers
    and look-arounds. Back-references, conditional groups, atomic groups and possessive quantifiers
    are refused. So is a pattern that has over 20,000 symbols once counts such as `{50}` are
    written out, or whose automaton takes over 1,000,000 steps to build.

    Args:
        xs: A list or an array. Each item is a term whose named values are single characters, a
            term within 0..9, or a plain character. A condition is the digit 0 or 1.
        pattern: Text, or a compiled pattern.

    >>> from unriddle import Model, matches, solve
    >>> model = Model()
    >>> word = model.enum_array("word", 3, list("ACRT"))
    >>> model.add(matches(word, r"[^R-T]+T"), matches(word[::-1], r"(?i).a(?!a)\w"))
    >>> solve(model).solution[word]
    ['C', 'A', 'T']
    """
    compiled, items = _compiled(pattern), leaves_of(xs, "matches")
    named = {id(x.enumeration): x.enumeration.names for x in items if isinstance(x, EnumTerm)}
    letters = {code: _letter(name) for names in named.values() for code, name in names.items()}

    def constant(name: Any) -> Any:
        if isinstance(name, EitherName):
            return name.mapped(constant)
        known = (code for code, letter in letters.items() if letter == name)
        letters[code := next(known, max(letters, default=-1) + 1)] = _letter(name)
        return CodeConstant(code, name)

    terms = [constant(x) if isinstance(x, str | EitherName) else _term(x) for x in items]
    are_digits = [not isinstance(item, str | EitherName | EnumTerm) for item in items]
    zero = max(letters, default=-1) + 1
    for term, is_digit in zip(terms, are_digits, strict=True):
        letters |= {zero + n: str(n) for n in range(term.lo, term.hi + 1) if is_digit}
    shifts = [zero * is_digit for is_digit in are_digits]
    node = Matches(terms, compiled, tuple(sorted(letters.items())), shifts)
    # Before Python 3.14, \B makes an exception of empty text.
    return node if terms else Truth(bool(compiled.fullmatch("")))  # type: ignore[return-value]


def _compiled(pattern: Any) -> re.Pattern[str]:
    if not isinstance(getattr(pattern, "pattern", pattern), str):
        raise ModelError(
            f'matches takes its pattern second, as text: write matches(xs, "a+b"), not {pattern!r}'
        )
    try:
        return re.compile(pattern)
    except (re.error, OverflowError, RecursionError, ValueError) as error:
        raise ModelError(f"{_shown(pattern)} is no regular expression: {error}") from None


def _letter(name: Any) -> str:
    if isinstance(name, str) and len(name) == 1:
        return name[0]
    if isinstance(name, int) and 0 <= name <= 9:
        return str(int(name))
    raise ModelError(
        f"matches reads single letters and digits, and {name!r} is neither: "
        "give each letter a term of its own, or use regular"
    )


def _term(item: Any) -> Expr:
    if isinstance(item, EnumTerm):
        return item.codes
    term = as_term(item)
    if term.lo < 0 or term.hi > 9:
        raise ModelError(
            f"matches reads single letters and digits, and {term!r} may be "
            f"{term.lo if term.lo < 0 else term.hi}: keep it within 0..9, or use regular"
        )
    return term


@lru_cache(maxsize=32)
def _automaton(pattern: re.Pattern[str], letters: Letters, length: int) -> Automaton:
    try:
        return joined(Machines(pattern, dict(letters).values(), length), dict(letters))
    except (TooLarge, RecursionError):
        raise ModelError(
            f"the automaton for {_shown(pattern.pattern)} is past the limit of {MAX_SYMBOLS:,} "
            f"symbols, or of {MAX_STEPS:,} steps to build: shorten its counts, or give each "
            "look-ahead a matches of its own"
        ) from None


def _shown(pattern: str) -> str:
    return repr(pattern if len(pattern) < 60 else pattern[:57] + "...")

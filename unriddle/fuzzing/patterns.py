"""Random regular expressions on digits and letters, beside their meanings by `re`."""

from __future__ import annotations

import operator
import random
from collections.abc import Sequence

import unriddle as u

from .paired import Paired, Source, apply, call, chosen, fixed, listed

LETTERS: list[object] = ["a", "b", "A", "1", " "]
_SYMBOLS = ["0", "1", "2", "a", ".", ".", r"\d", r"\w", r"\D", "[01]", "[^0a]", "[1-9b]", "(?i:a)"]
_ATOMS = [*_SYMBOLS, ".*", ".*", "", "^", "$", r"\b", "(?<=1)", "(?<![0a])"]
_FORMS = [
    *["{}{}", "{}{}{}", ".*{}{}", "{}{}.*", "(?:{}|{})", "({}|{}|{})", "(?={}){}", "(?!{}){}"],
    *["(?:{})*", "(?:{})+", "(?:{})?", "(?:{})+?", "(?:{}){{2}}", "(?:{}){{1,3}}", "(?:{}|{})*"],
]


def on_a_pattern(source: Source, named: Sequence[Paired], depth: int) -> Paired:
    """Any of the `named` variables whose values are letters may be in the text."""
    rng = source.rng
    letters = [each for each in named if {*each.expr.enumeration.codes} <= {*LETTERS}]

    def character() -> Paired:
        if letters and rng.random() < 0.6:
            return rng.choice(letters)
        if rng.random() < 0.2:
            one, other = map(fixed, rng.sample(LETTERS, 2))
            return rng.choice([one, chosen(source.condition(0), one, other)])
        term = source.term(depth)
        is_digit = term.expr.lo >= 0 and term.expr.hi <= 9
        return term if is_digit else apply(operator.mod, operator.mod, term, fixed(3))

    text = listed([character() for _ in range(rng.choice([0, 1, 2, 2, 3, 3, 4]))])
    return call(u.matches, text, fixed(_pattern(rng, rng.randint(1, 3))))


def _pattern(rng: random.Random, depth: int) -> str:
    if not depth:
        return rng.choice(_ATOMS)
    return rng.choice(_FORMS).format(*(_pattern(rng, rng.randrange(depth)) for _ in range(3)))

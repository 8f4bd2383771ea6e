"""Restates a model with a Boolean for each bit of a wide word, in place of the word's variable.

A back end then holds words of any length, and keeps no bounds that only follow from their bits.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from copy import copy
from typing import Any

from ..constraints.tables import OneOf
from ..core.arithmetic import Sum
from ..core.conditions import And
from ..core.domain import BOOLEAN, Domain
from ..core.expressions import Expr, Variable
from ..core.model import Model
from ..core.rankings import Ranking
from ..core.rationals import Rational
from ..core.ratios import Ratio
from ..core.walks import identity, scope, substitute
from .provable import LARGEST
from .words import place_values, words_in

_FEW_VALUES = 256


def split_words(model: Model, *, for_a_proof: bool) -> SplitWords | None:
    """None if there are none to split. A proof splits only those that are too large to hold.

    A user's function must never see a value outside its range, so its variables stay whole.
    """
    wide = [x for x in model.variables if x.hi > _FEW_VALUES or x.lo < -_FEW_VALUES]
    if not wide or not (words := words_in(model.conditions + model.objectives)):
        return None
    spared = set(map(identity, scope(*model._callers)))

    def is_worth_it(x: Variable) -> bool:
        return not for_a_proof and identity(x) in words and x.domain.size > _FEW_VALUES

    chosen = [x for x in wide if identity(x) not in spared and (is_large(x) or is_worth_it(x))]
    return SplitWords(model, chosen) if chosen else None


def is_large(term: Expr) -> bool:
    return 4 * max(-term.lo, term.hi) > LARGEST


def _base(word: Variable) -> int:
    """A round number just below a range that is far from 0, whose high bits then need no search."""
    places = (word.hi - word.lo).bit_length()
    return word.lo >> places << places if word.lo > 0 or word.hi < 0 else 0


class SplitWords:
    """`model` has those words fixed at 0, and their bits after all the other variables."""

    def __init__(self, whole: Model, words: list[Variable]) -> None:
        self.declared = len(whole.variables)
        self.bits: dict[int, list[tuple[int, int]]] = {}  # What each is worth, and its index.
        self.bases: dict[int, int] = {}  # What each word is when its bits are all 0.
        self.sums: dict[int, Expr] = {}
        self.model = model = whole.with_rules([])
        ranges = [self._split(word) for word in words]
        model.named = {
            name: thing
            for name, thing in whole.named.items()
            if not any(x.index in self.bits for x in whole.variables_of(thing, "a word"))
        }
        model.rules = self._restated(whole.rules)
        model.preferences = self._restated(whole.preferences)
        model.add(And(ranges))
        model._stated = self.terms(whole._stated)
        model.maximising = whole.maximising
        model.rankings = {rank: self._ranking(each) for rank, each in whole.rankings.items()}
        model.phases = [x._replace(variables=self.variables(x.variables)) for x in whole.phases]
        if whole.shown is not None:
            model.shown = [*self.variables(scope(*whole.shown))]

    def _split(self, word: Variable) -> Expr:
        """Returns the condition that its bits spell one of its values."""
        self.bases[word.index] = base = _base(word)
        rest = word.domain.shifted(-base)
        values = place_values(rest.lo, rest.hi)
        bits = [self.model.hidden_var(word.name, BOOLEAN) for _ in values]
        self.model.variables[word.index] = Variable(word.index, word.name, Domain.between(0, 0))
        self.bits[word.index] = [(n, bit.index) for n, bit in zip(values, bits, strict=True)]
        self.sums[id(word)] = total = Sum(bits, values, base)
        total.lo, total.hi = word.lo, word.hi  # So that what was always defined still is.
        free = Sum(bits, values)
        if len(rest.intervals) > 1:
            return OneOf(free, rest)
        at_least = [free >= rest.lo] if free.lo < rest.lo else []
        return And([*at_least, free <= rest.hi] if rest.hi < free.hi else at_least)

    def _restated(self, rules: list[Any]) -> list[Any]:
        conditions = self.terms([rule.condition for rule in rules])
        return [x._replace(condition=new) for x, new in zip(rules, conditions, strict=True)]

    def _ranking(self, whole: Ranking) -> Ranking:
        """The same keys, for the same fraction on the bits."""
        ranking, (top, scale, bottom) = copy(whole), whole.numbers[0].ratio
        top, bottom, *ranking.keys = self.terms([top, bottom, *whole.keys])
        ranking.numbers = [Rational(Ratio(top, scale, bottom))]
        return ranking

    def terms(self, terms: Sequence[Expr]) -> list[Expr]:
        return substitute(terms, self.sums)

    def variables(self, variables: Iterable[Variable]) -> list[Variable]:
        """A word is followed by its bits, the highest first."""
        indices = (
            [x.index, *(index for _, index in self.bits.get(x.index, [])[::-1])] for x in variables
        )
        return [self.model.variables[index] for each in indices for index in each]

    def apart(self, pairs: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
        """Each (variable index, value) of a word becomes one for each of its bits."""
        return [
            (index, int((value - self.bases[variable]) & abs(worth) != 0) if worth else value)
            for variable, value in pairs
            for worth, index in self.bits.get(variable, [(0, variable)])
        ]

    def joined(self, values: Sequence[int]) -> Sequence[int]:
        joined = list(values[: self.declared])
        for variable, bits in self.bits.items():
            joined[variable] = sum([n for n, index in bits if values[index]], self.bases[variable])
        return joined

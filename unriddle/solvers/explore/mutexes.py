"""Which pairs of *facts* can hold at once, a fact being that a small variable has a code.

This is Haslum and Geffner's h². It finds, say, that the cell which `gap` names holds no tile. An
abstraction or a search from the goal would else waste its time on states that cannot be reached.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, final

from ..states import States
from .layout import Field, members
from .operators import Operator, computed_by

_MOST_FACTS: Final = 3000
_MOST_CODES: Final = 64  # A variable with more is likely a counter, which takes a round for each.
_MOST_STARTS: Final = 1000
_MOST_WORK: Final = 1_000_000
_FEW_CODES: Final = 4


def sharpened(
    operators: list[Operator], starts: States, fields: list[Field], tick: Callable[[], None]
) -> list[Operator]:
    """With the tests that follow from their own, in any state that can be reached."""
    facts = sum([field.size for field in fields if field.size <= _MOST_CODES])
    if facts > _MOST_FACTS or starts.size > _MOST_STARTS or not any(x.tests for x in operators):
        return operators
    cases: list[Operator] = []
    for operator in operators:
        few = [
            x for x in operator.sources if x in operator.tests and operator.cases([x]) <= _FEW_CODES
        ]
        cases += operator.split(few) if operator.cases(few) <= _FEW_CODES else [operator]
    pairs = _Pairs(fields, starts, computed_by(operators))
    while any([pairs.apply(operator) for operator in cases]):
        tick()
        if pairs.work > _MOST_WORK:
            return operators
    contexts = [(operator, pairs.context(operator)) for operator in cases]
    return [_with(operator, pairs.tests_in(context)) for operator, context in contexts if context]


def _with(operator: Operator, tests: dict[int, int]) -> Operator:
    own = {*operator.changed, *operator.sources}
    sharper = operator.narrowed({at: codes for at, codes in tests.items() if at in own})
    sharper.implied = {at: codes for at, codes in tests.items() if at not in own}
    return sharper


@final
class _Pairs:
    """A set of facts is an integer's bits. `beside` has those that may go with each fact."""

    def __init__(self, fields: list[Field], starts: States, unknown: set[int]) -> None:
        self.fields, self.work = fields, 0
        #: For each variable that is followed, its first fact and the set of all of them.
        self.first: dict[int, int] = {}
        self.own: dict[int, int] = {}
        count = 0
        for variable, field in enumerate(fields):
            if field.size <= _MOST_CODES and variable not in unknown:
                self.first[variable], self.own[variable] = count, field.everything << count
                count += field.size
        self.beside, self.reached = [0] * count, 1 << count  # That bit stands for no fact at all.
        self.spare = self.reached
        for number in range(int(starts.size)):
            start = number * starts.width
            facts = [x + fields[at].code_in(starts.words, start) for at, x in self.first.items()]
            state = sum([1 << fact for fact in facts]) | self.spare
            self.reached |= state
            for fact in facts:
                self.beside[fact] |= state

    def context(self, operator: Operator) -> int:
        """The facts that may hold where it applies, or 0 if it never does."""
        context = self.reached
        for variable, codes in operator.tests.items():
            if variable in self.first:
                together = 0
                for fact in members(context & codes << self.first[variable]):
                    together |= self.beside[fact]
                    self.work += 1
                context &= together
        return context if all(context & self.own.get(x, -1) for x in operator.tests) else 0

    def apply(self, operator: Operator) -> bool:
        """Whether it leads to any new pair."""
        if not (context := self.context(operator)):
            return False
        has_grown = False
        for target in operator.changed:
            for code, before in (
                self._outcomes(operator, target, context) if target in self.first else []
            ):
                fact = self.first[target] + code
                after = self._image(operator, before) & ~self.own[target] | 1 << fact
                if new := after & ~self.beside[fact]:
                    has_grown, self.reached = True, self.reached | 1 << fact
                    self.beside[fact] |= new
                    for other in members(new & ~self.spare):
                        self.beside[other] |= 1 << fact | self.spare
        return has_grown

    def tests_in(self, context: int) -> dict[int, int]:
        tests = {at: (context & self.own[at]) >> first for at, first in self.first.items()}
        return {variable: codes for variable, codes in tests.items() if codes}

    def _outcomes(self, operator: Operator, target: int, context: int) -> list[tuple[int, int]]:
        """Each code that the target may get, with the facts that may then have held."""
        if target in operator.writes:
            return [(operator.writes[target], context)]
        source, table = operator.lookups[target]
        if source not in self.first:
            return [(table[code], context) for code in members(operator.allowed(source))]
        first = self.first[source]
        facts = members(context & self.own[source])
        return [(table[fact - first], context & self.beside[fact]) for fact in facts]

    def _image(self, operator: Operator, before: int) -> int:
        after = before
        for target in operator.changed:
            if target in self.first:
                codes = 0
                for code, _ in self._outcomes(operator, target, before):
                    codes |= 1 << code
                    self.work += 1
                after = after & ~self.own[target] | codes << self.first[target]
        return after

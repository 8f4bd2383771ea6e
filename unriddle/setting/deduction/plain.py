"""What the clues plainly state, which a person would never count as a step.

That is each part of a rule or a clue that only fixes one unknown. It is also what a clue says of
its *own* cell, which its label names as in "r1c4 = 5", however the model may spell that:

- A clue that speaks of single variables, such as an island's size, may say it through one rule.
- Any other must say it alone, and must place nothing else. A room's 0 is thus a step.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from ...core.unknowns import cell_name
from ...core.walks import conjuncts, scope
from ...puzzles.facts import Reason
from ...puzzles.givens import as_fixed
from ...solvers.learn.consequences import ByPropagation
from .reasoners import Reasoner, Reasoners
from .statement import Pair, Statement

_OWN_CELL = r"\br[0-9]+c[0-9]+(?= =)"


def plainly_stated(statement: Statement, reasoners: Reasoners) -> list[Pair]:
    """The placements, besides the statement's `givens`."""
    parts = conjuncts(x for each in statement.constraints for x in each.reason.conditions)
    fixed = filter(None, map(as_fixed, parts))
    found = [(statement.place_of[at], value) for at, value in fixed if at in statement.place_of]
    return found + list(_OwnCells(statement, reasoners, found).placements())


class _SimpleClue(NamedTuple):
    """It speaks of single variables. It is either a given, or one constraint."""

    given: list[Pair]
    constraint: list[int]
    own: set[int]


class _OwnCells:
    def __init__(self, statement: Statement, reasoners: Reasoners, known: list[Pair]) -> None:
        self.statement, self.reasoners = statement, reasoners
        placed = {place for place, _ in [*statement.givens, *known]}
        #: By the name of each cell, its unknowns that are still open.
        self.open: dict[str, list[int]] = {}
        for place, unknown in enumerate(statement.unknowns):
            if len(unknown.cells) == 1 and place not in placed:
                self.open.setdefault(cell_name(unknown.cells[0]), []).append(place)

    def placements(self) -> Iterator[Pair]:
        givens = self.statement.givens.items()
        simple = [_SimpleClue([pair], [], own) for pair, x in givens if (own := self._own(x))]
        for place, clue in enumerate(self.statement.constraints):
            if own := self._own(clue.reason):
                alone = self._placed(self.reasoners.for_one(ByPropagation, place), clue.unknowns)
                yield from alone if own.issuperset(dict(alone)) else ()
                if all(len(scope(part)) < 2 for part in conjuncts(clue.reason.conditions)):
                    simple.append(_SimpleClue([], [place], own))
        yield from self._through_rules(simple)

    def _through_rules(self, simple: list[_SimpleClue]) -> Iterator[Pair]:
        """A rule may be large, so its clues share an engine."""
        by_rule: dict[int, list[_SimpleClue]] = {}
        for clue in simple:
            for rule in self._rules_for(clue):
                by_rule.setdefault(rule, []).append(clue)
        for rule, clues in by_rule.items():
            places = [rule, *(place for clue in clues for place in clue.constraint)]
            unknowns = self.statement.constraints[rule].unknowns
            reasoner = self.reasoners.for_several(ByPropagation, places, unknowns)
            for given, constraint, own in clues:
                yield from self._placed(reasoner, own & {*unknowns}, given, [rule, *constraint])

    def _own(self, reason: Reason) -> set[int]:
        names = re.findall(_OWN_CELL, reason.text) if reason.kind == "clue" else []
        return {place for name in names for place in self.open.get(name, ())}

    def _rules_for(self, clue: _SimpleClue) -> list[int]:
        """Those that tie its variables to its own cells."""
        constraints = self.statement.constraints
        variables = [x for place, _ in clue.given for x in self.statement.variables[place]]
        variables += [x for place in clue.constraint for x in constraints[place].variables]
        near = {rule for x in variables for rule in self._rules_on.get(x.index, ())}
        return [x for x in sorted(near) if not clue.own.isdisjoint(constraints[x].unknowns)]

    @cached_property
    def _rules_on(self) -> dict[int, list[int]]:
        rules: dict[int, list[int]] = {}
        for place, constraint in enumerate(self.statement.constraints):
            for variable in constraint.variables if constraint.reason.kind == "rule" else ():
                rules.setdefault(variable.index, []).append(place)
        return rules

    def _placed(
        self,
        reasoner: Reasoner[ByPropagation],
        unknowns: Iterable[int],
        known: Sequence[Pair] = (),
        switched_on: list[int] | None = None,
    ) -> list[Pair]:
        wanted = [(place, self.statement.answer[place]) for place in sorted(unknowns)]
        found = reasoner.ask(reasoner.engine.propagated, known, wanted, switched_on)
        return [pair for each in found for pair in each.facts]

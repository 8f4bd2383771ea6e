"""Turns deductions into steps, each with no reason to spare."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ...core.expressions import Variable
from ...puzzles.facts import Reason, Step
from ...search.clues import minimal
from ...solvers.learn.consequences import BySearch
from .derivation import Derivation, Offer
from .reasoners import Deduction, Reasoners
from .statement import Pair

# A step cites the rules and placements behind its pencil marks, unless that would take more reasons
# than this. Then the marks get steps of their own.
_MOST_REASONS_FOR_MARKS = 20
_NO_LIMIT = 1 << 60


class Explainer:
    """A step that rules out candidates comes only if a later one needs it, and just before that."""

    def __init__(self, derivation: Derivation) -> None:
        self.derivation, self.statement = derivation, derivation.statement
        #: Each fact that a step may cite.
        self.stated = {
            pair: self.statement.givens.get(pair) or Reason.of(self.statement.fact(pair))
            for pairs in derivation.known
            for pair in pairs
        }
        self.count = 0
        # What these learn must not reach the derivation's, or it would differ from that of `grade`.
        self.reasoners = Reasoners(self.statement, derivation.clock)

    def steps(self) -> Iterator[Step]:
        for offers in self.derivation.rounds():
            placing = [each for each in offers if self.statement.places(each.deduction.facts[0])]
            for offer in sorted(placing, key=self._length):
                yield from self._steps_to(offer)

    def _length(self, offer: Offer) -> tuple[int, int]:
        """Among those of a round, the shortest to tell comes first."""
        deduction = self._premises(offer.deduction)
        return int(offer.cost), 2 * len(deduction.constraints) + len(deduction.used)

    def _steps_to(self, goal: Offer) -> Iterator[Step]:
        stack = [self._minimal(goal)]
        while stack:
            cost, deduction = stack[-1]
            if needed := [pair for pair in deduction.used if pair not in self.stated]:
                stack.append(self._minimal(self.derivation.sources[needed[0]]))
                continue
            stack.pop()
            self.count += 1
            facts = [self.statement.fact(pair) for pair in deduction.facts]
            because = [
                self.statement.constraints[at].reason for at in sorted(deduction.constraints)
            ]
            because += [self.stated[pair] for pair in sorted(deduction.used)]
            because.sort(key=lambda reason: ("rule", "clue", "known", "step").index(reason.kind))
            for pair, fact in zip(deduction.facts, facts, strict=True):
                self.stated[pair] = Reason.of(fact, self.count)
            yield Step(self.count, facts, because, round(max(cost, 1.0), 2))

    def _premises(self, deduction: Deduction) -> Deduction:
        """The deduction as it is best told now."""
        facts = tuple(pair for pair in deduction.facts if self._placement(pair) not in self.stated)
        used = dict.fromkeys(
            self._placement(pair) if self._placement(pair) in self.stated else pair
            for pair in deduction.used
        )
        constraints, behind = dict.fromkeys(deduction.constraints), dict[Pair, None]()
        for pair in used:
            source = None if pair in self.stated else self.derivation.sources[pair]
            if source is None or source.cost:
                behind[pair] = None
            else:
                constraints |= dict.fromkeys(source.deduction.constraints)
                behind |= dict.fromkeys(source.deduction.used)
        if len(constraints) + len(behind) > _MOST_REASONS_FOR_MARKS:
            return Deduction(facts, deduction.constraints, tuple(used))
        return Deduction(facts, tuple(constraints), tuple(behind))

    def _placement(self, pair: Pair) -> Pair:
        return pair[0], self.statement.answer[pair[0]]

    def _minimal(self, offer: Offer) -> Offer:
        """Each premise is dropped if the facts follow without it: first constraints, then facts."""
        facts, constraints, used = self._premises(offer.deduction)
        unknowns = {place for place, _ in (*facts, *used)}
        if is_alone := self._plainly_needs_one(Deduction(facts, constraints, used), unknowns):
            reasoner = self.reasoners.for_one(BySearch, constraints[0])
        else:
            reasoner = self.reasoners.for_several(BySearch, constraints, sorted(unknowns))
        search = partial(reasoner.engine.searched, conflicts=_NO_LIMIT)

        def cited(on: list[int], known: list[Pair]) -> Deduction | None:
            found = reasoner.ask(search, known, facts, None if is_alone else on)
            if sum(len(each.facts) for each in found) < len(facts):
                return None
            rules = {place for each in found for place in each.constraints}
            return Deduction(facts, (*rules,), (*{pair for each in found for pair in each.used},))

        on = [*constraints[::-1]]
        if not is_alone:
            on = minimal(on, lambda some: (x := cited(some, [*used])) and x.constraints)
        known = minimal(used[::-1], lambda some: (x := cited(on, some)) and x.used)
        return Offer(offer.cost, Deduction(facts, (*on,), (*known,)))

    def _plainly_needs_one(self, deduction: Deduction, unknowns: set[int]) -> bool:
        """Whether its one constraint cannot go, and so can be asked without a switch and copies."""
        (place, _), used = deduction.facts[0], {place for place, _ in deduction.used}
        return (
            len(deduction.constraints) == 1
            and place not in used
            and isinstance(self.statement.unknowns[place].term, Variable)
            and unknowns <= {*self.statement.constraints[deduction.constraints[0]].unknowns}
        )

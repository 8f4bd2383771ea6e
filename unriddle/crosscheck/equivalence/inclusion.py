"""Searches for a solution of the source that the target lacks, without listing either's.

Once definitions stand for its hidden variables, each rule of the target is a *claim* about the
source. Most are among the source's own rules. For any other, one search for a solution that breaks
it settles whether it always holds.

The rules that share free variables are one claim: that some values of those will do. It is settled
by counterexample-guided refinement (CEGAR). A solution of the source that
no values tried so far will do for is put to the target. Either the target lacks it, or it gives new
values, which then account for every solution that they will do for.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import cast

from ...core.conditions import And, Not, Or
from ...core.evaluator import Program
from ...core.expressions import Constant, Expr, Variable
from ...core.walks import conjuncts, scope, substitute
from ...runtime.clock import Clock
from ...runtime.errors import Declined, WrongAnswer
from ...search.verified import Assignment
from .definitions import Definition, Definitions, with_inverses_solved
from .entailment import Neighbourhoods, uncounted, unstated
from .links import Translation
from .restating import Restatement, StandIns
from .searcher import Searcher, turn

_SECONDS_TO_TABULATE = 1.0


@dataclass(eq=False)
class Claim:
    """It holds where any of its `ways` does. With free variables, more ways may yet be found."""

    ways: list[Expr]
    definitions: list[Definition] = field(default_factory=list)
    rules: list[Expr] = field(default_factory=list)

    @property
    def broken(self) -> Expr:
        return And(Not([way]) for way in self.ways)


class Inclusion:
    """`claims` has those that are still in doubt. Each search can be stopped and called again."""

    def __init__(self, translation: Translation, search: Searcher, clock: Clock) -> None:
        self.translation, self.search = translation, search
        #: The source, with any variables that the claims need.
        self.model = translation.source.restricted()
        self.model.phases = []  # An order that suits finding solutions may not suit refuting.
        self._stand_ins = StandIns(self.model)
        self.facts = facts = self._facts(clock)
        self._pins, rules = translation.as_rules()
        rules = with_inverses_solved(rules, [link.term for link in self._pins])
        self._restatement = Restatement(rules, self._stand_ins)
        conditions, existential = self._restated(rules, clock)
        left = unstated(conditions, [*facts, *self._facts_as_restated(facts)], clock)
        self._neighbourhoods = Neighbourhoods(facts, search, clock)
        self.claims = dict.fromkeys([Claim([x]) for x in left if x is not None] + existential)
        self._counted, self._not_local = set[Claim](), set[Claim]()

    def by_counting(self, clock: Clock) -> None:
        """Strike out what follows from pigeonholes and linear algebra."""
        if claims := [x for x in self.claims if x not in self._counted and not x.definitions]:
            left = uncounted([x.ways[0] for x in claims], self.facts, self.model.variables, clock)
            for claim, rest in zip(claims, left, strict=True):
                self._counted.add(claim)
                if rest is None:
                    del self.claims[claim]
                else:
                    claim.ways[0] = rest

    def nearby(self, clock: Clock) -> None:
        """Strike out the claims that follow from the rules on their own variables."""
        for claim in self._in_rotation(clock):
            if claim not in self._not_local and not claim.definitions:
                if self._neighbourhoods.prove(claim.ways[0], clock):
                    del self.claims[claim]
                self._not_local.add(claim)

    def together(self, clock: Clock) -> Assignment | None:
        """Search for a solution that breaks any claim."""
        if (witness := self._counterexample([*self.claims], clock)) is None:
            self.claims.clear()
        return witness

    def one_by_one(self, clock: Clock) -> Assignment | None:
        """The same, with a search for each claim."""
        for claim in self._in_rotation(clock) if len(self.claims) > 1 else ():
            if (witness := self._counterexample([claim], clock)) is not None:
                return witness
            del self.claims[claim]
        return None

    def _in_rotation(self, clock: Clock) -> Iterator[Claim]:
        """Each goes to the back, so that a hard one does not hold up the rest next time."""
        for claim in clock.ticking(list(self.claims)):
            self.claims[claim] = self.claims.pop(claim)
            yield claim

    def _counterexample(self, claims: Sequence[Claim], clock: Clock) -> Assignment | None:
        while True:
            broken = claims[0].broken if len(claims) == 1 else Or(x.broken for x in claims)
            if (values := self.search(self.model.restricted(broken), clock).first()) is None:
                return None
            own = values[: len(self.translation.source.variables)]
            if (theirs := self.search.counterpart(self.translation, own, clock)) is None:
                return own
            truths = Program([x.broken for x in claims], self.model.variables).evaluate(values)
            for claim, is_broken in zip(claims, truths, strict=True):
                if is_broken:
                    self._refine(claim, theirs)

    def _refine(self, claim: Claim, theirs: Assignment) -> None:
        if not claim.definitions:
            raise WrongAnswer("a rule that was restated lost a solution: please report this")
        for variable, value, _, _ in claim.definitions:
            if value is None:
                self._restatement.bind(variable, Constant(theirs[variable.index]))
        claim.ways.append(And(self._restatement.given(claim.definitions, claim.rules)))

    def _facts(self, clock: Clock) -> list[Expr]:
        """The source's rules, with definitions in place of the hidden variables that have any."""
        shared = scope(*(link.value for link in self.translation.links))
        rules = with_inverses_solved(conjuncts(self.translation.source.conditions), shared)
        definitions = self._definitions(rules, shared, clock).found
        return Restatement(rules, self._stand_ins).given(definitions, rules)

    def _definitions(self, rules: list[Expr], known: list[Variable], clock: Clock) -> Definitions:
        definitions = Definitions(rules, known, clock)
        definitions.choose_extremes()
        seconds = min(_SECONDS_TO_TABULATE, clock.remaining / 16)
        with suppress(Declined), turn(clock, seconds) as part:
            definitions.tabulate(self.search, part)
        return definitions

    def _facts_as_restated(self, facts: list[Expr]) -> list[Expr]:
        """With the stand-ins that the claims have. They hold if the claims about ranges do."""
        terms = ((link.value, self._restatement.terms[id(link.term)]) for link in self._pins)
        changes = {id(x): term for x, term in terms if isinstance(x, Variable) and term is not x}
        return substitute(facts, changes) if changes else []

    def _restated(self, rules: list[Expr], clock: Clock) -> tuple[list[Expr], list[Claim]]:
        """The conditions that have no free variables, and the claims that have."""
        pinned = [cast(Variable, link.term) for link in self._pins]
        definitions = self._definitions(rules, pinned, clock)
        settled = [x for x, unknown in zip(rules, definitions.unknown, strict=True) if not unknown]
        conditions = []
        for variable, link in zip(pinned, self._pins, strict=True):
            conditions += self._restatement.bind(variable, link.value) * (not link.fits)
        conditions += self._restatement.given(definitions.found, settled)
        return conditions, [Claim([], *group) for group in definitions.free_the_rest()]

"""Which search to run, and for how long: the policy of `explore`.

A blind search goes first, and soon from both ends if it can. A* joins it, with pattern databases
that grow with the effort spent. Whichever has proved the higher bound gets most of the next round.
"""

from __future__ import annotations

import math
import sys
from functools import cached_property
from itertools import chain

from librt.vecs import vec
from mypy_extensions import i64

from ...runtime.errors import Declined, LimitReached
from ..events import Found, Statistic
from ..memory import OutOfRoom
from ..states import States
from .best_first import BestFirst, Heuristic, Perimeter
from .buckets import NEVER
from .contenders import Contender
from .databases import Builder
from .mutexes import sharpened
from .operators import CLASH, Operator
from .parity import parity_forbids
from .patterns import Parts
from .plans import Ranking, plan_through
from .potentials import potentials
from .problem import Problem
from .reversal import count_reversed, reversed_operators
from .successors import Successors

_MOST_STARTS = 1_000_000
_MOST_GOALS = 2000
_MOST_REVERSED = 8  # Times as many operators as there are forwards.

_GROWTH = 4
_LAGGARDS_SHARE = 1 / 4
_EFFORT_FOR_AN_ABSTRACT_STATE = 2
_STATES_SAMPLED = 100
_WORTH_A_FRESH_START = 1.08
_OPERATORS_TRIED = 50_000


class Planning:
    """`method` is the option `search`, and `effort` that of the first round."""

    def __init__(self, problem: Problem, method: str, effort: int) -> None:
        self.problem, self.method, self.effort = problem, method, effort
        if (starts := problem.states_where(problem.space.start_condition, _MOST_STARTS)) is None:
            raise Declined(f"there are over {_MOST_STARTS:,} starts")
        problem.job.report(Statistic("starts", starts.size))
        self.starts, self.goal = starts, Successors(problem.goals, problem.grounder.terms)
        goal = [problem.goal] if problem.goal else []
        self.orbits = problem.orbits(lambda symmetry: problem.is_kept_by(symmetry, goal))
        self.moving = [operator for operator in problem.operators if operator.cost != CLASH]
        #: After each round, the one that has proved more is first.
        self.contenders = [Contender(self._search([]), problem.least)]
        self.learns = method in ("auto", "patterns")
        #: It falls whenever larger pattern databases turn out to be little better.
        self.trust = 1.0
        problem.job.translated()

    def plan(self) -> list[int] | None:
        """A cheapest one. If it is stopped, it reports any other that it has found."""
        try:
            winner = self._winner()
        except LimitReached:
            self.problem.meter.due = sys.maxsize  # Or it would be stopped again.
            for each in self.contenders:
                if each.forward.best < NEVER:
                    self.problem.job.report(Found(plan_through(each, self.starts)))
            raise
        return plan_through(winner, self.starts) if winner else None

    def ranking(self) -> Ranking | None:
        """Of all the cheapest plans, if there are any."""
        if (winner := self._winner()) is None:
            return None
        best = winner.forward.best
        if backward := winner.backward:
            beyond = min(backward.open.least + winner.margin, NEVER)
            perimeter = Perimeter(backward, beyond, self.problem.successors.batch())
            winner = Contender(self._search([perimeter]), 0)
            winner.forward.best = best
        winner.exhaust()
        return Ranking(winner.forward, self.starts)

    def _winner(self) -> Contender | None:
        """The first to finish, if there is a plan. The other is let go."""
        if not self.problem.goals:
            return None
        if not self.contenders[0].run(effort := self.effort):
            if self.learns and self._has_the_wrong_parity():
                return None
            if self.method in ("auto", "both-ends"):
                self.contenders[0].backward = self._backward(self.contenders[0].forward)
        while not any(each.is_finished for each in self.contenders):
            try:
                self._round(effort := effort * _GROWTH)
            except OutOfRoom:
                if len(self.contenders) < 2:
                    raise
                self.contenders, self.learns = [max(self.contenders, key=lambda x: x.bound)], False
        winner, self.contenders = next(x for x in self.contenders if x.is_finished), []
        if winner.forward.best == NEVER:
            return None
        self.problem.meter.bound = winner.forward.best
        return winner

    @property
    def _informed(self) -> Contender | None:
        return next((each for each in self.contenders if each.forward.heuristics), None)

    def _round(self, effort: int) -> None:
        for place, contender in enumerate(self.contenders):
            if contender.run(math.ceil(effort * _LAGGARDS_SHARE**place)):
                return
        self.contenders.sort(key=lambda each: -each.bound)
        if self.learns:
            share = self.trust * (1 if self._informed is self.contenders[0] else _LAGGARDS_SHARE)
            self._learn(max(int(effort * share / _EFFORT_FOR_AN_ABSTRACT_STATE), 8))

    def _search(self, heuristics: list[Heuristic]) -> BestFirst:
        problem = self.problem
        search = BestFirst(problem.successors, self.orbits, problem.meter, self.goal, heuristics)
        search.begin_at(self.starts)
        return search

    def _backward(self, forward: BestFirst) -> BestFirst | None:
        """A search from the goals, if they are few and the moves can be undone."""
        problem, operators = self.problem, self.moving
        if count_reversed(operators) < 0:
            return None
        if (goals := problem.states_where(problem.space.goal_condition, _MOST_GOALS)) is None:
            return None
        if count_reversed(operators) > 2 * len(operators):
            operators = self._sharpened
        if count_reversed(operators) > _MOST_REVERSED * len(operators) + 1000:
            return None
        predecessors = problem.compiled(reversed_operators(operators), backwards=True)
        backward = BestFirst(predecessors, self.orbits, problem.meter, None, [])
        backward.best = forward.best
        backward.begin_at(goals, forward)
        return backward

    def _has_the_wrong_parity(self) -> bool:
        problem = self.problem
        return parity_forbids(problem.layout, self._sharpened, self.starts, problem.goals)

    def _learn(self, most: int) -> None:
        """Give A* pattern databases of up to this size, if they are better than it has."""
        if most < self._builder.wanted:
            return
        try:
            new = [*self._potentials, *self._builder.databases(most)]
        except OutOfRoom:
            self._builder.wanted = sys.maxsize
            return
        informed = self._informed
        merit = self._merit(new)
        old_merit = self._merit(informed.forward.heuristics) if informed else 0
        is_insisted_on = self.method == "patterns" and bool(new) and not informed
        if merit > _WORTH_A_FRESH_START * old_merit or is_insisted_on:
            self.contenders = [
                x for x in self.contenders if x is not informed and self.method == "auto"
            ]
            del informed
            self.contenders.insert(0, Contender(self._search(new), 0))
            self.trust = 1.0
        elif informed:
            if merit > old_merit:
                informed.forward.heuristics = new
            self.trust /= _GROWTH

    def _merit(self, heuristics: list[Heuristic]) -> int:
        """The sum of their estimates for a sample."""
        sample = self._sample(_STATES_SAMPLED)
        rows, estimates = vec[i64](chain.from_iterable(sample)), vec[i64]([0] * len(sample))
        for heuristic in heuristics:
            heuristic.raise_estimates(rows, len(sample), estimates)
        return sum(estimates)

    def _sample(self, most: int) -> list[vec[i64]]:
        """States from all over the latest search."""
        states = (self._informed or self.contenders[0]).forward.states
        return [states.row(at) for at in range(0, states.size, -(-states.size // most))]

    @cached_property
    def _potentials(self) -> list[Heuristic]:
        """The best one, if any says something."""
        problem = self.problem
        found = potentials(problem.layout, self.moving, problem.goals, problem.grounder.terms)
        best = max(found, key=lambda each: self._merit([each]), default=None)
        return [best] if best and self._merit([best]) else []

    @cached_property
    def _symmetric_starts(self) -> States:
        """A search holds the images of states, so what is learnt must be true of those too."""
        images = States(self.starts.width, 0)
        for number in self.problem.job.clock.ticking(range(self.starts.size)):
            for image in self.orbits.images(self.starts.words, number):
                images.number(image)
        return images

    @cached_property
    def _sharpened(self) -> list[Operator]:
        problem = self.problem
        return sharpened(
            self.moving, self._symmetric_starts, problem.layout.fields, problem.job.clock.tick
        )

    @cached_property
    def _builder(self) -> Builder:
        problem, layout = self.problem, self.problem.layout
        rows = self._sample(_OPERATORS_TRIED // (len(self._sharpened) + _STATES_SAMPLED) + 1)
        samples = [[field.code_in(row, 0) for field in layout.fields] for row in rows]
        parts = Parts(layout.fields, self._sharpened, problem.goals, samples)
        room = len(problem.successors.batch().numbers)
        return Builder(layout, parts, problem.goals, self._symmetric_starts, room, problem.meter)

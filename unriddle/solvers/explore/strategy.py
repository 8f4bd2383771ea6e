"""Which search to run, and for how long: the policy of `explore`.

A blind search goes first, and soon from both ends if it can. A* joins it, with pattern databases
that grow with the effort spent. Whichever has proved the higher bound gets most of the next round.
"""

from __future__ import annotations

import sys
from functools import cached_property

from librt.vecs import vec
from mypy_extensions import i64

from ...runtime.errors import Declined
from ..memory import OutOfRoom
from ..states import States
from .best_first import BestFirst, Heuristic, Perimeter
from .buckets import NEVER
from .databases import Builder
from .mutexes import sharpened
from .operators import CLASH, Operator
from .patterns import Parts
from .plans import Ranking, plan_through, row_of
from .potentials import potentials
from .problem import Problem
from .reversal import count_reversed, reversed_operators

_MOST_STARTS = 1_000_000
_MOST_GOALS = 2000
_MOST_REVERSED = 8  # Times as many operators as there are forwards.

_GROWTH = 4
_LAGGARDS_SHARE = 1 / 8
_EFFORT_FOR_AN_ABSTRACT_STATE = 2
_STATES_SAMPLED = 100


class Forward:
    """A search from the starts. With no heuristic, a plan that it lacks costs a `margin` more."""

    def __init__(self, search: BestFirst, margin: int) -> None:
        self.search, self.margin = search, margin

    @property
    def bound(self) -> int:
        """The least cost of any plan that it has yet to find."""
        return self.search.open.least + self.margin

    @property
    def is_finished(self) -> bool:
        return self.bound >= self.search.best

    def step(self) -> None:
        self.search.step()


class BothEnds(Forward):
    def __init__(self, forward: Forward, backward: BestFirst) -> None:
        super().__init__(forward.search, forward.margin)
        self.backward = backward

    @property
    def bound(self) -> int:
        return super().bound + self.backward.open.least

    def step(self) -> None:
        """Only a whole bucket raises the bound, so the end whose bucket is smaller goes on."""
        min(self.search, self.backward, key=lambda each: each.open.waiting()).step()


class Planning:
    """`method` is the option `search`, and `effort` that of the first round."""

    def __init__(self, problem: Problem, method: str, effort: int) -> None:
        self.problem, self.method, self.effort = problem, method, effort
        if (starts := problem.states_where(problem.space.start_condition, _MOST_STARTS)) is None:
            raise Declined(f"there are over {_MOST_STARTS:,} starts")
        self.starts, self.goal = starts, problem.compiled(problem.goals)
        self.orbits = problem.orbits(lambda symmetry: problem.is_kept_by(symmetry, problem.goals))
        self.moving = [operator for operator in problem.operators if operator.cost != CLASH]
        self.blind: Forward | None = Forward(self._search([]), problem.least)
        self.informed: Forward | None = None
        self.building_share = 1.0
        problem.job.translated()

    def plan(self) -> list[int] | None:
        search = self._winner().search
        return plan_through(search, self.starts) if search.best < NEVER else None

    def ranking(self) -> Ranking | None:
        """Of all the cheapest plans, if there are any."""
        winner = self._winner()
        if (best := winner.search.best) == NEVER:
            return None
        if isinstance(winner, BothEnds):
            beyond = min(winner.backward.open.least + winner.margin, NEVER)
            perimeter = Perimeter(winner.backward, beyond, self.problem.successors.batch())
            winner.search.opposite = winner.backward.opposite = None
            del winner
            winner = Forward(self._search([perimeter]), 0)
            winner.search.best = best
        while winner.bound <= best:
            winner.step()
        return Ranking(winner.search, self.starts)

    def _winner(self) -> Forward:
        """The first to finish. The other is let go."""
        assert self.blind is not None
        if not self.problem.goals:
            return self.blind
        if not self._run(self.blind, self.effort) and self.method in ("auto", "both-ends"):
            self.blind = self._both_ends(self.blind) or self.blind
        effort = self.effort
        while not any(each.is_finished for each in self._contenders):
            effort *= _GROWTH
            try:
                self._round(effort)
            except OutOfRoom:
                if len(contenders := self._contenders) < 2:
                    raise
                self._keep_only(contenders.pop(0))
                del contenders
        winner = next(each for each in self._contenders if each.is_finished)
        self._keep_only(None)
        self.problem.prove(winner.search.best)
        return winner

    @property
    def _contenders(self) -> list[Forward]:
        """The leader first."""
        return sorted(filter(None, [self.blind, self.informed]), key=lambda each: -each.bound)

    def _keep_only(self, contender: Forward | None) -> None:
        self.method = "forward"
        for each in self._contenders:
            if each is not contender and contender is not None and isinstance(each, BothEnds):
                each.backward.opposite = None
        self.blind, self.informed = contender, None

    def _round(self, effort: float) -> None:
        before = self.informed and self.informed.bound
        for place, contender in enumerate(self._contenders):
            if self._run(contender, effort * _LAGGARDS_SHARE**place):
                return
        if self.informed is not self._contenders[0]:
            self.building_share = 2 * _LAGGARDS_SHARE
        else:  # If it has the bound and only lacks a plan, better estimates may be no help.
            self.building_share = 1 if self.informed.bound != before else self.building_share / 2
        if self.method in ("auto", "patterns"):
            self._learn(max(int(effort * self.building_share / _EFFORT_FOR_AN_ABSTRACT_STATE), 8))
        if self.method == "patterns" and self.informed:
            self.blind = None

    def _run(self, contender: Forward, effort: float) -> bool:
        meter = self.problem.meter
        end = meter.effort + int(effort)
        while not contender.is_finished and meter.effort < end:
            self.problem.prove(contender.bound)
            contender.step()
        return contender.is_finished

    def _search(self, heuristics: list[Heuristic]) -> BestFirst:
        problem = self.problem
        search = BestFirst(problem.successors, self.orbits, problem.meter, self.goal, heuristics)
        search.begin_at(self.starts)
        return search

    def _both_ends(self, forward: Forward) -> BothEnds | None:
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
        backward.face(forward.search)
        backward.begin_at(goals)
        return BothEnds(forward, backward)

    def _learn(self, most: int) -> None:
        """Start A* afresh, if pattern databases of up to this size are better than it has."""
        if most < self._builder.wanted:
            return
        try:
            new = [*self._potentials, *self._builder.databases(most)]
        except OutOfRoom:
            self._builder.wanted = sys.maxsize
            return
        old = self.informed.search.heuristics if self.informed else []
        if self._merit(new) > self._merit(old) or (self.method == "patterns" and not old):
            self.informed = None
            self.informed = Forward(self._search(new), 0)

    def _merit(self, heuristics: list[Heuristic]) -> int:
        """The sum of their estimates, for states from all over the latest search."""
        states = (self.informed or self._contenders[0]).search.states
        numbers = range(0, states.size, -(-states.size // _STATES_SAMPLED))
        rows = vec[i64]([word for number in numbers for word in row_of(states, number)])
        estimates = vec[i64]([0] * len(numbers))
        for heuristic in heuristics:
            heuristic.raise_estimates(rows, len(numbers), estimates)
        return sum(estimates)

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
        start = layout.unpacked(self.starts.words, 0)
        parts = Parts(layout.fields, self._sharpened, problem.goals, start)
        room = len(problem.successors.batch().numbers)
        return Builder(layout, parts, problem.goals, self._symmetric_starts, room, problem.meter)

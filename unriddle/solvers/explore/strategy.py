"""Which search to run, and for how long: the policy of `explore`.

A blind search goes first, and soon from both ends if it can. A* joins it, with pattern databases
that grow with the effort spent. Whichever has proved the higher bound gets most of the next round.
"""

from __future__ import annotations

import sys
from functools import cached_property
from itertools import chain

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
from .parity import parity_forbids
from .patterns import Parts
from .plans import Ranking, plan_through, row_of
from .potentials import potentials
from .problem import Problem
from .reversal import count_reversed, reversed_operators

_MOST_STARTS = 1_000_000
_MOST_GOALS = 2000
_MOST_REVERSED = 8  # Times as many operators as there are forwards.

_GROWTH = 4
_LAGGARDS_SHARE = 1 / 4
_EFFORT_FOR_AN_ABSTRACT_STATE = 2
_STATES_SAMPLED = 100
_WORTH_A_FRESH_START = 1.08
_OPERATORS_TRIED = 50_000


class Contender:
    """A search from the starts, and perhaps one from the goals, which it meets.

    With no heuristic, a plan that they lack has a move between them, which costs the `margin`.
    """

    def __init__(self, forward: BestFirst, margin: int) -> None:
        self.forward, self.margin = forward, margin
        self.backward: BestFirst | None = None

    @property
    def bound(self) -> int:
        """The least cost of any plan that it has yet to find."""
        return (
            self.forward.open.least
            + self.margin
            + (self.backward.open.least if self.backward else 0)
        )

    @property
    def is_finished(self) -> bool:
        if self.forward.best < NEVER:
            return self.bound >= self.forward.best
        return any(each and each.open.least == NEVER for each in (self.forward, self.backward))

    def step(self) -> None:
        """Only a whole bucket raises the bound, so the end whose bucket is smaller goes on."""
        forward, backward = self.forward, self.backward
        if backward and backward.open.waiting() < forward.open.waiting():
            backward.step(forward)
        else:
            forward.step(backward)


class Planning:
    """`method` is the option `search`, and `effort` that of the first round."""

    def __init__(self, problem: Problem, method: str, effort: int) -> None:
        self.problem, self.method, self.effort = problem, method, effort
        if (starts := problem.states_where(problem.space.start_condition, _MOST_STARTS)) is None:
            raise Declined(f"there are over {_MOST_STARTS:,} starts")
        self.starts, self.goal = starts, problem.compiled(problem.goals)
        self.orbits = problem.orbits(lambda symmetry: problem.is_kept_by(symmetry, problem.goals))
        self.moving = [operator for operator in problem.operators if operator.cost != CLASH]
        self.blind: Contender | None = Contender(self._search([]), problem.least)
        self.informed: Contender | None = None
        #: It falls whenever larger pattern databases turn out to be little better.
        self.trust = 1.0
        problem.job.translated()

    def plan(self) -> list[int] | None:
        winner = self._winner()
        return plan_through(winner.forward, winner.backward, self.starts) if winner else None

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
        while winner.bound <= best:
            winner.step()
        return Ranking(winner.forward, self.starts)

    def _winner(self) -> Contender | None:
        """The first to finish, if there is a plan. The other is let go."""
        assert self.blind is not None
        if not self.problem.goals:
            return None
        if not self._run(self.blind, effort := self.effort):
            if self.method in ("auto", "patterns") and self._has_the_wrong_parity():
                return None
            if self.method in ("auto", "both-ends"):
                self.blind.backward = self._backward(self.blind.forward)
        while not any(each.is_finished for each in self._contenders):
            try:
                self._round(effort := effort * _GROWTH)
            except OutOfRoom:
                if not (self.blind and self.informed):
                    raise
                self.blind, self.informed, self.method = self._contenders[0], None, "forward"
        winner = next(each for each in self._contenders if each.is_finished)
        self.blind = self.informed = None
        self.problem.prove(winner.forward.best)
        return winner if winner.forward.best < NEVER else None

    @property
    def _contenders(self) -> list[Contender]:
        """The leader first."""
        return sorted(filter(None, [self.blind, self.informed]), key=lambda each: -each.bound)

    def _round(self, effort: float) -> None:
        for place, contender in enumerate(self._contenders):
            if self._run(contender, effort * _LAGGARDS_SHARE**place):
                return
        if self.method in ("auto", "patterns"):
            share = self.trust * (1 if self.informed is self._contenders[0] else _LAGGARDS_SHARE)
            self._learn(max(int(effort * share / _EFFORT_FOR_AN_ABSTRACT_STATE), 8))
        if self.method == "patterns" and self.informed:
            self.blind = None

    def _run(self, contender: Contender, effort: float) -> bool:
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
        old = self.informed.forward.heuristics if self.informed else []
        merit, old_merit = self._merit(new), self._merit(old)
        if merit > _WORTH_A_FRESH_START * old_merit or (self.method == "patterns" and not old):
            self.informed = None
            self.informed, self.trust = Contender(self._search(new), 0), 1.0
        elif self.informed:
            self.informed.forward.heuristics = new if merit > old_merit else old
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
        states = (self.informed or self._contenders[0]).forward.states
        return [row_of(states, at) for at in range(0, states.size, -(-states.size // most))]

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

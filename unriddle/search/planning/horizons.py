"""Plans by unrolling: a back end is asked for a plan of no moves, then of one, and so on.

It goes on until no longer plan could be as cheap as the best. That may be never, so a quarter of
the time goes to the closure. If that ends, it has shown that there is no plan, or else what the
cheapest cost and how long they are, so that only those horizons need be tried.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from ...core.evaluator import Program
from ...core.expressions import Expr
from ...core.model import Model
from ...core.replay import Replay
from ...core.spaces import states_of
from ...runtime.errors import Declined, Interrupted, LimitReached, ModelError, WrongAnswer
from ...solvers.events import Bound, Event, Found, Statistic
from ...solvers.planning import space_of
from ...solvers.protocol import Backend, Job, Values
from .closure import Closure, Ways
from .timeline import Timeline, about

_SECONDS_TO_CLOSE_AT_FIRST = 0.1


class Horizons:
    """One search, through ever longer horizons."""

    def __init__(self, backend: Backend, job: Job) -> None:
        self.backend, self.job, self.space = backend, job, space_of(job)
        self.replay, self.timeline = Replay(self.space), Timeline(self.space)
        self.goal, costs = self.space.goal_condition, {move.cost for move in self.space.moves}
        self.least, self.is_uniform = min(costs, default=1), len(costs) < 2
        self.timeline.require(0, self.space.start_condition)
        #: The least cost so far, and the models of the horizons that have a plan of that cost.
        self.best: int | None = None
        self.models: list[Model] = []
        #: What the closure has found of the cheapest plans.
        self.known: Ways | None = None
        #: No cheapest plan has more moves, since it passes no state twice.
        self.longest = math.prod(each.domain.size for each in self.space.variables) - 1
        self._turn_to_close = 0.0

    def cheapest(self) -> list[Model]:
        """Models whose solutions, together, are the cheapest plans."""
        for _ in self.improving(gain=0):
            pass
        return self.models

    def improving(self, gain: int = 1) -> Iterator[Values]:
        """Ever cheaper plans. With no `gain`, it goes on to those that only cost the same."""
        if self._solve(states_of(self.space, self.goal)) is None:
            return
        while True:
            model = self.timeline.ending(self.goal)
            if (plan := self._best_of(model, gain)) is not None:
                if (cost := self._cost_of(plan)) != self.best:
                    self.best, self.models = cost, []
                    yield plan
                self.models.append(self._costing(model, cost))
            if self._is_over(gain):
                break
            self._close_for_a_while()
            if self._is_over(gain):
                break
            self._lengthen()
        if self.known and self.known.cost != self.best:
            raise WrongAnswer(f"{self.backend.label} missed a plan whose steps it had given")

    def _is_over(self, gain: int) -> bool:
        """Whether no longer plan is wanted. If one is, it reports what that must cost."""
        horizon = self.timeline.horizon
        bound = self.known.cost if self.known else (horizon + 1) * self.least
        if self.best is not None and bound > self.best - gain:
            return True
        if horizon >= self.longest or not self.space.moves:
            return True
        self.job.report(Bound(bound))
        return False

    def _lengthen(self) -> None:
        timeline = self.timeline
        for index, clash in () if self.known else self._clashes:
            if (values := self._solve(timeline.ending(clash))) is not None:
                self.replay.after(timeline.state(-1, values), index)  # It raises.
        horizon = max(timeline.horizon + 1, self.known.fewest if self.known else 0)
        self.job.report(Statistic("horizon", horizon))
        while timeline.horizon < horizon:
            self.job.clock.tick(f"trying {horizon:,} moves")
            try:
                timeline.extend()
                timeline.forbid_undoing()
            except ModelError:  # Past the limits on a model's size.
                raise LimitReached(f"{horizon:,} moves are too many to unroll") from None

    def _best_of(self, model: Model, gain: int) -> Values | None:
        if self.known or self.is_uniform or not self.timeline.horizon:
            values = self._solve(self._costing(model, self.known.cost) if self.known else model)
            return None if values is None else self.timeline.plan(values)
        cost, plans = self.timeline.cost, list[Values]()
        model = model.restricted(True if self.best is None else cost <= self.best - gain)
        model.minimize(cost)

        def note(event: Event) -> None:
            if isinstance(event, Found):  # At once, since time may run out.
                plans.append(self.timeline.plan(event.values))
                self.job.report(Found(plans[-1]))

        for values in self.backend.improve(replace(about(self.job, model), listener=note)):
            note(Found(values))
        return min(plans, key=self._cost_of, default=None)

    def _cost_of(self, plan: Values) -> int:
        return self.replay.objectives(plan)[0]

    def _costing(self, model: Model, cost: int) -> Model:
        return model if self.is_uniform else model.restricted(self.timeline.cost == cost)

    def _solve(self, model: Model) -> Values | None:
        return self.backend.solve(about(self.job, model))

    @cached_property
    def _clashes(self) -> list[tuple[int, Expr]]:
        """Most that seem possible, as in a swap of two items, happen in no state at all."""
        clashes = self.timeline.clashes().items()
        return [x for x in clashes if self._solve(states_of(self.space, x[1])) is not None]

    @cached_property
    def _closure(self) -> Closure:
        return Closure(self.backend, self.space)

    def _close_for_a_while(self) -> None:
        """Its turns grow ever longer, since a question that is cut short must be put again."""
        clock = self.job.clock
        if clock.elapsed < self._turn_to_close:
            return
        turn = clock.within(_SECONDS_TO_CLOSE_AT_FIRST + clock.elapsed / 2)
        self._turn_to_close = math.inf
        try:
            self.known = self._ways_to_a_goal(replace(self.job, clock=turn))
            self.longest = self.known.most if self.known else 0
        except Interrupted:
            raise
        except LimitReached:
            clock.tick()
            self._turn_to_close = 2 * clock.elapsed
        except Declined:  # It may still find a plan.
            pass

    def _ways_to_a_goal(self, job: Job) -> Ways | None:
        closure, is_goal = self._closure, Program([self.goal], self.space.variables).holds
        while layer := closure.next_layer(job):
            if goals := [closure.ways[state] for state in layer if is_goal(state)]:
                return Ways.best_of(goals)
            job.report(Bound(closure.ways[layer[0]].cost + 1))
        return None

"""The states that can be reached, found by having a back end list the solutions of one step.

No horizon, however long, shows that there is no plan. This does, when it ends without a goal.
"""

from __future__ import annotations

import heapq
from collections import OrderedDict, deque
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from ...constraints.tables import Rows, Table
from ...core.replay import Replay, State
from ...core.spaces import StateSpace, states_of
from ...runtime.errors import LimitReached, WrongAnswer
from ...solvers.protocol import Backend, Job
from .timeline import Timeline, about

_STATES_IN_A_BATCH = 200
_MOST_STATES = 2_000_000


class Ways(NamedTuple):
    """The cheapest ways to somewhere: their cost, and the fewest and the most moves of any."""

    cost: int
    fewest: int
    most: int

    @staticmethod
    def best_of(several: Iterable[Ways]) -> Ways:
        first, *others = sorted(several)
        return first._replace(most=max(x.most for x in [first, *others] if x.cost == first.cost))


class Closure:
    """Dijkstra's algorithm. `ways` has each state that it has seen."""

    def __init__(self, backend: Backend, space: StateSpace) -> None:
        self.backend, self.space, self.replay = backend, space, Replay(space)
        self.step = Timeline(space)
        if space.moves:
            self.step.extend()
        self.ways: dict[State, Ways] = {}
        self._may_clash = list(self.step.clashes())
        self._open: list[tuple[int, State]] = []
        self._to_expand: deque[State] = deque()
        #: The back end is slow to start, so it is asked for the steps from many states at once.
        self._unasked: OrderedDict[State, None] = OrderedDict()
        self._steps: dict[State, list[tuple[int, State]]] = {}

    def next_layer(self, job: Job) -> list[State]:
        """The states of the next least cost, if any. After LimitReached, it can be called again."""
        if not self.ways:
            starts = about(job, states_of(self.space, self.space.start_condition))
            found = [*map(tuple, islice(self.backend.solutions(starts), _MOST_STATES + 1))]
            _check_room(len(found))
            for start in found:
                self._reach(start, Ways(0, 0, 0))
        while self._to_expand:
            job.clock.tick()
            _check_room(len(self.ways))
            self._expand(self._to_expand[0], job)
            self._to_expand.popleft()
        layer: list[State] = []
        while self._open and (not layer or self._open[0][0] == self.ways[layer[0]].cost):
            cost, state = heapq.heappop(self._open)
            if cost == self.ways[state].cost:
                layer.append(state)
        self._to_expand += layer
        return layer

    def _expand(self, state: State, job: Job) -> None:
        for index in self._may_clash:
            self.replay.after(state, index)  # It raises if there is a clash.
        if state not in self._steps:
            self._ask({state, *islice(self._unasked, _STATES_IN_A_BATCH)}, job)
        cost, fewest, most = self.ways[state]
        for index, after in self._steps.pop(state):
            move = self.space.moves[index]
            if self.replay.after(state, index) != after:
                raise WrongAnswer(f"{self.backend.label} gave a false step, by {move.name!r}")
            self._reach(after, Ways(cost + move.cost, fewest + 1, most + 1))

    def _reach(self, state: State, ways: Ways) -> None:
        if (known := self.ways.get(state)) is None:
            self._unasked[state] = None
        if known is None or ways.cost < known.cost:
            heapq.heappush(self._open, (ways.cost, state))
        self.ways[state] = Ways.best_of([ways, known or ways])

    def _ask(self, batch: set[State], job: Job) -> None:
        step, steps = self.step, {state: list[tuple[int, State]]() for state in batch}
        model = step.model.restricted(Table(step.states[0], Rows(batch)))
        for values in self.backend.solutions(about(job, model)) if self.space.moves else ():
            if (before := step.state(0, values)) not in steps:
                raise WrongAnswer(f"{self.backend.label} gave a step from a false state")
            steps[before].append((step.plan(values)[-1], step.state(1, values)))
        self._steps |= steps
        for state in batch:
            del self._unasked[state]


def _check_room(states: int) -> None:
    if states > _MOST_STATES:
        raise LimitReached(f"unrolling remembers only {_MOST_STATES:,} states")

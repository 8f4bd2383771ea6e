"""The states that can be reached, found by having a back end list the solutions of one step.

No horizon, however long, shows that there is no plan. This does, when it ends without a goal.
"""

from __future__ import annotations

import heapq
from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias

from ...constraints.tables import Rows, Table
from ...core.model import Model
from ...core.replay import Replay, State
from ...core.spaces import StateSpace
from ...runtime.errors import WrongAnswer
from ...solvers.protocol import Values
from .timeline import Timeline

#: It gives every solution of a model.
Lister: TypeAlias = Callable[[Model], Iterable[Values]]

_STATES_IN_A_BATCH = 200


def closure(
    space: StateSpace, starts: Iterable[State], solutions: Lister
) -> Iterator[tuple[int, list[State]]]:
    """Dijkstra's algorithm: batches of states with their least cost, the cheapest first."""
    step, replay = Timeline(space), Replay(space)
    if space.moves:
        step.extend()
    buckets, costs, closed = {0: dict.fromkeys(starts)}, [0], set[State]()
    while costs:
        cost = heapq.heappop(costs)
        layer = [state for state in buckets.pop(cost) if state not in closed]
        closed.update(layer)
        for first in range(0, len(layer), _STATES_IN_A_BATCH):
            yield cost, (batch := layer[first : first + _STATES_IN_A_BATCH])
            for index in step.clashes():
                for state in batch:
                    replay.after(state, index)  # It raises if there is one.
            model = step.model.restricted(Table(step.states[0], Rows(batch)))
            for values in solutions(model) if space.moves else ():
                index, state = step.plan(values)[-1], step.state(1, values)
                if replay.after(step.state(0, values), index) != state:
                    raise WrongAnswer(f"it gave a false step, by {space.moves[index].name!r}")
                if state not in closed:
                    if (total := cost + space.moves[index].cost) not in buckets:
                        heapq.heappush(costs, total)
                    buckets.setdefault(total, {})[state] = None

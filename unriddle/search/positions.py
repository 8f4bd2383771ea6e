"""Where a player stands in a state space, having made some moves that are known by their names."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import closing
from itertools import islice

from ..constraints.tables import Rows, Table
from ..core.replay import Replay, State
from ..core.spaces import StateSpace, states_of
from ..runtime.clock import Clock
from ..runtime.errors import ModelError
from ..solvers import registry
from .verified import VerifiedSearch

_MOST_POSITIONS = 10_000
_ADVICE = "give the state itself, as a dict from names to values"


def some_starts(space: StateSpace, clock: Clock, to_follow: bool) -> list[State]:
    """Enough to tell whether there are several; or whether there are too many `to_follow`."""
    search = VerifiedSearch(states_of(space, space.start_condition), registry.LISTER, clock)
    with closing(search.listing()) as listing:
        return list(islice(listing, _MOST_POSITIONS + 1 if to_follow else 2))


def starting_at(space: StateSpace, states: Sequence[State]) -> StateSpace:
    """A copy that has these starts in place of its own. There must be one."""
    moved = space.copy()
    moved.starts = None
    if len(states) == 1:
        moved.start(x == value for x, value in zip(space.variables, states[0], strict=True))
    else:
        moved.start(Table(space.variables, Rows(states)))
    return moved


class Positions:
    """Each start, with each state to which the moves so far may have led from it."""

    def __init__(self, space: StateSpace, starts: Iterable[State], clock: Clock) -> None:
        self.replay, self.clock = Replay(space), clock
        self.ends = {start: {start} for start in starts}
        if len(self.ends) > _MOST_POSITIONS:
            raise ModelError(f"moves cannot be followed from so many starts: {_ADVICE}")
        self._indices: dict[str, list[int]] = {}
        for index, move in enumerate(space.moves):
            self._indices.setdefault(move.name, []).append(index)
        self._made = 0
        #: For each start that has several ends, the move since which it has had.
        self._forks: dict[State, str] = {}

    def play(self, name: str) -> bool:
        """Whether the move is allowed, in some state in which the player may be."""
        self._made += 1
        onward = ((start, self.after(states, name)) for start, states in self.ends.items())
        self.ends = {start: states for start, states in onward if states}
        this = f"move {self._made}, {name!r}"
        self._forks = {
            x: self._forks.get(x, this) for x, ends in self.ends.items() if len(ends) > 1
        }
        if sum(map(len, self.ends.values())) > _MOST_POSITIONS:
            self._refuse_forks()
        return bool(self.ends)

    def after(self, states: Iterable[State], name: str) -> set[State]:
        following = (
            self.replay.after(state, index)
            for state in self.clock.ticking(states)
            for index in self._indices[name]
        )
        return {state for state in following if state is not None}

    def starts_by_state(self) -> dict[State, State]:
        """Where the player may be, each with a start that leads there."""
        self._refuse_forks()
        return {state: start for start, states in self.ends.items() for state in states}

    def _refuse_forks(self) -> None:
        for move in self._forks.values():
            raise ModelError(
                f"{move}, stands for several moves that lead to different states: "
                f"name those apart, or {_ADVICE}"
            )

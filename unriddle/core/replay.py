"""Plays a plan through, on a state space as it was written. No back end shares this.

A plan is held as a tuple: the value of each variable at its start, then the index of each move.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..runtime.clock import Clock
from .arithmetic import Element
from .evaluator import Program, SolutionChecker
from .expressions import Variable
from .model import Model
from .moves import Move, choices_in
from .spaces import StateSpace, states_of

State = tuple[int, ...]


class Illegal(Exception):
    """Says why a plan is none."""


def moves_in(space: StateSpace, plan: Sequence[int]) -> list[Move]:
    return [space.moves[index] for index in plan[len(space.variables) :]]


class Replay:
    """It does for a space what `SolutionChecker` does for any other model."""

    def __init__(self, space: StateSpace) -> None:
        self.space, self.rules = space, SolutionChecker(states_of(space))
        self._players: dict[int, _Player] = {}

    def objectives(self, plan: Sequence[int]) -> list[int]:
        return [sum(move.cost for move in moves_in(self.space, plan))]

    def fault(self, plan: State) -> str | None:
        space = self.space
        try:
            for state in self.states(plan):
                last = state
        except Illegal as fault:
            return str(fault)
        if not Program([space.start_condition], space.variables).holds(plan[: len(last)]):
            return "it does not begin at a start"
        if not Program([space.goal_condition], space.variables).holds(last):
            return "it does not end at a goal"
        return None

    def states(self, plan: Sequence[int]) -> Iterator[State]:
        """Each one in turn, from the first. It raises Illegal."""
        state = tuple(plan[: len(self.space.variables)])
        if fault := self.rules.fault(state):
            raise Illegal(f"its start is no state: {fault}")
        yield state
        for number, index in enumerate(plan[len(state) :], 1):
            if not 0 <= index < len(self.space.moves):
                raise Illegal(f"its move {number} is none that was declared")
            if (following := self.after(state, index)) is None:
                raise Illegal(
                    f"its move {number}, {self.space.moves[index].name!r}, is not allowed"
                )
            yield (state := following)

    def after(self, state: State, index: int) -> State | None:
        """Where a move leads, if it is allowed."""
        if index not in self._players:
            self._players[index] = _Player(self.space.moves[index], self.space.variables)
        following = self._players[index].play(state)
        return None if following is None or self.rules.fault(following) else following


class _Player:
    def __init__(self, move: Move, variables: list[Variable]) -> None:
        self.move = move
        choices = (choice for target, _ in move.updates for choice in choices_in(target))
        indices = {id(x.args[0]): x.args[0] for x in choices if isinstance(x, Element)}
        roots = [*move.roots, *indices.values()]
        self.program = Program(roots, variables)
        self.places = {id(root): place for place, root in enumerate(roots)}

    def play(self, state: State) -> State | None:
        results = self.program.evaluate(state)
        if not results[0] or None in results:  # A target is undefined if an index is out of range.
            return None
        changes: list[tuple[Variable, int]] = []
        for update in self.move.updates:
            target, value = update
            while not isinstance(target, Variable):
                target = target.args[1 + (results[self.places[id(target.args[0])]] or 0)]
            changes.append((target, results[self.places[id(value)]] or 0))
        following, given = list(state), dict[int, int]()
        for variable, new in changes:
            if given.setdefault(variable.index, new) != new:
                raise self.move.clash(variable.name)
            following[variable.index] = new
        return tuple(following)


def checker_of(model: Model, clock: Clock | None = None) -> SolutionChecker | Replay:
    return Replay(model) if isinstance(model, StateSpace) else SolutionChecker(model, clock)

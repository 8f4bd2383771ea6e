"""Nondeterministic automata, and the subset construction."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, NamedTuple, TypeVar

S = TypeVar("S", bound=Hashable)
#: For each state, the states to which each value may lead.
Moves = list[dict[int, tuple[int, ...]]]


class Automaton(NamedTuple):
    """Its states are numbered from 0, the start."""

    moves: Moves
    accepting: frozenset[int]

    @property
    def is_deterministic(self) -> bool:
        return all(len(targets) == 1 for out in self.moves for targets in out.values())

    def after(self, states: Iterable[int], value: int | None) -> set[int]:
        """Where a value leads from some states. None stands for any value."""
        if value is None:
            return {to for state in states for each in self.moves[state].values() for to in each}
        return {to for state in states for to in self.moves[state].get(value, ())}

    def layers(self, length: int) -> list[set[int]]:
        """Before and after each value, the states on the way to accepting so many."""
        layers = [{0}]
        for _ in range(length):
            layers.append(self.after(layers[-1], None))
        layers[-1] &= self.accepting
        for place in reversed(range(length)):
            layers[place] = {s for s in layers[place] if self.after([s], None) & layers[place + 1]}
        return layers


class TooLarge(Exception):
    pass


def explored(
    start: S,
    moves_from: Callable[[S], Mapping[int, Iterable[S]]],
    accepts: Callable[[S], bool],
    most: float = float("inf"),
) -> Automaton:
    """The states that the start leads to, numbered breadth first. There may be at most `most`."""
    states, numbers, moves = [start], {start: 0}, Moves()
    for state in states:
        moves.append({})
        for value, targets in sorted(moves_from(state).items()):
            for to in (targets := list(targets)):
                if numbers.setdefault(to, len(states)) == len(states):
                    states.append(to)
            if targets:
                moves[-1][value] = tuple(sorted({numbers[to] for to in targets}))
        if len(states) > most:
            raise TooLarge
    return Automaton(moves, frozenset(n for n, state in enumerate(states) if accepts(state)))


def determinised(automaton: Automaton, most: int, length: int | None = None) -> Automaton:
    """The least deterministic automaton for the same sequences, or else TooLarge.

    With a length, it is only for sequences of that length. It then forgets each way that would end
    too early or too late, so it may be small where the other is vast.
    """
    layers = None if length is None else automaton.layers(length)

    def moves_from(state: tuple[int, frozenset[int]]) -> dict[int, list[Any]]:
        place, reached = state[0] + bool(layers), dict[int, set[int]]()
        for each in state[1] if state[0] != length else ():
            for value, targets in automaton.moves[each].items():
                reached.setdefault(value, set()).update(targets)
        if layers:
            reached = {value: states & layers[place] for value, states in reached.items()}
        return {value: [(place, frozenset(states))] for value, states in reached.items() if states}

    def accepts(state: tuple[int, frozenset[int]]) -> bool:
        return state[0] == (length or 0) and not automaton.accepting.isdisjoint(state[1])

    return _minimised(explored((0, frozenset([0])), moves_from, accepts, most))


def _minimised(automaton: Automaton) -> Automaton:
    """Its numbering depends only on what it accepts, so a stored proof outlives the library."""
    from automata.fa.dfa import DFA

    moves: Any = [{value: to for value, (to,) in out.items()} for out in automaton.moves]
    least: Any = DFA(
        states=set(range(len(moves))),
        input_symbols={value for out in moves for value in out},
        transitions=dict(enumerate(moves)),
        initial_state=0,
        final_states=automaton.accepting,
        allow_partial=True,
    ).minify()
    return explored(
        least.initial_state,
        lambda state: {value: [to] for value, to in least.transitions[state].items()},
        least.final_states.__contains__,
    )

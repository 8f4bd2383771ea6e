"""The subset construction, which makes an automaton deterministic."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from ....core.limits import check_size


def determinised(
    transitions: Iterable[tuple[str, int, str]], start: str
) -> tuple[list[tuple[int, int, int]], list[frozenset[str]]]:
    """The new moves, and the old states that each new one stands for. It starts at 0.

    >>> determinised([("a", 1, "a"), ("a", 1, "b")], "a")[0]
    [(0, 1, 1), (1, 1, 1)]
    """
    arcs = defaultdict(list)
    for state, value, to in transitions:
        arcs[state].append((value, to))
    states = [frozenset([start])]
    numbers, moves, followed = {states[0]: 0}, [], 0
    for number, subset in enumerate(states):
        reached = defaultdict(set)
        for state in subset:
            followed += len(arcs[state])
            for value, to in arcs[state]:
                reached[value].add(to)
        check_size(terms=followed)  # There can be exponentially many subsets.
        for value in sorted(reached):
            if (following := frozenset(reached[value])) not in numbers:
                numbers[following] = len(states)
                states.append(following)
            moves.append((number, value, numbers[following]))
    return moves, states

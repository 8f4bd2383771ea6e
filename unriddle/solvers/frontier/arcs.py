"""The arcs from one layer's states to the next's, and all that is worked out by following them.

A path along arcs, from the first layer to the last, is a solution.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

#: It is called now and then during long work.
Poll = Callable[[], None]

_BETWEEN_POLLS: Final = 0x3FFF


@final
class Move:
    """A choice of the value at this `place` in a layer's list, and what it adds to two totals."""

    def __init__(self, place: i64, cost: int, amount: int) -> None:
        self.place = place
        self.cost = cost  # To the objective.
        self.amount = amount  # To the term whose distribution is wanted.


@final
class Arcs:
    """An arc has a source, a target, and the number of a move. They are in order of source."""

    def __init__(self, moves: list[Move], expected: i64) -> None:
        self.moves = moves
        self.source = vec[i32](capacity=expected)
        self.target = vec[i32](capacity=expected)
        self.move = vec[i32](capacity=expected)
        self.targets: i64 = 0

    def add(self, source: i64, target: i64, move: i64) -> None:
        self.source = append(self.source, i32(source))
        self.target = append(self.target, i32(target))
        self.move = append(self.move, i32(move))

    def forward(self, ways: list[int], poll: Poll) -> list[int]:
        """The ways to reach each target, given those to reach each source."""
        following: list[Any] = [None] * self.targets
        earlier: list[Any] = ways  # As objects, which can be passed on without being copied.
        for arc in range(len(self.source)):
            if not arc & _BETWEEN_POLLS:
                poll()
            target, more = i64(self.target[arc]), earlier[i64(self.source[arc])]
            known = following[target]
            following[target] = more if known is None else known + more
        return following

    def forward_weighted(self, ways: list[Any], unit: int, poll: Poll) -> list[Any]:
        """The same for polynomials, in which `<< unit` is a multiplication by the variable."""
        following: list[Any] = [None] * self.targets
        for arc in range(len(self.source)):
            if not arc & 63:
                poll()
            target, more = i64(self.target[arc]), ways[i64(self.source[arc])]
            if amount := self.moves[i64(self.move[arc])].amount:
                more <<= amount * unit
            known = following[target]
            following[target] = more if known is None else known + more
        return following

    def backward(
        self, before: list[int], after: list[int], by_value: list[int], poll: Poll
    ) -> list[int]:
        """The ways on from each source, given those from each target.

        `before` has the ways to each source. `by_value` gains the paths that take each value but
        the first, which has the rest.
        """
        onward: list[Any] = [0] * len(before)
        ways_to: list[Any] = before
        ways_from: list[Any] = after
        paths: list[Any] = by_value
        zero: Any = 0
        for arc in range(len(self.source)):
            if not arc & _BETWEEN_POLLS:
                poll()
            more = ways_from[i64(self.target[arc])]
            if more is not zero:
                source = i64(self.source[arc])
                known = onward[source]
                onward[source] = more if known is zero else known + more
                if place := self.moves[i64(self.move[arc])].place:
                    paths[place] += ways_to[source] * more
        return onward

    def cheapest(self, costs: list[int], poll: Poll) -> tuple[Arcs, list[int]]:
        """The arcs on the cheapest paths to each target, and the costs of those paths."""
        least = [-1] * self.targets
        for arc in range(len(self.source)):
            if not arc & _BETWEEN_POLLS:
                poll()
            target, cost = i64(self.target[arc]), self._cost(arc, costs)
            if least[target] < 0 or cost < least[target]:
                least[target] = cost
        kept = Arcs(self.moves, self.targets)
        kept.targets = self.targets
        for arc in range(len(self.source)):
            if self._cost(arc, costs) == least[i64(self.target[arc])]:
                kept.add(i64(self.source[arc]), i64(self.target[arc]), i64(self.move[arc]))
        return kept, least

    def _cost(self, arc: i64, costs: list[int]) -> int:
        return costs[i64(self.source[arc])] + self.moves[i64(self.move[arc])].cost

    def between_sets(
        self, sets: list[frozenset[int]], sources: i64, shown: bool, poll: Poll
    ) -> tuple[Arcs, list[frozenset[int]]]:
        """The subset construction: under a projection, the shown values lead to a set of states."""
        first = vec[i64]([0] * (sources + 1))
        for source in self.source:
            first[i64(source) + 1] += 1
        for state in range(sources):
            first[state + 1] += first[state]
        arcs, numbers = Arcs(self.moves, len(sets)), dict[frozenset[int], int]()
        effort = 0
        for number, members in enumerate(sets):
            reached: dict[int, tuple[int, set[int]]] = {}
            for member in members:
                for arc in range(first[member], first[member + 1]):
                    move = int(self.move[arc])
                    place = int(self.moves[move].place) if shown else 0
                    if place not in reached:
                        reached[place] = move, set()
                    reached[place][1].add(int(self.target[arc]))
            for move, targets in reached.values():
                arcs.add(number, numbers.setdefault(frozenset(targets), len(numbers)), move)
            effort += 16 * len(members)
            if effort > _BETWEEN_POLLS:
                effort = 0
                poll()
        arcs.targets = len(numbers)
        return arcs, list(numbers)

    def into(self, wanted: set[int], poll: Poll) -> dict[int, list[tuple[int, int]]]:
        """For each wanted target, the source and the value's place of each arc that enters it."""
        entering: dict[int, list[tuple[int, int]]] = {target: [] for target in wanted}
        is_wanted = vec[bool]([False] * self.targets)
        for target in wanted:
            is_wanted[target] = True
        for arc in range(len(self.source)):
            if not arc & _BETWEEN_POLLS:
                poll()
            if is_wanted[i64(self.target[arc])]:
                place = int(self.moves[i64(self.move[arc])].place)
                entering[int(self.target[arc])].append((int(self.source[arc]), place))
        return entering

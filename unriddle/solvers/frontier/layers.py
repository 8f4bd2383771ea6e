"""The sweep: layer by layer, a table from packed states to how many ways lead to each.

A state is one integer. Its low bits hold the cost so far, if there is an objective. Above them
each half-decided constraint has a field, which numbers its machine's state.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Final, final

_BETWEEN_POLLS: Final = 20_000


@final
class Tracker:
    """One constraint's machine, and where its state is kept."""

    def __init__(
        self, step: Callable[[int, object, int], object], start: object, costs: bool
    ) -> None:
        self.step = step
        self.costs = costs
        self.states: list[object] = [start]
        self.shift = 0
        self.mask = 0

    def read(self, state: int) -> int:
        return (state >> self.shift) & self.mask


@final
class Touch:
    """A tracker's turn to read the variable of a layer."""

    def __init__(self, tracker: Tracker, turn: int, layer: int, place: int, likeness: int) -> None:
        self.tracker = tracker
        self.turn = turn
        self.layer = layer
        self.place = place
        self.likeness = likeness
        self.before: Touch | None = None
        self.after: Touch | None = None


@final
class Layer:
    def __init__(self, values: list[int], shown: bool) -> None:
        self.values = values
        self.shown = shown
        self.touches: list[Touch] = []


@final
class Moves:
    """For the part of a state under `mask`: the values allowed, and what each adds to the state."""

    def __init__(self, mask: int) -> None:
        self.mask = mask
        self.values: dict[int, list[int]] = {}
        self.changes: dict[int, list[int]] = {}


@final
class Sweep:
    def __init__(self, cost_bits: int, poll: Callable[[int, int], None]) -> None:
        self.cost_bits = cost_bits
        self.used = (1 << cost_bits) - 1
        self.poll = poll
        self.layer = 0
        self.effort = 0

    def plan(self, layer: Layer, states: Iterable[int], width: int) -> Moves:
        mask = 0
        for touch in layer.touches:
            mask |= touch.tracker.mask << touch.tracker.shift
        parts: set[int] = set()
        for state in states:
            parts.add(state & mask)
            self._spend(1, width)
        self.used &= ~mask
        fields = [(touch.tracker.shift, touch.tracker.mask) for touch in layer.touches]
        tables = [self._table(touch, layer.values, parts, width) for touch in layer.touches]
        moves = Moves(mask)
        for part in parts:
            self._spend(len(layer.values) * len(tables), width)
            rows = [tables[at][(part >> shift) & bits] for at, (shift, bits) in enumerate(fields)]
            values: list[int] = []
            changes: list[int] = []
            for at, value in enumerate(layer.values):
                change = -part
                for row in rows:
                    if row[at] < 0:
                        break
                    change += row[at]
                else:
                    values.append(value)
                    changes.append(change)
            moves.values[part], moves.changes[part] = values, changes
        return moves

    def advance(self, counts: dict[int, int], moves: Moves) -> dict[int, int]:
        following: dict[int, int] = {}
        mask, changes = moves.mask, moves.changes
        for state, count in counts.items():
            for change in changes[state & mask]:
                after = state + change
                known = following.get(after)
                following[after] = count if known is None else known + count
            self._spend(4, max(len(counts), len(following)))
        if not self.cost_bits:
            return following
        return {state: following[state] for state in self.cheapest(following)}

    def advance_sets(
        self, counts: dict[frozenset[int], int], moves: Moves, shown: bool
    ) -> dict[frozenset[int], int]:
        """For a projection: the shown values so far lead to a set of states, not to one."""
        reached: list[tuple[set[int], int]] = []
        for states, count in counts.items():
            by_value: dict[int, set[int]] = {}
            for state in states:
                values = moves.values[state & moves.mask]
                for at, change in enumerate(moves.changes[state & moves.mask]):
                    by_value.setdefault(values[at] if shown else 0, set()).add(state + change)
                self._spend(10, len(counts))
            reached += [(targets, count) for targets in by_value.values()]
        if self.cost_bits:
            kept = set(self.cheapest({state for targets, _ in reached for state in targets}))
            reached = [(targets & kept, count) for targets, count in reached]
        following: dict[frozenset[int], int] = {}
        for targets, count in reached:
            self._spend(10, len(counts))
            if targets:
                key = frozenset(targets)
                following[key] = following.get(key, 0) + count
        return following

    def cheapest(self, states: Iterable[int]) -> list[int]:
        """Of states that differ only in their cost, the costlier cannot lead to an optimum."""
        best: dict[int, int] = {}
        for state in states:
            rest = state >> self.cost_bits
            best[rest] = min(state, best.get(rest, state))
        return list(best.values())

    def allocate_field(self, tracker: Tracker, states: list[object]) -> None:
        """Give the tracker these states, and the lowest free field that can number them."""
        tracker.states = states
        tracker.mask = (1 << max(len(states) - 1, 0).bit_length()) - 1
        tracker.shift = 0
        while self.used & (tracker.mask << tracker.shift):
            tracker.shift += 1
        self.used |= tracker.mask << tracker.shift

    def _table(
        self, touch: Touch, values: list[int], parts: set[int], width: int
    ) -> dict[int, list[int]]:
        """From the tracker's present field to its next, in place, for each value; -1 is dead."""
        tracker = touch.tracker
        numbers: dict[object, int] = {}
        table: dict[int, list[int]] = {}
        for part in parts:
            field = tracker.read(part)
            if field in table:
                continue
            table[field] = row = []
            for value in values:
                self._spend(50, width)
                after = tracker.step(touch.turn, tracker.states[field], value)
                if after is None:
                    row.append(-1)
                elif touch.after is not None:
                    row.append(numbers.setdefault(after, len(numbers)))
                else:
                    row.append(after if tracker.costs and isinstance(after, int) else 0)
        self.allocate_field(tracker, list(numbers))
        if tracker.shift:
            for row in table.values():
                row[:] = [number << tracker.shift for number in row]
        return table

    def _spend(self, effort: int, width: int) -> None:
        self.effort += effort
        if self.effort > _BETWEEN_POLLS:
            self.effort = 0
            self.poll(self.layer, width)


def trace_back(
    counts: dict[int, int], moves: Moves, wanted: set[int], poll: Callable[[], None]
) -> dict[int, list[tuple[int, int, int]]]:
    """For each wanted state, the (earlier state, value, ways to it) of each step into it."""
    sources: dict[int, list[tuple[int, int, int]]] = {state: [] for state in wanted}
    for seen, (state, count) in enumerate(counts.items()):
        if seen % _BETWEEN_POLLS == 0:
            poll()
        for at, change in enumerate(moves.changes[state & moves.mask]):
            if state + change in sources:
                sources[state + change].append((state, moves.values[state & moves.mask][at], count))
    return sources

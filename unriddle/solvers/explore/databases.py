"""Pattern databases: the cost to a goal from each state of some abstractions."""

from __future__ import annotations

import sys
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64

from ..states import ABSENT, States
from .abstractions import Abstraction, TooLarge
from .best_first import Heuristic
from .buckets import NEVER
from .layout import Layout
from .meter import Meter
from .operators import Operator
from .patterns import Part, Parts

_MOST_PATTERNS: Final = 12


@final
class Database(Heuristic):
    """`shares` may be added to other databases'. `distances`, if it has any, are at full cost."""

    def __init__(self, abstraction: Abstraction, width: i64, room: i64) -> None:
        self.mapping, self.states, self.width = abstraction.mapping, abstraction.states, width
        self.shares, self.distances = vec[i32](), vec[i32]()
        self.rows, self.numbers = vec[i64]([0] * (room * self.states.width)), vec[i64]([0] * room)
        #: The sum of the shares so far, for each row. It is one list for all, in which they add up.
        self.sums = vec[i64]()
        self.is_first = False

    def raise_estimates(self, rows: vec[i64], count: i64, estimates: vec[i64]) -> None:
        numbers, sums = self.numbers, self.sums
        for at in range(count):
            self.mapping.apply(0, rows, at * self.width, self.rows, at * self.states.width)
        self.states.number_all(self.rows, count, numbers, False)
        for at in range(count):
            assert numbers[at] != ABSENT
            share = i64(self.shares[numbers[at]])
            total = share if self.is_first else sums[at] + share
            sums[at] = total
            estimates[at] = max(estimates[at], NEVER if share == NEVER else min(total, NEVER - 1))
            if len(self.distances):
                estimates[at] = max(estimates[at], i64(self.distances[numbers[at]]))


@final
class Builder:
    """`starts` must lead to every state that will be looked up, and `room` hold any batch."""

    def __init__(
        self,
        layout: Layout,
        parts: Parts,
        goals: list[Operator],
        starts: States,
        room: i64,
        meter: Meter,
    ) -> None:
        self.layout, self.parts, self.goals = layout, parts, goals
        self.starts, self.room, self.meter = starts, room, meter
        #: The least limit that might give other patterns than the last did.
        self.wanted = 0
        #: What a bound on a new pattern's size is multiplied by, since some have outgrown theirs.
        self.caution = 1

    def databases(self, most: int) -> list[Heuristic]:
        """Patterns that share no part but the hubs, each with at most so many states."""
        left, sums = self.parts.others, vec[i64]([0] * self.room)
        databases: list[Heuristic] = []
        self.wanted = sys.maxsize
        for _ in range(_MOST_PATTERNS):
            if databases and not any(part.is_in_goal for part in left):
                break
            if (abstraction := self._largest(left, most, not databases)) is None:
                break
            left = [part for part in left if part not in abstraction.pattern]
            database = self._database(abstraction)
            database.sums, database.is_first = sums, not databases
            databases.append(database)
        return databases

    def _largest(self, left: list[Part], most: int, is_first: bool) -> Abstraction | None:
        """Parts are added while a bound on its size allows. The true size may then allow more."""
        pattern, size, explored = list[Part](), self.caution, None
        for hub in self.parts.hubs:
            if size * hub.growth(pattern) <= most // 2:
                size *= hub.growth(pattern)
                pattern.append(hub)
        tried = 0 if is_first else len(pattern)
        while True:
            while (part := self.parts.next_for(pattern, left)) is not None:
                if size * part.growth(pattern) > most:
                    self.wanted = min(self.wanted, size * part.growth(pattern))
                    break
                size *= part.growth(pattern)
                pattern.append(part)
            if len(pattern) == tried:
                return explored
            try:
                abstraction = self._explored(pattern.copy(), most, is_first)
            except TooLarge:
                self.wanted, self.caution = min(self.wanted, 2 * most), 4 * self.caution
                return explored or self._largest(left, most, is_first)
            explored, size, tried = abstraction, abstraction.size, len(pattern)

    def _explored(self, pattern: list[Part], most: int, is_first: bool) -> Abstraction:
        abstraction, owned = Abstraction(self.layout, pattern), dict[int, int]()
        for part in pattern:
            for variable, codes in part.facts.items() if part not in self.parts.hubs else []:
                owned[variable] = owned.get(variable, 0) | codes
        # A token's places exclude the others' as it is, and more tests would only take time.
        unpooled = {variable for part in pattern if not part.pool for variable in part.facts}
        for whole, reference in zip(self.parts.operators, self.parts.references, strict=True):
            self.meter.spend(50, self.starts)
            if not any(x in abstraction.places for x in whole.changed):
                continue
            operator = whole.narrowed(
                {x: codes for x, codes in whole.implied.items() if x in unpooled}
            )
            if reference not in owned:  # A move of the hubs alone is charged to the first.
                abstraction.take(operator, operator.cost * (is_first and reference < 0))
                continue
            if own := operator.allowed(reference) & owned[reference]:
                abstraction.take(operator.narrowed({reference: own}), operator.cost)
            if others := operator.allowed(reference) & ~owned[reference]:
                abstraction.take(operator.narrowed({reference: others}), 0)
        abstraction.explore(self.starts, most, self.meter)
        return abstraction

    def _database(self, abstraction: Abstraction) -> Database:
        database = Database(abstraction, self.layout.width, self.room)
        abstraction.turn_round(self.meter)
        database.shares = abstraction.distances(
            self.goals, vec[i64](abstraction.shares), self.meter
        )
        if self.parts.overlap:
            costs = vec[i64]([operator.cost for operator in abstraction.operators])
            database.distances = abstraction.distances(self.goals, costs, self.meter)
        return database

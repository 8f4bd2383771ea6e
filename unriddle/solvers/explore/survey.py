"""Counts the states at each least cost. An orbit counts as all of its states."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from ..states import States
from .best_first import BestFirst
from .buckets import NEVER
from .meter import Meter
from .orbits import Orbits
from .successors import BATCH, Successors

#: Once states are this dense among all rows, a bit for each row is smaller than a hash table.
_MARKS_FOR_A_STATE: Final = 32
_LONGEST_MARKED: Final = 40


@final
class Survey:
    """A cost goes in `counts` when its number is final. `last` is a state of the last one."""

    def __init__(
        self, successors: Successors, orbits: Orbits, meter: Meter, counts: dict[int, int]
    ) -> None:
        self.successors, self.orbits, self.meter = successors, orbits, meter
        self.counts = counts
        self.last = vec[i64]()

    def breadth_first(self, starts: States, cost: int) -> None:
        """For moves that all have this cost. The table is the queue, and nothing else is kept."""
        successors, orbits, width = self.successors, self.orbits, self.successors.width
        states, batch = States(width, 0), successors.batch()
        for number in range(starts.size):
            row = starts.row(number)
            orbits.canonicalise(row, 1)
            states.number(row)
        done, distance, marks = i64(0), 0, vec[u8]()
        bits = i64(sum([field.bits for field in successors.layout.fields]))
        while done < (end := states.size):
            self.counts[distance] = self._weight(states, done, end)
            self.meter.seen, distance = end, distance + cost
            if not len(marks) and bits < _LONGEST_MARKED and 1 << bits <= _MARKS_FOR_A_STATE * end:
                marks = _marks_of(states, bits)
            while done < end:
                batch.size, first = 0, done
                while done < min(end, first + BATCH) and batch.size < BATCH:
                    successors.expand(states.words, done, batch)
                    done += 1
                orbits.canonicalise(batch.rows, batch.size)
                if len(marks):
                    for at in range(batch.size):
                        if _mark(marks, batch.rows[at]):
                            states.add(batch.rows, at)
                else:
                    states.number_all(batch.rows, batch.size, batch.numbers, True)
                self.meter.seen = states.size
                self.meter.spend(batch.size + done - first, states)
        self.last = states.row(max(done - 1, 0))

    def uniform_cost(self, starts: States, unit: int) -> None:
        """For any others. The operators' costs are in this unit."""
        search = BestFirst(self.successors, self.orbits, self.meter, None, [])
        search.keeps_parents = False
        search.begin_at(starts)
        while (cost := search.open.least) < NEVER:
            count: i64 = 0
            for entry in search.open.first():
                if not search.is_closed[number := i64(entry)]:
                    if not count:
                        self.last = search.states.row(number)
                    count += self._weight(search.states, number, number + 1)
            if count:
                self.counts[int(cost) * unit] = count
            while search.open.least == cost:
                search.step()

    def _weight(self, states: States, first: i64, end: i64) -> i64:
        if not len(self.orbits.elements):
            return end - first
        weight: i64 = 0
        for number in range(first, end):
            weight += self.orbits.size(states.words, number)
            self.meter.spend(1, states)
        return weight


def _marks_of(states: States, bits: i64) -> vec[u8]:
    states.finish()
    marks = vec[u8]([0] * ((i64(1) << bits >> 3) + 1))
    for row in states.words:
        _mark(marks, row)
    return marks


def _mark(marks: vec[u8], row: i64) -> bool:
    """Whether it is new."""
    old, bit = marks[row >> 3], u8(1) << u8(row & 7)
    marks[row >> 3] = old | bit
    return not old & bit

"""Machines that keep their state in the sweep's own words, and change it in place.

Those for graphs have so many states that to number them would double the work.
"""

from __future__ import annotations

import heapq
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ..states import WORD

#: The turn of an operand that is a constant.
ALREADY: Final = -1


@final
class Operand:
    """A condition that is settled at one turn, with its truth for each value of that turn."""

    def __init__(self, turn: int, truths: list[bool]) -> None:
        self.turn = turn
        self.truths = vec[bool](truths)

    def is_false(self) -> bool:
        return self.turn == ALREADY and not self.truths[0]

    def holds(self, place: i64) -> bool:
        return self.truths[min(place, len(self.truths) - 1)]


@final
class Graph:
    """An operand for each node and edge, all of which are settled within so many turns."""

    def __init__(
        self, nodes: list[Operand], edges: list[Operand], ends: list[tuple[int, int]], turns: int
    ) -> None:
        self.nodes, self.edges, self.ends, self.turns = nodes, edges, ends, turns


class PackedMachine:
    """It owns `words` words of a row, from `base`. They are 0 before it begins and once it ends."""

    def __init__(self, words: i64) -> None:
        self.words = words
        self.base: i64 = 0

    def move_to(self, base: i64) -> None:
        self.base = base

    def step(self, row: vec[i64], turn: i64, place: i64) -> bool:
        """Read the value at this place in the turn's list. False if no solution can follow."""
        raise NotImplementedError

    def forgets(self, turn: int) -> bool:
        """Whether this turn is likely to make many states equal."""
        return True


@final
class Slots:
    """Small numbers, side by side in a machine's words."""

    def __init__(self, count: int, largest: int) -> None:
        self.bits = largest.bit_length()
        self.count: i64 = count
        self.mask: i64 = (1 << self.bits) - 1
        self.words = -(-count // (WORD // self.bits))
        self.offsets = vec[i64]()

    def move_to(self, base: int) -> None:
        """An offset is 64 times a slot's word, plus its place in that."""
        each = WORD // self.bits
        self.offsets = vec[i64](
            [64 * (base + slot // each) + self.bits * (slot % each) for slot in range(self.count)]
        )

    def read(self, row: vec[i64], slot: i64) -> i64:
        offset = self.offsets[slot]
        return (row[offset >> 6] >> (offset & 63)) & self.mask

    def write(self, row: vec[i64], slot: i64, value: i64) -> None:
        offset = self.offsets[slot]
        word, shift = offset >> 6, offset & 63
        row[word] = (row[word] & ~(self.mask << shift)) | (value << shift)


@final
class SlotAllocator:
    """Gives each key the lowest free slot. Slot 0 is kept for the machine's own use."""

    def __init__(self) -> None:
        self.slots: dict[int, int] = {}
        self.free: list[int] = []
        self.count = 1

    def slot(self, key: int) -> int:
        if key not in self.slots:
            if not self.free:
                self.free.append(self.count)
                self.count += 1
            self.slots[key] = heapq.heappop(self.free)
        return self.slots[key]

    def release(self, key: int) -> None:
        heapq.heappush(self.free, self.slots.pop(key))


_FAILED: Final = 1
_CLAIMED: Final = 2


@final
class ReifiedMachine(PackedMachine):
    """`claim` says whether the inner machine accepts. A word after that one's holds two flags."""

    def __init__(self, inner: PackedMachine, claim: Operand, turns: int) -> None:
        super().__init__(inner.words + 1)
        self.inner, self.claim = inner, claim
        self.claim_turn: i64 = max(claim.turn, 0)
        self.last: i64 = turns - 1

    def move_to(self, base: i64) -> None:
        self.base = base
        self.inner.move_to(base)

    def step(self, row: vec[i64], turn: i64, place: i64) -> bool:
        own = self.base + self.inner.words
        flags = row[own]
        if turn == self.claim_turn and self.claim.holds(place):
            flags |= _CLAIMED
        if not flags & _FAILED and not self.inner.step(row, turn, place):
            flags |= _FAILED
            for word in range(self.base, own):
                row[word] = 0
        row[own] = i64(0) if turn == self.last else flags
        return flags != _FAILED | _CLAIMED and (turn != self.last or flags != 0)

"""The states of one layer, each packed into a row of machine words."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

#: The bits of a word that are used.
WORD: Final = 62
WORD_MASK: Final = 0x3FFFFFFFFFFFFFFF

_GOLDEN_RATIO: Final = 0x278DDE6E5FD29F05  # 2^62 / φ, for Fibonacci hashing.
_EMPTY: Final = -1


@final
class States:
    """Rows of `width` words, numbered as they arrive. `index` is an open-addressing hash table."""

    def __init__(self, width: i64, expected: i64) -> None:
        self.width = width
        self.size: i64 = 0
        self.words = vec[i64](capacity=expected * width)
        self.expected = expected
        self.index = vec[i32]()
        self.shift: i64 = 0

    def add(self, row: vec[i64]) -> i64:
        """Give the row a new number, even if it is here already."""
        for word in range(self.width):
            self.words = append(self.words, row[word])
        self.size += 1
        return self.size - 1

    def number(self, row: vec[i64]) -> i64:
        """The number of the row, which is added if it is new."""
        if 2 * self.size >= len(self.index):
            self._grow_index()
        width = self.width
        slot = _hash(row, 0, width) >> self.shift
        while True:
            found = i64(self.index[slot])
            if found == _EMPTY:
                self.index[slot] = i32(self.size)
                return self.add(row)
            word: i64 = 0
            while word < width and self.words[found * width + word] == row[word]:
                word += 1
            if word == width:
                return found
            slot = (slot + 1) & (len(self.index) - 1)

    def finish(self) -> None:
        """No more rows will come, so the index can go."""
        self.index = vec[i32]()

    def bytes_to_grow(self) -> i64:
        """The most that the next rows could make it allocate at once."""
        return 8 * (len(self.index) + len(self.words))

    def as_integers(self) -> list[int]:
        return [
            sum([
                int(self.words[number * self.width + word]) << WORD * word
                for word in range(int(self.width))
            ])
            for number in range(int(self.size))
        ]  # fmt: skip

    def _grow_index(self) -> None:
        slots: i64 = 4
        self.shift = WORD - 2
        while slots < 3 * max(self.size, self.expected):
            slots *= 2
            self.shift -= 1
        index = vec[i32]([_EMPTY] * slots)
        for number in range(self.size):
            slot = _hash(self.words, number * self.width, self.width) >> self.shift
            while index[slot] != _EMPTY:
                slot = (slot + 1) & (slots - 1)
            index[slot] = i32(number)
        self.index = index


def _hash(words: vec[i64], start: i64, width: i64) -> i64:
    mixed: i64 = 0
    for word in range(start, start + width):
        mixed = (((mixed >> 29) ^ mixed ^ words[word]) * _GOLDEN_RATIO) & WORD_MASK
    return mixed


def words_for(bits: int) -> int:
    return (bits + WORD - 1) // WORD


def states_of(integers: list[int], width: int) -> States:
    states = States(width, len(integers))
    for state in integers:
        states.add(vec[i64]([state >> WORD * word & WORD_MASK for word in range(width)]))
    return states

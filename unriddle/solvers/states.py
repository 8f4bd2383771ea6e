"""A table of states, each packed into a row of machine words, for `frontier` and `explore`."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

#: The bits of a word that can be worked on as a whole number. The table itself takes all 64.
WORD: Final = 62
WORD_MASK: Final = 0x3FFFFFFFFFFFFFFF

ABSENT: Final = -1

_GOLDEN_RATIO: Final = 0x278DDE6E5FD29F05  # 2^62 / φ, for Fibonacci hashing.
_HASH_BITS: Final = 31
_HASH_MASK: Final = 0x7FFFFFFF
_SLOTS_IN_THE_CACHE: Final = 1 << 16
_FEW: Final = 16


@final
class States:
    """Rows of `width` words, numbered as they arrive.

    `index` is an open-addressing hash table. An entry has a row's number, and above that the bits
    of its hash that its slot does not show, so that a probe seldom has to fetch a row in vain.
    """

    def __init__(self, width: i64, expected: i64) -> None:
        self.width = width
        self.size: i64 = 0
        self.words = vec[i64](capacity=expected * width)
        self.expected = expected
        self.index = vec[i32]()
        self.bits: i64 = 0
        self.likely = vec[i64]()
        self.fetched: i64 = 0

    def add(self, rows: vec[i64], start: i64) -> i64:
        """Give the row that starts there a new number, even if it is here already."""
        for word in range(start, start + self.width):
            self.words = append(self.words, rows[word])
        self.size += 1
        return self.size - 1

    def number(self, row: vec[i64]) -> i64:
        """The number of the row, which is added if it is new."""
        if 4 * (self.size + 1) > 3 * len(self.index):
            self._grow_index(1)
        return self._look_up(row, 0, _hash(row, 0, self.width), True)

    def number_all(self, rows: vec[i64], count: i64, numbers: vec[i64], adding: bool) -> None:
        """The same for many, which is faster. Unless `adding`, a new row's number is ABSENT."""
        more = count if adding else i64(1)
        if 4 * (self.size + more) > 3 * len(self.index):
            self._grow_index(more)
        width = self.width
        for at in range(count):
            numbers[at] = _hash(rows, at * width, width)
        if len(self.index) > _SLOTS_IN_THE_CACHE and count > _FEW:
            self._fetch(numbers, count)
        for at in range(count):
            numbers[at] = self._look_up(rows, at * width, numbers[at], adding)

    def row(self, number: i64) -> vec[i64]:
        return self.words[number * self.width : (number + 1) * self.width]

    def finish(self) -> None:
        """No more rows will come, so the index can go."""
        self.index = vec[i32]()

    def bytes_to_grow(self) -> i64:
        """The most that the next rows could make it allocate at once."""
        return max(4 * len(self.index), 8 * len(self.words))

    def as_integers(self) -> list[int]:
        return [
            sum([
                int(self.words[number * self.width + word]) << WORD * word
                for word in range(int(self.width))
            ])
            for number in range(int(self.size))
        ]  # fmt: skip

    def _look_up(self, rows: vec[i64], start: i64, hashed: i64, adding: bool) -> i64:
        width, slots = self.width, len(self.index)
        slot, tag = hashed >> (_HASH_BITS - self.bits), (hashed << self.bits) & _HASH_MASK
        while (entry := i64(self.index[slot])) != ABSENT:
            if (found := entry ^ tag) < slots:
                word: i64 = 0
                while word < width and self.words[found * width + word] == rows[start + word]:
                    word += 1
                if word == width:
                    return found
            slot = (slot + 1) & (slots - 1)
        if not adding:
            return ABSENT
        self.index[slot] = i32(tag | self.size)
        return self.add(rows, start)

    def _fetch(self, hashes: vec[i64], count: i64) -> None:
        """Read what the lookups will need. With no branch to guess, waits for memory overlap."""
        index, words, slots = self.index, self.words, len(self.index)
        if len(self.likely) < count:
            self.likely = vec[i64]([0] * count)
        likely, bits, fetched, found = self.likely, self.bits, self.fetched, i64(0)
        for at in range(count):
            fetched ^= i64(index[hashes[at] >> (_HASH_BITS - bits)])
        for at in range(count):
            slot, tag = hashes[at] >> (_HASH_BITS - bits), (hashes[at] << bits) & _HASH_MASK
            while (number := i64(index[slot]) ^ tag) >= slots:
                slot = (slot + 1) & (slots - 1)
            likely[found] = number * self.width
            found += 1 + (number >> 63)  # An empty slot is negative.
        for at in range(found):
            fetched ^= words[likely[at]]
        self.fetched = fetched

    def _grow_index(self, more: i64) -> None:
        self.finish()  # First, so that the two are never held at once.
        self.bits = 2
        while 3 << self.bits < max(4 * (self.size + more), 6 * self.expected):
            self.bits += 1
        slots = i64(1) << self.bits
        index = vec[i32]([ABSENT] * slots)
        for number in range(self.size):
            hashed = _hash(self.words, number * self.width, self.width)
            slot = hashed >> (_HASH_BITS - self.bits)
            while index[slot] != ABSENT:
                slot = (slot + 1) & (slots - 1)
            index[slot] = i32(((hashed << self.bits) & _HASH_MASK) | number)
        self.index = index


def _hash(words: vec[i64], start: i64, width: i64) -> i64:
    mixed: i64 = 0
    for word in range(start, start + width):
        mixed ^= words[word]
        mixed = ((mixed ^ (mixed >> 29)) * _GOLDEN_RATIO) & WORD_MASK
    return mixed >> (WORD - _HASH_BITS)


def words_for(bits: int) -> int:
    return (bits + WORD - 1) // WORD


def table_of(integers: list[int], width: int) -> States:
    states = States(width, len(integers))
    for state in integers:
        states.add(vec[i64]([state >> WORD * word & WORD_MASK for word in range(width)]), 0)
    return states

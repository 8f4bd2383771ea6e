"""Makes one row of words from another, by tables. Moves, symmetries and abstractions all do so."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, extend, vec
from mypy_extensions import i64

from .layout import Field, Layout

_WIDEST_CHUNK: Final = 8


@final
class Addend:
    """For each code of the `source`, a number to add to one word of the new row."""

    def __init__(self, source: Field, word: int, table: list[int]) -> None:
        self.source, self.word, self.table = source, word, table


def addend(source: Field, target: Field, codes: list[int]) -> Addend:
    """It puts one of these codes in the target."""
    return Addend(source, target.word, [target.placed(code) for code in codes])


@final
class Remappings:
    """Many of them, to rows of one `width`. Each is known by where its `code` begins.

    For each new word, that has the bits to keep, a constant, and where the word's lookups end. A
    lookup is an offset and a mask in the old row, and the start of its table.
    """

    def __init__(self, width: i64, merges: bool) -> None:
        """If it `merges`, fields that lie side by side share a larger table, to save time."""
        self.width, self.merges = width, merges
        self.code, self.tables = vec[i64](), vec[i64]()
        self._starts: dict[object, int] = {}

    def add(self, kept: list[int], constants: list[int], addends: list[Addend]) -> int:
        start = len(self.code)
        ordered = sorted(addends, key=_place)
        for word in range(int(self.width)):
            chunks = self._chunks([each for each in ordered if each.word == word])
            end = len(self.code) + 3 + 3 * len(chunks)
            self.code = extend(self.code, [kept[word], constants[word], end])
            for chunk in chunks:
                first, last = chunk[0].source, chunk[-1].source
                mask = (1 << (last.shift + last.bits - first.shift)) - 1
                self.code = extend(self.code, [first.offset, mask, self._table(chunk, mask)])
        return start

    def apply(self, at: i64, old: vec[i64], start: i64, new: vec[i64], place: i64) -> None:
        code, tables = self.code, self.tables
        for word in range(self.width):
            value, end = code[at + 1], code[at + 2]
            if kept := code[at]:
                value += old[start + word] & kept
            at += 3
            while at < end:
                offset = code[at]
                chunk = (old[start + (offset >> 6)] >> (offset & 63)) & code[at + 1]
                value += tables[code[at + 2] + chunk]
                at += 3
            new[place + word] = value

    def _chunks(self, addends: list[Addend]) -> list[list[Addend]]:
        chunks: list[list[Addend]] = []
        for each in addends:
            first, last = (chunks[-1][0] if chunks else each).source, each.source
            is_near = (
                first.word == last.word and last.shift + last.bits - first.shift <= _WIDEST_CHUNK
            )
            if chunks and self.merges and is_near:
                chunks[-1].append(each)
            else:
                chunks.append([each])
        return chunks

    def _table(self, chunk: list[Addend], mask: int) -> int:
        key = tuple([(each.source.offset, tuple(each.table)) for each in chunk])
        if key not in self._starts:
            self._starts[key], base = len(self.tables), chunk[0].source.shift
            for bits in range(mask + 1):
                total = 0
                for each in chunk:
                    code = (bits >> (each.source.shift - base)) & each.source.mask
                    total += each.table[code] if code < len(each.table) else 0
                self.tables = append(self.tables, total)
        return self._starts[key]


def all_but(layout: Layout, variables: list[int]) -> list[int]:
    """For each word, the bits that are none of these variables'."""
    kept = [-1] * layout.width
    for variable in variables:
        field = layout.fields[variable]
        kept[field.word] &= ~field.placed(field.mask)
    return kept


def _place(each: Addend) -> int:
    return each.source.offset

"""Makes one row of words from another, by tables. Moves, symmetries and abstractions all do so."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, extend, vec
from mypy_extensions import i64

from .layout import Field, Layout

_WIDEST_CHUNK: Final = 8
_OFFSET_BITS: Final = 22
_MASK_BITS: Final = 10


@final
class Column:
    """For each code of the `source`, a number that goes into one word of a result."""

    def __init__(self, source: Field, word: int, entries: list[int]) -> None:
        self.source, self.word, self.entries = source, word, entries


def column(source: Field, target: Field, codes: list[int]) -> Column:
    """It puts one of these codes in the target."""
    return Column(source, target.word, [target.placed(code) for code in codes])


@final
class Tables:
    """If it `merges`, columns whose fields lie side by side share a larger table, to save time."""

    def __init__(self, merges: bool) -> None:
        self.merges, self.entries = merges, vec[i64]()
        self._starts: dict[object, int] = {}

    def lookups(self, columns: list[Column], adding: bool) -> list[int]:
        """A number for each: where its table starts, above a mask and an offset in a row.

        Columns that share a table are added up, or else the bits that they all have are kept.
        """
        chunks: list[list[Column]] = []
        for each in sorted(columns, key=_offset):
            if self.merges and chunks and _span([*chunks[-1], each]) <= _WIDEST_CHUNK:
                chunks[-1].append(each)
            else:
                chunks.append([each])
        return [
            (self._table(x, adding) << _MASK_BITS | (1 << _span(x)) - 1) << _OFFSET_BITS
            | _offset(x[0])
            for x in chunks
        ]

    def _table(self, chunk: list[Column], adding: bool) -> int:
        key = adding, tuple([(_offset(each), tuple(each.entries)) for each in chunk])
        if (start := self._starts.get(key)) is not None:
            return start
        self._starts[key] = start = len(self.entries)
        self.entries = extend(self.entries, vec[i64]([0 if adding else -1] * (1 << _span(chunk))))
        for each in chunk:
            shift, mask = i64(_offset(each) - _offset(chunk[0])), i64(each.source.mask)
            entries = vec[i64](each.entries + [0] * (each.source.mask + 1 - len(each.entries)))
            for at in range(start, len(self.entries)):
                old, new = self.entries[at], entries[((at - start) >> shift) & mask]
                self.entries[at] = old + new if adding else old & new
        return start


@final
class Remappings:
    """Many of them, to rows of one `width`. Each is known by where its `code` begins.

    For each new word, that has the old bits to keep, a constant, and where its lookups end.
    """

    def __init__(self, width: i64, tables: Tables) -> None:
        self.width, self.tables, self.code = width, tables, vec[i64]()

    def add(self, kept: list[int], constants: list[int], columns: list[Column]) -> int:
        start = len(self.code)
        for word in range(int(self.width)):
            lookups = self.tables.lookups([each for each in columns if each.word == word], True)
            self.code = extend(self.code, [kept[word], constants[word]])
            self.code = extend(append(self.code, len(self.code) + 1 + len(lookups)), lookups)
        return start

    def apply(self, at: i64, old: vec[i64], start: i64, new: vec[i64], place: i64) -> None:
        code, entries = self.code, self.tables.entries
        for word in range(self.width):
            value, first = code[at + 1], at + 3
            if kept := code[at]:
                value += old[start + word] & kept
            at = code[at + 2]
            for lookup in range(first, at):
                value += entries[entry_for(code[lookup], old, start)]
            new[place + word] = value


def entry_for(lookup: i64, rows: vec[i64], start: i64) -> i64:
    """Where in the tables a lookup leads, for the row that starts there."""
    word = rows[start + ((lookup & (1 << _OFFSET_BITS) - 1) >> 6)]
    chunk = (word >> (lookup & 63)) & (lookup >> _OFFSET_BITS) & (1 << _MASK_BITS) - 1
    return (lookup >> _OFFSET_BITS + _MASK_BITS) + chunk


def all_but(layout: Layout, variables: list[int]) -> list[int]:
    """For each word, the bits that are none of these variables'."""
    kept = [-1] * layout.width
    for variable in variables:
        field = layout.fields[variable]
        kept[field.word] &= ~field.placed(field.mask)
    return kept


def _offset(each: Column) -> int:
    return each.source.offset


def _span(chunk: list[Column]) -> int:
    """The bits from its first field to its last: too many, if they are in different words."""
    first = chunk[0].source
    if first.word != chunk[-1].source.word:
        return 64
    return max([each.source.shift + each.source.bits for each in chunk]) - first.shift

"""Reads a proof's lines, within the stated limits, and keeps a checksum of them.

A file past any of these limits is refused:

- A number: 2⁶², or 40,000 digits in the first line.
- A number in a `sum`, once it is added up: 2²⁰⁰.
- The terms of the sums that are not yet forgotten: 10,000,000.
- A line: 100,000,000 bytes.
- What a compressed file unpacks to: 20,000,000 bytes, plus 200 times its own size. Unpack a real
  one first if it is past that.

Within them, a made-up file can still be slow to check, and take a hundred times its unpacked size
in memory. Give `verify` a time limit for one from a stranger.
"""

from __future__ import annotations

import gzip
import hashlib
import os
import zlib
from collections.abc import Callable
from typing import Any, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from .state import LARGEST, Invalid

LONGEST_LINE: Final = 100_000_000
#: A compressed proof may unpack to this many bytes, and this many more for each of its own.
ALWAYS_UNPACKED: Final = 20_000_000
MOST_EXPANSION: Final = 200


class PastLimit(Exception):
    """The file asks more of the checker than any real proof does."""


@final
class Lines:
    def __init__(self, file: Any, poll: Callable[[], None]) -> None:
        self.poll = poll
        packed = file.peek(2)[:2] == b"\x1f\x8b"
        self.file = gzip.open(file) if packed else file  # noqa: SIM115
        size = os.fstat(file.fileno()).st_size
        self.room = ALWAYS_UNPACKED + MOST_EXPANSION * size if packed else LARGEST
        self.number = 0
        self.hash = hashlib.sha256()

    def next(self) -> bytes:
        """The next line that is not blank, without its end. It is empty if there is none."""
        while True:
            try:
                line: bytes = self.file.readline(LONGEST_LINE + 1)
            except (EOFError, zlib.error, gzip.BadGzipFile):
                raise Invalid("the compressed file is cut short or damaged") from None
            self.poll()
            self.number += 1
            self.room -= len(line)
            if len(line) > LONGEST_LINE:
                raise PastLimit(f"is longer than the limit of {LONGEST_LINE:,} bytes")
            if self.room < 0:
                raise PastLimit(
                    f"is past the limit for a compressed proof, which is {ALWAYS_UNPACKED:,} "
                    f"bytes and {MOST_EXPANSION} times its own size"
                )
            if line and not line.endswith(b"\n"):
                raise Invalid("the file is cut short in this line")
            if (text := line.strip()) or not line:
                return text

    def add_to_checksum(self, text: bytes) -> None:
        self.hash.update(text)
        self.hash.update(b"\n")


@final
class Line:
    """A word, and then groups of whole numbers with semicolons between.

    Group `g` is the numbers from `starts[g]` up to `starts[g + 1]`.
    """

    def __init__(self, text: bytes) -> None:
        word = text[:20].partition(b" ")[0]
        self.kind = word.decode("ascii", "replace")
        numbers, starts = vec[i64](capacity=len(text) >> 2), vec[i64]([0])
        at: i64 = len(word)
        end: i64 = len(text)
        while at < end:
            byte: i64 = text[at]
            at += 1
            if byte == ord(";"):
                starts = append(starts, len(numbers))
            elif byte != ord(" "):
                negative = byte == ord("-")
                first = at = at if negative else at - 1
                number: i64 = 0
                while at < end and 0 <= (digit := i64(text[at]) - ord("0")) <= 9:
                    if number > LARGEST // 10 or (number := 10 * number + digit) > LARGEST:
                        raise PastLimit("has a number past the limit of 2^62")
                    at += 1
                if at == first or (at < end and text[at] == ord("-")):
                    raise Invalid("it is not a word and then whole numbers")
                numbers = append(numbers, -number if negative else number)
        self.numbers, self.starts = numbers, append(starts, len(numbers))
        self.groups: i64 = len(starts)

    def group(self, place: i64) -> list[int]:
        return [int(self.numbers[at]) for at in range(self.starts[place], self.starts[place + 1])]

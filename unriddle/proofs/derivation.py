"""Every step that a solver takes, kept in a temporary file until the search is over."""

from __future__ import annotations

import tempfile
from typing import Final, final

from librt.strings import BytesWriter, write_i64_le
from librt.vecs import append, vec
from mypy_extensions import i64

from ..lowering.views import FALSE, view_of
from ..runtime.files import temporary_space
from .primitives import Primitives

KINDS: Final = [
    "nogood", "implied", "solution", "sum", "once", "disjunctive", "boolean", "total", "value",
    "link", "hole", "fact", "also", "converse",
]  # fmt: skip
NOGOOD: Final = 0
IMPLIED: Final = 1
SOLUTION: Final = 2
SUM: Final = 3
ONCE: Final = 4
DISJUNCTIVE: Final = 5
BOOLEAN: Final = 6
TOTAL: Final = 7
VALUE: Final = 8
LINK: Final = 9
HOLE: Final = 10
FACT: Final = 11
# These two are never written. One is a further bound that the fact before it gives, and the
# other is the second inequality of a definition.
ALSO: Final = 12
CONVERSE: Final = 13

# A group begins with a word that has its size, above two bits for its sort.
INFERENCE: Final = 0
PAIRS: Final = 1
NUMBERS: Final = 2

_BYTES_IN_MEMORY: Final = 1 << 20


@final
class Derivation:
    """A step is a kind, a *subject*, and groups of words.

    The subject is the view that it defines or narrows. Steps are numbered after the primitives.
    """

    def __init__(self, primitives: Primitives, shown: list[int]) -> None:
        self.primitives = primitives
        #: The variables that tell solutions apart, and how many solutions there have been.
        self.shown, self.count = shown, 0
        self.first: i64 = len(primitives.all)
        self.views: i64 = view_of(len(primitives.variables))
        #: For a Boolean, the variables of which it stands for a value. Each is half its view.
        self.meanings: dict[int, list[int]] = {}
        #: Each step's first word, and where that is in the file.
        self.heads, self.offsets = vec[i64](), vec[i64]()
        #: The first step that is a fact about FALSE, which is the last that is needed.
        self.contradiction: i64 = 0
        self.buffer = BytesWriter()
        self.saved: i64 = 0
        with temporary_space():
            self.file = tempfile.TemporaryFile()  # noqa: SIM115

    def __del__(self) -> None:
        self.file.close()

    def new_view(self) -> i64:
        self.views += 2
        return self.views - 2

    def begin(self, kind: i64, subject: i64) -> i64:
        """Returns the number of the step, whose groups are to follow."""
        if len(self.buffer) > _BYTES_IN_MEMORY:
            self.save()
        self.offsets = append(self.offsets, self.saved + len(self.buffer))
        self.heads = append(self.heads, subject << 4 | kind)
        self.put(subject << 4 | kind)
        number = self.first + len(self.offsets) - 1
        if kind == FACT and subject == FALSE and not self.contradiction:
            self.contradiction = number
        return number

    def put(self, word: i64) -> None:
        write_i64_le(self.buffer, word)

    def put_words(self, words: vec[i64], start: i64, end: i64) -> None:
        buffer = self.buffer
        for at in range(start, end):
            write_i64_le(buffer, words[at])

    def put_group(self, sort: i64, numbers: list[int]) -> None:
        self.put(len(numbers) << 2 | sort)
        for number in numbers:
            self.put(number)

    def save(self) -> None:
        with temporary_space():
            self.file.write(self.buffer.getvalue())
            self.file.flush()
        self.saved += len(self.buffer)
        self.buffer.truncate(0)

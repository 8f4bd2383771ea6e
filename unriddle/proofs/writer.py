"""Writes a claim, and the steps of its derivations that are used."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from typing import Final, final

from librt.strings import BytesWriter, read_i64_le
from librt.vecs import vec
from mypy_extensions import i64, u8

from ..lowering.views import view_of
from ..runtime.clock import Clock
from .claims import Claim
from .derivation import BOOLEAN, CONVERSE, INFERENCE, KINDS, PAIRS, VALUE, Derivation
from .trimming import UNUSED, Trimmed

_BYTES_IN_A_WRITE: Final = 1 << 18
_FORGOTTEN_AT_ONCE: Final = 1000
_WORDS: Final = [f"{kind} ".encode() for kind in KINDS]


def write_proof(
    claim: Claim, parts: list[Derivation], write: Callable[[bytes], object], clock: Clock
) -> None:
    text = _Text(write, clock)
    text.add_line(claim.line())
    for part in parts:
        text.add_line(part.primitives.heading(clock))
        _Part(Trimmed(part, clock), text).write()
    text.flush()
    write(f"end {text.hash.hexdigest()}\n".encode())


@final
class _Text:
    def __init__(self, write: Callable[[bytes], object], clock: Clock) -> None:
        self.write, self.clock = write, clock
        self.buffer = BytesWriter()
        self.hash = hashlib.sha256()

    def add_line(self, line: bytes) -> None:
        self.buffer.write(line)
        self.end_line()

    def add_number(self, number: i64) -> None:
        if number < 0:
            self.buffer.append(ord("-"))
            number = -number
        if number > 9:
            self.add_number(number // 10)
        self.buffer.append(u8(ord("0") + number % 10))

    def end_line(self) -> None:
        self.buffer.append(ord("\n"))
        if len(self.buffer) > _BYTES_IN_A_WRITE:
            self.flush()

    def flush(self) -> None:
        self.clock.tick()
        self.hash.update(data := self.buffer.getvalue())
        self.write(data)
        self.buffer.truncate(0)


@final
class _Part:
    """The variables that its steps define are numbered afresh, since many are left out."""

    def __init__(self, trimmed: Trimmed, text: _Text) -> None:
        self.trimmed, self.text = trimmed, text
        self.next_view: i64 = view_of(len(trimmed.derivation.primitives.variables))
        self.renamed = vec[i64](range(trimmed.derivation.views))
        self.forgotten: list[int] = []

    def write(self) -> None:
        trimmed, text = self.trimmed, self.text
        for number, primitive in enumerate(trimmed.derivation.primitives.all):
            if trimmed.last_use[number] != UNUSED or primitive.kind in ("variable", "cost"):
                text.add_line(trimmed.derivation.primitives.line(number))
        for step in range(trimmed.first, len(trimmed.last_use)):
            if trimmed.last_use[step] != UNUSED:
                self._write_step(step)
            if len(self.forgotten) >= _FORGOTTEN_AT_ONCE:
                text.add_line(" ".join(["forget", *map(str, self.forgotten)]).encode())
                self.forgotten = []

    def _write_step(self, number: i64) -> None:
        step, text, last_use = self.trimmed.step(number), self.text, self.trimmed.last_use
        kind, subject = read_i64_le(step, 0) & 15, read_i64_le(step, 0) >> 4
        if kind == CONVERSE:
            return
        if BOOLEAN <= kind <= VALUE:
            self.renamed[subject], self.renamed[subject ^ 1] = self.next_view, self.next_view ^ 1
            self.next_view += 2
        text.buffer.write(_WORDS[kind])
        text.add_number(number)
        at: i64 = 8
        while at < len(step):
            word = read_i64_le(step, at)
            sort, size = word & 3, word >> 2
            text.buffer.append(ord(";"))
            for place in range(size):
                value = read_i64_le(step, at + 8 + 8 * place)
                if place:
                    text.buffer.append(ord(" "))
                if sort == INFERENCE and place == 0:
                    if value != number and last_use[value] == number:
                        last_use[value] = value
                        self.forgotten.append(value)
                elif (sort == PAIRS and not place & 1) or (
                    sort == INFERENCE and place == 1 < size - 1
                ):
                    value = self.renamed[value]
                text.add_number(value)
            at += 8 + 8 * size
        text.end_line()

"""Finds the steps that a refutation uses, by going back from its contradiction.

`learn` keeps every step in a temporary file. Once the search is over, a pass backwards from the
contradiction finds the steps that are used. Steps do not cite facts, so a fact is kept if it is the
latest on a view that a later step reads.
"""

from __future__ import annotations

import mmap
from typing import Final, final

from librt.strings import read_i64_le
from librt.vecs import append, pop, vec
from mypy_extensions import i64

from ..lowering.views import FALSE, view_of
from ..runtime.clock import Clock
from .derivation import (
    ALSO,
    BOOLEAN,
    CONVERSE,
    FACT,
    HOLE,
    INFERENCE,
    NOGOOD,
    PAIRS,
    SOLUTION,
    SUM,
    TOTAL,
    Derivation,
)

UNUSED: Final = -1


@final
class Trimmed:
    """A step cites the constraints that it uses, but not the facts. So a fact is kept if it is
    the latest on a view that a later step reads, and is then said to be *wanted*.
    """

    def __init__(self, derivation: Derivation, clock: Clock) -> None:
        derivation.save()
        self.derivation = derivation
        self.first = derivation.first
        self.words = mmap.mmap(derivation.file.fileno(), 0) if derivation.saved else None
        self.offsets = append(derivation.offsets[:], derivation.saved)
        count, variables = int(self.first + len(derivation.offsets)), int(derivation.views) >> 1
        #: For each number, the last step that cites it; itself, if it is kept though none does.
        self.last_use = vec[i64]([UNUSED] * count)
        self.wanted = vec[bool]([False] * (2 * variables))
        self.mentioned = vec[bool]([False] * variables)
        self.values_read = vec[bool]([False] * variables)
        # What a constraint reads need not be marked again, until some fact has been kept.
        self.facts: i64 = 1
        self.marked_after = vec[i64]([0] * count)
        self.also_wanted = False
        last = derivation.contradiction or self.first + len(derivation.offsets) - 1
        for number in range(last, self.first - 1, -1):
            if not number & 1023:
                clock.tick()
            if self._is_needed(number):
                self._keep(number)

    def step(self, number: i64) -> bytes:
        assert self.words is not None
        at = number - self.first
        return self.words[self.offsets[at] : self.offsets[at + 1]]

    def _is_needed(self, number: i64) -> bool:
        head = self.derivation.heads[number - self.first]
        kind, subject = head & 15, head >> 4
        if kind == FACT or kind == ALSO:  # noqa: SIM109
            needed = self.also_wanted or subject == FALSE or self._is_wanted(subject)
            self.also_wanted = needed and kind == ALSO
            if needed:
                self.wanted[subject] = False
                self.facts += 1
            return needed and kind == FACT
        if kind == SOLUTION or self.last_use[number] != UNUSED:
            return True
        return BOOLEAN <= kind <= HOLE and self.mentioned[subject >> 1]

    def _is_wanted(self, view: i64) -> bool:
        if self.wanted[view]:
            return True
        variables = self.derivation.meanings.get(view >> 1)
        return variables is not None and any(self.values_read[each] for each in variables)

    def _keep(self, number: i64) -> None:
        self.last_use[number] = max(self.last_use[number], number)
        step = self.step(number)
        is_nogood = read_i64_le(step, 0) & 15 == NOGOOD
        at: i64 = 8
        while at < len(step):
            word = read_i64_le(step, at)
            end = at + 8 + 8 * (word >> 2)
            if word & 3 == PAIRS:
                for place in range(at + 8, end, 16):
                    view = read_i64_le(step, place)
                    if is_nogood:  # Its own literals are supposed.
                        self.mentioned[view >> 1] = True
                    else:
                        self._want_both(view)
            elif word & 3 == INFERENCE and word:
                cited = read_i64_le(step, at + 8)
                if cited and cited != number:
                    self.last_use[cited] = max(self.last_use[cited], number)
                    if self.marked_after[cited] != self.facts:
                        self._want_what_is_read(cited)
                if word >> 2 > 2:
                    self._want_both(read_i64_le(step, at + 16))
            at = end

    def _want_what_is_read(self, cited: i64) -> None:
        waiting = vec[i64]([cited])
        while len(waiting):
            waiting, number = pop(waiting)
            if self.marked_after[number] == self.facts:
                continue
            self.marked_after[number] = self.facts
            if number < self.first:
                self._want_for_primitive(number)
                continue
            step = self.step(number)
            kind = read_i64_le(step, 0) & 15
            if kind == SOLUTION:
                for variable in self.derivation.shown:
                    self._want_both(view_of(variable))
            elif kind == BOOLEAN or kind == TOTAL:  # noqa: SIM109
                self._want_both(read_i64_le(step, 0) >> 4)
            at: i64 = 8
            while at < len(step):
                word = read_i64_le(step, at)
                end = at + 8 + 8 * (word >> 2)
                if word & 3 == PAIRS:
                    for place in range(at + 8, end, 16):
                        self._want(view := read_i64_le(step, place))
                        if kind != NOGOOD:
                            self._want(view ^ 1)
                elif word & 3 == INFERENCE:
                    if kind != SUM and kind != CONVERSE:
                        break
                    waiting = append(waiting, read_i64_le(step, at + 8))
                at = end

    def _want_for_primitive(self, number: i64) -> None:
        primitives = self.derivation.primitives
        primitive = primitives.all[number]
        if primitive.kind == "table":
            rows = primitive.numbers[0][0]
            self.last_use[rows] = rows
        is_clause = primitive.kind == "clause"
        is_linear = is_clause or primitive.kind == "inequality"
        for group in primitive.views:
            for view in group:
                if is_linear:
                    self._want(view ^ 1 if is_clause else view)
                else:
                    self._want_both(view)
                    self.values_read[view >> 1] = True

    def _want_both(self, view: i64) -> None:
        self._want(view)
        self._want(view ^ 1)

    def _want(self, view: i64) -> None:
        self.wanted[view] = self.mentioned[view >> 1] = True

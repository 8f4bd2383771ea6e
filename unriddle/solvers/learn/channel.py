"""Keeps the literals of a variable's values in step with its bounds."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from ...lowering.views import TRUE
from .store import CHEAP, HUGE, Propagator, Store

# An *entry* says that a Boolean is true exactly when a view has a value.
_VALUE: Final = 0
_BOOLEAN: Final = 1
_VIEW: Final = 2
_NEXT: Final = 3  # Another entry with the same Boolean, or 0.
_ENTRY: Final = 4  # Their length.

# A note is an entry, plus what was inferred from it.
_PASSED: Final = 0  # The Boolean is false.
_FIXED: Final = 1  # The Boolean is true.
_TAKEN: Final = 2  # The view has the value at least.
_SKIPPED: Final = 3  # The view is past this value, and perhaps those after it.

# What it knows of a view. Each is an entry, or 0.
_FIRST: Final = 0
_LAST: Final = 1  # It closes the view's entries, with a value that is never reached.
_AS_BOOLEAN: Final = 2
_MEANINGS: Final = 1  # In place of _LAST, for a Boolean: how many entries it and its mirror have.


@final
class Channel(Propagator):
    """It does the work of three clauses for each value, and crosses a run of them in one step."""

    def __init__(self) -> None:
        super().__init__(CHEAP)
        self.entries = vec[i64]([0] * _ENTRY)
        self.places = vec[i64]()

    def make_room(self, store: Store) -> None:
        """For the views that the store has gained."""
        while len(self.places) < 3 * len(store.lo):
            self.places = append(self.places, 0)

    def link(self, store: Store, view: i64, booleans: dict[int, int]) -> bool:
        """Each is for a value of the view. Nothing has been propagated yet. False on a conflict."""
        values, first = sorted(booleans), len(self.entries)
        for mirror in range(i64(2)):
            self.places[3 * (view ^ mirror) + _FIRST] = len(self.entries)
            for value in values[::-1] if mirror else values:
                self._enter(1 - value if mirror else value, booleans[value], view ^ mirror)
            self.places[3 * (view ^ mirror) + _LAST] = len(self.entries)
            self._enter(HUGE, TRUE, view ^ mirror)
        for at in range(first, len(self.entries), _ENTRY):
            boolean = self.entries[at + _BOOLEAN]
            if self.entries[at + _VALUE] < HUGE and store.is_fixed(boolean):  # It has no event.
                if not self._follow(store, at, store.lo[boolean] > 0):
                    return False
        return True

    def _enter(self, value: i64, boolean: i64, view: i64) -> None:
        other: i64 = 0
        if value < HUGE:
            other = self.places[3 * boolean + _AS_BOOLEAN]
            self.places[3 * boolean + _AS_BOOLEAN] = len(self.entries)
            self.places[3 * boolean + _MEANINGS] += 1
            self.places[3 * (boolean ^ 1) + _MEANINGS] += 1
        self.entries = append(append(append(append(self.entries, value), boolean), view), other)

    def has_news(self, view: i64, cause: i64) -> bool:
        """A Boolean for just one value says nothing new, if it was fixed from here."""
        return self.places[3 * view + _MEANINGS] > (2 if cause == self.number else 0)

    def hear(self, store: Store, view: i64, before: i64, bound: i64) -> bool:
        """Of an event. False on a conflict."""
        if self.places[3 * view + _FIRST]:
            return self._pass_values(store, view, before, bound)
        at = self.places[3 * (view ^ 1) + _AS_BOOLEAN]
        while at:
            if store.lo[self.entries[at + _VIEW]] == self.entries[at + _VALUE]:
                if not self._follow(store, at, False):
                    return False
            at = self.entries[at + _NEXT]
        at = self.places[3 * view + _AS_BOOLEAN]
        while at:
            if not self._follow(store, at, True):
                return False
            at = self.entries[at + _NEXT]
        return True

    def _pass_values(self, store: Store, view: i64, before: i64, bound: i64) -> bool:
        entries, at = self.entries, self._first_from(view, before)
        while entries[at + _VALUE] < bound:
            if not store.infer(entries[at + _BOOLEAN] ^ 1, 1, self, at + _PASSED):
                return False
            at += _ENTRY
        if entries[at + _VALUE] != store.lo[view]:
            return True
        if store.is_fixed(view):
            return store.infer(entries[at + _BOOLEAN], 1, self, at + _FIXED)
        return store.lo[entries[at + _BOOLEAN] ^ 1] < 1 or self._follow(store, at, False)

    def _first_from(self, view: i64, value: i64) -> i64:
        """The first entry with at least this value. Without gaps, the first guess is right."""
        entries, low, high = self.entries, self.places[3 * view], self.places[3 * view + _LAST]
        if 0 <= (rank := value - entries[low + _VALUE]) < (high - low) >> 2:
            if entries[low + _ENTRY * rank + _VALUE] == value:
                return low + _ENTRY * rank
        while low < high:
            middle = (low + high) >> 1 & -_ENTRY
            if entries[middle + _VALUE] < value:
                low = middle + _ENTRY
            else:
                high = middle
        return low

    def _follow(self, store: Store, at: i64, truth: bool) -> bool:
        """Move the view's bound, now that the entry's Boolean is fixed."""
        entries = self.entries
        view, value = entries[at + _VIEW], entries[at + _VALUE]
        if truth:
            return store.infer(view, value, self, at + _TAKEN)
        if store.lo[view] != value:
            return True
        later, most = at, store.hi(view)
        while entries[later + _VALUE] == value and store.lo[entries[later + _BOOLEAN] ^ 1] > 0:
            later, value = later + _ENTRY, value + 1
            if value > most or store.recorder is not None:  # A proof passes one value at a time.
                break
        return store.infer(view, value, self, at + _SKIPPED)

    def step_for(self, note: i64) -> i64:
        return -(self.entries[(note & -_ENTRY) + _VIEW] >> 1)

    def explain(self, store: Store, view: i64, bound: i64, note: i64, time: i64) -> None:
        entries, at, kind = self.entries, note & -_ENTRY, note & (_ENTRY - 1)
        owner, value = entries[at + _VIEW], entries[at + _VALUE]
        if kind == _PASSED:
            store.because(owner, value + 1)
        elif kind == _TAKEN:
            store.because(entries[at + _BOOLEAN], 1)
        elif kind == _FIXED:
            store.because(owner, value)
            store.because_at_most(owner, value)
        else:
            store.because(owner, value)
            while entries[at + _VALUE] < bound:
                store.because(entries[at + _BOOLEAN] ^ 1, 1)
                at += _ENTRY

"""Free search: branch where the latest conflicts were, towards the values that last held."""

from __future__ import annotations

from random import Random
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from .store import BOUND, EVENT, HUGE, VIEW, Store

_DECAY: Final = 0.95
_TINY: Final = 1e-6
_TOO_LARGE: Final = 1e100


# Only the engine's own Booleans are tried true first: with the model's too, random clauses took
# about twice as long. Resetting the preferred values now and then gave no clear gain, and nor did
# raising the activity of reasons' literals.
@final
class Activity:
    """A heap of variables. A variable's number is half that of its view."""

    def __init__(self, store: Store, first_auxiliary: i64) -> None:
        self.store = store
        #: From this one on, they are variables that the engine made.
        self.first_auxiliary = first_auxiliary
        self.score = vec[float]()
        self.increment = 1.0
        self.heap = vec[i64]()
        self.size: i64 = 0
        self.place = vec[i64]()
        #: The bound on which to branch: the last one that a conflict had.
        self.pivot = vec[i64]()
        #: The value that it had last, and the one in the best solution or trail, used if `guided`.
        self.phase = vec[i64]()
        self.target = vec[i64]()
        self.guided = False
        self.furthest: i64 = 0  # The length of the trail that last set the targets.
        self.make_room()

    def make_room(self) -> None:
        """For the variables that the store has gained."""
        store = self.store
        for variable in range(len(self.score), len(store.lo) >> 1):
            self.score = append(self.score, 0.0)
            self.heap = append(self.heap, 0)
            self.place = append(self.place, -1)
            self.pivot = append(self.pivot, HUGE)
            self.phase = append(self.phase, store.lo[2 * variable])
            self.target = append(self.target, store.lo[2 * variable])
            if store.hi(2 * variable) == store.lo[2 * variable] + 1:
                self.pivot[variable] = store.hi(2 * variable)
                self._insert(variable)

    def shuffle(self, seed: int) -> None:
        """Break the first ties at random."""
        draw = Random(seed).random
        for variable in range(len(self.score)):
            self.score[variable] = draw() * _TINY
            if self.place[variable] >= 0:
                self._sift_up(variable, self.place[variable])

    def has_been_bumped(self, variable: i64) -> bool:
        return self.pivot[variable] != HUGE

    def set_pivot(self, view: i64, bound: i64) -> None:
        self.pivot[view >> 1] = 2 - bound if view & 1 else bound

    def bump(self, view: i64, bound: i64) -> None:
        variable = view >> 1
        self.set_pivot(view, bound)
        self.score[variable] += self.increment
        if self.place[variable] >= 0:
            self._sift_up(variable, self.place[variable])

    def decay(self) -> None:
        self.increment /= _DECAY
        if self.increment > _TOO_LARGE:
            for variable in range(len(self.score)):
                self.score[variable] /= _TOO_LARGE
            self.increment /= _TOO_LARGE

    def release(self, time: i64) -> None:
        """The events from this time on are about to be undone."""
        store, phase = self.store, self.phase
        for when in range(store.now - EVENT, time - 1, -EVENT):
            view, bound = store.trail[when + VIEW], store.trail[when + BOUND]
            variable = view >> 1
            if view & 1:
                phase[variable] = min(phase[variable], 1 - bound)
            else:
                phase[variable] = max(phase[variable], bound)
            if self.place[variable] < 0 and self.pivot[variable] != HUGE:
                self._insert(variable)

    def aim_at_solution(self) -> None:
        for variable in range(len(self.phase)):
            self.target[variable] = self.store.lo[2 * variable]
        self.guided = True

    def aim_at_trail(self, time: i64) -> None:
        """If search has never got so far without a conflict, prefer the values that it had then."""
        if time <= self.furthest:
            return
        self.furthest, store, target = time, self.store, self.target
        for when in range(0, time, EVENT):
            view, bound = store.trail[when + VIEW], store.trail[when + BOUND]
            if view & 1:
                target[view >> 1] = min(target[view >> 1], 1 - bound)
            else:
                target[view >> 1] = max(target[view >> 1], bound)

    def preferred(self, variable: i64) -> i64:
        return self.target[variable] if self.guided else self.phase[variable]

    def decide(self) -> bool:
        """False if every pivot is decided."""
        store = self.store
        while self.size:
            variable = self.heap[0]
            view, pivot = 2 * variable, self.pivot[variable]
            if store.lo[view] < pivot <= store.hi(view):
                if self.preferred(variable) >= pivot or self._is_tried_true(variable):
                    store.decide(view, pivot)
                else:
                    store.decide(view ^ 1, 2 - pivot)
                return True
            self._remove_first()
        return False

    def _is_tried_true(self, variable: i64) -> bool:
        """Most auxiliaries choose one value, row or state of many, so little follows from false."""
        in_conflicts = self.score[variable] > _TINY
        return in_conflicts and variable >= self.first_auxiliary and not self.guided

    def _insert(self, variable: i64) -> None:
        self.size += 1
        self._sift_up(variable, self.size - 1)

    def _sift_up(self, variable: i64, at: i64) -> None:
        heap, place, score = self.heap, self.place, self.score
        while at and score[parent := heap[(at - 1) >> 1]] < score[variable]:
            heap[at], place[parent] = parent, at
            at = (at - 1) >> 1
        heap[at], place[variable] = variable, at

    def _remove_first(self) -> None:
        heap, place, score = self.heap, self.place, self.score
        place[heap[0]] = -1
        self.size -= 1
        if not self.size:
            return
        variable = heap[self.size]
        at: i64 = 0
        while (child := 2 * at + 1) < self.size:
            if child + 1 < self.size and score[heap[child + 1]] > score[heap[child]]:
                child += 1
            if score[heap[child]] <= score[variable]:
                break
            heap[at], place[heap[child]] = heap[child], at
            at = child
        heap[at], place[variable] = variable, at

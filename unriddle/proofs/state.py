"""What the checker knows of each variable. Whatever is supposed can be undone.

Variables are counted from 0, and the model's own come first. A *view* is a variable or its mirror:
view `2i + 2` is variable `i`, and view `2i + 3` is 1 minus it. View 0 is the constant 1, and view 1
is 0.

A *literal* is a pair `v b`, and means that view `v` is at least `b`. So an upper bound is a literal
on the mirror. A view is *true* if it is at least 1. For example, if `x` and `y` are the first two
variables, `inequality 3;0;2 5;1 1;0` says that if view 0 is true, `x + (1 - y) <= 0`.

The checker holds each view's lower bound, the gaps in its domain, and the Booleans that stand for
its values. When such a Boolean is true, the variable takes the value. When it is false, the value
is not *possible*.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from typing import Final, final

from librt.vecs import append, pop, vec
from mypy_extensions import i64

from ..lowering.views import FALSE

#: No number in a proof is further from 0, so no bound can overflow 64 bits.
LARGEST: Final = 1 << 62
_WORK_BETWEEN_POLLS: Final = 20_000


class Invalid(Exception):
    """The step that is being checked does not follow."""


@final
class State:
    """Everything is kept by view. After a contradiction, FALSE is true."""

    def __init__(self, poll: Callable[[], None]) -> None:
        self.poll = poll
        self.work: i64 = 0
        self.lo = vec[i64]([1, 0])
        #: The values that are missing between a view's bounds: where each run starts and stops.
        self.gaps: list[list[int]] = [[], []]
        #: For a view and one of its values, a Boolean that is true exactly when it takes that.
        self.booleans: list[dict[int, int]] = [{}, {}]
        #: For such a Boolean, each view and value that it stands for.
        self.meanings: list[list[tuple[int, int]]] = [[], []]
        self.trail = vec[i64]()  # Pairs of a view and the bound that it had.

    def spend(self, work: i64) -> None:
        """Look at the clock now and then."""
        self.work += work
        if self.work > _WORK_BETWEEN_POLLS:
            self.work = 0
            self.poll()

    def new_variable(self, lo: int, hi: int) -> i64:
        if not -LARGEST <= lo <= hi <= LARGEST:
            raise Invalid("its variable has no values, or too large ones")
        for bound in [lo, 1 - hi]:
            self.lo = append(self.lo, bound)
            self.gaps.append([])
            self.booleans.append({})
            self.meanings.append([])
        return len(self.lo) - 2

    def view(self, number: i64) -> i64:
        """A number from the file, which must name a view."""
        if not 0 <= number < len(self.lo):
            raise Invalid(f"there is no view {number}")
        return number

    def hi(self, view: i64) -> i64:
        return 1 - self.lo[view ^ 1]

    def is_true(self, view: i64) -> bool:
        return self.lo[view] > 0

    def is_false(self, view: i64) -> bool:
        return self.lo[view ^ 1] > 0

    def is_fixed(self, view: i64) -> bool:
        return self.lo[view] == self.hi(view)

    def is_contradicted(self) -> bool:
        return self.lo[FALSE] > 0

    def allows(self, view: i64, value: int) -> bool:
        if not int(self.lo[view]) <= value <= int(self.hi(view)):
            return False
        if self._past_gap(view, value) != value:
            return False
        return not self.is_false(self.booleans[view].get(value, 0))

    def values(self, view: i64, lo: int, hi: int, most: int) -> list[int]:
        """The values from lo to hi that the view may take, or the first `most` of them."""
        found: list[int] = []
        value, hi = max(lo, int(self.lo[view])), min(hi, int(self.hi(view)))
        while len(found) < most and (value := self._past_gap(view, value)) <= hi:
            if not self.is_false(self.booleans[view].get(value, 0)):
                found.append(value)
            value += 1
            self.spend(1)
        return found

    def assume(self, view: i64, bound: i64) -> None:
        """Make a literal true, along with whatever it stands for."""
        mark = len(self.trail)
        self.raise_bound(view, bound)
        self.apply_meanings(mark)

    def assume_value(self, view: i64, value: i64) -> None:
        self.assume(view, value)
        self.assume(view ^ 1, 1 - value)

    def assume_negation(self, view: i64, bound: i64) -> None:
        self.assume(view ^ 1, 2 - bound)

    def contradict(self) -> None:
        self._set(FALSE, 1)

    def raise_bound(self, view: i64, bound: i64) -> None:
        if bound > self.lo[view]:
            bound = self._past_gap(view, bound) if self.gaps[view] else bound
            if bound > self.hi(view):
                self.contradict()
            else:
                self._set(view, bound)

    def apply_meanings(self, mark: i64) -> None:
        """Those of the Booleans that have become true since the trail had this length."""
        while mark < len(self.trail) and not self.is_contradicted():
            boolean = self.trail[mark]
            if self.trail[mark + 1] < 1 and self.is_true(boolean):
                for view, value in self.meanings[boolean]:
                    self.raise_bound(view, value)
                    self.raise_bound(view ^ 1, 1 - value)
            mark += 2

    def undo(self, mark: i64) -> None:
        while len(self.trail) > mark:
            self.trail, bound = pop(self.trail)
            self.trail, view = pop(self.trail)
            self.lo[view] = bound

    def remove(self, view: i64, lo: i64, hi: i64) -> None:
        """For good, take the values from lo to hi away from the view."""
        for side, first, last in [(view, lo, hi), (view ^ 1, 1 - hi, 1 - lo)]:
            gaps = self.gaps[side]
            start, stop = bisect_left(gaps, first), bisect_right(gaps, last + 1)
            gaps[start:stop] = [int(first), int(last) + 1][start % 2 : 2 - stop % 2]
        for side in [view, view ^ 1]:
            self.assume(side, self._past_gap(side, self.lo[side]))

    def link(self, boolean: i64, view: i64, value: i64) -> None:
        """For good, let the Boolean stand for `view == value`."""
        self.booleans[view][value] = boolean
        self.meanings[boolean].append((view, value))
        if self.is_true(boolean):
            self.assume_value(view, value)

    def _past_gap(self, view: i64, value: int) -> int:
        """The value itself, unless it is missing."""
        gaps = self.gaps[view]
        place = bisect_right(gaps, value) if gaps else 0
        return gaps[place] if place % 2 else value

    def _set(self, view: i64, bound: i64) -> None:
        self.trail = append(append(self.trail, view), self.lo[view])
        self.lo[view] = bound

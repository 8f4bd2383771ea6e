"""Shares the work between the model's own search order and free search."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

# A fixed order makes clauses with less glue. It has about this much, where the two do equally well.
_EVEN: Final = 0.45
_LEAST_SHARE: Final = 0.15
_MOST_SHARE: Final = 0.7


@final
class _Tally:
    def __init__(self) -> None:
        self.conflicts: i64 = 0
        self.glue: i64 = 0

    def mean_glue(self) -> float:
        return float(self.glue) / float(self.conflicts)


# Not to charge the stated order for a turn that finds a solution kept free search waiting too long.
@final
class Turns:
    """The less glue the stated order's clauses have, beside free search's, the larger its share."""

    def __init__(self) -> None:
        #: Whose turn it is.
        self.is_free = False
        self.began: i64 = 0
        self.stated_work: i64 = 0
        self.stated = _Tally()
        self.free = _Tally()

    def note_conflict(self, glue: i64) -> None:
        tally = self.free if self.is_free else self.stated
        tally.conflicts += 1
        tally.glue += glue

    def begin_next(self, work: i64, has_order: bool) -> None:
        self.stated_work += 0 if self.is_free else work - self.began
        self.is_free = not has_order or float(self.stated_work) >= self._share() * float(work)
        self.began = work

    def _share(self) -> float:
        if not (self.stated.conflicts and self.free.conflicts):
            return 0.5
        ratio = self.stated.mean_glue() / self.free.mean_glue() / _EVEN
        return max(_LEAST_SHARE, min(_MOST_SHARE, 1.0 / (1.0 + ratio * ratio * ratio)))

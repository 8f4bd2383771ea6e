"""Propagators that only speed up search, and so run less often while they find little."""

from __future__ import annotations

from collections import Counter
from typing import Final

from mypy_extensions import i64

from .store import COSTLY, Propagator, Store

# One that finds a conflict in this share of its runs never rests.
_ENOUGH_SUCCESS: Final = 0.01
_LONGEST_REST: Final = 30.0
_RUNS_REMEMBERED: Final = 200.0


class Redundant(Propagator):
    """After a run, it rests until others have done some multiple of that run's work."""

    def __init__(self) -> None:
        super().__init__(COSTLY)
        self.success = _ENOUGH_SUCCESS
        self.rests_until: i64 = 0
        self.of_its_kind = 1.0

    def filter(self, store: Store) -> bool:
        """False on a conflict. It adds what it costs to `store.work`."""
        raise NotImplementedError

    def propagate(self, store: Store) -> bool:
        if store.work < self.rests_until and store.level:
            return True
        before = store.work
        consistent = self.filter(store)
        self.success += ((0.0 if consistent else 1.0) - self.success) / _RUNS_REMEMBERED
        rest = _ENOUGH_SUCCESS / (self.success + _ENOUGH_SUCCESS / _LONGEST_REST) - 1.0
        self.rests_until = store.work + int(rest * self.of_its_kind * float(store.work - before))
        return consistent


def share_work(store: Store) -> None:
    """Those of a kind get one allowance between them, or a hundred idle ones would take it all."""
    redundant = [each for each in store.propagators if isinstance(each, Redundant)]
    counts = Counter([type(each) for each in redundant])
    for each in redundant:
        each.of_its_kind = float(counts[type(each)])

"""Failed-literal probing: a Boolean whose truth alone leads to a conflict is false for good."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from .proof_log import ProofLog
from .store import Store

_WORK_IN_A_ROUND: Final = 200_000
_REST: Final = 15  # Search does this many times a fruitless round's work before the next.


@final
class Probing:
    def __init__(self, store: Store, log: ProofLog | None) -> None:
        self.store, self.log = store, log
        self.view: i64 = 0  # The last one tried.
        self.rests_until: i64 = 0

    def run(self) -> bool:
        """At the root, try Booleans for as long as enough fail. False if there is no solution."""
        store, began = self.store, self.store.work
        if began < self.rests_until:
            return True
        end = began + _WORK_IN_A_ROUND
        for _ in range(len(store.lo)):
            view = self.view = self.view + 1 if self.view + 1 < len(store.lo) else 0
            if store.lo[view] == 0 and store.lo[view ^ 1] == 0:
                store.decide(view, 1)
                consistent = store.propagate()
                step = (
                    0
                    if consistent or self.log is None
                    else self.log.traced_conflict(store, [view, 1])
                )
                store.backtrack(0)
                if not consistent:
                    end += _WORK_IN_A_ROUND >> 2
                    if not (store.require(view ^ 1, 1, step) and store.propagate()):
                        return False
            if store.work > end:
                break
        self.rests_until = store.work + _REST * min(store.work - began, _WORK_IN_A_ROUND)
        return True

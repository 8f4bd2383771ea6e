"""Numbers of solutions, for each value of some variables."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...runtime.errors import Declined
from .store import Var

_MOST_VALUES: Final = 1_000_000


@final
class Count:
    """A number of solutions; and for each variable asked about, how many have each value."""

    def __init__(self, total: int) -> None:
        self.total = total
        self.marginals: dict[int, dict[int, int]] = {}

    def credit(self, index: int, value: int, solutions: int) -> None:
        if index not in self.marginals:
            self.marginals[index] = {}
        counts = self.marginals[index]
        counts[value] = counts.get(value, 0) + solutions
        check_values(len(counts))

    def add(self, other: Count, times: int) -> None:
        """Add in a multiple of the other's marginals."""
        for index, counts in other.marginals.items():
            for value, solutions in counts.items():
                self.credit(index, value, solutions * times)


@final
class _Run:
    """A variable has had this value in each solution from the one numbered `since`."""

    def __init__(self, var: Var) -> None:
        self.var = var
        self.value = var.lo
        self.since: i64 = 0


@final
class Tally:
    """Counts solutions that stand in the store. Few values change from one to the next."""

    def __init__(self, variables: list[Var]) -> None:
        self.runs = vec[_Run]([_Run(var) for var in variables])
        self.solutions: i64 = 0
        self.count = Count(0)

    def note_solution(self) -> None:
        for run in self.runs:
            if run.var.lo != run.value:
                self._end(run)
        self.solutions += 1

    def finished(self) -> Count:
        for run in self.runs:
            self._end(run)
        self.count.total = self.solutions
        return self.count

    def _end(self, run: _Run) -> None:
        if run.since < self.solutions:
            self.count.credit(run.var.index, run.value, self.solutions - run.since)
        run.value, run.since = run.var.lo, self.solutions


def check_values(values: int) -> None:
    if values > _MOST_VALUES:
        raise Declined(f"a term takes over {_MOST_VALUES:,} values, too many to tabulate")

"""List the solutions of a model."""

from __future__ import annotations

import sys
from collections.abc import Generator, Iterator
from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING, Any

from ..core.declarations import Over
from ..core.model import Model
from ..core.numbers import whole
from ..core.solution import Solution, checked_already
from ..core.spaces import refuse_for_spaces
from ..pictures.wording import plural
from ..runtime.alarms import silent_between
from ..runtime.clock import Clock
from ..runtime.errors import LimitReached, ModelError
from ..search.proving import as_asked
from ..search.starting import start_search
from ..search.verified import Assignment, VerifiedSearch
from ..solvers.registry import Solver
from ._plain import plain
from .solve import Result

if TYPE_CHECKING:
    from concurrent.futures import Executor

_KEPT_FOR_A_STOP = 1000
_UNFINISHED = "not every solution has been asked for"


def solutions(
    model: Model,
    limit: int | None = None,
    over: Over | None = None,
    *,
    solver: Solver | None = None,
    time_limit: float | None = None,
    seed: int | None = None,
    workers: int = 1,
    executor: Executor | None = None,
    up_to_symmetry: bool = False,
    prove: bool = False,
) -> Listing:
    """The solutions, or the optimal ones, as they are found.

    Args:
        model: The model to solve.
        limit: The most solutions that are wanted.
        over: Variables, arrays, routes or names. Solutions that agree on them are given once.
        solver: A back end, or its name. By default, one is picked to suit the model.
        time_limit: In seconds. If it is reached, this raises LimitReached.
        seed: It makes any random choices repeatable.
        workers: How many processes share the work.
        executor: In place of those, any `concurrent.futures` executor.
        up_to_symmetry: Whether solutions that the model's symmetries relate are given once.
        prove: Whether the end of the list is to rest on a proof, which is verified first.

    With `up_to_symmetry`, it spends up to half a second on testing the declared symmetries before
    it gives anything. If that is not enough, it tests each class as it comes to it or, with
    `over=`, at the end. Those that it gives meanwhile are never related by the declared symmetries.

    >>> from unriddle import Model, solutions
    >>> model = Model()
    >>> x = model.int_var("x", -9, 9)
    >>> model.add(x * x == 9)
    >>> sorted(solution[x] for solution in solutions(model))
    [-3, 3]
    """
    refuse_for_spaces(model, up_to_symmetry=up_to_symmetry, prove=prove)
    if limit is not None and (limit := min(whole(limit, "limit"), sys.maxsize)) < 0:
        raise ModelError(f"limit is a number of solutions, so it cannot be {limit}")
    solver = as_asked(solver, prove)
    search = start_search(model, solver, Clock(time_limit), over, seed, workers, executor)
    return Listing(search, limit, up_to_symmetry, prove)


class Listing(Result, Generator[Solution, None, None]):
    """What `solutions` returns: an iterator, which searches as it goes.

    It is true if there is any solution, and searches to find that out. It is also a `Result`, about
    its first solution. Its `status` is "stopped" until it has given them all, and `count` is how
    many it has found. `to_dict()` takes all that are left.

    Args:
        search, limit, up_to_symmetry, prove: Only `solutions` makes these.

    >>> from unriddle import solutions
    >>> from unriddle.models.queens import queens
    >>> listing = solutions(queens(6))
    >>> len(list(listing)), listing.status, listing.count
    (4, 'solved', 4)
    """

    __eq__, __hash__ = object.__eq__, object.__hash__

    def __init__(
        self, search: VerifiedSearch, limit: int | None, up_to_symmetry: bool, prove: bool
    ) -> None:
        super().__init__(reason=_UNFINISHED, solver=search.solver, proved=False if prove else None)
        self._search, self._limit, self._up_to_symmetry = search, limit, up_to_symmetry
        listing: Iterator[Assignment] = search.listing()
        if up_to_symmetry:
            from ..search.symmetry.classes import representatives  # Late: few runs need it.

            listing = representatives(search)
        self._assignments: Iterator[Assignment] = islice(silent_between(listing), limit)
        self._ahead, self._kept = list[Solution](), list[Solution]()
        self.count, self._open = 0, limit != 0

    def __bool__(self) -> bool:
        if not self.count and (first := next(self, None)) is not None:
            self._ahead.append(first)
        return self.count > 0

    def __next__(self) -> Solution:
        if self._ahead:
            return self._ahead.pop()
        try:
            solution = checked_already(self._search.model, next(self._assignments))
        except BaseException as end:
            self._end(end)
            raise
        if not self.count:
            self._note(self._search, solution.assignment)
        if self.count < _KEPT_FOR_A_STOP:
            self._kept.append(solution)
        self.count += 1
        return solution

    def send(self, value: None) -> Solution:
        return next(self)

    def throw(self, *error: Any) -> Solution:
        self._ahead.clear()
        self._open, self._assignments = False, iter(())
        return super().throw(*error)

    def to_dict(self) -> dict[str, Any]:
        rest: list[Solution] = []
        with suppress(LimitReached):
            rest.extend(self)
        return super().to_dict() | {"solutions": plain(rest)}

    def _end(self, end: BaseException) -> None:
        if not self._open:
            return
        self._open, self._assignments, self.reason = False, iter(()), None
        self._note(self._search, None)
        if isinstance(end, LimitReached):
            end.solutions = self._kept
        if not isinstance(end, StopIteration):
            self._stopped_by(end)
            return
        self._settle(self._search)
        if self.proved is not None:
            self.proved = self.status == "optimal" or self.count != self._limit

    def _whose(self) -> str:
        return " by the first" * (self.count > 1)

    def _findings(self, *more: str) -> Iterator[str]:
        first = "the first " * (self.status == "stopped" or self.count == self._limit)
        listed = first + plural(self.count, "solution") + " up to symmetry" * self._up_to_symmetry
        return super()._findings(*[listed] * bool(self.count))

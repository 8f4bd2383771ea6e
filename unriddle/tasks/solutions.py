"""List the solutions of a model."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

from ..core.model import Model
from ..core.numbers import whole
from ..core.solution import Solution, checked_already
from ..puzzles.puzzle import call_hook
from ..runtime.clock import Clock
from ..runtime.errors import LimitReached, ModelError
from ..search.starting import start_search
from ..search.verified import VerifiedSearch
from ..solvers.registry import Solver

if TYPE_CHECKING:
    from concurrent.futures import Executor

_KEPT_FOR_A_STOP = 1000


def solutions(
    model: Model,
    limit: int | None = None,
    over: Any = None,
    *,
    solver: Solver | None = None,
    time_limit: float | None = None,
    seed: int | None = None,
    workers: int = 1,
    executor: Executor | None = None,
    up_to_symmetry: bool = False,
) -> Iterator[Solution]:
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

    >>> from unriddle import Model, solutions
    >>> model = Model()
    >>> x = model.int_var("x", -9, 9)
    >>> model.add(x * x == 9)
    >>> sorted(solution[x] for solution in solutions(model))
    [-3, 3]
    """
    if limit is not None and whole(limit, "limit") < 0:
        raise ModelError(f"limit is a number of solutions, so it cannot be {limit}")
    search = start_search(model, solver, Clock(time_limit), over, seed, workers, executor)
    return Listing(listed(search, limit, up_to_symmetry))


def listed(
    search: VerifiedSearch, limit: int | None = None, up_to_symmetry: bool = False
) -> Generator[Solution, None, None]:
    kept: list[Solution] = []
    listing = search.listing()
    if up_to_symmetry:
        from ..search.symmetry.classes import representatives  # Late: few runs need it.

        listing = representatives(search)
    try:
        for assignment in islice(listing, None if limit is None else min(int(limit), 2**62)):
            solution = checked_already(search.model, assignment)
            if len(kept) < _KEPT_FOR_A_STOP:
                kept.append(solution)
            yield solution
    except LimitReached as stop:
        stop.solutions = kept
        raise


def summary_of(search: VerifiedSearch) -> Any:
    """The report that the model's puzzle makes on its solutions; None if it makes none."""
    origin = search.model.origin and search.model.origin.having("summarise")
    if not origin or not origin.puzzle.summarise:
        return None
    offered = origin.arguments | {"model": search.model}
    return call_hook(origin.puzzle.summarise, offered, listed(search))


class Listing(Generator[Solution, None, None]):
    """Solutions, as they are found. It is true if there are any, and searches to find that out."""

    def __init__(self, solutions: Generator[Solution, None, None]) -> None:
        self._solutions, self._ahead, self._any = solutions, list[Solution](), False

    def __bool__(self) -> bool:
        if not self._any and (first := next(self, None)) is not None:
            self._ahead.append(first)
        return self._any

    def __next__(self) -> Solution:
        solution = self._ahead.pop() if self._ahead else next(self._solutions)
        self._any = True
        return solution

    def send(self, value: None) -> Solution:
        return next(self)

    def throw(self, *error: Any) -> Solution:
        self._ahead.clear()
        return self._solutions.throw(*error)

"""A count or a listing, split into pieces that share no solution and miss none.

A worker lowers the model once. Each piece only adds a few bounds to that.
"""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

from ..core.domain import Domain
from ..core.evaluator import SolutionChecker
from ..core.expressions import Expr
from ..core.model import Model
from ..core.replay import Replay
from ..lowering.pieces import Narrowed, Piece
from ..runtime.clock import Clock
from ..runtime.errors import LimitReached, WrongAnswer
from ..runtime.pool import Pool
from ..solvers.protocol import Backend, Values
from .checkpoints.checkpoint import Checkpoint
from .verified import Assignment, VerifiedSearch

# Far more pieces than workers, so that the last to finish is not left long alone.
_PIECES_PER_WORKER = 30
# A cluster's size is not known, and a checkpoint may resume on any number of workers.
_PIECES_FOR_ANY_WORKERS = 200
_MOST_VALUES_IN_A_PIECE = 500_000


class SplitSearch(VerifiedSearch):
    """Counts and lists in pieces. With an objective, the optimum is found first, in one."""

    def __init__(
        self, *args: Any, executor: Executor | None = None, checkpoint: str | Path | None = None
    ) -> None:
        super().__init__(*args)
        self.pool = Pool(self.job.workers, executor)
        self.executor, self.checkpoint = executor, checkpoint

    def count(self) -> int:
        if (model := self.optimal_part()) is None:
            return 0
        backend, pieces = self._plan(model, "count")

        def recount(some: list[Piece]) -> dict[Piece, int]:
            return dict(self._run(VerifiedSearch.count, model, backend, some))

        with self.alarm():
            record = Checkpoint(self.checkpoint, model, self.over, pieces, recount)
        todo = [piece for piece in record.pieces if piece not in record.counts]
        try:
            for piece, count in self._run(VerifiedSearch.count, model, backend, todo):
                record.add(piece, count)
                self.clock.tick(f"{len(record.counts)} of {len(record.pieces)} pieces")
        except LimitReached as stop:
            if len(record.counts) < len(record.pieces):
                stop.found = sum(record.counts.values())
                raise
        finally:
            record.save()
        if not todo:
            self.job.stats["solver"] = "checkpoint"
        total = sum(record.counts.values())
        self.confirm_no_others(self.optimum, listing=True, found=total)
        return total

    def distributions(self, terms: list[Expr]) -> list[dict[int, int]]:
        totals = [Counter[int]() for _ in terms]
        if (model := self.optimal_part()) is not None:
            backend, pieces = self._plan(model, "count")
            tally = partial(VerifiedSearch.distributions, terms=terms)
            for _, tallies in self._run(tally, model, backend, pieces):
                for total, counts in zip(totals, tallies, strict=True):
                    total.update(counts)
            self.confirm_no_others(self.optimum, listing=True)
        return list(totals)

    def listing(self) -> Generator[Assignment, None, None]:
        if (model := self.optimal_part()) is None:
            return
        backend, pieces = self._plan(model, "list")
        if len(pieces) == 1:
            yield from super().listing()
            return
        found = 0
        self.job.stats["solver"] = backend.label
        try:
            for piece, listed in self._run(_list, model, backend, pieces):
                self.pool.added += split(model, self.over, 16, piece) if listed is None else []
                yield from listed or ()
                found += len(listed or ())
            self.confirm_no_others(self.optimum, listing=True)
        except LimitReached as stop:
            stop.found = found
            raise

    def _like(self, model: Model, clock: Clock) -> VerifiedSearch:
        """A checkpoint is for one model, so this has none."""
        seed, workers = self.job.seed, self.job.workers
        return SplitSearch(model, self.backend, clock, None, seed, workers, executor=self.executor)

    def _plan(self, model: Model, task: str) -> tuple[Backend, list[Piece]]:
        self._test_constraints()
        with self.alarm():
            backend = self.backend.for_pieces(self.job.about(model), task)
        if backend is None:
            return self.backend, [()]
        wanted = _PIECES_PER_WORKER * self.pool.workers
        if self.checkpoint or self.executor is not None:
            wanted = max(wanted, _PIECES_FOR_ANY_WORKERS)
        return backend, split(model, self.over, wanted)

    def _run(
        self,
        task: Callable[[VerifiedSearch], Any],
        model: Model,
        backend: Backend,
        pieces: list[Piece],
    ) -> Iterator[tuple[Piece, Any]]:
        over = None if self.over is None else [model.variables[index] for index in self.over]
        # Another machine's clock can be compared with ours only by the time of day.
        work = _Worker(task, model, backend, over, time.time() + self.clock.remaining)
        with closing(self.pool.run(work, pieces, self.clock)) as outcomes:
            for piece, outcome in outcomes:
                answer, self.job.stats["solver"] = outcome.result()
                yield piece, answer


def split(model: Model, over: list[int] | None, wanted: int, within: Piece = ()) -> list[Piece]:
    """About `wanted` pieces, by the values of the first variables that search would take."""
    asked = [variable.index for phase in model.phases for variable in phase.variables]
    by_size = sorted(
        range(len(model.variables)), key=lambda index: model.variables[index].domain.size
    )
    shown, pieces = set(by_size if over is None else over), [within]
    bounds = {index: Domain.between(lo, hi) for index, lo, hi in within}
    for index in dict.fromkeys(asked + by_size):
        domain = model.variables[index].domain
        domain &= bounds.get(index, domain)
        if index not in shown or domain.size < 2:
            continue
        parts = min(domain.size, -(-wanted // len(pieces)))
        edges = [domain.size * part // parts for part in range(parts + 1)]
        ranges = [(index, domain.nth(start), domain.nth(end - 1)) for start, end in pairwise(edges)]
        pieces = [(*piece, each) for piece in pieces for each in ranges]
        if 2 * len(pieces) > wanted:
            break
    return pieces


@dataclass
class _Worker:
    """It keeps the whole model's lowering and its checker from one piece to the next."""

    task: Callable[[VerifiedSearch], Any]
    model: Model
    backend: Backend
    over: Any
    deadline: float
    translations: dict[Any, Any] = field(default_factory=dict)
    checker: SolutionChecker | Replay | None = None

    def __call__(self, piece: Piece) -> tuple[Any, str]:
        """What the task gives for the piece, and who answered."""
        clock = Clock(max(self.deadline - time.time(), 0))
        search = _PieceSearch(self.model, self.backend, clock, self.over)
        search.checker = self.checker = self.checker or search.checker
        if piece:
            search.piece, search.model = piece, Narrowed(search.model, piece, self.translations)
        return self.task(search), search.solver


class _PieceSearch(VerifiedSearch):
    piece: Piece = ()

    def _test_constraints(self) -> None:
        """The search that split the work has done that."""

    def verified(self, values: Values) -> Assignment:
        assignment = super().verified(values)
        for index, lo, hi in self.piece:
            if not lo <= assignment[index] <= hi:
                raise WrongAnswer(f"{self.solver} gave a solution outside its piece", assignment)
        return assignment


def _list(search: VerifiedSearch) -> list[Assignment] | None:
    """None if there are too many to send at once, so that the piece is split again."""
    room = 1 + _MOST_VALUES_IN_A_PIECE // (1 + len(search.model.variables))
    listed = list(islice(search.listing(), room + 1))
    return listed if len(listed) <= room else None

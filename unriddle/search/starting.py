"""Starts a search: in this process, or in pieces if it is to be shared out or saved."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..core.declarations import Over
from ..core.model import Model
from ..core.spaces import StateSpace
from ..runtime.clock import Clock
from ..runtime.errors import Ignored, warn
from ..solvers.registry import Solver
from .verified import VerifiedSearch

if TYPE_CHECKING:
    from concurrent.futures import Executor


def start_search(
    model: Model,
    solver: Solver | None,
    clock: Clock,
    over: Over | None,
    seed: int | None,
    workers: int | None,
    executor: Executor | None = None,
    checkpoint: str | Path | None = None,
    stats: dict[str, Any] | None = None,
) -> VerifiedSearch:
    if isinstance(model, StateSpace):
        search = VerifiedSearch(model, solver, clock, over, seed, workers, stats)
        for name, is_given in ("workers", search.job.workers > 1), ("executor", executor):
            if is_given:
                warn(Ignored(f"{name} is ignored: the search of a state space is not split"))
        search.job.workers = 1
        return search
    if workers in (1, None) and executor is None and checkpoint is None:
        return VerifiedSearch(model, solver, clock, over, seed, workers, stats)
    from .splitting import SplitSearch  # Late: slow to import.

    return SplitSearch(
        model, solver, clock, over, seed, workers, stats, executor=executor, checkpoint=checkpoint
    )

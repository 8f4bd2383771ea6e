"""Count the solutions of a model."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..core.clock import Clock
from ..core.model import Model
from ..solvers.registry import Solver
from ..solvers.verification.starting import start_search

if TYPE_CHECKING:
    from concurrent.futures import Executor


def count(
    model: Model,
    over: Any = None,
    *,
    solver: Solver | None = None,
    time_limit: float | None = None,
    workers: int = 1,
    executor: Executor | None = None,
    checkpoint: str | Path | None = None,
) -> int:
    """How many solutions, or optimal ones, there are. Raises LimitReached if cut short.

    The work is shared among `workers` local processes, or on any `concurrent.futures` executor.
    With `checkpoint`, progress is saved in that file, and taken up from it.
    """
    return start_search(
        model, solver, Clock(time_limit), over, None, workers, executor, checkpoint
    ).count()

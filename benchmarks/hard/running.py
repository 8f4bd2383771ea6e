"""One solver on one instance, in a fresh process on one core."""

import gc
import time
from typing import NamedTuple

from timing import on_one_core

from unriddle import solve
from unriddle.models.golomb import golomb
from unriddle.runtime.supervisor import Supervisor

from .suite import model_of

OURS = "learn", "cpsat", "backtrack", "sat"


class Run(NamedTuple):
    """The status is a Result's, or else "declined" or "failed"."""

    seconds: float
    processor_seconds: float  # Without those of any child process.
    status: str
    objective: int | None = None
    stats: dict | None = None

    @property
    def finished(self):
        return self.status in ("solved", "optimal", "unsatisfiable")


def loaded(solver):
    """The solver, once it has imported whatever it may need."""
    if solver == "pumpkin":
        from pumpkin import Pumpkin  # Late: only this peer needs the package.

        solver = Pumpkin()
    elif solver == "cpsat":
        solver = "cpsat:use_lns=false"  # Or it would give up on a proof before the limit.
    for each in [*OURS, solver] if solver == "auto" else [solver]:
        solve(golomb(3), solver=each)
    return solver


def run(name, solver, limit):
    """Lowering, search and verifying are timed. Pumpkin is spared our lowering and posting."""

    def work():
        on_one_core()
        backend, model = loaded(solver), model_of(name)
        gc.collect()
        yield None
        started, processor = time.perf_counter(), time.process_time()
        result = solve(model, solver=backend, time_limit=limit)
        untimed = result.stats.get("translation", 0) if solver == "pumpkin" else 0
        seconds = time.perf_counter() - started - untimed
        processor = max(time.process_time() - processor - untimed, 0)
        yield Run(seconds, processor, result.status, result.objective, result.stats)

    with Supervisor() as supervisor:
        child = supervisor.start(work)
        while child.running:
            if supervisor.wait():  # Its first message says that the clock has started.
                child.deadline = min(child.deadline, time.monotonic() + limit)
    stop = child.outcome
    return child.latest or Run(limit, limit, stop.status, stats={"reason": stop.reason})


def agree(runs):
    """Whether all that finished gave one answer."""
    return len({(each.status, each.objective) for each in runs if each.finished}) <= 1

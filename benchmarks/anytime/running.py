"""The best that one solver finds in a fixed time, in a fresh process on one core."""

import os
import time
from typing import NamedTuple

from timing import on_one_core

from unriddle import solve
from unriddle.runtime.supervisor import Supervisor

LIMIT = float(os.environ.get("UNRIDDLE_ANYTIME_SECONDS", "10"))
_MOST_MEGABYTES = 8000


class Run(NamedTuple):
    """`cost` is the objective, negated if it is maximised; 0 for a solution, if there is none.

    `least` is the bound, as a cost.
    """

    objective: int | None = None
    cost: int | None = None
    bound: int | None = None
    status: str = "stopped"
    least: int | None = None
    megabytes: float = 0


def run(build, solver="auto", workers=1):
    """The time begins once the model is built. The memory is that of all of its processes."""

    def work():
        on_one_core()
        model = build()
        yield None
        result = solve(model, solver=solver, time_limit=LIMIT, workers=workers)
        cost = model.signs[0] * result.objective if result.objectives else 0 if result else None
        least = result.bound and model.signs[0] * result.bound
        yield Run(result.objective, cost, result.bound, result.status, least)

    with Supervisor() as supervisor:
        child = supervisor.start(work, megabytes=_MOST_MEGABYTES)
        while child.running:
            if supervisor.wait(0.2):  # Its first message says that the clock has started.
                child.deadline = min(child.deadline, time.monotonic() + LIMIT + 2)
    if child.outcome.status == "failed":
        raise RuntimeError(f"{solver} failed: {child.outcome.reason}")
    return (child.latest or Run())._replace(megabytes=child.peak_megabytes)

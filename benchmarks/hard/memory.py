"""The memory of `learn`, through a run that is far too hard to finish."""

import time

import psutil
from comparing import heading, row

from unriddle import solve
from unriddle.runtime.supervisor import MEGABYTE, Supervisor

from .scheduling import PROJECT

MINUTES = 10
TASKS = 90


def memory():
    def work():
        model = PROJECT.model("native", (TASKS,), 1)
        result = solve(model, solver="learn", time_limit=60 * MINUTES + 2)
        yield result.status, result.stats["conflicts"]

    heading(f"Memory of `learn`, on a project of {TASKS} tasks", ["Minute"], ["Resident (MB)"])
    with Supervisor() as supervisor:
        child, started = supervisor.start(work), time.monotonic()
        for minute in range(1, MINUTES + 1):
            while child.running and time.monotonic() < started + 60 * minute:
                supervisor.wait(0.5)
            assert child.running, f"it ended early: {child.outcome}"
            row(minute, f"{psutil.Process(child.process.pid).memory_info().rss / MEGABYTE:.0f}")
        while child.running:
            supervisor.wait(1)
    print(f"\nIt met {child.latest[1]:,} conflicts.")

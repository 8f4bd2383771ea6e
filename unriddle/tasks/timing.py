"""One timed run of a back end, in a fresh process with limits on time and memory."""

from __future__ import annotations

import contextlib
import functools
import math
import os
import platform
import re
import sys
import time
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..core.clock import Clock, progress_listener
from ..core.errors import Declined
from ..core.model import Model
from ..solvers.protocol import Backend, Job
from .inquiry import Assignment, Inquiry
from .testimony import Testimony, list_into, recorded

TASKS = {
    "solve": "Finding one solution",
    "all": "Listing every solution",
    "count": "Counting the solutions",
    "optimum": "Proving the optimum",
}
_MEGABYTE = 1 << 20
_GRACE_SECONDS = 0.5
_SECONDS_TO_START = 10


@dataclass(eq=False)
class Request:
    model: Model
    backend: Backend
    task: str
    time_limit: float
    memory_limit: float | None
    seed: int | None


@dataclass
class Timing:
    said: Testimony
    translation: float = math.nan
    nodes: int | None = None
    memory: float = 0.0
    version: str = ""


@functools.cache
def _machine() -> dict[str, str]:
    import psutil  # noqa: PLC0415

    described = Path("/proc/cpuinfo").read_text() if Path("/proc/cpuinfo").exists() else ""
    named = re.search(r"model name\s*: (.*)", described)
    memory = f"{psutil.virtual_memory().total / 2**30:.0f} GB"
    return {
        "unriddle": sys.modules["unriddle"].__version__,
        "python": platform.python_version(),
        "system": f"{platform.system()} {platform.machine()}",
        "hardware": f"{named[1] if named else platform.processor()}, {os.cpu_count()} cores, {memory}",
    }


def machine() -> dict[str, str]:
    return dict(_machine())


def timed(
    requests: Sequence[Request], repeats: int, workers: int
) -> Iterator[tuple[Request, Timing]]:
    """Each run as it ends. A run that does not complete is not repeated."""
    import psutil  # noqa: PLC0415

    from .processes import Child, hear, supervised  # noqa: PLC0415

    waiting = deque((request, repeats) for request in requests)
    running: dict[Child, tuple[Request, int, float]] = {}
    free = psutil.virtual_memory().available / _MEGABYTE
    with supervised() as children:
        while waiting or running:
            while waiting and len(running) < workers:
                request, left = waiting.popleft()
                children.append(Child(functools.partial(_run, request)))
                running[children[-1]] = request, left, time.monotonic() + _SECONDS_TO_START
            hear(running, 0.02)
            for child, (request, left, deadline) in list(running.items()):
                if child.latest is not None:  # Its clock has started.
                    deadline = min(deadline, time.monotonic())
                    running[child] = request, left, deadline
                if listener := progress_listener.get():
                    listener(f"{request.backend.label}, run {repeats - left + 1} of {repeats}")
                limit, reason = request.memory_limit or free / 2 / workers, None
                if child.running and (memory := child.memory() / _MEGABYTE) > limit:
                    reason = f"it took {memory:,.0f} MB, past the limit of {limit:,.0f}"
                elif (
                    child.running
                    and time.monotonic() > deadline + request.time_limit + _GRACE_SECONDS
                ):
                    reason = "the time limit was reached"
                elif child.running:
                    continue
                child.stop()
                del running[child]
                timing = child.latest
                if reason or child.crash:
                    status = "failed" if child.crash else "stopped"
                    timing = Timing(Testimony(request.backend.label, status, child.crash or reason))
                timing.memory = max(timing.memory, child.peak_memory / _MEGABYTE)
                if timing.said.status == "complete" and left > 1:
                    waiting.appendleft((request, left - 1))
                yield request, timing


def timed_on(
    executor: Any, requests: Sequence[Request], repeats: int
) -> Iterator[tuple[Request, Timing]]:
    """The same, with each request supervised by one of an executor's workers."""
    from .pool import Pool  # noqa: PLC0415

    def supervise(request: Request) -> list[Timing]:
        return [timing for _, timing in timed([request], repeats, workers=1)]

    for request, timings in Pool(1, executor).run(supervise, requests, Clock()):
        yield from ((request, timing) for timing in timings)


def _run(request: Request) -> Iterator[Timing]:
    backend, model = request.backend, request.model
    timing = Timing(Testimony(backend.label))
    kept: dict[Assignment, Assignment] = {}
    with contextlib.suppress(Exception):  # Any fault will show again in the run itself.
        timing.version = backend.version()
        _warm_up(backend)
    yield timing
    if request.task == "solve":
        model = model.with_rules(model.rules) if model.objective is not None else model
    inquiry = Inquiry(model, backend, Clock(request.time_limit), seed=request.seed)
    with recorded(timing.said, inquiry):
        _ask(request.task, inquiry, timing.said, kept)
    timing.said.kept, stats = kept, inquiry.job.stats
    timing.translation, timing.nodes = stats.get("translation", math.nan), stats.get("nodes")
    timing.memory = _peak_megabytes()
    yield timing


def _warm_up(backend: Backend) -> None:
    """Load its library, which is no part of what is being timed."""
    if type(backend).__module__.startswith("unriddle.solvers") and backend.complete:
        model = Model()
        model.add(model.bool_var("a") | model.bool_var("b"))
        with contextlib.suppress(Declined):
            backend.solve(Job(model, Clock(_SECONDS_TO_START)))


def _ask(task: str, inquiry: Inquiry, said: Testimony, kept: dict[Assignment, Assignment]) -> None:
    if task == "solve":
        said.witness = inquiry.first()
    elif task == "optimum":
        said.witness = [None, *inquiry.improvements()][-1]
        said.optimal = said.witness is not None
    elif task == "count" and inquiry.backend.counts_without_listing:
        said.count = inquiry.count()
    else:
        deque(list_into(inquiry, said, kept), maxlen=0)
        said.count, said.listed_all, said.witness = (
            said.listed,
            True,
            next(iter(kept.values()), None),
        )
    said.satisfiable = said.witness is not None or bool(said.count)
    if task == "optimum" and said.witness is not None:
        said.objective = inquiry.judge.objective(said.witness)


def _peak_megabytes() -> float:
    if sys.platform == "win32":
        return 0.0
    import resource  # noqa: PLC0415

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (_MEGABYTE if sys.platform == "darwin" else 1024)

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

import psutil

from ...core.clock import Clock, progress_listener
from ...core.errors import Declined
from ...core.model import Model
from ...runtime.processes import Child, hear, supervised
from ..protocol import Backend, Job
from .reports import SolverReport, list_into, recorded
from .search import Assignment, VerifiedSearch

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
    said: SolverReport
    translation: float = math.nan
    nodes: int | None = None
    memory: float = 0.0
    version: str = ""


@functools.cache
def _machine() -> dict[str, str]:
    described = Path("/proc/cpuinfo").read_text() if Path("/proc/cpuinfo").exists() else ""
    named = re.search(r"model name\s*: (.*)", described)
    processor = named[1] if named else platform.processor()
    memory = f"{psutil.virtual_memory().total / 2**30:.0f} GB"
    return {
        "unriddle": sys.modules["unriddle"].__version__,
        "python": platform.python_version(),
        "system": f"{platform.system()} {platform.machine()}",
        "hardware": f"{processor}, {os.cpu_count()} cores, {memory}",
    }


def machine() -> dict[str, str]:
    return dict(_machine())


@dataclass
class _Running:
    request: Request
    number: int
    started: float  # Until the child says that it has, the latest that it may.

    def overrun(self, child: Child, megabytes: float) -> str | None:
        if child.latest is not None:
            self.started = min(self.started, time.monotonic())
        if (memory := child.memory() / _MEGABYTE) > (
            limit := self.request.memory_limit or megabytes
        ):
            return f"it took {memory:,.0f} MB, past the limit of {limit:,.0f}"
        late = time.monotonic() > self.started + self.request.time_limit + _GRACE_SECONDS
        return "the time limit was reached" if late else None


def timed(
    requests: Sequence[Request], repeats: int, workers: int
) -> Iterator[tuple[Request, Timing]]:
    """Each run as it ends. A run that does not complete is not repeated."""
    waiting = deque((request, 1) for request in requests)
    running: dict[Child, _Running] = {}
    share = psutil.virtual_memory().available / _MEGABYTE / 2 / workers
    with supervised() as children:
        while waiting or running:
            while waiting and len(running) < workers:
                run = _Running(*waiting.popleft(), time.monotonic() + _SECONDS_TO_START)
                children.append(Child(functools.partial(_run, run.request)))
                running[children[-1]] = run
            hear(running, 0.02)
            for child, run in list(running.items()):
                if listener := progress_listener.get():
                    listener(f"{run.request.backend.label}, run {run.number} of {repeats}")
                reason = run.overrun(child, share) if child.running else child.crash
                if child.running and not reason:
                    continue
                child.stop()
                del running[child]
                status = "failed" if child.crash else "stopped"
                timing = (
                    Timing(SolverReport(run.request.backend.label, status, reason))
                    if reason
                    else child.latest
                )
                timing.memory = max(timing.memory, child.peak_memory / _MEGABYTE)
                if timing.said.status == "complete" and run.number < repeats:
                    waiting.appendleft((run.request, run.number + 1))
                yield run.request, timing


def timed_on(
    executor: Any, requests: Sequence[Request], repeats: int
) -> Iterator[tuple[Request, Timing]]:
    """The same, with each request supervised by one of an executor's workers."""
    from ...runtime.pool import Pool

    def supervise(request: Request) -> list[Timing]:
        return [timing for _, timing in timed([request], repeats, workers=1)]

    for request, timings in Pool(1, executor).run(supervise, requests, Clock()):
        yield from ((request, timing) for timing in timings)


def _run(request: Request) -> Iterator[Timing]:
    backend, model = request.backend, request.model
    timing = Timing(SolverReport(backend.label))
    kept: dict[Assignment, Assignment] = {}
    with contextlib.suppress(Exception):  # Any fault will show again in the run itself.
        timing.version = backend.version()
        _warm_up(backend)
    yield timing
    if request.task == "solve":
        model = model.with_rules(model.rules) if model.objective is not None else model
    search = VerifiedSearch(model, backend, Clock(request.time_limit), seed=request.seed)
    with recorded(timing.said, search):
        _ask(request.task, search, timing.said, kept)
    timing.said.kept, stats = kept, search.job.stats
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


def _ask(
    task: str, search: VerifiedSearch, said: SolverReport, kept: dict[Assignment, Assignment]
) -> None:
    if task == "solve":
        said.witness = search.first()
    elif task == "optimum":
        said.witness = [None, *search.improvements()][-1]
        said.optimal = said.witness is not None
    elif task == "count" and search.backend.counts_without_listing:
        said.count = search.count()
    else:
        deque(list_into(search, said, kept), maxlen=0)
        said.count, said.listed_all, said.witness = (
            said.listed,
            True,
            next(iter(kept.values()), None),
        )
    said.satisfiable = said.witness is not None or bool(said.count)
    if task == "optimum" and said.witness is not None:
        said.objective = search.checker.objective(said.witness)


def _peak_megabytes() -> float:
    if sys.platform == "win32":
        return 0.0
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (_MEGABYTE if sys.platform == "darwin" else 1024)

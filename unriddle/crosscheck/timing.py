"""One timed run of a back end, in a fresh process with limits on time and memory."""

from __future__ import annotations

import contextlib
import functools
import math
import sys
import time
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import psutil

from ..core.model import Model
from ..runtime.clock import Clock, show_progress
from ..runtime.errors import Declined
from ..runtime.outcome import Outcome
from ..runtime.pool import Pool
from ..runtime.supervisor import MEGABYTE, Child, Supervisor
from ..search.verified import VerifiedSearch
from ..solvers.protocol import Backend, Job
from .reports import SolverReport, list_into, recorded

_MOMENTS_ALWAYS_KEPT = 200
_SECONDS_BETWEEN_REPORTS = 0.25
_SECONDS_TO_START = 10
_SECONDS_BETWEEN_LOOKS_AT_MEMORY = 0.02


@dataclass(eq=False)
class Request:
    model: Model
    backend: Backend
    task: str
    time_limit: float
    memory_limit: float | None
    seed: int | None


class Moment(NamedTuple):
    """Where an optimisation stood, just after its objective or its bound had moved."""

    seconds: float
    objective: int | None
    bound: int | None


@dataclass
class Timing:
    report: SolverReport
    translation: float = math.nan
    nodes: int | None = None
    memory: float = 0.0
    version: str = ""
    history: list[Moment] = field(default_factory=list)
    objective_seconds: float | None = None
    bound_seconds: float | None = None

    def note(self, search: VerifiedSearch) -> None:
        """Of many moments in quick succession, the history keeps only the last."""
        report, history, now = self.report, self.history, search.clock.elapsed
        before = report.objectives, report.bound
        report.note_standing(search)
        self.objective_seconds = self.objective_seconds if report.objectives == before[0] else now
        self.bound_seconds = self.bound_seconds if report.bound == before[1] else now
        if len(history) > _MOMENTS_ALWAYS_KEPT and now < 1.01 * history[-2].seconds:
            history.pop()
        history.append(Moment(now, report.objective, report.bound))


def timed(
    requests: Sequence[Request], repeats: int, workers: int, executor: Any = None
) -> Iterator[tuple[Request, Timing]]:
    """Each run as it ends. A run that does not complete is not repeated."""

    def supervise(request: Request) -> list[Timing]:
        return [timing for _, timing in timed([request], repeats, workers=1)]

    if executor:  # Each request is supervised by one of its workers.
        for request, outcome in Pool(1, executor).run(supervise, requests, Clock()):
            yield from ((request, each) for each in outcome.found or [_cut_short(request, outcome)])
        return
    waiting = deque((request, 1) for request in requests)
    runs: dict[Child, tuple[Request, int]] = {}
    share = psutil.virtual_memory().available / MEGABYTE / 2 / workers
    with Supervisor() as supervisor:
        while waiting or runs:
            while waiting and len(runs) < workers:
                request, number = waiting.popleft()
                latest = time.monotonic() + _SECONDS_TO_START + request.time_limit
                work = functools.partial(_run, request)
                child = supervisor.start(work, latest, request.memory_limit or share)
                runs[child] = request, number
            show_progress(
                "; ".join(f"{r.backend.label}, run {n} of {repeats}" for r, n in runs.values())
            )
            for child in supervisor.wait(_SECONDS_BETWEEN_LOOKS_AT_MEMORY):
                request, number = runs[child]
                if child.outcome is None:  # It has loaded its library, so its time starts now.
                    child.deadline = min(child.deadline, time.monotonic() + request.time_limit)
                    continue
                del runs[child]
                complete = child.outcome.status == "complete"
                timing = child.latest if complete else _cut_short(request, child.outcome)
                timing.memory = max(timing.memory, child.peak_megabytes)
                if timing.report.status == "complete" and number < repeats:
                    waiting.appendleft((request, number + 1))
                yield request, timing


def _cut_short(request: Request, outcome: Outcome) -> Timing:
    """It keeps whatever the process had sent."""
    timing: Timing = outcome.found or Timing(SolverReport(request.backend.label))
    timing.report.status, timing.report.reason = outcome.status, outcome.reason
    return timing


def _run(request: Request) -> Iterator[Timing]:
    backend, model = request.backend, request.model
    timing = Timing(SolverReport(backend.label))
    with contextlib.suppress(Exception):  # Any fault will show again in the run itself.
        timing.version = backend.version()
        _warm_up(backend)
    yield timing
    if request.task == "solve" and model.objective is not None:
        model = model.with_rules(model.rules)
    search = VerifiedSearch(model, backend, Clock(request.time_limit), seed=request.seed)
    with recorded(timing.report, search):
        if request.task == "optimum":
            yield from _optimise(search, timing)
        else:
            _ask(request.task, search, timing.report)
    stats = search.job.stats
    timing.translation, timing.nodes = stats.get("translation", math.nan), stats.get("nodes")
    timing.memory = _peak_megabytes()
    yield timing


def _optimise(search: VerifiedSearch, timing: Timing) -> Iterator[Timing]:
    """It reports as it goes, in case it is killed."""
    search.on_improvement = lambda _: timing.note(search)
    search.on_bound = lambda: timing.note(search)
    timing.note(search)
    reported = 0.0
    for number, _ in enumerate(search.improvements()):
        now = search.clock.elapsed
        if number < _MOMENTS_ALWAYS_KEPT or now > reported + _SECONDS_BETWEEN_REPORTS:
            reported = now
            yield timing
    report = timing.report
    report.satisfiable = report.optimal = report.witness is not None
    report.bound = search.bound if report.optimal else None


def _warm_up(backend: Backend) -> None:
    """Load its library, which is no part of what is being timed."""
    if type(backend).__module__.startswith("unriddle.solvers") and backend.complete:
        model = Model()
        model.add(model.bool_var("a") | model.bool_var("b"))
        with contextlib.suppress(Declined):
            backend.solve(Job(model, Clock(_SECONDS_TO_START)))


def _ask(task: str, search: VerifiedSearch, report: SolverReport) -> None:
    if task == "solve":
        report.witness = search.first()
    elif task == "count" and search.backend.counts_without_listing:
        report.count = search.count()
    else:
        deque(list_into(search, report, report.kept), maxlen=0)
        report.count, report.listed_all = report.listed, True
        report.witness = next(iter(report.kept.values()), None)
    report.satisfiable = report.witness is not None or bool(report.count)


def _peak_megabytes() -> float:
    if sys.platform == "win32":
        return 0.0
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (MEGABYTE if sys.platform == "darwin" else 1024)

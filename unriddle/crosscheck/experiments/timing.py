"""Makes timed runs, each in a fresh process with limits on time and memory."""

from __future__ import annotations

import contextlib
import functools
import hashlib
import json
import math
import signal
import sys
import tempfile
import threading
import time
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import replace
from typing import Any, NamedTuple

import psutil

from ...core.model import Model
from ...runtime.clock import Clock, show_progress
from ...runtime.errors import Declined
from ...runtime.machine import machine
from ...runtime.outcome import Outcome
from ...runtime.pool import Pool
from ...runtime.supervisor import MEGABYTE, Child, Supervisor
from ...search.verified import Assignment, VerifiedSearch
from ...solvers.protocol import Backend, Job
from ..reports import SolverReport, list_into, recorded
from .runs import Moment, Run
from .store import Store

_MOMENTS_ALWAYS_KEPT = 200
_SECONDS_BETWEEN_REPORTS = 0.25
_SECONDS_TO_PREPARE = 120
_SECONDS_BETWEEN_LOOKS_AT_MEMORY = 0.02
_FROM_OUTSIDE = "SIGKILL", "SIGTERM", "SIGHUP"


class Request(NamedTuple):
    """A run that is yet to be made."""

    run: Run
    model: Model
    backend: Backend


class Ended(NamedTuple):
    """`is_lost` if it was ended from outside, which says nothing of the back end."""

    request: Request
    run: Run
    is_lost: bool


class Timer:
    """More requests may be put in `waiting` along the way. A run is stored the moment it ends."""

    def __init__(
        self, workers: int, executor: Executor | None = None, store: Store | None = None
    ) -> None:
        self.workers, self.pool, self.store = workers, Pool(workers, executor), store
        self.waiting: deque[Request] = self.pool.added
        self._running: dict[Child, Request] = {}
        self._began: dict[Child, float] = {}
        self._ended: deque[Ended] = deque()

    def run(self, batches: Iterator[list[Request]]) -> Generator[Ended, None, None]:
        """Each run as it ends. A batch is asked for only when a worker would else be idle."""
        if not self.pool.executor:
            yield from self._run_here(batches)
            return
        requests = (request for batch in batches for request in batch)
        for request, outcome in self.pool.run(_supervise, requests, Clock()):
            if outcome.status == "complete":
                yield self._saved(Ended(request, *outcome.found))
            else:
                yield Ended(request, _cut_short(request.run, outcome), True)

    def _run_here(self, batches: Iterator[list[Request]]) -> Iterator[Ended]:
        share = psutil.virtual_memory().available / MEGABYTE / 2 / self.workers
        more = True
        # A process that is killed cannot remove its own temporary files.
        with tempfile.TemporaryDirectory() as self._scratch, Supervisor() as supervisor:
            while more or self.waiting or self._running:
                if len(self._running) == self.workers or not (more or self.waiting):
                    show_progress("; ".join(_in_words(x.run) for x in self._running.values()))
                    self._listen(supervisor)
                elif self.waiting:
                    self._start(supervisor, self.waiting.popleft(), share)
                else:
                    with self._listening(supervisor):
                        batch = next(batches, None)
                    more = batch is not None
                    self.waiting += batch or []
                while self._ended:
                    yield self._ended.popleft()

    def _start(self, supervisor: Supervisor, request: Request, share: float) -> None:
        request = request._replace(run=replace(request.run, machine=machine()))
        latest = time.monotonic() + _SECONDS_TO_PREPARE
        work = functools.partial(_run, request, self._scratch)
        self._running[supervisor.start(work, latest, request.run.memory_limit or share)] = request

    def _listen(self, supervisor: Supervisor) -> None:
        for child in supervisor.wait(_SECONDS_BETWEEN_LOOKS_AT_MEMORY):
            request, now = self._running[child], time.monotonic()
            began = self._began.setdefault(child, now)  # Its first message says that it is ready.
            child.deadline = began + request.run.time_limit
            if (outcome := child.outcome) is not None:
                del self._running[child], self._began[child]
                run = child.latest or request.run
                if outcome.status != "complete":
                    run = replace(_cut_short(run, outcome), seconds=now - began)
                run.memory = max(run.memory, child.peak_megabytes)
                self._ended.append(self._saved(Ended(request, run, _was_ended_from_outside(run))))

    def _saved(self, ended: Ended) -> Ended:
        if self.store and not ended.is_lost:
            self.store.add(ended.run)
        return ended

    @contextlib.contextmanager
    def _listening(self, supervisor: Supervisor) -> Iterator[None]:
        """A model can take long to build, and a run that nobody listens to is held up."""
        if not self._running:  # No thread, for with one the model's own code could not fork.
            yield
            return
        done = threading.Event()

        def listen() -> None:
            while self._running and not done.is_set():
                self._listen(supervisor)

        with ThreadPoolExecutor(1) as thread:
            listener = thread.submit(listen)
            try:
                yield
            finally:
                done.set()
        listener.result()


def _supervise(request: Request) -> tuple[Run, bool]:
    """On an executor's worker."""
    (ended,) = Timer(1).run(iter([[request]]))
    return ended.run, ended.is_lost


def _in_words(run: Run) -> str:
    return f"{run.instance}: {run.contender}, seed {run.seed}, run {run.repeat}"


def _cut_short(run: Run, outcome: Outcome) -> Run:
    """It keeps whatever the process had sent."""
    return replace(run, status=outcome.status, reason=outcome.reason)


def _was_ended_from_outside(run: Run) -> bool:
    """Its own process, or the program of its solver."""
    causes = (f": {signal.strsignal(x)}" for x in signal.Signals if x.name in _FROM_OUTSIDE)
    return run.status == "failed" and any(cause in (run.reason or "") for cause in causes)


def _run(request: Request, scratch: str) -> Iterator[Run]:
    """In the run's own process. It reports as it goes, in case it is killed."""
    run, model, backend = request
    tempfile.tempdir = scratch
    run = replace(run, settings=_for_json(backend.options), history=[])
    if run.task == "solve" and model.objective is not None:
        model = model.with_rules(model.rules)
    with contextlib.suppress(Exception):  # Any fault will show again in the run itself.
        run.solver_version = backend.version()
        _warm_up(backend)
        backend.prepare(model)
    yield run
    search = VerifiedSearch(model, backend, Clock(run.time_limit), seed=run.seed)
    report, search.job.is_compared = SolverReport(run.contender), True
    with recorded(report, search):
        if run.task == "optimum":
            yield from (_noted(run, search, report) for _ in _optimise(run, search, report))
        else:
            _ask(run.task, search, report)
    run.memory = _peak_megabytes()
    yield _noted(run, search, report)


def _warm_up(backend: Backend) -> None:
    """Load its library, which is no part of what is being timed."""
    if type(backend).__module__.startswith("unriddle.solvers") and backend.complete:
        model = Model()
        model.add(model.bool_var("a") | model.bool_var("b"))
        with contextlib.suppress(Declined):
            backend.solve(Job(model, Clock(_SECONDS_TO_PREPARE)))


def _optimise(run: Run, search: VerifiedSearch, report: SolverReport) -> Iterator[None]:
    """It pauses whenever a report is due."""

    def note(_: object = None) -> None:
        """Of many moments in quick succession, the history keeps only the last."""
        history, now = run.history, search.clock.elapsed
        before = report.objectives, report.bound
        report.note_standing(search)
        run.objective_seconds = run.objective_seconds if report.objectives == before[0] else now
        run.bound_seconds = run.bound_seconds if report.bound == before[1] else now
        if len(history) > _MOMENTS_ALWAYS_KEPT and now < 1.01 * history[-2].seconds:
            history.pop()
        history.append(Moment(now, report.objective, report.bound))

    search.on_improvement = search.on_bound = note
    note()
    reported = 0.0
    for number, _ in enumerate(search.improvements()):
        now = search.clock.elapsed
        if number < _MOMENTS_ALWAYS_KEPT or now > reported + _SECONDS_BETWEEN_REPORTS:
            reported = now
            yield
    report.satisfiable = report.witness is not None
    report.bound = search.bound if report.satisfiable else None


def _ask(task: str, search: VerifiedSearch, report: SolverReport) -> None:
    if task == "solve":
        report.witness = search.first()
    elif task == "count" and search.backend.counts_without_listing:
        report.count = search.count()
    else:
        kept: dict[Assignment, Assignment] = {}
        deque(list_into(search, report, kept), maxlen=0)
        report.count, report.listed_all = report.listed, True
        report.witness = next(iter(kept.values()), None)
    report.satisfiable = report.witness is not None or bool(report.count)


def _noted(run: Run, search: VerifiedSearch, report: SolverReport) -> Run:
    statistics = _for_json(search.job.stats)
    return replace(
        run,
        settings=statistics.pop("settings", {}) | run.settings,
        status="wrong" if report.wrong else report.status,
        reason=report.reason,
        warnings=list(dict.fromkeys(report.warnings)),
        seconds=report.seconds,
        statistics=statistics,
        satisfiable=report.satisfiable,
        count=report.count,
        objectives=report.objectives,
        bound=report.bound,
        solution=None if report.witness is None else list(search.key(report.witness)),
        listed=report.listed,
        distinct=report.distinct,
        digest=_digest(report) if report.listed_all else None,
    )


def _digest(report: SolverReport) -> str:
    return hashlib.sha256(json.dumps(sorted(report.digest.items())).encode()).hexdigest()[:32]


def _for_json(figures: Any) -> dict[str, Any]:
    """A back end may report anything, and what JSON cannot hold becomes text."""

    def plain(value: Any) -> Any:
        if isinstance(value, dict):
            return _for_json(value)
        is_finite = isinstance(value, float) and math.isfinite(value)
        return value if is_finite or isinstance(value, int | str | None) else str(value)

    return {str(name): plain(value) for name, value in figures.items()}


def _peak_megabytes() -> float:
    if sys.platform == "win32":
        return 0.0
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (MEGABYTE if sys.platform == "darwin" else 1024)

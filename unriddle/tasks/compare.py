"""Times back ends against each other, each run in its own process, and cross-checks them."""

from __future__ import annotations

import csv
import io
import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from ..core.iterables import items_of
from ..core.model import Model, require_model
from ..core.numbers import in_full, spelt
from ..core.origin import call_in_words
from ..crosscheck.reports import repeat_warnings
from ..crosscheck.selection import DEFAULT_TIME_LIMIT as DEFAULT_TIME_LIMIT
from ..crosscheck.selection import backends_for
from ..crosscheck.verdicts import conflicts
from ..pictures import plots
from ..pictures.tables import Table
from ..pictures.wording import duration, shortened
from ..runtime.clock import Clock
from ..runtime.errors import Interrupted, LimitReached, ModelError, suggestion
from ..runtime.files import write_whole
from ..search.projections import shown_variables
from ..search.standing import in_turn
from ..solvers.registry import Solver
from ._result import BaseResult, Record

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from ..crosscheck.timing import Moment, Request, Timing

TASKS = {
    "solve": "Finding one solution",
    "all": "Listing every solution",
    "count": "Counting the solutions",
    "optimum": "Proving the optimum",
}
_UNFINISHED = "no run was finished within its limits"


def _machine() -> dict[str, str]:
    from ..runtime.machine import machine  # Late: slow to import.

    return machine()


@dataclass(repr=False)
class Measurement(Record):
    """One back end on one model, in `compare`. Times are medians, in seconds.

    Attributes:
        instance, solver, task: What was run.
        status: "complete", "stopped", "declined", "failed", "wrong" or "disputed".
        count, objective, satisfiable: Its answer, as far as the task asks. A run that was
            stopped has the best objective that it found.
        repeats: How many runs there were.
        seconds, spread: The time, and the gap between the slowest run and the fastest.
        translation, search: The time spent on converting the model, and on solving it.
        memory: The peak, in megabytes.
        nodes: The size of the search tree, if the back end reports it.
        ratio: For a complete row, its time divided by that of the fastest back end.
        version: That of the back end's library.
        reason: Why it did not complete, if it did not.
        bound: What it proved that the objective cannot pass.
        objective_seconds, bound_seconds: When it reached that objective, and that bound.
        objectives: All of them, if the model has several. `objective_seconds` is for the last gain.

    The printed table calls `seconds` "median", `translation` "translate", `objective_seconds`
    "found at" and `bound_seconds` "proved at". A run that was stopped keeps its bound and those
    times. `memory` is that of the whole process.

    >>> from unriddle import compare
    >>> from unriddle.models.queens import queens
    >>> (row,) = compare(queens(6), ["backtrack"], repeats=1).rows
    >>> row.status, row.count, row.ratio
    ('complete', 4, 1.0)
    """

    instance: str
    solver: str
    task: str
    status: Literal["complete", "stopped", "declined", "failed", "wrong", "disputed"]
    count: int | None = None
    objective: int | None = None
    satisfiable: bool | None = None
    repeats: int = 0
    seconds: float | None = None
    spread: float | None = None
    translation: float | None = None
    search: float | None = None
    memory: float | None = None
    nodes: int | None = None
    ratio: float | None = None
    version: str = ""
    reason: str | None = None
    bound: int | None = None
    objective_seconds: float | None = None
    bound_seconds: float | None = None
    objectives: list[int] = field(default_factory=list)


@dataclass(kw_only=True, repr=False)
class Comparison(BaseResult):
    """What `compare` returns. It is true if some back end finished, and none disagreed.

    Attributes:
        status: "complete", if it is true; "disagree"; "stopped", if Ctrl-C cut it short or no run
            ended in time; or "failed", if every back end declined or failed.
        rows: A Measurement for each back end on each model.
        disagreements: Each way in which the answers differ, in words.
        environment: The machine, and the versions of the software.
        histories: For each (instance, solver) that optimised, the (seconds, objective, bound) at
            each moment when either moved.

    >>> from unriddle import compare
    >>> from unriddle.models.queens import queens
    >>> result = compare([queens(4), queens(5)], ["backtrack"], repeats=1)
    >>> [row.instance for row in result.rows], result.disagreements
    (['queens n=4', 'queens n=5'], [])
    """

    status: Literal["complete", "disagree", "stopped", "failed"] = "stopped"
    rows: list[Measurement] = field(default_factory=list)
    disagreements: list[str] = field(default_factory=list)
    environment: dict[str, str] = field(default_factory=_machine)
    histories: dict[tuple[str, str], list[Moment]] = field(default_factory=dict, repr=False)

    def extend(self, other: Comparison) -> None:
        """Take in the runs of another comparison.

        Args:
            other: It is left as it is.

        >>> from unriddle import compare
        >>> from unriddle.models.queens import queens
        >>> both = compare(queens(4), ["backtrack"], repeats=1)
        >>> both.extend(compare(queens(5), ["backtrack"], repeats=1))
        >>> [row.count for row in both.rows]
        [2, 10]
        """
        self.rows += other.rows
        self.disagreements += other.disagreements
        self.environment |= other.environment
        self.histories |= other.histories
        self.seconds += other.seconds
        self.interrupted |= other.interrupted
        self._settle()

    def _settle(self) -> None:
        statuses = {"stopped"} if self.interrupted else {row.status for row in self.rows}
        self.status, self.reason = "failed", None
        if self.disagreements:
            self.status = "disagree"
        elif "complete" in statuses:
            self.status = "complete"
        elif "stopped" in statuses:
            self._stopped_by(Interrupted() if self.interrupted else LimitReached(_UNFINISHED))

    def paragraphs(self) -> Iterator[str | Table]:
        if not self.rows:
            return
        optimised = any(row.task == "optimum" for row in self.rows)
        rows = [_cells(row, optimised) for row in self.rows]
        figures = [*rows[0]][3:-1]
        if all(row.status != "complete" for row in self.rows):
            kept = [each for each in rows[0] if any(row[each] is not None for row in rows)]
            rows = [{each: row[each] for each in kept} for row in rows]
        yield Table(rows, right=figures)
        yield f"\n{self._machine_in_words()}"
        yield from (f"DISAGREE: {each}" for each in self.disagreements)

    def _machine_in_words(self) -> str:
        return "; ".join(f"{name} {value}" for name, value in self.environment.items())

    def _add(self, name: str, model: Model, runs: dict[Request, list[Timing]]) -> None:
        """One instance's rows, cross-checked."""
        rows = [_summary(name, request, timings) for request, timings in runs.items()]
        reports = [timing.report for timings in runs.values() for timing in timings]
        self.rows += rows
        for request, timings in runs.items():
            if history := _telling(timings).history:
                self.histories[name, request.backend.label] = history
        repeat_warnings(reports)
        shown = shown_variables(model)
        found = conflicts(reports, model, lambda values: tuple([values[x.index] for x in shown]))
        for conflict in found:
            self.disagreements.append(f"{rows[0].instance}: {conflict.text}")
            for row in rows:
                if row.solver == conflict.culprit:
                    row.status, row.reason = "wrong", conflict.text
                elif conflict.culprit is None and row.status == "complete":
                    row.status, row.reason = "disputed", conflict.text
        fastest = min((x.seconds for x in rows if x.status == "complete" and x.seconds), default=0)
        for row in rows:
            if row.status == "complete" and row.seconds:
                row.ratio = row.seconds / fastest
            if row.version:
                self.environment[row.solver.partition(":")[0]] = f"({row.version})"

    def to_csv(self) -> str:
        """The rows as the text of a CSV file, with a heading.

        It has a row for each back end and instance. Text that a spreadsheet would run as a formula
        gets a leading `'`.

        >>> from unriddle import Comparison
        >>> Comparison().to_csv().split(",")[:3]
        ['instance', 'solver', 'task']
        """
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow([*(column.name for column in fields(Measurement)), *_machine()])
        writer.writerows(
            map(_csv_cell, [*vars(row).values(), *_machine().values()]) for row in self.rows
        )
        return text.getvalue()

    def plot(self, path: str | Path) -> None:
        """Save plots of the runs, in one file.

        They show each back end's time on each instance. With several instances there is also a
        *cactus plot*, of how many a back end finishes within each time. For the first six that have
        an objective, the first objective and its bound are drawn against time. If no run finished,
        that is all.

        Args:
            path: A file whose name ends in .png, .svg or .pdf.

        >>> import tempfile
        >>> from unriddle import compare
        >>> from unriddle.models.queens import queens
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     compare([queens(4), queens(5)], ["backtrack"]).plot(f"{folder}/times.svg")
        """
        times: dict[str, dict[str, tuple[float, float]]] = {row.solver: {} for row in self.rows}
        for row in self.rows:
            if row.status == "complete" and row.seconds:
                times[row.solver][row.instance] = row.seconds, row.spread or 0
        runs = plots.Runs(
            TASKS[self.rows[0].task] if self.rows else "",
            list(dict.fromkeys(row.instance for row in self.rows)),
            times,
            self.histories,
        )
        write_whole(path, plots.plot(runs, self._machine_in_words(), Path(path).suffix))


def compare(
    models: Model | Mapping[Any, Model] | Iterable[Model],
    solvers: Iterable[Solver] | None = None,
    *,
    task: str | None = None,
    repeats: int = 3,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    memory_limit: float | None = None,
    seed: int | None = None,
    workers: int = 1,
    executor: Executor | None = None,
) -> Comparison:
    """Time back ends against each other, and cross-check their answers.

    On Ctrl-C this returns what it has, marked as `interrupted`.

    Args:
        models: A model, several, or a dict of them by name.
        solvers: Back ends, or their names. By default, all that suit each model.
        task: "solve", "all", "count" or "optimum". By default the optimum, if there is an
            objective, and else the count.
        repeats: How many runs of each back end on each model.
        time_limit: In seconds, for each run.
        memory_limit: In megabytes, for each run. By default, half of what is free.
        seed: It makes any random choices repeatable.
        workers: How many runs go on at once.
        executor: Any `concurrent.futures` executor, to make the runs elsewhere.

    >>> from unriddle import compare
    >>> from unriddle.models.queens import queens
    >>> [row.count for row in compare(queens(6), ["backtrack", "frontier"], repeats=1).rows]
    [4, 4]
    """
    from ..crosscheck.timing import Request, timed  # Late: slow to import.

    if isinstance(models, Model) or not isinstance(models, Iterable):
        models = [require_model(models)]
    named = models.items() if isinstance(models, Mapping) else _named(items_of(models))
    if isinstance(solvers, Iterable) and not isinstance(solvers, str):
        solvers = list(items_of(solvers))
    if repeats < 1:
        raise ModelError(f"repeats is {repeats}: give 1 or more")
    limit = DEFAULT_TIME_LIMIT if time_limit is None else time_limit
    result, clock = Comparison(), Clock()

    def measure(name: str, model: Model) -> None:
        asked, chosen = _task(task, require_model(model)), backends_for(model, solvers)
        requests = [Request(model, b, asked, limit, memory_limit, seed) for b, x in chosen if not x]
        runs: dict[Request, list[Timing]] = {request: [] for request in requests}
        try:
            for request, timing in timed(requests, repeats, workers, executor):
                runs[request].append(timing)
        finally:  # Those that were done are kept, and checked, even on Ctrl-C.
            result._add(name, model, {request: done for request, done in runs.items() if done})
        for backend, reason in chosen:
            if reason and solvers:
                result.rows.append(
                    Measurement(name, backend.label, asked, "declined", reason=reason)
                )

    try:
        for name, model in named:
            measure(str(name), model)
    except KeyboardInterrupt:
        result.interrupted = True
    result.seconds = clock.elapsed
    result._settle()
    return result


def _named(models: Iterable[Model]) -> Iterator[tuple[str, Model]]:
    """By the calls that made them; and by their places, where that does not tell them apart."""
    seen = set()
    for place, model in enumerate(models, 1):
        origin = require_model(model).origin
        name = call_in_words(origin.puzzle.name, origin.arguments) if origin else f"model {place}"
        yield f"{name} ({place})" if name in seen else name, model
        seen.add(name)


def _task(task: str | None, model: Model) -> str:
    if task is not None and task not in TASKS:
        raise ModelError(f"there is no task {task!r}. {suggestion(task, TASKS)}")
    if task == "optimum" and model.objective is None:
        raise ModelError("this model has no objective: choose the task solve, all or count")
    return task or ("count" if model.objective is None else "optimum")


def _telling(timings: list[Timing]) -> Timing:
    """The run that a row speaks of: one that did not complete, or else the first."""
    return next((each for each in timings if each.report.status != "complete"), timings[0])


def _summary(name: str, request: Request, timings: list[Timing]) -> Measurement:
    import statistics  # Late: slow to import.

    report = (telling := _telling(timings)).report
    row = Measurement(
        name, report.name, request.task, report.status, reason=report.reason, repeats=len(timings)
    )
    row.memory, row.version = max(timing.memory for timing in timings) or None, timings[0].version
    if report.status in ("complete", "stopped"):
        row.objective, row.objective_seconds = report.objective, telling.objective_seconds
        row.objectives = report.objectives
        if report.bound is not None:
            row.bound, row.bound_seconds = report.bound, telling.bound_seconds
    if report.status == "complete":
        times = [timing.report.seconds for timing in timings]
        row.count, row.satisfiable = report.count, report.satisfiable
        row.seconds, row.spread = statistics.median(times), max(times) - min(times)
        row.nodes = timings[0].nodes
        translation = statistics.median(timing.translation for timing in timings)
        if not math.isnan(translation):
            row.translation, row.search = translation, max(row.seconds - translation, 0)
    return row


def _cells(row: Measurement, optimised: bool) -> dict[str, Any]:
    def time(seconds: float | None) -> str | None:
        return None if seconds is None else duration(seconds)

    answer = shortened(row.count) or in_turn(row.objectives)
    if not answer and row.satisfiable is not None:
        answer = "solved" if row.satisfiable else "none"
    standing = {
        "found at": time(row.objective_seconds),
        "bound": None if row.bound is None else spelt(row.bound),
        "proved at": time(row.bound_seconds),
    }
    return {
        "instance": row.instance,
        "solver": row.solver,
        "status": row.status,
        "answer": answer,
        **(standing if optimised else {}),
        "median": time(row.seconds),
        "spread": time(row.spread),
        "translate": time(row.translation),
        "search": time(row.search),
        "memory": None if row.memory is None else f"{row.memory:.0f} MB",
        "nodes": row.nodes,
        "ratio": None if row.ratio is None else f"{row.ratio:.1f}",
        "note": row.reason,
    }


def _csv_cell(value: object) -> object:
    """A spreadsheet would run text that begins like a formula."""
    if isinstance(value, list):
        return in_turn(value)
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{value}"
    return in_full(value) if type(value) is int else value

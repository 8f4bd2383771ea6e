"""The result of `compare`, which a store can give again."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Literal

from ...crosscheck.experiments.judging import Judged, grouped, judged
from ...crosscheck.experiments.runs import Moment, Run
from ...crosscheck.experiments.scores import Score, score_of
from ...crosscheck.experiments.store import Store
from ...pictures import plots
from ...pictures.tables import Table
from ...runtime.errors import Interrupted, LimitReached, ModelError, suggestion
from ...runtime.files import require_path, write_whole
from .._result import BaseResult
from .reporting import Standings, document, machine_in_words, results
from .rows import Measurement, as_csv, best_of, rows_of, table_of

FORMATS = "text", "markdown", "latex", "html", "csv"

_UNFINISHED = "no run was finished within its limits"
_MACHINE = "unriddle", "python", "system", "hardware"
_BULKY = "machine", "statistics", "solution", "history", "warnings", "signs"


@dataclass(kw_only=True, repr=False)
class Comparison(BaseResult):
    """What `compare` returns. It is true if some back end finished, and none disagreed.

    Attributes:
        status: "complete", if it is true; "disagree"; "stopped", if it was cut short or no run
            ended in time; or "failed", if every back end declined or failed.
        rows: A Measurement for each back end on each model.
        disagreements: Each way in which the answers differ, in words.
        environment: The machine, and the versions of the software.
        histories: For each (instance, solver) that optimised, the (seconds, objective, bound) at
            each moment when either moved.

    Its `runs` lists every run, as a store has it. Its `scores` has each back end's `solved`, `par2`
    and `borda`.

    >>> from unriddle import compare
    >>> from unriddle.models.queens import queens
    >>> result = compare([queens(4), queens(5)], ["backtrack"], repeats=1)
    >>> [row.instance for row in result.rows], result.disagreements
    (['queens n=4', 'queens n=5'], [])
    >>> len(result.runs), result.scores["backtrack"]["solved"]
    (2, 2)
    """

    status: Literal["complete", "disagree", "stopped", "failed"] = "stopped"
    rows: list[Measurement] = field(default_factory=list)
    disagreements: list[str] = field(default_factory=list)
    environment: dict[str, str] = field(default_factory=dict)
    histories: dict[tuple[str, str], list[Moment]] = field(default_factory=dict, repr=False)
    _instances: list[Judged] = field(default_factory=list, repr=False)

    @classmethod
    def load(
        cls, store: str | Path, *, solvers: Iterable[str] = (), instances: Iterable[str] = ()
    ) -> Comparison:
        """The runs in a store, cross-checked. No model is needed, and nothing is run.

        Args:
            store: A file that `compare` wrote.
            solvers: If any are named, the other back ends are left out.
            instances: The same for instances, which may be named by their problem.

        >>> import tempfile
        >>> from unriddle import Comparison, compare
        >>> from unriddle.models.queens import queens
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     _ = compare(queens(6), ["learn"], seeds=2, store=f"{folder}/runs.jsonl")
        ...     len(Comparison.load(f"{folder}/runs.jsonl").runs)
        6
        """
        runs = sorted(Store.read(require_path(store)).runs, key=lambda run: run.planned)
        if not runs:
            raise ModelError(f"{store} holds no runs: name a store that compare wrote")
        every = [*map(judged, grouped(runs, lambda run: run.instance).values())]
        wanted = _chosen(instances, "instance", [x for r in runs for x in (r.problem, r.instance)])
        every = [each for each in every if {each.first.problem, each.first.instance} & wanted]
        known = [runs[0].solver for each in every for runs in each.runs.values()]
        named, result = _chosen(solvers, "back end", known), cls()
        for instance in filter(None, (each.among(named) for each in every)) if solvers else every:
            result._add(instance)
        result.seconds = math.fsum(run.seconds for run in result.runs)
        return result._settled()

    def _add(self, instance: Judged) -> None:
        self._instances.append(instance)
        self.rows += rows_of(instance)
        self.disagreements += instance.disagreements
        for name, runs in instance.runs.items():
            best = best_of(runs)
            self.environment |= best.machine
            if best.solver_version:  # One back end, such as minizinc, may run several solvers.
                short, version = best.solver.partition(":")[0], f"({best.solver_version})"
                is_new = self.environment.setdefault(short, version) != version
                self.environment[best.solver if is_new else short] = version
            if best.history:
                self.histories[best.instance, name] = best.history

    def _settled(self) -> Comparison:
        """It has a reason already only if it was cut short."""
        statuses = {row.status for row in self.rows}
        if self.disagreements:
            self.status = "disagree"
        elif self.interrupted or self.reason:
            self._stopped_by(Interrupted() if self.interrupted else LimitReached(str(self.reason)))
        elif "complete" in statuses:
            self.status = "complete"
        elif "stopped" in statuses:
            self._stopped_by(LimitReached(_UNFINISHED))
        else:
            self.status = "failed"
        return self

    @property
    def runs(self) -> list[Run]:
        return Standings(self._instances).runs

    @property
    def scores(self) -> dict[str, dict[str, float | None]]:
        return {name: _in_json(x) for name, x in Standings(self._instances).scores.items()}

    def to_dict(self) -> dict[str, Any]:
        standings = Standings(self._instances)
        problems = {name: _scores_in_json(each) for name, each in standings.by_problem().items()}
        overall = _scores_in_json(standings) | {"problems": problems}
        return super().to_dict() | {"runs": len(standings.runs)} | overall

    def paragraphs(self) -> Iterator[str | Table]:
        if not self.rows:
            return
        yield table_of(self.rows)
        standings = Standings(self._instances)
        if len(self._instances) > 1 and len(standings.scores) > 1:
            yield from ("", standings.table())
        yield f"\n{machine_in_words(self.environment)}"
        yield from (f"DISAGREE: {each}" for each in self.disagreements)

    def to_csv(self) -> str:
        """The rows as the text of a CSV file, with a heading.

        It has a row for each back end and instance. Text that a spreadsheet would run as a formula
        gets a leading `'`.

        >>> from unriddle import Comparison
        >>> Comparison().to_csv().split(",")[:3]
        ['instance', 'solver', 'task']
        """
        machines = (best_of(x).machine for each in self._instances for x in each.runs.values())
        records = (vars(row) | machine for row, machine in zip(self.rows, machines, strict=False))
        return as_csv([*(column.name for column in fields(Measurement)), *_MACHINE], records)

    def report(self, to: str = "text") -> str:
        """The scores, overall and by problem, with whatever casts doubt on them.

        Args:
            to: "text"; "latex", for tables to `\\input` into a paper; "markdown", which adds each
                back end's settings and each instance's row; "html", which is one page with the
                plots as well; or "csv", which has no scores but a row for each run.

        >>> from unriddle import compare
        >>> from unriddle.models.queens import queens
        >>> print(compare(queens(4), ["learn"], repeats=1).report("markdown"))
        # A comparison of back ends
        ...
        | back end | solved | PAR2 (s) | Borda |
        | --- | --: | --: | --: |
        | learn | 1 | ... | 0.00 |
        ...
        """
        standings, to = self._standings(), to.lower()
        if to == "csv":
            return _runs_as_csv(self._instances)
        if to not in FORMATS:
            raise ModelError(f"cannot report as {to!r}. {suggestion(to, FORMATS)}")
        whole = document(standings, rows=to in ("markdown", "html"), figures=to == "html")
        return str(getattr(whole, to)())

    def plot(self, path: str | Path, kind: str = "overview") -> None:
        """Save a plot of the runs. Those that did not finish are drawn at the time limit.

        Args:
            path: A file whose name ends in .png, .svg or .pdf.
            kind: "cactus" shows how many instances each back end solves within each time.
                "scatter" sets the times of the best back end against each other's. "progress" shows
                the first objective and its bound against time, for up to 24 instances. "anytime" is
                that for one instance; and for several, the mean gap to the best objective found.
                "overview" has each instance's times, a cactus, and the progress on six instances.

        >>> import tempfile
        >>> from unriddle import compare
        >>> from unriddle.models.queens import queens
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     compare([queens(4), queens(5)], ["backtrack"]).plot(f"{folder}/times.svg")
        """
        write_whole(path, plots.plot(results(self._standings()), kind, Path(path).suffix))

    def _standings(self) -> Standings:
        if not self._instances:
            raise ModelError("this comparison has no runs to show")
        return Standings(self._instances)


def _chosen(names: Iterable[str], kind: str, known: list[str]) -> set[str]:
    chosen = {names} if isinstance(names, str) else set(names)
    if unknown := min(chosen.difference(known), default=None):
        raise ModelError(f"the store has no {kind} {unknown!r}. {suggestion(unknown, known)}")
    return chosen or set(known)


def _in_json(score: Score) -> dict[str, float | None]:
    """With no time limit, PAR2 may be infinite."""
    return {name: x if x < math.inf else None for name, x in score._asdict().items()}


def _scores_in_json(standings: Standings) -> dict[str, Any]:
    scores = {name: _in_json(score) for name, score in standings.scores.items()}
    best = _in_json(score_of(standings.best)) | {"borda": None} if scores else None
    return {"scores": scores, "virtual_best": best}


def _runs_as_csv(instances: list[Judged]) -> str:
    """A run's status is what the cross-check makes of it."""
    own = [column.name for column in fields(Run) if column.name not in _BULKY]
    records = (
        run.statistics | vars(run) | run.machine | _fault_of(run, each)
        for each in instances
        for runs in each.runs.values()
        for run in runs
    )
    return as_csv([*own, "translation", "nodes", *_MACHINE], records)


def _fault_of(run: Run, instance: Judged) -> dict[str, str]:
    fault = instance.faults.get(run.contender)
    return {"status": fault.status, "reason": fault.text} if fault else {}

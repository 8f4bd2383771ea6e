"""Cross-checks the runs of one instance, from their records alone."""

from __future__ import annotations

from collections.abc import Callable, Container, Hashable, Iterable, Iterator
from dataclasses import replace
from typing import Literal, NamedTuple, TypeVar

from ..reports import SolverReport
from ..verdicts import Conflict, conflicts
from .runs import Run

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)


class Fault(NamedTuple):
    status: Literal["wrong", "disputed"]
    text: str


class Judged(NamedTuple):
    """An instance. Its runs and faults are by contender, which is a back end on one model."""

    runs: dict[str, list[Run]]
    faults: dict[str, Fault]
    disagreements: list[str]

    @property
    def first(self) -> Run:
        return next(iter(self.runs.values()))[0]

    def among(self, solvers: Container[str]) -> Judged | None:
        """A dispute with a back end that is left out is over, but what it refuted stays so."""
        if not (runs := [x for own in self.runs.values() for x in own if x.solver in solvers]):
            return None
        result = judged(runs)
        for name, fault in self.faults.items():
            if name in result.runs and fault.status == "wrong" and result.faults.get(name) != fault:
                result.faults[name] = fault
                result.disagreements.append(f"{self.first.instance}: {fault.text}")
        return result

    @property
    def warnings(self) -> list[str]:
        """Those that arose in the runs, once each; and one if its models differ in their counts."""
        runs = [run for own in self.runs.values() for run in own]
        found = list(dict.fromkeys(message for run in runs for message in run.warnings))
        if len({run.count for run in runs} - {None}) > 1 and not self.disagreements:
            found.append(f"{self.first.instance}: its models have different numbers of solutions")
        return found


def judged(runs: list[Run]) -> Judged:
    runs = sorted(runs, key=lambda run: (bool(run.model), run.planned, run.seed, run.repeat))
    result = Judged(grouped(runs, lambda run: run.contender), {}, [])
    for conflict, involved in _conflicts(runs, result.faults):
        text = conflict.text.replace("found this", "found one")  # Only `check` shows it.
        result.disagreements.append(f"{runs[0].instance}: {text}")
        if conflict.culprit:
            result.faults[conflict.culprit] = Fault("wrong", text)
        else:
            for run in filter(lambda run: run.finished, involved):
                result.faults.setdefault(run.contender, Fault("disputed", text))
    return result


def grouped(items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    groups: dict[K, list[T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def _conflicts(runs: list[Run], faults: dict[str, Fault]) -> Iterator[tuple[Conflict, list[Run]]]:
    models = grouped(runs, lambda run: run.model)
    for own in models.values():
        yield from ((conflict, own) for conflict in _among(own, own[0].signs))
    if len(models) > 1:
        # A model that breaks symmetries has fewer solutions, so counts may differ. And a solution
        # of one model refutes nobody who was given another.
        trusted = [run for run in runs if run.contender not in faults]
        claims = [replace(run, count=None, digest=None) for run in trusted]
        says = {run.satisfiable: run.contender for run in trusted}
        if True in says and False in says:
            text = f"{says[True]} has a solution, and {says[False]} has none"
            yield Conflict(f"its models differ: {text}"), trusted
        elif found := _among(claims, runs[0].signs):
            yield Conflict(f"its models differ: {found[0].text}"), trusted


def _among(runs: list[Run], signs: list[int]) -> list[Conflict]:
    """Repeats and seeds mostly say the same, and then one speaks for them all."""
    voices = grouped(runs, lambda x: (x.contender, x.status, x.count, x.digest, x.bound, *x.costs))
    return conflicts([_report(same[0]) for same in voices.values()], signs, tuple)


def _report(run: Run) -> SolverReport:
    return SolverReport(
        run.contender,
        reason=run.reason,
        satisfiable=run.satisfiable,
        witness=None if run.solution is None else tuple(run.solution),
        objectives=run.objectives,
        bound=run.bound,
        optimal=run.finished and bool(run.objectives),
        count=run.count,
        listed=run.listed,
        distinct=run.distinct,
        listed_all=run.digest is not None,
        digest={0: hash(run.digest)},
        wrong=run.status == "wrong",
    )

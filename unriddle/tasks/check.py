"""Cross-check: every back end answers in a process of its own, and the answers are compared."""

from __future__ import annotations

import functools
import pickle
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ..core.clock import Clock, progress_listener
from ..core.errors import ModelError, warn
from ..core.model import Model, require_model
from ..core.solution import Solution, checked_already
from ..formats.python import write_python
from ..pictures.drawable import Drawable, Record
from ..solvers import registry
from ..solvers.protocol import Backend
from ..solvers.registry import Solver
from ..solvers.verification.reports import (
    BUCKETS,
    TOO_MANY_TO_LIST,
    SolverReport,
    repeat_warnings,
    report_on,
)
from ..solvers.verification.search import VerifiedSearch
from ..solvers.verification.selection import DEFAULT_TIME_LIMIT, backends_for
from ..solvers.verification.shrinking import shrink
from ..solvers.verification.verdicts import Conflict, common_ground, conflicts, faulty_decomposition

_GRACE_SECONDS = 0.4  # For a back end that has stopped itself to send what it found.
_MANY_RULES = 20_000
_SECONDS_FOR_A_WITNESS = 3.0
_SECONDS_FOR_A_SMALLER_MODEL = 0.3


@dataclass(frozen=True, repr=False)
class Row(Record):
    """`status` is "complete", "stopped", "declined" or "failed"."""

    name: str
    status: str
    count: int | None
    seconds: float
    reason: str | None
    objective: int | None = None


@dataclass(frozen=True)
class Disagreement:
    """`culprit` is the back end that the evaluator shows to be wrong, where it can."""

    text: str
    culprit: str | None
    solution: Solution | None


@dataclass(frozen=True, repr=False)
class Report(Drawable):
    """`verdict` is "agree", "disagree" or "inconclusive", on the ground named by `compared`.

    The report is true only for "agree".
    """

    verdict: str
    compared: str | None
    count: int | None
    solvers: list[Row]
    solution: Solution | None = None
    objective: int | None = None
    disagreements: list[Disagreement] = field(default_factory=list)
    #: On a disagreement: the smallest model found that still shows it, and that as a Python file.
    minimal: Model | None = None
    reproducer: str | None = field(default=None, repr=False)
    #: Those that the verdict does not speak for: any that failed, or was named and declined.
    absent: list[Row] = field(default_factory=list)

    def __bool__(self) -> bool:
        return self.verdict == "agree"

    def drawn(self) -> Solution | None:
        return self.solution if self.verdict == "agree" else None


def check(
    model: Model,
    solvers: Iterable[Solver] | None = None,
    *,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    over: Any = None,
    seed: int | None = None,
    shrink: bool = True,
) -> Report:
    """Ask several back ends, by default all that suit, and compare what they say.

    If they disagree, what remains of the time goes on shrinking the model.
    """
    clock = Clock(DEFAULT_TIME_LIMIT if time_limit is None else time_limit)
    panel = backends_for(require_model(model), solvers)
    over = None if over is None else model.variables_of(over, "over=")
    searches = [
        VerifiedSearch(model, backend, clock, over, seed) for backend, excuse in panel if not excuse
    ]
    heard = _hear(searches, clock)
    repeat_warnings(heard)
    for one in heard:
        if one.model_error:
            raise ModelError(one.model_error)
    found = conflicts(heard, model, searches[0].key) if searches else []
    if found and found[0].evidence is None:
        found = _look_closer(searches, heard, clock) or found
    answers = iter(heard)
    said = [
        SolverReport(b.label, "declined", excuse) if excuse else next(answers)
        for b, excuse in panel
    ]
    report = _report(model, said, found)
    missed = ("failed",) if solvers is None else ("failed", "declined")
    rows = zip(report.solvers, said, strict=True)
    report = replace(report, absent=[r for r, one in rows if r.status in missed and not one.wrong])
    for row in report.absent:
        warn(f"{row.name} {row.status}, so the verdict does not cover it: {row.reason}")
    if found and shrink:
        backends = {search.backend.label: search.backend for search in searches}
        report = replace(report, **_shrunk(model, backends, heard, found[0], clock))
    return report


def _shrunk(
    model: Model,
    backends: dict[str, Backend],
    said: list[SolverReport],
    conflict: Conflict,
    clock: Clock,
) -> dict[str, Any]:
    """Shrinks in a process of its own, setting the culprit against the fastest of the others."""
    from ..runtime.processes import Child, Portable, hear, supervised

    finished = sorted(
        (one for one in said if one.satisfiable is not None and not one.wrong),
        key=lambda one: (one.count is None, one.seconds),
    )
    others = [one.name for one in finished if one.name != conflict.culprit]
    pair = [
        backends[name] for name in ([conflict.culprit, *others[:1]] if conflict.culprit else others)
    ]

    def still_fails(smaller: Model) -> bool:
        searches = [
            VerifiedSearch(smaller, backend, clock.within(_SECONDS_FOR_A_SMALLER_MODEL))
            for backend in pair
        ]
        again = conflicts(
            [list(report_on(search))[-1] for search in searches], smaller, searches[0].key
        )
        return any(each.culprit == conflict.culprit or not conflict.culprit for each in again)

    def packed() -> Iterator[Portable]:
        return (Portable(smaller.copy) for smaller in shrink(model, still_fails))

    with supervised() as children:
        children.append(child := Child(packed))
        while child.running and clock.remaining:
            hear(children, 0.05)
    minimal = child.latest() if child.latest else model
    solvers = [backend.label if registry.is_named(backend) else backend for backend in pair]
    try:
        return {"minimal": minimal, "reproducer": write_python(minimal, conflict.text, solvers)}
    except (TypeError, pickle.PicklingError):  # A back end or a function that cannot be saved.
        return {"minimal": minimal}


def _hear(
    searches: Sequence[VerifiedSearch], clock: Clock, bucket: int | None = None
) -> list[SolverReport]:
    from ..runtime.processes import Child, hear, supervised  # Late: slow to import.

    dismissed: dict[int, str] = {}
    with supervised() as children:
        for search in searches:
            children.append(Child(functools.partial(report_on, search, bucket)))
            children[-1].latest = SolverReport(search.backend.label)
        for place in _outsiders(searches):
            children[place].give_way()
        while waiting := [place for place, child in enumerate(children) if child.running]:
            hear(children, 0.05)
            if listener := progress_listener.get():
                listener(
                    f"waiting for {', '.join(children[place].latest.name for place in waiting)}"
                )
            said = [child.latest for child in children]
            for place in waiting:
                counting = searches[place].backend.counts_without_listing
                reason = _dismissal(said[place], said, clock, counting)
                if reason and children[place].running and not said[place].kept:
                    dismissed[place], said[place].seconds = reason, clock.elapsed
                    children[place].stop()
    for place, child in enumerate(children):
        one = child.latest
        if child.crash:
            one.status, one.reason = "failed", child.crash
        elif place in dismissed and one.status == "stopped":
            one.status, one.reason = (
                "stopped" if one.count is None else "complete",
                dismissed[place],
            )
    return [child.latest for child in children]


def _outsiders(searches: Sequence[VerifiedSearch]) -> list[int]:
    """Who should yield the cores, since two back ends that finish beat five that get halfway."""
    names = [search.backend.name for search in searches]
    if any(search.model.phases for search in searches):
        likeliest = ["backtrack", "gecode", "cpsat"]  # The first two follow a stated search.
    elif any(len(search.model.rules) > _MANY_RULES for search in searches):
        likeliest = ["backtrack", "cpsat", "gecode"]
    else:
        return []
    favourites = [name for name in likeliest if name in names][:2]
    return [place for place, name in enumerate(names) if name not in favourites]


def _dismissal(
    one: SolverReport, said: list[SolverReport], clock: Clock, counting: bool
) -> str | None:
    """Why there is no point in waiting for this back end, if there is none."""
    if clock.elapsed > clock.deadline - clock.started + _GRACE_SECONDS:
        return "the time limit was reached"
    count = min((other.count for other in said if other.count is not None), default=0)
    if counting and one.count is None:
        return None
    if count > TOO_MANY_TO_LIST:
        supported = sum(other.witness is not None for other in said) >= 2
        waited = one.witness is not None or (supported and clock.elapsed > _SECONDS_FOR_A_WITNESS)
        return "too many solutions to list" if waited else None
    spent = one.seconds - (one.listing_since or 0)
    # Back ends share the cores, so one may speed up as others finish.
    if one.listed and spent > 1 and (count - one.listed) * spent > 4 * one.listed * clock.remaining:
        return "too many solutions to list in the time left"
    return None


def _look_closer(
    searches: list[VerifiedSearch], said: list[SolverReport], clock: Clock
) -> list[Conflict]:
    """Two sets too large to keep differ: list them again, keeping a bucket where they do."""
    listers = [place for place, one in enumerate(said) if one.listed_all and not one.wrong]
    for bucket in range(BUCKETS):
        if len({said[place].digest.get(bucket) for place in listers}) > 1:
            again = _hear([searches[place] for place in listers], clock, bucket)
            for one in again:
                one.listed, one.count, one.witness = (
                    len(one.kept),
                    None,
                    next(iter(one.kept.values()), None),
                )
            found = conflicts(again, searches[0].model, searches[0].key)
            return [conflict for conflict in found if conflict.evidence]
    return []


def _report(model: Model, said: list[SolverReport], found: list[Conflict]) -> Report:
    compared = common_ground(said)
    disagreements = []
    for text, culprit, evidence in found:
        whole = evidence is not None and len(evidence) == len(model.variables)
        whole = whole and all(
            v in x.domain for v, x in zip(evidence or (), model.variables, strict=True)
        )
        cause = faulty_decomposition(model, evidence) if whole and evidence else None
        shown = checked_already(model, evidence) if whole and evidence is not None else None
        disagreements.append(Disagreement(f"{text}; {cause}" if cause else text, culprit, shown))
    counts = {one.count for one in said if one.count is not None}
    best = max(
        said, key=lambda one: (one.optimal, one.witness is not None), default=SolverReport("")
    )
    return Report(
        "disagree" if found else "agree" if compared else "inconclusive",
        compared,
        counts.pop() if counts and not found else None,
        [Row(s.name, s.status, s.count, s.seconds, s.reason, s.objective) for s in said],
        None if best.witness is None else checked_already(model, best.witness),
        best.objective if best.optimal and not found else None,
        disagreements,
    )

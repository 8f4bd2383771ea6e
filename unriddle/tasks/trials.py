"""Run a heuristic many times, and tabulate how far it gets."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from ..core.model import Model
from ..core.solution import checked_already
from ..core.spaces import require_no_moves
from ..pictures.tables import Table
from ..pictures.wording import duration
from ..runtime.clock import Clock
from ..runtime.errors import LimitReached, ModelError
from ..search.verified import VerifiedSearch
from ..solvers.protocol import Values
from ..solvers.registry import DEFAULT_HEURISTIC, Solver
from ._plain import plain
from ._result import WithSolution

DEFAULT_RUNS = 1000
_BAR, _MOST_BARS = 30, 64


@dataclass(kw_only=True, repr=False)
class Trials(WithSolution):
    """What `trials` returns. It is true if some run succeeded.

    It also has `runs`, and the `mean` and the `best` of how far they got.

    Attributes:
        status: "complete" or "stopped".
        solver: The back end's name.
        histogram: How many runs ended after each number of nodes visited or variables placed.
        successes: How many runs found a solution.
        closed: How many of those have a route that ends next to its start.
        attempts, solution: The number of the first successful run, and what it found.

    >>> from unriddle import trials
    >>> from unriddle.models.queens import queens
    >>> result = trials(queens(3), "random", runs=10)
    >>> result.runs, result.successes
    (10, 0)
    """

    status: Literal["complete", "stopped"] = "stopped"
    solver: str | None = None
    histogram: Counter[int] = field(default_factory=Counter)
    successes: int = 0
    closed: int = 0
    attempts: int | None = None

    @property
    def runs(self) -> int:
        return self.histogram.total()

    @property
    def mean(self) -> float | None:
        reached = sum(reach * runs for reach, runs in self.histogram.items())
        return reached / self.runs if self.runs else None

    @property
    def best(self) -> int | None:
        return max(self.histogram, default=None)

    @property
    def stopped(self) -> str | None:
        """Why runs are missing, if any are."""
        return self.reason

    def __bool__(self) -> bool:
        return self.successes > 0

    def to_dict(self) -> dict[str, Any]:
        more = {key: getattr(self, key) for key in ("runs", "mean", "best", "stopped")}
        return super().to_dict() | more | {"histogram": plain(dict(sorted(self.histogram.items())))}

    def paragraphs(self) -> Iterable[str | Table]:
        return tables_of([("", self)])

    def _caption(self) -> str:
        return f"{super()._caption()}; {self.successes:,} of {self.runs:,} runs succeeded"


def tables_of(labelled: Sequence[tuple[str, Trials]]) -> list[str | Table]:
    """A histogram for each solver; and the figures of each instance, with their totals."""
    totals = {each.solver: Trials(solver=each.solver) for _, each in labelled}
    for _, each in labelled:
        total = totals[each.solver]
        total.histogram += each.histogram
        total.successes += each.successes
        total.closed += each.closed
        total.seconds += each.seconds
    is_swept = any(label for label, _ in labelled)
    is_any_closed = any(total.closed for total in totals.values())
    rows = [
        ({"instance": label} if is_swept else {})
        | {"solver": each.solver, "runs": each.runs, "solved": each.successes}
        | ({"closed": each.closed} if is_any_closed else {})
        | {"mean": each.mean and f"{each.mean:.2f}", "best": each.best}
        | {"time": duration(each.seconds)}
        for label, each in [*labelled, *(("total", total) for total in totals.values() if is_swept)]
    ]
    histogram = _histogram([*totals.values()])
    figures = Table(rows, rows[0].keys() - {"instance", "solver"})
    return [histogram, "", figures] if histogram.rows else [figures]


def _histogram(results: list[Trials]) -> Table:
    reaches = sorted({reach for each in results for reach in each.histogram})
    band = 1 if len(reaches) <= _MOST_BARS else -(-reaches[-1] // (_MOST_BARS // 2))
    rows = {
        start: {"reached": f"{start}" + f"-{start + band - 1}" * (band > 1)}
        for start in (reach - reach % band for reach in reaches)
    }
    for each in results:
        banded: Counter[int] = Counter()
        for reach, runs in each.histogram.items():
            banded[reach - reach % band] += runs
        tallest, width = max(banded.values(), default=1), _BAR // len(results)
        for start, row in rows.items():
            bar = "█" * -(-width * banded[start] // tallest)
            row[str(each.solver)] = bar and f"{banded[start]:>{len(str(tallest))}} {bar}"
    return Table(rows.values(), right=["reached"])


def trials(
    model: Model,
    solver: Solver | None = None,
    runs: int | None = None,
    *,
    until_solved: bool = False,
    seed: int | None = None,
    time_limit: float | None = None,
    workers: int = 1,
) -> Trials:
    """Run a heuristic many times, and tabulate how far it gets.

    Args:
        model: The model to attempt.
        solver: A back end, or its name. By default, it is the heuristic `random`.
        runs: How many; 1,000 by default.
        until_solved: Whether to go on to the first success.
        seed: It makes the runs repeatable.
        time_limit: In seconds, for all the runs together.
        workers: How many cores the back end may use.

    >>> from unriddle import trials
    >>> from unriddle.models.knight_tour import knight_tour
    >>> trials(knight_tour(8, start_row=0), "warnsdorff", runs=1).best
    64
    """
    if runs is not None and runs < 1:
        raise ModelError(f"runs is {runs}: give 1 or more")
    wanted = runs or (1 if until_solved else DEFAULT_RUNS)
    model, clock = require_no_moves(model, "trials"), Clock(time_limit)
    search = VerifiedSearch(model, solver or DEFAULT_HEURISTIC, clock, None, seed, workers)
    result = Trials(status="complete", solver=search.backend.label)
    histogram, made = result.histogram, 0
    with result._running(clock), search.asking("solve"), search.alarm():
        for made, (reach, values) in enumerate(search.backend.attempts(search.job), 1):
            histogram[reach] += 1
            if values is not None:
                _succeed(result, search, values, made, 1)
            if made >= wanted and (result.successes or not until_solved):
                break
            if not made & 31:
                search.clock.tick(None if made & 4095 else f"{made:,} runs, best {result.best}")
        else:  # Every further run would be the same as the last.
            histogram[reach] += (rest := max(wanted - made, 0))
            if values is not None:
                _succeed(result, search, values, made, rest)
            elif until_solved:
                raise LimitReached(f"{result.solver} fails in the same way every time")
    return result


def _succeed(result: Trials, search: VerifiedSearch, values: Values, run: int, times: int) -> None:
    solution = checked_already(search.model, search.verified(values))
    if result.solution is None:
        result.attempts, result.solution = run, solution
    result.successes += times
    for route in search.model.routes[:1]:
        result.closed += times * route.is_closed(solution[route])

"""Run a heuristic many times, and tabulate how far it gets."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

from ..core.model import Model
from ..core.solution import Solution, checked_already
from ..pictures.drawable import Drawable
from ..runtime.clock import Clock
from ..runtime.errors import LimitReached, ModelError
from ..search.verified import VerifiedSearch
from ..solvers.protocol import Values
from ..solvers.registry import DEFAULT_HEURISTIC, Solver

DEFAULT_RUNS = 1000


@dataclass
class Trials(Drawable):
    """What `trials` returns. It is true if some run succeeded.

    It also has `runs`, and the `mean` and the `best` of how far they got.

    Attributes:
        solver: The back end's name.
        histogram: How many runs ended after each number of nodes visited or variables placed.
        successes: How many runs found a solution.
        closed: How many of those have a route that ends next to its start.
        attempts, solution: The number of the first successful run, and what it found.
        seconds: The time taken.
        stopped: Why runs are missing, if any are.

    >>> from unriddle import trials
    >>> from unriddle.models.queens import queens
    >>> result = trials(queens(3), "random", runs=10)
    >>> result.runs, result.successes
    (10, 0)
    """

    solver: str
    histogram: Counter[int] = field(default_factory=Counter)
    successes: int = 0
    closed: int = 0
    attempts: int | None = None
    solution: Solution | None = None
    seconds: float = 0.0
    stopped: str | None = None

    @property
    def runs(self) -> int:
        return self.histogram.total()

    @property
    def mean(self) -> float | None:
        return (
            sum(reach * runs for reach, runs in self.histogram.items()) / self.runs
            if self.runs
            else None
        )

    @property
    def best(self) -> int | None:
        return max(self.histogram, default=None)

    def __bool__(self) -> bool:
        return self.successes > 0

    def drawn(self) -> Solution | None:
        return self.solution

    def standing(self) -> str:
        stop = f"stopped: {self.stopped}; " if self.stopped else ""
        return f"{stop}{self.successes:,} of {self.runs:,} runs succeeded"

    def absorb(self, other: Trials) -> None:
        self.histogram.update(other.histogram)
        self.successes += other.successes
        self.closed += other.closed
        self.seconds += other.seconds


def trials(
    model: Model,
    solver: Solver = DEFAULT_HEURISTIC,
    runs: int | None = None,
    *,
    until_solved: bool = False,
    seed: int | None = None,
    time_limit: float | None = None,
) -> Trials:
    """Run a heuristic many times, and tabulate how far it gets.

    Args:
        model: The model to attempt.
        solver: A back end, or its name.
        runs: How many; 1,000 by default.
        until_solved: Whether to go on to the first success.
        seed: It makes the runs repeatable.
        time_limit: In seconds, for all the runs together.

    >>> from unriddle import trials
    >>> from unriddle.models.knight_tour import knight_tour
    >>> trials(knight_tour(8, start_row=0), "warnsdorff", runs=1).best
    64
    """
    if runs is not None and runs < 1:
        raise ModelError(f"runs is {runs}: give 1 or more")
    wanted = runs or (1 if until_solved else DEFAULT_RUNS)
    search = VerifiedSearch(model, solver, Clock(time_limit), seed=seed)
    result = Trials(search.backend.label)
    histogram, made = result.histogram, 0
    try:
        with search.asking("solve"), search.alarm():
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
                    result.stopped = f"{result.solver} fails in the same way every time"
    except LimitReached as stop:
        result.stopped = str(stop)
    result.seconds = search.clock.elapsed
    return result


def _succeed(result: Trials, search: VerifiedSearch, values: Values, run: int, times: int) -> None:
    solution = checked_already(search.model, search.verified(values))
    if result.solution is None:
        result.attempts, result.solution = run, solution
    result.successes += times
    for route in search.model.routes[:1]:
        result.closed += times * route.is_closed(solution[route])

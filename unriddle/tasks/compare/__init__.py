"""Times back ends against each other, each run in its own process, and cross-checks them."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from ...core.iterables import items_of
from ...core.model import Model
from ...core.numbers import whole
from ...crosscheck.experiments.judging import judged
from ...crosscheck.experiments.runs import BEST, TASKS, Run
from ...crosscheck.experiments.store import Store
from ...crosscheck.selection import DEFAULT_TIME_LIMIT
from ...runtime.clock import Clock
from ...runtime.errors import LimitReached, ModelError, suggestion, warn
from ...runtime.files import require_path
from ...solvers.registry import Solver
from .comparison import Comparison
from .rows import Measurement

if TYPE_CHECKING:
    from concurrent.futures import Executor

__all__ = ["DEFAULT_TIME_LIMIT", "Comparison", "Measurement", "compare"]

Buildable: TypeAlias = Model | Callable[[], Model]
Rival: TypeAlias = str | Model | Callable[..., Model]

_MOST_SEEDS = 10_000


def compare(
    models: Model | Mapping[Any, Buildable] | Iterable[Model | tuple[str, Buildable]] = (),
    solvers: Iterable[Solver] | None = None,
    *,
    task: str | None = None,
    repeats: int = 3,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    memory_limit: float | None = None,
    seed: int | None = None,
    seeds: int = 1,
    suite: str | Path | None = None,
    versus: Rival | Iterable[Rival] | Mapping[str, Rival] = (),
    store: str | Path | None = None,
    workers: int = 1,
    executor: Executor | None = None,
    on_instance: Callable[[Comparison], object] | None = None,
) -> Comparison:
    """Time back ends against each other, and cross-check their answers.

    A *run* is one instance, back end, seed and repeat. With a suite or a store, every model is
    built and checked before the first run. On Ctrl-C this returns what it has, marked as
    `interrupted`.

    Args:
        models: A model, several, or a dict of them by name; or pairs of a name and a model. With a
            name, a function that makes the model will do, and it is then held only while it is
            needed.
        solvers: Back ends, or their names. By default, all that suit each model.
        task: "solve", "all", "count" or "optimum". By default the optimum, if there is an
            objective, and else the count. "best" is the same, with one solution for the count.
        repeats: How many runs there are on each seed, to steady the time. If the first does not
            finish, there are no more.
        time_limit: In seconds, for each run.
        memory_limit: In megabytes, for each run. By default, half of what is free.
        seed, seeds: The first seed, which by default is 0; and how many, counting up from that.
            They vary the search of a back end that makes random choices.
        suite: A file of more instances, with a puzzle and its values on each line.
        versus: Other models to run beside each one; in a dict, if they are to have labels. Each is
            a Model, a function, or a puzzle as the command line takes it, and is given those of the
            instance's arguments that it has parameters for. They must agree on whether there is a
            solution, and on the optimum.
        store: A file to which each run is added as it ends. Those that it has already are not made
            again. The result has all its runs of these instances, by any back end.
        workers: How many runs go on at once.
        executor: Any `concurrent.futures` executor, to make the runs elsewhere.
        on_instance: It is given the Comparison of each instance, as that is done.

    >>> from unriddle import compare
    >>> from unriddle.models.queens import queens
    >>> [row.count for row in compare(queens(6), ["backtrack", "frontier"], repeats=1).rows]
    [4, 4]
    """
    from ...crosscheck.experiments.experiment import Experiment  # Late: slow to import.
    from .entries import entries

    if isinstance(solvers, Iterable) and not isinstance(solvers, str):
        solvers = list(items_of(solvers))
    if task not in (None, BEST, *TASKS):
        raise ModelError(f"there is no task {task!r}. {suggestion(str(task), [*TASKS, BEST])}")
    limit = DEFAULT_TIME_LIMIT if time_limit is None else time_limit
    first, clock, result = whole(seed or 0, "seed"), Clock(limit), Comparison()
    if store is not None and math.inf in (limit, memory_limit):
        raise ModelError("a store needs limits that are finite: give a number")
    experiment = Experiment(
        solvers,
        task,
        range(first, first + _how_many(seeds, "seeds", _MOST_SEEDS)),
        _how_many(repeats, "repeats"),
        float(limit),
        None if memory_limit is None else float(memory_limit),
        _how_many(workers, "workers"),
        executor,
        None if store is None else Store.to_add_to(require_path(store)),
    )

    def take(runs: list[Run]) -> None:
        result._add(instance := judged(runs))
        for message in instance.warnings:
            warn(message)
        if on_instance:
            (part := Comparison(interrupted=result.interrupted))._add(instance)
            part.seconds, result.seconds = clock.elapsed - result.seconds, clock.elapsed
            on_instance(part._settled())

    instances = entries(models, None if suite is None else str(require_path(suite)), versus)
    try:
        with closing(experiment.run(instances, rehearse=bool(store or suite))) as finished:
            for runs in finished:
                take(runs)
    except (KeyboardInterrupt, LimitReached) as stop:  # Those that were done are kept, and checked.
        result._stopped_by(stop)
        for runs in experiment.rest():
            take(runs)
    result.seconds = clock.elapsed
    return result._settled()


def _how_many(number: int, name: str, most: float = math.inf) -> int:
    if not 1 <= whole(number, name) <= most:
        advice = "1 or more" if number < 1 else f"at most {most:,}"
        raise ModelError(f"{name} is {number}: give {advice}")
    return whole(number)

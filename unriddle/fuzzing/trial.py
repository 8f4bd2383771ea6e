"""Holds a back end to the answers that brute force gives."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any

import unriddle as u

from ..core.evaluator import SolutionChecker
from ..core.walks import postorder
from ..search.decomposition_faults import decomposition_fault
from ..solvers.protocol import Backend

SECONDS_FOR_A_SMALL_MODEL = 30
_ASSIGNMENTS_FOR_A_DECOMPOSITION = 12


def decomposition_faults(model: u.Model) -> Iterator[str]:
    """Each decomposition that differs from its meaning, or leaves an auxiliary undetermined."""
    assignments = list(itertools.product(*(variable.domain for variable in model.variables)))
    some = assignments[:: 1 + len(assignments) // _ASSIGNMENTS_FOR_A_DECOMPOSITION]
    for node in postorder(model.conditions):
        if fault := decomposition_fault(node, some):
            yield fault


def faults(
    backend: Backend,
    model: u.Model,
    expected: Collection[tuple[int, ...]],
    over: Sequence[u.Variable] | None = None,
    answered: Counter[str] | None = None,
    brief: bool = False,
) -> Iterator[str]:
    """Each way in which it differs from `expected`, the set of solutions or of optimal ones.

    To decline is no fault. `answered` counts the questions that it did not decline. If
    `brief`, it is not asked for one solution as well as for all.
    """
    options: dict[str, Any] = {"solver": backend, "time_limit": SECONDS_FOR_A_SMALL_MODEL}
    shown = [variable.index for variable in (model.variables if over is None else over)]
    wanted = Counter({tuple(values[index] for index in shown): 1 for values in expected})

    def solving() -> str | None:
        result = u.solve(model, **options)
        if result.status == "stopped":
            if expected and result.bound is not None:
                best, *_ = model.true_values(SolutionChecker(model).objectives(min(expected)))
                if model.signs[0] * (result.bound - best) > 0:
                    return f"its bound is {result.bound}, but {best} can be reached"
            return f"it stopped: {result.reason}" if backend.complete else None
        if result.solution is None:
            return "it claims that there is no solution" if expected else None
        is_expected = result.solution.assignment in expected
        return None if is_expected else f"{result.solution} is not optimal"

    def listing() -> str | None:
        found = u.solutions(model, over=over, **options)
        got = Counter(tuple(solution.assignment[index] for index in shown) for solution in found)
        missing, extra = list(wanted - got), list(got - wanted)
        return None if got == wanted else f"it lacks {missing[:3]}, and repeats or adds {extra[:3]}"

    def counting() -> str | None:
        total = u.count(model, over=over, **options)
        return None if total == len(wanted) else f"it counts {total}, not {len(wanted)}"

    lists = "list" in backend.tasks
    questions: dict[str, Callable[[], str | None]] = {"list": listing} if lists else {}
    if not (brief and lists and backend.complete):
        questions["solve"] = solving
    if backend.counts_without_listing or type(backend).count is not Backend.count:
        questions["count"] = counting
    return faults_in(questions, answered)


def faults_in(
    questions: Mapping[str, Callable[[], str | None]], answered: Counter[str] | None
) -> Iterator[str]:
    """Each question says what is wrong with its answer, if anything is."""
    for task, ask in questions.items():
        try:
            fault = ask()
        except u.Declined:
            continue
        except Exception as error:
            fault = repr(error)
        if answered is not None:
            answered[task] += 1
        if fault:
            yield f"{task}: {fault}"

"""Makes what it can of the values that a search is to start from."""

from __future__ import annotations

from typing import Any

from ..core.evaluator import SolutionChecker
from ..core.numbers import spelt
from ..runtime.errors import Declined, Interrupted, LimitReached, warn
from .assignments import values_by_index
from .verified import Assignment, VerifiedSearch

_MOST_SECONDS_TO_COMPLETE = 10
_SHARE_TO_COMPLETE = 0.25


def hint_from(search: VerifiedSearch, named: Any) -> dict[int, int]:
    variables = search.model.variables
    given = values_by_index(search.model, named, "start_from")
    if outside := [index for index, value in given.items() if value not in variables[index].domain]:
        name, value = variables[outside[0]].name, spelt(given[outside[0]])
        more = f", with {len(outside) - 1} more" * (len(outside) > 1)
        warn(f"start_from: {name} cannot be {value}, so that value is left out{more}")
    return {index: given[index] for index in sorted(given.keys() - outside)}


def solution_from_hint(search: VerifiedSearch) -> Assignment | None:
    """A solution that has all of the hint's values, if one is soon found."""
    model, hint = search.model, search.job.hint
    if len(hint) == len(model.variables):
        # With no clock, so that however short the time, the result is no worse than the start.
        assignment = tuple(hint.values())
        return None if SolutionChecker(model).fault(assignment) else assignment
    fixed = [model.variables[index] == value for index, value in hint.items()]
    seconds = min(_MOST_SECONDS_TO_COMPLETE, _SHARE_TO_COMPLETE * search.clock.remaining)
    restricted = model.restricted(*fixed, *model.objectives_defined)
    try:
        return VerifiedSearch(
            restricted, search.backend, search.clock.within(seconds), seed=search.job.seed
        ).first()
    except Interrupted:
        raise
    except (Declined, LimitReached):
        return None

"""What a back end for state spaces must do."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import ClassVar

from ..core.spaces import StateSpace
from ..runtime.errors import Declined
from .protocol import Backend, Job, Values


@dataclass
class Census:
    """How many states have each least cost, and one of those that cost most.

    A cost is entered only once its number is final, so a run that is stopped leaves a true part.
    """

    counts: dict[int, int] = field(default_factory=dict)
    farthest: Values | None = None


class Planner(Backend):
    """Its solutions are plans, as `core.replay` holds them. It lists and counts the cheapest."""

    takes_spaces: ClassVar[bool] = True
    counts_without_listing = True

    def ranges_over_optima(self, job: Job, task: str) -> bool:
        return True

    def solve(self, job: Job) -> Values | None:
        return next(self.improve(job), None)

    def improve(self, job: Job) -> Iterator[Values]:
        raise NotImplementedError

    def survey(self, job: Job, census: Census) -> None:
        """Fill the census in with every state that can be reached."""
        raise NotImplementedError


def space_of(job: Job) -> StateSpace:
    if not isinstance(job.model, StateSpace):
        raise Declined("it takes only a StateSpace, which has moves")
    return job.model

"""What the back ends that run a solver in a thread or a process have in common."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from contextlib import closing

from .presolving import Presolving
from .protocol import Job, Values


class Streaming(Presolving):
    def stream(self, job: Job, task: str) -> Generator[Values, None, None]:
        """The "first" solution, "every" one, or "improving" ones. To close it stops the solver."""
        raise NotImplementedError

    def solve(self, job: Job) -> Values | None:
        with closing(self.stream(job, "first")) as found:
            return next(found, None)

    def solutions(self, job: Job) -> Iterator[Values]:
        return self.stream(job, "every")

    def improve(self, job: Job) -> Iterator[Values]:
        return self.stream(job, "improving")

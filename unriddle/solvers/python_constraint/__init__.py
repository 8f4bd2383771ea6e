"""python-constraint, working from the model as written."""

from __future__ import annotations

from collections.abc import Iterator

from ..protocol import Backend, Job, Values, version_of


class PythonConstraint(Backend):
    """`python-constraint`: the python-constraint2 library.

    It declines over 5,000 variables, or over 3,000,000 values in all their domains.
    """

    name = "python-constraint"
    uses_meanings_only = True
    summary = "python-constraint's backtracking, with forward checking"
    requires = "constraint", "the python-constraint2 package"
    projects = True

    def version(self) -> str:
        return version_of("python-constraint2")

    def solutions(self, job: Job) -> Iterator[Values]:
        from .problem import search

        return search(job)

    def improve(self, job: Job) -> Iterator[Values]:
        cost = job.model.cost
        assert cost is not None
        if cost.hi - cost.lo > 10_000:
            return super().improve(job)
        from .problem import search

        return search(job, improving=True)

"""python-constraint, working from the model as written."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from ..protocol import Backend, Job, Values, version_of
from ..selecting import check_selection


class PythonConstraint(Backend):
    """`python-constraint`: the python-constraint2 library.

    It declines over 5,000 variables, or over 3,000,000 values in all their domains.

    It takes the variables in the library's own fixed order, after those of any `over=`. With
    `select=first_fail` it takes the one with the fewest values left, which is often far quicker.
    """

    name = "python-constraint"
    uses_meanings_only = True
    summary = "python-constraint's backtracking, with forward checking"
    requires = "constraint", "the python-constraint2 package"
    projects = True
    defaults = {"select": ""}  # noqa: RUF012

    def check_options(self, options: Mapping[str, Any]) -> None:
        super().check_options(options)
        check_selection(self.name, options, ["first_fail"])

    def version(self) -> str:
        return version_of("python-constraint2")

    def solutions(self, job: Job) -> Iterator[Values]:
        from .problem import search

        return search(job, self.option("select"))

    def improve(self, job: Job) -> Iterator[Values]:
        cost = job.model.cost
        assert cost is not None
        if cost.hi - cost.lo > 10_000:
            return super().improve(job)
        from .problem import search

        return search(job, self.option("select"), improving=True)

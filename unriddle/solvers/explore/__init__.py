"""Temporary: it unrolls."""

from __future__ import annotations

from ...runtime.errors import Declined
from ..planning import Planner


class Explore(Planner):
    """`explore`."""

    name = "explore"
    summary = "Searches the states of a puzzle of moves"

    def improve(self, job):  # type: ignore
        raise Declined("not yet")

    solutions = count = improve

    def sample(self, job, k):  # type: ignore
        raise Declined("not yet")

    survey = sample

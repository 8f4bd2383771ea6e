"""Our search of state spaces. It works from the space as written, and shares no unrolling.

`grounding` turns each move into *operators*, and `successors` compiles those. `best_first` and
`survey` search, as `strategy` directs, and `plans` reads plans and their number off a search.
"""

from __future__ import annotations

import copy
import math
import random
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from ...runtime.errors import ModelError, suggestion
from ..memory import check_memory_option
from ..planning import Census, Planner, space_of
from ..protocol import Backend, Job, Values, build_of

if TYPE_CHECKING:
    from .plans import Ranking
    from .problem import Problem
    from .strategy import Planning

#: Those into which one move may be split.
_MOST_CASES = 4096
#: The states that are made before anything cleverer is tried.
_FIRST_EFFORT = 20_000
_SEARCHES = "auto", "forward", "both-ends", "patterns"


class Explore(Planner):
    """`explore`: it searches the states of a `StateSpace`, and takes no other model.

    It begins breadth first, or by least cost. If that is not soon enough, and the moves can be
    undone, it searches from the goal too. Later it adds A*, guided by *pattern databases*: tables
    of the cost to the goal in smaller spaces, which it makes by ignoring most pieces. Those grow
    with the time spent, and whichever search has proved more gets most of that time.

    Its options are:

    - `search`: "auto"; or only "forward", "both-ends" or "patterns", where that can be done.
    - `memory`: the megabytes that it may take. By default, half of what is free.

    A condition on one variable of up to 1,024 values becomes a table, and so does a value that is
    worked out from one. It takes a move by cases on its indices, and on a few other variables, to
    get there. Other arithmetic is compiled, but gives no guidance to A*, and a change that needs it
    cannot be undone. A `predicate`, a `table` or a constraint on a graph, if it is over many
    variables, runs in Python. That is far slower, though its answers are remembered.

    It sees at once that there is no plan if that is a matter of parity, as with two swapped tiles.

    It uses up to 120 of the declared symmetries. One that it cannot confirm is left out, with a
    warning. It declines a variable whose range takes over 62 bits; over 20,000 variables or
    1,000,000 starts; and costs that come to 2³¹ times their common factor. `auto` then unrolls.
    """

    name = "explore"
    summary = "Searches the states of a puzzle of moves"
    suits_large_models = follows_search = True
    defaults = {"search": "auto", "memory": 0.0}  # noqa: RUF012
    _checks_itself = False

    def check_options(self, options: Mapping[str, Any]) -> None:
        super().check_options(options)
        check_memory_option(self.name, options)
        if (search := options.get("search", "auto")) not in _SEARCHES:
            raise ModelError(f"explore has no search {search!r}. {suggestion(search, _SEARCHES)}")

    def version(self) -> str:
        return build_of(f"{__name__}.successors")

    def self_checking(self) -> Backend:
        """It hurries through its stages, so that a tiny space meets them all."""
        hasty = copy.copy(self)
        hasty._checks_itself = True
        return hasty

    def improve(self, job: Job) -> Iterator[Values]:
        with (problem := self._problem(job)).searching():
            plan = self._planning(problem).plan()
        yield from [] if plan is None else [plan]

    def count(self, job: Job) -> int:
        ranking = self._ranking(self._problem(job))
        return ranking.total if ranking else 0

    def solutions(self, job: Job) -> Iterator[Values]:
        if ranking := self._ranking(self._problem(job)):
            yield from map(ranking.plan, range(ranking.total))

    def sample(self, job: Job, k: int) -> list[Values]:
        ranking, rng = self._ranking(self._problem(job)), random.Random(job.seed)
        return [ranking.plan(rng.randrange(ranking.total)) for _ in range(k)] if ranking else []

    def survey(self, job: Job, census: Census) -> None:
        from .survey import Survey

        with (problem := self._problem(job)).searching():
            starts = problem.states_where(problem.space.start_condition, math.inf)
            assert starts is not None
            orbits = problem.orbits(lambda symmetry: problem.is_closed_under(symmetry, starts))
            survey = Survey(problem.successors, orbits, problem.meter, census.counts)
            job.translated()
            (survey.breadth_first if problem.dearest == 1 else survey.uniform_cost)(
                starts, problem.unit
            )
        census.farthest = problem.layout.unpacked(survey.last, 0) if starts.size else None

    def _problem(self, job: Job) -> Problem:
        from .problem import Problem  # Late: to list the back ends need not load it.

        is_sparing = self._checks_itself and len(space_of(job).moves) % 2
        return Problem(job, self.option("memory"), 1 if is_sparing else _MOST_CASES)

    def _planning(self, problem: Problem) -> Planning:
        from .strategy import Planning

        return Planning(problem, self.option("search"), 1 if self._checks_itself else _FIRST_EFFORT)

    def _ranking(self, problem: Problem) -> Ranking | None:
        with problem.searching():
            return self._planning(problem).ranking()

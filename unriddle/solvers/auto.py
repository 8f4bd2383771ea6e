"""The default: picks back ends from the task and the model's shape.

This is only the policy, which `portfolio` carries out. Whichever answers is named in the result.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import starmap

from ..constraints.graphs.components import ComponentSize, ComponentSizes
from ..constraints.graphs.subgraphs import OnSubgraph
from ..core.expressions import Expr
from ..core.model import Model
from ..core.walks import postorder
from ..runtime.clock import Clock
from ..runtime.errors import Declined
from . import registry
from .portfolio import Contender, Race, Turn, first_answer
from .protocol import Assumptions, Backend, Job, Oracle, Values

_GLANCE = 0.1
_GLANCE_AT_MARGINALS = 0.3  # Enough for any model that can be counted at a glance.
_TICK = 0.002  # About so many seconds.
# One solution often comes by luck, and a proof only if the model is tiny.
_TICKS_IN_A_GLANCE = {"solve": 9, "optimise": 2}
_FEW_VARIABLES = 1000
_FEW_VALUES = 12
_MANY_RULES = 20_000
_MOST_DOUBLINGS = 7
# Before a sweep that may take over so many seconds, search gets a share of them, within limits.
_LONG_SWEEP, _SHARE_BEFORE_A_SWEEP, _LEAST_BEFORE, _MOST_BEFORE = 50, 1 / 50, 3, 10
_FEW_SOLUTIONS = 200
# The seconds after which a rival joins the race.
_SOON, _LATER = 0.3, 0.6


class Auto(Backend):
    """`auto`, the default back end.

    If the puzzle has a specialist, and you have not changed its model, `auto` tries that first.
    Otherwise:

    - **To solve,** it races three back ends, in short turns. None loses its work between turns, and
      they share the best solution and bound. With `--workers N`, N of them run at once.
    - **To count,** it gives `backtrack` a tenth of a second. It then uses `frontier` if the model's
      width is small, and `backtrack` if not. An exact cover that looks slow for `frontier` goes to
      `backtrack` first, for up to 10 seconds.
    - **To count with a constraint on a graph** or a simple route, it gives `learn` a moment to list
      up to 200 solutions, or up to 10 seconds if `frontier` looks slow. It then uses `frontier` if
      the width is small. If it is not, `learn` and `backtrack` take turns that double in length,
      from a second to about a minute, before `frontier` has the last try.
    - **To explain, or to generate givens,** which both solve many similar problems, it starts with
      `backtrack`, and switches to a back end that learns once one of them proves hard. That is
      `sat` if it is installed, no variable has over 12 values and there is no such constraint, and
      otherwise `learn`.

    In a race, the shares of the time for `backtrack`, `learn` and `cpsat` depend on the model:

    - With a constraint on a graph or a simple route, unless it is being listed: 5%, 75% and 20%.
      `learn` starts.
    - Up to three `all_different`, or only tables, `!=` or products; a Hamiltonian route or a walk
      with no objective; any with a `predicate`: 40%, 30% and 30%. `backtrack` starts.
    - Any that is being listed, or has over 20,000 constraints: 30%, 40% and 30%. `backtrack`
      starts.
    - Any other: 5%, 60% and 35%. `learn` starts.

    The one that starts runs alone for 0.6 seconds, and longer on a large model, though in the
    second case `learn` joins after 0.3. In the last case, `backtrack` has a few milliseconds, which
    settle any easy model. When listing, whichever finds the first solution lists the rest.
    """

    name = "auto"
    summary = "Picks one of the others"
    projects = True
    counts_without_listing = tallies_without_listing = True
    delegates = True

    def abstains(self, model: Model) -> str:
        return "it would only repeat another"

    def solve(self, job: Job) -> Values | None:
        return _race(job, "solve").solve()

    def improve(self, job: Job) -> Iterator[Values]:
        return _race(job, "optimise").improve()

    def solutions(self, job: Job) -> Iterator[Values]:
        return _race(job, "list").solutions()

    def count(self, job: Job) -> int:
        return first_answer(job, _counters(job, "count"), lambda turn, part: turn.count(part))

    def distributions(self, job: Job, terms: Sequence[Expr]) -> list[dict[int, int]]:
        turns = _counters(job, "count", _GLANCE_AT_MARGINALS)
        return first_answer(job, turns, lambda turn, part: turn.distributions(part, terms))

    def sample(self, job: Job, k: int) -> list[Values]:
        return first_answer(job, _counters(job, "sample"), lambda turn, part: turn.sample(part, k))

    def incremental(self, job: Job) -> Oracle:
        oracles: dict[str, tuple[Oracle, Clock]] = {}

        def ask(backend: Backend, part: Job, assumed: Assumptions) -> Values | None:
            if backend.name not in oracles:
                oracles[backend.name] = backend.incremental(part), part.clock
            oracle, clock = oracles[backend.name]
            clock.deadline = part.clock.deadline
            return oracle(assumed)

        # Plain clauses are quicker while they can give each value a Boolean, and need no graph.
        narrow = all(variable.domain.size <= _FEW_VALUES for variable in job.model.variables)
        narrow = narrow and not _has_a_subgraph(job.model)
        learners = [*(("sat", "learn") if narrow else ("learn", "sat")), "cpsat", "backtrack"]

        def turns() -> Iterator[Turn]:
            # What a learner learns from one hard question answers the next, so it keeps the job.
            if not oracles.keys() & {"learn", "sat"}:
                yield Turn(registry.backend("backtrack"), _GLANCE + _reading_time(job.model))
            yield from (Turn(registry.backend(name)) for name in learners)

        return lambda assumed: first_answer(
            job, turns(), lambda backend, part: ask(backend, part, assumed)
        )

    def ranges_over_optima(self, job: Job, task: str) -> bool:
        return (
            task in ("count", "sample")
            and not registry.specialists(job.model)
            and registry.backend("frontier").suits(job)
        )

    def for_pieces(self, job: Job, task: str) -> Backend | None:
        """A specialist takes only the whole, and a piece would cost `frontier` nearly as much."""
        if any(task in each.tasks for each in registry.specialists(job.model)):
            return None
        if task == "count" and registry.backend("frontier").suits(job):
            return None
        return registry.backend("backtrack")


def _race(job: Job, task: str) -> Race:
    """A contender that is likely to be the quickest has over a quarter of the time."""
    backtrack, learn, cpsat = map(registry.backend, ("backtrack", "learn", "cpsat"))
    reading = _reading_time(job.model)
    soon, later = (min(wait + reading, job.clock.remaining / 2) for wait in (_SOON, _LATER))
    turns = list(_specialists(job, task))
    if task != "list" and _has_a_subgraph(job.model):  # `learn` is as quick even on an easy one.
        field = [(learn, 15, 0.0), (cpsat, 4, later), (backtrack, 1, later)]
    # `backtrack` is much the quicker at listing, and at reading a very large model.
    elif task == "list" or len(job.model.rules) > _MANY_RULES:
        field = [(backtrack, 3, 0.0), (learn, 4, later), (cpsat, 3, later)]
    elif learn.suits(job):
        turns.append(Turn(backtrack, ticks=_TICKS_IN_A_GLANCE[task]))
        field = [(learn, 12, 0.0), (cpsat, 7, later), (backtrack, 1, later)]
    else:
        field = [(backtrack, 4, 0.0), (learn, 3, soon), (cpsat, 3, later)]
    return Race(job, turns, starmap(Contender, field))


def _counters(job: Job, task: str, glance: float = _GLANCE) -> Iterator[Turn]:
    """A seed must give the same draws on any machine, so sampling never takes timed turns."""
    backtrack, frontier, learn = map(registry.backend, ("backtrack", "frontier", "learn"))
    model, on_a_graph = job.model, _has_a_subgraph(job.model)
    if model.objective is None:
        yield from _specialists(job, task)
        if on_a_graph:
            yield Turn(_IfFew(learn), ticks=(_SOON + _reading_time(model)) / _TICK)
        elif task == "count" and len(model.variables) < _FEW_VARIABLES:
            yield Turn(backtrack, glance)
    seconds = frontier.expected_seconds(job)
    if seconds > _LONG_SWEEP and model.objective is None:
        # A puzzle or an exact cover may look wide only because few of its states lead anywhere.
        before = min(max(seconds * _SHARE_BEFORE_A_SWEEP, _LEAST_BEFORE), _MOST_BEFORE)
        if on_a_graph:
            yield Turn(_IfFew(learn), ticks=before / _TICK)
        elif task == "count" and backtrack.suits(replace(job, stats={})):
            yield Turn(backtrack, before)
    if seconds < math.inf or frontier.suits(job):
        yield Turn(frontier)
    if model.objective is not None:
        return
    if task == "count" and on_a_graph:
        # Only `learn` can finish a large puzzle on a graph, and `backtrack` lists more quickly.
        for doublings in range(_MOST_DOUBLINGS):
            yield from (Turn(each, 2**doublings) for each in (learn, backtrack))
        if not _has_any(model, ComponentSize, ComponentSizes):
            yield Turn(frontier)
    elif on_a_graph:
        yield Turn(_IfFew(learn))
    yield Turn(backtrack)


class _IfFew(Backend):
    """A back end that declines once it has found many solutions."""

    def __init__(self, lister: Backend) -> None:
        self.name, self.lister = lister.name, lister

    def solutions(self, job: Job) -> Iterator[Values]:
        for found, values in enumerate(self.lister.solutions(job)):
            if found == _FEW_SOLUTIONS:
                raise Declined("there are too many solutions to list")
            yield values


def _specialists(job: Job, task: str) -> Iterator[Turn]:
    origin = job.model.origin
    if job.over is None and origin and origin.unaltered(job.model):
        yield from (Turn(each) for each in registry.specialists(job.model) if task in each.tasks)


def _has_a_subgraph(model: Model) -> bool:
    return _has_any(model, OnSubgraph, ComponentSize)


def _has_any(model: Model, *classes: type) -> bool:
    return any(issubclass(kind, classes) for kind in set(map(type, postorder(model.conditions))))


def _reading_time(model: Model) -> float:
    hidden = sum(len(each.variables) for each in model.structures if each.owns_variables)
    return (len(model.variables) + len(model.rules) + 10 * hidden) / 25_000

"""OR-Tools CP-SAT."""

from __future__ import annotations

import math
from collections.abc import Generator, Iterator, Mapping
from functools import partial
from typing import Any

from ...runtime.host import raise_if_from_host
from ..protocol import Job, Oracle, Values, version_of
from ..selecting import check_selection
from ..streaming import Streaming
from .parameters import check_allowed, configured

# With more terms and values than this, or with wider numbers, it may take seconds to stop.
_MOST_THAT_STOPS_AT_ONCE, _WIDEST_THAT_STOPS_AT_ONCE = 30_000, 2**31


class CpSat(Streaming):
    """`cpsat`: the CP-SAT solver from OR-Tools.

    It declines numbers over 61 bits, except in a linear equation.

    Given one core, an objective and a time limit, it spends 40% of the time on its usual search,
    and the rest on its neighbourhood search, which finds better answers but seldom a proof. The
    option `use_lns=false` keeps to the first, as `compare` does unless you give `use_lns=true`.

    The search is CP-SAT's own choice. With `select=first_fail` it is a fixed one, which takes the
    variable with the fewest values left, and often lists solutions several times as fast.

    Its other options are CP-SAT's own parameters, if they are among those known to keep its answers
    right: `search_branching=FIXED_SEARCH`, `linearization_level=2`, `random_seed=N` and about
    seventy more, which `unriddle/solvers/cpsat/parameters.py` lists. `log_search_progress=true`
    prints its log on standard error.
    """

    name = "cpsat"
    summary = "OR-Tools CP-SAT"
    requires = "ortools", "the ortools package"
    projects = True
    suits_large_models = True
    defaults = {"select": "", **Streaming.defaults}  # noqa: RUF012

    def check_options(self, options: Mapping[str, Any]) -> None:
        parameters = _parameters(options)
        super().check_options({name: options[name] for name in options.keys() - parameters})
        check_selection(self.name, options, ["first_fail"])
        if parameters:
            check_allowed(parameters)
            configured(parameters)

    def version(self) -> str:
        return version_of("ortools")

    def incremental(self, job: Job) -> Oracle:
        if job.clock.deadline < math.inf and _needs_a_process(job):
            return super().incremental(job)
        return self._session()(job).assuming  # type: ignore[no-any-return]

    def stream(self, job: Job, task: str) -> Generator[Values, None, None]:
        work = partial(_answer, self._session(), task)
        if _needs_a_process(job):
            from ..remote import remotely

            yield from remotely(work, job, self.label)
        else:
            yield from work(job)

    def _session(self) -> Any:
        options, select = _parameters(self.options), self.option("select")
        return partial(_sessions(), options=options, presolve=self.presolve, select=select)


def _parameters(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options that are CP-SAT's own."""
    return {name: value for name, value in options.items() if name not in CpSat.defaults}


def _answer(session: Any, task: str, job: Job) -> Iterator[Values]:
    yield from getattr(session(job), task)()


def _sessions() -> Any:
    try:
        from .running import Session  # Late: importing ortools takes half a second.
    except ImportError as error:  # Its native modules report Ctrl-C, or any signal, as one.
        raise_if_from_host(error.__cause__)
        if isinstance(error.__cause__, KeyboardInterrupt):
            raise error.__cause__ from None
        raise
    return Session


def _needs_a_process(job: Job) -> bool:
    """A thread that is slow to stop would overrun the limit, or else outlive the call."""
    sizes = [variable.domain.size for variable in job.model.variables]
    size = job.model._terms + sum(min(each, len(sizes)) for each in sizes)
    if size <= _MOST_THAT_STOPS_AT_ONCE and max(sizes, default=0) <= _WIDEST_THAT_STOPS_AT_ONCE:
        return False
    from ...runtime import processes, supervisor  # Late: slow to import.

    # A fresh interpreter takes a second to start, which is too much to pay for Ctrl-C alone.
    is_worth_it = job.clock.deadline < math.inf or processes.can_fork()
    return is_worth_it and not supervisor.is_held_to_its_limit.get()

"""Generate and test: too simple to be wrong."""

from __future__ import annotations

from collections.abc import Iterator

from ..core.evaluator import Program
from ..core.model import Model
from ..runtime.garbage import collector_paused
from .protocol import Backend, Job, Values

MAX_UNASKED_CANDIDATES = 1_000_000


class Exhaustive(Backend):
    """`exhaustive`: it tests every combination of values.

    It declines nothing, but with over 1,000,000 combinations it runs only if you name it.
    """

    name = "exhaustive"
    uses_meanings_only = True
    summary = "Tries every assignment"

    def abstains(self, model: Model) -> str | None:
        candidates = 1
        for variable in model.variables:
            candidates *= variable.domain.size
            if candidates > MAX_UNASKED_CANDIDATES:
                return f"over {MAX_UNASKED_CANDIDATES:,} candidates: it runs only when named"
        return None

    def solutions(self, job: Job) -> Iterator[Values]:
        with collector_paused():
            holds = Program(job.model.conditions, job.model.variables, job.clock).holds
        job.translated()
        for tried, values in enumerate(_assignments(job.model), 1):
            job.stats["candidates"] = tried
            job.clock.tick(None if tried & 4095 else f"{tried:,} candidates")
            if holds(values):
                yield tuple(values)

    def improve(self, job: Job) -> Iterator[Values]:
        assert job.model.cost is not None
        measure, best = Program([job.model.cost], job.model.variables), None
        for values in self.solutions(job):
            cost = measure.evaluate(values)[0]
            if cost is not None and (best is None or cost < best):
                best = cost
                yield values


def _assignments(model: Model) -> Iterator[list[int]]:
    """An odometer. `itertools.product` would first copy every domain, however wide."""
    domains = [variable.domain for variable in model.variables]
    wheels = [iter(domain) for domain in domains]
    values = [next(wheel) for wheel in wheels]
    while True:
        yield values
        for place in reversed(range(len(wheels))):
            if (value := next(wheels[place], None)) is not None:
                values[place] = value
                break
            wheels[place] = iter(domains[place])
            values[place] = next(wheels[place])
        else:
            return

"""A CNF encoding, solved through python-sat."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing
from functools import cache
from typing import Any

from ..core.events import Statistic
from ..formats.cnf.encoding import Encoding
from .protocol import Assumptions, Backend, Job, Oracle, Values, descend, version_of

_PROPAGATIONS_IN_A_SLICE = 300_000


class Sat(Backend):
    name = "sat"
    summary = "A CNF encoding, solved by python-sat"
    requires = "pysat", "python-sat: install unriddle with its [sat] extra"
    projects = True

    def version(self) -> str:
        return version_of("python-sat")

    def solutions(self, job: Job) -> Iterator[Values]:
        shown = range(len(job.model.variables)) if job.over is None else job.over
        with closing(_Session(job)) as session:
            while (values := session.solve([])) is not None:
                yield values
                if not shown:
                    return
                session.add([-session.integers[index].equals(values[index]) for index in shown])

    def improve(self, job: Job) -> Iterator[Values]:
        with closing(_Session(job)) as session:
            if (cost := session.encoding.cost) is not None:
                yield from descend(job, lambda most: session.solve([cost.at_most(most)]))

    def incremental(self, job: Job) -> Oracle:
        session = _Session(job)

        def ask(assumed: Assumptions) -> Values | None:
            literals = [session.integers[index].equals(value) for index, value in assumed]
            if (values := session.solve(literals)) is None:
                core = set(session.solver.get_core() or ())
                job.stats["core"] = [
                    a for a, literal in zip(assumed, literals, strict=True) if literal in core
                ]
            return values

        return ask


@cache
def _minisat() -> Any:
    """Glucose looks at its budget only when it restarts, and overruns a time limit by seconds."""
    from pysat.solvers import Minisat22

    class Minisat(Minisat22):  # type: ignore[misc]
        def delete(self) -> None:
            try:
                super().delete()
            finally:  # Ctrl-C or a time limit would leave it to be freed again, which aborts.
                self.minisat = None

    return Minisat


class _Session:
    """Solves in short slices. `expect_interrupt` keeps python-sat from taking over Ctrl-C."""

    def __init__(self, job: Job) -> None:
        self.job, self.encoding = job, Encoding(job.model, job.clock)
        self.integers = self.encoding.integers[: len(job.model.variables)]
        self.solver = _minisat()()
        self._send()
        job.translated()

    def add(self, clause: list[int]) -> None:
        self.encoding.gates.clause(*clause)

    def solve(self, assumptions: list[int]) -> Values | None:
        self._send()
        satisfiable = None
        while satisfiable is None:  # None is never "no": the slice has only run out.
            self.job.clock.tick()
            self.solver.prop_budget(
                max(_PROPAGATIONS_IN_A_SLICE, 2 * self.encoding.gates.variables)
            )
            satisfiable = self.solver.solve_limited(assumptions, expect_interrupt=True)
        self.job.report(Statistic("nodes", self.solver.accum_stats()["decisions"]))
        if not satisfiable:
            return None
        model = self.solver.get_model()

        def is_true(literal: int) -> bool:
            # A variable that is in no clause may be missing from the model.
            return (abs(literal) <= len(model) and model[abs(literal) - 1] > 0) == (literal > 0)

        return [integer.read(is_true) for integer in self.integers]

    def close(self) -> None:
        self.solver.delete()

    def _send(self) -> None:
        gates = self.encoding.gates
        for clause in self.job.clock.ticking(gates.clauses):
            self.solver.add_clause(clause)
        gates.clauses.clear()

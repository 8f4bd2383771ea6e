"""A CNF encoding, solved through python-sat."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from importlib import metadata
from typing import Any

from ..core.errors import LimitReached, ModelError, suggestion
from ..formats.cnf.encoding import Encoding
from .protocol import Backend, Job, Oracle, Values, descend

# Those that can be interrupted, and take new clauses between calls.
ENGINES = "glucose42", "glucose4", "glucose3", "maplechrono", "maplecm", "maplesat", "minisat22"
_POLL_SECONDS = 0.05


class Sat(Backend):
    name = "sat"
    summary = "A CNF encoding, solved by python-sat"
    requires = "pysat", "python-sat: install unriddle with its [sat] extra"
    projects = True
    defaults = {"engine": "glucose4"}  # noqa: RUF012

    def check_options(self, options: Mapping[str, Any]) -> None:
        super().check_options(options)
        if (engine := options.get("engine", ENGINES[0])) not in ENGINES:
            raise ModelError(f"sat has no engine {engine!r}. {suggestion(engine, ENGINES)}")

    def version(self) -> str:
        return f"python-sat {metadata.version('python-sat')}"

    def solutions(self, job: Job) -> Iterator[Values]:
        shown = range(len(job.model.variables)) if job.over is None else job.over
        with closing(_Session(job, self.option("engine"))) as session:
            while (values := session.solve([])) is not None:
                yield values
                if not shown:
                    return
                session.add([-session.integers[index].equals(values[index]) for index in shown])

    def improve(self, job: Job) -> Iterator[Values]:
        with closing(_Session(job, self.option("engine"))) as session:
            if (cost := session.encoding.cost) is not None:
                yield from descend(job.model, lambda most: session.solve([cost.at_most(most)]))

    def incremental(self, job: Job) -> Oracle:
        session = _Session(job, self.option("engine"))
        return lambda assumed: session.solve(
            [session.integers[i].equals(value) for i, value in assumed]
        )


class _Session:
    """Solves in a thread: in the main one, python-sat mishandles Ctrl-C."""

    def __init__(self, job: Job, engine: str) -> None:
        from pysat.solvers import Solver  # noqa: PLC0415

        self.job, self.encoding = job, Encoding(job.model, job.clock)
        self.integers = self.encoding.integers[: len(job.model.variables)]
        self.solver, self.thread = Solver(name=engine), ThreadPoolExecutor(1)
        self._send()
        job.translated()

    def add(self, clause: list[int]) -> None:
        self.encoding.gates.clause(*clause)

    def solve(self, assumptions: list[int]) -> Values | None:
        self._send()
        self.solver.clear_interrupt()
        run = self.thread.submit(self.solver.solve_limited, assumptions, expect_interrupt=True)
        try:
            while not wait([run], _POLL_SECONDS).done:
                self.job.clock.tick()
        finally:
            while not run.done():
                self.solver.interrupt()
                wait([run], 0.005)
        self.job.stats["nodes"] = self.solver.accum_stats()["decisions"]
        if run.result() is None:
            raise LimitReached
        if not run.result():
            return None
        model = self.solver.get_model()

        def is_true(literal: int) -> bool:
            # A variable that is in no clause may be missing from the model.
            return (abs(literal) <= len(model) and model[abs(literal) - 1] > 0) == (literal > 0)

        return [integer.read(is_true) for integer in self.integers]

    def close(self) -> None:
        self.thread.shutdown()
        self.solver.delete()

    def _send(self) -> None:
        gates = self.encoding.gates
        for clause in self.job.clock.ticking(gates.clauses):
            self.solver.add_clause(clause)
        gates.clauses.clear()

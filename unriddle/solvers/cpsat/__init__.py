"""OR-Tools CP-SAT."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from ...core.errors import ModelError
from ..protocol import Backend, Job, Oracle, Values, version_of

# These would make CP-SAT lose or repeat solutions, stop early, or swallow Ctrl-C.
_RESERVED = frozenset({
    "num_workers", "num_search_workers", "enumerate_all_solutions", "catch_sigint_signal",
    "keep_all_feasible_solutions_in_presolve", "absolute_gap_limit", "relative_gap_limit",
})  # fmt: skip


class CpSat(Backend):
    name = "cpsat"
    summary = "OR-Tools CP-SAT"
    requires = "ortools", "the ortools package"
    projects = True
    suits_large_models = True

    def check_options(self, options: Mapping[str, Any]) -> None:
        if reserved := _RESERVED & set(options):
            raise ModelError(f"cpsat sets {min(reserved)} itself, to keep its answers right")
        if options:
            from .running import configured

            configured(options)

    def version(self) -> str:
        return version_of("ortools")

    def solve(self, job: Job) -> Values | None:
        return self._session(job).first()  # type: ignore[no-any-return]

    def solutions(self, job: Job) -> Iterator[Values]:
        session = self._session(job)
        yield from session.every() if job.over is None else session.projected(job.over)

    def improve(self, job: Job) -> Iterator[Values]:
        yield from self._session(job).improving()

    def incremental(self, job: Job) -> Oracle:
        return self._session(job).assuming  # type: ignore[no-any-return]

    def _session(self, job: Job) -> Any:
        try:
            from .running import Session  # Late: importing ortools takes half a second.
        except ImportError as error:  # Its native modules report Ctrl-C as one.
            if isinstance(error.__cause__, KeyboardInterrupt):
                raise error.__cause__ from None
            raise
        return Session(job, self.options)

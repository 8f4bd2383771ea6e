"""The verb `solve`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from ...core.model import Model
from ...runtime.clock import Clock
from ...runtime.errors import LimitReached
from ...search.standing import standing_in_words
from ...search.verified import VerifiedSearch
from ...tasks.solutions import listed, summary_of
from ...tasks.solve import broken_by, solved
from ..instances import Instance
from ..output import duration, plural
from ..running import Exit, Verb
from ..solutions import EXIT_CODES, SolutionStream, candidates_tried

_NO_ANSWER: dict[str, Any] = {
    "status": "stopped", "objective": None, "objectives": [], "bound": None, "broken": [],
}  # fmt: skip


@dataclass(kw_only=True)
class Solve(Verb):
    shares_batches = True
    unanswered: ClassVar = {**_NO_ANSWER, "solutions": [], "solver": None}

    every: bool = False
    limit: int | None = None
    over: list[str] | None = None
    up_to_symmetry: bool = False

    def splits_an_instance(self) -> bool:
        return bool(self.every or self.limit)

    def may_use_threads(self) -> bool:
        return self.solver.partition(":")[0] in ("auto", "cpsat") and not self.prove

    def idle_options(self, first: Instance) -> Iterator[tuple[str, str]]:
        yield from super().idle_options(first)
        if self.over and not (self.every or self.limit):
            yield "--over", "it tells solutions apart, so add --all or --limit"
        if self.up_to_symmetry and not (self.every or self.limit):
            yield "--up-to-symmetry", "it tells solutions apart, so add --all or --limit"

    def answer(self, instance: Instance, model: Model, clock: Clock) -> Exit:
        search = self.search(model, clock, self.over)
        record = _NO_ANSWER.copy()
        stream = SolutionStream(self, instance)
        try:
            (self._several if self.every or self.limit else self._one)(search, stream, record)
            record["solver"] = search.solver
            finished = record["status"] != "stopped" and search.backend.complete
            if finished and (summary := summary_of(self.search(model, clock))) is not None:
                record["summary"] = summary
        except LimitReached as stop:
            record |= {"status": "stopped", "reason": str(stop)}
        except BaseException:
            if stream.count and self.json:  # Leave no line half written.
                stream.close(record | {"status": "stopped", "solver": search.solver})
            raise
        record.setdefault("solver", search.solver)
        record["seconds"] = clock.elapsed
        status, listed_all = (
            record["status"],
            self.splits_an_instance() and stream.count != self.limit,
        )
        record |= candidates_tried(search)
        record |= self.proved(status != "stopped" and (status != "solved" or listed_all))
        stream.close(record)
        if not self.json:
            self._conclude(record, stream.count)
        if record["status"] == "stopped":
            self.stopped(instance, record["reason"])
        return EXIT_CODES.get(record["status"], Exit.ANSWERED)

    def _one(self, search: VerifiedSearch, stream: SolutionStream, record: dict[str, Any]) -> None:
        result = solved(search)
        if result.solution is not None:
            stream.add(result.solution)
        record |= {key: getattr(result, key) for key in _NO_ANSWER}
        record |= {"reason": result.reason} if result.reason else {}

    def _several(
        self, search: VerifiedSearch, stream: SolutionStream, record: dict[str, Any]
    ) -> None:
        """Several solutions may break different preferences, so `broken` is that of the first."""
        model = search.model
        try:
            for solution in listed(search, self.limit, self.up_to_symmetry):
                if not stream.count and model.objective is not None:
                    objectives = solution[model.objectives]
                    record |= {"objective": objectives[0], "objectives": objectives}
                    record["broken"] = broken_by(model, solution.assignment)
                stream.add(solution)
        except LimitReached:
            record["bound"] = search.bound
            raise
        finally:
            record["bound"] = record["objective"] if stream.count else record["bound"]
        found = "solved" if model.objective is None else "optimal"
        record["status"] = found if stream.count else "unsatisfiable"

    def _conclude(self, record: dict[str, Any], count: int) -> None:
        status, objectives = record["status"], record["objectives"]
        parts = ["no solution" if status == "unsatisfiable" else status]
        if status == "optimal":
            parts.append(f"objective {' then '.join(map(str, objectives))}")
        elif standing := standing_in_words(objectives, record["bound"]):
            parts.append(standing)
        if count and (self.every or self.limit):
            partial = status == "stopped" or count == self.limit
            parts.append(f"{'the first ' * partial}{plural(count, 'solution')}")
            parts[-1] += " up to symmetry" * self.up_to_symmetry
        if record.get("proved"):
            parts.append("by a verified proof")
        if "candidates" in record:
            parts.append(f"{plural(record['candidates'], 'candidate')} tried")
        if record["broken"]:
            whose = " by the first" * (count > 1)
            self.out.say("\n  ".join([f"preferences given up{whose}:", *record["broken"]]) + "\n")
        for line in _outline(record.get("summary", {})):
            self.out.say(line)
        self.out.say(f"{', '.join(parts)} ({record['solver']}, {duration(record['seconds'])})")


def _outline(summary: Any) -> list[str]:
    """A puzzle's report as indented text."""
    if not isinstance(summary, Mapping):
        return [str(summary)]
    lines = []
    for key, value in summary.items():
        name = str(key).replace("_", " ")
        if isinstance(value, list) and value and isinstance(value[0], Mapping):
            lines += [f"{name}:", *("  " + ", ".join(_outline(item)) for item in value)]
        elif isinstance(value, Mapping):
            lines += [f"{name}:", *("  " + line for line in _outline(value))]
        else:
            lines.append(f"{name}: {value}")
    return lines

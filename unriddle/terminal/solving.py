"""The verbs `solve`, `count` and `sample`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from ..core.clock import Clock
from ..core.errors import LimitReached
from ..core.model import Model
from ..core.numbers import in_full
from ..tasks.asking import listed, solved, summary_of
from ..tasks.inquiry import Inquiry
from ..tasks.sampling import sampled
from .instances import Instance
from .output import as_json, duration, plural
from .running import Exit, Verb

_CODES = {"unsatisfiable": Exit.NO, "stopped": Exit.STOPPED}


@dataclass(kw_only=True)
class Solve(Verb):
    shares_batches = True
    unanswered: ClassVar = {"status": "stopped", "solutions": [], "objective": None, "solver": None}

    every: bool = False
    limit: int | None = None
    over: list[str] | None = None

    def splits_an_instance(self) -> bool:
        return bool(self.every or self.limit)

    def may_use_threads(self) -> bool:
        return self.solver.partition(":")[0] in ("auto", "cpsat")

    def idle_options(self, first: Instance) -> Iterator[tuple[str, str]]:
        yield from super().idle_options(first)
        if self.over and not (self.every or self.limit):
            yield "--over", "it tells solutions apart, so add --all or --limit"

    def answer(self, instance: Instance, model: Model, clock: Clock) -> Exit:
        inquiry = self.inquiry(model, clock, self.over)
        record: dict[str, Any] = {"status": "stopped", "objective": None}
        stream = _SolutionStream(self, instance)
        try:
            (self._several if self.every or self.limit else self._one)(inquiry, stream, record)
            record["solver"] = inquiry.solver
            finished = record["status"] != "stopped" and inquiry.backend.complete
            if finished and (summary := summary_of(self.inquiry(model, clock))) is not None:
                record["summary"] = summary
        except LimitReached as stop:
            record |= {"status": "stopped", "reason": str(stop)}
        except BaseException:
            if stream.count and self.json:  # Leave no line half written.
                stream.close(record | {"status": "stopped", "solver": inquiry.solver})
            raise
        record.setdefault("solver", inquiry.solver)
        record["seconds"] = clock.elapsed
        record |= _candidates(inquiry)
        stream.close(record)
        if not self.json:
            self._conclude(record, stream.count)
        if record["status"] == "stopped":
            self.stopped(instance, record["reason"])
        return _CODES.get(record["status"], Exit.ANSWERED)

    def _one(self, inquiry: Inquiry, stream: _SolutionStream, record: dict[str, Any]) -> None:
        result = solved(inquiry)
        if result.solution is not None:
            stream.add(result.solution)
        record |= {"status": result.status, "objective": result.objective}
        record |= {"reason": result.reason} if result.reason else {}

    def _several(self, inquiry: Inquiry, stream: _SolutionStream, record: dict[str, Any]) -> None:
        objective = inquiry.model.objective
        for solution in listed(inquiry, self.limit):
            stream.add(solution)
            record["objective"] = None if objective is None else solution[objective]
        found = "solved" if objective is None else "optimal"
        record["status"] = found if stream.count else "unsatisfiable"

    def _conclude(self, record: dict[str, Any], count: int) -> None:
        status, objective = record["status"], record["objective"]
        parts = ["no solution" if status == "unsatisfiable" else status]
        if objective is not None:
            parts.append(f"{'objective' if status == 'optimal' else 'best so far'} {objective}")
        if count and (self.every or self.limit):
            partial = status == "stopped" or count == self.limit
            parts.append(f"{'the first ' * partial}{plural(count, 'solution')}")
        if "candidates" in record:
            parts.append(f"{plural(record['candidates'], 'candidate')} tried")
        for line in _outline(record.get("summary", {})):
            self.out.say(line)
        self.out.say(f"{', '.join(parts)} ({record['solver']}, {duration(record['seconds'])})")


class _SolutionStream:
    """Prints solutions as they come, so that a million of them take no more memory than one."""

    def __init__(self, verb: Verb, instance: Instance) -> None:
        self.verb, self.instance, self.count = verb, instance, 0
        if not verb.json:
            verb.heading(instance)

    def add(self, solution: Any) -> None:
        self.verb.show(solution)
        if self.verb.json:
            self.verb.out.write((", " if self.count else '{"solutions": [') + as_json(solution))
        self.count += 1

    def close(self, record: dict[str, Any]) -> None:
        if self.verb.json:
            tags = {"instance": self.instance.tags} if self.instance.tags else {}
            opening = "" if self.count else '{"solutions": ['
            self.verb.out.write(f"{opening}], {as_json(record | tags)[1:]}\n")


def _candidates(inquiry: Inquiry) -> dict[str, int]:
    """How many assignments a brute-force back end has tried."""
    return {key: value for key, value in inquiry.job.stats.items() if key == "candidates"}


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


@dataclass(kw_only=True)
class Count(Verb):
    shares_batches = True
    unanswered: ClassVar = {"status": "stopped", "count": None, "solver": None}

    over: list[str] | None = None
    columns: list[int] | None = None
    total: int | None = 0

    def splits_an_instance(self) -> bool:
        return True

    def answer(self, instance: Instance, model: Model, clock: Clock) -> Exit:
        inquiry = self.inquiry(model, clock, self.over)
        try:
            count = inquiry.count()
        except LimitReached as stop:
            reason = (
                f"{stop}, with at least {plural(stop.found, 'solution')}"
                if stop.found
                else str(stop)
            )
            self._print(instance, inquiry, None, {"status": "stopped", "reason": reason})
            return self.stopped(instance, reason)
        self.total = None if self.total is None else self.total + count
        self._print(instance, inquiry, in_full(count), {"status": "complete"})
        if not self.json and (tried := _candidates(inquiry)):
            self.out.note(f"{plural(tried['candidates'], 'candidate')} tried")
        return Exit.ANSWERED

    def attempt(self, instance: Instance) -> Exit:
        if (code := super().attempt(instance)) != Exit.ANSWERED:
            self.total = None
        return code

    def begin(self, first: Instance) -> None:
        """A sweep's table is printed row by row, since a later row may take hours."""
        if not self.json and set(first.tags) - {"instance"}:
            self.columns = [max(len(name), 5) for name in first.tags]
            self._row([*first.tags, "count"])

    def merge(self, done: Count) -> None:
        self.total = None if self.total is None or done.total is None else self.total + done.total

    def finish(self) -> Exit:
        if self.columns and self.total is not None:
            self._row(["total", *[""] * (len(self.columns) - 1), in_full(self.total)])
        return Exit.ANSWERED

    def _print(
        self, instance: Instance, inquiry: Inquiry, count: str | None, more: dict[str, Any]
    ) -> None:
        if self.json:
            timing = {"solver": inquiry.solver, "seconds": inquiry.clock.elapsed}
            self.record(instance, more | {"count": count} | timing | _candidates(inquiry))
        elif self.columns:
            self._row([*map(str, instance.tags.values()), count or "stopped"])
        elif count or not instance.alone:
            self.out.say(count or "stopped")

    def _row(self, cells: list[str]) -> None:
        widths = [*(self.columns or []), 0]
        self.out.say(
            "  ".join(cell.rjust(width) for cell, width in zip(cells, widths, strict=True))
        )


@dataclass(kw_only=True)
class Sample(Verb):
    shares_batches = True
    unanswered: ClassVar = {"status": "stopped", "solutions": [], "solver": None}

    k: int = 1

    def answer(self, instance: Instance, model: Model, clock: Clock) -> Exit:
        inquiry = self.inquiry(model, clock)
        drawn = sampled(inquiry, self.k, self.seed)
        stream = _SolutionStream(self, instance)
        for solution in drawn:
            stream.add(solution)
        status = "solved" if drawn or not self.k else "unsatisfiable"
        stream.close({"status": status, "solver": inquiry.solver, "seconds": clock.elapsed})
        if status == "unsatisfiable" and not self.json:
            self.out.say("no solution")
        return _CODES.get(status, Exit.ANSWERED)

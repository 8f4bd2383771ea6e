"""The verb `count`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, ClassVar

from ...core.clock import Clock
from ...core.errors import LimitReached
from ...core.model import Model
from ...core.numbers import in_full
from ...solvers.verification.search import VerifiedSearch
from ..instances import Instance
from ..output import plural
from ..running import Exit, Verb
from ..solutions import candidates_tried


@dataclass(kw_only=True)
class Count(Verb):
    shares_batches = True
    unanswered: ClassVar = {"status": "stopped", "count": None, "solver": None}

    over: list[str] | None = None
    columns: dict[str, int] | None = None
    total: int | None = 0

    def splits_an_instance(self) -> bool:
        return True

    def answer(self, instance: Instance, model: Model, clock: Clock) -> Exit:
        search = self.search(model, clock, self.over)
        try:
            count = search.count()
        except LimitReached as stop:
            reason = (
                f"{stop}, with at least {plural(stop.found, 'solution')}"
                if stop.found
                else str(stop)
            )
            self._print(instance, search, None, {"status": "stopped", "reason": reason})
            return self.stopped(instance, reason)
        self.total = None if self.total is None else self.total + count
        self._print(instance, search, in_full(count), {"status": "complete"})
        if not self.json and (tried := candidates_tried(search)):
            self.out.note(f"{plural(tried['candidates'], 'candidate')} tried")
        return Exit.ANSWERED

    def attempt(self, instance: Instance) -> Exit:
        if (code := super().attempt(instance)) != Exit.ANSWERED:
            self.total = None
        return code

    def failed(self, instance: Instance, error: Exception) -> Exit:
        self.total = None
        return super().failed(instance, error)

    def begin(self, first: Instance) -> None:
        """A sweep's table is printed row by row, since a later row may take hours."""
        if not self.json and set(first.tags) - {"instance"}:
            self.columns = {x: max(len(x), len(str(tag)), 5) for x, tag in first.tags.items()}
            self._row([*first.tags, "count"])

    def merge(self, done: Count) -> None:
        self.total = None if self.total is None or done.total is None else self.total + done.total

    def finish(self) -> Exit:
        if self.columns and self.total is not None:
            self._row(["total", *[""] * (len(self.columns) - 1), in_full(self.total)])
        return Exit.ANSWERED

    def _print(
        self, instance: Instance, search: VerifiedSearch, count: str | None, more: dict[str, Any]
    ) -> None:
        if self.json:
            timing = {"solver": search.solver, "seconds": search.clock.elapsed}
            self.record(instance, more | {"count": count} | timing | candidates_tried(search))
        elif self.columns:
            self._row([*(str(instance.tags.get(x, "")) for x in self.columns), count or "stopped"])
        elif count or not instance.alone:
            self.out.say(count or "stopped")

    def _row(self, cells: list[str]) -> None:
        widths = [*(self.columns or {}).values(), 0]
        self.out.say(
            "  ".join(cell.rjust(width) for cell, width in zip(cells, widths, strict=True))
        )

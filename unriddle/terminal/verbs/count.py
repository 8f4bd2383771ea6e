"""The verb `count`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, ClassVar

from ...core.model import Model
from ...core.numbers import in_full
from ...crosscheck.questions import check_one_question
from ...pictures import Picture
from ...runtime.clock import Clock
from ...runtime.errors import LimitReached, ModelError
from ...search.verified import VerifiedSearch
from ...tasks.count import counted
from ...tasks.distribution import distribution_of
from ...tasks.marginals import Marginals
from ..instances import Instance
from ..output import plural
from ..running import Exit, Verb
from ..solutions import candidates_tried
from ..tallies import for_json, term_named


@dataclass(kw_only=True)
class Count(Verb):
    shares_batches = True
    unanswered: ClassVar = {"status": "stopped", "count": None, "solver": None}

    over: list[str] | None = None
    by: str | None = None
    marginals: bool = False
    up_to_symmetry: bool = False
    columns: dict[str, int] | None = None
    total: int | None = 0

    def splits_an_instance(self) -> bool:
        return True

    def prepare(self) -> None:
        check_one_question(self.by is not None, self.marginals, self.up_to_symmetry)
        if self.svg and not self.tallies:
            raise ModelError("a plain count has no picture: add --by NAME or --marginals to --svg")
        super().prepare()

    @property
    def tallies(self) -> bool:
        return self.by is not None or self.marginals

    def answer(self, instance: Instance, model: Model, clock: Clock) -> Exit:
        search = self.search(model, clock, self.over)
        try:
            count, keys, picture = self._count(search)
        except LimitReached as stop:
            reason = (
                f"{stop}, with at least {plural(stop.found, 'solution')}"
                if stop.found
                else str(stop)
            )
            self._print(instance, search, None, {"status": "stopped", "reason": reason})
            return self.stopped(instance, reason)
        self.total = None if self.total is None else self.total + count
        self._print(instance, search, in_full(count), {"status": "complete"} | keys)
        if picture is not None and count:
            if not self.json:
                self.out.say("\n" + (f"{self.by}:\n" if self.by else "") + picture.text())
            self.save(picture)
        if not self.json and (tried := candidates_tried(search)):
            self.out.note(f"{plural(tried['candidates'], 'candidate')} tried")
        return Exit.ANSWERED

    def _count(self, search: VerifiedSearch) -> tuple[int, dict[str, Any], Picture | None]:
        """With it come any more keys for JSON, and any picture that will be needed."""
        found: Any
        if self.by is not None:
            found = distribution_of(search, term_named(self.by, search.model))
            count, keys = sum(found.values()), {"distribution": for_json(found)}
        elif self.marginals:
            found = Marginals(search)
            count, keys = found.total, {"marginals": {x: for_json(found[x]) for x in found}}
        else:
            return counted(search, self.up_to_symmetry), {}, None
        return count, keys, found.picture() if self.svg or not self.json else None

    def attempt(self, instance: Instance) -> Exit:
        if (code := super().attempt(instance)) != Exit.ANSWERED:
            self.total = None
        return code

    def failed(self, instance: Instance, error: Exception) -> Exit:
        self.total = None
        return super().failed(instance, error)

    def begin(self, first: Instance) -> None:
        """A sweep's table is printed row by row, since a later row may take hours."""
        if not self.json and not self.tallies and set(first.tags) - {"instance"}:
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
            if self.tallies:
                self.heading(instance)
            self.out.say(count or "stopped")

    def _row(self, cells: list[str]) -> None:
        widths = [*(self.columns or {}).values(), 0]
        self.out.say(
            "  ".join(cell.rjust(width) for cell, width in zip(cells, widths, strict=True))
        )

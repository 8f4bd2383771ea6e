"""The verb `unique`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

from ...core.model import Model
from ...core.structure import Structure
from ...runtime.clock import Clock
from ...tasks.unique import parts_of, uniqueness
from ..instances import Instance
from ..running import Exit, Verb

_MOST_DIFFERENCES_SHOWN = 40


@dataclass(kw_only=True)
class Unique(Verb):
    shares_batches = True
    unanswered: ClassVar = {"status": "stopped", "solutions": []}

    over: list[str] | None = None

    def splits_an_instance(self) -> bool:
        return self.solver != "auto" or self.prove  # `auto` makes two searches, and lists nothing.

    def may_use_threads(self) -> bool:
        return not self.prove

    def answer(self, instance: Instance, model: Model, clock: Clock) -> Exit:
        result = uniqueness(self.search(model, clock, self.over))
        if not self.json:
            self.heading(instance)
        for solution in result.solutions:
            self.show(solution)
        if self.json:
            self.record(instance, vars(result) | self.proved(result.status in ("unique", "none")))
        elif result.status == "multiple":
            self.out.say("multiple solutions: these two differ in")
            differences, parts = list(result.differences.items()), parts_of(model)
            for name, values in differences[:_MOST_DIFFERENCES_SHOWN]:
                text = part.text if isinstance(part := parts[name], Structure) else str
                self.out.say(f"  {name}: {' or '.join(map(text, values))}")
            if rest := differences[_MOST_DIFFERENCES_SHOWN:]:
                self.out.say(f"  and {len(rest)} more")
        elif result.status != "stopped":
            answer = "unique" if result.status == "unique" else "no solution"
            self.out.say(answer + ", by a verified proof" * self.prove)
        if result.status == "stopped":
            return self.stopped(instance, result.reason)
        return Exit.ANSWERED if result.status == "unique" else Exit.NO

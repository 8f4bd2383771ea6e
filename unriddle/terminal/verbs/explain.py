"""The verb `explain`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from ...core.model import Model
from ...runtime.clock import Clock
from ...tasks.explain import MAX_LARGER_REPAIRS, Explanation, explain
from ..instances import Instance
from ..running import Exit, Verb, names_in

_TEXTS_SHOWN = 3


@dataclass(kw_only=True)
class Explain(Verb):
    shares_batches = True
    unanswered: ClassVar = {"status": "stopped", "conflict": [], "repairs": []}

    over: list[str] | None = None

    def idle_options(self, first: Instance) -> Iterator[tuple[str, str]]:
        yield from super().idle_options(first)
        if self.seed is not None:
            yield "--seed", "explain makes no random choices"

    def answer(self, instance: Instance, model: Model, clock: Clock) -> Exit:
        result = explain(
            model, over=names_in(self.over), solver=self.solver, time_limit=self.left(clock)
        )
        if self.json:
            self.record(instance, vars(result))
        else:
            self.heading(instance)
            self._print(result)
        return (
            self.stopped(instance, result.reason) if result.status == "stopped" else Exit.ANSWERED
        )

    def _print(self, result: Explanation) -> None:
        size = len(result.repairs[0]) if result.repairs else 0
        some = " (there may be more)" * (
            result.status == "stopped" or (size > 1 and len(result.repairs) == MAX_LARGER_REPAIRS)
        )
        if result.repairs or result.conflict or result.rules:
            self.out.say("no solution")
        lines = [
            f"{line}: {'; '.join(texts[:_TEXTS_SHOWN])}{'; ...' * (len(texts) > _TEXTS_SHOWN)}"
            for line, texts in result.texts.items()
        ]
        self._section("The rules alone conflict, at", lines)
        what = "any one of these clues" if size == 1 else f"the {size} clues on any one line"
        self._section(f"To repair it, drop {what}{some}", [" and ".join(r) for r in result.repairs])
        self._section(
            "These clues conflict, and would not without any one of them", result.conflict
        )
        if result.status == "multiple":
            self.out.say("no conflict: several assignments meet all of the clues")
        if result.status == "unique":
            self.out.say("one solution" + ", and every clue is needed" * (not result.redundant))
            self._section("Each of these clues can go, if the others stay", result.redundant)
            if result.redundant:
                self._section(
                    "These are enough, and none of them can go", result.sufficient or ["(no clues)"]
                )

    def _section(self, title: str, lines: list[str]) -> None:
        if lines:
            self.out.say(f"\n{title}:\n" + "\n".join(f"  {line}" for line in lines))

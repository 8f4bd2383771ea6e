"""The verbs `hint`, `steps` and `grade`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, ClassVar

from ...core.model import Model
from ...formats.entries import BadEntry
from ...puzzles.facts import Reason, Step
from ...runtime.clock import Clock
from ...runtime.errors import ModelError, UnriddleError, warn
from ...runtime.files import open_text, write_whole
from ...tasks.grade import grade
from ...tasks.hint import hint
from ...tasks.steps import steps
from ..instances import Instance
from ..running import Exit, Verb, names_in


@dataclass(kw_only=True)
class Reasoning(Verb):
    over: list[str] | None = None

    def options(self, clock: Clock) -> dict[str, Any]:
        return {"over": names_in(self.over), "solver": self.solver, "time_limit": self.left(clock)}

    def conclude(self, instance: Instance, result: Any, record: dict[str, Any], text: str) -> Exit:
        if self.json:
            rest = {"reason": result.reason, "seconds": result.seconds}
            self.record(instance, {"status": result.status} | record | rest)
        elif text:
            self.heading(instance)
            self.out.say(text)
        if result.status == "stopped":
            return self.stopped(instance, result.reason)
        return Exit.NO if result.status in ("none", "multiple", "wrong") else Exit.ANSWERED


@dataclass(kw_only=True)
class Hint(Reasoning):
    unanswered: ClassVar = {"status": "stopped", "deduced": [], "because": []}

    known: str | None = None
    entries: str | None = None

    def prepare(self) -> None:
        if self.known == "-" and "-" in self.inputs:
            raise UnriddleError(
                "-f and --known cannot both read standard input: save one as a file"
            )
        if self.known is not None:
            with open_text(self.known) as file:
                self.entries = file.read()

    def begin(self, first: Instance) -> None:
        if self.known is not None and not first.alone:
            raise UnriddleError("--known is for one puzzle, and not a sweep or a batch")

    def answer(self, instance: Instance, model: Model, clock: Clock) -> Exit:
        try:
            result = hint(model, self.entries, **self.options(clock))
        except BadEntry as error:
            raise ModelError(
                f"{'standard input' if self.known == '-' else self.known}: {error}"
            ) from None
        record = {"deduced": result.deduced, **_reasons(result.because), "wrong": result.wrong}
        record["earlier"] = [*map(_record_of, result.earlier)]
        return self.conclude(
            instance, result, record, "" if result.status == "stopped" else str(result)
        )


@dataclass(kw_only=True)
class Steps(Reasoning):
    unanswered: ClassVar = {"status": "stopped", "steps": []}

    html: str | None = None

    def outputs(self) -> list[str | None]:
        return [self.html]

    def begin(self, first: Instance) -> None:
        if self.html and not first.alone:
            raise UnriddleError("--html is for one puzzle, and not a sweep or a batch")

    def answer(self, instance: Instance, model: Model, clock: Clock) -> Exit:
        result = steps(model, **self.options(clock))
        if self.html and result:
            write_whole(self.html, result.html())
        elif self.html:
            warn(f"the steps do not reach a solution, so {self.html} was not written")
        lines = [step.numbered() for step in result]
        if not lines and result.status != "stopped":
            lines = [result.reason or "the clues leave nothing to fill in"]
        record = {"steps": [*map(_record_of, result)], "solution": result.solution}
        return self.conclude(instance, result, record, "\n".join(lines))


@dataclass(kw_only=True)
class Grade(Reasoning):
    shares_batches = True
    unanswered: ClassVar = {"status": "stopped", "score": None, "level": None}

    def heading(self, instance: Instance) -> None:
        self.out.write(f"{instance.label}: " if instance.label else "")

    def answer(self, instance: Instance, model: Model, clock: Clock) -> Exit:
        result = grade(model, **self.options(clock))
        text = f"{result.level}, with a score of {result.score:.2f}" if result else result.reason
        record = {"score": result.score, "level": result.level}
        return self.conclude(
            instance, result, record, "" if result.status == "stopped" else str(text)
        )


def _record_of(step: Step) -> dict[str, Any]:
    return {
        "step": step.number,
        "deduced": step.deduced,
        **_reasons(step.because),
        "cost": step.cost,
    }


def _reasons(because: list[Reason]) -> dict[str, Any]:
    """All of them as text, and then by kind."""
    return {
        "because": because,
        "rules": [reason for reason in because if reason.kind == "rule"],
        "clues": [reason for reason in because if reason.kind == "clue"],
        "after": sorted({reason.step for reason in because if reason.step}),
    }

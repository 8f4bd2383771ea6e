"""The verbs `prove` and `verify`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from ...core.model import Model
from ...runtime.clock import Clock
from ...runtime.errors import ModelError
from ...tasks.prove import Proof, prove
from ...tasks.verify import Verification, verify
from ..instances import Instance
from ..output import decimal, duration, plural
from ..running import Exit, Verb, names_in

_MOST_NAMES_SHOWN = 8


@dataclass(kw_only=True)
class _OneProof(Verb):
    unanswered: ClassVar = {"status": "stopped", "claim": None, "count": None, "objective": None}

    over: list[str] | None = None

    def attempt_each(self, batch: Iterator[Instance]) -> Iterator[Exit]:
        if not (first := next(batch)).alone:
            raise ModelError(
                "a proof is for one instance: for several, use solve or unique with --prove"
            )
        yield from super().attempt_each(iter([first]))

    def report(self, instance: Instance, result: Any, text: str) -> None:
        if self.json:
            self.record(instance, vars(result) | {"count": decimal(result.count)})
        elif result.status != "stopped":
            self.out.say(f"{result.status}: {text} ({duration(result.seconds)})")


@dataclass(kw_only=True)
class Prove(_OneProof):
    output: str

    def outputs(self) -> list[str | None]:
        if self.output == "-":
            raise ModelError("a proof is written whole or not at all, so name a file: -o my.proof")
        return [self.output]

    def answer(self, instance: Instance, model: Model, clock: Clock) -> Exit:
        over, left = names_in(self.over), self.left(clock)
        result = prove(
            model, self.output, over=over, solver=self.solver, time_limit=left, seed=self.seed
        )
        self.report(instance, result, f"{_claim_in_words(result)}; the proof is in {self.output}")
        return Exit.ANSWERED if result else self.stopped(instance, result.reason)


@dataclass(kw_only=True)
class Verify(_OneProof):
    proof: str

    def answer(self, instance: Instance, model: Model, clock: Clock) -> Exit:
        if self.proof == "-":
            raise ModelError("name the proof's file, as in --proof my.proof or --proof /dev/stdin")
        result = verify(model, self.proof, over=names_in(self.over), time_limit=self.left(clock))
        parts = [_claim_in_words(result) + _projection(result.over)] if result else []
        self.report(instance, result, "; ".join(filter(None, [*parts, result.reason])))
        if result.status == "stopped":
            return self.stopped(instance, result.reason)
        return Exit.ANSWERED if result else Exit.WRONG


def _claim_in_words(result: Proof | Verification) -> str:
    if result.claim == "optimal":
        return f"the optimum is {' then '.join(map(str, result.objectives))}"
    if not result.count:
        return "there is no solution"
    return (
        f"there {'is' if result.count == 1 else 'are'} exactly {plural(result.count, 'solution')}"
    )


def _projection(names: list[str] | None) -> str:
    if names is None:
        return ""
    more = len(names) - _MOST_NAMES_SHOWN
    listed = ", ".join(names[:_MOST_NAMES_SHOWN]) + (f" and {more} more" if more > 0 else "")
    return f", told apart by {listed or 'nothing'}"

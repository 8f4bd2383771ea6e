"""The verbs `export` and `fuzz`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from ..core.clock import Clock
from ..core.errors import ModelError
from ..core.files import write_whole
from ..core.model import Model
from ..solvers import registry
from ..tasks.exporting import export
from .instances import Instance
from .output import Output
from .running import Exit, Verb


@dataclass(kw_only=True)
class Export(Verb):
    to: str
    output: str | None = None

    def outputs(self) -> list[str | None]:
        return [None if self.output == "-" else self.output]

    def attempt_each(self, batch: Iterator[Instance]) -> Iterator[Exit]:
        if not (first := next(batch)).alone:
            raise ModelError("export takes one instance, and not a sweep or a batch")
        yield self.attempt(first)

    def answer(self, instance: Instance, model: Model, clock: Clock) -> Exit:
        text = export(model, self.to)
        if self.output in (None, "-"):
            self.out.write(text)
        else:
            write_whole(str(self.output), text)
        return Exit.ANSWERED


def run_fuzzer(out: Output, solvers: list[str], seeds: range, workers: int, as_json: bool) -> Exit:
    from ..fuzzing.campaign import fuzz

    backends = [registry.backend(solver) for solver in solvers]
    if absent := [
        f"{each.name} cannot run: {each.unavailable()}" for each in backends if each.unavailable()
    ]:
        raise ModelError(absent[0])
    able = (
        each for each in registry.general_backends() if each.complete and not each.unavailable()
    )
    findings = fuzz(backends or [each for each in able if each.name != "auto"], seeds, workers)
    if as_json:
        out.json(vars(findings))
    else:
        out.table(["solver", "models answered"], findings.answered.items(), "models answered")
        out.say(
            "\n".join(
                ["", *findings.faults, f"{findings.models} models, {len(findings.faults)} faults"]
            )
        )
    return Exit.WRONG if findings.faults else Exit.ANSWERED

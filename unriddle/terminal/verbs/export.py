"""The verb `export`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from ...core.model import Model
from ...runtime.clock import Clock
from ...runtime.errors import ModelError
from ...runtime.files import write_whole
from ...tasks.export import export
from ..instances import Instance
from ..running import Exit, Verb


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

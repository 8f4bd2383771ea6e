"""The verb `sample`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

from ...core.model import Model
from ...runtime.clock import Clock
from ...tasks.sample import sampled
from ..instances import Instance
from ..running import Exit, Verb
from ..solutions import EXIT_CODES, SolutionStream


@dataclass(kw_only=True)
class Sample(Verb):
    shares_batches = True
    unanswered: ClassVar = {"status": "stopped", "solutions": [], "solver": None}

    k: int = 1

    def answer(self, instance: Instance, model: Model, clock: Clock) -> Exit:
        search = self.search(model, clock)
        drawn = sampled(search, self.k, self.seed)
        stream = SolutionStream(self, instance)
        for solution in drawn:
            stream.add(solution)
        status = "solved" if drawn or not self.k else "unsatisfiable"
        stream.close({"status": status, "solver": search.solver, "seconds": clock.elapsed})
        if status == "unsatisfiable" and not self.json:
            self.out.say("no solution")
        return EXIT_CODES.get(status, Exit.ANSWERED)

"""`unriddle sample`."""

from typing import Annotated, Any, ClassVar

from typer import Option

from ...core.model import Model
from ...pictures import picture_of
from ...tasks._plain import plain
from ...tasks.sample import sample
from ..command import Exit
from ..options import Seed, Svg, Workers
from ..verb import Verb


class Sample(Verb):
    """Draw solutions uniformly at random."""

    unanswered: ClassVar = {"status": "stopped", "solutions": [], "solver": None}
    shares_batches = True

    k: Annotated[int, Option("-k", min=0, help="How many to draw.")] = 1
    svg: Svg = None
    seed: Seed = None
    workers: Workers = 1

    def answer(self, model: Model) -> Exit:
        stats, left = dict[str, Any](), self.time_left
        drawn = sample(model, self.k, self.seed, solver=self.solver, time_limit=left, stats=stats)
        self.heading()
        if self.svg or not self.json:
            self.show(map(picture_of, drawn))
        status = "solved" if drawn or not self.k else "unsatisfiable"
        if self.json:
            record = {"solutions": plain(drawn), "status": status, "solver": stats["solver"]}
            self.record(record | {"seconds": self.clock.elapsed})
        elif status == "unsatisfiable":
            self.out.say("no solution")
        return self.codes.get(status, Exit.ANSWERED)

"""`unriddle sample`."""

from typing import Annotated, Any, ClassVar

from typer import Option

from ...core.model import Model
from ...pictures import picture_of
from ...runtime.clock import Clock
from ...tasks._plain import plain
from ...tasks.load.instances import Instance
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

    def answer(self, instance: Instance, model: Model, clock: Clock) -> Exit:
        stats, left = dict[str, Any](), self.left(clock)
        drawn = sample(model, self.k, self.seed, solver=self.solver, time_limit=left, stats=stats)
        self.heading(instance)
        for solution in drawn if self.svg or not self.json else ():
            self.show(picture_of(solution))
        status = "solved" if drawn or not self.k else "unsatisfiable"
        if self.json:
            record = {"solutions": plain(drawn), "status": status, "solver": stats["solver"]}
            self.record(instance, record | {"seconds": clock.elapsed})
        elif status == "unsatisfiable":
            self.out.say("no solution")
        return self.codes.get(status, Exit.ANSWERED)

"""`unriddle count`."""

from typing import Annotated, Any, ClassVar, Self

from typer import Option

from ...core.model import Model
from ...core.numbers import in_full
from ...pictures.wording import plural
from ...runtime.clock import Clock
from ...runtime.errors import Interrupted, LimitReached, ModelError
from ...tasks._plain import plain
from ...tasks.count import count
from ...tasks.distribution import distribution
from ...tasks.load.instances import Instance
from ...tasks.marginals import marginals
from ..command import Exit
from ..options import By, Cluster, OfMarginals, Over, Seed, UpToSymmetry, Workers
from ..verb import Verb, require_one


class Count(Verb):
    """Count the solutions, exactly."""

    unanswered: ClassVar = {"status": "stopped", "count": None, "solver": None}
    shares_batches = True

    over: Over = None
    by: By = None
    marginals: OfMarginals = False
    up_to_symmetry: UpToSymmetry = False
    svg: Annotated[str | None, Option(metavar="FILE", help="Save the chart.")] = None
    checkpoint: Annotated[str | None, Option(metavar="FILE", help="Save and resume here.")] = None
    seed: Seed = None
    workers: Workers = 1
    cluster: Cluster = None

    columns: dict[str, int] | None = None
    total = 0

    @property
    def tallies(self) -> bool:
        return self.by is not None or self.marginals

    def splits_an_instance(self) -> bool:
        return True

    def outputs(self) -> list[str | None]:
        return [self.svg, self.checkpoint]

    def begin(self, first: Instance) -> None:
        """A sweep's table is printed row by row, since a later row may take hours."""
        if (self.by is not None) + self.marginals + self.up_to_symmetry > 1:
            raise ModelError("ask for one at a time of --by, --marginals and --up-to-symmetry")
        if self.svg and not self.tallies:
            raise ModelError("a plain count has no picture: add --by NAME or --marginals to --svg")
        if self.checkpoint:
            require_one(first, "a checkpoint")
            if self.tallies:
                raise ModelError("a checkpoint holds only a plain count: leave it out")
        if not self.json and not self.tallies and set(first.tags) - {"instance"}:
            self.columns = {x: max(len(x), len(str(tag)), 5) for x, tag in first.tags.items()}
            self._row([*first.tags, "count"])

    def answer(self, instance: Instance, model: Model, clock: Clock) -> Exit:
        stats: dict[str, Any] = {}
        try:
            number, record, tallies = self._count(model, self.left(clock), stats)
        except LimitReached as stop:
            stop.adding(f", with at least {plural(stop.found, 'solution')}" * bool(stop.found))
            self._print(instance, None, {"status": "stopped", "reason": str(stop)}, stats, clock)
            return self.stopped(instance, str(stop), isinstance(stop, Interrupted))
        self.total += number
        self._print(instance, in_full(number), {"status": "complete"} | record, stats, clock)
        if self.tallies and number and (self.svg or not self.json):
            picture = tallies.picture()
            if not self.json:
                self.out.say("\n" + (f"{self.by}:\n" if self.by else "") + picture.text())
            self.pictures.save(picture)
        if not self.json and "candidates" in stats:
            self.out.note(f"{plural(stats['candidates'], 'candidate')} tried")
        return Exit.ANSWERED

    def _count(
        self, model: Model, time_limit: float | None, stats: dict[str, Any]
    ) -> tuple[int, dict[str, Any], Any]:
        """With it come any more keys for JSON, and any tallies."""
        options: dict[str, Any] = {"over": self.over, "solver": self.solver, "seed": self.seed}
        options |= {"time_limit": time_limit, "workers": self.workers, "executor": self.executor}
        if self.by is not None:
            counts = distribution(model, self.by, stats=stats, **options)
            return sum(counts.values()), {"distribution": plain(counts)}, counts
        if self.marginals:
            found = marginals(model, stats=stats, **options)
            return found.total, found.to_dict() if self.json else {}, found
        options |= {"checkpoint": self.checkpoint, "up_to_symmetry": self.up_to_symmetry}
        return count(model, stats=stats, **options), {}, None

    def merge(self, done: Self) -> None:
        self.total += done.total

    def run(self) -> Exit:
        if (code := super().run()) == Exit.ANSWERED and self.columns:
            self._row(["total", *[""] * (len(self.columns) - 1), in_full(self.total)])
        return code

    def _print(
        self,
        instance: Instance,
        number: str | None,
        record: dict[str, Any],
        stats: dict[str, Any],
        clock: Clock,
    ) -> None:
        if self.json:
            figures = {key: stats[key] for key in ("solver", "candidates") if key in stats}
            self.record(instance, record | {"count": number, "seconds": clock.elapsed} | figures)
        elif self.columns:
            self._row([*(str(instance.tags.get(x, "")) for x in self.columns), number or "stopped"])
        elif number or not instance.alone:
            if self.tallies:
                self.heading(instance)
            self.out.say(number or "stopped")

    def _row(self, cells: list[str]) -> None:
        self.out.say("  ".join(map(str.rjust, cells, [*(self.columns or {}).values(), 0])))

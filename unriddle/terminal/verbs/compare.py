"""`unriddle compare`."""

from pathlib import Path
from typing import Annotated, ClassVar

from typer import Option

from ...core.model import Model
from ...pictures.plots import check_format
from ...runtime.files import write_whole
from ...tasks.compare import DEFAULT_TIME_LIMIT, Comparison, compare
from ..command import Exit
from ..options import (
    Cluster,
    Seed,
    TimeLimit,
    Workers,
)
from ..verb import Verb


class Compare(Verb):
    """Time back ends against each other, and cross-check them."""

    unanswered: ClassVar = {"status": "stopped", "rows": [], "disagreements": []}
    writes = "csv", "plot"
    splits_an_instance = True

    task: Annotated[str | None, Option(help="solve, all, count or optimum.")] = None
    repeats: Annotated[int, Option(min=1, help="Runs of each back end.")] = 3
    memory_limit: Annotated[float | None, Option(metavar="MB", min=1, help="For each run.")] = None
    csv: Annotated[str | None, Option(metavar="FILE", help="Save the rows.")] = None
    plot: Annotated[str | None, Option(metavar="FILE", help="Save plots of the runs.")] = None
    time_limit: TimeLimit = DEFAULT_TIME_LIMIT
    seed: Seed = None
    workers: Workers = 1
    cluster: Cluster = None

    def begin(self) -> None:
        self.whole = Comparison()
        if self.plot:
            check_format(Path(self.plot).suffix)

    def answer(self, model: Model) -> Exit:
        result = compare(
            {self.instance.title: model},
            self.solvers or None,
            task=self.task,
            repeats=self.repeats,
            time_limit=self.time_limit,
            memory_limit=self.memory_limit,
            seed=self.seed,
            workers=self.workers,
            executor=self.executor,
        )
        self.whole.extend(result)
        self.record(result.to_dict())
        for disagreement in result.disagreements:
            self.out.note(f"DISAGREE: {disagreement}")
        return self.conclude(result)

    def finish(self) -> None:
        self.tell(self.whole.paragraphs())
        if self.csv and self.whole.rows:
            write_whole(self.csv, self.whole.to_csv())
        if self.plot and self.whole.rows:
            self.whole.plot(self.plot)

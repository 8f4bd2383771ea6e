"""`unriddle compare`."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, ClassVar

from typer import Argument, Option

from ...core.model import Model
from ...pictures.plots import check_format
from ...runtime.errors import LimitReached, UnriddleError
from ...runtime.files import write_whole
from ...tasks.compare import DEFAULT_TIME_LIMIT, Comparison, compare
from ..command import Exit
from ..options import PUZZLE_HELP, Cluster, Seed, Workers
from ..other_puzzles import inputs_of
from ..verb import Verb

_STORE = Option(metavar="FILE", help="Save each run as it ends, and make only those it lacks.")
_TASK = Option(
    help="solve (one solution), all (list them), count or optimum. By default, the optimum if "
    "there is an objective, or else the count. best is the optimum, or else one solution."
)
_TIME_LIMIT = Option(metavar="SECONDS", min=0, help="For each run.")
_VERSUS = Option(metavar="PUZZLE", help="Another model of each instance, to run beside it.")


class Compare(Verb):
    """Time back ends against each other, and cross-check them."""

    unanswered: ClassVar = {"status": "stopped", "rows": [], "disagreements": []}
    writes = "store", "csv", "plot"

    puzzle: Annotated[str, Argument(metavar="[PUZZLE]", help=PUZZLE_HELP, show_default=False)] = ""
    suite: Annotated[str | None, Option(metavar="FILE", help="A puzzle on each line.")] = None
    versus: Annotated[list[str] | None, _VERSUS] = None
    store: Annotated[str | None, _STORE] = None
    task: Annotated[str | None, _TASK] = None
    seeds: Annotated[int, Option(min=1, help="How many, counting up from --seed.")] = 1
    repeats: Annotated[int, Option(min=1, help="Runs of each back end on each seed.")] = 3
    memory_limit: Annotated[float | None, Option(metavar="MB", min=1, help="For each run.")] = None
    csv: Annotated[str | None, Option(metavar="FILE", help="Save the rows.")] = None
    plot: Annotated[str | None, Option(metavar="FILE", help="Save plots of the runs.")] = None
    time_limit: Annotated[float, _TIME_LIMIT] = DEFAULT_TIME_LIMIT
    seed: Seed = None
    workers: Workers = 1
    cluster: Cluster = None
    #: The last reason for stopping that it has printed.
    told: str | None = None

    def run(self) -> Exit:
        if bool(self.puzzle) == bool(self.suite) or (self.suite and self.file):
            raise UnriddleError("name either a puzzle, or a file of them with --suite")
        if self.plot:
            check_format(Path(self.plot).suffix)
        self.worst, self.tags = Exit.ANSWERED, dict[str, dict[str, int | str]]()
        with self.ready():
            result = compare(
                self._models() if self.puzzle else (),
                self.solvers or None,
                task=self.task,
                repeats=self.repeats,
                time_limit=self.time_limit,
                memory_limit=self.memory_limit,
                seed=self.seed,
                seeds=self.seeds,
                suite=self.suite,
                versus=self.versus or (),
                store=self.store,
                workers=self.workers,
                executor=self.executor,
                on_instance=self._conclude,
            )
        self.tell(result.paragraphs())
        if self.csv and result.rows:
            write_whole(self.csv, result.to_csv())
        if self.plot and result.rows:
            result.plot(self.plot)
        if result.interrupted:
            raise KeyboardInterrupt
        if result.status == "stopped" and result.reason != self.told:  # As by a lost cluster.
            raise LimitReached(str(result.reason))
        return self.worst

    def inputs(self) -> list[str]:
        return super().inputs() + inputs_of(self.versus or [], self.suite)

    def _models(self) -> Iterator[tuple[str, Model | Callable[[], Model]]]:
        """Those that can be built. A store would have them all held at once, so it gets none."""
        for instance in self.instances():
            self.model: Model | None = None
            self.worst = max(self.attempt(instance), self.worst)
            if self.model is not None:
                name = instance.name if self.store else instance.title
                self.tags[name] = instance.tags
                yield name, instance.build if self.store and not instance.alone else self.model

    def answer(self, model: Model) -> Exit:
        self.model = model
        return Exit.ANSWERED

    def _conclude(self, result: Comparison) -> None:
        name = result.rows[0].instance
        if self.json:
            tags = self.tags.pop(name, {"name": name})
            self.out.json(result.to_dict() | ({"instance": tags} if tags else {}))
        for disagreement in result.disagreements:
            self.out.note(f"DISAGREE: {disagreement}")
        code = self.codes.get(result.status, Exit.ANSWERED)
        if result.status == "stopped" and not result.interrupted:
            self.out.note(f"stopped: {name}: {result.reason}")
            code, self.told = Exit.STOPPED, result.reason
        self.worst = max(self.worst, code)
        self.out.flush()

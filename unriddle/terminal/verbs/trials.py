"""`unriddle trials`."""

from typing import Annotated, Any

from typer import Option

from ...core.model import Model
from ...core.spaces import require_no_moves
from ...pictures import Board, picture_of
from ...runtime.errors import Ignored, warn
from ...tasks._plain import plain
from ...tasks.opening_scores import opening_scores
from ...tasks.trials import Trials, tables_of, trials
from ..command import Exit
from ..options import Seed, Svg, Workers
from ..verb import Verb


class RunTrials(Verb):
    """Run heuristics many times, and tabulate how far they get."""

    unanswered = Trials().to_dict()
    use_cores = ("cpsat",)

    runs: Annotated[int | None, Option(metavar="K", min=1, help="1,000 by default.")] = None
    until_solved: Annotated[bool, Option("--until-solved", help="Go on to a success.")] = False
    table: Annotated[bool, Option("--table", help="Show the heuristics' scores.")] = False
    svg: Svg = None
    seed: Seed = None
    workers: Workers = 1

    def begin(self) -> None:
        self.results: list[tuple[str, Trials]] = []
        given: dict[str, object] = {"runs": self.runs, "until-solved": self.until_solved}
        given |= {"solver": self.solvers, "seed": self.seed is not None}
        reason = "--table only shows the scores, and runs nothing"
        for option, value in given.items():
            if self.table and value:
                warn(Ignored(f"{option} is ignored: {reason}"))

    def answer(self, model: Model) -> Exit:
        if self.table:
            return self._scores(model)
        options: dict[str, Any] = {"until_solved": self.until_solved, "seed": self.seed}
        options |= {"time_limit": self.time_limit, "workers": self.workers}
        if self.seed is not None:  # Each instance of a sweep gets runs of its own.
            self.seed += 1
        code = Exit.ANSWERED
        for solver in self.solvers or [""]:
            self._print(result := trials(model, solver, self.runs, **options))
            if result.status == "stopped":
                code = self.stopped(result.reason, result.interrupted)
        return code

    def _print(self, result: Trials) -> None:
        if result.solution and self.instance.alone and (self.until_solved or result.runs == 1):
            self.show([picture_of(result.solution)])
        self.record(result.to_dict())
        if not self.json:
            self.results.append((self.instance.label, result))
            if self.until_solved and result.attempts:
                name = f"{self.instance.label} {result.solver}".strip()
                self.out.say(f"{name}: solved at attempt {result.attempts:,}")

    def finish(self) -> None:
        if self.results:
            self.tell(tables_of(self.results))

    def _scores(self, model: Model) -> Exit:
        self.heading()
        scores = opening_scores(require_no_moves(model, "trials"))
        self.record(plain(scores))
        self.tell(f"{name}:\n{Board(table).text()}" for name, table in scores.items())
        return Exit.ANSWERED

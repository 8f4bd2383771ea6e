"""`unriddle reachable`.

It prints how many states have each least cost from the start, and one of the farthest. More than
100 costs are printed in ranges, but `--json` has each. Its keys are `status`, which is `complete`
or `stopped`; `distances`, from each cost to its number of states; `states`, their total;
`farthest`, `solver`, `seconds` and `reason`. A stopped run has the costs that it finished, and null
for `states` and `farthest`.
"""

from typing import Annotated, Any, ClassVar

from typer import Option

from ...core.model import Model
from ...core.numbers import in_full
from ...pictures.wording import duration, plural
from ...runtime.errors import Interrupted, LimitReached
from ...tasks._plain import plain
from ...tasks.reachable import Distances, reachable
from ..command import Exit
from ..verb import Verb


class Reachable(Verb):
    """Count the states at each distance from the start, and show a farthest one."""

    unanswered: ClassVar = {"status": "stopped", "distances": {}}
    unanswered |= dict.fromkeys(["states", "farthest", "solver", "seconds", "reason"])

    svg: Annotated[str | None, Option(metavar="FILE", help="Save the chart and that state.")] = None

    def answer(self, model: Model) -> Exit:
        stats: dict[str, Any] = {}
        try:
            found = reachable(model, solver=self.solver, time_limit=self.time_left, stats=stats)
        except LimitReached as stop:
            found = Distances(stop.distances)
            self._print(found, {"reason": str(stop)}, stats)
            return self.stopped(str(stop), isinstance(stop, Interrupted))
        record = {"status": "complete", "states": sum(found.values())}
        self._print(found, record | {"farthest": plain(found.farthest)}, stats)
        return Exit.ANSWERED

    def _print(self, found: Distances, record: dict[str, Any], stats: dict[str, Any]) -> None:
        solver, seconds = stats.get("solver"), self.clock.elapsed
        if self.json:
            figures = {"distances": found, "solver": solver, "seconds": seconds}
            self.record(self.unanswered | record | figures)
        self.heading()
        if found and (self.svg or not self.json):
            self.show([found.picture()])
        self.tell([f"{_findings(found, 'reason' in record)} ({solver}, {duration(seconds)})"])


def _findings(found: Distances, is_stopped: bool) -> str:
    if not found:
        return "stopped" if is_stopped else "no state is a start"
    states, greatest = plural(sum(found.values()), "state"), max(found)
    if is_stopped:
        return f"stopped, with {states} at distances up to {in_full(greatest)}"
    return f"{states}, {found[greatest]} of them at the greatest distance, {in_full(greatest)}"

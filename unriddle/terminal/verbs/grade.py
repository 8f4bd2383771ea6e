"""`unriddle grade`."""

from ...core.model import Model
from ...tasks._result import BaseResult
from ...tasks.grade import Grade, grade
from ..command import Exit
from ..options import Over, Workers
from ..verb import Verb


class GiveGrade(Verb):
    """Say how hard a puzzle is for a person."""

    unanswered = Grade().to_dict()
    shares_batches = True
    use_cores = ("auto", "cpsat")

    over: Over = None
    workers: Workers = 1

    def ask(self, model: Model, time_limit: float | None) -> Grade:
        return grade(
            model, over=self.over, solver=self.solver, time_limit=time_limit, workers=self.workers
        )

    def report(self, result: BaseResult) -> Exit:
        """A batch has a line for each."""
        if self.instance.label and not self.json and result.status != "stopped":
            self.out.write(f"{self.instance.label}: ")
        self.record(result.to_dict())
        self.tell(result.paragraphs())
        return self.conclude(result)

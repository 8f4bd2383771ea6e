"""`unriddle steps`."""

from typing import Annotated

from typer import Option

from ...core.model import Model
from ...runtime.errors import warn
from ...runtime.files import write_whole
from ...tasks.steps import Steps, steps
from ..options import Over
from ..verb import Verb


class ShowSteps(Verb):
    """Solve a puzzle as a person would, with the reasons for each step."""

    unanswered = Steps().to_dict()
    writes = ("html",)

    html: Annotated[str | None, Option(metavar="FILE", help="Save a page that shows them.")] = None
    over: Over = None

    def begin(self) -> None:
        if self.html:
            self.require_one("--html")

    def ask(self, model: Model, time_limit: float | None) -> Steps:
        result = steps(model, over=self.over, solver=self.solver, time_limit=time_limit)
        if self.html and result:
            write_whole(self.html, result.html())
        elif self.html:
            warn(f"the steps do not reach a solution, so {self.html} was not written")
        return result

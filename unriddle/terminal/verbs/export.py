"""`unriddle export`."""

from typing import Annotated

from typer import Option

from ...core.model import Model
from ...runtime.clock import Clock
from ...runtime.files import write_whole
from ...tasks.export import export
from ...tasks.load.instances import Instance
from ..command import Exit
from ..verb import Verb, require_one


class Export(Verb):
    """Write the model for other solvers, or the puzzle as an address or a picture."""

    to: Annotated[str, Option(metavar="FORMAT", help="dimacs, flatzinc, puzzlink, svg or text.")]
    output: Annotated[str | None, Option("-o", "--output", metavar="FILE")] = None
    solvers: None = None
    time_limit: None = None
    json: bool = False

    def outputs(self) -> list[str | None]:
        return [None if self.output == "-" else self.output]

    def begin(self, first: Instance) -> None:
        require_one(first, "export")

    def answer(self, instance: Instance, model: Model, clock: Clock) -> Exit:
        if self.output in (None, "-"):
            self.out.write(export(model, self.to))
        else:
            write_whole(str(self.output), export(model, self.to))
        return Exit.ANSWERED

"""`unriddle hint`."""

from typing import Annotated

from typer import Option

from ...core.model import Model
from ...formats.entries import BadEntry
from ...runtime.errors import ModelError
from ...runtime.files import open_text
from ...tasks.hint import Hint, hint
from ..command import Exit
from ..options import Over
from ..verb import Verb


class GiveHint(Verb):
    """Say what is easiest to fill in next, and why; or give a best next move."""

    unanswered = Hint().to_dict()

    known: Annotated[
        str | None, Option(metavar="FILE", help="What is filled in so far, or the moves made.")
    ] = None
    over: Over = None

    entries: str | None = None

    def run(self) -> Exit:
        if self.known == "-" and "-" in (self.file or []):
            raise ModelError("-f and --known cannot both read standard input: save one as a file")
        return super().run()

    def begin(self) -> None:
        if self.known is not None:
            self.require_one("--known")
            with open_text(self.known) as file:
                self.entries = file.read()

    def ask(self, model: Model, time_limit: float | None) -> Hint:
        try:
            return hint(
                model, self.entries, over=self.over, solver=self.solver, time_limit=time_limit
            )
        except BadEntry as error:
            place = "standard input" if self.known == "-" else self.known
            raise ModelError(f"{place}: {error}") from None

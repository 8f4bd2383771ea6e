"""`unriddle verify`."""

from typing import Annotated

from typer import Option

from ...core.model import Model
from ...runtime.errors import ModelError
from ...tasks.verify import Verification, verify
from ..options import Over
from ..verb import Verb


class Verify(Verb):
    """Check a proof."""

    unanswered = Verification().to_dict()

    proof: Annotated[str, Option(metavar="FILE", help="What prove wrote.")]
    over: Over = None
    solvers: None = None

    def begin(self) -> None:
        self.require_one("a proof", ": for several, use solve or unique with --prove")
        if self.proof == "-":
            raise ModelError("name the proof's file, as in --proof my.proof or --proof /dev/stdin")

    def ask(self, model: Model, time_limit: float | None) -> Verification:
        return verify(model, self.proof, over=self.over, time_limit=time_limit)

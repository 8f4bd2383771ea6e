"""`unriddle prove`."""

from typing import Annotated

from typer import Option

from ...core.model import Model
from ...runtime.errors import ModelError
from ...tasks.prove import Proof, prove
from ..options import Over, Seed
from ..verb import Verb


class Prove(Verb):
    """Write a proof that there is no solution, no better one, or no other."""

    unanswered = Proof().to_dict()
    writes = ("output",)

    output: Annotated[str, Option("-o", "--output", metavar="FILE", help="FILE.gz is compressed.")]
    over: Over = None
    seed: Seed = None

    def begin(self) -> None:
        if self.output == "-":
            raise ModelError("a proof is written whole or not at all, so name a file: -o my.proof")
        self.require_one("a proof", ": for several, use solve or unique with --prove")

    def ask(self, model: Model, time_limit: float | None) -> Proof:
        return prove(
            model,
            self.output,
            over=self.over,
            solver=self.solver,
            time_limit=time_limit,
            seed=self.seed,
        )

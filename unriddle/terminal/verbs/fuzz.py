"""`unriddle fuzz`."""

from typing import Annotated

from typer import Option

from ..command import Command, Exit
from ..options import Json, Solvers, Workers


class Fuzz(Command):
    """Test the back ends against brute force, on random models."""

    models: Annotated[int, Option(min=1, help="How many random models.")] = 1000
    seed: Annotated[int, Option(help="The first model's seed.")] = 0
    presolve: Annotated[
        bool, Option("--presolve", help="Make the models for the passes of presolve.")
    ] = False
    spaces: Annotated[bool, Option("--spaces", help="Make only state spaces.")] = False
    solvers: Solvers = None
    workers: Workers = 1
    json: Json = False

    def run(self) -> Exit:
        from ...fuzzing import fuzz  # Late: `--help` imports every command.

        found = fuzz(
            self.solvers or [],
            models=self.models,
            seed=self.seed,
            workers=self.workers,
            presolve=self.presolve,
            spaces=self.spaces,
        )
        if self.json:
            self.out.json(found.to_dict())
        self.tell(found.paragraphs())
        if found.interrupted:
            raise KeyboardInterrupt
        return Exit.ANSWERED if found else Exit.WRONG

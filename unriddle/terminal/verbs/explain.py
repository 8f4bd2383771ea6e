"""`unriddle explain`."""

from typing import ClassVar

from ...core.model import Model
from ...tasks.explain import Explanation, explain
from ..options import Over, Seed, Workers
from ..verb import Verb


class Explain(Verb):
    """Say which clues conflict, or which can go."""

    unanswered = Explanation().to_dict()
    shares_batches = True
    use_cores = ("cpsat",)
    codes: ClassVar = {}  # That there is no solution, or many, is an answer here.

    over: Over = None
    seed: Seed = None
    workers: Workers = 1

    def ask(self, model: Model, time_limit: float | None) -> Explanation:
        return explain(
            model,
            over=self.over,
            solver=self.solver,
            time_limit=time_limit,
            seed=self.seed,
            workers=self.workers,
        )

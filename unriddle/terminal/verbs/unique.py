"""`unriddle unique`."""

from ...core.model import Model
from ...tasks.unique import Uniqueness, unique
from ..options import Cluster, Cores, Over, Prove, Seed, Svg
from ..verb import Verb


class Unique(Verb):
    """Prove that there is one solution, or show two."""

    unanswered = Uniqueness().to_dict()
    shares_batches = True
    use_cores = ("auto",)

    over: Over = None
    prove: Prove = False
    svg: Svg = None
    seed: Seed = None
    workers: Cores = None
    cluster: Cluster = None

    def begin(self) -> None:
        """By default it makes two searches, and lists nothing."""
        self.splits_an_instance = self.solver not in (None, "auto") or self.prove

    def ask(self, model: Model, time_limit: float | None) -> Uniqueness:
        return unique(
            model,
            self.over,
            solver=self.solver,
            time_limit=time_limit,
            seed=self.seed,
            workers=self.workers,
            executor=self.executor,
            prove=self.prove,
        )

"""`unriddle check`."""

from ...core.model import Model
from ...pictures.wording import plural
from ...runtime.errors import ModelError, warn
from ...tasks.check import DEFAULT_TIME_LIMIT, Report, check
from ..options import By, OfMarginals, Over, Seed, Svg, TimeLimit, UpToSymmetry, Workers
from ..verb import Verb


class Check(Verb):
    """Ask several back ends, and compare their answers."""

    unanswered = Report().to_dict()
    splits_an_instance = True

    over: Over = None
    by: By = None
    marginals: OfMarginals = False
    up_to_symmetry: UpToSymmetry = False
    svg: Svg = None
    time_limit: TimeLimit = DEFAULT_TIME_LIMIT
    seed: Seed = None
    workers: Workers = 1

    def ask(self, model: Model, time_limit: float | None) -> Report:
        report = check(
            model,
            self.solvers or None,
            time_limit=time_limit,
            over=self.over,
            seed=self.seed,
            workers=self.workers,
            by=self.by,
            marginals=self.marginals,
            up_to_symmetry=self.up_to_symmetry,
        )
        try:
            if report.save() and report.minimal:
                size = plural(len(report.minimal.rules), "constraint")
                self.out.note(f"a model with {size} that shows it is in {report.saved_as}")
        except ModelError as error:  # The verdict matters more, and keeps its exit code.
            warn(str(error))
        return report

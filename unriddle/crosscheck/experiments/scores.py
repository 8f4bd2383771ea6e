"""How a report scores back ends. Each figure is a mean over a back end's seeds and repeats.

- **Solved**: how many instances it finished within the limits. For an optimum, that includes the
  proof.
- **PAR2**: its mean time in seconds, where a run that did not finish counts as twice the time
  limit. Less is better.
- **Borda**: the score of the MiniZinc Challenge. On each instance, it meets each other back end.
  The better answer gets a point: a finished one beats any other, and then the better objective
  wins. Equal answers share the point, each getting the other's part of their total time. One with
  no answer gets nothing. Times are not rounded to whole seconds.
- **The virtual best** takes, for each instance, the back end with the least PAR2 on it.

An answer that is wrong or disputed counts as no answer, and so does an instance that a back end
declined or was never run on.
"""

from __future__ import annotations

import itertools
import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple

from ...core.rationals import Value
from .judging import Judged, grouped

VIRTUAL_BEST = "virtual best"


class Score(NamedTuple):
    solved: float
    par2: float
    borda: float


class Share(NamedTuple):
    """Some of a contender's runs on an instance, which ended alike. Its weights add up to 1."""

    weight: float
    solved: bool
    seconds: float
    #: Less is better. It is empty if they have no answer.
    rank: tuple[Value, ...]

    @property
    def par2(self) -> float:
        return self.seconds if self.solved else 2 * self.seconds


def shares(instance: Judged, contender: str) -> list[Share]:
    """Seeds weigh the same, though one that does not finish has no repeats."""
    limit = instance.first.time_limit
    if contender in instance.faults or contender not in instance.runs:
        return [Share(1, False, limit, ())]
    seeds, found = grouped(instance.runs[contender], lambda run: run.seed), []
    for repeats in seeds.values():
        weight = 1 / len(seeds) / len(repeats)
        if times := [run.seconds for run in repeats if run.finished]:
            found.append(Share(weight * len(times), True, statistics.median(times), (0,)))
        for run in filter(lambda run: not run.finished, repeats):
            has_answer = run.status == "stopped" and run.objectives
            found.append(Share(weight, False, limit, (1, *run.costs) if has_answer else ()))
    return found


def virtual_best(instance: Judged, contenders: Sequence[str]) -> list[Share]:
    return min((shares(instance, each) for each in contenders), key=_par2)


def scores(instances: Sequence[Judged], contenders: Sequence[str]) -> dict[str, Score]:
    results = {name: [shares(each, name) for each in instances] for name in contenders}
    points = dict.fromkeys(contenders, 0.0)
    for one, other in itertools.permutations(contenders, 2):
        points[one] += math.fsum(map(_points, results[one], results[other]))
    return {name: score_of(results[name], points[name]) for name in contenders}


def score_of(results: Sequence[list[Share]], borda: float = 0.0) -> Score:
    solved = round(math.fsum(x.weight for each in results for x in each if x.solved), 9)
    whole = int(solved) if solved.is_integer() else solved
    return Score(whole, statistics.fmean(map(_par2, results)), borda)


def contenders_in(instances: Sequence[Judged]) -> list[str]:
    """Those of the models that every one of these instances has."""
    firsts = [[runs[0] for runs in instance.runs.values()] for instance in instances]
    models = [{run.model for run in each} | {""} for each in firsts]
    common = set.intersection(*models) if models else set()
    return list(dict.fromkeys(x.contender for each in firsts for x in each if x.model in common))


def _par2(result: list[Share]) -> float:
    return math.fsum(share.weight * share.par2 for share in result)


def _points(ours: list[Share], theirs: list[Share]) -> float:
    """Seeds are independent, so each meets all of the other's."""
    return sum(a.weight * b.weight * _point(a, b) for a in ours if a.rank for b in theirs)


def _point(ours: Share, theirs: Share) -> float:
    if ours.rank != theirs.rank:
        return not theirs.rank or ours.rank < theirs.rank
    if ours.seconds == theirs.seconds:
        return 0.5
    return theirs.seconds / (ours.seconds + theirs.seconds)

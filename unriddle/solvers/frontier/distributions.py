"""How many solutions give each of some terms each of its values."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from ...core.evaluator import Program
from ...core.expressions import Expr
from ...core.walks import scope
from ..protocol import Job
from .layers import AMOUNT
from .polynomials import coefficients, one_and_unit
from .ranking import Ranking, product


def distributions(job: Job, terms: Sequence[Expr], megabytes: float) -> list[dict[int, int]]:
    ranking = Ranking(job, megabytes, False, terms)
    if not ranking.total:
        return [{} for _ in terms]
    if len(ranking.problem.terms) == len(terms):
        return _of_single_variables(ranking)
    return [_of_a_sum(ranking)]


def _of_single_variables(ranking: Ranking) -> list[dict[int, int]]:
    """One sweep back gives the marginals of all of a part's variables."""
    terms, clock = ranking.problem.terms, ranking.problem.clock
    asked = {variable.index for variable in scope(*terms)}
    marginals: dict[int, dict[int, int]] = {}
    for counter, count in clock.ticking(ranking.parts):
        if any(variable.index in asked for variable in counter.variables):
            others = ranking.total // count
            for variable, counts in counter.marginals():
                marginals[variable.index] = {value: n * others for value, n in counts.items() if n}

    def distribution(term: Expr) -> dict[int, int]:
        variables, counts = scope(term), Counter[int]()
        if variables and term is variables[0]:
            return marginals[variables[0].index]
        evaluate = Program([term], variables).evaluate
        for value, n in (
            marginals[variables[0].index].items() if variables else [(0, ranking.total)]
        ):
            counts[evaluate([value] * len(variables))[0] or 0] += n
        return counts

    return [*map(distribution, clock.ticking(terms))]


def _of_a_sum(ranking: Ranking) -> dict[int, int]:
    """A second sweep carries a polynomial to each state, in place of a count."""
    problem = ranking.problem
    addends = [item for item in problem.items if item.role == AMOUNT]
    degree = sum(abs(item.weight) * (item.node.hi - item.node.lo) for item in addends)
    one, unit = one_and_unit(degree, ranking.total)
    whole = product([
        counter.generating_function(one, unit)
        if any(item.role == AMOUNT for item in counter.part.items)
        else count
        for counter, count in ranking.parts
    ])  # fmt: skip
    counts = coefficients(whole, unit)
    return {problem.least + problem.stride * amount: n for amount, n in counts.items()}

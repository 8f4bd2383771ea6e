"""Which conditions follow from some facts: at sight, or from the few facts on their variables."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations

from ...constraints.counting import Cardinality
from ...constraints.difference import AllDifferent
from ...constraints.ordering import Increasing
from ...constraints.permutations import Inverse
from ...core.arithmetic import Absolute
from ...core.conditions import And, Comparison, Not
from ...core.expressions import Constant, Expr, Variable
from ...core.permutations import Permutation
from ...core.shapes import shape_of
from ...core.walks import conjuncts, scope
from ...runtime.clock import Clock
from ...search.symmetry.forms import Forms
from .pigeonholes import Pigeonholes
from .searcher import Searcher, model_of

_MOST_TERMS_TO_PAIR = 300


def unstated(conditions: Sequence[Expr], facts: Sequence[Expr], clock: Clock) -> list[Expr | None]:
    """What is left of each, once the parts that are among the facts are struck out."""
    numbers: dict[Hashable, int] = {}

    def forms_of(some: Sequence[Expr]) -> list[int]:
        forms = Forms(some, clock)
        forms.numbers = numbers
        return forms.under(Permutation())

    stated = set(forms_of(facts))
    parts = [
        [] if form in stated else _parts(condition)
        for condition, form in zip(conditions, forms_of(conditions), strict=True)
    ]
    if any(parts):
        stated.update(forms_of([part for fact in facts for part in _parts(fact)]))
    forms = iter(forms_of([part for each in parts for part in each]))
    return [
        _remainder(condition, every, [x for x in every if next(forms) not in stated])
        for condition, every in zip(conditions, parts, strict=True)
    ]


def uncounted(
    conditions: Sequence[Expr], facts: Sequence[Expr], variables: list[Variable], clock: Clock
) -> Iterator[Expr | None]:
    """What is left of each, once the parts that follow by counting are struck out."""
    split = [part for fact in clock.ticking(facts) for part in _parts(fact)]
    prove = Pigeonholes(split, facts, variables, clock).prove
    for condition in conditions:
        every = _parts(condition)
        rest = [part for part in every if not prove(part)]
        yield (
            None if every[1:] and rest and prove(condition) else _remainder(condition, every, rest)
        )


def _remainder(condition: Expr, every: list[Expr], rest: list[Expr]) -> Expr | None:
    """If much of it is left, it stays whole, since more may be known about the whole."""
    is_whole = 3 * len(rest) > len(every)
    return None if not rest else condition if is_whole else And(rest)


def _parts(condition: Expr) -> list[Expr]:
    """Simpler conditions that together say the same."""
    parts: list[Expr] = []
    for each in conjuncts([condition]):
        match each:
            case Constant(lo=1):
                pass
            case AllDifferent(args=terms) if 1 < len(terms) <= _MOST_TERMS_TO_PAIR:
                parts += [a != b for a, b in combinations(terms, 2)]
            case Comparison(relation="!=", args=(Absolute(args=(x,)), Constant(lo=c))) if c >= 0:
                parts += [x != c, x != -c]
            case Comparison(relation="<", args=(a, b)):
                parts.append(a + 1 <= b)
            case Inverse() | Cardinality() | Increasing():
                parts += _parts(each.decompose())
            case _:
                parts.append(each)
    return parts


class Neighbourhoods:
    """A proof from a few facts takes no time to set up, and serves for all of the same shape."""

    def __init__(self, facts: Sequence[Expr], search: Searcher, clock: Clock) -> None:
        self.facts, self.search = facts, search
        self.scopes = [{x.index for x in scope(fact)} for fact in clock.ticking(facts)]
        self.places: dict[int, set[int]] = defaultdict(set)
        for place, indices in enumerate(self.scopes):
            for index in indices:
                self.places[index].add(place)
        self._verdicts: dict[Hashable, bool] = {}

    def prove(self, condition: Expr, clock: Clock) -> bool:
        """From the facts that have no other variables, or else from those that have them all."""
        indices = {x.index for x in scope(condition)}
        near = sorted(set[int]().union(*(self.places[index] for index in indices)))
        within = [place for place in near if self.scopes[place] <= indices]
        around = [place for place in near if self.scopes[place] > indices]
        return self._follows(condition, within, clock) or (
            bool(around) and self._follows(condition, within + around, clock)
        )

    def _follows(self, condition: Expr, places: list[int], clock: Clock) -> bool:
        rules = [Not([condition]), *(self.facts[place] for place in places)]
        if (shape := shape_of(rules)) not in self._verdicts:
            self._verdicts[shape] = self.search(model_of(rules), clock).first() is None
        return self._verdicts[shape]

"""What every rule must do, and the rule for clauses and linear inequalities.

To *propagate* an inequality, take each view at its lower bound. If the sum is then too great, and
all of its *premises*, or conditions, hold but one, that one is false; if all hold, it is a
contradiction. Otherwise, if all hold, no term may rise by more than the slack. A *nogood* is
literals that cannot all hold, and is propagated as an inequality that has those premises and is
always too great. A clause is the nogood of its negations.
"""

from __future__ import annotations

from typing import TypeAlias, final

from librt.vecs import append, vec
from mypy_extensions import i64

from ..lowering.views import TRUE
from .state import Invalid, State


class Rule:
    """A constraint that holds in every solution that the proof has yet to rule out.

    `hints` only say where to look, and `given` are inequalities that hold too. A rule must be
    right whatever they are.
    """

    def apply(self, state: State, hints: list[int], given: Multiples) -> None:
        if self.is_violated(state, hints, given):
            state.contradict()

    def is_violated(self, state: State, hints: list[int], given: Multiples) -> bool:
        raise NotImplementedError


@final
class Inequality(Rule):
    """If all of the premises hold, `sum(weight * view) <= bound`.

    A *nogood* has no terms and the bound -1, so it says that its premises do not all hold.
    """

    def __init__(
        self, state: State, premises: vec[i64], views: list[int], weights: list[int], bound: int
    ) -> None:
        self.premises = premises  # Pairs of view and bound.
        self.views, self.weights, self.bound = vec[i64](), list[int](), bound
        # The slack is worked out from how far each term has risen since now, as few will have.
        self.least, self.first_slack = vec[i64](), bound
        for place, weight in enumerate(weights):
            view = state.view(views[place]) ^ 1 if weight < 0 else state.view(views[place])
            if weight:
                self.views = append(self.views, view)
                self.least = append(self.least, state.lo[view])
                self.weights.append(abs(weight))
                self.bound -= min(weight, 0)
                self.first_slack -= min(weight, 0) + abs(weight) * int(state.lo[view])

    def negation(self, state: State) -> Inequality:
        """The opposite of its sum's bound, with no premises."""
        weights = [-weight for weight in self.weights]
        return inequality(state, [int(view) for view in self.views], weights, -self.bound - 1)

    def slack(self, state: State) -> int:
        """The bound, less the least that the sum can be."""
        lo, slack = state.lo, self.first_slack
        for at in range(len(self.views)):
            if rise := int(lo[self.views[at]]) - int(self.least[at]):
                slack -= self.weights[at] * rise
        return slack

    def is_violated(self, state: State, hints: list[int], given: Multiples) -> bool:
        premises = self.premises
        held = all(state.lo[premises[at]] >= premises[at + 1] for at in range(0, len(premises), 2))
        return held and self.slack(state) < 0

    def apply(self, state: State, hints: list[int], given: Multiples) -> None:
        (added(state, [*given, (1, self)]) if given else self).propagate(state)

    def propagate(self, state: State) -> None:
        """Negate its one open premise if the sum is too great. With none open, bound its terms."""
        lo, premises = state.lo, self.premises
        state.spend((len(self.views) + len(premises)) >> 2)
        view: i64 = TRUE
        bound: i64 = 1
        for at in range(0, len(premises), 2):
            if lo[premises[at]] < premises[at + 1]:
                if lo[view] >= bound:
                    view, bound = premises[at], premises[at + 1]
                elif premises[at] == view:
                    bound = max(bound, premises[at + 1])
                else:
                    return
        slack = self.slack(state)
        if slack < 0:
            state.assume_negation(view, bound)
        elif lo[view] >= bound:
            mark = len(state.trail)
            for at in range(len(self.views)):
                term, weight = self.views[at], self.weights[at]
                if weight * (int(state.hi(term)) - int(lo[term])) > slack:
                    state.raise_bound(term ^ 1, 1 - int(lo[term]) - slack // weight)
            state.apply_meanings(mark)


Multiples: TypeAlias = list[tuple[int, Inequality]]


def inequality(state: State, views: list[int], weights: list[int], bound: int) -> Inequality:
    return Inequality(state, vec[i64](), views, weights, bound)


def nogood(state: State, premises: vec[i64]) -> Inequality:
    return Inequality(state, premises, [], [], -1)


def added(state: State, parts: Multiples) -> Inequality:
    """The sum of the inequalities, each times its multiplier. It has all of their premises."""
    premises, weights, bound = dict[int, int](), dict[int, int](), 0
    for multiplier, part in parts:
        if multiplier < 0:
            raise Invalid("it multiplies an inequality by a negative number")
        bound += multiplier * part.bound
        state.spend(len(part.views) + len(part.premises))
        for at in range(0, len(part.premises), 2):
            view, least = int(part.premises[at]), int(part.premises[at + 1])
            premises[view] = max(least, premises.get(view, least))
        for at in range(len(part.views)):
            view, weight = int(part.views[at]), multiplier * part.weights[at]
            if view & 1:
                view, weight, bound = view ^ 1, -weight, bound - weight
            weights[view] = weights.get(view, 0) + weight
    pairs = vec[i64]([number for premise in premises.items() for number in premise])
    return Inequality(state, pairs, list(weights), list(weights.values()), bound)


def is_excluded(state: State, case: Inequality, given: Multiples) -> bool:
    """Whether the bounds rule it out, alone or once it is added to one of those given."""
    if case.is_violated(state, [], []):
        return True
    return any(added(state, [(1, case), each]).is_violated(state, [], []) for each in given)


def is_not_equal(
    state: State, views: list[int], weights: list[int], bound: int, given: Multiples
) -> bool:
    """Whether `sum(weight * view) == bound` is excluded."""
    opposite = [-weight for weight in weights]
    return is_excluded(state, inequality(state, views, weights, bound), given) or is_excluded(
        state, inequality(state, views, opposite, -bound), given
    )

"""Raises the bound on a cost that is a sum, such as the weight of the preferences that are broken.

It assumes that every term is at its least. Each *core*, a set of those assumptions that cannot all
hold, is replaced by a new term for its total, which is then known to be greater. See Gange and
others, "Core-guided and core-boosted search for CP".
"""

from __future__ import annotations

from typing import Final, final

from ...lowering.flat import Flat, Linear, equations
from ...lowering.views import FALSE, TRUE, mirrored, normalised, view_of
from ...proofs.derivation import TOTAL
from .inequalities import post_sum_at_the_root
from .network import Network
from .search import Search

_FEWEST_TERMS: Final = 3
_WIDEST_TERM: Final = 20  # A core raises a term by only 1.
_FEW_WEIGHTS: Final = 5

_FIRST_TURN: Final = 100_000  # In `store.work`.
_TURNS_ON_TRIAL: Final = 15
_ENOUGH_GAIN: Final = 20  # A turn has paid if it closed one part in this many of the gap.
_SHORTEST_REST: Final = 0.3
_LONGEST_REST: Final = 10.0


@final
class Cores:
    """The cost always equals `constant + sum(weight * view)`, over `weights` and `waiting`.

    New totals are `waiting` until the rest can be at their least, so that cores come disjoint
    and easy. Likewise, terms that weigh less than `threshold` wait for the heavier ones.
    """

    def __init__(
        self,
        network: Network,
        search: Search,
        weights: dict[int, int],
        constant: int,
        identity: int,
    ) -> None:
        self.network, self.search = network, search
        self.weights, self.constant = weights, constant
        #: The proof's step for that sum being at most the cost.
        self.identity = identity
        self.waiting: dict[int, int] = {}
        self.threshold = max(weights.values())
        #: Each view that is now assumed to be at most a value.
        self.assumed: list[tuple[int, int]] = []
        # It takes turns with the search for better solutions.
        self.turn = _FIRST_TURN + int(network.store.work) // 4
        self.rest, self.due = _SHORTEST_REST, 0
        self.trial_ends = int(network.store.work) + _TURNS_ON_TRIAL * self.turn

    def is_promising(self) -> bool:
        """Whether it may yet finish sooner than a linear program would get started."""
        return self.rest < 1 and self.network.store.work < self.trial_ends

    def bound(self) -> int:
        root = self.network.store.root
        terms = [*self.weights.items(), *self.waiting.items()]
        return self.constant + sum([weight * int(root[view]) for view, weight in terms])

    def assume(self, best: int) -> None:
        """First, it narrows each term to the values that could beat the best."""
        search, store = self.search, self.network.store
        search.retract(0)
        slack, self.assumed = best - 1 - self.bound(), []
        store.spend(len(self.weights))
        for view, weight in self.weights.items():
            least = int(store.root[view])
            if weight * (int(store.hi(view)) - least) > slack >= 0:
                search.require(view ^ 1, 1 - least - slack // weight, self.identity)
            if weight >= self.threshold and not store.is_fixed(view):
                self.assumed.append((view, least))
        for view, least in self.assumed:
            search.assume(view ^ 1, 1 - least)

    def relax(self) -> None:
        """The assumptions have been refuted."""
        search, store = self.search, self.network.store
        places = search.core()
        core, nogood = [self.assumed[place] for place in places], search.proved_core(places)
        views, least = [view for view, _ in core], 1 + sum([value for _, value in core])
        if len(core) == 1:
            search.require(views[0], least, nogood)
            return
        search.retract(0)
        most = sum([int(store.hi(view)) for view in views])
        if least > most:
            search.require(FALSE, 1, nogood)
        search.consistent = search.consistent and store.propagate()
        if not search.consistent:
            return
        total, shared = self.network.new_integer(least, most), min([self.weights[v] for v in views])
        search.make_room()
        at_most = 0
        if (log := search.log) is not None:
            at_most = log.define(TOTAL, total, views, [1] * len(views), 0)
            log.fact(total, [[0, total, least], [at_most], [nogood], []])
            self.identity = log.sum([[self.identity, 1], [at_most + 1, shared]])
        post_sum_at_the_root(self.network, [*views, total ^ 1], 1, at_most)
        post_sum_at_the_root(self.network, [*mirrored(views), total], len(views), at_most + 1)
        self.waiting[total] = shared
        for view in views:
            self.weights[view] -= shared
            if not self.weights[view]:
                del self.weights[view]

    def assume_more(self) -> None:
        """The assumptions have been met."""
        if self.waiting:
            self.weights, self.waiting = self.weights | self.waiting, {}
        else:
            lighter = [weight for weight in self.weights.values() if weight < self.threshold]
            self.threshold = (max(lighter, default=1) + 1) // 2

    def end_turn(self, work: int, gap: int, gain: int) -> None:
        paid = gain * _ENOUGH_GAIN >= gap
        self.rest = _SHORTEST_REST if paid else min(3 * self.rest, _LONGEST_REST)
        self.due = int(self.network.store.work) + int(self.rest * work)
        self.turn += self.turn // 2


def cores_for(flat: Flat, network: Network, search: Search) -> Cores | None:
    """None unless the cost is a sum of narrow terms."""
    store, unused = network.store, equations(flat.primitives)
    weights, constant = {view_of(flat.cost or 0): 1}, 0
    used: list[Linear] = []
    multiples: list[list[int]] = []
    while len(weights) == 1 and unused:  # It may be only another name for the sum.
        ((view, weight),) = weights.items()
        defining = [each for each in unused if (view >> 1) - 1 in each.variables][:1]
        if not defining:
            return None
        unused.remove(defining[0])
        used.append(defining[0])
        views, factors, bound = normalised(defining[0])
        if view in views:  # Mirrors put it on the other side.
            views, bound = [each ^ 1 for each in views], sum(factors) - bound
        if network.proof is not None:
            network.proof.begin(defining[0])
            multiples.append([network.proof.inequality(views, factors, bound, TRUE), weight])
        others = dict(zip(views, factors, strict=True))
        if others.pop(view ^ 1) != 1:
            return None
        weights = {each: weight * factor for each, factor in others.items()}
        constant += weight * (1 - bound)
    spans = [int(store.hi(view)) - int(store.lo[view]) for view in weights]
    if len(weights) < _FEWEST_TERMS or max(spans) > _WIDEST_TERM:
        return None
    if len(set(weights.values())) > _FEW_WEIGHTS and _is_a_knapsack(flat, weights, used):
        return None
    identity = 0 if search.log is None else search.log.sum(multiples)
    return Cores(network, search, weights, constant, identity)


def _is_a_knapsack(flat: Flat, terms: dict[int, int], definitions: list[Linear]) -> bool:
    """Where most terms are weighed in other sums too, cores only distract the linear program."""
    weighed = {
        view_of(variable)
        for each in flat.primitives
        if isinstance(each, Linear) and each not in definitions
        for variable, weight in zip(each.variables, each.weights, strict=True)
        if abs(weight) > 1
    }
    return 2 * sum([view & ~1 in weighed for view in terms]) > len(terms)

"""All-different and inverse: by values where there are few enough, and otherwise by bounds."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...constraints.difference import AllDifferent
from ...constraints.permutations import Inverse
from ...core.domain import Domain
from ...lowering.builder import Infeasible
from ...lowering.flat import Flat, Native, kind
from ...lowering.views import FALSE, view_of
from .inequalities import post_at_most_one
from .justification import Justifier
from .matching import Matching
from .network import Network
from .proof_log import violated
from .sorting import sort_by
from .store import COSTLY, Propagator, Store

_MOST_VALUES_EACH: Final = 2000
_MOST_VALUES: Final = 1_000_000
_FEWEST_MATCHED: Final = 4
_MOST_MATCHED: Final = 400  # Its search for components recurses.


# These stand in for matching. To have both is about a tenth slower.
@final
class HallIntervals(Propagator):
    """If k terms lie within k values, the others' lower bounds are pushed out of those values."""

    def __init__(self, views: list[int], offsets: list[int]) -> None:
        super().__init__(COSTLY)
        self.views = vec[i64](views)
        self.offsets = vec[i64](offsets)
        self.least = vec[i64](offsets)
        self.most = vec[i64](offsets)
        self.by_least = vec[i64](range(len(views)))
        self.by_most = vec[i64](range(len(views)))

    def propagate(self, store: Store) -> bool:
        least, most, count = self.least, self.most, len(self.views)
        for term in range(count):
            least[term] = store.lo[self.views[term]] + self.offsets[term]
            most[term] = store.hi(self.views[term]) + self.offsets[term]
        store.work += count
        sort_by(self.by_least, least)
        sort_by(self.by_most, most)
        first: i64 = 0  # No term before this place has a greatest value of `lo` or more.
        for rank in range(count):
            lo = least[self.by_least[rank]]
            if rank and lo == least[self.by_least[rank - 1]]:
                continue
            while most[self.by_most[first]] < lo:
                first += 1
            inside: i64 = 0
            last: i64 = -1  # The end of the widest full interval that begins at `lo`.
            place = first
            while place < count and most[term := self.by_most[place]] - lo < count - rank:
                if least[term] >= lo:
                    inside += 1
                    if inside > most[term] - lo + 1:
                        return store.conclude(
                            FALSE, 1, self, self._because_inside(store, lo, place)
                        )
                    last = place if inside > most[term] - lo else last
                place += 1
            store.spend_within(self, 1 + ((place - first) >> 2))
            if last >= 0 and not self._exclude(store, rank, last):
                return False
        return True

    def _exclude(self, store: Store, rank: i64, last: i64) -> bool:
        """A term's note is the place of its own literal, after which is the note that all share."""
        least, most = self.least, self.most
        lo, hi = least[self.by_least[rank]], most[self.by_most[last]]
        shared: i64 = -1
        for place in range(rank, len(self.views)):
            term = self.by_least[place]
            if least[term] > hi:
                break
            view, offset = self.views[term], self.offsets[term]
            if most[term] > hi and store.lo[view] + offset <= hi:
                if shared < 0:
                    shared = store.note_since(self._because_inside(store, lo, last))
                note = store.top
                store.because(view, lo - offset)
                store.because(shared, 0)
                if not store.infer(view, hi + 1 - offset, self, note):
                    return False
        return True

    def explain(self, store: Store, view: i64, bound: i64, note: i64, time: i64) -> None:
        if view != FALSE:
            store.because(view, store.reasons[note + 1])
            note = store.reasons[note + 2]
        super().explain(store, view, bound, note, time)

    def _because_inside(self, store: Store, lo: i64, last: i64) -> i64:
        start, hi = store.top, self.most[self.by_most[last]]
        store.work += last >> 1
        for place in range(last + 1):
            term = self.by_most[place]
            if self.least[term] >= lo:
                store.hint(term)
                store.because(self.views[term], lo - self.offsets[term])
                store.because_at_most(self.views[term], hi - self.offsets[term])
        return start


def post_distinct(network: Network, native: Native) -> None:
    """Each value is taken at most once; and at least once, if there are none to spare."""
    variables, offsets = native.variables, native.offsets
    takers, proof = network.takers(variables, offsets), network.proof
    if len(takers) < len(variables):
        raise Infeasible
    for value, literals in takers.items():
        step = 0 if proof is None else proof.once(native, value, literals)
        post_at_most_one(network, literals, step)
        if len(takers) == len(variables):
            network.clause(literals)
    if _FEWEST_MATCHED <= len(variables) <= _MOST_MATCHED:
        numbers = {value: number for number, value in enumerate(takers)}
        options = [
            {numbers[value + offsets[at]]: each for value, each in network.values(v).items()}
            for at, v in enumerate(variables)
        ]
        removals = [literal ^ 1 for each in options for literal in each.values()]
        network.add(Matching(options, len(numbers)), removals)


def without_taken_values(
    flat: Flat, poll: Callable[[], None], proof: Justifier | None
) -> list[Domain]:
    """The domains, less the values of fixed terms that they must differ from. Some may be empty.

    Those values then need no literals, and in a puzzle with givens they are the majority.
    """
    domains = flat.domains.copy()
    for native in flat.primitives:
        if isinstance(native, Native) and kind(native) is AllDifferent:
            poll()
            terms = list(zip(native.variables, native.offsets, strict=True))
            fixed = [place for place, term in enumerate(terms) if domains[term[0]].size == 1]
            taken = Domain.of([domains[terms[at][0]].lo + terms[at][1] for at in fixed])
            if taken.size and _has_few_values(native, domains):
                for variable, offset in [term for term in terms if domains[term[0]].size > 1]:
                    poll()
                    domains[variable] -= taken.shifted(-offset) if offset else taken
                    if proof is not None:
                        chain = [violated(proof.primitives.places[native][2], fixed)]
                        proof.narrow(view_of(variable), domains[variable], chain)
    return domains


def _has_few_values(native: Native, domains: list[Domain]) -> bool:
    sizes = [domains[variable].size for variable in native.variables]
    return max(sizes, default=0) <= _MOST_VALUES_EACH and sum(sizes) <= _MOST_VALUES


def _all_different(network: Network, native: Native) -> None:
    if _has_few_values(native, network.domains):
        post_distinct(network, native)
        return
    views = [view_of(variable) for variable in native.variables]
    mirrors = [view ^ 1 for view in views]
    network.add(HallIntervals(views, native.offsets), views + mirrors)
    network.add(HallIntervals(mirrors, [-each for each in native.offsets]), views + mirrors)


def _inverse(network: Network, native: Native) -> None:
    forward, backward = native.groups()
    for place, variable in enumerate(forward):
        for value, literal in network.values(variable).items():
            network.hint(place, value)
            network.equals(backward[value], place, literal)
    for place, variable in enumerate(backward):
        for value, literal in network.values(variable).items():
            network.hint(value, place)
            network.equals(forward[value], place, literal)


POSTERS: Final = {AllDifferent: _all_different, Inverse: _inverse}

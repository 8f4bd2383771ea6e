"""Lexicographic order and value precedence, with no variables of their own. No proof has these."""

from __future__ import annotations

from itertools import pairwise
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...constraints.lexicographic import LexLeq, LexLess
from ...constraints.ordering import ValuePrecedence
from ...lowering.flat import Native
from ...lowering.views import FALSE, grouped_views, mirrored
from .network import Network
from .on_subgraphs import blame
from .store import CHEAP, Propagator, Store


@final
class Lexicographic(Propagator):
    """See Frisch and others, "Global constraints for lexicographic orderings".

    A place is *tied* if its x cannot be below its y. Its `state` is the first that is not.
    A note has that place; and the later one, if any, that shows that it cannot be a tie.
    """

    def __init__(self, xs: list[int], ys: list[int], allows_tie: bool) -> None:
        super().__init__(CHEAP)
        self.xs = vec[i64](xs)
        self.ys = vec[i64](ys)
        self.allows_tie = allows_tie
        self.may_stall = True

    def propagate(self, store: Store) -> bool:
        xs, ys, lo = self.xs, self.ys, store.lo
        while (place := self.state) < len(xs):
            x, y = xs[place], ys[place]
            if store.hi(x) < lo[y]:
                return True
            later = self._lost_after(store, place) if lo[x] < store.hi(y) else 0
            gap: i64 = 1 if later else 0
            note = later << 32 | place
            if not store.infer(y, lo[x] + gap, self, note):
                return False
            if not store.infer(x ^ 1, lo[y ^ 1] + gap, self, note):
                return False
            if lo[x] < store.hi(y):
                return True
            store.save(self)
            self.state += 1
        return self.allows_tie or store.infer(FALSE, 1, self, len(xs))

    def _lost_after(self, store: Store, place: i64) -> i64:
        """The place, or the end, at which a tie here would break the order. 0 if there is none."""
        for later in range(place + 1, len(self.xs)):
            if lead := store.lo[self.xs[later]] - store.hi(self.ys[later]):
                store.work += (later - place) >> 2
                return later if lead > 0 else 0
        return 0 if self.allows_tie else len(self.xs)

    def explain(self, store: Store, view: i64, bound: i64, note: i64, time: i64) -> None:
        xs, ys, place, later = self.xs, self.ys, note & 0xFFFFFFFF, note >> 32
        for each in range(min(max(place, later) + 1, len(xs))):
            if each == place:
                source = xs[place] if view == ys[place] else ys[place] ^ 1
                store.because(source, bound - 1 if later else bound)
            else:
                most = 1 - store.lo_at(ys[each] ^ 1, time)
                store.because_at_most(ys[each], most)
                store.because(xs[each], most + 1 if each == later > 0 else most)
        store.work += max(place, later) >> 1


@final
class FirstAppearance(Propagator):
    """If one of `later` is true, so is one of `earlier` before that place, which is the note.

    Its `state` is the first place at which `earlier` can be true.
    """

    def __init__(self, earlier: list[int], later: list[int]) -> None:
        super().__init__(CHEAP)
        self.earlier = vec[i64](earlier)
        self.later = vec[i64](later)

    def propagate(self, store: Store) -> bool:
        earlier, later, lo = self.earlier, self.later, store.lo
        while (first := self.state) < len(earlier):
            if not store.infer(later[first] ^ 1, 1, self, first):
                return False
            if lo[earlier[first] ^ 1] < 1:
                return lo[earlier[first]] > 0 or self._look_past(store, first)
            store.save(self)
            self.state += 1
        return True

    def _look_past(self, store: Store, first: i64) -> bool:
        """It is needed, if `later` is true before `earlier` has another chance."""
        for place in range(first + 1, len(self.later)):
            if store.lo[self.later[place]] > 0:
                return store.infer(self.earlier[first], 1, self, place)
            if store.lo[self.earlier[place] ^ 1] < 1:
                break
        return True

    def explain(self, store: Store, view: i64, bound: i64, note: i64, time: i64) -> None:
        blame(store, self.later[note], view)
        for place in range(note):
            blame(store, self.earlier[place] ^ 1, view)
        store.work += note >> 2


def _lexicographic(network: Network, native: Native) -> None:
    xs, ys = grouped_views(native)
    xs, ys = xs[: len(ys)], ys[: len(xs)]
    network.add(Lexicographic(xs, ys, native.node.allows_tie), xs + mirrored(ys))


def _value_precedence(network: Network, native: Native) -> None:
    takers = [[network.equals(x, value) for x in native.variables] for value in native.node.values]
    for earlier, later in pairwise(takers):
        network.add(FirstAppearance(earlier, later), mirrored(earlier) + later)


POSTERS: Final = {
    LexLeq: _lexicographic,
    LexLess: _lexicographic,
    ValuePrecedence: _value_precedence,
}

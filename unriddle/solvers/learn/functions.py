"""Propagators for products, lookups, minima and maxima."""

from __future__ import annotations

from collections import Counter
from math import isqrt
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...lowering.flat import Extreme, Lookup, Times
from ...lowering.views import view_of
from .extension import post_rows
from .inequalities import post_at_most, post_inequality
from .network import Network
from .store import CHEAP, HUGE, MODERATE, Propagator, Store

_RESULT: Final = -1
_MANY: Final = 12
_MOST_VALUE_CLAUSES: Final = 4000


@final
class Minimum(Propagator):
    """Some view is at most `result`. That none is below it is posted apart."""

    def __init__(self, result: i64, views: list[int]) -> None:
        super().__init__(CHEAP)
        self.result = result
        self.views = vec[i64](views)
        # While one view is as low as the result, and another could be, nothing follows.
        self.lowest: i64 = 0
        self.other: i64 = 1
        self.may_stall = True
        self.verbose = len(views) > _MANY

    def propagate(self, store: Store) -> bool:
        lo, views, most = store.lo, self.views, store.hi(self.result)
        if lo[views[self.lowest]] <= lo[self.result] and lo[views[self.other]] <= most:
            return True
        least: i64 = HUGE
        second: i64 = HUGE
        for place in range(len(views) - 1, -1, -1):
            if (value := lo[views[place]]) < least:
                self.lowest, self.other, least, second = place, self.lowest, value, least
            elif value < second:
                self.other, second = place, value
            if least <= lo[self.result] and second <= most:
                return True
        store.work += len(views) >> 2
        if not store.infer(self.result, least, self, _RESULT):
            return False
        return second <= most or store.infer(views[self.lowest] ^ 1, 1 - most, self, self.lowest)

    def explain(self, store: Store, view: i64, bound: i64, note: i64, time: i64) -> None:
        if note != _RESULT:
            most = 1 - store.lo_at(self.result ^ 1, time)
            store.because_at_most(self.result, most)
            bound = most + 1
        for place in range(len(self.views)):
            if place != note:
                store.because(self.views[place], bound)


@final
class Element(Propagator):
    """The option whose literal is true is at most `result`. With mirrors, it is at least that."""

    def __init__(self, result: i64, options: list[int], chosen: list[int]) -> None:
        super().__init__(CHEAP)
        self.result = result
        self.options = vec[i64](options)
        self.chosen = vec[i64](chosen)
        self.last_chosen: i64 = 0
        self.may_stall = True
        self.verbose = len(options) > _MANY

    def propagate(self, store: Store) -> bool:
        lo, most, start = store.lo, store.hi(self.result), store.top
        if lo[self.chosen[self.last_chosen]] < 1:
            least: i64 = HUGE
            store.work += len(self.options) >> 2
            for place in range(len(self.options)):
                option, chosen = self.options[place], self.chosen[place]
                if lo[chosen ^ 1] > 0:
                    continue
                if lo[option] <= most:
                    least, self.last_chosen = min(least, lo[option]), place
                    continue
                store.because(option, most + 1)
                store.because_at_most(self.result, most)
                if not store.conclude(chosen ^ 1, 1, self, start):
                    return False
                start = store.top
            if lo[self.chosen[self.last_chosen]] < 1:
                return store.infer(self.result, min(least, most + 1), self, _RESULT)
        option = self.options[self.last_chosen]
        note = -2 - 2 * self.last_chosen
        return store.infer(self.result, lo[option], self, note) and store.infer(
            option ^ 1, 1 - most, self, note - 1
        )

    def explain(self, store: Store, view: i64, bound: i64, note: i64, time: i64) -> None:
        if note >= 0:
            super().explain(store, view, bound, note, time)
        elif note < _RESULT:
            place = (-2 - note) >> 1
            store.because(self.chosen[place], 1)
            store.because(self.result ^ 1 if note & 1 else self.options[place], bound)
        else:
            for place in range(len(self.options)):
                option, unchosen = self.options[place], self.chosen[place] ^ 1
                if store.root[option] < bound:
                    if store.lo_at(unchosen, time) > 0:
                        store.because(unchosen, 1)
                    else:
                        store.because(option, bound)


@final
class Product(Propagator):
    """`result == x * y`. If no factor can be negative, a reason needs only two bounds."""

    def __init__(self, result: i64, x: i64, y: i64) -> None:
        super().__init__(MODERATE)
        self.result = result
        self.x = x
        self.y = y
        self.may_stall = True

    def propagate(self, store: Store) -> bool:
        x, y, result = self.x, self.y, self.result
        if x == y:
            return self._square(store)
        x_lo, x_hi, y_lo, y_hi = store.lo[x], store.hi(x), store.lo[y], store.hi(y)
        a, b, c, d = x_lo * y_lo, x_lo * y_hi, x_hi * y_lo, x_hi * y_hi
        return (
            self._infer(store, result, min(min(a, b), min(c, d)), x, y)
            and self._infer(store, result ^ 1, 1 - max(max(a, b), max(c, d)), x ^ 1, y ^ 1)
            and self._divide(store, x, y)
            and self._divide(store, y, x)
        )

    def _divide(self, store: Store, factor: i64, divisor: i64) -> bool:
        result = self.result
        lo, hi = store.lo[result], store.hi(result)
        first, last = store.lo[divisor], store.hi(divisor)
        if first <= 0 <= last:
            if lo <= 0 <= hi:
                return True
            first, last = first or 1, last or -1
            if first > last:
                return True
            if first < 0 < last:
                first, last = -1, 1
        least = min(min(-(-lo // first), -(-lo // last)), min(-(-hi // first), -(-hi // last)))
        most = max(max(lo // first, lo // last), max(hi // first, hi // last))
        start = store.top
        if least > store.lo[factor]:
            self._because_of(store, result)
            self._because_of(store, divisor ^ 1)
            if not store.conclude(factor, least, self, start):
                return False
        if most >= store.hi(factor):
            return True
        start = store.top
        store.because(result, min(lo, 1))  # It may be what rules out a divisor of 0.
        if store.lo[divisor] > 0 and self._is_natural(store):
            store.top = start
        self._because_of(store, result ^ 1)
        self._because_of(store, divisor)
        return store.conclude(factor ^ 1, 1 - most, self, start)

    def _square(self, store: Store) -> bool:
        x, result = self.x, self.result
        near, far = max(max(store.lo[x], -store.hi(x)), 0), max(-store.lo[x], store.hi(x))
        if not self._infer(store, result, near * near, x, x):
            return False
        if not self._infer(store, result ^ 1, 1 - far * far, x ^ 1, x ^ 1):
            return False
        far = isqrt(store.hi(result))
        near = isqrt(store.lo[result] - 1) + 1 if store.lo[result] > 0 else 0
        return (
            self._infer(store, x, -far, result ^ 1, result ^ 1)
            and self._infer(store, x ^ 1, 1 - far, result ^ 1, result ^ 1)
            and (store.lo[x] <= -near or self._infer(store, x, near, result, x))
            and (store.hi(x) >= near or self._infer(store, x ^ 1, 1 + near, result, x ^ 1))
        )

    def _infer(self, store: Store, view: i64, bound: i64, one: i64, other: i64) -> bool:
        if bound <= store.lo[view]:
            return True
        start = store.top
        self._because_of(store, one)
        self._because_of(store, other)
        return store.conclude(view, bound, self, start)

    def _because_of(self, store: Store, view: i64) -> None:
        store.because(view, store.lo[view])
        if not self._is_natural(store):
            store.because(view ^ 1, store.lo[view ^ 1])

    def _is_natural(self, store: Store) -> bool:
        return store.root[self.x] >= 0 and store.root[self.y] >= 0


def _times(network: Network, times: Times) -> None:
    result, x, y = view_of(times.result), view_of(times.left), view_of(times.right)
    for switch, other in [(times.left, y), (times.right, x)]:
        domain, on = network.domains[switch], view_of(switch)
        if domain.lo == 0 and domain.hi == 1 and x != y:
            post_at_most(network, result, other, on)
            post_at_most(network, other, result, on)
            post_inequality(network, [result], [1], 0, on ^ 1)
            post_inequality(network, [result ^ 1], [1], 1, on ^ 1)
            if network.store.declared[other] >= 0:
                post_at_most(network, result, other)
            return
    network.add(Product(result, x, y), [result, x, y, result ^ 1, x ^ 1, y ^ 1])


def _lookup(network: Network, lookup: Lookup) -> None:
    places = network.values(lookup.index)
    options = [lookup.options[place] for place in places]
    domains = [network.domains[option] for option in options]
    if all([domain.size == 1 for domain in domains]):
        _post_constants(network, lookup, list(places), [domain.lo for domain in domains])
        return
    chosen, unchosen = list(places.values()), [literal ^ 1 for literal in places.values()]
    for mirror in range(2):
        result, views = view_of(lookup.result) ^ mirror, [view_of(v) ^ mirror for v in options]
        network.add(Element(result, views, chosen), [result ^ 1, *views, *chosen, *unchosen])
    size = network.domains[lookup.result].size
    if size > 2 and size * len(options) <= _MOST_VALUE_CLAUSES:
        if network.has_values(lookup.result) or all([network.has_values(v) for v in options]):
            for value, taken in network.values(lookup.result).items():
                for place, option in enumerate(options):
                    matched = network.equals(option, value)
                    network.clause([unchosen[place], taken ^ 1, matched])
                    network.clause([unchosen[place], taken, matched ^ 1])


def _post_constants(network: Network, lookup: Lookup, places: list[int], values: list[int]) -> None:
    counts = Counter(values)
    for at, value in enumerate(values):
        if counts[value] == 1:  # It can share its place's literal.
            network.equals(lookup.result, value, network.equals(lookup.index, places[at]))
    rows: list[tuple[int, ...]] = [(place, values[at]) for at, place in enumerate(places)]
    post_rows(network, [lookup.index, lookup.result], rows)


def _extreme(network: Network, extreme: Extreme) -> None:
    mirror = 0 if extreme.least else 1
    result = view_of(extreme.result) ^ mirror
    views = [view_of(variable) ^ mirror for variable in extreme.variables]
    for view in views:
        post_at_most(network, result, view)
    network.add(Minimum(result, views), [result ^ 1, *views])


POSTERS: Final = {Times: _times, Lookup: _lookup, Extreme: _extreme}

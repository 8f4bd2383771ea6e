"""Propagators for products, lookups, minima and maxima."""

from __future__ import annotations

from math import isqrt
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...lowering.flat import Extreme, Lookup, Times
from .bits import bit
from .linear import equate
from .network import LONG, SEGMENT, Network
from .store import ON_BOUNDS, ON_CHANGE, Propagator, Store, Var

_MOST_VALUES_TRIED: Final = 1024


@final
class TimesPropagator(Propagator):
    def __init__(self, result: Var, x: Var, y: Var) -> None:
        super().__init__([result, x, y], ON_BOUNDS)
        self.result = result
        self.x = x
        self.y = y

    def propagate(self, store: Store) -> bool:
        x, y, result = self.x, self.y, self.result
        if x is y:
            return _square(store, x, result)
        a, b, c, d = x.lo * y.lo, x.lo * y.hi, x.hi * y.lo, x.hi * y.hi
        if not store.between(result, min(min(a, b), min(c, d)), max(max(a, b), max(c, d))):
            return False
        return _divide(store, result, y, x) and _divide(store, result, x, y)


def _square(store: Store, x: Var, result: Var) -> bool:
    near = max(max(x.lo, -x.hi), 0)
    far = max(-x.lo, x.hi)
    if not store.between(result, near * near, far * far):
        return False
    far = isqrt(result.hi)
    near = isqrt(result.lo - 1) + 1 if result.lo else 0
    if not store.between(x, -far, far):
        return False
    return (x.lo <= -near or store.at_least(x, near)) and (x.hi >= near or store.at_most(x, -near))


def _divide(store: Store, product: Var, divisor: Var, factor: Var) -> bool:
    """Narrow `factor` to what `product / divisor` can be."""
    if not product.has(0) and not store.remove(factor, 0):
        return False
    lo, hi, first, last = product.lo, product.hi, divisor.lo, divisor.hi
    if first <= 0 <= last:
        reach = max(-lo, hi)
        return product.has(0) or store.between(factor, -reach, reach)
    least = min(min(-(-lo // first), -(-lo // last)), min(-(-hi // first), -(-hi // last)))
    most = max(max(lo // first, lo // last), max(hi // first, hi // last))
    return store.between(factor, least, most)


@final
class LookupPropagator(Propagator):
    """`result == options[index]`."""

    def __init__(self, result: Var, index: Var, options: list[Var]) -> None:
        super().__init__(
            [result, index, *[option for option in options if option.size > 1]], ON_CHANGE
        )
        self.result = result
        self.index = index
        self.options = vec[Var](options)
        self.constants = self.arity == 2
        self.idempotent = self.constants and result is not index

    def propagate(self, store: Store) -> bool:
        result, index = self.result, self.index
        if index.size == 1:
            chosen = self.options[index.lo]
            if chosen.size == 1:
                store.retire(self)
            return equate(store, chosen, 0, result)
        store.spend(index.size)
        lo, hi = result.hi, result.lo
        reached: i64 = 0
        place = index.lo
        while place <= index.hi:
            option = self.options[place]
            if option.size == 1:
                possible = result.has(option.lo)
                if possible and result.small:
                    reached |= bit(option.lo - result.base)
            elif result.small and option.small:
                common = option.seen_from(result.base) & result.bits
                reached |= common
                possible = common != 0
            else:
                reached = -1
                possible = option.lo <= result.hi and result.lo <= option.hi
                possible = possible and (result.size > 1 or option.has(result.lo))
            if possible:
                lo, hi = min(lo, option.lo), max(hi, option.hi)
            elif not store.remove(index, place):
                return False
            place = index.after(place)
        if not store.between(result, lo, hi):
            return False
        if result.small:
            return store.keep(result, reached)
        return not self.constants or self._drop_unreached(store)

    def _drop_unreached(self, store: Store) -> bool:
        result, index = self.result, self.index
        if result.size <= index.size or result.hi - result.lo >= _MOST_VALUES_TRIED:
            return True
        origin = result.lo
        reached = vec[bool]([False] * int(result.hi - origin + 1))
        place = index.lo
        while place <= index.hi:
            reached[self.options[place].lo - origin] = True
            place = index.after(place)
        value = origin
        while value <= result.hi:
            if not reached[value - origin] and not store.remove(result, value):
                return False
            value = result.after(value)
        return True


@final
class ExtremePropagator(Propagator):
    """`result` is the greatest of the variables; the least, if `sign` is -1."""

    def __init__(self, result: Var, variables: list[Var], sign: i64) -> None:
        super().__init__([result, *variables], ON_BOUNDS)
        self.result = result
        self.variables = vec[Var](variables)
        self.sign = sign

    def propagate(self, store: Store) -> bool:
        result = self.result
        floor, needed, ceiling = self._near(result), self._near(result), self._far(result)
        top = needed - 1
        able: i64 = 0
        candidate = result
        for var in self.variables:
            if not self._within(store, var, self._near(var), ceiling):
                return False
            floor, top = max(floor, self._near(var)), max(top, self._far(var))
            if self._far(var) >= needed:
                able += 1
                candidate = var
        if not self._within(store, result, floor, top):
            return False
        return able > 1 or self._within(store, candidate, floor, top)

    def residue(self, key: list[int]) -> None:
        """Of the fixed variables, only the most extreme matters."""
        fixed = [int(self._near(var)) for var in self.variables if var.size == 1]
        key.append(self.result.lo)
        if fixed:
            key.append(max(fixed))

    def _near(self, var: Var) -> i64:
        return var.lo if self.sign > 0 else -var.hi

    def _far(self, var: Var) -> i64:
        return var.hi if self.sign > 0 else -var.lo

    def _within(self, store: Store, var: Var, near: i64, far: i64) -> bool:
        return store.between(var, near, far) if self.sign > 0 else store.between(var, -far, -near)


def _times(network: Network, times: Times) -> None:
    result, x, y = network.each([times.result, times.left, times.right])
    network.store.add(TimesPropagator(result, x, y))


def _lookup(network: Network, lookup: Lookup) -> None:
    result, index = network.each([lookup.result, lookup.index])
    network.store.add(LookupPropagator(result, index, network.each(lookup.options)))


def _extreme(network: Network, extreme: Extreme) -> None:
    result, variables = network.vars[extreme.result], network.each(extreme.variables)
    sign = -1 if extreme.least else 1
    while len(variables) > LONG:
        starts = range(0, len(variables), SEGMENT)
        variables = [
            _extreme_of(network.store, variables[at : at + SEGMENT], sign) for at in starts
        ]
    network.store.add(ExtremePropagator(result, variables, sign))


def _extreme_of(store: Store, variables: list[Var], sign: int) -> Var:
    lo, hi = min([int(var.lo) for var in variables]), max([int(var.hi) for var in variables])
    result = store.new_var(lo, hi)
    store.add(ExtremePropagator(result, variables, sign))
    return result


POSTERS: Final = {Times: _times, Lookup: _lookup, Extreme: _extreme}

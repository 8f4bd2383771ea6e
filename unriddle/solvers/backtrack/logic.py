"""Propagators that tie 0..1 variables to each other and to other variables' values."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...core.domain import Domain
from ...lowering.flat import Clause, Member, Opaque
from .network import Network
from .store import ON_FIX, Propagator, Store, Var

_MOST_VALUES_TRIED: Final = 4096


@final
class ClausePropagator(Propagator):
    """Some variable has its wanted value. It looks first at the two that were open last time."""

    def __init__(self, variables: list[Var], wanted: list[int]) -> None:
        super().__init__(variables)
        self.wanted = vec[i64](wanted)
        self.first: i64 = 0
        self.second: i64 = 1
        self.idempotent = True
        for place, var in enumerate(variables):
            self.wake_on_bound(var, wanted[place] == 0)

    def propagate(self, store: Store) -> bool:
        if self.scope[self.first].size > 1 and self.scope[self.second].size > 1:
            return True
        found: i64 = -1
        for place in range(self.arity):
            var = self.scope[place]
            if var.size == 1:
                if var.lo == self.wanted[place]:
                    return store.retire(self)
            elif found < 0:
                found = place
            else:
                self.first, self.second = found, place
                return True
        return (
            found >= 0 and store.retire(self) and store.fix(self.scope[found], self.wanted[found])
        )

    def entailed(self) -> bool:
        for place in range(self.arity):
            if not self.scope[place].has(1 - self.wanted[place]):
                return True
        return False

    def residue(self, key: list[int]) -> None:
        """Unless it is entailed, its fixed variables are all false."""


@final
class Implication(Propagator):
    """A clause of two, which needs no search for an open variable."""

    def __init__(self, x: Var, x_wanted: i64, y: Var, y_wanted: i64) -> None:
        super().__init__([x, y])
        self.x = x
        self.x_wanted = x_wanted
        self.y = y
        self.y_wanted = y_wanted
        self.idempotent = True
        self.wake_on_bound(x, x_wanted == 0)
        self.wake_on_bound(y, y_wanted == 0)

    def propagate(self, store: Store) -> bool:
        if self.x.size == 1 and self.x.lo != self.x_wanted:
            return store.fix(self.y, self.y_wanted)
        if self.y.size == 1 and self.y.lo != self.y_wanted:
            return store.fix(self.x, self.x_wanted)
        return True

    def entailed(self) -> bool:
        return self.x.size == 1 or self.y.size == 1


@final
class InRange(Propagator):
    """`flag == flag_value` exactly when `lo <= var <= hi`."""

    def __init__(self, var: Var, lo: i64, hi: i64, flag: Var, flag_value: i64) -> None:
        super().__init__([var, flag])
        self.var = var
        self.lo = lo
        self.hi = hi
        self.flag = flag
        self.flag_value = flag_value
        self.idempotent = True
        self.wake_on_fix(flag)
        if lo == hi:
            self.wake_on_value(var, lo)
        elif lo <= var.lo or hi >= var.hi:
            self.wake_on_bounds(var)
        else:
            self.wake_on_change(var)

    def propagate(self, store: Store) -> bool:
        var, lo, hi = self.var, self.lo, self.hi
        if self.flag.size > 1:
            if lo <= var.lo and var.hi <= hi:
                return store.retire(self) and store.fix(self.flag, self.flag_value)
            if var.hi < lo or (not var.has(lo) and var.after(lo) > hi):
                return store.retire(self) and store.fix(self.flag, 1 - self.flag_value)
            return True
        if self.flag.lo == self.flag_value:
            return store.retire(self) and store.between(var, lo, hi)
        if lo <= var.lo:
            return store.retire(self) and store.at_least(var, hi + 1)
        if hi >= var.hi:
            return store.retire(self) and store.at_most(var, lo - 1)
        if hi - lo < _MOST_VALUES_TRIED:
            for value in range(lo, hi + 1):
                if not store.remove(var, value):
                    return False
            return store.retire(self)
        return True


@final
class InSet(Propagator):
    """`flag == flag_value` exactly when `var` is among the values."""

    def __init__(self, var: Var, values: Domain, flag: Var, flag_value: i64) -> None:
        super().__init__([var, flag])
        self.var = var
        self.flag = flag
        self.flag_value = flag_value
        self.inside = _Intervals(values)
        self.outside = _Intervals(Domain.between(var.lo, var.hi) - values)
        self.wake_on_fix(flag)
        self.wake_on_change(var)

    def propagate(self, store: Store) -> bool:
        var = self.var
        if self.flag.size > 1:
            if not self.inside.meets(var):
                return store.retire(self) and store.fix(self.flag, 1 - self.flag_value)
            if not self.outside.meets(var):
                return store.retire(self) and store.fix(self.flag, self.flag_value)
            return True
        allowed = self.inside if self.flag.lo == self.flag_value else self.outside
        if not allowed.meets(var):
            return False
        if not store.between(var, allowed.from_below(var.lo), allowed.from_above(var.hi)):
            return False
        banned = self.outside if allowed is self.inside else self.inside
        finished = True
        for place in range(
            bisect_left(banned.his, int(var.lo)), bisect_right(banned.los, int(var.hi))
        ):
            last: i64 = min(banned.his[place], int(var.hi))
            value = var.after(banned.los[place] - 1)
            if min(last - value, var.size) > _MOST_VALUES_TRIED:
                finished = False
                continue
            while value <= last:
                if not store.remove(var, value):
                    return False
                value = var.after(value)
        return not finished or store.retire(self)


@final
class _Intervals:
    def __init__(self, values: Domain) -> None:
        self.los = [lo for lo, _ in values.intervals]
        self.his = [hi for _, hi in values.intervals]

    def from_below(self, value: int) -> int:
        """The least member that is at least `value`. There must be one."""
        return max(value, self.los[bisect_left(self.his, value)])

    def from_above(self, value: int) -> int:
        return min(value, self.his[bisect_right(self.los, value) - 1])

    def meets(self, var: Var) -> bool:
        for place in range(bisect_left(self.his, int(var.lo)), len(self.los)):
            if self.los[place] > var.hi:
                break
            if var.after(self.los[place] - 1) <= self.his[place]:
                return True
        return False


@final
class BlackBox(Propagator):
    """`flag == flag_value` exactly when `test` accepts the values. It forward checks."""

    def __init__(
        self, test: Callable[[Sequence[int]], object], inputs: list[Var], flag: Var, flag_value: i64
    ) -> None:
        super().__init__([*inputs, flag], ON_FIX)
        self.test = test
        self.inputs = inputs
        self.flag = flag
        self.flag_value = flag_value

    def propagate(self, store: Store) -> bool:
        unfixed = [var for var in self.inputs if var.size > 1]
        if not unfixed:
            return store.retire(self) and store.fix(self.flag, self._flag_if(store, None, 0))
        last = unfixed[0]
        if len(unfixed) > 1 or self.flag.size > 1 or last.size > _MOST_VALUES_TRIED:
            return True
        for value in last.values():
            if self._flag_if(store, last, value) != self.flag.lo and not store.remove(last, value):
                return False
        return store.retire(self)

    def _flag_if(self, store: Store, changed: Var | None, value: int) -> i64:
        store.poll()  # A user's function can take any time.
        truth: object = self.test([value if var is changed else int(var.lo) for var in self.inputs])
        return self.flag_value if truth else 1 - self.flag_value


def exclude_vast_gaps(network: Network) -> None:
    store = network.store
    for var, domain in zip(network.vars, network.domains, strict=True):
        if var.size > domain.size:
            store.add(InSet(var, domain, store.new_var(1, 1), 1))


def _member(network: Network, member: Member) -> None:
    var, values = network.vars[member.variable], member.values
    flag, wanted = network.flag(member.literal), int(member.literal >= 0)
    if len(values.intervals) == 1 or _is_a_range_of(network.domains[member.variable], values):
        network.store.add(InRange(var, values.lo, values.hi, flag, wanted))
    else:
        network.store.add(InSet(var, values, flag, wanted))


def _clause(network: Network, clause: Clause) -> None:
    flags = [network.flag(literal) for literal in clause.literals]
    wanted = [int(literal >= 0) for literal in clause.literals]
    if len(flags) == 2:
        network.store.add(Implication(flags[0], wanted[0], flags[1], wanted[1]))
    else:
        network.store.add(ClausePropagator(flags, wanted))


def _is_a_range_of(domain: Domain, values: Domain) -> bool:
    return not ((domain & Domain.between(values.lo, values.hi)) - values).size


def _opaque(network: Network, box: Opaque) -> None:
    inputs, flag = network.each(box.variables), network.flag(box.literal)
    network.store.add(BlackBox(box.test, inputs, flag, int(box.literal >= 0)))


POSTERS: Final = {Member: _member, Clause: _clause, Opaque: _opaque}

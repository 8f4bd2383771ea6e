"""Propagators for weighted sums."""

from __future__ import annotations

from math import gcd
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...lowering.differences import Differences
from ...lowering.flat import Linear
from .extension import post_rows
from .network import LONG, SEGMENT, Network
from .store import ON_CHANGE, ON_FIX, ON_NOTHING, Cell, Propagator, Store, Var

AT_MOST: Final = 0
EQUAL: Final = 1
UNEQUAL: Final = 2
_RELATIONS: Final = {"<=": AT_MOST, "==": EQUAL, "!=": UNEQUAL}

# With this few values left in one of two open variables, an equation tries each of them.
_FEW_VALUES: Final = 32
_LONG_SUM: Final = 6
_COSTLY_SUM: Final = 10


@final
class _Term:
    def __init__(self, var: Var, weight: i64) -> None:
        self.var = var
        self.weight = weight


# Checking every value of a short sum for support did not pay: killer sudokus gained about twofold,
# and magic squares lost more.
@final
class LinearPropagator(Propagator):
    """`sum <relation> bound` holds exactly when `flag == flag_value`; always, with no flag."""

    def __init__(
        self,
        variables: list[Var],
        weights: list[int],
        relation: i64,
        bound: i64,
        flag: Var | None = None,
        flag_value: i64 = 1,
    ) -> None:
        super().__init__(variables if flag is None else [*variables, flag])
        self.terms = vec[_Term]([_Term(var, weights[i]) for i, var in enumerate(variables)])
        self.relation = relation
        self.bound = bound
        self.flag = flag
        self.flag_value = flag_value
        self.least: i64 = 0
        self.most: i64 = 0
        self.widest: i64 = 0
        self.open: i64 = 0
        # A long sum moves its fixed terms behind the `live` ones, and keeps their total.
        self.live = Cell(len(variables))
        self.settled = Cell(0)
        self.idempotent = relation != EQUAL and (flag is None or relation == AT_MOST)
        self.costly = len(variables) > _COSTLY_SUM
        if flag is not None:
            self.wake_on_fix(flag)
        for term in self.terms:
            if flag is not None and relation != AT_MOST:
                self.wake_on_change(term.var)
            elif flag is not None or relation == EQUAL:
                self.wake_on_bounds(term.var)
            elif relation == AT_MOST:
                self.wake_on_bound(term.var, term.weight > 0)
            else:
                self.wake_on_fix(term.var)

    def propagate(self, store: Store) -> bool:
        if self.live.value > _LONG_SUM:
            self._set_aside_fixed(store)
        self._measure()
        flag = self.flag
        if flag is not None and flag.size > 1:
            return self._decide(store, flag)
        wanted = flag is None or flag.lo == self.flag_value
        if self.relation == AT_MOST:
            if wanted:
                return self._squeeze(store, self.least, self.bound)
            return self._squeeze(store, self.bound + 1, self.most)
        if wanted != (self.relation == EQUAL):
            return self._avoid(store)
        if self.open == 2 and self.least <= self.bound <= self.most:
            return self._match_pair(store)
        return self._squeeze(store, self.bound, self.bound)

    def entailed(self) -> bool:
        self._measure()
        return self.flag is None and self.relation == AT_MOST and self.most <= self.bound

    def residue(self, key: list[int]) -> None:
        total: i64 = 0
        for term in self.terms:
            if term.var.size == 1:
                total += term.weight * term.var.lo
        key.append(total)
        if self.flag is not None:
            key.append(self.flag.lo)

    def state_inequalities(self, differences: Differences) -> None:
        if self.flag is not None and self.flag.size > 1:
            return
        wanted = self.flag is None or self.flag.lo == self.flag_value
        terms = [(int(term.weight), term.var) for term in self.terms]
        if self.relation == AT_MOST:
            _state(differences, terms, self.bound + (0 if wanted else 1), 1 if wanted else -1)
        elif wanted == (self.relation == EQUAL):
            _state(differences, terms, self.bound, 1)
            _state(differences, terms, self.bound, -1)

    def _set_aside_fixed(self, store: Store) -> None:
        terms = self.terms
        live, settled = self.live.value, self.settled.value
        for place in range(live - 1, -1, -1):
            if terms[place].var.size == 1:
                term = terms[place]
                settled += term.weight * term.var.lo
                live -= 1
                terms[place] = terms[live]
                terms[live] = term
        if live != self.live.value:
            store.write(self.live, live)
            store.write(self.settled, settled)

    def _measure(self) -> None:
        least = self.settled.value
        width: i64 = 0
        widest: i64 = 0
        unfixed: i64 = 0
        for place in range(self.live.value):
            term = self.terms[place]
            weight = term.weight
            lo = weight * term.var.lo
            hi = weight * term.var.hi
            gap = hi - lo if weight > 0 else lo - hi
            least += lo if weight > 0 else hi
            width += gap
            unfixed += 1 if gap else 0
            widest = max(widest, gap)
        self.least = least
        self.most = least + width
        self.widest = widest
        self.open = unfixed

    def _squeeze(self, store: Store, floor: i64, ceiling: i64) -> bool:
        """Keep the sum between two bounds."""
        rise = ceiling - self.least
        fall = self.most - floor
        if rise < 0 or fall < 0:
            return False
        if floor <= self.least and self.most <= ceiling:
            return store.retire(self)
        spare = min(rise, fall)
        if self.widest > spare:
            for place in range(self.live.value):
                term = self.terms[place]
                var = term.var
                size = term.weight if term.weight > 0 else -term.weight
                if size * (var.hi - var.lo) > spare:
                    up = rise if term.weight > 0 else fall
                    down = fall if term.weight > 0 else rise
                    if size != 1:
                        up, down = up // size, down // size
                    if not store.between(var, var.hi - down, var.lo + up):
                        return False
        return True

    def _match_pair(self, store: Store) -> bool:
        """With two variables open, keep only the values that have a partner."""
        first = self._open_term(0)
        second = self._open_term(1)
        if min(first.var.size, second.var.size) > _FEW_VALUES:
            return self._squeeze(store, self.bound, self.bound)
        if not (first.var.small and second.var.small):
            return self._squeeze(store, self.bound, self.bound)
        rest = self._rest(first) + (second.weight * _low_end(second))
        x, y = first.var, second.var
        one: i64 = 1
        x_bits: i64 = 0
        y_bits: i64 = 0
        value = x.lo
        while value <= x.hi:
            gap = rest - first.weight * value
            partner = gap * second.weight if abs(second.weight) == 1 else gap // second.weight
            if y.has(partner) and partner * second.weight == gap:
                x_bits |= one << (value - x.base)
                y_bits |= one << (partner - y.base)
            value = x.after(value)
        return store.keep(x, x_bits) and store.keep(y, y_bits)

    def _avoid(self, store: Store) -> bool:
        if self.bound < self.least or self.bound > self.most:
            return store.retire(self)
        if self.open != 1:
            return self.open > 1
        term = self._open_term(0)
        rest = self._rest(term)
        if rest % term.weight == 0 and not store.remove(term.var, rest // term.weight):
            return False
        return store.retire(self)

    def _decide(self, store: Store, flag: Var) -> bool:
        """Set the flag, if the domains already settle the relation."""
        if self.relation == AT_MOST:
            if self.least <= self.bound < self.most:
                return True
            holds = self.most <= self.bound
        else:
            possible = self.least <= self.bound <= self.most
            if possible and self.open == 1:
                term = self._open_term(0)
                rest = self._rest(term)
                possible = rest % term.weight == 0 and term.var.has(rest // term.weight)
            if possible and self.open:
                return True
            holds = possible == (self.relation == EQUAL)
        store.retire(self)
        return store.fix(flag, self.flag_value if holds else 1 - self.flag_value)

    def _open_term(self, skipped: i64) -> _Term:
        for term in self.terms:
            if term.var.size > 1:
                if skipped == 0:
                    return term
                skipped -= 1
        raise AssertionError

    def _rest(self, term: _Term) -> i64:
        """What this term must make up, if all the others are at their least."""
        return self.bound - self.least + term.weight * _low_end(term)


def _low_end(term: _Term) -> i64:
    return term.var.lo if term.weight > 0 else term.var.hi


def _state(differences: Differences, terms: list[tuple[int, Var]], bound: int, sign: int) -> None:
    """The sum is at most the bound; or with a `sign` of -1, at least the bound."""
    signed = [(sign * weight, int(var.index), int(var.lo), int(var.hi)) for weight, var in terms]
    differences.add_inequality(signed, sign * bound)


class _Pair(Propagator):
    def __init__(self, x: Var, gap: i64, y: Var, wakes: i64) -> None:
        super().__init__([x, y], wakes)
        self.x = x
        self.gap = gap
        self.y = y


@final
class Precedes(_Pair):
    """`x + gap <= y`."""

    def __init__(self, x: Var, gap: i64, y: Var) -> None:
        super().__init__(x, gap, y, ON_NOTHING)
        self.idempotent = True
        self.wake_on_bound(x, True)
        self.wake_on_bound(y, False)

    def propagate(self, store: Store) -> bool:
        x, y = self.x, self.y
        if not (store.at_most(x, y.hi - self.gap) and store.at_least(y, x.lo + self.gap)):
            return False
        return not self.entailed() or store.retire(self)

    def entailed(self) -> bool:
        return self.x.hi + self.gap <= self.y.lo

    def state_inequalities(self, differences: Differences) -> None:
        _state(differences, [(1, self.x), (-1, self.y)], -self.gap, 1)


@final
class ReifiedPrecedes(Propagator):
    """`flag == flag_value` exactly when `x + gap <= y`, as in a choice of order for two tasks."""

    def __init__(self, x: Var, gap: i64, y: Var, flag: Var, flag_value: i64) -> None:
        super().__init__([x, y, flag])
        self.x, self.gap, self.y = x, gap, y
        self.flag, self.flag_value = flag, flag_value
        self.idempotent = True
        self.wake_on_fix(flag)
        self.wake_on_bounds(x)
        self.wake_on_bounds(y)

    def propagate(self, store: Store) -> bool:
        x, gap, y = self.x, self.gap, self.y
        if self.flag.size == 1:
            if self.flag.lo != self.flag_value:
                x, gap, y = y, 1 - gap, x
            if not (store.at_most(x, y.hi - gap) and store.at_least(y, x.lo + gap)):
                return False
            return x.hi + gap > y.lo or store.retire(self)
        if x.hi + gap <= y.lo:
            return store.retire(self) and store.fix(self.flag, self.flag_value)
        if x.lo + gap > y.hi:
            return store.retire(self) and store.fix(self.flag, 1 - self.flag_value)
        return True

    def state_inequalities(self, differences: Differences) -> None:
        if self.flag.size == 1:
            holds, terms = self.flag.lo == self.flag_value, [(1, self.x), (-1, self.y)]
            _state(differences, terms, -self.gap if holds else 1 - self.gap, 1 if holds else -1)


@final
class Differ(_Pair):
    """`x + gap != y`."""

    def __init__(self, x: Var, gap: i64, y: Var) -> None:
        super().__init__(x, gap, y, ON_FIX)
        self.idempotent = True

    def propagate(self, store: Store) -> bool:
        if self.x.size == 1:
            return store.retire(self) and store.remove(self.y, self.x.lo + self.gap)
        if self.y.size == 1:
            return store.retire(self) and store.remove(self.x, self.y.lo - self.gap)
        return True


@final
class Shifted(_Pair):
    """`x + gap == y`, value by value."""

    def __init__(self, x: Var, gap: i64, y: Var) -> None:
        super().__init__(x, gap, y, ON_CHANGE)

    def propagate(self, store: Store) -> bool:
        return equate(store, self.x, self.gap, self.y)

    def state_inequalities(self, differences: Differences) -> None:
        for sign in 1, -1:
            _state(differences, [(1, self.x), (-1, self.y)], -self.gap, sign)


def equate(store: Store, x: Var, gap: i64, y: Var) -> bool:
    """One round of pruning for `x + gap == y`."""
    if x.small and y.small:
        return store.keep(x, y.seen_from(x.base + gap)) and store.keep(y, x.seen_from(y.base - gap))
    return _follow(store, x, gap, y) and _follow(store, y, -gap, x)


def _follow(store: Store, x: Var, gap: i64, y: Var) -> bool:
    if not store.between(y, x.lo + gap, x.hi + gap):
        return False
    if x.size <= x.hi - x.lo and y.size <= 1024:
        value = y.lo
        while value <= y.hi:
            if not x.has(value - gap) and not store.remove(y, value):
                return False
            value = y.after(value)
    return True


def _linear(network: Network, linear: Linear) -> None:
    store, variables, weights = network.store, network.each(linear.variables), linear.weights
    relation, literal = _RELATIONS[linear.relation], linear.literal
    if len(variables) > LONG:
        variables, weights = _partial_sums(store, variables, weights)
    is_difference = len(weights) == 2 and weights[0] * weights[1] == -1
    x, y = (variables[0], variables[-1]) if weights[0] == 1 else (variables[-1], variables[0])
    if literal is not None:
        flag, wanted = network.flag(literal), int(literal >= 0)
        if is_difference and relation == AT_MOST:
            store.add(ReifiedPrecedes(x, -linear.bound, y, flag, wanted))
        else:
            store.add(LinearPropagator(variables, weights, relation, linear.bound, flag, wanted))
    elif is_difference and relation == AT_MOST:
        store.add(Precedes(x, -linear.bound, y))
    elif is_difference and relation == EQUAL:
        store.add(Shifted(x, -linear.bound, y))
    elif is_difference:
        store.add(Differ(x, -linear.bound, y))
    elif rows := _index_arithmetic(network, linear):
        post_rows(network, linear.variables, rows)
    else:
        store.add(LinearPropagator(variables, weights, relation, linear.bound))


def _partial_sums(
    store: Store, variables: list[Var], weights: list[int]
) -> tuple[list[Var], list[int]]:
    """The same sum in few terms, each of which is a new variable for a segment of it."""
    totals: list[Var] = []
    factors: list[int] = []
    for start in range(0, len(variables), SEGMENT):
        terms, factor = variables[start : start + SEGMENT], gcd(*weights[start : start + SEGMENT])
        scaled = [weight // factor for weight in weights[start : start + SEGMENT]]
        ends = [(w * int(terms[i].lo), w * int(terms[i].hi)) for i, w in enumerate(scaled)]
        totals.append(store.new_var(sum(map(min, ends)), sum(map(max, ends))))
        factors.append(factor)
        store.add(LinearPropagator([*terms, totals[-1]], [*scaled, -1], EQUAL, 0))
    return _partial_sums(store, totals, factors) if len(totals) > SEGMENT else (totals, factors)


def _index_arithmetic(network: Network, linear: Linear) -> list[tuple[int, ...]]:
    """The rows of `index == width * row + column`, whose holes matter as much as its bounds."""
    if linear.relation != "==" or len(linear.variables) != 3:
        return []
    domains, weights = [network.domains[variable] for variable in linear.variables], linear.weights
    for place, variable in enumerate(linear.variables):
        first, second = (place + 1) % 3, (place + 2) % 3
        size = max(domains[first].size * domains[second].size, domains[place].size)
        if variable in network.indices and abs(weights[place]) == 1 and size <= network.spare_rows:
            network.spare_rows -= size
            rows = []
            for a in domains[first]:
                for b in domains[second]:
                    row = [a, a, a]
                    row[second] = b
                    row[place] = (
                        linear.bound - weights[first] * a - weights[second] * b
                    ) * weights[place]
                    rows.append(tuple(row))
            return rows
    return []


POSTERS: Final = {Linear: _linear}

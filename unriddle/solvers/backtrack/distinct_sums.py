"""Propagators for sums of a few small variables, some or all of which differ."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...lowering.flat import Combinations, DistinctSum
from .bits import bit, highest, lowest
from .network import Network
from .store import ON_CHANGE, Cell, Propagator, Store, Var

_FEW_TERMS: Final = 4


@final
class _Member:
    def __init__(self, var: Var, origin: i64) -> None:
        self.var = var
        self.shift = var.base - origin  # From the variable's bits to the constraint's.
        self.outsiders: i64 = 0  # A bit for each that it differs from.
        self.bits: i64 = 0


@final
class CombinationsPropagator(Propagator):
    """Keeps the values of the sets that are still possible, which stay at the front.

    A value that all of those need is lost to any outsider that differs from all who could take it.
    """

    def __init__(self, members: list[_Member], sets: list[int], outsiders: list[Var], origin: i64):
        super().__init__([member.var for member in members], ON_CHANGE)
        self.members = vec[_Member](members)
        self.sets = vec[i64](sets)
        self.live = Cell(len(sets))
        self.outsiders = vec[Var](outsiders)
        self.origin = origin
        self.bits = vec[i64]([0] * len(members))
        self.supported = vec[i64]([0] * len(members))
        self.places = vec[i64]([0] * len(members))
        self.idempotent = True  # Nearly: it goes round again only if it has fixed a variable.

    def propagate(self, store: Store) -> bool:
        members, bits, supported, places = self.members, self.bits, self.supported, self.places
        fixed: i64 = 0
        once: i64 = 0
        twice: i64 = 0
        count: i64 = 0
        for place in range(self.arity):
            own = members[place].var.bits << members[place].shift
            if own & (own - 1):
                twice |= once & own
                once |= own
                bits[count], supported[count], places[count] = own, 0, place
                count += 1
            elif fixed & own:
                return False
            else:
                fixed |= own
        sets, live = self.sets, self.live.value
        needed: i64 = -1
        for at in range(live - 1, -1, -1):
            whole = sets[at]
            rest = whole ^ fixed
            if fixed & ~whole or rest & ~once or not self._support(rest, rest & ~twice, count):
                live -= 1
                sets[at], sets[live] = sets[live], whole
            else:
                needed &= rest
        if not live:
            return False
        if live != self.live.value:
            store.write(self.live, live)
        again = False
        for at in range(count):
            if supported[at] != bits[at]:
                member = members[places[at]]
                if not store.keep(member.var, supported[at] >> member.shift):
                    return False
                again = again or member.var.size == 1
        if count < 2:
            return store.retire(self)
        if again:
            return self.propagate(store)
        return not (needed and len(self.outsiders)) or self._claim(store, needed, count)

    def _support(self, values: i64, lone: i64, count: i64) -> bool:
        """Note what each open variable can take of these. Only one can take each `lone` value."""
        bits, supported = self.bits, self.supported
        taken: i64 = 0
        for at in range(count):
            own = bits[at] & lone or bits[at] & values
            if own & (own - 1):
                if own & lone:
                    return False
            elif not own or own & taken:
                return False
            else:
                taken |= own
        for at in range(count):
            own = bits[at] & lone or bits[at] & values
            supported[at] |= own & ~taken if own & (own - 1) else own
        return True

    def _claim(self, store: Store, needed: i64, count: i64) -> bool:
        while needed:
            value = needed & -needed
            needed ^= value
            losers: i64 = -1
            for at in range(count):
                if self.supported[at] & value:
                    losers &= self.members[self.places[at]].outsiders
            if losers < 0:
                return False
            number = self.origin + highest(value)
            while losers:
                if not store.remove(self.outsiders[lowest(losers)], number):
                    return False
                losers &= losers - 1
        return True

    def residue(self, key: list[int]) -> None:
        fixed: i64 = 0
        for member in self.members:
            if member.var.size == 1:
                fixed |= member.var.bits << member.shift
        key.append(fixed)


@final
class _Group:
    """`lows` are the least different values that its open variables can take; `highs` likewise."""

    def __init__(self, members: list[_Member], weight: i64) -> None:
        self.members = vec[_Member](members)
        self.weight = weight
        self.lows: i64 = 0
        self.highs: i64 = 0


@final
class DistinctSumPropagator(Propagator):
    """Bounds, given that a group's values differ. With up to three variables open, it is exact."""

    def __init__(self, groups: list[_Group], bound: i64) -> None:
        super().__init__([member.var for group in groups for member in group.members], ON_CHANGE)
        self.groups = vec[_Group](groups)
        self.bound = bound  # On the sum of the values' places in the constraint's bits.
        first = groups[0].members[0]
        self.x, self.y, self.z = first, first, first
        self.x_group, self.y_group, self.z_group = groups[0], groups[0], groups[0]
        self.idempotent = True  # Nearly, as above.
        self.costly = self.arity > _FEW_TERMS

    def propagate(self, store: Store) -> bool:
        rest, count = self.bound, i64(0)
        least: i64 = 0
        most: i64 = 0
        for group in self.groups:
            fixed: i64 = 0
            union: i64 = 0
            members = group.members
            for place in range(len(members)):
                own = members[place].var.bits << members[place].shift
                if own & (own - 1):
                    union |= own
                elif fixed & own:
                    return False
                else:
                    fixed |= own
                    rest -= group.weight * highest(own)
            lows, highs = fixed, fixed
            low: i64 = 0
            high: i64 = 0
            for member in members:
                if member.var.size > 1:
                    own = (member.var.bits << member.shift) & ~fixed
                    if not own:
                        return False
                    member.bits = own
                    above = union & ~lows & -(own & -own)
                    below = union & ~highs & (bit(highest(own) + 1) - 1)
                    if not above or not below:
                        return False
                    lows |= above & -above
                    low += lowest(above)
                    top = highest(below)
                    highs |= bit(top)
                    high += top
                    if count == 0:
                        self.x, self.x_group = member, group
                    elif count == 1:
                        self.y, self.y_group = member, group
                    elif count == 2:
                        self.z, self.z_group = member, group
                    count += 1
            weight = group.weight
            group.lows, group.highs = lows ^ fixed, highs ^ fixed
            least += weight * (low if weight > 0 else high)
            most += weight * (high if weight > 0 else low)
        if rest < least or rest > most:
            return False
        if count > 3:
            return self._squeeze(store, rest - least, most - rest)
        return self._match(store, rest, count) if count else store.retire(self)

    def _squeeze(self, store: Store, rise: i64, fall: i64) -> bool:
        again = False
        for group in self.groups:
            if group.lows:
                weight = group.weight
                up, down = (rise, fall) if weight > 0 else (fall, rise)
                if weight != 1 and weight != -1:
                    up, down = up // abs(weight), down // abs(weight)
                if up >= 15 and down >= 15:
                    continue
                allowed = _smeared(group.lows, min(up, 15)) & (
                    _smeared(group.highs, min(down, 15)) >> min(down, 15)
                )
                for member in group.members:
                    if member.var.size > 1 and member.bits & ~allowed:
                        if not store.keep(member.var, (member.bits & allowed) >> member.shift):
                            return False
                        again = again or member.var.size == 1
        return not again or self.propagate(store)

    def _match(self, store: Store, rest: i64, count: i64) -> bool:
        x, y, z = self.x, self.y, self.z
        a, b, c = self.x_group.weight, self.y_group.weight, self.z_group.weight
        if count == 1:
            return rest % a == 0 and store.keep(x.var, (bit(rest // a) & x.bits) >> x.shift)
        x_kept: i64 = 0
        y_kept: i64 = 0
        z_kept: i64 = 0
        xy = self.x_group is self.y_group
        xz = count == 3 and self.x_group is self.z_group
        yz = count == 3 and self.y_group is self.z_group
        zs = z.bits if count == 3 else 1
        y_bits, x_bits = y.bits, x.bits
        while zs:
            z_bit = zs & -zs
            zs ^= z_bit
            left = rest - c * highest(z_bit)
            ys = y_bits & ~z_bit if yz else y_bits
            xs = x_bits & ~z_bit if xz else x_bits
            while ys:
                y_bit = ys & -ys
                ys ^= y_bit
                gap = left - b * highest(y_bit)
                place = gap * a if a == 1 or a == -1 else gap // a
                if 0 <= place < 16 and place * a == gap:
                    x_bit = xs & bit(place)
                    if x_bit and not (xy and x_bit == y_bit):
                        x_kept |= x_bit
                        y_kept |= y_bit
                        z_kept |= z_bit
        return (
            store.keep(x.var, x_kept >> x.shift)
            and store.keep(y.var, y_kept >> y.shift)
            and (count == 2 or store.keep(z.var, z_kept >> z.shift))
        )

    def residue(self, key: list[int]) -> None:
        total: i64 = 0
        for group in self.groups:
            for member in group.members:
                if member.var.size == 1:
                    total += group.weight * member.var.lo
        key.append(total)


def _smeared(bits: i64, reach: i64) -> i64:
    """Each member, and those up to `reach` above it."""
    covered: i64 = 1
    while 2 * covered <= reach + 1:
        bits |= bits << covered
        covered *= 2
    return bits | bits << (reach + 1 - covered)


def _combinations(network: Network, primitive: Combinations) -> None:
    members = [_Member(var, primitive.origin) for var in network.each(primitive.variables)]
    for number, (_, rivals) in enumerate(primitive.outsiders):
        for place, member in enumerate(members):
            member.outsiders |= (rivals >> place & 1) << number
    outsiders = network.each([variable for variable, _ in primitive.outsiders])
    network.store.add(CombinationsPropagator(members, primitive.sets, outsiders, primitive.origin))


def _distinct_sum(network: Network, primitive: DistinctSum) -> None:
    origin = min([network.domains[variable].lo for variable in primitive.mentions()])
    groups, bound = [], primitive.bound
    for variables, weight in zip(primitive.groups, primitive.weights, strict=True):
        groups.append(_Group([_Member(var, origin) for var in network.each(variables)], weight))
        bound -= weight * origin * len(variables)
    network.store.add(DistinctSumPropagator(groups, bound))


POSTERS: Final = {Combinations: _combinations, DistinctSum: _distinct_sum}

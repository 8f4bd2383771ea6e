"""The propagator for lexicographic order."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...constraints.lexicographic import LexLeq, LexLess
from ...lowering.flat import Native
from ...lowering.posters import EVERY_USE, Poster
from .network import Network
from .store import ON_BOUNDS, Cell, Propagator, Store, Var


@final
class Lexicographic(Propagator):
    """If `flag == flag_value`, `xs` come before `ys`; and if `reified`, only then.

    Only the first pair that is not fixed and equal can lose values (Frisch and others, 2002).
    """

    def __init__(
        self, xs: list[Var], ys: list[Var], tie: bool, flag: Var, flag_value: i64, reified: bool
    ) -> None:
        super().__init__([*xs, *ys, flag], ON_BOUNDS)
        self.xs, self.ys = vec[Var](xs), vec[Var](ys)
        self.tie = tie  # Whether equal lists count as in order.
        self.flag, self.flag_value, self.reified = flag, flag_value, reified
        self.first_open = Cell(0)

    def propagate(self, store: Store) -> bool:
        xs, ys, first = self.xs, self.ys, self.first_open.value
        while first < len(xs) and xs[first].lo == ys[first].hi and xs[first].hi == ys[first].lo:
            first += 1
        store.write(self.first_open, first)
        if self.flag.size > 1:
            if not _may_precede(xs, ys, first, self.tie):
                return store.retire(self) and store.fix(self.flag, 1 - self.flag_value)
            if not _may_precede(ys, xs, first, not self.tie):
                store.retire(self)
                return not self.reified or store.fix(self.flag, self.flag_value)
            return True
        if self.flag.lo == self.flag_value:
            return self._order(store, xs, ys, self.tie)
        return self._order(store, ys, xs, not self.tie) if self.reified else store.retire(self)

    def _order(self, store: Store, xs: vec[Var], ys: vec[Var], tie: bool) -> bool:
        first = self.first_open.value
        if first == len(xs):
            return tie and store.retire(self)
        x, y = xs[first], ys[first]
        gap: i64 = 0 if _may_precede(xs, ys, first + 1, tie) else 1
        if not (store.at_most(x, y.hi - gap) and store.at_least(y, x.lo + gap)):
            return False
        return x.hi >= y.lo or store.retire(self)


def _may_precede(xs: vec[Var], ys: vec[Var], start: i64, tie: bool) -> bool:
    for place in range(start, i64(len(xs))):
        if xs[place].lo != ys[place].hi:
            return xs[place].lo < ys[place].hi
    return tie


def _lexicographic(network: Network, native: Native) -> None:
    xs, ys = [network.each(group) for group in native.groups()]
    shorter, literal = min(len(xs), len(ys)), native.literal
    flag = network.store.new_var(1, 1) if literal is None else network.flag(literal)
    wanted, reified = int(literal is None or literal >= 0), native.use == "reified"
    tie = native.node.allows_tie
    network.store.add(Lexicographic(xs[:shorter], ys[:shorter], tie, flag, wanted, reified))


POSTERS: Final = dict.fromkeys([LexLeq, LexLess], Poster(_lexicographic, uses=EVERY_USE))

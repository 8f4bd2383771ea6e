"""A lowered model in which variables can be fixed, to see quickly what follows."""

from __future__ import annotations

from functools import partial
from typing import Any, Final, final

from mypy_extensions import i64

from ...constraints.automata import Regular
from ...constraints.permutations import Inverse
from ...constraints.tables import Table
from ...core.domain import Domain
from ...lowering.builder import Infeasible
from ...lowering.flat import Flat, Lookup, Native, Primitive, kind
from ...lowering.views import TRUE, view_of
from ...runtime.clock import Clock
from ..learn.network import Network
from ..learn.posting import network_for
from .definitions import Definitions
from .one_hot import one_hot_groups, take_out_common_weights

# These make some variables follow from others. The rest only forbid, and are slow to post.
_PROPAGATED: Final = (Inverse, Regular, Table)
_MOST_OPTIONS: Final = 32
_MOST_ROWS: Final = 2000
_ROUNDS_OF_LOOKUPS: Final = 3


@final
class Space:
    """It propagates with `learn`'s network, less the primitives that are `left_out`.

    So a failure is certain, but a success is not. It raises Infeasible if the root fails.
    """

    def __init__(self, flat: Flat, declared: int, clock: Clock) -> None:
        self.flat, self.declared, self.clock = flat, declared, clock
        take_out_common_weights(flat)
        relaxed = Flat(flat.domains, flat.infeasible)
        self.left_out: list[Primitive] = []
        #: For each variable that is not a constant, the places of the primitives that mention it.
        self.uses: list[list[int]] = [[] for _ in flat.domains]
        for place, each in enumerate(flat.primitives):
            if not place & 255:
                clock.tick()
            (relaxed.primitives if _is_cheap(each, flat.domains) else self.left_out).append(each)
            for variable in each.mentions():
                if flat.domains[variable].size > 1:
                    self.uses[variable].append(place)
        self.lookups = [each for each in self.left_out if isinstance(each, Lookup)]
        network = network_for(relaxed, partial(Network, poll=clock.tick), clock.tick, None)
        if network is None:
            raise Infeasible
        self.network, self.store = network, network.store
        self.definitions = Definitions(flat, declared)
        self.unfixed = [v for v in range(len(flat.domains)) if not self.is_fixed(v)]
        groups = [[x for x in group if not self.is_fixed(x)] for group in one_hot_groups(flat)]
        self.one_hot = [group for group in groups if group]

    def spend(self, work: i64) -> None:
        """Count work done, in units of about 50 nanoseconds, and look at the clock now and then."""
        self.store.spend(work)

    def work(self) -> int:
        return work_of(self.store)

    def lo(self, variable: i64) -> i64:
        return self.store.lo[2 * variable + 2]

    def hi(self, variable: i64) -> i64:
        return 1 - self.store.lo[2 * variable + 3]

    def is_fixed(self, variable: i64) -> bool:
        return self.lo(variable) == self.hi(variable)

    def truth(self, literal: int | None) -> bool | None:
        if literal is None:
            return True
        variable = literal if literal >= 0 else ~literal
        return (self.lo(variable) > 0) == (literal >= 0) if self.is_fixed(variable) else None

    def domain(self, variable: int) -> Domain:
        lo, hi, whole = int(self.lo(variable)), int(self.hi(variable)), self.flat.domains[variable]
        if lo == hi:
            return Domain.between(lo, hi)
        if lo > whole.lo or hi < whole.hi:
            whole &= Domain.between(lo, hi)
        if (made := self.network.value_literals.get(variable)) is None:
            return whole
        self.spend(len(made))
        gone = [v for v, literal in made.items() if lo < v < hi and self.store.hi(literal) < 1]
        return whole - Domain.of(gone) if gone else whole

    def begin(self, most: int | None = None) -> bool:
        """Undo all that was fixed, and let the cost be at most this."""
        self.store.backtrack(0)
        self.mark()
        cost = self.flat.cost
        if most is None or cost is None or most >= int(self.hi(cost)):
            return True
        return self.narrow(cost, self.lo(cost), most)

    def mark(self) -> i64:
        """The level to give `store.backtrack`, to undo what is fixed from here on."""
        store: Any = self.store
        level: int = store.level
        self.store.decide(TRUE, 1)
        return level

    def narrow(self, variable: i64, lo: i64, hi: i64) -> bool:
        store, view = self.store, view_of(variable)
        if not store.infer(view, lo, store.decision, 0):
            return False
        return store.infer(view ^ 1, 1 - hi, store.decision, 0)

    def fix(self, variable: i64, value: i64) -> bool:
        return self.narrow(variable, value, value)

    def assume(self, literal: int | None) -> bool:
        return literal is None or (self.fix(literal, 1) if literal >= 0 else self.fix(~literal, 0))

    def propagate(self) -> bool:
        return self.store.propagate()

    def settle(self) -> bool:
        """Propagate, also through the lookups that were left out, where the index is fixed."""
        for _ in range(_ROUNDS_OF_LOOKUPS if self.lookups else 0):
            if not self.propagate():
                return False
            self.spend(len(self.lookups))
            for each in self.lookups:
                if self.is_fixed(each.index):
                    result, option = each.result, each.options[self.lo(each.index)]
                    if not self.narrow(result, self.lo(option), self.hi(option)):
                        return False
                    self.narrow(option, self.lo(result), self.hi(result))
        return self.propagate()


def work_of(store: Any) -> int:
    """Untyped, since mypyc cannot rebuild this alone if it reads a number of `learn`'s directly."""
    return int(store.work)


def _is_cheap(primitive: Primitive, domains: list[Domain]) -> bool:
    if isinstance(primitive, Lookup):
        return domains[primitive.index].size <= _MOST_OPTIONS
    if not isinstance(primitive, Native):
        return True
    if kind(primitive) is Table:
        return len(primitive.node.rows.allowed) <= _MOST_ROWS
    return kind(primitive) in _PROPAGATED

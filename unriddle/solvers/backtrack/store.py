"""Domains, the trail that undoes their changes, and the queue of propagators to run.

Every method that narrows a domain returns False if that would empty it.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from ...lowering.differences import VAST, Differences
from .bits import WORD, bit, highest, lowest, population, shifted
from .holes import DENSE_SPAN, Flags, Holes

IDLE: Final = 0
QUEUED: Final = 1
RETIRED: Final = 2

# The events that may wake a propagator on every variable in its scope.
ON_NOTHING: Final = 0
ON_FIX: Final = 1
ON_BOUNDS: Final = 2
ON_CHANGE: Final = 3

_EFFORT_BETWEEN_POLLS: Final = 100_000
_BLAME: Final = 64
_WIDEST_WATCHED: Final = 512
# Bounds can chase each other a step at a time, as in x < y < x. Over a vast range, that is a stall.
_PATIENCE: Final = 100_000


@final
class Var:
    """A small domain is the bits of `bits`, from `base`. In a wide one, `bits` counts its holes."""

    def __init__(self, index: i64, lo: i64, hi: i64) -> None:
        self.lo = lo
        self.hi = hi
        self.size = hi - lo + 1
        self.base = lo
        self.span = hi - lo + 1
        self.small = hi - lo < WORD
        self.bits: i64 = bit(hi - lo + 1) - 1 if hi - lo < WORD else 0
        self.stamp: i64 = 0
        self.failures: i64 = _BLAME // 4
        self.index = index
        self.holes: Holes | None = None
        self.on_fix = vec[Propagator]()
        self.on_lo = vec[Propagator]()
        self.on_hi = vec[Propagator]()
        self.on_change = vec[Propagator]()
        self.on_loss = vec[Propagator | None]()  # If any waits for a value to go: a place for each.

    def has(self, value: i64) -> bool:
        if value < self.lo or value > self.hi:
            return False
        if self.small:
            return (self.bits >> (value - self.base)) & 1 != 0
        holes = self.holes
        return holes is None or holes.has(value)

    def after(self, value: i64) -> i64:
        """The next value up, or `hi + 1` past the last."""
        if value < self.lo:
            return self.lo
        if value >= self.hi:
            return value + 1
        if self.small:
            return value + 1 + lowest(self.bits >> (value + 1 - self.base))
        holes = self.holes
        return value + 1 if holes is None else holes.above(value + 1)

    def values(self) -> list[int]:
        found: list[int] = []
        value = self.lo
        while value <= self.hi:
            found.append(value)
            value = self.after(value)
        return found

    def missing(self) -> list[int]:
        """What has been removed from inside a wide domain."""
        return [] if self.holes is None else self.holes.punches()

    def seen_from(self, origin: i64) -> i64:
        """A small domain as bits in which place 0 stands for `origin`."""
        return shifted(self.bits, self.base - origin)


class Propagator:
    """Removes values that cannot satisfy one constraint. It must reject a wrong full assignment."""

    def __init__(self, scope: list[Var], wakes: i64 = ON_NOTHING) -> None:
        self.wakes = wakes  # If its variables are not all alike, it calls `wake_on_...` for each.
        self.state: i64 = IDLE
        self.number: i64 = 0
        self.arity: i64 = len(scope)
        self.idempotent = False  # If so, its own changes do not wake it.
        self.costly = False  # If so, it waits until the cheap ones are done.
        self.scope = vec[Var](scope)

    def propagate(self, store: Store) -> bool:
        raise NotImplementedError

    def entailed(self) -> bool:
        """Whether it is sure to hold, though nothing has woken it to retire."""
        return False

    def residue(self, key: list[int]) -> None:
        """Append whatever, beyond the open variables' domains, its future depends on."""
        for var in self.scope:
            if var.size == 1:
                key.append(var.lo)

    def state_inequalities(self, differences: Differences) -> None:
        """Add any linear inequalities that it now enforces, for when propagation stalls."""

    def wake_on_fix(self, var: Var) -> None:
        var.on_fix = append(var.on_fix, self)

    def wake_on_bound(self, var: Var, lower: bool) -> None:
        if lower:
            var.on_lo = append(var.on_lo, self)
        else:
            var.on_hi = append(var.on_hi, self)

    def wake_on_bounds(self, var: Var) -> None:
        self.wake_on_bound(var, True)
        self.wake_on_bound(var, False)

    def wake_on_change(self, var: Var) -> None:
        var.on_change = append(var.on_change, self)

    def wake_on_value(self, var: Var, value: i64) -> None:
        """When the value goes, or is all that is left. Other changes may wake it too."""
        if not len(var.on_loss) and var.span <= _WIDEST_WATCHED:
            var.on_loss = vec[Propagator | None]([None] * int(var.span))
        place = value - var.base
        if 0 <= place < len(var.on_loss) and var.on_loss[place] is None:
            var.on_loss[place] = self
            self.wake_on_fix(var)
        else:
            self.wake_on_change(var)


@final
class Cell:
    """A number that is restored on backtracking."""

    def __init__(self, value: i64) -> None:
        self.value = value
        self.stamp: i64 = 0


@final
class _SavedVar:
    def __init__(self, var: Var) -> None:
        self.var = var
        self.lo: i64 = 0
        self.hi: i64 = 0
        self.size: i64 = 0
        self.bits: i64 = 0


@final
class _SavedCell:
    def __init__(self, cell: Cell) -> None:
        self.cell = cell
        self.value: i64 = 0


@final
class _Level:
    def __init__(self) -> None:
        self.vars: i64 = 0
        self.cells: i64 = 0
        self.retired: i64 = 0


@final
class _Queue:
    """A ring of propagators' numbers."""

    def __init__(self, capacity: int) -> None:
        size = 1 << capacity.bit_length()
        self.items = vec[i64]([0] * size)
        self.mask: i64 = size - 1
        self.head: i64 = 0
        self.tail: i64 = 0


@final
class RandomSource:
    """A small seeded generator. Search uses it only while `randomising`, after a restart."""

    def __init__(self, seed: int) -> None:
        self.state: i64 = seed % 2147483646 + 1
        self.randomising = False

    def below(self, sides: i64) -> i64:
        self.state = self.state * 48271 % 2147483647
        return self.state % sides


@final
class Store:
    def __init__(self, poll: Callable[[], None], seed: int) -> None:
        self.poll = poll  # Called now and then, for the time limit, progress and Ctrl-C.
        self.effort: i64 = 0
        # All the searches of one store share these.
        self.rng = RandomSource(seed)
        self.nodes: i64 = 0
        self.solutions: i64 = 0
        self.vars: list[Var] = []
        self.propagators = vec[Propagator]()
        self.cheap = _Queue(0)
        self.costly = _Queue(0)
        self.stalled = Cell(0)  # If set, propagation was left unfinished: search must go on.
        self.stamp: i64 = 0
        self.depth: i64 = 0
        # The trails keep their entries for reuse: only those below each top are live.
        self.levels = vec[_Level]()
        self.saved_vars = vec[_SavedVar]()
        self.saved_cells = vec[_SavedCell]()
        self.retired = vec[i64]()
        self.vars_top: i64 = 0
        self.cells_top: i64 = 0
        self.retired_top: i64 = 0

    def new_var(self, lo: int, hi: int) -> Var:
        var = Var(len(self.vars), lo, hi)
        self.vars.append(var)
        return var

    def new_listed_var(self, values: list[int]) -> Var:
        """A variable with these values, which are sorted."""
        var = self.new_var(values[0], values[-1])
        var.size = len(values)
        if var.small:
            var.bits = sum([1 << (value - values[0]) for value in values])
        elif var.size < var.span:
            var.holes = Flags(var.base, var.span, [value - values[0] for value in values])
        return var

    def add(self, propagator: Propagator) -> None:
        propagator.number = len(self.propagators)
        self.propagators = append(self.propagators, propagator)
        for var in propagator.scope:
            if propagator.wakes == ON_FIX:
                propagator.wake_on_fix(var)
            elif propagator.wakes == ON_BOUNDS:
                propagator.wake_on_bounds(var)
            elif propagator.wakes == ON_CHANGE:
                propagator.wake_on_change(var)

    def start(self) -> bool:
        """Run every propagator once. None may be added afterwards."""
        count = len(self.propagators)
        self.cheap, self.costly = _Queue(count), _Queue(count)
        self.retired = vec[i64]([0] * count)
        for propagator in self.propagators:
            propagator.state = IDLE  # Posting may have woken it, into the queues just replaced.
        self._wake(self.propagators)
        return self.propagate()

    def close(self) -> None:
        """Break its cycles, so that it is freed at once, and not whenever the collector runs."""
        self.poll = lambda: None
        for var in self.vars:
            var.on_fix = var.on_lo = var.on_hi = var.on_change = vec[Propagator]()
            var.on_loss = vec[Propagator | None]()

    def push(self) -> None:
        if self.depth == len(self.levels):
            self.levels = append(self.levels, _Level())
        level = self.levels[self.depth]
        level.vars, level.cells, level.retired = self.vars_top, self.cells_top, self.retired_top
        self.depth += 1
        self.stamp += 1

    def pop(self) -> None:
        self._clear(self.cheap)
        self._clear(self.costly)
        self.depth -= 1
        self.stamp += 1
        level = self.levels[self.depth]
        top = self.vars_top
        while top > level.vars:
            top -= 1
            saved = self.saved_vars[top]
            var = saved.var
            if not var.small and var.bits != saved.bits and var.holes is not None:
                var.holes.rewind(saved.bits)
            var.lo = saved.lo
            var.hi = saved.hi
            var.size = saved.size
            var.bits = saved.bits
        self.vars_top = top
        while self.cells_top > level.cells:
            self.cells_top -= 1
            entry = self.saved_cells[self.cells_top]
            entry.cell.value = entry.value
        while self.retired_top > level.retired:
            self.retired_top -= 1
            self.propagators[self.retired[self.retired_top]].state = IDLE

    def unwind(self) -> None:
        """Return to the root, even from the middle of a propagator that was interrupted."""
        while self.depth:
            self.pop()
        for propagator in self.propagators:
            if propagator.state == QUEUED:
                propagator.state = IDLE

    def propagate(self) -> bool:
        """Run propagators until none is waiting, or one fails, or they stall."""
        if self.stalled.value:
            self.write(self.stalled, 0)
            self._wake(self.propagators)
        patience: i64 = _PATIENCE + 10 * len(self.propagators)
        cheap = self.cheap
        while True:
            queue = cheap if cheap.head != cheap.tail else self.costly
            if queue.head == queue.tail:
                return True
            propagator = self.propagators[queue.items[queue.head]]
            queue.head = (queue.head + 1) & queue.mask
            if propagator.state == RETIRED:
                continue
            self.spend(propagator.arity)
            if not propagator.idempotent:
                propagator.state = IDLE
            consistent = propagator.propagate(self)
            if propagator.idempotent and propagator.state == QUEUED:
                propagator.state = IDLE
            if not consistent:
                _blame(propagator)
                return False
            patience -= 1
            if patience < 0 and not propagator.costly and _has_vast_domain(propagator):
                self._clear(self.cheap)
                self._clear(self.costly)
                self.write(self.stalled, 1)
                return not self._has_negative_cycle()

    def _has_negative_cycle(self) -> bool:
        differences = Differences()
        for propagator in self.propagators:
            if propagator.state != RETIRED:
                propagator.state_inequalities(differences)
        return differences.has_negative_cycle()

    def spend(self, effort: i64) -> None:
        self.effort += effort
        if self.effort > _EFFORT_BETWEEN_POLLS:
            self.effort = 0
            self.poll()

    def retire(self, propagator: Propagator) -> bool:
        """Stop running a propagator whose constraint now holds whatever happens. Returns True."""
        if propagator.state != RETIRED:
            propagator.state = RETIRED
            self.retired[self.retired_top] = propagator.number
            self.retired_top += 1
        return True

    def write(self, cell: Cell, value: i64) -> None:
        if cell.stamp != self.stamp and self.depth:
            cell.stamp = self.stamp
            if self.cells_top == len(self.saved_cells):
                self.saved_cells = append(self.saved_cells, _SavedCell(cell))
            entry = self.saved_cells[self.cells_top]
            entry.cell = cell
            entry.value = cell.value
            self.cells_top += 1
        cell.value = value

    def fix(self, var: Var, value: i64) -> bool:
        if not var.has(value):
            return False
        if var.size > 1:
            self._set(var, value, value, 1, bit(value - var.base) if var.small else var.bits)
        return True

    def at_least(self, var: Var, value: i64) -> bool:
        return value <= var.lo or self._clip(var, value, var.hi)

    def at_most(self, var: Var, value: i64) -> bool:
        return value >= var.hi or self._clip(var, var.lo, value)

    def between(self, var: Var, lo: i64, hi: i64) -> bool:
        if lo <= var.lo and hi >= var.hi:
            return True
        return self._clip(var, max(lo, var.lo), min(hi, var.hi))

    def keep(self, var: Var, bits: i64) -> bool:
        """Keep only these bits of a small domain."""
        bits &= var.bits
        if bits == 0:
            return False
        if bits != var.bits:
            base = var.base
            self._set(var, base + lowest(bits), base + highest(bits), population(bits), bits)
        return True

    def remove(self, var: Var, value: i64) -> bool:
        if value < var.lo or value > var.hi:
            return True
        if var.small:
            return self.keep(var, ~bit(value - var.base))
        if value == var.lo:
            return self._clip(var, value + 1, var.hi)
        if value == var.hi:
            return self._clip(var, var.lo, value - 1)
        holes = var.holes
        if holes is None:
            holes = Flags(var.base, var.span, []) if var.span <= DENSE_SPAN else Holes()
            var.holes = holes
        if holes.has(value):
            holes.punch(value)
            if len(var.on_loss):
                self._wake_one(var.on_loss[value - var.base])
            self._set(var, var.lo, var.hi, var.size - 1, var.bits + 1)
        return True

    def _clip(self, var: Var, lo: i64, hi: i64) -> bool:
        """Narrow to bounds that lie within the present ones."""
        if lo > hi:
            return False
        if var.small:
            return self.keep(var, bit(hi - var.base + 1) - bit(lo - var.base))
        holes = var.holes
        size = hi - lo + 1
        if holes is not None and var.size != var.hi - var.lo + 1:
            lo, hi = holes.above(lo), holes.below(hi)
            if lo > hi:
                return False
            size = var.size - holes.count(var.lo, lo - 1) - holes.count(hi + 1, var.hi)
        self._set(var, lo, hi, size, var.bits)
        return True

    def _set(self, var: Var, lo: i64, hi: i64, size: i64, bits: i64) -> None:
        if var.stamp != self.stamp and self.depth:
            var.stamp = self.stamp
            if self.vars_top == len(self.saved_vars):
                self.saved_vars = append(self.saved_vars, _SavedVar(var))
            saved = self.saved_vars[self.vars_top]
            saved.var = var
            saved.lo = var.lo
            saved.hi = var.hi
            saved.size = var.size
            saved.bits = var.bits
            self.vars_top += 1
        if size == 1 and len(var.on_fix):
            self._wake(var.on_fix)
        if lo != var.lo and len(var.on_lo):
            self._wake(var.on_lo)
        if hi != var.hi and len(var.on_hi):
            self._wake(var.on_hi)
        if len(var.on_change):
            self._wake(var.on_change)
        if size != 1 and len(var.on_loss):
            self._wake_for_losses(var, lo, hi, bits)
        var.lo = lo
        var.hi = hi
        var.size = size
        var.bits = bits

    def _wake(self, propagators: vec[Propagator]) -> None:
        for propagator in propagators:
            if propagator.state == IDLE:
                propagator.state = QUEUED
                queue = self.costly if propagator.costly else self.cheap
                queue.items[queue.tail] = propagator.number
                queue.tail = (queue.tail + 1) & queue.mask

    def _wake_for_losses(self, var: Var, lo: i64, hi: i64, bits: i64) -> None:
        if var.small:
            lost = var.bits & ~bits
            while lost:
                self._wake_one(var.on_loss[lowest(lost)])
                lost &= lost - 1
            return
        for place in range(var.lo - var.base, lo - var.base):
            self._wake_one(var.on_loss[place])
        for place in range(hi + 1 - var.base, var.hi + 1 - var.base):
            self._wake_one(var.on_loss[place])

    def _wake_one(self, propagator: Propagator | None) -> None:
        if propagator is not None and propagator.state == IDLE:
            propagator.state = QUEUED
            self.cheap.items[self.cheap.tail] = propagator.number
            self.cheap.tail = (self.cheap.tail + 1) & self.cheap.mask

    def _clear(self, queue: _Queue) -> None:
        while queue.head != queue.tail:
            propagator = self.propagators[queue.items[queue.head]]
            if propagator.state == QUEUED:
                propagator.state = IDLE
            queue.head = (queue.head + 1) & queue.mask


def _blame(propagator: Propagator) -> None:
    """Its fixed variables share a failure. To blame the open ones too took a third longer."""
    share = _BLAME // propagator.arity
    if share:
        for var in propagator.scope:
            if var.size == 1:
                var.failures += share


def _has_vast_domain(propagator: Propagator) -> bool:
    for var in propagator.scope:
        if var.size > VAST:
            return True
    return False

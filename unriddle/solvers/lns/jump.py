"""Local search that is driven by violations, for a model with no structure that others know.

It takes a broken rule, tries changes to the roots beneath it, and makes the best. If none lowers
the weighted violation, the broken rules gain weight. Once there is a solution, the cost is one more
rule. See Luteberget and Sartor, "Feasibility Jump", and Davies, Didier and Perron, "ViolationLS".
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from .methods import Method
from .repairs import TICK, Repairs
from .rules import Distinct, Pick, Rule, Sum
from .violations import Violations

_ROOTS_TRIED: Final = 5
_FIRST_PRICE: Final = 0.05  # Of a usual term of the cost, beside a usual violation.
_INFLATION: Final = 100.0  # Shared among the roots, since each must have time to respond.
_HIGHEST_PRICE: Final = 1000.0
_TURNS_TO_MEND: Final = 10
_PROMISE: Final = 3.0
_FEW_VALUES: Final = 6
_WORK_IN_A_UNIT: Final = 3  # Rules that are evaluated, in a unit of the store's work.
_RESTING: Final = 3
_EPSILON: Final = 1e-7


@final
class _Move:
    """A few changes, each a variable, its new value and its old one."""

    def __init__(self) -> None:
        self.changes = vec[i64]([0] * 24)
        self.length: i64 = 0
        self.score = 0.0


@final
class Jump:
    def __init__(self, repairs: Repairs) -> None:
        space = repairs.space
        space.begin()
        self.state = state = Violations(space)
        self.random, self.domains = repairs.random, space.flat.domains
        self.cost: i64 = -1 if space.flat.cost is None else space.flat.cost
        self.roots = [x for x in space.unfixed if state.definers[x] is None]
        count = len(self.domains)
        #: For a Boolean of which just one in a group is true, that group.
        self.groups = vec[vec[i64]]([vec[i64]() for _ in range(count)])
        for group in space.one_hot:
            if all([state.definers[x] is None and not len(self.groups[x]) for x in group]):
                shared = vec[i64](group)
                for variable in group:
                    self.groups[variable] = shared
        self.rests_until = vec[i64]([0] * count)
        self.now: i64 = 0
        self.trial, self.best = _Move(), _Move()
        #: What one unit of cost counts for; 0 until there is a solution.
        self.price = 0.0
        terms = space.definitions.cost_terms()[0]
        self.unit = len(terms) / (sum([abs(weight) for weight in terms.values()]) or 1)
        self.record: i64 = 1 << 62
        self.solution: list[int] = []
        #: The change to the root that was last picked which would mend its rule, if one is known.
        self.shift: i64 = 0

    def load(self, values: dict[int, int]) -> None:
        state = self.state
        for root in self.roots:
            lo, hi = int(state.lo[root]), int(state.hi[root])
            value = min(max(values.get(root, lo), lo), hi)
            state.assign(root, value if value in self.domains[root] else lo)
        for root in self.roots:
            if len(group := self.groups[root]) and group[0] == root:
                on = [x for x in group if state.values[x]]
                chosen = on[0] if on else group[self.random.randrange(len(group))]
                for member in group:
                    state.assign(member, 1 if member == chosen else 0)
        state.settle()

    def search(self, work: i64) -> None:
        state = self.state
        while state.work < work:
            self.now += 1
            state.work += 10
            if not state.broken:
                cost = state.values[self.cost] if self.cost >= 0 else 0
                if cost < self.record:
                    self.record, self.solution = cost, [int(state.values[x]) for x in self.roots]
                    state.work += len(self.roots) >> 2
                if self.cost < 0:
                    return
                self.price = self.price or self.unit * _FIRST_PRICE
            self._step()

    def _score(self) -> float:
        state = self.state
        return state.penalty + (self.price * float(state.values[self.cost]) if self.price else 0.0)

    def _step(self) -> None:
        state, best, before = self.state, self.best, self._score()
        best.length, best.score = 0, before - _EPSILON
        for _ in range(_ROOTS_TRIED):
            if state.broken and (not self.price or self.random.randrange(4)):
                rule = state.broken[self.random.randrange(len(state.broken))]
                root = self._root_of(self._input_of(rule))
            else:
                self.shift = 0
                root = self._root_of(self.cost)
            if root >= 0 and self.rests_until[root] < self.now:
                self._try_root(root)
        if (best := self.best).length:
            for at in range(0, best.length, 3):
                state.assign(best.changes[at], best.changes[at + 1])
                self.rests_until[best.changes[at]] = self.now + self.random.randrange(_RESTING + 1)
            state.settle()
        else:
            self._reweigh()

    def _reweigh(self) -> None:
        state = self.state
        state.penalty = 0.0
        state.work += len(state.broken) >> 1
        for rule in state.broken:
            rule.weight += rule.unit
            state.penalty += rule.weight * float(rule.violation)
        if self.price and not state.broken:
            self.price *= 1.0 + min(_INFLATION / (1 + len(self.roots)), 0.05)
            if self.price > _HIGHEST_PRICE * self.unit:
                self.price /= 10
                for rule in state.rules:
                    rule.weight = max(rule.weight / 10, rule.unit)

    def _root_of(self, variable: i64) -> i64:
        """One that it depends on, at random; or -1 if that turns out to be a constant."""
        state = self.state
        while variable >= 0 and (definer := state.definers[variable]) is not None:
            variable = self._input_of(definer)
        return variable if variable >= 0 and state.lo[variable] < state.hi[variable] else -1

    def _input_of(self, rule: Rule) -> i64:
        """One at random, though it prefers one that is to blame, or can move the right way."""
        state, random, values = self.state, self.random, self.state.values
        self.shift = 0
        if not len(rule.inputs):
            return -1
        place = random.randrange(len(rule.inputs))
        if isinstance(rule, Sum) and rule.result < 0:
            for _ in range(8):
                variable, self.shift = rule.inputs[place], rule.mending(place)
                limit = state.hi[variable] if self.shift > 0 else state.lo[variable]
                if not self.shift or values[variable] != limit:
                    break
                place = random.randrange(len(rule.inputs))
        elif isinstance(rule, Distinct):
            for _ in range(len(rule.inputs)):
                if rule.counts[values[rule.inputs[place]] + rule.shifts[place]] > 1:
                    break
                place = place + 1 if place + 1 < len(rule.inputs) else 0
        elif isinstance(rule, Pick) and place:
            option = rule.options[values[rule.inputs[0]]]
            can_move = random.randrange(2) > 0 and state.lo[option] < state.hi[option]
            return option if can_move else rule.inputs[0]
        return rule.inputs[place]

    def _try_root(self, root: i64) -> None:
        state, random = self.state, self.random
        value, lo, hi, group = state.values[root], state.lo[root], state.hi[root], self.groups[root]
        if len(group):
            for _ in range(min(len(group), _FEW_VALUES) if value else 1):
                self._try(group[random.randrange(len(group))] if value else root, 1)
        elif hi - lo < _FEW_VALUES:
            for other in range(lo, hi + 1):
                self._try(root, other)
        else:
            self._try(root, min(max(value + (self.shift or random.randint(-3, 3)), lo), hi))
            self._try(root, value + 2 * random.randrange(2) - 1)
            self._try(root, random.randint(lo, hi))
        for _ in range(2):
            self._try_swap(root)

    def _try_swap(self, root: i64) -> None:
        """With a root that shares a rule with it, so that a sum or an all-different stays true."""
        state, random, variable = self.state, self.random, root
        for _ in range(4):
            if not len(readers := state.readers[variable]):
                return
            rule = state.all[readers[2 * random.randrange(len(readers) >> 1)]]
            if rule.result < 0 or (len(rule.inputs) > 2 and random.randrange(2)):
                break
            variable = rule.result
        for _ in range(6):
            other = self._root_of(rule.inputs[random.randrange(len(rule.inputs))])
            if other < 0 or self.rests_until[other] >= self.now:
                continue
            if (mine := state.values[root]) != (theirs := state.values[other]):
                if len(self.groups[root]) and len(self.groups[root]) == len(self.groups[other]):
                    self._swap_choices(self.groups[root], self.groups[other])
                elif not len(self.groups[root]) and not len(self.groups[other]):
                    if self._allows(root, theirs) and self._allows(other, mine):
                        self._change(root, theirs)
                        self._change(other, mine)
                self._judge()
                return

    def _swap_choices(self, one: vec[i64], other: vec[i64]) -> None:
        values = self.state.values
        for at in range(len(one)):
            if (mine := values[one[at]]) != (theirs := values[other[at]]):
                self._change(one[at], theirs)
                self._change(other[at], mine)

    def _allows(self, root: i64, value: i64) -> bool:
        domain = self.domains[root]
        is_in_range = self.state.lo[root] <= value <= self.state.hi[root]
        return is_in_range and (len(domain.intervals) == 1 or value in domain)

    def _try(self, root: i64, value: i64) -> None:
        if value != self.state.values[root] and self._allows(root, value):
            for member in self.groups[root]:
                if self.state.values[member]:
                    self._change(member, 0)
            self._change(root, value)
            self._judge()

    def _change(self, root: i64, value: i64) -> None:
        trial, at = self.trial, self.trial.length
        trial.changes[at], trial.changes[at + 1] = root, value
        trial.changes[at + 2], trial.length = self.state.values[root], at + 3
        self.state.assign(root, value)

    def _judge(self) -> None:
        """Score the changes on trial, and undo them."""
        state, trial = self.state, self.trial
        state.settle()
        trial.score = self._score()
        for at in range(0, trial.length, 3):
            state.assign(trial.changes[at], trial.changes[at + 2])
        state.settle()
        if trial.length and trial.score < self.best.score:
            self.trial, self.best = self.best, trial
        self.trial.length = 0


@final
class ViolationSearch(Method):
    def __init__(self, repairs: Repairs) -> None:
        super().__init__(repairs, "feasibility jump")
        self.jump: Jump | None = None
        self.promise, self.is_behind = _PROMISE, False
        self.idle = 0  # Turns since its last solution, or its last start.

    def is_ready(self) -> bool:
        return True

    def run(self) -> None:
        repairs = self.repairs
        if self.jump is None:
            self.jump = Jump(repairs)
            self.jump.load(repairs.guess)
        jump = self.jump
        if repairs.values and repairs.record < jump.record:
            jump.record, self.is_behind = repairs.record, True
        # While it is mending a cheaper assignment, it is left to finish.
        is_cheaper = self.is_behind and jump.state.values[jump.cost] < jump.record
        if self.is_behind and not (is_cheaper and self.idle < _TURNS_TO_MEND):
            jump.load({root: repairs.best[root] for root in jump.roots})
            self.is_behind, self.idle = False, 0
        jump.state.work, jump.solution = 0, []
        for turn in range(1, 1 + repairs.ticks_in_a_turn()):
            jump.search(turn * TICK * _WORK_IN_A_UNIT)
            self.space.spend(TICK)
            if jump.solution and not repairs.values:
                break
        self.idle += 1
        if jump.solution:
            self.is_behind, self.idle = False, 0
            given = dict(zip(jump.roots, jump.solution, strict=True))
            self.note_proposal(repairs.complete(given), _PROMISE)
        elif repairs.values:
            self.note_no_gain(0.9)
        if not repairs.values:
            repairs.guess = {root: int(jump.state.values[root]) for root in jump.roots}

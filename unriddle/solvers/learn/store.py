"""The variables' bounds, and a trail that says why each one holds.

A *literal* is a bound on a variable, such as `x >= 7`. It is held as two numbers, so a variable
with 10¹⁵ values costs no more than one with ten. A literal for a value, `x == 7`, is a Boolean,
made only if some constraint asks about that value.

Each change of a bound goes on a *trail*, with the propagator that made it. That propagator can give
the *reason*: literals that imply the new bound. A *lazy* one works this out only if a conflict
needs it, and can then give a weaker reason, which makes a more general clause.

It works on the views of `lowering.views`, so only lower bounds are kept.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, final

from librt.vecs import append, extend, vec
from mypy_extensions import i64

from ...lowering.flat import Primitive
from ...lowering.views import TRUE

#: Further from 0 than any bound or sum.
HUGE: Final = 1 << 62
#: A hint for a proof's checker rides in a reason, as the literal `TRUE >= HINT + hint`.
HINT: Final = -(1 << 62)

#: Propagators run in this order.
CHEAP: Final = 0
MODERATE: Final = 1
COSTLY: Final = 2

# Bounds can push each other across a wide range a step at a time. After this many steps at one
# level, propagation is left unfinished, and search halves the range.
_MOST_STEPS: Final = 500
_WIDE: Final = 256
_VAST: Final = 1 << 28
_WORK_BETWEEN_POLLS: Final = 20_000


class Watcher:
    """It is told each time that the lower bound of a view that it watches rises."""

    def notify(self, store: Store, event: Event) -> bool:
        """False on a conflict."""
        raise NotImplementedError


class Propagator(Watcher):
    """It narrows bounds, and can give the reason for each: literals that imply it.

    An eager one lists them with `store.because`, and then calls `store.conclude`. A lazy one calls
    `store.infer`, and overrides `explain`, which is called only if a conflict needs the reason.
    """

    def __init__(self, priority: i64) -> None:
        self.priority = priority
        self.number: i64 = -1
        self.queued = False
        self.next_in_queue: i64 = -1
        #: A number of its own, which is restored on backtracking if `store.save` is called first.
        self.state: i64 = 0
        self.saved_at: i64 = -1
        #: Whether it is still right if an inference is ignored, until its variables are fixed.
        self.may_stall = False
        #: Whether its reasons are too long to be worth working out just to shorten a clause.
        self.verbose = False
        #: The primitives from which its inferences follow.
        self.sources: list[Primitive] | None = None
        #: What a proof cites for them. See `proof_log`.
        self.step: i64 = 0

    def step_for(self, note: i64) -> i64:
        return self.step

    def notify(self, store: Store, event: Event) -> bool:
        if not self.queued:
            store.schedule(self)
        return True

    def propagate(self, store: Store) -> bool:
        """False on a conflict."""
        return True

    def explain(self, store: Store, view: i64, bound: i64, note: i64, time: i64) -> None:
        """List literals that imply `view >= bound`, and that held before the event at `time`.

        The bound may be weaker than the one inferred. `note` is what was given to `infer`.
        """
        for place in range(note >> 32, note & 0xFFFFFFFF, 2):
            store.because(store.reasons[place], store.reasons[place + 1])


@final
class Lemma(Propagator):
    """The cause of a fact that has been learnt. The note is its step in the proof, if any."""

    def step_for(self, note: i64) -> i64:
        return note

    def explain(self, store: Store, view: i64, bound: i64, note: i64, time: i64) -> None:
        pass


class Recorder:
    def at_the_root(
        self, store: Store, cause: Propagator, view: i64, bound: i64, note: i64
    ) -> None:
        """It is told of each inference there, before that is made."""
        raise NotImplementedError


@final
class Event:
    """The lower bound of `view` rose from `before` to `bound`."""

    def __init__(self, cause: Propagator) -> None:
        self.view: i64 = 0
        self.bound: i64 = 0
        self.before: i64 = 0
        self.previous: i64 = -1  # The time of this view's last event.
        self.level: i64 = 0
        self.steps: i64 = 0  # How many of a wide view's events came before it at this level.
        self.cause = cause
        self.note: i64 = 0
        # For minimisation: in the conflict `examined`, the clause implies the bound `implied`.
        self.examined: i64 = -1
        self.implied: i64 = 0


@final
class _Level:
    """How long each stack was when the level began."""

    def __init__(self) -> None:
        self.time: i64 = 0
        self.top: i64 = 0
        self.saves: i64 = 0


@final
class Store:
    """A *time* is a place on the trail. Level 0, the root, holds what is true of every solution."""

    def __init__(self, poll: Callable[[], None]) -> None:
        decision = Propagator(CHEAP)
        self.poll = poll
        self.work: i64 = 0
        self.next_poll: i64 = 0
        self.lo = vec[i64]([1, 0])
        self.root = vec[i64]([1, 0])
        self.declared = vec[i64]([1, 0])
        self.last_event = vec[i64]([-1, -1])
        self.watchers = vec[vec[Watcher]]([vec[Watcher](), vec[Watcher]()])

        self.trail = vec[Event]()
        self.now: i64 = 0
        self.levels = vec[_Level]()
        self.level: i64 = 0
        self.level_began: i64 = 0
        #: The cause of whatever search assumes.
        self.decision = decision
        self.lemma = Lemma(CHEAP)
        #: After a conflict, the inference that could not be made.
        self.conflict = Event(decision)
        #: A stack of literals, up to `top`, as pairs of view and bound.
        self.reasons = vec[i64]([0] * 64)
        self.top: i64 = 0
        self.vast_stalls: i64 = 0

        #: It hears of every event, before any other watcher does.
        self.clauses: Watcher = decision
        self.clauses_heard: i64 = 0
        self.watchers_heard: i64 = 0
        self.propagators = vec[Propagator]()
        self.first_queued = vec[i64]([-1] * (COSTLY + 1))
        self.last_queued = vec[i64]([-1] * (COSTLY + 1))
        self.saved = vec[i64]()
        self.saves: i64 = 0
        self.epoch: i64 = 0
        #: In checking mode, it is given each cause, reason and consequence.
        self.check: Callable[[Propagator, list[tuple[int, int]], int, int], None] | None = None
        self.recorder: Recorder | None = None

    def new_variable(self, lo: i64, hi: i64) -> i64:
        for bound in [lo, 1 - hi]:
            self.lo = append(self.lo, bound)
            self.root = append(self.root, bound)
            self.declared = append(self.declared, bound)
            self.last_event = append(self.last_event, -1)
            self.watchers = append(self.watchers, vec[Watcher]())
        return len(self.lo) - 2

    def add(self, propagator: Propagator) -> None:
        propagator.number = len(self.propagators)
        self.propagators = append(self.propagators, propagator)
        self.schedule(propagator)

    def watch(self, view: i64, watcher: Watcher) -> None:
        if self.declared[view] + self.declared[view ^ 1] < 1:
            self.watchers[view] = append(self.watchers[view], watcher)

    def hi(self, view: i64) -> i64:
        return 1 - self.lo[view ^ 1]

    def is_fixed(self, view: i64) -> bool:
        return self.lo[view] + self.lo[view ^ 1] == 1

    def lo_at(self, view: i64, time: i64) -> i64:
        """The lower bound as it was just before that time."""
        bound, when = self.lo[view], self.last_event[view]
        while when >= time:
            bound = self.trail[when].before
            when = self.trail[when].previous
        return bound

    def time_of(self, view: i64, bound: i64) -> i64:
        """When the literal became true, which must have been after the root."""
        when = self.last_event[view]
        while self.trail[when].before >= bound:
            when = self.trail[when].previous
        return when

    def because(self, view: i64, bound: i64) -> None:
        top = self.top
        if top == len(self.reasons):
            self.reasons = doubled(self.reasons)
        reasons = self.reasons
        reasons[top] = view
        reasons[top + 1] = bound
        self.top = top + 2

    def because_at_most(self, view: i64, bound: i64) -> None:
        self.because(view ^ 1, 1 - bound)

    def hint(self, number: i64) -> None:
        """Among the literals of a reason, tell a proof's checker where to look."""
        if self.recorder is not None:
            self.because(TRUE, HINT + number)

    def require(self, view: i64, bound: i64, step: i64) -> bool:
        """At the root, make true a literal that this step of the proof implies."""
        return self.infer(view, bound, self.lemma, step)

    def conclude(self, view: i64, bound: i64, cause: Propagator, start: i64) -> bool:
        """Infer the literal from those listed since `top` was `start`. False on a conflict."""
        return self.infer(view, bound, cause, self.note_since(start))

    def note_since(self, start: i64) -> i64:
        """The note with which several inferences can share the literals that were just listed."""
        return start << 32 | self.top

    def infer(self, view: i64, bound: i64, cause: Propagator, note: i64) -> bool:
        """Make the literal true. False on a conflict; to state one, infer FALSE."""
        before = self.lo[view]
        if bound <= before:
            return True
        if self.check is not None:
            top = self.top
            self.explain(cause, view, bound, note, self.now)
            self.top = top
        room = 1 - self.lo[view ^ 1] - bound
        if room < 0:
            if self.level == 0 and self.recorder is not None:
                self.recorder.at_the_root(self, cause, view, bound, note)
            event = self.conflict
            event.view, event.bound, event.cause, event.note = view, bound, cause, note
            return False
        previous = self.last_event[view]
        steps: i64 = 0
        if room > _WIDE and previous >= self.level_began:
            steps = self.trail[previous].steps + 1
            if steps > _MOST_STEPS and cause.may_stall and bound - before < room >> 3:
                self.vast_stalls += 1 if room > _VAST else 0
                return True
        if self.level == 0:
            if self.recorder is not None:
                self.recorder.at_the_root(self, cause, view, bound, note)
            self.root[view] = bound
        if self.now == len(self.trail):
            self.trail = append(self.trail, Event(cause))
        event = self.trail[self.now]
        event.view, event.bound, event.before, event.previous = view, bound, before, previous
        event.level, event.steps, event.cause, event.note = self.level, steps, cause, note
        self.last_event[view] = self.now
        self.now += 1
        self.lo[view] = bound
        return True

    def explain(self, cause: Propagator, view: i64, bound: i64, note: i64, time: i64) -> None:
        """Put a reason on the stack."""
        start = self.top
        cause.explain(self, view, bound, note, time)
        if self.check is not None and cause.sources is not None:
            reason = self.literals_since(start)
            for each, least in reason:
                assert self.lo_at(each, time) >= least, "a reason has a literal that did not hold"
            self.check(cause, reason, view, bound)

    def literals_since(self, start: i64) -> list[tuple[int, int]]:
        reasons = self.reasons
        return [(int(reasons[at]), int(reasons[at + 1])) for at in range(start, self.top, 2)]

    def schedule(self, propagator: Propagator) -> None:
        propagator.queued, propagator.next_in_queue = True, -1
        priority = propagator.priority
        if self.first_queued[priority] < 0:
            self.first_queued[priority] = propagator.number
        else:
            self.propagators[self.last_queued[priority]].next_in_queue = propagator.number
        self.last_queued[priority] = propagator.number

    def propagate(self) -> bool:
        """Infer until nothing more follows. False on a conflict."""
        while True:
            self.spend(1)
            if self.clauses_heard < self.now:
                self.clauses_heard += 1
                if not self.clauses.notify(self, self.trail[self.clauses_heard - 1]):
                    return False
            elif self.watchers_heard < self.now:
                event = self.trail[self.watchers_heard]
                self.watchers_heard += 1
                self.work += len(self.watchers[event.view])
                for watcher in self.watchers[event.view]:
                    if not watcher.notify(self, event):
                        return False
            elif (number := self._dequeue()) < 0:
                break
            elif not self.propagators[number].propagate(self):
                return False
        if self.level == 0:  # Nothing at the root is ever undone or explained.
            for time in range(self.now):
                self.last_event[self.trail[time].view] = -1
            self.now = self.clauses_heard = self.watchers_heard = self.top = self.saves = 0
        return True

    def spend(self, work: i64) -> None:
        """Count work done, and look at the clock now and then. A propagator adds to `work`."""
        self.work += work
        if self.work >= self.next_poll:
            self.next_poll = self.work + _WORK_BETWEEN_POLLS
            self.poll()

    def spend_within(self, propagator: Propagator, work: i64) -> None:
        """`spend`, during a long run. If time is up, that run will be made again."""
        try:
            self.spend(work)
        except BaseException:
            if not propagator.queued:
                self.schedule(propagator)
            raise

    def _dequeue(self) -> i64:
        for priority in range(i64(COSTLY + 1)):
            if (number := self.first_queued[priority]) >= 0:
                propagator = self.propagators[number]
                propagator.queued = False
                self.first_queued[priority] = propagator.next_in_queue
                return number
        return -1

    def save(self, propagator: Propagator) -> None:
        """Call this before changing its `state`."""
        if propagator.saved_at != self.epoch:
            propagator.saved_at = self.epoch
            if self.saves == len(self.saved):
                self.saved = doubled(self.saved)
            self.saved[self.saves] = propagator.number
            self.saved[self.saves + 1] = propagator.state
            self.saves += 2

    def decide(self, view: i64, bound: i64) -> None:
        """Begin a level with a literal that is not false."""
        if self.level == len(self.levels):
            self.levels = append(self.levels, _Level())
        level = self.levels[self.level]
        level.time, level.top, level.saves = self.now, self.top, self.saves
        self.level += 1
        self.level_began = self.now
        self.epoch += 1
        self.infer(view, bound, self.decision, 0)

    def end_of(self, level: i64) -> i64:
        """The time at which the level after this one began."""
        return self.levels[level].time if level < self.level else self.now

    def backtrack(self, level: i64) -> None:
        if level >= self.level:
            return
        undone, lo, last_event = self.levels[level], self.lo, self.last_event
        for time in range(self.now - 1, undone.time - 1, -1):
            event = self.trail[time]
            lo[event.view] = event.before
            last_event[event.view] = event.previous
        for place in range(self.saves - 2, undone.saves - 2, -2):
            self.propagators[self.saved[place]].state = self.saved[place + 1]
        while self._dequeue() >= 0:
            pass
        self.now = self.clauses_heard = self.watchers_heard = undone.time
        self.top, self.saves, self.level = undone.top, undone.saves, level
        self.level_began = self.levels[level - 1].time if level else 0
        self.epoch += 1


def doubled(numbers: vec[i64]) -> vec[i64]:
    """A copy that is about twice as long. Its new part holds whole pairs, and whole triples."""
    extra = (len(numbers) // 6 + 1) * 6
    larger = extend(vec[i64](capacity=len(numbers) + extra), numbers)
    for _ in range(extra):
        larger = append(larger, 0)
    return larger

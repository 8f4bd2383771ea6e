"""The variables' bounds, and a trail that says why each one holds.

A *literal* is a bound on a variable, such as `x >= 7`. It is held as two numbers, so a variable
with 10¹⁵ values costs no more than one with ten. A literal for a value, `x == 7`, is a Boolean,
made only if some constraint asks about that value. One propagator, the *channel*, keeps all such
Booleans in step with the bounds.

Each change of a bound goes on a *trail*, a flat array of numbers, with the propagator that made it.
That propagator can give the *reason*: literals that imply the new bound. A *lazy* one works this
out only if a conflict needs it, and can then give a weaker reason, which makes a more general
clause.

It works on the views of `lowering.views`, so only lower bounds are kept.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, final

from librt.vecs import append, vec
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

# An *event* is a run of the trail: the lower bound of VIEW rose from BEFORE to BOUND.
VIEW: Final = 0
BOUND: Final = 1
BEFORE: Final = 2
PREVIOUS: Final = 3  # The time of this view's last event.
LEVEL: Final = 4
CAUSE: Final = 5  # A propagator's number.
NOTE: Final = 6
MARK: Final = 7  # It is 0, but while a conflict is analysed.
EVENT: Final = 8  # Their length.


class Watcher:
    """It is told each time that the lower bound of a view that it watches rises."""

    def notify(self, store: Store, view: i64) -> bool:
        """False on a conflict."""
        raise NotImplementedError


class Propagator(Watcher):
    """It narrows bounds, and can give the reason for each: literals that imply it.

    An eager one lists them with `store.because`, and then calls `store.conclude`. A lazy one calls
    `store.infer`, and overrides `explain`, which is called only if a conflict needs the reason.

    It is queued when a view to which it *subscribes* rises. A subscription with a weight takes that
    multiple of the rise from its `state`, and queues it only if that is then below its `threshold`.
    """

    def __init__(self, priority: i64) -> None:
        self.priority = priority
        self.number: i64 = -1
        self.queued = False
        self.next_in_queue: i64 = -1
        #: A number of its own, which is restored on backtracking if `store.save` is called first.
        self.state: i64 = 0
        self.saved_at: i64 = -1
        self.threshold: i64 = -HUGE
        #: Unless this Boolean is true, its threshold is at most 0.
        self.condition: i64 = TRUE
        #: Whether it is a watcher, with a `notify` of its own, and so is spared the queue.
        self.at_once = False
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

    def notify(self, store: Store, view: i64) -> bool:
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
class Conflict:
    """An inference that could not be made."""

    def __init__(self, cause: Propagator) -> None:
        self.view: i64 = 0
        self.bound: i64 = 0
        self.cause = cause
        self.note: i64 = 0


@final
class _Level:
    """How long each stack was when the level began."""

    def __init__(self) -> None:
        self.time: i64 = 0
        self.top: i64 = 0
        self.saves: i64 = 0


# The time goes in missed branches and caches. So compiler flags for more inlining gained nothing,
# and nor did a build in which mypyc leaves out its tests for unset attributes.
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
        self.subscribers = vec[vec[i64]]([vec[i64](), vec[i64]()])  # Pairs of number and weight.
        #: How many events of a wide view came before its last, at that one's level.
        self.steps = vec[i64]([0, 0])

        self.trail = vec[i64]()
        self.now: i64 = 0
        self.levels = vec[_Level]()
        self.level: i64 = 0
        self.level_began: i64 = 0
        #: The cause of whatever search assumes.
        self.decision = decision
        self.lemma = Lemma(CHEAP)
        self.conflict = Conflict(decision)
        #: A stack of literals, up to `top`, as pairs of view and bound.
        self.reasons = vec[i64]([0] * 64)
        self.top: i64 = 0
        self.vast_stalls: i64 = 0

        #: It goes through every event, before any watcher hears of it.
        self.clauses: Propagator = decision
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
        self.enrol(decision)
        self.enrol(self.lemma)

    def new_variable(self, lo: i64, hi: i64) -> i64:
        for bound in [lo, 1 - hi]:
            self.lo = append(self.lo, bound)
            self.root = append(self.root, bound)
            self.declared = append(self.declared, bound)
            self.last_event = append(self.last_event, -1)
            self.watchers = append(self.watchers, vec[Watcher]())
            self.subscribers = append(self.subscribers, vec[i64]())
            self.steps = append(self.steps, 0)
        return len(self.lo) - 2

    def enrol(self, propagator: Propagator) -> None:
        """Give it the number by which the trail knows it."""
        propagator.number = len(self.propagators)
        self.propagators = append(self.propagators, propagator)

    def add(self, propagator: Propagator) -> None:
        self.enrol(propagator)
        self.schedule(propagator)

    def watch(self, view: i64, watcher: Watcher) -> None:
        if self.declared[view] + self.declared[view ^ 1] < 1:
            self.watchers[view] = append(self.watchers[view], watcher)

    def subscribe(self, view: i64, propagator: Propagator, weight: i64) -> None:
        if self.declared[view] + self.declared[view ^ 1] < 1:
            pairs = append(self.subscribers[view], propagator.number)
            self.subscribers[view] = append(pairs, weight)

    def hi(self, view: i64) -> i64:
        return 1 - self.lo[view ^ 1]

    def is_fixed(self, view: i64) -> bool:
        return self.lo[view] + self.lo[view ^ 1] == 1

    def lo_at(self, view: i64, time: i64) -> i64:
        """The lower bound as it was just before that time."""
        bound, when = self.lo[view], self.last_event[view]
        while when >= time:
            bound = self.trail[when + BEFORE]
            when = self.trail[when + PREVIOUS]
        return bound

    def time_of(self, view: i64, bound: i64) -> i64:
        """When the literal became true, which must have been after the root."""
        when = self.last_event[view]
        while self.trail[when + BEFORE] >= bound:
            when = self.trail[when + PREVIOUS]
        return when

    def cause_at(self, time: i64) -> Propagator:
        return self.propagators[self.trail[time + CAUSE]]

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
        room = 1 - self.lo[view ^ 1] - bound
        if room < 0 or room > _WIDE or self.level == 0 or self.check is not None:
            if not self._is_to_be_made(view, bound, cause, note, room):
                return room >= 0
        now = self.now
        if now == len(self.trail):
            self.trail = doubled(self.trail)
        trail = self.trail
        trail[now + VIEW], trail[now + BOUND], trail[now + BEFORE] = view, bound, before
        trail[now + PREVIOUS], trail[now + LEVEL] = self.last_event[view], self.level
        trail[now + CAUSE], trail[now + NOTE] = cause.number, note
        self.last_event[view], self.now, self.lo[view] = now, now + EVENT, bound
        return True

    def _is_to_be_made(
        self, view: i64, bound: i64, cause: Propagator, note: i64, room: i64
    ) -> bool:
        """All that is unusual in an inference: checks, conflicts, stalls and the root."""
        if self.check is not None:
            top = self.top
            self.explain(cause, view, bound, note, self.now)
            self.top = top
        if room > _WIDE:
            steps = self.steps[view] + 1 if self.last_event[view] >= self.level_began else 0
            if steps > _MOST_STEPS and cause.may_stall and bound - self.lo[view] < room >> 3:
                self.vast_stalls += 1 if room > _VAST else 0
                return False
            self.steps[view] = steps
        if self.level == 0 and self.recorder is not None:
            self.recorder.at_the_root(self, cause, view, bound, note)
        if room < 0:
            conflict = self.conflict
            conflict.view, conflict.bound, conflict.cause, conflict.note = view, bound, cause, note
        elif self.level == 0:
            self.root[view] = bound
        return room >= 0

    def explain_event(self, time: i64, bound: i64) -> None:
        """Put on the stack why its view had this bound."""
        view, note = self.trail[time + VIEW], self.trail[time + NOTE]
        self.explain(self.cause_at(time), view, bound, note, time)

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
            if self.work >= self.next_poll:
                self.spend(0)
            if self.clauses_heard < self.now and not self.clauses.propagate(self):
                return False
            if self.watchers_heard < self.now:
                if not self._tell_watchers():
                    return False
            elif (number := self._dequeue()) < 0:
                break
            elif not self.propagators[number].propagate(self):
                return False
        if self.level == 0:  # Nothing at the root is ever undone or explained.
            for time in range(0, self.now, EVENT):
                self.last_event[self.trail[time + VIEW]] = -1
            self.now = self.clauses_heard = self.watchers_heard = self.top = self.saves = 0
        return True

    def _tell_watchers(self) -> bool:
        """Of each event, until they infer something, which the clauses must hear of first."""
        time, now, trail = self.watchers_heard, self.now, self.trail
        while time < now and self.now == now:
            view = trail[time + VIEW]
            self.watchers_heard = time + EVENT
            if len(self.subscribers[view]):
                self._wake(self.subscribers[view], trail[time + BOUND] - trail[time + BEFORE])
            self.work += 1 + len(self.watchers[view])
            if len(self.watchers[view]):
                for watcher in self.watchers[view]:
                    if not watcher.notify(self, view):
                        return False
            time += EVENT
        return True

    def _wake(self, subscribers: vec[i64], rise: i64) -> None:
        self.work += len(subscribers) >> 1
        for at in range(0, len(subscribers), 2):
            propagator, weight = self.propagators[subscribers[at]], subscribers[at + 1]
            if weight:
                if propagator.saved_at != self.epoch:
                    self.save(propagator)
                propagator.state = state = propagator.state - weight * rise
                if state >= propagator.threshold or (
                    state >= 0 and self.lo[propagator.condition] < 1
                ):
                    continue
            if not propagator.queued:
                self.schedule(propagator)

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
                self.work += 1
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
        trail = self.trail
        for time in range(self.now - EVENT, undone.time - 1, -EVENT):
            view = trail[time + VIEW]
            lo[view], last_event[view] = trail[time + BEFORE], trail[time + PREVIOUS]
        for place in range(self.saves - 2, undone.saves - 2, -2):
            self.propagators[self.saved[place]].state = self.saved[place + 1]
        while self._dequeue() >= 0:
            pass
        self.now = self.clauses_heard = self.watchers_heard = undone.time
        self.top, self.saves, self.level = undone.top, undone.saves, level
        self.level_began = self.levels[level - 1].time if level else 0
        self.epoch += 1


def doubled(numbers: vec[i64]) -> vec[i64]:
    """A copy that is twice as long, or else 24 long. Its new part is all 0."""
    return lengthened(numbers, 2 * len(numbers) or 24)


def lengthened(numbers: vec[i64], length: i64) -> vec[i64]:
    longer = vec[i64]([0] * length)
    for at in range(len(numbers)):  # `extend` would make an object of each.
        longer[at] = numbers[at]
    return longer

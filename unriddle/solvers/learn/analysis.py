"""Conflict analysis: from a conflict to a nogood, a set of literals that cannot all hold."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from ...lowering.views import FALSE, TRUE
from .activity import Activity
from .clauses import Clauses
from .proof_log import ProofLog
from .store import HUGE, Event, Store, doubled

_UNSEEN: Final = -1
_RESOLVED: Final = -2
_MOST_DEPTH: Final = 12


@final
class Analysis:
    """The nogood has at most one literal for each view, since the stronger implies the weaker."""

    def __init__(
        self, store: Store, clauses: Clauses, activity: Activity, log: ProofLog | None
    ) -> None:
        views = len(store.lo)
        self.store = store
        self.clauses = clauses
        self.activity = activity
        self.log = log
        # For each view in the nogood, its bound and when that became true.
        self.bound = vec[i64]([0] * views)
        self.time = vec[i64]([_UNSEEN] * views)
        self.seen = vec[i64]([0] * views)
        self.seen_count: i64 = 0
        self.level_began: i64 = 0
        self.at_level: i64 = 0  # How many of its literals are from the conflict's level.
        self.conflicts: i64 = 0
        self.level_seen = vec[i64]()
        #: The result, as pairs up to `end`. Its two latest literals come first.
        self.nogood = vec[i64]()
        self.end: i64 = 0
        self.glue: i64 = 0
        self.backjump: i64 = 0

    def make_room(self) -> None:
        """For the variables that the store has gained."""
        while len(self.bound) < len(self.store.lo):
            self.bound = append(self.bound, 0)
            self.time = append(self.time, _UNSEEN)
            self.seen = append(self.seen, 0)

    def analyse(self) -> bool:
        """Resolve the conflict to its first unique implication point. False if it is the root's."""
        store, conflict = self.store, self.store.conflict
        if store.level == 0:
            return False
        self.conflicts += 1
        self.level_began = HUGE
        start = store.top
        store.explain(conflict.cause, conflict.view, conflict.bound, conflict.note, store.now)
        self._log_use(conflict, conflict.bound, store.now, start)
        store.because(conflict.view ^ 1, 2 - conflict.bound)
        if conflict.cause is self.clauses:
            self.clauses.note_use(conflict.note)
        self._take(start)
        if not self.seen_count:
            if self.log is not None:
                self.log.fact(FALSE, [[self.log.learnt(self.nogood, 0)]])
            return False

        time = self._find_level()
        while self.at_level > 1:
            event = store.trail[time]
            self.time[event.view] = _RESOLVED
            self.at_level -= 1
            if event.cause is self.clauses:
                self.clauses.note_use(event.note)
            store.explain(event.cause, event.view, self.bound[event.view], event.note, time)
            self._log_use(event, self.bound[event.view], time, start)
            self._take(start)
            while self.time[store.trail[time].view] != time:
                time -= 1
        self._collect(store.trail[time].view)
        self._clear()
        self.activity.decay()
        return True

    def levels_behind(self, view: i64, bound: i64) -> list[int]:
        """The levels whose decisions imply this true literal."""
        start = self.store.top
        self.store.because(view, bound)
        return self._levels_behind_stack(start)

    def levels_behind_conflict(self) -> list[int]:
        """The levels whose decisions lead to the conflict."""
        store, conflict, start = self.store, self.store.conflict, self.store.top
        store.explain(conflict.cause, conflict.view, conflict.bound, conflict.note, store.now)
        store.because(conflict.view ^ 1, 2 - conflict.bound)
        return self._levels_behind_stack(start)

    def _levels_behind_stack(self, start: i64) -> list[int]:
        store, levels = self.store, []
        self._take(start)
        for time in range(store.now - 1, -1, -1):
            event = store.trail[time]
            if self.time[event.view] == time:
                self.time[event.view] = _RESOLVED
                if event.cause is store.decision:
                    levels.append(int(event.level))
                else:
                    store.explain(event.cause, event.view, self.bound[event.view], event.note, time)
                    self._take(start)
        self._clear()
        return levels

    def _log_use(self, event: Event, bound: i64, time: i64, start: i64) -> None:
        if self.log is not None:
            self.log.use(self.store, event, bound, time, start)

    def _take(self, start: i64) -> None:
        """Move literals from the stack into the nogood."""
        store, times, bounds = self.store, self.time, self.bound
        reasons, root = store.reasons, store.root
        work: i64 = 0
        for at in range(start, store.top, 2):
            view, bound = reasons[at], reasons[at + 1]
            held = times[view]
            work += 0 if view == TRUE else 1  # So that hints do not change the search.
            if (held >= 0 and bounds[view] >= bound) or bound <= root[view]:
                continue
            if held == _UNSEEN:
                self.seen[self.seen_count] = view
                self.seen_count += 1
                self.activity.bump(view, bound)
            time = store.time_of(view, bound)
            if held < self.level_began <= time:
                self.at_level += 1
            times[view], bounds[view] = time, bound
        store.top, store.work = start, store.work + work

    def _find_level(self) -> i64:
        """A conflict can lie below the present level. Returns the time of its latest literal."""
        store = self.store
        latest: i64 = 0
        for at in range(self.seen_count):
            latest = max(latest, self.time[self.seen[at]])
        self.level_began = store.end_of(store.trail[latest].level - 1)
        self.at_level = 0
        for at in range(self.seen_count):
            if self.time[self.seen[at]] >= self.level_began:
                self.at_level += 1
        return latest

    def _collect(self, first: i64) -> None:
        """Write out the nogood, without the literals that its others imply."""
        store = self.store
        while len(self.level_seen) <= store.level:
            self.level_seen = append(self.level_seen, 0)
        while len(self.nogood) < 2 * self.seen_count:
            self.nogood = doubled(self.nogood)
        nogood, level_seen, present = self.nogood, self.level_seen, 2 * self.conflicts
        for at in range(self.seen_count):
            if (time := self.time[self.seen[at]]) >= 0:
                level_seen[store.trail[time].level] = present
        nogood[0], nogood[1] = first, self.bound[first]
        self.end, self.glue, self.backjump = 2, 1, 0
        for at in range(self.seen_count):
            view = self.seen[at]
            time, bound = self.time[view], self.bound[view]
            if time < 0 or view == first or self._is_implied(time, bound, _MOST_DEPTH):
                continue
            level, place = store.trail[time].level, self.end
            if level_seen[level] == present:
                level_seen[level] += 1
                self.glue += 1
            if level > self.backjump:
                nogood[place], nogood[place + 1] = nogood[2], nogood[3]
                self.backjump, place = level, 2
            nogood[place], nogood[place + 1] = view, bound
            self.end += 2

    def _is_implied(self, time: i64, bound: i64, depth: i64) -> bool:
        """Whether the event's literal, with this bound, follows from earlier ones in the nogood."""
        store, event = self.store, self.store.trail[time]
        if event.examined == self.conflicts and (event.implied >= bound or event.implied == -HUGE):
            return event.implied >= bound
        if event.cause is store.decision or event.cause.verbose or depth == 0:
            return False
        if self.level_seen[event.level] < 2 * self.conflicts:
            return False
        start, implied = store.top, True
        store.explain(event.cause, event.view, bound, event.note, time)
        for at in range(start, store.top, 2):
            view, least = store.reasons[at], store.reasons[at + 1]
            if least <= store.root[view] or (
                0 <= self.time[view] < time and self.bound[view] >= least
            ):
                continue
            if not self._is_implied(store.time_of(view, least), least, depth - 1):
                implied = False
                break
        if implied:
            self._log_use(event, bound, time, start)
        store.top = start
        event.examined, event.implied = self.conflicts, bound if implied else -HUGE
        return implied

    def _clear(self) -> None:
        for at in range(self.seen_count):
            self.time[self.seen[at]] = _UNSEEN
        self.seen_count = 0

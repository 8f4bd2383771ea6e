"""Conflict analysis: from a conflict to a nogood, a set of literals that cannot all hold."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from ...lowering.views import FALSE, TRUE
from .activity import Activity
from .clauses import HEADER, LENGTH, Clauses
from .proof_log import ProofLog
from .sorting import sort_descending
from .store import BEFORE, CAUSE, EVENT, HUGE, LEVEL, MARK, NOTE, VIEW, Store, doubled

_UNSEEN: Final = -1
_RESOLVED: Final = -2
_MOST_DEPTH: Final = 12
_WORTH_SHRINKING: Final = 3  # Numbers for each level, of which a literal takes two.
_PER_EVENT: Final = 3  # The shift that turns a time into a count of events.
_NO_VIEW: Final = -1
# An event's mark is this, or else by how much the nogood implies that its view rose.
_NOT_IMPLIED: Final = -1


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
        self.written = vec[i64]([0] * views)  # The last conflict whose shrinking wrote the view.
        self.seen_count: i64 = 0
        self.level_began: i64 = 0
        self.at_level: i64 = 0  # How many of its literals are from the conflict's level.
        self.conflicts: i64 = 0
        self.level_seen = vec[i64]()
        self.marked = vec[i64]()  # The times of events, up to `marks`.
        self.marks: i64 = 0
        self.wanted = vec[i64]()  # For each event, by how much a shrinking needs its view to rise.
        self.unshrunk = vec[i64]()  # The times of the nogood's other literals, latest first.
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
            self.written = append(self.written, 0)

    def analyse(self, shrinking: bool) -> bool:
        """Resolve the conflict to its first unique implication point. False if it is the root's."""
        store, conflict = self.store, self.store.conflict
        if store.level == 0:
            return False
        self.conflicts += 1
        self.level_began = HUGE
        start = store.top
        store.explain(conflict.cause, conflict.view, conflict.bound, conflict.note, store.now)
        if self.log is not None:
            self.log.use_conflict(store, start)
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
            self.at_level -= 1
            self._resolve(time)
            while self.time[store.trail[time + VIEW]] != time:
                time -= EVENT
        self._collect(store.trail[time + VIEW])
        if shrinking and self.log is None and self.end > _WORTH_SHRINKING * self.glue:
            self._shrink()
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
        for time in range(store.now - EVENT, -1, -EVENT):
            if self.time[store.trail[time + VIEW]] == time:
                if store.cause_at(time) is store.decision:
                    levels.append(int(store.trail[time + LEVEL]))
                self._resolve(time, False)
        self._clear()
        return levels

    def _resolve(self, time: i64, learning: bool = True) -> None:
        """Replace the event's literal by its reason."""
        store, clauses, start = self.store, self.clauses, self.store.top
        view, note = store.trail[time + VIEW], store.trail[time + NOTE]
        bound, self.time[view] = self.bound[view], _RESOLVED
        is_a_clause = store.trail[time + CAUSE] == clauses.number
        if not is_a_clause:
            store.explain_event(time, bound)
        if learning and self.log is not None:
            self.log.use(store, time, bound, start)
        if is_a_clause:
            clauses.note_use(note)
            self._add(clauses.arena, note + HEADER, note + clauses.arena[note + LENGTH], view ^ 1)
        else:
            self._take(start)

    def _take(self, start: i64) -> None:
        """Move literals from the stack into the nogood."""
        self._add(self.store.reasons, start, self.store.top, _NO_VIEW)
        self.store.top = start

    def _add(self, literals: vec[i64], start: i64, end: i64, skipped: i64) -> None:
        """Those from `start` up to `end`, but for a clause's own, on the view `skipped`."""
        store, times, bounds, root = self.store, self.time, self.bound, self.store.root
        work: i64 = 0
        for at in range(start, end, 2):
            view, bound = literals[at], literals[at + 1]
            held = times[view]
            work += 0 if view == TRUE else 1  # So that hints do not change the search.
            if (held >= 0 and bounds[view] >= bound) or bound <= root[view] or view == skipped:
                continue
            if held == _UNSEEN:
                self.seen[self.seen_count] = view
                self.seen_count += 1
                if times[view ^ 1] == _UNSEEN:
                    self.activity.bump(view, bound)
                else:  # Or an integer would gain twice what a Boolean does.
                    self.activity.set_pivot(view, bound)
            time = store.time_of(view, bound)
            if held < self.level_began <= time:
                self.at_level += 1
            times[view], bounds[view] = time, bound
        store.work += work

    def _find_level(self) -> i64:
        """A conflict can lie below the present level. Returns the time of its latest literal."""
        store = self.store
        latest: i64 = 0
        for at in range(self.seen_count):
            latest = max(latest, self.time[self.seen[at]])
        self.level_began = store.end_of(store.trail[latest + LEVEL] - 1)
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
                level_seen[store.trail[time + LEVEL]] = present
        nogood[0], nogood[1] = first, self.bound[first]
        self.end, self.glue, self.backjump = 2, 1, 0
        for at in range(self.seen_count):
            view = self.seen[at]
            time, bound = self.time[view], self.bound[view]
            if time < 0 or view == first or self._is_implied(time, bound, _MOST_DEPTH):
                continue
            level, place = store.trail[time + LEVEL], self.end
            if level_seen[level] == present:
                level_seen[level] += 1
                self.glue += 1
            if level > self.backjump:
                nogood[place], nogood[place + 1] = nogood[2], nogood[3]
                self.backjump, place = level, 2
            nogood[place], nogood[place + 1] = view, bound
            self.end += 2

    def _shrink(self) -> None:
        """Replace each level's literals by one that implies them, where that needs no others.

        See Fleury and Biere, "Efficient all-UIP learned clause minimization".
        """
        store, nogood, trail = self.store, self.nogood, self.store.trail
        while len(self.wanted) <= store.now >> _PER_EVENT:
            self.wanted = doubled(self.wanted)
        while len(self.unshrunk) < self.end:
            self.unshrunk = doubled(self.unshrunk)
        times, count = self.unshrunk, (self.end >> 1) - 1
        for at in range(count):
            times[at] = self.time[nogood[2 * at + 2]]
        sort_descending(times, count)
        first: i64 = 0
        self.end, self.written[nogood[0]] = 2, self.conflicts
        while first < count:
            began, last = store.end_of(trail[times[first] + LEVEL] - 1), first + 1
            while last < count and times[last] >= began:
                last += 1
            if not self._shrink_level(first, last, began):
                for at in range(first, last):
                    view = trail[times[at] + VIEW]
                    self._write(view, self.bound[view])
            first = last
        self.backjump = trail[store.time_of(nogood[2], nogood[3]) + LEVEL] if self.end > 2 else 0

    def _write(self, view: i64, bound: i64) -> None:
        """The latest literals come first, so one on this view that is there already is stronger."""
        if self.written[view] != self.conflicts:
            self.written[view] = self.conflicts
            self.nogood[self.end], self.nogood[self.end + 1] = view, bound
            self.end += 2

    def _shrink_level(self, first: i64, last: i64, began: i64) -> bool:
        """Resolve these of `unshrunk` to one literal, and write it. False if they cannot be."""
        store, clauses, trail, wanted = self.store, self.clauses, self.store.trail, self.wanted
        for at in range(first, last):
            time = self.unshrunk[at]
            wanted[time >> _PER_EVENT] = self.bound[trail[time + VIEW]] - trail[time + BEFORE]
        time, self.at_level, possible = self.unshrunk[first], last - first, True
        while self.at_level:  # After a failure, it goes on only to clear what is wanted.
            if rise := wanted[time >> _PER_EVENT]:
                wanted[time >> _PER_EVENT] = 0
                self.at_level -= 1
                view, bound = trail[time + VIEW], trail[time + BEFORE] + rise
                start, note = store.top, trail[time + NOTE]
                if possible and not self.at_level:
                    self._write(view, bound)
                elif possible and trail[time + CAUSE] == clauses.number:
                    end = note + clauses.arena[note + LENGTH]
                    possible = self._want(clauses.arena, note + HEADER, end, view ^ 1, began)
                elif possible:
                    store.explain_event(time, bound)
                    possible = self._want(store.reasons, start, store.top, _NO_VIEW, began)
                    store.top = start
            time -= EVENT
        return possible

    def _want(self, literals: vec[i64], start: i64, end: i64, skipped: i64, began: i64) -> bool:
        """Those from the level that began then. False unless the nogood implies all the others."""
        store, wanted = self.store, self.wanted
        for at in range(start, end, 2):
            view, least = literals[at], literals[at + 1]
            if least <= store.root[view] or view == skipped:
                continue
            if (time := store.time_of(view, least)) >= began:
                self.at_level += 0 if wanted[time >> _PER_EVENT] else 1
                wanted[time >> _PER_EVENT] = max(
                    wanted[time >> _PER_EVENT], least - store.trail[time + BEFORE]
                )
            elif not (0 <= self.time[view] < began and self.bound[view] >= least):
                if not self._is_implied(time, least, _MOST_DEPTH):
                    return False
        return True

    def _is_implied(self, time: i64, bound: i64, depth: i64) -> bool:
        """Whether the event's literal, with this bound, follows from earlier ones in the nogood."""
        store, clauses, trail = self.store, self.clauses, self.store.trail
        mark, rise = trail[time + MARK], bound - trail[time + BEFORE]
        if mark >= rise or mark == _NOT_IMPLIED:
            return mark >= rise
        if depth == 0 or self.level_seen[trail[time + LEVEL]] < 2 * self.conflicts:
            return False
        start, note = store.top, trail[time + NOTE]
        if trail[time + CAUSE] == clauses.number:
            end, own = note + clauses.arena[note + LENGTH], trail[time + VIEW] ^ 1
            implied = self._are_implied(clauses.arena, note + HEADER, end, own, time, depth)
        elif (cause := store.cause_at(time)) is store.decision or cause.verbose:
            return False
        else:
            store.explain_event(time, bound)
            implied = self._are_implied(store.reasons, start, store.top, _NO_VIEW, time, depth)
        if implied and self.log is not None:
            self.log.use(store, time, bound, start)
        store.top = start
        if self.marks == len(self.marked):
            self.marked = doubled(self.marked)
        self.marked[self.marks], trail[time + MARK] = time, rise if implied else _NOT_IMPLIED
        self.marks += 1
        return implied

    def _are_implied(
        self, literals: vec[i64], start: i64, end: i64, skipped: i64, time: i64, depth: i64
    ) -> bool:
        store = self.store
        for at in range(start, end, 2):
            view, least = literals[at], literals[at + 1]
            if 0 <= self.time[view] < time and self.bound[view] >= least:
                continue
            if least > store.root[view] and view != skipped:
                if not self._is_implied(store.time_of(view, least), least, depth - 1):
                    return False
        return True

    def _clear(self) -> None:
        for at in range(self.seen_count):
            self.time[self.seen[at]] = _UNSEEN
        for at in range(self.marks):
            self.store.trail[self.marked[at] + MARK] = 0
        self.seen_count = self.marks = 0

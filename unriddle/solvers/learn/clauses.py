"""Clauses of bound literals, propagated by watching two of each."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from ...lowering.views import FALSE
from .channel import Channel
from .store import BEFORE, BOUND, CAUSE, CHEAP, EVENT, NOTE, VIEW, Propagator, Store, doubled
from .watches import (
    BEGIN,
    BLOCKER,
    CLAUSE_SHIFT,
    END,
    HEAD,
    LONG,
    PACKED,
    VIEW_MASK,
    WAKE,
    WATCH,
    Watches,
    copy_watch,
)

# A clause is a run of the arena: this header, then a view and a bound for each literal of its
# *nogood*, which is its negation. So it is the reason for its inferences just as it stands.
_STEP: Final = 0  # Its step in the proof, if there is one.
_GLUE: Final = 1  # How many levels its literals had when it was learnt.
_USED: Final = 2  # The last conflict in which it took part.
_RESUME: Final = 3  # Where the last search for a literal to watch ended.
LENGTH: Final = 4  # Header included.
HEADER: Final = 5

_LOW_GLUE: Final = 3


# Shortening learnt clauses by propagating them (vivification) gave no clear gain.
@final
class Clauses(Propagator):
    """The first two literals of each are watched."""

    def __init__(self, store: Store, variables: i64) -> None:
        super().__init__(CHEAP)
        self.watches = Watches(variables)
        self.channel = Channel()
        self.arena = vec[i64]()
        self.end: i64 = 0
        self.attached: i64 = 0  # The clauses from here on are not watched yet.
        self.first_learnt: i64 = -1
        self.learnt: i64 = 0
        self.conflicts: i64 = 0
        self.place_in_clause = vec[i64]()
        store.clauses = self
        store.enrol(self)
        store.enrol(self.channel)

    def make_room(self, store: Store) -> None:
        """For the views that the store has gained."""
        self.watches.make_room(store)
        self.channel.make_room(store)
        while len(self.place_in_clause) < len(store.lo):
            self.place_in_clause = append(self.place_in_clause, 0)

    def forbid(self, store: Store, start: i64, step: i64) -> bool:
        """At the root, post that not all of the literals on the stack hold. False if they do."""
        literals, kept, possible = store.reasons, start, True
        for at in range(start, store.top, 2):
            view, bound = literals[at], literals[at + 1]
            seen = self.place_in_clause[view]
            if bound > store.hi(view):
                possible = False
            elif start <= seen < kept and literals[seen] == view:
                literals[seen + 1] = max(literals[seen + 1], bound)
            elif bound > store.lo[view]:
                self.place_in_clause[view] = kept
                literals[kept], literals[kept + 1] = view, bound
                kept += 2
        store.top = start
        if not possible or kept == start:
            return not possible or store.require(FALSE, 1, step)
        if kept == start + 2:
            return store.require(literals[start] ^ 1, 2 - literals[start + 1], step)
        self._add(literals, start, kept, 0, step)
        return True

    def learn(self, store: Store, nogood: vec[i64], end: i64, glue: i64, step: i64) -> None:
        """Add the nogood's negation, and propagate it. All of its literals hold but the first."""
        self.conflicts += 1
        if end == 2:
            store.require(nogood[0] ^ 1, 2 - nogood[1], step)
            return
        if self.first_learnt < 0:
            self.first_learnt = self.end
        self.learnt += 1
        clause = self._add(nogood, 0, end, glue, step)
        self._attach()
        store.infer(nogood[0] ^ 1, 2 - nogood[1], self, clause)

    def step_for(self, note: i64) -> i64:
        return self.arena[note + _STEP]

    def note_use(self, clause: i64) -> None:
        self.arena[clause + _USED] = self.conflicts

    def learnt_literals(self) -> i64:
        return (self.end - self.first_learnt) >> 1 if self.learnt else 0

    def propagate(self, store: Store) -> bool:
        """Go through the events that it has not heard of, and those that follow."""
        if self.attached < self.end:
            self._attach()
        watches, channel, layout = self.watches, self.channel, self.watches.layout
        time = store.clauses_heard
        while time < store.now:
            view, before = store.trail[time + VIEW], store.trail[time + BEFORE]
            bound, cause = store.trail[time + BOUND], store.trail[time + CAUSE]
            time += EVENT
            if channel.has_news(view, cause) and not channel.hear(store, view, before, bound):
                return False
            if (head := layout[3 * view]) < 0:
                continue
            least, shift = layout[3 * view + 1], layout[3 * view + 2]
            last = head + HEAD * ((bound - least) >> shift)
            head += HEAD * ((before + 1 - least) >> shift)
            while head <= last:
                if watches.heads[head + BEGIN] < watches.heads[head + END]:
                    if not self._visit(store, head, view, bound):
                        return False
                head += HEAD
        store.work += (time - store.clauses_heard) >> 3
        store.clauses_heard = time
        return True

    def _visit(self, store: Store, head: i64, risen: i64, reached: i64) -> bool:
        lo, arena, watches = store.lo, self.arena, self.watches
        pool, at, end = watches.pool, watches.heads[head + BEGIN], watches.heads[head + END]
        store.work += (end - at) >> 2
        binaries_end = watches.heads[head + LONG]
        while at < binaries_end:
            view, bound = pool[at + PACKED] & VIEW_MASK, pool[at + BLOCKER]
            if lo[view] < bound and pool[at + WAKE] <= reached:
                if not store.infer(view, bound, self, pool[at + PACKED] >> CLAUSE_SHIFT):
                    return False
            at += WATCH
        while at < end:
            packed = pool[at + PACKED]
            if lo[packed & VIEW_MASK] >= pool[at + BLOCKER] or pool[at + WAKE] > reached:
                at += WATCH
                continue
            clause = packed >> CLAUSE_SHIFT
            first = clause + HEADER
            mine = first + 2 * i64(arena[first] != risen)
            other = 2 * first + 2 - mine
            view, bound = arena[other] ^ 1, 2 - arena[other + 1]
            if lo[view] >= bound:
                pool[at + PACKED], pool[at + BLOCKER] = clause << CLAUSE_SHIFT | view, bound
                at += WATCH
                continue
            # Going on from where the last search ended keeps a long clause's cost linear.
            resume, stop = clause + arena[clause + _RESUME], clause + arena[clause + LENGTH]
            spare = resume
            while spare < stop and lo[arena[spare]] >= arena[spare + 1]:
                spare += 2
            if spare == stop:
                spare, stop = first + 4, resume
                while spare < stop and lo[arena[spare]] >= arena[spare + 1]:
                    spare += 2
            if spare == stop:
                if not store.infer(view, bound, self, clause):
                    watches.heads[head + END] = end
                    return False
                at += WATCH
                continue
            new_view, new_bound = arena[spare], arena[spare + 1]
            arena[clause + _RESUME] = spare - clause
            if lo[new_view ^ 1] >= 2 - new_bound:  # It satisfies the clause: no watch need move.
                pool[at + PACKED] = clause << CLAUSE_SHIFT | new_view ^ 1
                pool[at + BLOCKER] = 2 - new_bound
                at += WATCH
                continue
            arena[spare], arena[spare + 1] = risen, arena[mine + 1]
            arena[mine], arena[mine + 1] = new_view, new_bound
            end -= WATCH
            copy_watch(pool, end, at)
            watches.add(new_view, new_bound, clause << CLAUSE_SHIFT | view, bound, False)
            pool = watches.pool
        watches.heads[head + END] = end
        return True

    def explain(self, store: Store, view: i64, bound: i64, note: i64, time: i64) -> None:
        arena = self.arena
        for at in range(note + HEADER, note + arena[note + LENGTH], 2):
            if arena[at] != view ^ 1:
                store.because(arena[at], arena[at + 1])

    def reduce(self, store: Store) -> None:
        """Forget the less useful half of the learnt clauses, but none that is a reason.

        Propagation must have finished.
        """
        arena, trail, clauses = self.arena, store.trail, self._learnt_clauses()
        reasons: dict[int, list[int]] = {}
        for time in range(0, store.now, EVENT):
            if trail[time + CAUSE] == self.number and trail[time + NOTE] >= self.first_learnt:
                reasons.setdefault(trail[time + NOTE], []).append(int(time))
        for clause in clauses:
            for at in [clause + HEADER, clause + HEADER + 2]:
                self.watches.drop(arena[at], arena[at + 1], self.first_learnt)
        median: i64 = sorted([int(self._score(each)) for each in clauses])[len(clauses) // 2]
        self.end, self.attached, self.learnt = self.first_learnt, self.first_learnt, 0
        for clause in clauses:
            if clause in reasons or self._score(clause) > median:
                for when in reasons.get(clause, []):
                    trail[when + NOTE] = self.end
                self._keep(store, clause)
        self._attach()
        self.watches.pack()

    def _keep(self, store: Store, old: i64) -> None:
        """Move it to the end, without what the root has settled. It watches the same literals."""
        arena, root, start = self.arena, store.root, store.top
        glue, used, step = arena[old + _GLUE], arena[old + _USED], arena[old + _STEP]
        for at in range(old + HEADER, old + arena[old + LENGTH], 2):
            view, bound = arena[at], arena[at + 1]
            if root[view ^ 1] >= 2 - bound:
                store.top = start
                return
            if root[view] < bound or at < old + HEADER + 4:
                store.because(view, bound)
        arena[self._add(store.reasons, start, store.top, glue, step) + _USED] = used
        store.top = start
        self.learnt += 1

    def _learnt_clauses(self) -> list[int]:
        clause, found = self.first_learnt, []
        while clause < self.end:
            found.append(int(clause))
            clause += self.arena[clause + LENGTH]
        return found

    def _score(self, clause: i64) -> i64:
        """A clause that was used lately is likely to be used again, as is one with little glue."""
        age = self.conflicts - self.arena[clause + _USED] + 1
        glue = self.arena[clause + _GLUE]
        return -age * (1 if glue <= _LOW_GLUE else 4 + min(glue, 28))

    def _add(self, nogood: vec[i64], start: i64, end: i64, glue: i64, step: i64) -> i64:
        clause, length = self.end, HEADER + end - start
        while clause + length > len(self.arena):
            self.arena = doubled(self.arena)
        arena, first = self.arena, clause + HEADER
        arena[clause + LENGTH], arena[clause + _RESUME] = length, HEADER + 4
        arena[clause + _GLUE], arena[clause + _USED] = glue, self.conflicts
        arena[clause + _STEP] = step
        for at in range(end - start):
            arena[first + at] = nogood[start + at]
        self.end += length
        return clause

    def _attach(self) -> None:
        """Watch the new clauses."""
        arena, watches, clause = self.arena, self.watches, self.attached
        if not watches.used:
            while clause < self.end:
                for mine in range(clause + HEADER, clause + HEADER + 4, 2):
                    watches.expect(arena[mine], arena[mine + 1])
                clause += arena[clause + LENGTH]
            watches.allot()
        while (clause := self.attached) < self.end:
            first, binary = clause + HEADER, arena[clause + LENGTH] == HEADER + 4
            for mine in range(first, first + 4, 2):
                other = 2 * first + 2 - mine
                packed = clause << CLAUSE_SHIFT | arena[other] ^ 1
                watches.add(arena[mine], arena[mine + 1], packed, 2 - arena[other + 1], binary)
            self.attached += arena[clause + LENGTH]

"""Clauses of bound literals, propagated by watching two of each."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from ...lowering.views import FALSE
from .store import CHEAP, Event, Propagator, Store, doubled

# A clause is a run of the arena: this header, then a view and a bound for each literal.
_END: Final = 0  # Its length, header included.
_RESUME: Final = 1  # Where the last search for a literal to watch ended.
_GLUE: Final = 2  # How many levels its literals had when it was learnt.
_USED: Final = 3  # The last conflict in which it took part.
_STEP: Final = 4  # Its step in the proof, if there is one.
_HEADER: Final = 5

# A view's watches are shared among lists by the bound that wakes them, so an event reads few.
_MOST_LISTS: Final = 64
_LISTS_FOR_ALL_VIEWS: Final = 4_000_000
_LOW_GLUE: Final = 3


# Shortening learnt clauses by propagating them (vivification) gave no clear gain.
@final
class Clauses(Propagator):
    """A watch is three numbers: the bound that wakes it; its clause, with whether that is binary
    and the view of a *blocker*, which is another of its literals; and the blocker's bound.
    A list of watches starts with the place where they end.
    """

    def __init__(self, variables: i64) -> None:
        super().__init__(CHEAP)
        self.arena = vec[i64]()
        self.end: i64 = 0
        self.first_learnt: i64 = -1
        self.learnt: i64 = 0
        self.conflicts: i64 = 0
        self.most_lists = max(min(_MOST_LISTS, _LISTS_FOR_ALL_VIEWS // (2 * variables + 1)), 2)
        self.no_watches = vec[i64]([1])
        self.ones = vec[vec[i64]]()  # For each view, the watches that the bound 1 wakes.
        self.lists = vec[vec[i64]]()  # All the others.
        # For each view: its first list, the bound that begins that, and each list's width in bits.
        self.layout = vec[i64]()
        self.place_in_clause = vec[i64]()

    def make_room(self, store: Store) -> None:
        """Give lists to the views that have none yet."""
        for view in range(len(self.place_in_clause), len(store.lo)):
            span = -store.declared[view ^ 1] - store.declared[view]
            shift: i64 = 0
            while span >> shift >= self.most_lists:
                shift += 1
            self.layout = append(self.layout, len(self.lists))
            self.layout = append(self.layout, store.declared[view] + 1)
            self.layout = append(self.layout, shift)
            self.place_in_clause = append(self.place_in_clause, 0)
            self.ones = append(self.ones, self.no_watches)
            for _ in range((span >> shift) + 1 if span or store.declared[view] else 0):
                self.lists = append(self.lists, self.no_watches)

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
        self._attach(self._store(literals, start, kept, 0, step))
        return True

    def learn(self, store: Store, nogood: vec[i64], end: i64, glue: i64, step: i64) -> None:
        """Add the nogood's negation, and propagate it. All of its literals hold but the first."""
        self.conflicts += 1
        if end == 2:
            store.require(nogood[0] ^ 1, 2 - nogood[1], step)
            return
        if self.first_learnt < 0:
            self.first_learnt = self.end
        clause = self._store(nogood, 0, end, glue, step)
        self.learnt += 1
        self._attach(clause)
        store.infer(nogood[0] ^ 1, 2 - nogood[1], self, clause)

    def step_for(self, note: i64) -> i64:
        return self.arena[note + _STEP]

    def note_use(self, clause: i64) -> None:
        self.arena[clause + _USED] = self.conflicts

    def learnt_literals(self) -> i64:
        return (self.end - self.first_learnt) >> 1 if self.learnt else 0

    def notify(self, store: Store, event: Event) -> bool:
        view, before, bound = event.view, event.before, event.bound
        if before < 1 <= bound and self.ones[view][0] > 1:
            if not self._visit(store, self.ones[view], event):
                return False
        if before == 0 and bound == 1:
            return True
        for number in range(self._list_of(view, before + 1), self._list_of(view, bound) + 1):
            if self.lists[number][0] > 1 and not self._visit(store, self.lists[number], event):
                return False
        return True

    def _visit(self, store: Store, watches: vec[i64], event: Event) -> bool:
        lo, arena = store.lo, self.arena
        falsified, before, reached = event.view ^ 1, event.before, event.bound
        at: i64 = 1
        end = watches[0]
        store.work += end >> 2
        while at < end:
            packed, bound = watches[at + 1], watches[at + 2]
            view = packed & 0x3FFFFFFF
            if lo[view] >= bound or not before < watches[at] <= reached:
                at += 3
                continue
            clause = packed >> 31
            if not packed >> 30 & 1:
                first = clause + _HEADER
                mine = first if arena[first] == falsified else first + 2
                other = 2 * first + 2 - mine
                view, bound = arena[other], arena[other + 1]
                if lo[view] >= bound:
                    watches[at + 1], watches[at + 2] = clause << 31 | view, bound
                    at += 3
                    continue
                # Going on from where the last search ended keeps a long clause's cost linear.
                resume, stop = clause + arena[clause + _RESUME], clause + arena[clause + _END]
                spare = resume
                while spare < stop and lo[arena[spare] ^ 1] + arena[spare + 1] > 1:
                    spare += 2
                if spare == stop:
                    spare, stop = first + 4, resume
                    while spare < stop and lo[arena[spare] ^ 1] + arena[spare + 1] > 1:
                        spare += 2
                if spare < stop:
                    new_view, new_bound = arena[spare], arena[spare + 1]
                    arena[spare], arena[spare + 1] = falsified, arena[mine + 1]
                    arena[mine], arena[mine + 1] = new_view, new_bound
                    arena[clause + _RESUME] = spare - clause
                    self._watch(new_view, new_bound, clause << 31 | view, bound)
                    end -= 3
                    watches[at], watches[at + 1] = watches[end], watches[end + 1]
                    watches[at + 2] = watches[end + 2]
                    continue
            if not store.infer(view, bound, self, clause):
                watches[0] = end
                return False
            at += 3
        watches[0] = end
        return True

    def explain(self, store: Store, view: i64, bound: i64, note: i64, time: i64) -> None:
        arena = self.arena
        for at in range(note + _HEADER, note + arena[note + _END], 2):
            if arena[at] != view:
                store.because(arena[at] ^ 1, 2 - arena[at + 1])

    def reduce(self, store: Store) -> bool:
        """At the root, forget the less useful half of the learnt clauses. False on a conflict."""
        arena, clauses = self.arena, self._learnt_clauses()
        for clause in clauses:
            for at in [clause + _HEADER, clause + _HEADER + 2]:
                self._drop_learnt(arena[at] ^ 1, 2 - arena[at + 1])
        median: i64 = sorted([int(self._score(each)) for each in clauses])[len(clauses) // 2]
        self.end, self.learnt = self.first_learnt, 0
        for clause in clauses:
            if self._score(clause) > median:
                if not self._keep(store, clause):
                    return False
        return True

    def _keep(self, store: Store, old: i64) -> bool:
        start, clause = store.top, self.end
        glue, used = self.arena[old + _GLUE], self.arena[old + _USED]
        self.explain(store, FALSE, 1, old, 0)
        consistent = self.forbid(store, start, self.arena[old + _STEP])
        if self.end > clause:
            self.arena[clause + _GLUE], self.arena[clause + _USED] = glue, used
            self.learnt += 1
        return consistent

    def _learnt_clauses(self) -> list[int]:
        clause, found = self.first_learnt, []
        while clause < self.end:
            found.append(int(clause))
            clause += self.arena[clause + _END]
        return found

    def _score(self, clause: i64) -> i64:
        """A clause that was used lately is likely to be used again, as is one with little glue."""
        age = self.conflicts - self.arena[clause + _USED] + 1
        glue = self.arena[clause + _GLUE]
        return -age * (1 if glue <= _LOW_GLUE else 4 + min(glue, 28))

    def _drop_learnt(self, view: i64, bound: i64) -> None:
        watches = self._watches(view, bound)
        kept: i64 = 1
        for at in range(1, watches[0], 3):
            if watches[at + 1] >> 31 < self.first_learnt:
                for field in range(i64(3)):
                    watches[kept + field] = watches[at + field]
                kept += 3
        watches[0] = kept
        if len(watches) > 4 * kept + 24:  # Or each list would keep the most room it ever needed.
            self._replace(view, bound, watches[0:kept])

    def _store(self, nogood: vec[i64], start: i64, end: i64, glue: i64, step: i64) -> i64:
        clause, length = self.end, _HEADER + end - start
        while clause + length > len(self.arena):
            self.arena = doubled(self.arena)
        arena = self.arena
        arena[clause + _END], arena[clause + _RESUME] = length, _HEADER + 4
        arena[clause + _GLUE], arena[clause + _USED] = glue, self.conflicts
        arena[clause + _STEP] = step
        for at in range(0, end - start, 2):
            arena[clause + _HEADER + at] = nogood[start + at] ^ 1
            arena[clause + _HEADER + at + 1] = 2 - nogood[start + at + 1]
        self.end += length
        return clause

    def _attach(self, clause: i64) -> None:
        arena, first = self.arena, clause + _HEADER
        packed = clause << 31 | (1 << 30 if arena[clause + _END] == _HEADER + 4 else 0)
        self._watch(arena[first], arena[first + 1], packed | arena[first + 2], arena[first + 3])
        self._watch(arena[first + 2], arena[first + 3], packed | arena[first], arena[first + 1])

    def _watch(self, view: i64, bound: i64, packed: i64, blocker_bound: i64) -> None:
        watches = self.ones[view ^ 1] if bound == 1 else self._watches(view ^ 1, 2 - bound)
        end = watches[0]
        if end == len(watches):
            self._replace(view ^ 1, 2 - bound, watches := doubled(watches))
        watches[end], watches[end + 1], watches[end + 2] = 2 - bound, packed, blocker_bound
        watches[0] = end + 3

    def _watches(self, view: i64, bound: i64) -> vec[i64]:
        return self.ones[view] if bound == 1 else self.lists[self._list_of(view, bound)]

    def _replace(self, view: i64, bound: i64, watches: vec[i64]) -> None:
        if bound == 1:
            self.ones[view] = watches
        else:
            self.lists[self._list_of(view, bound)] = watches

    def _list_of(self, view: i64, bound: i64) -> i64:
        at = 3 * view
        return self.layout[at] + ((bound - self.layout[at + 1]) >> self.layout[at + 2])

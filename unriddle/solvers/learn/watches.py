"""For each literal, the clauses that must be looked at when it becomes true."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from .store import Store, doubled, lengthened

# A *watch* is a run of the pool. If its *blocker* is true, its clause need not be looked at.
WAKE: Final = 0  # The bound that wakes it.
PACKED: Final = 1  # `clause << CLAUSE_SHIFT | view`, with the blocker's view.
BLOCKER: Final = 2  # The blocker's bound.
WATCH: Final = 3  # Their length.
CLAUSE_SHIFT: Final = 30
VIEW_MASK: Final = (1 << CLAUSE_SHIFT) - 1

# A list's *head* says where it lies in the pool. Those of binary clauses come first, up to LONG.
BEGIN: Final = 0
LONG: Final = 1
END: Final = 2
_LIMIT: Final = 3
HEAD: Final = 4  # Their length.

# A view's watches are shared among lists by the bound that wakes them, so an event reads few.
_MOST_LISTS: Final = 128
_LISTS_FOR_ALL_VIEWS: Final = 4_000_000


@final
class Watches:
    """All the lists lie in one pool. One that outgrows its place moves to the end."""

    def __init__(self, variables: i64) -> None:
        #: The store's. To hold the store itself would make a cycle, which only the collector frees.
        self.declared = vec[i64]()
        self.most_lists = max(min(_MOST_LISTS, _LISTS_FOR_ALL_VIEWS // (2 * variables + 1)), 2)
        self.pool = vec[i64]()
        self.used: i64 = 0
        self.used_when_packed: i64 = 0
        self.heads = vec[i64]()
        # For each view: its first head, or -1 until it is watched; the bound with which that list
        # begins; and each list's width in bits.
        self.layout = vec[i64]()

    def make_room(self, store: Store) -> None:
        """For the views that the store has gained."""
        self.declared = store.declared
        while len(self.layout) < 3 * len(store.lo):
            self.layout = append(append(append(self.layout, -1), 0), 0)

    def head_of(self, view: i64, bound: i64) -> i64:
        """It may replace `heads` with a larger one."""
        at = 3 * view
        if self.layout[at] < 0:
            self._lay_out(view)
        return self.layout[at] + HEAD * ((bound - self.layout[at + 1]) >> self.layout[at + 2])

    def expect(self, view: i64, bound: i64) -> None:
        """While there are no watches, count one that is to come."""
        head = self.head_of(view, bound)
        self.heads[head + _LIMIT] += WATCH

    def allot(self) -> None:
        """Give each list just the room that it expects. Growing takes four times as much."""
        heads = self.heads
        for head in range(0, len(heads), HEAD):
            heads[head + BEGIN] = heads[head + LONG] = heads[head + END] = self.used
            heads[head + _LIMIT] = self.used = self.used + heads[head + _LIMIT]
        self.pool, self.used_when_packed = lengthened(self.pool, 2 * self.used), self.used

    def add(self, view: i64, bound: i64, packed: i64, blocker: i64, binary: bool) -> None:
        """It may replace `pool` and `heads` with larger ones."""
        head = self.head_of(view, bound)
        heads = self.heads
        if heads[head + END] == heads[head + _LIMIT]:
            self._move(head, self.pool)
        pool, at = self.pool, heads[head + END]
        heads[head + END] = at + WATCH
        if binary:
            copy_watch(pool, heads[head + LONG], at)
            at = heads[head + LONG]
            heads[head + LONG] = at + WATCH
        pool[at + WAKE], pool[at + PACKED], pool[at + BLOCKER] = bound, packed, blocker

    def drop(self, view: i64, bound: i64, first_clause: i64) -> None:
        """From this literal's list, the watches of all clauses from that one on."""
        head, heads, pool = self.head_of(view, bound), self.heads, self.pool
        kept = binaries_end = heads[head + BEGIN]
        for at in range(kept, heads[head + END], WATCH):
            if pool[at + PACKED] >> CLAUSE_SHIFT < first_clause:
                copy_watch(pool, at, kept)
                kept += WATCH
                binaries_end = kept if at < heads[head + LONG] else binaries_end
        heads[head + LONG], heads[head + END] = binaries_end, kept

    def pack(self) -> None:
        """Now and then, or each list would keep the most room that it ever needed."""
        if self.used > 3 * self.used_when_packed + len(self.heads):
            old, heads = self.pool, self.heads
            self.pool, self.used = vec[i64](), 0
            for head in range(0, len(heads), HEAD):
                self._move(head, old)
            self.used_when_packed = self.used

    def _lay_out(self, view: i64) -> None:
        least = self.declared[view] + 1
        span = 1 - self.declared[view ^ 1] - least
        shift: i64 = 0
        while span >> shift >= self.most_lists:
            shift += 1
        self.layout[3 * view], self.layout[3 * view + 1] = len(self.heads), least
        self.layout[3 * view + 2] = shift
        for _ in range(HEAD * ((span >> shift) + 1)):
            self.heads = append(self.heads, 0)

    def _move(self, head: i64, source: vec[i64]) -> None:
        """To the end of the pool, with half as much room again."""
        count = (self.heads[head + END] - self.heads[head + BEGIN]) // WATCH
        room = WATCH * (count + (count >> 1) + 1)
        while self.used + room > len(self.pool):
            self.pool = doubled(self.pool)
        heads, pool = self.heads, self.pool
        distance = self.used - heads[head + BEGIN]
        for at in range(heads[head + BEGIN], heads[head + END]):
            pool[at + distance] = source[at]
        for field in range(head, head + _LIMIT):
            heads[field] += distance
        heads[head + _LIMIT] = self.used = self.used + room


def copy_watch(pool: vec[i64], source: i64, target: i64) -> None:
    pool[target + WAKE] = pool[source + WAKE]
    pool[target + PACKED] = pool[source + PACKED]
    pool[target + BLOCKER] = pool[source + BLOCKER]

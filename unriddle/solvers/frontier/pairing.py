"""One cycle, found by pairing the ends of its fragments.

Each node on the frontier has a slot, which says how it stands or where the other end of its
fragment is. These are the mates of Knuth's Simpath, and of Kawahara and others (2017).
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from .packed import ALREADY, Operand, PackedMachine, SlotAllocator, Slots

_BARE: Final = 0  # It has no edge yet, and may never have.
_WANTED: Final = 1  # It has none yet, and must have two.
_FULL: Final = 2  # It takes no more.
# The rest are ends of fragments: `_END + 2 * mate + side`, or without directions `_END + mate`.
_END: Final = 3
_FIRST: Final = 0  # The side that waits for an arc to enter.
_LAST: Final = 1

#: The slot that is 1 once the cycle has closed.
_CLOSED: Final = 0
_NONE: Final[i64] = -1


@final
class _Visit:
    """A node's part in an event. `fatal` has a bit for each standing that it cannot get out of."""

    def __init__(self, slot: i64, fatal: i64, leaves: bool) -> None:
        self.slot = slot
        self.fatal = fatal
        self.leaves = leaves


@final
class _Event:
    """An edge from `tail` to `head` is decided; or with no head, a node."""

    def __init__(self, operand: Operand, tail: _Visit, head: _Visit | None) -> None:
        self.operand = operand
        self.tail = tail
        self.head = head


@final
class PairingMachine(PackedMachine):
    def __init__(
        self,
        nodes: list[Operand],
        edges: list[Operand],
        ends: Sequence[tuple[int, int]],
        turns: int,
        directed: bool,
    ) -> None:
        planner = _Planner(nodes, edges, ends, directed)
        self.events = vec[vec[_Event]](planner.events(turns))
        self.sided: i64 = int(directed)
        self.last: i64 = turns - 1
        count = planner.allocator.count
        self.slots = Slots(count, _END + (count << int(directed)) - 1)
        super().__init__(self.slots.words)

    def move_to(self, base: i64) -> None:
        self.base = base
        self.slots.move_to(base)

    def forgets(self, turn: int) -> bool:
        for event in self.events[turn]:
            if event.tail.leaves or (event.head is not None and event.head.leaves):
                return True
        return False

    def step(self, row: vec[i64], turn: i64, place: i64) -> bool:
        for event in self.events[turn]:
            chosen, head = event.operand.holds(place), event.head
            if head is None:
                if not self._decide(row, event.tail.slot, chosen):
                    return False
            elif (
                chosen and not self._join(row, event.tail.slot, head.slot)
            ) or not self._can_go_on(row, head):
                return False
            if not self._can_go_on(row, event.tail):
                return False
        if turn == self.last:
            if not self.slots.read(row, _CLOSED):
                return False
            self.slots.write(row, _CLOSED, 0)
        return True

    def _decide(self, row: vec[i64], slot: i64, chosen: bool) -> bool:
        if self.slots.read(row, slot) != _BARE:
            return chosen
        self.slots.write(row, slot, _WANTED if chosen else _FULL)
        return True

    def _join(self, row: vec[i64], tail: i64, head: i64) -> bool:
        first, last = self._far_end(row, tail, _LAST), self._far_end(row, head, _FIRST)
        if first == _NONE or last == _NONE or self.slots.read(row, _CLOSED):
            return False
        if tail == head and first != tail:
            return False
        self.slots.write(row, tail, _FULL)
        self.slots.write(row, head, _FULL)
        if first == head:
            return self._close(row)
        self.slots.write(row, first, _END + (last << self.sided))
        self.slots.write(row, last, _END + (first << self.sided) + self.sided)
        return True

    def _far_end(self, row: vec[i64], slot: i64, side: i64) -> i64:
        """The other end of the fragment that has this node on this side, if there is one."""
        code = self.slots.read(row, slot)
        if code < _END:
            return _NONE if code == _FULL else slot
        return _NONE if ((code - _END) ^ side) & self.sided else (code - _END) >> self.sided

    def _close(self, row: vec[i64]) -> bool:
        for slot in range(1, self.slots.count):
            code = self.slots.read(row, slot)
            if code != _BARE and code != _FULL:
                return False
        self.slots.write(row, _CLOSED, 1)
        return True

    def _can_go_on(self, row: vec[i64], visit: _Visit) -> bool:
        if visit.fatal:
            code = self.slots.read(row, visit.slot)
            if visit.fatal >> (code if code < _END else _END + ((code - _END) & self.sided)) & 1:
                return False
            if visit.leaves:
                self.slots.write(row, visit.slot, _BARE)
        return True


@final
class _Planner:
    """Puts the operands in order, and gives each node a slot from its first event to its last."""

    def __init__(
        self,
        nodes: list[Operand],
        edges: list[Operand],
        ends: Sequence[tuple[int, int]],
        directed: bool,
    ) -> None:
        self.nodes, self.directed = nodes, directed
        self.edges = [(edge, ends[at]) for at, edge in enumerate(edges) if not edge.is_false()]
        self.leaving = Counter([tail for _, (tail, _) in self.edges])
        self.entering = Counter([head for _, (_, head) in self.edges])
        self.undecided = set(range(len(nodes)))
        self.allocator = SlotAllocator()

    def events(self, turns: int) -> list[vec[_Event]]:
        """A constant waits until something else brings one of its nodes to the frontier."""
        arrival = [turns if node.turn == ALREADY else node.turn for node in self.nodes]
        for edge, pair in self.edges:
            for node in pair if edge.turn != ALREADY else ():
                arrival[node] = min(arrival[node], edge.turn)
        due: list[list[tuple[Operand, int, int]]] = [[] for _ in range(turns)]
        for node, operand in enumerate(self.nodes):
            if operand.turn != ALREADY:
                due[operand.turn].append((operand, node, -1))
        for edge, (tail, head) in self.edges:
            turn = min(arrival[tail], arrival[head]) % turns if edge.turn == ALREADY else edge.turn
            due[turn].append((edge, tail, head))
        events: list[list[_Event]] = [[] for _ in due]
        for turn, decisions in enumerate(due):
            for operand, tail, head in decisions:
                for node in (tail, head) if head >= 0 else ():
                    if node in self.undecided and self.nodes[node].turn == ALREADY:
                        events[turn].append(self._node(node))
                events[turn].append(
                    self._edge(operand, tail, head) if head >= 0 else self._node(tail)
                )
        events[-1] += [self._node(node) for node in sorted(self.undecided)]
        return [vec[_Event](each) for each in events]

    def _node(self, node: int) -> _Event:
        self.undecided.remove(node)
        self.allocator.slot(node)
        return _Event(self.nodes[node], self._visit(node), None)

    def _edge(self, operand: Operand, tail: int, head: int) -> _Event:
        self.leaving[tail] -= 1
        self.entering[head] -= 1
        slot = self.allocator.slot(head)
        self.allocator.slot(tail)
        at_head = _Visit(slot, 0, False) if head == tail else self._visit(head)
        return _Event(operand, self._visit(tail), at_head)

    def _visit(self, node: int) -> _Visit:
        slot, entering, leaving = self.allocator.slot(node), self.entering[node], self.leaving[node]
        if not self.directed:
            entering, leaving = entering + leaving, max(entering + leaving - 1, 0)
        fatal = 0
        for standing, ways in [
            (_WANTED, min(entering, leaving)),
            (_END + _FIRST, entering),
            (_END + _LAST, leaving),
        ]:
            fatal |= 0 if ways else 1 << standing
        leaves = not entering and not leaving and node not in self.undecided
        if leaves:
            self.allocator.release(node)
        return _Visit(slot, fatal, leaves)

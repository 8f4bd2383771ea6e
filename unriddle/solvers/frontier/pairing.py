"""Cycles, found by pairing the ends of their fragments.

Each node on the frontier has a slot, which says how it stands or where the other end of its
fragment is. These are the mates of Knuth's Simpath, and of Kawahara and others (2017).
"""

from __future__ import annotations

from collections import Counter
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from .packed import ALREADY, Graph, Operand, PackedMachine, SlotAllocator, Slots

_BARE: Final = 0  # It has no edge yet, and may never have.
_WANTED: Final = 1  # It has none yet, and must have two.
_FULL: Final = 2  # It takes no more.
# The rest are ends of fragments. Above this is the mate's slot, shifted past any of two flags: the
# side that this end is on, if there are directions; and whether the fragment has an anchor.
_END: Final = 3
_FIRST: Final = 0  # The side that waits for an arc to enter.
_LAST: Final = 1

#: The slot that is 1 once the cycle has closed, if there is to be just one.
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

    def __init__(self, operand: Operand, tail: _Visit, head: _Visit | None, anchors: i64) -> None:
        self.anchors = anchors
        self.operand = operand
        self.tail = tail
        self.head = head


@final
class PairingMachine(PackedMachine):
    """One cycle; or if the last few edges are `anchors`, a cycle through each of those."""

    def __init__(self, graph: Graph, directed: bool, anchors: int) -> None:
        planner = _Planner(graph, directed, anchors)
        self.events = vec[vec[_Event]](planner.events(graph.turns))
        self.sided: i64 = int(directed)
        self.anchored: i64 = int(anchors > 0)
        self.flags = self.sided + self.anchored
        self.last: i64 = graph.turns - 1
        count = planner.allocator.count
        self.slots = Slots(count, _END + (count << int(self.flags)) - 1)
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
                chosen and not self._join(row, event.tail.slot, head.slot, event.anchors)
            ) or not self._can_go_on(row, head):
                return False
            if not self._can_go_on(row, event.tail):
                return False
        if turn == self.last and not self.anchored:
            if not self.slots.read(row, _CLOSED):
                return False
            self.slots.write(row, _CLOSED, 0)
        return True

    def _decide(self, row: vec[i64], slot: i64, chosen: bool) -> bool:
        if self.slots.read(row, slot) != _BARE:
            return chosen
        self.slots.write(row, slot, _WANTED if chosen else _FULL)
        return True

    def _join(self, row: vec[i64], tail: i64, head: i64, anchors: i64) -> bool:
        at_tail, at_head = self.slots.read(row, tail), self.slots.read(row, head)
        first, last = self._far_end(tail, at_tail, _LAST), self._far_end(head, at_head, _FIRST)
        if first == _NONE or last == _NONE or self.slots.read(row, _CLOSED):
            return False
        if tail == head and first != tail:
            return False
        self.slots.write(row, tail, _FULL)
        self.slots.write(row, head, _FULL)
        anchors += self._anchors(at_tail)
        if first == head:
            return anchors == 1 if self.anchored else self._close(row)
        anchors += self._anchors(at_head)
        if anchors > 1:
            return False
        end = _END + (anchors << self.sided)
        self.slots.write(row, first, end + (last << self.flags))
        self.slots.write(row, last, end + (first << self.flags) + self.sided)
        return True

    def _far_end(self, slot: i64, code: i64, side: i64) -> i64:
        """The other end of the fragment that has this node on this side, if there is one."""
        if code < _END:
            return _NONE if code == _FULL else slot
        return _NONE if ((code - _END) ^ side) & self.sided else (code - _END) >> self.flags

    def _anchors(self, code: i64) -> i64:
        return (max(code - _END, 0) >> self.sided) & self.anchored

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

    def __init__(self, graph: Graph, directed: bool, anchors: int) -> None:
        nodes, edges, ends = graph.nodes, graph.edges, graph.ends
        self.nodes, self.edges, self.ends, self.directed = nodes, edges, ends, directed
        self.first_anchor = len(edges) - anchors
        self.possible = [at for at, edge in enumerate(edges) if not edge.is_false()]
        self.leaving = Counter([ends[at][0] for at in self.possible])
        self.entering = Counter([ends[at][1] for at in self.possible])
        self.undecided = set(range(len(nodes)))
        self.allocator = SlotAllocator()

    def events(self, turns: int) -> list[vec[_Event]]:
        """A constant waits until something else brings one of its nodes to the frontier."""
        arrival = [turns if node.turn == ALREADY else node.turn for node in self.nodes]
        for at in self.possible:
            for node in self.ends[at] if self.edges[at].turn != ALREADY else ():
                arrival[node] = min(arrival[node], self.edges[at].turn)
        nodes: list[list[int]] = [[] for _ in range(turns)]
        edges: list[list[int]] = [[] for _ in range(turns)]
        for node, operand in enumerate(self.nodes):
            if operand.turn != ALREADY:
                nodes[operand.turn].append(node)
        for at in self.possible:
            (tail, head), turn = self.ends[at], self.edges[at].turn
            edges[min(arrival[tail], arrival[head]) % turns if turn == ALREADY else turn].append(at)
        events: list[list[_Event]] = []
        for turn in range(turns):
            events.append([self._node(node) for node in nodes[turn]])
            for at in edges[turn]:
                for node in self.ends[at]:
                    if node in self.undecided and self.nodes[node].turn == ALREADY:
                        events[turn].append(self._node(node))
                events[turn].append(self._edge(at))
        events[-1] += [self._node(node) for node in sorted(self.undecided)]
        return [vec[_Event](each) for each in events]

    def _node(self, node: int) -> _Event:
        self.undecided.remove(node)
        self.allocator.slot(node)
        return _Event(self.nodes[node], self._visit(node), None, 0)

    def _edge(self, at: int) -> _Event:
        tail, head = self.ends[at]
        self.leaving[tail] -= 1
        self.entering[head] -= 1
        slot = self.allocator.slot(head)
        self.allocator.slot(tail)
        at_head = _Visit(slot, 0, False) if head == tail else self._visit(head)
        return _Event(self.edges[at], self._visit(tail), at_head, int(at >= self.first_anchor))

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

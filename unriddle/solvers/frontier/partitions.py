"""A subgraph that is connected, acyclic or both, by how it partitions the frontier.

A chosen node's slot holds the lowest slot in its component, and that of any other node holds 0.
"""

from __future__ import annotations

from collections import Counter
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from .packed import ALREADY, Graph, Operand, PackedMachine, SlotAllocator, Slots

_ENTER: Final = 0
_KEEP: Final = 1  # An edge is decided before one of its ends, so a slot keeps its truth.
_JOIN: Final = 2
_LEAVE: Final = 3

#: The slot that is 1 once a component has left the frontier, if there may be only one.
_FINISHED: Final = 0


@final
class _Event:
    """A join is of `slot` and `other`. Its edge's truth is in `kept`, unless that is 0."""

    def __init__(self, kind: i64, operand: Operand, slot: i64, other: i64, kept: i64) -> None:
        self.kind = kind
        self.operand = operand
        self.slot = slot
        self.other = other
        self.kept = kept


@final
class PartitionMachine(PackedMachine):
    def __init__(self, graph: Graph, connected: bool, acyclic: bool) -> None:
        planner = _Planner(graph)
        self.events = vec[vec[_Event]](planner.events(graph.turns))
        self.connected, self.acyclic = connected, acyclic
        self.last: i64 = graph.turns - 1
        self.kept: i64 = planner.allocator.count  # A value that is no slot's number.
        self.slots = Slots(planner.allocator.count, planner.allocator.count)
        super().__init__(self.slots.words)

    def move_to(self, base: i64) -> None:
        self.base = base
        self.slots.move_to(base)

    def step(self, row: vec[i64], turn: i64, place: i64) -> bool:
        slots = self.slots
        for event in self.events[turn]:
            if event.kind == _LEAVE:
                if not self._leave(row, event.slot):
                    return False
            elif event.kept:
                chosen = slots.read(row, event.kept) != 0
                slots.write(row, event.kept, 0)
                if chosen and not self._join(row, event.slot, event.other):
                    return False
            elif not event.operand.holds(place):
                pass
            elif event.kind == _JOIN:
                if not self._join(row, event.slot, event.other):
                    return False
            elif event.kind == _KEEP:
                slots.write(row, event.slot, self.kept)
            elif slots.read(row, _FINISHED):
                return False
            else:
                slots.write(row, event.slot, event.slot)
        if turn == self.last:
            slots.write(row, _FINISHED, 0)
        return True

    def _join(self, row: vec[i64], slot: i64, other: i64) -> bool:
        one, two = self.slots.read(row, slot), self.slots.read(row, other)
        if one and two:
            if one == two:
                return not self.acyclic
            self._rename(row, max(one, two), min(one, two))
        return True

    def _leave(self, row: vec[i64], slot: i64) -> bool:
        component = self.slots.read(row, slot)
        self.slots.write(row, slot, 0)
        if component != slot:
            return True
        for other in range(slot + 1, self.slots.count):
            if self.slots.read(row, other) == slot:
                self._rename(row, slot, other)
                return True
        if self.connected:
            for other in range(1, self.slots.count):
                if self.slots.read(row, other) == other:
                    return False
            self.slots.write(row, _FINISHED, 1)
        return True

    def _rename(self, row: vec[i64], old: i64, new: i64) -> None:
        for slot in range(old, self.slots.count):
            if self.slots.read(row, slot) == old:
                self.slots.write(row, slot, new)


@final
class _Planner:
    """An edge is joined once it and its ends are known. A node leaves after its last edge."""

    def __init__(self, graph: Graph) -> None:
        nodes, edges, ends = graph.nodes, graph.edges, graph.ends
        self.nodes, self.edges, self.ends = nodes, edges, ends
        self.possible = [
            at
            for at, (u, v) in enumerate(ends)
            if not (edges[at].is_false() or nodes[u].is_false() or nodes[v].is_false())
        ]
        self.edges_left = Counter([node for at in self.possible for node in ends[at]])
        self.waiting = set(range(len(nodes)))
        self.allocator = SlotAllocator()  # Its keys are nodes, and the complements of edges.

    def events(self, turns: int) -> list[vec[_Event]]:
        events: list[list[_Event]] = [[] for _ in range(turns)]
        entries: list[list[int]] = [[] for _ in events]
        early: list[list[int]] = [[] for _ in events]
        joins: list[list[int]] = [[] for _ in events]
        for node, operand in enumerate(self.nodes):
            if operand.turn != ALREADY or not self.edges_left[node]:
                entries[max(operand.turn, 0)].append(node)
        for at in self.possible:
            (u, v), turn = self.ends[at], self.edges[at].turn
            ready = max(turn, self.nodes[u].turn, self.nodes[v].turn, 0)
            joins[ready].append(at)
            if ALREADY < turn < ready:
                early[turn].append(at)
        for turn, now in enumerate(events):
            for node in entries[turn]:
                self._enter(node, now)
                self._leave_if_done(node, now)
            for at in joins[turn]:
                self._join(at, now)
            now += [
                _Event(_KEEP, self.edges[at], self.allocator.slot(~at), 0, 0) for at in early[turn]
            ]
        return [vec[_Event](each) for each in events]

    def _enter(self, node: int, now: list[_Event]) -> int:
        slot = self.allocator.slot(node)
        if node in self.waiting:
            self.waiting.remove(node)
            now.append(_Event(_ENTER, self.nodes[node], slot, 0, 0))
        return slot

    def _join(self, at: int, now: list[_Event]) -> None:
        (u, v), kept = self.ends[at], self.allocator.slots.get(~at, 0)
        one, two = self._enter(u, now), self._enter(v, now)
        now.append(_Event(_JOIN, self.edges[at], one, two, kept))
        if kept:
            self.allocator.release(~at)
        for node in u, v:
            self.edges_left[node] -= 1
            self._leave_if_done(node, now)

    def _leave_if_done(self, node: int, now: list[_Event]) -> None:
        if not self.edges_left[node]:
            now.append(_Event(_LEAVE, self.nodes[node], self.allocator.slot(node), 0, 0))
            self.allocator.release(node)

"""Hamiltonian cycles of an undirected graph, edge by edge, by pairing the ends of paths.

Each node on the frontier has a slot in a packed state. The slot says that the node has no edge
yet, that it has both, or else which slot holds the other end of its path.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, final

_BARE: Final = 0
_FULL: Final = 1
_FIRST_PARTNER: Final = 2
DEAD: Final = -1


@final
class Edge:
    """The step that decides one edge."""

    def __init__(
        self, width: int, slots: tuple[int, int], left: tuple[int, int], full: int
    ) -> None:
        self.width = width
        self.mask = (1 << width) - 1
        self.u, self.v = slots
        self.u_left, self.v_left = left  # How many of each node's edges come later.
        self.full = full  # The state in which every node is full, or DEAD if some are yet to come.

    def skipped(self, state: int) -> int:
        return self._checked(state)

    def taken(self, state: int) -> int:
        u, v = self.u, self.v
        at_u, at_v = self._read(state, u), self._read(state, v)
        if at_u == _FULL or at_v == _FULL:
            return DEAD
        far_u = u if at_u == _BARE else at_u - _FIRST_PARTNER
        far_v = v if at_v == _BARE else at_v - _FIRST_PARTNER
        state = self._written(self._written(state, u, _FULL), v, _FULL)
        if far_u == v:
            return self._checked(state) if state == self.full else DEAD
        state = self._written(state, far_u, far_v + _FIRST_PARTNER)
        return self._checked(self._written(state, far_v, far_u + _FIRST_PARTNER))

    def _checked(self, state: int) -> int:
        """The state, with finished nodes' slots freed; DEAD if a node can no longer be filled."""
        state = self._checked_at(state, self.u, self.u_left)
        return DEAD if state == DEAD else self._checked_at(state, self.v, self.v_left)

    def _checked_at(self, state: int, slot: int, left: int) -> int:
        if left > 1:
            return state
        code = self._read(state, slot)
        if left == 1:
            return DEAD if code == _BARE else state
        return self._written(state, slot, _BARE) if code == _FULL else DEAD

    def _read(self, state: int, slot: int) -> int:
        return (state >> slot * self.width) & self.mask

    def _written(self, state: int, slot: int, code: int) -> int:
        return state + ((code - self._read(state, slot)) << slot * self.width)


def plan_edges(edges: list[tuple[int, int]]) -> list[Edge]:
    left: dict[int, int] = {}
    for u, v in edges:
        left[u], left[v] = left.get(u, 0) + 1, left.get(v, 0) + 1
    unseen = len(left)
    slots: dict[int, int] = {}
    free: list[int] = []
    planned: list[tuple[tuple[int, int], tuple[int, int], list[int]]] = []
    for u, v in edges:
        for node in u, v:
            left[node] -= 1
            if node not in slots:
                slots[node] = free.pop() if free else len(slots)
                unseen -= 1
        planned.append(
            ((slots[u], slots[v]), (left[u], left[v]), [] if unseen else list(slots.values()))
        )
        free += [slots.pop(node) for node in (u, v) if not left[node]]
        free.sort(reverse=True)
    width = (len(free) + _FIRST_PARTNER - 1).bit_length()
    return [
        Edge(width, pair, later, sum([_FULL << slot * width for slot in used]) if used else DEAD)
        for pair, later, used in planned
    ]


def count_cycles(
    edges: list[Edge], choices: list[list[int]], poll: Callable[[int, int], None]
) -> int:
    """The sweep for a cycle that no other constraint touches, which needs nothing but its state."""
    counts = {0: 1}
    for layer, edge in enumerate(edges):
        may_skip, may_take = 0 in choices[layer], 1 in choices[layer]
        following: dict[int, int] = {}
        for seen, (state, count) in enumerate(counts.items()):
            if seen & 0xFFFF == 0:
                poll(layer, max(len(counts), len(following)))
            after = edge.skipped(state) if may_skip else DEAD
            if after != DEAD:
                following[after] = following.get(after, 0) + count
            after = edge.taken(state) if may_take else DEAD
            if after != DEAD:
                following[after] = following.get(after, 0) + count
        counts = following
    return counts.get(0, 0)

"""`component_sizes` with `one_each`, restated with a Boolean for "the node is in that piece"."""

from __future__ import annotations

from collections.abc import Callable
from typing import final

from ..core.domain import Domain
from .flat import Native
from .views import FALSE, grouped_views


@final
class Piece:
    """Its members are connected, and there are `size` of them. The first is its root."""

    def __init__(self, members: list[int], size: int) -> None:
        self.members, self.size = members, size
        self.edges: list[int] = []
        self.ends: list[tuple[int, int]] = []


@final
class Partition:
    """All of it is in views. Of each node's `owners`, at most one is true."""

    def __init__(
        self, native: Native, domains: list[Domain], new_boolean: Callable[[], int]
    ) -> None:
        self.nodes, edges, sizes = grouped_views(native)
        self.domains, self.roots = domains, set[int](native.node.sized)
        self.arcs: list[list[tuple[int, int]]] = [[] for _ in self.nodes]
        for place in range(len(edges) - 1, -1, -1):
            u, v = native.node.ends[place]
            self.arcs[u].append((edges[place], v))
            self.arcs[v].append((edges[place], u))
        self.clauses: list[list[int]] = []
        self.owners: list[list[int]] = [[] for _ in self.nodes]
        self.pieces = [
            self._piece(root, sizes[place], new_boolean)
            for place, root in enumerate(native.node.sized)
        ]
        for node, members in enumerate(self.owners):
            self.clauses.append([self.nodes[node] ^ 1, *members])

    def _piece(self, root: int, size: int, new_boolean: Callable[[], int]) -> Piece:
        nodes, near = self.nodes, self._within_reach(root, self._greatest(size))
        piece = Piece([nodes[root], *[new_boolean() for _ in range(len(near) - 1)]], size)
        for node, place in near.items():
            member = piece.members[place]
            self.owners[node].append(member)
            self.clauses += [[member ^ 1, nodes[node]], [member ^ 1, nodes[root]]]
            for edge, head in self.arcs[node]:
                beside = piece.members[near[head]] if head in near else FALSE
                self.clauses.append([member ^ 1, edge ^ 1, nodes[head] ^ 1, beside])
                if head in near and head < node:
                    piece.edges.append(edge)
                    piece.ends.append((place, near[head]))
        return piece

    def _within_reach(self, root: int, most: int) -> dict[int, int]:
        """The nodes that a piece of so many can reach, each with its place among them."""
        near, layer = {root: 0}, [root]
        for _ in range(most - 1):
            last, layer = layer, []
            for node in last:
                for edge, head in self.arcs[node]:
                    if head not in near and head not in self.roots:
                        if self._greatest(edge) > 0 and self._greatest(self.nodes[head]) > 0:
                            near[head] = len(near)
                            layer.append(head)
        return near

    def _greatest(self, view: int) -> int:
        """Of an operand, which is always a variable."""
        domain = self.domains[(view >> 1) - 1]
        return 1 - domain.lo if view & 1 else domain.hi

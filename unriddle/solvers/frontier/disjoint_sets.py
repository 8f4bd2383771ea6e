"""Union-find on the numbers from 0."""

from __future__ import annotations

from collections.abc import Iterable


class DisjointSets:
    def __init__(self, size: int) -> None:
        self.leader = list(range(size))

    def find(self, member: int) -> int:
        leader = self.leader
        while leader[member] != member:
            leader[member] = leader[leader[member]]
            member = leader[member]
        return member

    def join(self, members: Iterable[int]) -> None:
        """The least of them all leads."""
        leaders = set(map(self.find, members))
        least = min(leaders)
        for leader in leaders:
            self.leader[leader] = least

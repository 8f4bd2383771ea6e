"""Iterated local search on a tour: a random *kick*, then moves that shorten it, kept if no worse.

If costs are the same both ways, a move is a chain of reversals, as Lin and Kernighan's is. In any
case it may swap two neighbouring stretches, of which Or-opt is the short case. Every new arc but
the last goes to one of a node's nearest neighbours.
"""

from __future__ import annotations

from typing import Final, final

from librt.random import Random
from librt.vecs import append, pop, vec
from mypy_extensions import i64

from .tours import Tour

_DEEPEST: Final = 8
_LONGEST_KICK: Final = 50


@final
class Cycle:
    """The nodes in an array, which is read `backwards` if that saved reversing most of it."""

    def __init__(self, size: i64) -> None:
        self.size = size
        self.nodes, self.places = vec[i64](range(size)), vec[i64](range(size))
        self.backwards = False
        #: For each reversal that may yet be undone: its first place and its last.
        self.journal = vec[i64]()
        self.work: i64 = 0

    def load(self, nodes: list[int]) -> None:
        self.backwards, self.journal = False, vec[i64]()
        for place, node in enumerate(nodes):
            self.nodes[place], self.places[node] = node, place

    def beside(self, node: i64, after: bool) -> i64:
        if after == self.backwards:
            return self.nodes[self.places[node] - 1]
        place = self.places[node] + 1
        return self.nodes[place if place < self.size else 0]

    def steps(self, first: i64, last: i64) -> i64:
        steps = self.places[last] - self.places[first]
        steps = -steps if self.backwards else steps
        return steps if steps >= 0 else steps + self.size

    def reverse(self, first: i64, last: i64) -> None:
        low, high = self.places[first], self.places[last]
        if self.backwards:
            low, high = high, low
        if 2 * self.steps(first, last) >= self.size:
            low, high, self.backwards = high + 1, low - 1, not self.backwards
            high += self.size if high < low - 1 else 0
        elif high < low:
            high += self.size
        self.journal = append(append(self.journal, low), high)
        self._reverse_places(low, high)

    def undo(self, entries: i64, backwards: bool) -> None:
        while len(self.journal) > entries:
            self.journal, high = pop(self.journal)
            self.journal, low = pop(self.journal)
            self._reverse_places(low, high)
        self.backwards = backwards

    def _reverse_places(self, low: i64, high: i64) -> None:
        """Places run on past the end, and round."""
        nodes, places, size = self.nodes, self.places, self.size
        self.work += 1 + ((high - low) >> 6)
        while low < high:
            one, other = low - size if low >= size else low, high - size if high >= size else high
            first, last = nodes[one], nodes[other]
            nodes[one], nodes[other], places[first], places[last] = last, first, other, one
            low += 1
            high -= 1


@final
class LinKernighan:
    def __init__(self, tour: Tour, random: Random) -> None:
        self.tour, self.random, self.cycle = tour, random, Cycle(tour.size)
        self.costs, self.size, self.near = tour.costs, tour.size, vec[vec[i64]](tour.near)
        self.length: i64 = 0
        #: The nodes near which something has changed.
        self.active, self.is_active = vec[i64](), vec[i64]([0] * tour.size)
        self.chain = vec[i64]([0] * (2 * _DEEPEST))

    def cost(self, tail: i64, head: i64) -> i64:
        return self.costs[tail * self.size + head]

    def nearest_neighbour(self) -> list[int]:
        nodes = vec[i64](range(self.size))
        for place in range(1, self.size):
            best, tail = place, nodes[place - 1]
            for other in range(place + 1, self.size):
                if self.cost(tail, nodes[other]) < self.cost(tail, nodes[best]):
                    best = other
            nodes[place], nodes[best] = nodes[best], nodes[place]
        return [int(node) for node in nodes]

    def start_from(self, nodes: list[int]) -> None:
        self.cycle.load(nodes)
        self.length = 0
        for node in range(self.size):
            self.length += self.cost(node, self.cycle.beside(node, True))
            self._wake(node)
        self._descend()

    def search(self, work: i64) -> None:
        cycle = self.cycle
        while cycle.work < work and self.size > 7:
            length, backwards, cycle.journal = self.length, cycle.backwards, vec[i64]()
            self._kick()
            self._descend()
            if self.length > length:
                cycle.undo(0, backwards)
                self.length = length

    def _wake(self, node: i64) -> None:
        if not self.is_active[node]:
            self.is_active[node], self.active = 1, append(self.active, node)

    def _kick(self) -> None:
        """A *double bridge*: three stretches in a row are put in the opposite order."""
        cycle, ends, longest = self.cycle, self.chain, min(self.size >> 2, _LONGEST_KICK)
        ends[0] = self.random.randrange(self.size)
        for at in range(1, 8):
            node = cycle.beside(ends[at - 1], True) if at & 1 else ends[at - 1]
            for _ in range(0 if at & 1 else self.random.randrange(longest)):
                node = cycle.beside(node, True)
            ends[at] = node
        for at in range(0, 8, 2):
            self.length += self.cost(ends[at], ends[(at + 5) & 7])
            self.length -= self.cost(ends[at], ends[at + 1])
            self._wake(ends[at])
            self._wake(ends[at + 1])
        cycle.reverse(ends[1], ends[6])
        for at in range(1, 7, 2):
            cycle.reverse(ends[at + 1], ends[at])

    def _descend(self) -> None:
        cycle = self.cycle
        while len(self.active):
            self.active, node = pop(self.active)
            self.is_active[node] = 0
            cycle.work += 2
            if self.tour.is_symmetric:
                for _ in range(2):
                    cycle.backwards = not cycle.backwards
                    self._reverse_from(node, self.cost(node, cycle.beside(node, True)), 0)
            self._swap_stretches(node)

    def _reverse_from(self, first: i64, gain: i64, depth: i64) -> bool:
        """`gain` is what the chain has saved so far, with the arc out of `first` left open."""
        cycle, chain = self.cycle, self.chain
        second, tries = cycle.beside(first, True), 5 if depth == 0 else 2 if depth == 1 else 1
        cycle.work += 1
        for third in self.near[second]:
            if (left := gain - self.cost(second, third)) <= 0 or not tries:
                break
            fourth = cycle.beside(third, False)
            if third == first or fourth == second or self._is_in_chain(third, depth):
                continue
            tries -= 1
            left += self.cost(fourth, third)
            saved = left - self.cost(first, fourth)
            may_go_on = depth + 1 < _DEEPEST and left > self.cost(fourth, self.near[fourth][0])
            if saved <= 0 and not may_go_on:
                continue
            entries, backwards, chain[depth] = len(cycle.journal), cycle.backwards, third
            cycle.reverse(second, fourth)
            if saved > 0 or self._reverse_from(first, left, depth + 1):
                self.length -= max(saved, 0)
                self._wake(first)
                self._wake(second)
                self._wake(third)
                self._wake(fourth)
                return True
            cycle.undo(entries, backwards)
        return False

    def _is_in_chain(self, node: i64, depth: i64) -> bool:
        for at in range(depth):
            if self.chain[at] == node:
                return True
        return False

    def _swap_stretches(self, before: i64) -> None:
        """`before, a..b, c..d, after` becomes `before, c..d, a..b, after`."""
        cycle = self.cycle
        a = cycle.beside(before, True)
        for c in self.near[before]:
            if (gain := self.cost(before, a) - self.cost(before, c)) <= 0:
                return
            b = cycle.beside(c, False)
            cycle.work += 1
            for after in self.near[b]:
                if (left := gain + self.cost(b, c) - self.cost(b, after)) <= 0:
                    break
                if after != c and cycle.steps(c, after) <= cycle.steps(c, before):
                    d = cycle.beside(after, False)
                    if (saved := left + self.cost(d, after) - self.cost(d, a)) > 0:
                        cycle.reverse(a, d)
                        cycle.reverse(d, c)
                        cycle.reverse(b, a)
                        self.length -= saved
                        for node in [before, a, b, c, d, after]:
                            self._wake(node)
                        return

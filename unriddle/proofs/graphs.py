"""The rules for circuits, and for the constraints on a chosen part of a graph."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from .inequalities import Multiples, Rule
from .state import State

_NO_EDGE: Final = -1


@final
class Circuit(Rule):
    """Every node can be reached from the one in the hint."""

    def __init__(self, successors: list[int]) -> None:
        self.successors = successors

    def is_violated(self, state: State, hints: list[int], given: Multiples) -> bool:
        size = len(self.successors)
        queue = [hints[0] % size]
        reached = set(queue)
        for node in queue:
            for head in state.values(self.successors[node], 0, size - 1, size):
                if head not in reached:
                    reached.add(head)
                    queue.append(head)
        return len(reached) < size


@final
class Graph:
    """Each node and edge has a Boolean, which says whether it is chosen."""

    def __init__(self, nodes: list[int], edges: list[int], ends: list[int]) -> None:
        self.nodes, self.edges, self.ends = vec[i64](nodes), vec[i64](edges), vec[i64](ends)
        #: For each node, the places in `ends` of the far ends of its edges.
        self.arcs = vec[vec[i64]]([vec[i64]() for _ in nodes])
        for place, end in enumerate(ends):
            self.arcs[end] = append(self.arcs[end], place ^ 1)


@final
class Walk:
    """The nodes reached so far, in order. It has not gone on from those after `done`."""

    def __init__(self, graph: Graph, start: i64) -> None:
        self.graph = graph
        self.has = vec[bool]([False] * len(graph.nodes))
        self.nodes = vec[i64]()
        self.done: i64 = 0
        self.add(start)

    def add(self, node: i64) -> None:
        if not self.has[node]:
            self.has[node], self.nodes = True, append(self.nodes, node)

    def step(self, state: State, surely: bool, avoided: i64 = _NO_EDGE) -> vec[i64]:
        """From the next node, the new ones that are surely joined to it, or else possibly."""
        graph, heads = self.graph, vec[i64]()
        for arc in graph.arcs[self.nodes[self.done]]:
            head = graph.ends[arc]
            if not self.has[head] and arc >> 1 != avoided:
                edge, node = graph.edges[arc >> 1], graph.nodes[head]
                if (
                    state.is_true(edge) and state.is_true(node)
                    if surely
                    else _may_be(state, edge, node)
                ):
                    heads = append(heads, head)
        self.done += 1
        state.spend(1 + len(heads))
        return heads

    def finish(self, state: State, surely: bool, avoided: i64 = _NO_EDGE) -> Walk:
        while self.done < len(self.nodes):
            for head in self.step(state, surely, avoided):
                self.add(head)
        return self

    def misses_a_chosen_node(self, state: State) -> bool:
        nodes = self.graph.nodes
        return any(state.is_true(nodes[at]) and not self.has[at] for at in range(len(nodes)))


def _may_be(state: State, edge: i64, node: i64) -> bool:
    return not (state.is_false(edge) or state.is_false(node))


def _chosen(state: State, graph: Graph) -> list[int]:
    return [int(node) for node in range(len(graph.nodes)) if state.is_true(graph.nodes[node])]


def _is_split(state: State, graph: Graph) -> bool:
    chosen = _chosen(state, graph)
    return bool(chosen) and Walk(graph, chosen[0]).finish(state, False).misses_a_chosen_node(state)


@final
class Connected(Rule):
    """If the condition holds, the chosen nodes can be joined."""

    def __init__(self, graph: Graph, condition: int) -> None:
        self.graph, self.condition = graph, condition

    def is_violated(self, state: State, hints: list[int], given: Multiples) -> bool:
        return state.is_true(self.condition) and _is_split(state, self.graph)


@final
class Piece(Rule):
    """The chosen nodes can be joined, by choosing few enough more to make at most `size`."""

    def __init__(self, graph: Graph, size: int) -> None:
        self.graph, self.size = graph, size

    def is_violated(self, state: State, hints: list[int], given: Multiples) -> bool:
        graph, chosen = self.graph, _chosen(state, self.graph)
        if not chosen:
            return False
        walk, spare = Walk(graph, chosen[0]), int(state.hi(self.size)) - len(chosen)
        while spare >= 0 and walk.done < len(walk.nodes):
            further: list[int] = []
            while walk.done < len(walk.nodes):
                for head in walk.step(state, False):
                    if state.is_true(graph.nodes[head]):
                        walk.add(head)
                    else:
                        further.append(head)
            for node in further:
                walk.add(node)
            spare -= 1
        return walk.misses_a_chosen_node(state)


@final
class Acyclic(Rule):
    """If the condition holds, no edge in the hints closes a cycle of what is chosen."""

    def __init__(self, graph: Graph, condition: int) -> None:
        self.graph, self.condition = graph, condition

    def is_violated(self, state: State, hints: list[int], given: Multiples) -> bool:
        graph, edge = self.graph, hints[0] % len(self.graph.edges)
        u, v = graph.ends[2 * edge], graph.ends[2 * edge + 1]
        needed = [self.condition, graph.edges[edge], graph.nodes[u]]
        return (
            all(state.is_true(each) for each in needed)
            and (Walk(graph, u).finish(state, True, edge).has[v])
        )


@final
class Cycle(Rule):
    """The chosen nodes can be joined, and each has two chosen edges, whose ends are chosen.

    So a chosen edge in the hints is no bridge. Nor is it part of a loop that misses a chosen node.
    """

    def __init__(self, graph: Graph) -> None:
        self.graph = graph

    def is_violated(self, state: State, hints: list[int], given: Multiples) -> bool:
        graph = self.graph
        if not hints:
            return _is_split(state, graph)
        edge = hints[0] % len(graph.edges)
        if not state.is_true(graph.edges[edge]):
            return False
        u, v = graph.ends[2 * edge], graph.ends[2 * edge + 1]
        return self._ends_early(state, u) or not Walk(graph, u).finish(state, False, edge).has[v]

    def _ends_early(self, state: State, start: i64) -> bool:
        graph, walk, closed = self.graph, Walk(self.graph, start), True
        while walk.done < len(walk.nodes):
            degree = 0
            for arc in graph.arcs[walk.nodes[walk.done]]:
                if state.is_true(graph.edges[arc >> 1]):
                    degree += 1
                    walk.add(graph.ends[arc])
            if degree > 2:
                return True
            walk.done, closed = walk.done + 1, closed and degree == 2
        return closed and walk.misses_a_chosen_node(state)


@final
class Sizes(Rule):
    """The piece of the node in the hints has the size that each of its nodes says, and room."""

    def __init__(self, graph: Graph, sized: list[int], sizes: list[int]) -> None:
        self.graph = graph
        self.sizes: list[list[int]] = [[] for _ in range(len(graph.nodes))]
        for place, node in enumerate(sized):
            self.sizes[node].append(sizes[place])

    def is_violated(self, state: State, hints: list[int], given: Multiples) -> bool:
        graph, anchor = self.graph, hints[0] % len(self.sizes)
        if not any(state.is_true(each) for each in [graph.nodes[anchor], *self.sizes[anchor]]):
            return False
        piece = Walk(graph, anchor).finish(state, True)
        least, most = len(piece.nodes), len(self.sizes)
        for node in piece.nodes:
            for size in self.sizes[node]:
                least, most = max(least, int(state.lo[size])), min(most, int(state.hi(size)))
        room = Walk(graph, anchor)
        while room.done < len(room.nodes) < least:
            for head in room.step(state, False):
                if all(state.lo[s] <= most and state.hi(s) >= least for s in self.sizes[head]):
                    room.add(head)
        return least > most or len(room.nodes) < least

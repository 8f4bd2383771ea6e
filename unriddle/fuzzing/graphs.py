"""Random graph constraints and routes, with their meanings by networkx and brute force."""

from __future__ import annotations

import itertools
import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import networkx as nx

import unriddle as u

from .meanings import routes, steps, uses
from .paired import Paired, Source, apply, listed


def random_graph(rng: random.Random, most_nodes: int, most_edges: int, kind: Any) -> Any:
    graph = kind()
    graph.add_nodes_from(range(size := rng.randint(1, most_nodes)))
    for _ in range(rng.randint(size - 1, most_edges)):
        ends = rng.sample(range(size), 2) if size > 1 and rng.random() < 0.9 else [0, 0]
        graph.add_edge(*ends, weight=rng.randint(-2, 6))
    return graph


def on_a_subgraph(source: Source, kind: str) -> Paired:
    """The function of this name, on a graph whose nodes and edges have random conditions."""
    rng = source.rng
    graph = random_graph(rng, 5, 7, rng.choice([nx.Graph, nx.Graph, nx.MultiGraph]))
    sized, one_each = rng.sample(list(graph), rng.randint(1, len(graph))), rng.random() < 0.5

    def chooser(count: int) -> Paired:
        if rng.random() < 0.35:
            return Paired(None, lambda _: None)
        return listed([source.condition(0) for _ in range(count)])

    def build(nodes: Any, edges: Any, sizes: Any) -> Any:
        chosen = nodes, None if edges is None else dict(zip(graph.edges, edges, strict=True))
        if kind == "component_sizes":
            wanted = dict(zip(sized, sizes, strict=True))
            return u.component_sizes(graph, wanted, *chosen, one_each=one_each)
        return getattr(u, kind)(graph, *sized[: kind == "component_size"], *chosen)

    def plain(nodes: Any, edges: Any, sizes: Any) -> Any:
        part = _chosen_part(graph, nodes, edges)
        pieces = list(nx.connected_components(part))
        found = [sum(len(piece) for piece in pieces if node in piece) for node in sized]
        is_forest = not part or nx.is_forest(part)
        is_shared_out = all(len(piece.intersection(sized)) == 1 for piece in pieces)
        return {
            "connected": len(pieces) <= 1,
            "acyclic": is_forest,
            "tree": is_forest and len(pieces) == 1,
            "component_size": found[0],
            "component_sizes": found == sizes and (is_shared_out or not one_each),
        }[kind]

    sizes = listed([source.term(0) for _ in sized if kind == "component_sizes"])
    return apply(build, plain, chooser(len(graph)), chooser(graph.number_of_edges()), sizes)


def _chosen_part(graph: Any, nodes: Any, edges: Any) -> Any:
    part = graph.__class__()
    part.add_nodes_from(graph if nodes is None else itertools.compress(graph, nodes))
    inside = [edge for edge in graph.edges if edge[0] in part and edge[1] in part]
    taken = inside if edges is None else list(itertools.compress(graph.edges, edges))
    if not set(taken) <= set(inside):
        raise ArithmeticError
    part.add_edges_from(taken)
    return part


class RandomRoute:
    """A route that is the first thing in its model, with what can be asked of it.

    `visits` has its nodes for each assignment of its variables that is a route.
    """

    def __init__(self, rng: random.Random, model: u.Model) -> None:
        graph = random_graph(rng, 4, 5, rng.choice([nx.Graph, nx.DiGraph]))
        start, end, *others = [*rng.sample(list(graph), len(graph)), 0, 0, 0][:4]
        cycles = [each for each in routes(graph, closed=True) if _is_as_listed(graph, each)]
        kind = rng.choice(["simple_cycle", "simple_path", "disjoint_paths", "hamiltonian_cycle"])
        closed, between = "cycle" in kind, partial(_between, routes(graph, closed=False))
        values: Sequence[Any]
        if closed:
            route = getattr(u, kind)(model, graph)
            values = [each for each in cycles if kind == "simple_cycle" or len(each) == len(graph)]
        elif kind == "simple_path":
            route, values = u.simple_path(model, graph, start, end), between(start, end)
        else:
            route = u.disjoint_paths(model, graph, [(start, end), others])[0]
            pairs = itertools.product(between(start, end), between(*others))
            values = [[a, b] for a, b in pairs if not set(a) & set(b)]
        self.size = len(model.variables)
        self.visits: dict[tuple[int, ...], Any] = {
            tuple(model["route"].values_for(value)): value[0] if kind == "disjoint_paths" else value
            for value in values
        }
        node, other, place = *rng.choices(list(graph), k=2), rng.randrange(-1, len(graph))
        self.cost = self._paired(route.cost(), lambda nodes: _cost(graph, nodes, closed))
        self.flags = [
            self._paired(route.includes(node), lambda nodes: node in nodes),
            self._paired(route.uses(node, other), lambda x: uses(graph, x, closed, node, other)),
        ]
        if kind != "hamiltonian_cycle":  # Which way round that is listed is not promised.
            at = route.at(place, node)
            self.flags.append(self._paired(at, lambda nodes: nodes[place:][:1] == [node]))

    def _paired(self, expr: Any, ask: Callable[[list[int]], Any]) -> Paired:
        return Paired(expr, lambda values: ask(self.visits[tuple(values[: self.size])]))


def _is_as_listed(graph: Any, cycle: list[int]) -> bool:
    """From its least node; and if it could go either way, towards the lesser neighbour."""
    return cycle[0] == min(cycle) and (graph.is_directed() or not cycle[1:] or cycle[1] < cycle[-1])


def _cost(graph: Any, nodes: list[int], closed: bool) -> int:
    return sum(graph.edges[step]["weight"] for step in steps(nodes, closed))


def _between(orders: list[list[int]], start: int, end: int) -> list[list[int]]:
    return [order for order in orders if (order[0], order[-1]) == (start, end)]

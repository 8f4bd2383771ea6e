"""Random graph constraints and routes, with their meanings by networkx and brute force."""

from __future__ import annotations

import itertools
import random
from collections.abc import Sequence
from functools import partial
from typing import Any

import networkx as nx

import unriddle as u

from .grids import random_grid
from .meanings import element, routes, steps, uses
from .paired import Paired, RandomStructure, Source, apply, decided, listed

_ROUTES = ["simple_cycle", "simple_path", "simple_path", "disjoint_paths", "hamiltonian_cycle"]


def random_graph(
    rng: random.Random, most_nodes: int, most_edges: int, kind: Any
) -> tuple[Any, Any]:
    """A graph or a grid to give, and the graph that it stands for."""
    if rng.random() < 0.25:
        (grid, geometry), diagonal = random_grid(rng, most_nodes), rng.random() < 0.3
        graph = geometry.graph([*grid], diagonal)
        if graph.number_of_edges() <= most_edges:
            return grid.graph(diagonal=True) if diagonal else grid, graph
    graph = kind()
    graph.add_nodes_from(range(size := rng.randint(1, most_nodes)))
    for _ in range(rng.randint(size - 1, most_edges)):
        ends = rng.sample(range(size), 2) if size > 1 and rng.random() < 0.9 else [0, 0]
        graph.add_edge(*ends, weight=rng.randint(-2, 6))
    return graph, graph


def on_a_subgraph(source: Source, kind: str) -> Paired:
    """The function of this name, on a graph whose nodes and edges have random conditions."""
    rng = source.rng
    given, graph = random_graph(rng, 6, 9, rng.choice([nx.Graph, nx.Graph, nx.MultiGraph]))
    sized, one_each = rng.sample(list(graph), rng.randint(1, len(graph))), rng.random() < 0.5

    def chooser(count: int) -> Paired:
        if rng.random() < 0.35:
            return Paired(None, lambda _: None)
        return listed([source.condition(0) for _ in range(count)])

    def build(nodes: Any, edges: Any, sizes: Any) -> Any:
        if nodes and 0 not in graph:
            nodes = dict(zip(graph, nodes, strict=True))
        chosen = nodes, None if edges is None else dict(zip(graph.edges, edges, strict=True))
        if kind == "component_sizes":
            wanted = dict(zip(sized, sizes, strict=True))
            return u.component_sizes(given, wanted, *chosen, one_each=one_each)
        return getattr(u, kind)(given, *sized[: kind == "component_size"], *chosen)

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


class RandomRoute(RandomStructure):
    """Its plain value is the list of its nodes."""

    def __init__(self, rng: random.Random, model: u.Model) -> None:
        kind = rng.choice(_ROUTES)
        is_open = [kind == "simple_path" and rng.random() < 0.5 for _ in range(2)]
        most = 4 - all(is_open), 5 - sum(is_open)  # An open end has a variable for each node.
        given, graph = random_graph(rng, *most, rng.choice([nx.Graph, nx.DiGraph]))
        start, end, *others = [*rng.sample(list(graph), len(graph)), *[min(graph)] * 3][:4]
        cycles = [each for each in routes(graph, closed=True) if _is_as_listed(graph, each)]
        closed, between = "cycle" in kind, partial(_between, routes(graph, closed=False))
        values: Sequence[Any]
        if closed:
            route = getattr(u, kind)(model, given)
            values = [each for each in cycles if kind == "simple_cycle" or len(each) == len(graph)]
        elif kind == "simple_path":
            start, end = None if is_open[0] else start, None if is_open[1] else end
            route, values = u.simple_path(model, given, start, end), between(start, end)
        else:
            route = u.disjoint_paths(model, given, [(start, end), others])[0]
            pairs = itertools.product(between(start, end), between(*others))
            values = [[a, b] for a, b in pairs if not set(a) & set(b)]
        firsts = [value[0] for value in values] if kind == "disjoint_paths" else values
        super().__init__(model, zip(map(model["route"].values_for, values), firsts, strict=True))
        node, other, place = *rng.choices(list(graph), k=2), rng.randrange(-1, len(graph))
        self.numbers = [self.asked(route.cost(), lambda nodes: _cost(graph, nodes, closed))]
        self.flags = [
            self.asked(route.includes(node), lambda nodes: node in nodes),
            self.asked(route.uses(node, other), lambda x: uses(graph, x, closed, node, other)),
        ]
        # Which way round a Hamiltonian cycle is listed is not promised.
        self.route, self.node, self.is_ordered = route, node, kind != "hamiltonian_cycle"
        if self.is_ordered:
            at = route.at(place, node)
            self.flags.append(self.asked(at, lambda nodes: nodes[place:][:1] == [node]))

    def ask_at(self, place: Paired) -> None:
        if self.is_ordered:
            item = self.asked(self.route.at(place.expr), element, place)
            test = Paired(item.expr == self.node, lambda values: item.plain(values) == self.node)
            self.numbers += [item] * isinstance(self.node, int)
            direct = test._replace(expr=self.route.at(place.expr, self.node))
            self.flags += [decided(test), decided(direct)]


def _is_as_listed(graph: Any, cycle: list[int]) -> bool:
    """From its least node; and if it could go either way, towards the lesser neighbour."""
    return cycle[0] == min(cycle) and (graph.is_directed() or not cycle[1:] or cycle[1] < cycle[-1])


def _cost(graph: Any, nodes: list[int], closed: bool) -> int:
    return sum(graph.edges[step]["weight"] for step in steps(nodes, closed))


def _between(orders: list[list[int]], start: Any, end: Any) -> list[list[int]]:
    return [order for order in orders if start in (order[0], None) and end in (order[-1], None)]

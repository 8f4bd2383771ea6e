"""Iterated maps. A model's solutions are the map's steps; the rest follows from their graph."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from ..runtime.errors import ModelError

if TYPE_CHECKING:
    import networkx as nx

Point = TypeVar("Point", bound=Hashable)
Image = TypeVar("Image", bound=Hashable)


def map_graph(
    steps: Iterable[tuple[Point, Image]],
    representative: Callable[[Image], Point] | None = None,
    size: Callable[[Point], int] | None = None,
) -> nx.DiGraph[Hashable]:
    """The networkx graph of a map, with an edge from each point to its image.

    Where whole classes of points share an image, give one step for each class. Only images then
    get nodes of their own, and each node's `starts` says how many points it stands for.

    Args:
        steps: (point, image) pairs.
        representative: A function from any point to the one that stands for its class.
        size: A function from such a point to the size of its class.

    >>> from unriddle import map_graph
    >>> sorted(map_graph((n, n * n % 5) for n in range(5)).edges)
    [(0, 0), (1, 1), (2, 4), (3, 4), (4, 1)]
    """
    import networkx as nx

    image_of: dict[Any, Any] = {}
    for point, image in steps:
        if image_of.setdefault(point, image) != image:
            raise ModelError(
                f"{point} has two images, {image_of[point]} and {image}: a map has one"
            )
    graph: nx.DiGraph[Hashable] = nx.DiGraph()
    unnamed = {point: size(point) if size else 1 for point in image_of}
    for image in dict.fromkeys(image_of.values()):
        if (point := representative(image) if representative else image) not in image_of:
            raise ModelError(
                f"the map leads to {image}, which has no step: widen the model's range"
            )
        graph.add_node(image, starts=1)
        graph.add_edge(image, image_of[point])
        unnamed[point] -= 1
    for point, starts in unnamed.items():
        if starts:
            node = ("like", point) if point in graph else point
            graph.add_node(node, starts=starts)
            graph.add_edge(node, image_of[point])
    return graph


def map_report(graph: nx.DiGraph[Any]) -> dict[str, Any]:
    """A map's fixed points and cycles, the size of each basin, and the most steps to reach one.

    Args:
        graph: What `map_graph` returns.

    >>> from unriddle import map_graph, map_report
    >>> report = map_report(map_graph((n, n * n % 7) for n in range(7)))
    >>> report["fixed_points"], report["cycles"]
    ([0, 1], [[2, 4]])
    """
    import networkx as nx

    attractors: list[dict[str, Any]] = []
    for members in nx.attracting_components(graph):
        cycle = list(nx.dfs_preorder_nodes(graph, min(members)))
        rings = list(nx.bfs_layers(graph.reverse(copy=False), cycle))
        basin = sum(graph.nodes[node]["starts"] for ring in rings for node in ring)
        attractors.append({"cycle": cycle, "basin": basin, "longest_approach": len(rings) - 1})
    attractors.sort(key=lambda attractor: attractor["cycle"])
    cycles = [attractor["cycle"] for attractor in attractors]
    return {
        "fixed_points": [cycle[0] for cycle in cycles if len(cycle) == 1],
        "cycles": [cycle for cycle in cycles if len(cycle) > 1],
        "attractors": attractors,
        "longest_approach": max((each["longest_approach"] for each in attractors), default=0),
    }

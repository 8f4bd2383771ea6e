"""A networkx graph, with its nodes coloured or a route marked."""

from __future__ import annotations

import math
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from itertools import pairwise
from typing import Any

from .picture import ACCENT, INK, Canvas, Picture, paint_pot

# networkx needs SciPy for the spring layout of a larger graph.
_MOST_NODES_ON_SPRINGS = 499


@dataclass
class Graph(Picture):
    """A graph, with its nodes coloured or a route marked.

    Args:
        graph: A networkx graph.
        colours: A dict that gives each node a number from 0.
        route: Nodes, in the order visited.

    >>> import networkx as nx
    >>> from unriddle.pictures import Graph
    >>> print(Graph(nx.path_graph("abc"), colours={"a": 0, "b": 1, "c": 0}))
    colour 1: a, c
    colour 2: b
    """

    graph: Any
    _: KW_ONLY
    colours: Mapping[Hashable, int] = field(default_factory=dict)
    route: Sequence[Hashable] = ()

    def text(self) -> str:
        groups: dict[int, list[str]] = {}
        for node, colour in self.colours.items():
            groups.setdefault(colour, []).append(str(node))
        lines = [f"colour {colour + 1}: {', '.join(groups[colour])}" for colour in sorted(groups)]
        return "\n".join(lines + [" → ".join(map(str, self.route))] * bool(self.route))

    def paint(self, canvas: Canvas) -> tuple[float, float]:
        import networkx as nx

        side = 160 + 70 * math.sqrt(len(self.graph))
        frame: dict[str, Any] = {"center": (side / 2, side / 2), "scale": side / 2 - 16}
        if len(self.graph) <= _MOST_NODES_ON_SPRINGS:
            at: Any = nx.spring_layout(self.graph, seed=1, iterations=200, weight=None, **frame)
        else:
            by_colour = sorted(self.graph, key=lambda node: self.colours.get(node, 0))
            at = nx.circular_layout(nx.empty_graph(by_colour), **frame)
        for u, v in self.graph.edges():
            canvas.line([at[u], at[v]], stroke="#b8c0c8")
        for u, v in dict.fromkeys(pairwise(self.route)):
            canvas.line([at[u], at[v]], 3, stroke=ACCENT)
        for node, (x, y) in at.items():
            fill = paint_pot(self.colours[node]) if node in self.colours else "white"
            canvas.disc(x, y, 14, fill=fill, stroke=INK)
            canvas.label(str(node), x, y, 12 if len(str(node)) < 4 else 8)
        return side, side

"""A route on its nodes' coordinates; or, if they have none, as a line that winds through names."""

from __future__ import annotations

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from ..runtime.errors import ModelError
from .picture import ACCENT, INK, Canvas, Picture, Point, printable, width_of

_COLUMNS = 80
_WIDTH, _ROW = 760, 44
#: With more edges than this for each node, those not taken would hide the route.
_MOST_EDGES_SHOWN = 3
_START = "#c2410c"


@dataclass
class RouteMap(Picture):
    """A route, drawn on its nodes' coordinates. Its start is marked, and its direction.

    Args:
        graph: A networkx graph. Each node's `pos` is its `(x, y)`, with y upwards. If some node
            has none, the route is drawn in rows. The edges of a sparse graph are drawn too.
        route: Nodes, in the order visited. A tour ends with its first node again.

    Any route on a graph whose nodes all have a `pos` is drawn in this way. Where nodes crowd, their
    names are smaller.

    >>> import networkx as nx
    >>> from unriddle.pictures import RouteMap
    >>> towns = nx.cycle_graph("abc")
    >>> nx.set_node_attributes(towns, {"a": (0, 0), "b": (4, 0), "c": (0, 3)}, "pos")
    >>> print(RouteMap(towns, "abca"))
    a → b → c → a
    """

    graph: Any
    route: Sequence[Hashable]

    def __post_init__(self) -> None:
        if strays := [node for node in self.route if node not in self.graph]:
            raise ModelError(f"{strays[0]!r} is not a node of the graph: give a route through it")

    def text(self) -> str:
        lines = [_name(node) for node in self.route[:1]]
        for name in map(_name, self.route[1:]):
            if width_of(f"{lines[-1]} → {name}") > _COLUMNS:
                lines.append(f"→ {name}")
            else:
                lines[-1] += f" → {name}"
        return "\n".join(lines)

    def paint(self, canvas: Canvas) -> tuple[float, float]:
        if places := places_of(self.graph):
            return self._paint_map(canvas, places)
        return self._paint_rows(canvas)

    def _paint_map(self, canvas: Canvas, places: dict[Hashable, Point]) -> tuple[float, float]:
        from .labels import placed  # Late: it brings NumPy.

        size = 13 if len(places) <= 60 else 10 if len(places) <= 300 else 8
        names = [_name(node) for node in places]
        margin = size * (2 + 0.62 * max(map(width_of, names))), 2.5 * size
        at, width, height = _fitted(places, 360 + 40 * math.sqrt(len(places)), margin)
        if self.graph.number_of_edges() <= _MOST_EDGES_SHOWN * len(at) and not self._is_complete():
            canvas.lines([(at[u], at[v]) for u, v in self.graph.edges()], stroke="#c5ccd3")
        points = [at[node] for node in self.route]
        _paint_route(canvas, points, [*at.values()], size / 4)
        for name, x, y, letter in placed(names, [*at.values()], points, size, (width, height)):
            canvas.label(name, x, y, letter)
        return width, height

    def _is_complete(self) -> bool:
        return all(len(others) >= len(self.graph) - 1 for others in self.graph.adj.values())

    def _paint_rows(self, canvas: Canvas) -> tuple[float, float]:
        names = [_name(node) for node in self.route]
        step = 24 + 7.5 * max(map(width_of, names), default=0)
        across = max(int(_WIDTH / step), math.isqrt(len(names)), 2)
        points, line = list[Point](), list[Point]()
        for number, name in enumerate(names):
            row, column = divmod(number, across)
            x, y = step * (across - column - 0.5 if row % 2 else column + 0.5), _ROW * row + 24
            if row and not column:  # The turn goes round the name.
                edge = 0 if row % 2 == 0 else step * across
                line += [(edge, y - _ROW), (edge, y)]
            points.append((x, y))
            line.append((x, y))
            canvas.label(name, x, y - 14, 12)
        _paint_route(canvas, line, points, 3)
        return step * min(across, len(names)), _ROW * math.ceil(len(names) / across) - 12


def places_of(graph: Any) -> dict[Hashable, Point]:
    """Each node's `pos`, seen from above if it has a height. It is empty unless all have one."""
    places = {}
    for node, pos in graph.nodes(data="pos"):
        try:
            x, y, *height = map(float, pos)
        except (TypeError, ValueError, OverflowError):
            return {}
        if isinstance(pos, str) or height[1:] or not math.isfinite(2 * (abs(x) + abs(y))):
            return {}
        places[node] = x, y
    return places


def _name(node: Hashable) -> str:
    return printable(str(node)).replace("\n", " ")


def _fitted(
    places: dict[Hashable, Point], side: float, margin: Point
) -> tuple[dict[Hashable, Point], float, float]:
    """The places on the page, and its size. Both axes have one scale, and a long map is larger."""
    xs, ys = zip(*places.values(), strict=True)
    left, top, wide, high = min(xs), max(ys), max(xs) - min(xs), max(ys) - min(ys)
    span = max(wide, high) or 1
    side /= math.sqrt(max(min(wide, high) / span, 0.5))
    at = {
        node: (margin[0] + (x - left) / span * side, margin[1] + (top - y) / span * side)
        for node, (x, y) in places.items()
    }
    return at, 2 * margin[0] + wide / span * side, 2 * margin[1] + high / span * side


def _paint_route(canvas: Canvas, line: list[Point], nodes: list[Point], radius: float) -> None:
    canvas.lines([line], 0.6 * radius, stroke=ACCENT)
    for x, y in nodes:
        canvas.disc(x, y, radius, fill=INK)
    for x, y in line[:1]:
        canvas.disc(x, y, radius + 2, fill=_START)
    # The arrow goes on the first leg that has room for it.
    for a, b in pairwise(line):
        if (length := math.dist(a, b)) > 6 * radius:
            dx, dy = (1.5 * radius * (b[axis] - a[axis]) / length for axis in (0, 1))
            x, y = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
            head = [(x - dx - dy, y - dy + dx), (x + dx, y + dy), (x - dx + dy, y - dy - dx)]
            canvas.lines([head], 0.6 * radius, stroke=_START)
            break

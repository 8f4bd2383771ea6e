"""What a person who solves a puzzle fills in, such as a cell or a piece of a loop, and its name."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, TypeGuard

from ..runtime.errors import ModelError
from .expressions import Expr
from .places import Corner, grid_of

Cell = tuple[int, int]


@dataclass(eq=False)
class Unknown:
    """A variable, or a condition, that explanations may speak of."""

    term: Expr
    #: Its name is the first. A person who types it may use any.
    names: tuple[str, ...]
    #: The name of the model's array, dictionary or route, and then the indices within that.
    key: tuple[Hashable, ...]
    #: On a board, the cell where it stands, or the two that it joins.
    cells: tuple[Cell, ...] = ()
    on_corners: bool = False
    #: If its values are named, the one that each code stands for.
    values: Mapping[int, Any] = field(default_factory=dict)
    #: If it is an edge, the name of the route that may use it; or for a cell, of a region.
    route: str | None = None
    #: If its values are numbers, those that are written as words, such as "true".
    words: Mapping[int, str] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.names[0]

    @property
    def where(self) -> str:
        """Its name, less that of its array."""
        return self.name.removeprefix(f"{self.key[0]} ")

    def spelt(self, code: int) -> str:
        return self.words.get(code) or in_words(self.values.get(code, code))

    def code_of(self, word: Any) -> int | None:
        """The number that one of its `words` stands for, or else None."""
        for code, each in self.words.items():
            if word == each:
                return code
            if str(word) == str(code) and each not in ("false", "true"):
                raise ModelError(f"{self.name} cannot be {word}: write {each} for no value")
        return None


def unknown_at(key: tuple[Hashable, ...], term: Expr, values: Mapping[int, Any]) -> Unknown:
    """One of an array or a dictionary, or a lone variable. A pair of indices is a cell."""
    name, *indices = key
    index: Any = indices[0] if len(indices) == 1 else tuple(indices)
    cells = cells_in(index)
    if cells:
        prefix = "" if name == "grid" else f"{name} "
        places = ["-".join(map(cell_name, each)) for each in dict.fromkeys([cells, cells[::-1]])]
        names = [*dict.fromkeys([prefix + place for place in places] + places)]
    else:
        names = [f"{name}[{in_words(index)}]" if indices else str(name)]
    return Unknown(term, tuple(names), key, cells, values=values)


def edge_unknown(route: str, edge: tuple[Any, Any], used: Expr, graph: Any) -> Unknown:
    cells, on_corners = cells_in(edge) if is_cell(edge[0]) else (), _has_corners(graph)
    if not (names := _sides_at(min(edge), max(edge), graph) if cells and on_corners else []):
        one, other = (node_name(end, graph) for end in edge)
        names = [f"{one}->{other}"] if graph.is_directed() else [f"{one}-{other}", f"{other}-{one}"]
    return Unknown(used, tuple(names), (route, edge), cells, on_corners, route=route)


def node_name(node: Any, graph: Any) -> str:
    if not (is_cell(node) and _has_corners(graph)) or isinstance(node, Corner):
        return cell_name(node) if is_cell(node) else in_words(node)
    r, c = node
    is_last_row, is_last_column = (r + 1, c) not in graph, (r, c + 1) not in graph
    corner = f"{'bottom' if is_last_row else 'top'} {'right' if is_last_column else 'left'}"
    return f"the {corner} of {cell_name((r - is_last_row, c - is_last_column))}"


def _has_corners(graph: Any) -> bool:
    return bool(graph.graph.get("nodes") == "corners")


def _sides_at(first: Cell, last: Cell, corners: Any) -> list[str]:
    """The names of the side from one corner to the next, for each cell that it borders."""
    if grid := grid_of([first]):
        return list(grid.names_at(first, last))
    r, c = first
    sides = {
        (r, c + 1): {"top": (r, c), "bottom": (r - 1, c)},
        (r + 1, c): {"left": (r, c), "right": (r, c - 1)},
    }.get(last, {})
    return [
        f"the {side} of {cell_name(cell)}"
        for side, cell in sides.items()
        if cell in corners and (cell[0] + 1, cell[1] + 1) in corners
    ]


def cells_in(index: Any) -> tuple[Cell, ...]:
    """The cell, or the two cells, that an index is. Most are neither."""
    if is_cell(index):
        return (index,)
    is_pair = isinstance(index, tuple) and len(index) == 2
    return index if is_pair and all(map(is_cell, index)) else ()


def is_cell(index: Any) -> TypeGuard[Cell]:
    if not isinstance(index, tuple) or len(index) != 2:
        return False
    return type(index[0]) is type(index[1]) is int and min(index) >= 0


def cell_name(cell: Cell) -> str:
    """People count from 1, so this does too. Hexagons and triangles are named by their grid."""
    if type(cell) is not tuple and (grid := grid_of([cell])):
        return str(grid.names_at(cell)[0] if isinstance(cell, Corner) else grid.name(cell))
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def in_words(value: Any) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(in_words, value))
    return value.name if isinstance(value, Enum) else str(value)

"""Almost any two words are an edge, so an edge list is searched for signs that they were not."""

from __future__ import annotations

import re
import unicodedata
from typing import Any, NamedTuple

from .lines import Line
from .typed import whole_number

_CYRILLIC_AS_LATIN = str.maketrans("авекмнорстух", "abekmhopctyx")
_MISSING_VALUE = re.compile(r"#\D+0?[!?]|#?N/A|NaN|NULL")


class Edge(NamedTuple):
    line: Line
    ends: list[Any]
    weight: str


def warn_of_doubts(edges: list[Edge], graph: Any) -> None:
    if isinstance(edges[0].ends[0], str):
        _odd_names({end: edge.line for edge in reversed(edges) for end in edge.ends}, graph)
        _heading_or_footer(edges, graph)
    else:
        _counts_on_the_first_line(edges)
    weighted = [edge for edge in edges if edge.weight]
    if 0 < len(weighted) < len(edges) and all(whole_number(e.weight) in graph for e in weighted):
        weighted[0].line.warn("the third number was taken for a weight: write one edge to a line")


def _odd_names(places: dict[str, Line], graph: Any) -> None:
    spellings: dict[str, str] = {}
    for node in graph:
        letters = unicodedata.normalize("NFD", node.casefold()).translate(_CYRILLIC_AS_LATIN)
        first = spellings.setdefault(
            re.sub(r"[\s.,:'()\[\]\u0300-\u036f]|\b-\b", "", letters), node
        )
        if first != node:
            places[node].warn(f"{node!r} and {first!r} are two nodes: if not, spell them alike")
            break
    names = [node for node in graph if whole_number(node) is None]
    among_numbers = names if 2 * len(names) <= len(graph) else []
    for node in [*filter(_MISSING_VALUE.fullmatch, names), *among_numbers][:1]:
        places[node].warn(f"{node!r} was read as the name of a node: is it a slip?")


def _heading_or_footer(edges: list[Edge], graph: Any) -> None:
    """Such an edge touches no other, and its nodes are not named as the others are."""

    def shape(name: str) -> str:
        if len(name) == 1 and name.isalpha():
            return "A" if name.isupper() else "a"
        return re.sub("[0-9]+", "0", name)

    for edge in (edges[0], edges[-1]) if len(edges) > 1 else ():
        if all(graph.degree(end) == 1 for end in edge.ends):
            shapes = {shape(node) for node in graph if node not in edge.ends}
            at_the_top = edge is edges[0] and not edge.line.is_below_heading
            if (at_the_top or len(shapes) == 1) and not shapes.issuperset(map(shape, edge.ends)):
                edge.line.warn(
                    "this was read as an edge: if it is a heading or a note, put # first"
                )


def _counts_on_the_first_line(edges: list[Edge]) -> None:
    first, *rest = edges
    nodes, size = first.ends
    if size == len(rest) > 1 and nodes - max(max(edge.ends) for edge in rest) in (0, 1):
        first.line.warn("this was read as an edge: if it is a heading of counts, put # before it")

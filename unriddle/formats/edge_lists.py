"""A graph as two nodes on each line, and at most a weight."""

from __future__ import annotations

import re
from collections import Counter
from typing import Any, NamedTuple

import networkx as nx

from ..core.errors import ModelError
from .lines import Line
from .records import every, holds_numbers, records, under_heading
from .typed import whole_number

_SOURCES = {"source", "from", "src", "node1", "vertex1", "start", "origin", "sourceid", "fromnode"}
_TARGETS = {"target", "to", "dst", "node2", "vertex2", "end", "destination", "targetid", "tonode"}
_ARROW = re.compile(r"<?[-=]+>?|[→↔]")
_ATTRIBUTES = re.compile(r"\s\{.*\}$")


class _Edge(NamedTuple):
    line: Line
    ends: list[str]
    weight: str


def is_weight(word: str) -> bool:
    try:
        float(word.replace(",", "."))
    except ValueError:
        return False
    return True


def read_edge_list(lines: list[Line]) -> Any:
    """Nodes are numbers if all of them can be, and otherwise names."""
    rows = [line for line in lines if not line.is_empty]
    # Words such as "from" and "to" are nodes like any other, if they come again.
    seen = Counter(cell.lower() for cells in {tuple(row.cells) for row in rows} for cell in cells)
    names = [{name for name in column if seen[name] < 2} for column in (_SOURCES, _TARGETS)]
    rows = list(under_heading(rows, *names))
    margin = min((next(i for i, c in enumerate([*row.cells, "-"]) if c) for row in rows), default=0)
    edges = list(every(records(rows, lambda row: _edge(row, margin), _resembles_an_edge)))
    if not edges:
        raise ModelError("there are no edges here: write two nodes on each line")
    named = [edge for edge in edges if not _is_numbered(edge)]
    if len(named) < len(edges) and named == edges[: len(named)] and _are_titles(named, edges):
        edges, named = edges[len(named) :], []
    graph: Any = nx.Graph()
    graph.add_edges_from([_node(end, bool(named)) for end in edge.ends] for edge in edges)
    if named:
        _warn_of_odd_names(edges, graph, lines)
    _warn_of_other_formats(edges, graph, bool(named))
    return graph


def _edge(line: Line, margin: int) -> _Edge:
    cells = line.cells[margin:]
    words = re.findall(r'[^\s,;|"]+', _ATTRIBUTES.sub("", line.text))
    spaced_numbers = " " in "".join(cells) and all(map(is_weight, words))
    if spaced_numbers or _ATTRIBUTES.search(line.text):
        cells = words
    while cells and not cells[-1]:
        cells = cells[:-1]
    if len(cells) > 2 and _ARROW.fullmatch(cells[1]):
        cells = [cells[0], *cells[2:]]
    if len(cells) not in (2, 3) or not all(cells) or not all(map(is_weight, cells[2:])):
        raise ModelError(
            "this is no edge: write two nodes and at most a weight, with commas between "
            "on every line if a name has spaces"
        )
    return _Edge(line, [" ".join(end.split()) for end in cells[:2]], "".join(cells[2:]))


def _resembles_an_edge(line: Line) -> bool:
    return holds_numbers(line) and len(line.words) <= 3


def _is_numbered(edge: _Edge) -> bool:
    return all(re.fullmatch(r"[0-9]+(\.0+|\.?[0-9]*E\+0[0-9])?", end) for end in edge.ends) and (
        None not in map(whole_number, edge.ends)
    )


def _node(end: str, are_named: bool) -> Any:
    number = whole_number(end)
    return (str(number) if number is not None and "." in end else end) if are_named else number


def _are_titles(named: list[_Edge], edges: list[_Edge]) -> bool:
    """Whether the few lines of words above a list of numbers are its titles; if so, says so."""
    if len(named) > max(1, min(3, len(edges) // 2)):
        return False
    nodes = {end for edge in edges[len(named) :] for end in edge.ends}
    if mixed := [edge.line for edge in named if nodes.intersection(edge.ends)]:
        if len(named) > 1:
            return False
        raise ModelError(
            f"line {mixed[0].number} could be a title or an edge: mend it, or put # before it"
        )
    for edge in named:
        edge.line.pass_over()
    return True


def _warn_of_odd_names(edges: list[_Edge], graph: Any, lines: list[Line]) -> None:
    places = {end: edge.line for edge in reversed(edges) for end in edge.ends}
    spellings: dict[str, str] = {}
    for node in (end for edge in edges for end in edge.ends):
        first = spellings.setdefault(re.sub(r"[\s.,:'()\[\]]", "", node).casefold(), node)
        if first != node and _node(first, True) != _node(node, True):
            places[node].warn(f"{node!r} and {first!r} are two nodes: if not, spell them alike")
            break
    odd = [node for node in reversed(places) if whole_number(node) is None]
    errors = [node for node in odd if re.fullmatch(r"#\D+0?[!?]|#?N/A|NaN|NULL", node)]
    if errors or 2 * len(odd) <= len(places):
        node = (errors or odd or [""])[0]
        if node:
            places[node].warn(f"{node!r} was read as the name of a node: is it a slip?")
    for line in lines:
        if re.match(r"#\w", line.comment):
            first, *rest = re.split(r"[\s,;|]+", line.comment)
            if line.text or first in graph or any(re.match(r"#\w", word) for word in rest):
                line.warn(
                    f"{first!r} was taken for a comment: quote a name, or put a space after #"
                )
                break


def _warn_of_other_formats(edges: list[_Edge], graph: Any, are_named: bool) -> None:
    """A heading, a count of nodes and edges, and a list of neighbours can each pass for an edge."""
    first, *rest = edges
    ends = [_node(end, are_named) for end in first.ends]
    if are_named:
        shapes = {re.sub(r"[0-9]+|^.$", "0", end) for edge in rest for end in edge.ends}
        alike = shapes.issuperset(re.sub(r"[0-9]+|^.$", "0", end) for end in ends)
        doubtful = not alike and all(graph.degree(end) == 1 for end in ends)
    else:
        doubtful = ends[1] == len(rest) > 1 and ends[0] - max(_numbers(rest)) in (0, 1)
    if rest and doubtful:
        first.line.warn("this was read as an edge: if it is a heading, put # before it")
    weighted = [edge for edge in edges if edge.weight]
    if 0 < len(weighted) < len(edges) and all(whole_number(e.weight) in graph for e in weighted):
        weighted[0].line.warn("the third number was taken for a weight: write one edge to a line")


def _numbers(edges: list[_Edge]) -> list[int]:
    return [_node(end, False) for edge in edges for end in edge.ends]

"""A graph as two nodes on each line, and at most a weight."""

from __future__ import annotations

import re
from collections import Counter
from typing import Any

import networkx as nx

from ..core.errors import ModelError
from .edge_remarks import cut_remarks
from .edge_warnings import Edge, warn_of_doubts
from .lines import Line
from .records import every, holds_numbers, records, under_heading
from .typed import is_number, is_unsigned, whole_number

_SOURCES = {"source", "from", "src", "node1", "vertex1", "start", "origin", "sourceid", "fromnode"}
_TARGETS = {"target", "to", "dst", "node2", "vertex2", "end", "destination", "targetid", "tonode"}
_ARROW = re.compile(r"<?[-=]+>?|[→↔]")
#: Two words and perhaps a weight, whatever is between them; or as Python prints an edge.
_TWO_WORDS = re.compile(
    r'[\[(]*([^\s,;|"()\[\]]+)[\s,;|]++([^\s,;|"()\[\]]+)'
    r"(?:[\s,;|]++([-+0-9.eE]+(?:,[0-9]+)?|\{.*\}))?[\])]*[\s,;]*"
)


def read_edge_list(lines: list[Line]) -> Any:
    """Nodes are numbers if all of them can be, and otherwise names."""
    rows = [line for line in lines if not line.is_empty]
    cut_remarks(rows)
    # Words such as "from" and "to" are nodes like any other, if they come again.
    seen = Counter(cell.lower() for cells in {tuple(row.cells) for row in rows} for cell in cells)
    columns = [{name for name in column if seen[name] < 2} for column in (_SOURCES, _TARGETS)]
    top = [cell.lower() for row in rows[:1] for cell in row.cells[:2]]
    if (
        len(top) == 2
        and top[0] in _SOURCES
        and top[1] in _TARGETS
        and any(seen[n] > 1 for n in top)
    ):
        rows[0].warn("these names come again, so this was read as an edge, and not as a heading")
    rows = _without_margins(list(under_heading(rows, *columns)))
    known = {cell for row in rows if len(row.cells) > 1 for cell in row.cells[:2]}

    def resembles(line: Line) -> bool:
        return len(line.words) <= 3 and (holds_numbers(line) or line.words[-1] in known)

    _resplit(rows, known)
    edges = list(every(records(rows, _edge, resembles)))
    if not edges:
        raise ModelError("there are no edges here: write two nodes on each line")
    named = [edge for edge in edges if not all(map(is_unsigned, edge.ends))]
    if len(named) < len(edges) and named == edges[: len(named)] and _are_titles(named, edges):
        edges, named = edges[len(named) :], []
    edges = [edge._replace(ends=[_node(end, bool(named)) for end in edge.ends]) for edge in edges]
    graph: Any = nx.Graph()
    graph.add_edges_from(edge.ends for edge in edges)
    warn_of_doubts(edges, graph)
    return graph


def _without_margins(rows: list[Line]) -> list[Line]:
    """Less the empty cells to the left and right, and those that only line up columns of tabs."""
    left = min((next(i for i, c in enumerate([*row.cells, "-"]) if c) for row in rows), default=0)
    unweighted = all(sum(map(bool, row.cells)) < 3 for row in rows)
    for row in rows:
        aligned = unweighted and row.separator == "\t"
        row.cells = list(filter(None, row.cells)) if aligned else row.cells[left:]
        while row.cells and not row.cells[-1]:
            row.cells.pop()
    return rows


def _resplit(rows: list[Line], known: set[str]) -> None:
    """Rows of single words are read as such where the file's separator plainly does not part them.

    Thus `A B 0,5` and `B C 0,7` are two edges, since B is at either end; but `Room A,1` is one.
    """
    plain = [_TWO_WORDS.fullmatch(row.text) if not row.is_below_heading else None for row in rows]
    found = [match for match in plain if match]
    is_chained = not {match[1] for match in found}.isdisjoint(match[2] for match in found)
    all_words = is_chained and all(plain[1:])
    later = known.union(*(match.group(1, 2) for match in plain[1:] if match))
    if (
        plain
        and plain[0]
        and len(rows[0].cells) == 1
        and not later.issuperset(plain[0].group(1, 2))
    ):
        plain[0] = None  # It may be a title.
    for row, match in zip(rows, plain, strict=True):
        ends = [match[1], match[2]] if match else []
        lacks_separator = len(row.cells) == 1 and not known.isdisjoint(ends[1:])
        if match and (
            all_words or lacks_separator or all(map(is_unsigned, ends)) or "{" in (match[3] or "")
        ):
            weight = [match[3]] if match[3] and "{" not in match[3] else []
            row.cells = ends + weight


def _edge(line: Line) -> Edge:
    cells = line.cells
    if len(words := line.words) > 2 and _ARROW.fullmatch(words[1]) and len(cells) != 2:
        cells = [words[0], *words[2:]]
    if len(cells) not in (2, 3) or not all(cells) or not all(map(is_number, cells[2:])):
        raise ModelError(
            "this is no edge: write two nodes and at most a weight, with the same separator "
            "on every line; commas, if a name has spaces"
        )
    return Edge(line, [" ".join(end.split()) for end in cells[:2]], "".join(cells[2:]))


def _node(end: str, are_named: bool) -> Any:
    if not are_named:
        return whole_number(end)
    return str(whole_number(end)) if "." in end and is_unsigned(end) else end


def _are_titles(named: list[Edge], edges: list[Edge]) -> bool:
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

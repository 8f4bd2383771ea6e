"""A graph as two nodes on each line, and at most a weight."""

from __future__ import annotations

import re
from typing import Any

import networkx as nx

from ..runtime.errors import ModelError
from .comments import without_remark
from .edge_headings import (
    Edge,
    below_heading,
    counted_nodes,
    without_comments,
    without_heading_or_footer,
    without_titles,
)
from .lines import Line
from .names import plain_name, settled_names, without_bullets
from .records import every, records
from .typed import is_number, is_unsigned, whole_number

_ARROW = re.compile(r"<?[-=]+>?|[→↔]")
_MISTYPED_NUMBER = re.compile("[0-9lIO]+")
#: Two words and perhaps a weight, whatever is between them; or as Python prints an edge.
_TWO_WORDS = re.compile(
    r'[\[(]*([^\s,;|"()\[\]]+)[\s,;|]++([^\s,;|"()\[\]]+)'
    r"(?:[\s,;|]++([-+0-9.eE]+(?:,[0-9]+)?|\{.*\}))?[\])]*[\s,;]*"
)


def read_edge_list(lines: list[Line]) -> Any:
    """Nodes are numbers if all of them can be, and otherwise names."""
    rows = [line for line in without_bullets(lines) if not line.is_empty]
    _cut_remarks(rows)
    rows = _without_margins(below_heading(rows))
    known = {cell for row in rows if len(row.cells) > 1 for cell in row.cells[:2]}

    def resembles(line: Line) -> bool:
        words = line.words
        return len(words) <= 3 and (line.holds_numbers or words[-1] in known) and not line.is_total

    _resplit(rows, known)
    edges = without_comments(list(every(records(rows, _edge, resembles))))
    if not edges:
        raise ModelError("there are no edges here: write two nodes on each line")
    edges = without_titles(edges)
    graph: Any = nx.Graph()
    if all(is_unsigned(end) for edge in edges for end in edge.ends):
        _refuse_a_matrix(edges)
        for edge in edges:
            edge.ends[:] = map(whole_number, edge.ends)
        if counted := counted_nodes(edges):
            graph, edges = nx.empty_graph(counted), edges[1:]
    else:
        edges = without_heading_or_footer(edges)
        _settle_names(edges)
    graph.add_edges_from(edge.ends for edge in edges)
    weighted = [edge for edge in edges if edge.weight]
    if 0 < len(weighted) < len(edges) and all(whole_number(e.weight) in graph for e in weighted):
        raise weighted[0].line.error(
            "the third number could be a node or a weight: write one edge to a line, "
            "or add the heading from,to,weight"
        )
    return graph


def _cut_remarks(rows: list[Line]) -> None:
    """A row may end in a remark, as `A,B # checked`, or in a name, as `A,Team # B`.

    The # is part of a name, unless the rows show a name without it, and start none with it.
    """
    endings = [ending for row in rows if "#" in row.text and (ending := _ending(row))]
    if not endings:
        return
    cells, firsts = {cell for row in rows for cell in row.cells}, {row.cells[0] for row in rows}
    are_names = any(cell in firsts for _, _, cell, _ in endings)
    are_remarks = not are_names and any(stem in cells for *_, stem in endings if stem)
    names: dict[str, str] = {}
    for row, place, cell, stem in endings:
        could_be_a_name = place > 0 and not is_number(stem) and (place == 1 or stem)
        if are_remarks or not could_be_a_name:
            row.cells = [*row.cells[:place], stem][: place + bool(stem)]
            row.text = (row.separator or " ").join(row.cells)
        elif stem and place == 1 and not are_names and names.setdefault(stem, cell) != cell:
            row.warn(f"{cell!r} and {names[stem]!r} are two nodes: if not, remove their remarks")
            are_names = True


def _ending(row: Line) -> tuple[Line, int, str, str] | None:
    """The row; the place and text of the cell where a remark could start; and what precedes it."""
    for place, cell in enumerate(row.cells):
        is_spare_word = place > 1 and cell.startswith("#") and not row.separator
        stem = "" if is_spare_word else without_remark(cell)
        # A first cell comes before a node, and a cell with a weight after it is a name.
        is_last = not any(map(is_number, row.cells[place + 1 :])) or is_spare_word
        if stem != cell and is_last and (place > 0 or len(row.cells) == 1):
            return row, place, cell, stem
    return None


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
    # The 2 of `A,Room 2` is no weight, if other rows have none.
    is_misled = not all(match[3] for match in found) and any(
        match and match[3] and row.cells == [match[1], f"{match[2]} {match[3]}"]
        for row, match in zip(rows, plain, strict=True)
    )
    all_words = is_chained and all(plain[1:]) and not is_misled
    if plain and plain[0] and len(rows[0].cells) == 1:
        later = known.union(*(match.group(1, 2) for match in plain[1:] if match))
        if not later.issuperset(plain[0].group(1, 2)):
            plain[0] = None  # It may be a title.
    for row, match in zip(rows, plain, strict=True):
        if match:
            *ends, weight = match.groups("")
            lacks_separator = len(row.cells) == 1 and ends[1] in known
            if "{" in weight:
                row.cells = ends
            elif all_words or lacks_separator or all(map(is_unsigned, ends)):
                row.cells = [*ends, weight] if weight else ends


def _edge(line: Line) -> Edge:
    cells = line.cells
    if len(words := line.words) > 2 and _ARROW.fullmatch(words[1]) and len(cells) != 2:
        cells = [words[0], *words[2:]]
    if not line.is_delimited and len(cells) > 1:  # As in `A: B`.
        cells = [cells[0].removesuffix(":"), *cells[1:]]
    if len(cells) not in (2, 3) or not all(cells) or not all(map(is_number, cells[2:])):
        raise ModelError(
            "this is no edge: write two nodes and at most a weight, with the same separator "
            "on every line; commas, if a name has spaces"
        )
    return Edge(line, [plain_name(cells[0]), plain_name(cells[1])], "".join(cells[2:]))


def _settle_names(edges: list[Edge]) -> None:
    places: dict[str, Line] = {}
    for edge in edges:
        for end in edge.ends:
            places.setdefault(end, edge.line)
    same = settled_names(places)
    words = [name for name in places if not is_unsigned(name)]
    if 0 < 2 * len(words) <= len(places):
        if slip := next(filter(_MISTYPED_NUMBER.fullmatch, words), None):
            raise places[slip].error(f"{slip!r} is among numbers, and looks like one: retype it")
        places[words[0]].warn(f"{words[0]!r} was read as the name of a node: is it a slip?")
    if same:
        for edge in edges:
            edge.ends[:] = (same.get(end, end) for end in edge.ends)


def _refuse_a_matrix(edges: list[Edge]) -> None:
    """That of three nodes has as many columns as a list with weights."""
    rows = [(*edge.ends, edge.weight) for edge in edges[:4]]
    if rows == list(zip(*rows, strict=True)) and all(rows[at][at] == "0" for at in range(3)):
        raise edges[0].line.error("this is an adjacency matrix: write two nodes on each line")

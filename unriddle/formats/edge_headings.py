"""The lines of an edge list that are no edges, though almost any two words could be one."""

from __future__ import annotations

import re
from collections import Counter
from itertools import pairwise
from typing import Any, NamedTuple

from ..core.limits import check_size
from ..runtime.errors import ModelError
from .lines import Line
from .records import as_column_name, is_aside, under_heading
from .typed import is_number, is_unsigned

_SOURCES = {"source", "from", "src", "node1", "vertex1", "start", "origin", "sourceid", "fromnode"}
_TARGETS = {"target", "to", "dst", "node2", "vertex2", "end", "destination", "targetid", "tonode"}
#: These are headings only in pairs.
_OTHER_HEADINGS = re.compile(
    "von,nach|(quelle|start),ziel|de,(à|vers)|source,cible|orige[nm],destino|desde,hasta|da,a"
    "|origine,destinazione|van,naar|från,till|fra,til|od,do|откуда,куда|parent,child"
    "|first,second|names?,.*|.*,(weight|names?)"
    r"|(?P<stem>[^\W\d]{3,})[\W_]*[1a],(?P=stem)[\W_]*[2b]"
)


class Edge(NamedTuple):
    line: Line
    ends: list[Any]
    weight: str


def below_heading(rows: list[Line]) -> list[Line]:
    """Words such as "from" and "to" are nodes like any other, if they come again."""
    words = _SOURCES | _TARGETS
    distinct = {tuple(row.cells) for row in rows}
    seen = Counter(word for cells in distinct for cell in cells if (word := cell.lower()) in words)
    top = [cell.lower() for row in rows[:1] for cell in row.cells[:2]]
    is_a_heading = len(top) == 2 and top[0] in _SOURCES and top[1] in _TARGETS
    if is_a_heading and any(seen[word] > 1 for word in top):
        rows[0].warn("these names come again, so this was read as an edge, and not as a heading")
    columns = [{name for name in column if seen[name] < 2} for column in (_SOURCES, _TARGETS)]
    below = list(under_heading(rows, *columns))
    return below if below and below[0].is_below_heading else _below_another_heading(below)


def _below_another_heading(rows: list[Line]) -> list[Line]:
    """Three words above three columns are a heading, though it may not say which is the weight."""
    for place, (row, following) in enumerate(pairwise(rows[:6])):
        titles, cells = ([cell for cell in each.cells if cell] for each in (row, following))
        if any(map(is_number, titles)):
            break
        if len(titles) == len(cells) > 2 and any(map(is_number, cells)):
            ends = [name for name in map(as_column_name, titles) if not is_aside(name)]
            if len(set(ends)) == len(ends) == 2:
                return list(under_heading(rows, *({end} for end in ends)))
            if all(is_unsigned(c) for each in rows[place + 1 :] for c in each.cells if c):
                raise row.error(
                    "any of these columns could be the nodes: head those two `from` and `to`; "
                    "or if this is a title, put # and a space before it"
                )
    return rows


def without_comments(edges: list[Edge]) -> list[Edge]:
    """Two words such as `#second part` are no edge, if neither is a node of any other."""
    marked = [edge for edge in edges if edge.ends[0].startswith("#") and not edge.line.separator]
    degrees = Counter(end for edge in edges for end in edge.ends) if marked else Counter()
    worded = (edge for edge in marked if re.fullmatch("#[^0-9][^#]*", "".join(edge.ends)))
    return _less(edges, [edge for edge in worded if all(degrees[end] == 1 for end in edge.ends)])


def without_titles(edges: list[Edge]) -> list[Edge]:
    """Less the few lines of words above a list of numbers, and any footer of words below it."""
    named = [edge for edge in edges if not all(map(is_unsigned, edge.ends))]
    if 0 < len(named) < len(edges) and named[-1] is edges[-1] and edges[-1].line.is_footer:
        if not any(edges[-1].ends[0] in edge.ends for edge in named[:-1]):
            edges = _less(edges, [named.pop()])
    if not named or named != edges[: len(named)] or len(named) > max(1, min(3, len(edges) // 2)):
        return edges
    if named[0].line.is_below_heading:
        return edges
    nodes = {end for edge in edges[len(named) :] for end in edge.ends}
    mixed = [edge.line for edge in named if nodes.intersection(edge.ends)]
    if mixed and len(named) == 1:
        raise ModelError(
            f"line {mixed[0].number} could be a title or an edge: mend it, or comment it out"
        )
    return edges if mixed or not nodes else _less(edges, named)


def without_heading_or_footer(edges: list[Edge]) -> list[Edge]:
    """Such an edge touches no other, and its nodes are not named as the others are."""
    degrees = Counter(end for edge in edges for end in edge.ends)
    outer = [edges[0], edges[-1]] if len(edges) > 1 else []
    apart = [edge for edge in outer if all(degrees[end] == 1 for end in edge.ends)]
    for edge in apart:
        others = [node for node in degrees if node not in edge.ends]
        shapes = set(map(_shape, others))
        at_the_top = edge is outer[0] and not edge.line.is_below_heading
        pair = ",".join(edge.ends).casefold()
        is_heading = _OTHER_HEADINGS.fullmatch(pair)
        stem = is_heading["stem"] if is_heading else None  # The `team` of `Team A,Team B`.
        shares_stem = stem and any(re.match(rf"{stem}[\W\d_]", x.casefold()) for x in others)
        if shares_stem or shapes.issuperset(map(_shape, edge.ends)):
            continue
        is_unlike = (
            len(shapes) == 1 and shapes.isdisjoint(map(_shape, edge.ends)) and len(edges) > 2
        )
        is_footer = edge is outer[-1] and edge.line.is_footer
        if is_footer or (at_the_top and (is_heading or is_unlike)):
            edges = _less(edges, [edge])
        elif at_the_top or len(shapes) == 1 or any(map(is_number, edge.ends)):
            edge.line.warn(
                "this was read as an edge: if it is a heading or a note, put # and a space first"
            )
    return edges


def counted_nodes(edges: list[Edge]) -> range:
    """The nodes, if the first line is no edge but counts them and the edges; or else none."""
    first, *rest = edges
    nodes, size = first.ends
    if first.weight.isdigit() and nodes == size:  # As in Matrix Market, with rows and columns.
        size = int(first.weight)
    if first.line.is_below_heading or size != len(rest) or size < 2:
        return range(0)
    least, most = min(min(edge.ends) for edge in rest), max(max(edge.ends) for edge in rest)
    counted = range(nodes) if least == 0 else range(1, nodes + 1)
    if most not in counted:
        return range(0)
    is_sure = nodes == first.ends[1] or bool(rest[0].weight and not first.weight)
    if not is_sure and size <= nodes:
        first.line.warn("this was read as an edge: if it gives counts, put # and a space first")
        return range(0)
    if not is_sure:
        first.line.warn("this was taken for the counts of nodes and edges: if not, move it down")
    check_size(variables=nodes)
    return counted


def _less(edges: list[Edge], titles: list[Edge]) -> list[Edge]:
    """It says which lines were taken for titles."""
    for title in titles:
        title.line.pass_over()
    numbers = {title.line.number for title in titles}
    return [edge for edge in edges if edge.line.number not in numbers]


def _shape(name: str) -> str:
    if len(name) == 1 and name.isalpha():
        return "A" if name.isupper() else "a"
    return re.sub("[0-9]+", "0", name)

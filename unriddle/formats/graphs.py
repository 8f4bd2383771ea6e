"""Graphs: DIMACS `.col` files, edge lists and GraphML."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterable
from typing import Any
from xml.etree.ElementTree import ParseError

import networkx as nx

from ..core.errors import ModelError
from ..core.limits import check_size
from .grids import as_typed

_NUMBER = re.compile("[0-9]{1,18}")
_HEADINGS = {("source", "target"), ("from", "to"), ("node1", "node2"), ("src", "dst")}

Line = tuple[int, list[str]]


def read_graph(lines: Iterable[str]) -> Any:
    """A simple, undirected graph. Repeated edges are one, and self-loops go with a warning."""
    text = list(lines)
    if "".join(text[:20]).lstrip().startswith("<"):
        graph = _graphml("".join(text).strip())
    else:
        split = (
            re.findall(r"[^\s,;\"\x1a]+", re.split(r"(?:^|\s)[#%]|[{`]", line)[0]) for line in text
        )
        rows = [(number, [*map(as_typed, words)]) for number, words in enumerate(split, 1) if words]
        graph = _dimacs(rows) if _is_dimacs(rows) else _edge_list(rows)
    if loops := list(nx.selfloop_edges(graph)):
        shown = ", ".join(str(node) for node, _ in loops[:5]) + ", ..." * (len(loops) > 5)
        warnings.warn(f"self-loops were dropped, at: {shown}", stacklevel=1)
        graph.remove_edges_from(loops)
    return graph


def _graphml(text: str) -> Any:
    try:
        return nx.Graph(nx.parse_graphml(text))
    except (ParseError, nx.NetworkXError, KeyError, ValueError, RecursionError) as error:
        raise ModelError(f"this is not valid GraphML: {error}") from None


def _is_dimacs(rows: list[Line]) -> bool:
    longer = [words for _, words in rows if len(words) > 2]
    header = any(
        words[0].lower() == "p" and words[1].isalpha() and words[2].isdigit() and len(words) == 4
        for words in longer
    )
    edges = sum(words[0].lower() == "e" and words[1].isdigit() for words in longer)
    return header or 2 * edges > len(rows)


def _dimacs(rows: list[Line]) -> Any:
    graph: Any = None
    promised = listed = 0
    for number, words in rows:
        kind, numbers = words[0].lower(), [int(word) for word in words if _NUMBER.fullmatch(word)]
        if kind == "p" and graph is None and len(numbers) == 2:
            check_size(variables=numbers[0])
            graph, promised = nx.empty_graph(range(1, numbers[0] + 1)), numbers[1]
        elif kind == "e" and graph is None:
            raise ModelError(f"line {number}: an edge comes before the line `p edge NODES EDGES`")
        elif kind == "e" and len(words) in (3, 4) and all(map(_NUMBER.fullmatch, words[1:3])):
            if outside := [node for node in numbers[:2] if node not in graph]:
                raise ModelError(
                    f"line {number}: there is no node {outside[0]}: they are 1..{len(graph)}"
                )
            graph.add_edge(*numbers[:2])
            listed += 1
        elif kind in ("p", "e") or (graph is not None and kind[0] not in "cn"):
            raise ModelError(
                f"line {number}: expected `e NODE NODE`, after one `p edge NODES EDGES`"
            )
    if listed < promised and 2 * listed != promised:
        warnings.warn(
            f"the file promises {promised} edges and has {listed}: is it cut short?", stacklevel=1
        )
    return graph


def _edge_list(rows: list[Line]) -> Any:
    def numbered(words: list[str]) -> bool:
        return all(map(_NUMBER.fullmatch, words[:2]))

    def is_edge(words: list[str]) -> bool:
        return len(words) == 2 or (len(words) == 3 and bool(re.fullmatch(r"[-+.0-9e]+", words[2])))

    while len(rows) > 1:
        number, first = rows[0]
        numbers_below = all(numbered(words) for _, words in rows[2:] or rows[1:])
        has_number = any(map(_NUMBER.fullmatch, first[-2:]))
        if numbers_below and has_number and len(first) <= 3 and not numbered(first):
            raise ModelError(
                f"line {number} could be a title or an edge: mend it, or put # before it"
            )
        titled = not numbered(first) and (numbers_below or not is_edge(first))
        if not titled and tuple(word.lower() for word in first[:2]) not in _HEADINGS:
            break
        rows = rows[1:]
    for number, words in rows:
        if not is_edge(words):
            raise ModelError(f"line {number} is no edge: write two nodes, and at most a weight")
    if not rows:
        raise ModelError("there are no edges here: write two nodes on each line")
    kind = int if all(numbered(words) for _, words in rows) else str
    return nx.parse_edgelist([" ".join(words[:2]) for _, words in rows], nodetype=kind)

"""Graphs: DIMACS `.col` files, edge lists and GraphML."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any
from xml.etree import ElementTree

import networkx as nx

from ..core.limits import check_size
from ..runtime.errors import ModelError, warn
from .edge_lists import read_edge_list
from .lines import Line, numbered, read_lines
from .typed import is_number, normalised, whole_number

#: Comments, and the lines on nodes' weights, dimensions, positions and parameters.
_DIMACS_ASIDES = "c", "n", "d", "v", "x"
_TELLING_LINES = 1000
_GRAPHML_PARTS = "node", "edge", "data", "desc"


def read_graph(lines: Iterable[str]) -> nx.Graph[Any]:
    """The networkx graph in a file of DIMACS, of GraphML, or with an edge on each line.

    It is simple and undirected. Repeated edges are one, and self-loops go with a warning.

    Args:
        lines: The lines of a file.

    >>> list(read_graph(["from,to", "A,B", "B,C"]).edges)
    [('A', 'B'), ('B', 'C')]
    """
    text = [raw for _, raw in numbered(lines)]
    body = [raw for raw in text if raw.strip() and not raw.lstrip().startswith(("#", "```"))]
    if body and body[0].lstrip().startswith("<") and not body[0].lstrip().startswith("<NA>"):
        graph: nx.Graph[Any] = _graphml("".join(body).strip())
    else:
        is_dimacs = _is_dimacs(body)
        rows = list(read_lines(text, names=not is_dimacs))
        graph = _dimacs(rows) if is_dimacs else read_edge_list(rows)
    if loops := list(nx.selfloop_edges(graph)):
        shown = ", ".join(str(node) for node, _ in loops[:5]) + ", ..." * (len(loops) > 5)
        warn(f"self-loops were dropped, at: {shown}")
        graph.remove_edges_from(loops)
    return graph


def _graphml(text: str) -> Any:
    try:
        graph, graphs = nx.parse_graphml(text), ElementTree.fromstring(text).findall("{*}graph")
    except (SyntaxError, nx.NetworkXError, LookupError, ValueError, RecursionError) as error:
        raise ModelError(f"this is not valid GraphML: {error}") from None
    # networkx passes over all of these in silence.
    if len(graphs) != 1 or graphs[0].find(".//{*}graph") is not None:
        raise ModelError("this GraphML holds several graphs: give each a file of its own")
    for part in graphs[0]:
        tag = part.tag.rpartition("}")[2]
        needed = {"node": {"id"}, "edge": {"source", "target"}}.get(tag, set())
        if tag not in _GRAPHML_PARTS or needed - part.attrib.keys():
            raise ModelError(f"<{tag}> {part.attrib} is no <node id> or <edge source target>")
    declared = {node.get("id") for node in graphs[0].iterfind("{*}node")}
    if declared and (stray := [node for node in graph if node not in declared]):
        raise ModelError(
            f"an edge ends at {stray[0]!r}, which has no <node>: add one, or respell it"
        )
    return nx.Graph(graph)


def _is_dimacs(body: list[str]) -> bool:
    rows = [Line(0, normalised(raw).partition("#")[0]).words for raw in body[:_TELLING_LINES]]
    longer = [words for words in rows if len(words) > 2]
    header = any(
        words[0].lower() == "p" and words[1].isalpha() and words[2].isdigit() and len(words) == 4
        for words in longer
    )
    edges = sum(words[0].lower() == "e" and words[1].isdigit() for words in longer)
    return header or 2 * edges > len(rows)


def _dimacs(lines: list[Line]) -> Any:
    graph: Any = None
    promised = listed = 0
    for line in (line for line in lines if not line.is_empty):
        kind, *words = line.words
        kind, parsed = kind.lower(), [whole_number(word) for word in words]
        ends, numbers = parsed[:2], [number for number in parsed if number is not None]
        if kind == "p" and graph is None and len(numbers) == 2:
            check_size(variables=numbers[0])
            graph, promised = nx.empty_graph(range(1, numbers[0] + 1)), numbers[1]
        elif kind == "e" and graph is None:
            raise line.error("an edge comes before the line `p edge NODES EDGES`")
        elif kind == "e" and len(words) in (2, 3) and all(map(is_number, words)):
            if outside := [w for w, node in zip(words, ends, strict=False) if node not in graph]:
                raise line.error(f"there is no node {outside[0]}: they are 1..{len(graph)}")
            graph.add_edge(*ends)
            listed += 1
        elif kind in ("p", "e") or not (graph is None or kind in _DIMACS_ASIDES or kind[0] == "c"):
            raise line.error("expected `e NODE NODE`, after one `p edge NODES EDGES`")
    short = f"the file promises {promised} edges and has {listed}"
    if listed and promised == 2 * listed:  # Some published files count each edge from both ends.
        warn(f"{short}: is it cut short?")
    elif listed < promised:
        raise ModelError(f"{short}: fetch the whole of it, or correct the line that starts with p")
    return graph

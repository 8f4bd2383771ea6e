from typing import Any

import networkx as nx

from unriddle import Expr, Model, ModelError, Solution, maximum, puzzle
from unriddle.formats import read_graph
from unriddle.pictures import Graph

PETERSEN: Any = nx.petersen_graph()


def large_clique(graph: Any) -> list[Any]:
    """Greedily, from each of the best-connected nodes."""
    cliques = []
    for start in sorted(graph, key=graph.degree, reverse=True)[:50]:
        clique, common = [start], list(graph[start])
        while common:
            shared = set(common)
            clique.append(max(common, key=lambda node: len(shared.intersection(graph[node]))))
            common = [node for node in common if node in graph[clique[-1]] and node != clique[-1]]
        cliques.append(clique)
    return max(cliques, key=len)


def draw(solution: Solution, graph: Any) -> Graph:
    return Graph(graph, colours=dict(zip(graph, solution["colour"], strict=True)))


@puzzle(read=read_graph, draw=draw)
def graph_colouring(graph: Any = PETERSEN, colours: int | None = None) -> Model:
    """Colour the nodes so that neighbours differ, with as few colours as can be.

    Args:
        graph: A networkx graph. The array `colour` follows its order of nodes.
        colours: The most that may be used.

    Colourings that only swap the colours count as one.

    A file may be DIMACS `.col`, GraphML, or an edge list. A repeated edge counts once. An edge from
    a node to itself is dropped, with a warning, as it is in the published chromatic numbers. A
    DIMACS file with fewer edges than it states is refused; with exactly half as many, it gets a
    warning, since some count both ends.

    - Each line of an edge list has two nodes, and optionally a weight.
    - With a heading such as `source,target` or `from,to`, the columns may be in any order, and
      there may be other columns.
    - A node's name may contain `#`, as `C#` and `Room # 1` do. It may contain spaces if it is
      quoted, or if the file has a separator, such as a comma.
    - A first line `NODES EDGES` that fits the list is read as an edge, with a warning. It is taken
      as the counts if it has more edges than nodes, also with a warning; or if it would be a loop,
      or alone has no weight.
    - A first or last edge that touches no other may be a heading or a note. A warning says how it
      was read.
    - The nodes' names are checked for slips.

    >>> import networkx as nx
    >>> from unriddle import solve
    >>> solve(graph_colouring(nx.cycle_graph(5))).objective
    3
    """
    if not isinstance(graph, nx.Graph) or not graph or nx.number_of_selfloops(graph):
        raise ModelError("give a networkx graph that has some nodes and no self-loops")
    if colours is not None and colours < 1:
        raise ModelError(f"colours is {colours}: give 1 or more")
    graph = nx.Graph(graph)
    enough = 1 + max(nx.greedy_color(graph, "smallest_last").values())
    model = Model()
    array = model.int_array("colour", len(graph), 0, min(enough, colours or enough) - 1)
    colour = dict(zip(graph, array, strict=True))
    for u, v in graph.edges:
        model.add(colour[u] != colour[v], label=f"edge {u}-{v}")
    # Colours are first used in order, so renamings count once. A clique first fixes most.
    used: Expr | int = 0
    for node in dict.fromkeys(large_clique(graph) + sorted(graph, key=graph.degree, reverse=True)):
        model.add(colour[node] <= used)
        used = maximum([used, colour[node] + 1])
    model.minimize(used)
    return model

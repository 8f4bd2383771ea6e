"""A quicker search for Numberlink, whose setters nearly always make the solution tight.

A solution is *tight* if it fills the grid, and no path runs alongside itself. Any other leads, by
short cuts and by flipping bends downwards, to one that has an empty cell and allows neither move.
There are far fewer of those to rule out.
"""

from collections.abc import Iterator
from typing import Any

from unriddle import Grid, Model, acyclic, implies, solutions, solve


def tight_solutions_first(grid: Grid, general: Model) -> Iterator[dict[str, Any]]:
    """All the solutions of the general model."""
    import networkx as nx

    model, tight = _without_short_cuts(grid), []
    for solution in solutions(model.restricted(model["grid"] != 0), solver="learn"):
        links: Any = nx.Graph(edge for edge, used in solution["links"].items() if used)
        paths = [nx.shortest_path(links, start, end) for start, end in grid.regions().values()]
        tight.append({"grid": solution["grid"], "paths": paths})
        yield tight[-1]
    if solve(model.restricted((model["grid"] == 0).any()), solver="learn").solution:
        # A copy has no specialist, so the general back ends take it.
        yield from (
            each for each in map(dict, solutions(general.restricted())) if each not in tight
        )


def _without_short_cuts(grid: Grid) -> Model:
    """Neighbouring cells are linked exactly when they are on the same path."""
    model, graph = Model(), grid.graph()
    number = model.int_array("grid", grid.shape, values=[0, *grid.regions()])
    link = model.bool_dict("links", graph.edges)
    model.add(link[a, b] == ((number[a] == number[b]) & (number[a] != 0)) for a, b in graph.edges)
    model.add(number[cell] == clue for cell, clue in grid.clues.items())
    for cell in grid:
        links = sum(link[edge] for edge in graph.edges(cell))
        model.add(links == (1 if cell in grid.clues else 2 * (number[cell] != 0)))
    for a, b, c, d in grid.blocks(2, 2):
        model.add(link[a, b] + link[a, c] + link[b, d] + link[c, d] <= 2)
        model.add(implies(link[a, b] & link[a, c], number[d] != 0))
        model.add(implies(link[a, b] & link[b, d], number[c] != 0))
    model.add(acyclic(graph, edges=link))
    return model

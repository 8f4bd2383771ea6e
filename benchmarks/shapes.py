"""Paths, cycles, trees and tilings beside Graphillion and xcover; and what marginals cost.

Our time includes building the model. Graphillion has the edges row by row, and the best of three
ways to ask for spanning trees. xcover lists the tilings, after a first run that compiles it.
"""

import os
import random
from functools import partial

import networkx as nx
from timing import report, timed

from unriddle import Grid, Model, count, marginals, placements, simple_cycle, solutions, tree
from unriddle.models.dominoes import dominoes
from unriddle.models.grid_paths import grid_paths
from unriddle.models.knight_tour import knight_tour
from unriddle.models.magic_square import magic_square
from unriddle.models.minesweeper import minesweeper
from unriddle.models.pentominoes import PIECES, pentominoes
from unriddle.models.queens import queens

TILINGS = 9356


def grid_cycles(n):
    model = Model()
    simple_cycle(model, nx.grid_2d_graph(n, n))
    return model


def spanning_trees(n):
    model, graph = Model(), nx.grid_2d_graph(n, n)
    model.add(tree(graph, edges=model.bool_dict("used", graph.edges)))
    return model


def pentomino_options():
    grid = Grid([[True] * 10] * 6)
    return [[name, *cells] for name, shape in PIECES.items() for cells in placements(shape, grid)]


def pentominoes_by_booleans():
    model, options = Model(), pentomino_options()
    holders = {}
    for laid, option in zip(model.bool_array("laid", len(options)), options, strict=True):
        for item in option:
            holders.setdefault(item, []).append(laid)
    model.add(sum(each) == 1 for each in holders.values())
    return model


def expert_minesweeper(clicks):
    """99 mines in 16×30, after so many lucky clicks."""
    rng, grid, shown = random.Random(clicks), Grid.blank(16, 30), {}
    mines = set(rng.sample(list(grid), 99))
    for cell in (opened := rng.sample([cell for cell in grid if cell not in mines], clicks)):
        if cell not in shown:
            around = grid.neighbours(cell, diagonal=True)
            shown[cell] = len(mines.intersection(around))
            opened += [] if shown[cell] else around
    return minesweeper(grid.rows(shown), 99)


def ours(build, expected, answer=count):
    """With the default back end, and the building of the model."""

    def prepare():
        for small in grid_paths(7), queens(4):  # Loads the modules.
            marginals(small)
        count(dominoes(2), solver="frontier")
        import numpy  # noqa: F401

        return lambda: answer(build())

    return timed(prepare, expected)


def graphillion(n, ways, expected):
    """The best of its ways to say the same, with the edges row by row."""
    os.environ["OMP_NUM_THREADS"] = "1"

    def prepare(way):
        from graphillion import GraphSet

        def work():
            graph = nx.grid_2d_graph(n, n)
            GraphSet.set_universe(sorted(graph.edges), traversal="as-is")
            return way(GraphSet, graph).len()

        return work

    return min(filter(None, (timed(partial(prepare, way), expected, limit=60) for way in ways)))


def xcover_listing():
    import xcover

    options = pentomino_options()
    list(xcover.covers([[1], [2]]))  # Compiles it.
    return lambda: sum(1 for _ in xcover.covers(options))


def shapes():
    graphs = [
        (
            "Paths on 12×12",
            grid_paths,
            12,
            [lambda sets, graph: sets.paths(min(graph), max(graph))],
            182413291514248049241470885236,
        ),
        (
            "Cycles on 12×12",
            grid_cycles,
            12,
            [lambda sets, graph: sets.cycles()],
            109331355810135629946698361371,  # OEIS A140517
        ),
        (
            "Spanning trees on 10×10",
            spanning_trees,
            10,
            [
                lambda sets, graph: sets.trees(is_spanning=True),
                lambda sets, graph: sets.trees(min(graph), is_spanning=True),
                lambda sets, graph: sets.graphs(vertex_groups=[list(graph)], no_loop=True),
            ],
            5694319004079097795957215725765328371712000,
        ),
    ]
    rows = (
        (name, ours(partial(build, n), total), graphillion(n, ways, total))
        for name, build, n, ways, total in graphs
    )
    report("Paths, cycles and trees", "Unriddle", "Graphillion", rows)
    catalogue, theirs = partial(pentominoes, rows=6, cols=10), timed(xcover_listing, TILINGS)
    cases = [
        ("Counting the catalogue's model", catalogue, count),
        ("Counting a Boolean for each placement", pentominoes_by_booleans, count),
        ("Listing the catalogue's model", catalogue, lambda x: sum(1 for _ in solutions(x))),
    ]
    rows = ((name, ours(build, TILINGS, answer), theirs) for name, build, answer in cases)
    report("The 9,356 pentomino tilings of 6×10", "Unriddle", "xcover", rows, mean=False)


def all_marginals():
    cases = {
        "Expert Minesweeper, 30 clicks": partial(expert_minesweeper, 30),
        "Expert Minesweeper, 120 clicks": partial(expert_minesweeper, 120),
        "Paths on 12×12": partial(grid_paths, 12),
        "Spanning trees on 10×10": partial(spanning_trees, 10),
        "Dominoes on 16×16": partial(dominoes, 16),
        "Closed 6×7 tours": partial(knight_tour, 6, 7, True),
        "12 queens": partial(queens, 12),
        "Magic squares of order 4": partial(magic_square, 4),
        "Pentominoes on 6×10": partial(pentominoes, rows=6, cols=10),
    }

    def rows():
        for name, build in cases.items():
            total = count(build())
            yield name, ours(build, total, lambda x: marginals(x).total), ours(build, total)

    report("All the marginals, beside one count", "marginals", "count", rows())

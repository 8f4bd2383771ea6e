from itertools import product
from typing import Any

import networkx as nx

from unriddle import (
    Model,
    ModelError,
    Solution,
    check_size,
    hamiltonian_cycle,
    hamiltonian_path,
    puzzle,
    turns_and_flips,
)
from unriddle.pictures import Board, tour_board

MOVES = [(-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1), (2, 1), (1, 2)]


def knight_graph(rows: int, cols: int) -> Any:
    """Each square lists its neighbours in the order of MOVES, for heuristics to break ties by."""
    graph: Any = nx.empty_graph(list(product(range(rows), range(cols))))
    for row, col in graph:
        onward = [(row + down, col + across) for down, across in MOVES]
        graph.nodes[row, col]["order"] = onward = [square for square in onward if square in graph]
        graph.add_edges_from(((row, col), square) for square in onward)
    return graph


def draw(solution: Solution) -> Board:
    tour = solution["tour"]
    closed = (tour[0][0] - tour[-1][0], tour[0][1] - tour[-1][1]) in MOVES
    return tour_board(tour, closed=closed, caption="a closed tour" if closed else "an open tour")


@puzzle(draw=draw)
def knight_tour(
    rows: int = 8,
    cols: int | None = None,
    closed: bool = False,
    start_row: int | None = None,
    start_col: int | None = None,
) -> Model:
    """Visit every square once by knight's moves; if closed, end one move from the start.

    Args:
        rows, cols: The board's size. It is square unless `cols` is given.
        closed: Whether the tour is a cycle.
        start_row, start_col: The first square, counted from 0, if it is fixed.

    The answer is the route `tour`. These closed tours were counted with `frontier:memory=17000`:

    | Board | Closed tours | Widest layer, in states | Time | Peak memory |
    |---|--:|--:|--:|--:|
    | 6×8 | 55,488,142 | 1,900,000 | 15 s | 0.23 GB |
    | 6×12 | 964,730,606,632,516 | 6,100,000 | 113 s | 0.64 GB |
    | 7×8 | 34,524,432,316 | 107,000,000 | 665 s | 9.8 GB |

    With six rows the width has stopped growing, so each further column only adds about half a
    minute. An eighth row is out of reach: 8×8 would need about six billion states, and `frontier`
    numbers only about a billion.

    >>> from unriddle import count
    >>> count(knight_tour(3, 4))
    16
    """
    cols = rows if cols is None else cols
    if min(rows, cols) < 1:
        raise ModelError(f"a board of {rows} by {cols} has no squares: give sizes of 1 or more")
    check_size(variables=rows * cols, terms=16 * rows * cols)
    start = None if start_row is None and start_col is None else (start_row or 0, start_col or 0)
    if start and not (0 <= start[0] < rows and 0 <= start[1] < cols):
        raise ModelError(f"the start {start} is off the board: rows and columns count from 0")
    model = Model()
    route = hamiltonian_cycle if closed else hamiltonian_path
    tour = route(model, knight_graph(rows, cols), start=start, name="tour")
    fixed = [start] if start and not closed else []
    model.symmetry(tour, places=turns_and_flips(rows, cols, keeping=fixed))
    return model

from dataclasses import replace
from itertools import combinations, pairwise
from typing import Any

from unriddle import Grid, Model, Solution, connected, puzzle
from unriddle.formats.pencil import Rows, grid_reader, read_one
from unriddle.formats.puzzlink import grid_address
from unriddle.pictures import Board

CLUES = range(1, 9), "?"
#: It takes a file's lines, and yields the clues of each Hashi there.
read_hashis = grid_reader(*CLUES)
EXAMPLE = read_one(
    read_hashis,
    """
    2 - - 3 - 1 -
    - - 2 - 3 - 3
    - - - - - - -
    4 - 4 - 1 - -
    - 2 - 5 - - 2
    - - - - - - -
    2 - - 3 - 1 -
    """,
)


def draw_clues(clues: Rows) -> Board:
    return Board(clues, ruling="none", circled=Grid(clues).clues)


def draw(solution: Solution, clues: Rows) -> Board:
    return replace(draw_clues(clues), bridges=solution["bridges"])


@puzzle(
    read=read_hashis,
    address=grid_address("hashi hashikake bridges", *CLUES),
    draw=draw,
    draw_clues=draw_clues,
)
def hashi(clues: Rows = EXAMPLE) -> Model:
    """Join islands in line by one or two bridges that cross nothing, until all are connected.

    Args:
        clues: A list for each row: how many bridges each island has, or "?"; and None for water.

    In a file, a clue is `1` to `8`, or `?` for any number. To drop a clue, as `explain` may
    suggest, is to leave its number open, even to 0, and not to rub it out.

    The answer is the dictionary `bridges`, from a pair of islands to 0, 1 or 2.

    >>> from unriddle import solve
    >>> solve(hashi([[2, None, 2]])).solution["bridges"]
    {((0, 0), (0, 2)): 2}
    """
    import networkx as nx

    model, grid = Model(), Grid(clues)
    islands = nx.empty_graph(grid.clues)
    passing: dict[tuple[int, int], list[Any]] = {cell: [] for cell in grid}
    for line in grid.lines:
        for first, last in pairwise(at for at, cell in enumerate(line) if cell in islands):
            islands.add_edge(line[first], line[last])
            for water in line[first + 1 : last]:
                passing[water].append((line[first], line[last]))

    bridges = model.int_dict("bridges", islands.edges, 0, 2)
    for island, number in grid.clues.items():
        if number != "?":
            total = sum(bridges[pair] for pair in islands.edges(island))
            model.add(total == number, label=grid.label(island))
    for pairs in passing.values():
        apart = ((bridges[a] == 0) | (bridges[b] == 0) for a, b in combinations(pairs, 2))
        model.add(apart, name="no crossing")
    built = {pair: count > 0 for pair, count in bridges.items()}
    model.add(connected(islands, edges=built), name="the islands are connected")
    return model

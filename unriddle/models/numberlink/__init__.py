from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from unriddle import (
    Declined,
    Grid,
    Model,
    ModelError,
    Solution,
    check_size,
    disjoint_paths,
    puzzle,
    specialist,
)
from unriddle.formats.pencil import Rows, read_numberlinks, read_one
from unriddle.models.numberlink.tight_links import tight_solutions_first
from unriddle.pictures import Board

EXAMPLE = read_one(
    read_numberlinks,
    """
    1 - - - - -
    2 1 - 2 - -
    - 3 - 4 - -
    - - - - - -
    - 4 - - - -
    - - - 3 - -
    """,
)


def draw_clues(clues: Rows) -> Board:
    return Board(clues)


def draw(solution: Solution, clues: Rows) -> Board:
    return replace(draw_clues(clues), lines=solution.get("paths", []))


@puzzle(read=read_numberlinks, draw=draw, draw_clues=draw_clues)
def numberlink(clues: Rows = EXAMPLE, cover: bool = False) -> Model:
    """Join each pair of equal numbers by a path. No two paths share a cell.

    Args:
        clues: A list for each row, of numbers or None.
        cover: Whether the paths must fill the grid.

    >>> from unriddle import solve
    >>> solve(numberlink([[1, None, 1], [2, 2, None]])).solution["grid"]
    [[1, 1, 1], [2, 2, 0]]
    """
    model, grid = Model(), Grid(clues)
    pairs = grid.regions()
    labels = [" = ".join([*map(grid.name, cells), str(n)]) for n, cells in pairs.items()]
    if odd := [
        label for label, cells in zip(labels, pairs.values(), strict=True) if len(cells) != 2
    ]:
        raise ModelError(f"each number must be there exactly twice: check {'; '.join(odd)}")
    check_size(terms=4 * len(grid) * len(pairs))
    numbers = model.int_array("grid", grid.shape, values=[0, *pairs])
    paths = disjoint_paths(model, grid.graph(), pairs.values(), "paths", cover, labels=labels)
    for cell in grid:
        visiting = (number * path.includes(cell) for number, path in zip(pairs, paths, strict=True))
        model.add(numbers[cell] == sum(visiting), name="a cell has the number of its path")
    return model


@specialist(numberlink)
def tight_first(clues: Rows, cover: bool) -> Iterator[dict[str, Any]]:
    """Starts with the solutions that fill the grid without a detour."""
    if not Grid(clues).clues:
        raise Declined("there is nothing to join")
    return tight_solutions_first(Grid(clues), numberlink(clues, cover))

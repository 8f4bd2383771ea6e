import string
from collections.abc import Iterable, Iterator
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
from unriddle.formats.pencil import MAX_SIDE, Rows, grid_reader, read_one
from unriddle.formats.puzzlink import grid_address
from unriddle.models.numberlink.tight_links import tight_solutions_first
from unriddle.pictures import Board

NUMBERS = range(1, MAX_SIDE**2 + 1)


def check_pairs(rows: Rows) -> None:
    """A mistyped number spoils two pairs, so both are named."""
    grid = Grid(rows)
    pairs = grid.regions()
    odd = [
        f"{number} is at {', '.join(map(grid.name, cells[:5]))}" + ", ..." * (len(cells) > 5)
        for number, cells in pairs.items()
        if len(cells) != 2
    ]
    if odd:
        kind = "number" if all(isinstance(each, int) for each in pairs) else "letter"
        raise ModelError(f"{'; '.join(odd[:4])}: write each {kind} exactly twice")


def read_numberlinks(lines: Iterable[str]) -> Iterator[Rows | ModelError]:
    """Pairs of letters become numbers: A is 1, or else the next after the largest number.

    Args:
        lines: The lines of a file.

    >>> list(read_numberlinks(["A.a", "C.C"]))
    [[[1, None, 1], [3, None, 3]]]
    """
    for rows in grid_reader(NUMBERS, *string.ascii_uppercase, check=check_pairs)(lines):
        if isinstance(rows, ModelError):
            yield rows
            continue
        last = max((cell for row in rows for cell in row if isinstance(cell, int)), default=0)
        numbers = {letter: last + place for place, letter in enumerate(string.ascii_uppercase, 1)}
        yield [[numbers.get(cell, cell) for cell in row] for row in rows]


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
    return Board(clues, lines=solution.get("paths", []))


@puzzle(
    read=read_numberlinks,
    address=grid_address("numlin numberlink", NUMBERS, check=check_pairs),
    draw=draw,
    draw_clues=draw_clues,
)
def numberlink(clues: Rows = EXAMPLE, cover: bool = False) -> Model:
    """Join each pair of equal numbers by a path. No two paths share a cell.

    Args:
        clues: A list for each row, of numbers or None.
        cover: Whether the paths must fill the grid.

    In a file, a clue is a number from 1, or a letter, and each occurs exactly twice. Letters become
    numbers: `A` is 1, or the next after the largest number.

    The answer is `paths`, and the array `grid`: the number whose path is in each cell, or 0.

    A specialist, `tight-first`, starts with the solutions that fill the grid without a detour. That
    is quick at any usual size. To prove that there is no other is far harder, and from about 15×15
    it may not finish.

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

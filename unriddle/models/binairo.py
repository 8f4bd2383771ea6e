from dataclasses import replace
from string import ascii_uppercase
from typing import Any

from unriddle import (
    Grid,
    Model,
    ModelError,
    Solution,
    all_different_rows,
    count_of,
    optional,
    puzzle,
    regular,
)
from unriddle.formats.pencil import Rows, grid_reader, read_one, write_rows
from unriddle.pictures import Board

#: Where the givens show only one symbol, the other is taken from the first of these that has it.
USUAL_SYMBOLS = (0, 1), (1, 2), ("o", "x"), ("b", "w"), ("○", "●")


def symbols_of(givens: Rows) -> tuple[Any, Any]:
    """The two, once the grid is found to be one that they could fill."""
    grid = Grid(givens)
    if any(side % 2 for side in grid.shape):
        raise ModelError(
            "a line can have as many of each symbol only if its length is even, and this grid is "
            "{} by {}".format(*grid.shape)
        )
    found = sorted({*grid.clues.values()}, key=str)
    for pair in *USUAL_SYMBOLS, found:
        if len(pair) == 2 and {*found} <= {*pair}:
            return pair[0], pair[1]
    raise ModelError(f"the symbols are {', '.join(map(str, found))}: use two, such as 0 and 1")


#: It takes a file's lines, and yields the givens of each Binairo there.
read_binairos = grid_reader(
    range(10), {letter: letter.lower() for letter in ascii_uppercase}, *"○●", check=symbols_of
)
EXAMPLE = read_one(
    read_binairos,
    """
    0 - - - - -
    - - - 0 - -
    1 1 - - - -
    - - - - - 0
    - - - 1 - -
    - - 0 - 0 -
    """,
)


def draw_clues(givens: Rows) -> Board:
    return Board(givens, givens=Grid(givens).clues)


def draw(solution: Solution, givens: Rows) -> Board:
    return replace(draw_clues(givens), cells=solution["grid"])


def blank(shape: tuple[int, int], distinct: bool) -> Model:
    return binairo(Grid.blank(*shape).rows({}), distinct)


@puzzle(
    read=read_binairos,
    write=write_rows,
    draw=draw,
    draw_clues=draw_clues,
    answers=blank,
    clues=lambda solution: [[optional(symbol) for symbol in row] for row in solution["grid"]],
)
def binairo(givens: Rows = EXAMPLE, distinct: bool = True) -> Model:
    """Fill each line with two symbols, as many of each, and never three alike in a row.

    No two rows are equal, nor two columns. The puzzle is also called Takuzu.

    Args:
        givens: A list for each row, of the two symbols or None. Both sides must be even.
        distinct: Whether the rows must differ, and the columns. In Tohu wa Vohu and Unruly they
            need not, and some collections file those as Binairo.

    In a file, a symbol is a digit, a letter, `○` or `●`. The answer is the array `grid`, in the
    same symbols, with letters in lower case. There is no address, for puzz.link lacks this genre.

    >>> from unriddle import solve
    >>> solve(binairo([["x", None], [None, None]])).solution["grid"]
    [['x', 'o'], ['o', 'x']]
    """
    model, grid, (a, b) = Model(), Grid(givens), symbols_of(givens)
    are_numbers = isinstance(a, int) and isinstance(b, int)
    symbols: Any = (model.int_array if are_numbers else model.enum_array)(
        "grid", grid.shape, values=(a, b)
    )
    for cell, symbol in grid.clues.items():
        model.add(symbols[cell] == symbol, label=grid.label(cell))
    # A state is the run of like symbols that has just been read.
    runs = (), (a,), (a, a), (b,), (b, b)
    moves = {
        (run, x): (*run, x) if x in run else (x,) for run in runs for x in (a, b) if run != (x, x)
    }
    lines = [[symbols[cell] for cell in line] for line in grid.lines]
    for name, line in zip(grid.named_lines, lines, strict=True):
        half = len(line) // 2  # A sum is quicker than a count.
        is_even = sum(line) == (a + b) * half if are_numbers else count_of(line, a) == half
        model.add(is_even, name=f"{name} has as many of each")
        model.add(regular(line, moves, (), runs), name=f"no three alike in {name}")
    if distinct:
        model.add(all_different_rows(lines[: grid.shape[0]]), name="no two rows are equal")
        model.add(all_different_rows(lines[grid.shape[0] :]), name="no two columns are equal")
    return model

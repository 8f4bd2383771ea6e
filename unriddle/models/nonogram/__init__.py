from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, islice

from unriddle import Condition, Model, ModelError, Solution, Variable, check_size, puzzle, regular
from unriddle.formats.puzzlink import Address, Packed, pack_numbers
from unriddle.models.nonogram.reading import Runs, read_nonograms, write_nonogram
from unriddle.pictures import Board

EXAMPLE = Runs(
    rows=[[6], [3, 3], [2, 2], [2], [4], [3], [2], [], [2], [2]],
    columns=[[], [2], [3], [2], [1, 2, 2], [1, 3, 2], [2, 2], [5], [4], []],
)


def has_runs(line: Sequence[Variable], runs: Sequence[int]) -> Condition | bool:
    """The line reads like 0 111 0 11 0, where each 0 may repeat and the outer ones may go."""
    if sum(runs) > len(line):
        return False
    pattern = [0, *(cell for run in runs if run for cell in [1] * run + [0])]
    moves = {(state, cell): state + 1 for state, cell in enumerate(pattern[1:])}
    moves |= {(state, 0): state for state, cell in enumerate(pattern) if cell == 0}
    return regular(line, moves, start=0, accepting=range(len(pattern))[-2:])


def draw_clues(clues: Runs) -> Board:
    rows, columns = clues
    return Board([[None] * len(columns)] * len(rows), row_clues=rows, column_clues=columns)


def draw(solution: Solution, clues: Runs) -> Board:
    grid = solution["grid"]
    filled = [(r, c) for r, row in enumerate(grid) for c, cell in enumerate(row) if cell]
    return replace(draw_clues(clues), filled=filled)


def any_picture(shape: tuple[int, int]) -> Model:
    model = Model()
    model.bool_array("grid", shape)
    return model


def read_off(solution: Solution) -> Runs:
    def runs(line: Sequence[int]) -> list[int]:
        return [len(list(run)) for filled, run in groupby(line) if filled]

    grid = solution["grid"]
    return Runs([runs(row) for row in grid], [runs(line) for line in zip(*grid, strict=True)])


def unpack(packed: Packed, height: int, width: int) -> Runs:
    """Each line has room for as many runs as could fit it, and lists the last one first."""
    rooms = [(height + 1) // 2] * width + [(width + 1) // 2] * height
    cells = iter(packed.numbers(1, sum(rooms), range(16**3))[0])
    lines = [[run for run in islice(cells, room) if run][::-1] for room in rooms]
    return Runs(rows=lines[width:], columns=lines[:width])


def pack(clues: Runs) -> tuple[int, int, str]:
    rows, columns = ([[run for run in line if run] for line in lines] for lines in clues)
    cells: list[int | None] = []
    for lines, length in (columns, len(rows)), (rows, len(columns)):
        for runs in lines:
            if (room := (length + 1) // 2 - len(runs)) < 0:
                raise ModelError(f"an address has no room for {len(runs)} runs in {length} cells")
            cells += runs[::-1] + [None] * room
    return len(rows), len(columns), pack_numbers([cells])


@puzzle(
    read=read_nonograms,
    address=Address("nonogram", unpack, pack),
    write=write_nonogram,
    draw=draw,
    draw_clues=draw_clues,
    answers=any_picture,
    clues=read_off,
)
def nonogram(clues: Runs = EXAMPLE) -> Model:
    """Fill cells so that each row and column has runs of the given lengths, in order.

    Args:
        clues: The lengths of the runs in each row, and those in each column.

    A file is in the `.non` format, with the keys `width`, `height`, `rows` and `columns`. Other
    keys are ignored, including `goal`, which stores a solution. Below `rows` and `columns` is a
    line for each, such as `1,1`.

    Write `0` for a row or column with no filled cells. A blank line means the same, but only if
    there would otherwise be fewer clues than `width` or `height` requires.

    The answer is the array `grid`.

    >>> from unriddle import solve
    >>> solve(nonogram(([[2], [1]], [[2], [1]]))).solution["grid"]
    [[1, 1], [1, 0]]
    """
    rows, columns = clues
    check_size(variables=len(rows) * len(columns))
    model = Model()
    grid = model.bool_array("grid", (len(rows), len(columns))).tolist()
    for r, runs in enumerate(rows):
        model.add(has_runs(grid[r], runs), label=f"row {r + 1}")
    for c, runs in enumerate(columns):
        model.add(has_runs([row[c] for row in grid], runs), label=f"column {c + 1}")
    return model

"""Boards of peg solitaire. They are seldom rectangles, so a hole is placed by its column."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from unriddle import Grid, ModelError
from unriddle.formats import Line, read_lines, whole_number
from unriddle.formats.pencil import MAX_SIDE, Rows, read_one

PEGS, EMPTY, NO_HOLE = "ox*1●", "._0·○", "-# "

_MARKS = frozenset(PEGS + EMPTY + NO_HOLE)
_ADVICE = "write o for a peg, . for an empty hole, and - for no hole"
_REMARK = re.compile(r"\s#\s*[^\W\d_ox].*")


def grid_of(board: Rows | str) -> Grid:
    """Its clues are the holes: True where there is a peg."""
    if not isinstance(board, str) and board and all(isinstance(row, str) for row in board):
        board = "\n".join(map(str, board))
    grid = Grid(read_one(read_peg_boards, board) if isinstance(board, str) else board)
    if not grid.clues or not all(value in (True, False) for value in grid.clues.values()):
        raise ModelError("write True for a peg, False for an empty hole and None for no hole")
    return grid


def read_peg_boards(lines: Iterable[str]) -> Iterator[Rows | ModelError]:
    """The rows of each board. A blank line or a title parts one from the next."""
    rows = ((line, _marks(line)) for line in read_lines(lines))
    kept = ((line, marks) for line, marks in rows if marks or not line.comment)
    for is_board, block in groupby(kept, lambda row: not set(row[1]) <= set(NO_HOLE)):
        if is_board:
            try:
                yield _board(list(block))
            except ModelError as error:
                yield error


def _marks(line: Line) -> list[str]:
    """One for each column. A comment or a title has none."""
    typed = _REMARK.sub("", line.typed.lower())
    if line.is_delimited and line.text:
        cells = line.read_as(typed).cells
        marks = [x or " " if (n := whole_number(x)) is None else str(n) for x in cells]
    else:
        marks = [*typed.expandtabs().replace('"', "").rstrip()]
    strange = [mark for mark in marks if mark not in _MARKS]
    if not line.text and (strange or re.fullmatch("#+ *[0-9]+", line.comment)):
        return []
    if 2 * len(strange) > len(marks) - marks.count(" ") and re.search("[a-z]{2}", typed):
        line.pass_over()
        return []
    return marks


def _board(rows: list[tuple[Line, list[str]]]) -> Rows:
    first = rows[0][0]
    for line, marks in rows:
        if strange := [mark for mark in marks if mark not in _MARKS]:
            raise line.error(f"a cell cannot hold {strange[0][:20]!r}: {_ADVICE}")
    marked = {(r, c): x for r, row in enumerate(rows) for c, x in enumerate(row[1]) if x != " "}
    for kind in PEGS, EMPTY:
        if len(used := sorted(set(kind) & set(marked.values()))) > 1:
            raise first.error(f"this has both {used[0]} and {used[1]}, which are alike: {_ADVICE}")
    stride = 1 if any((r, c + 1) in marked for r, c in marked) else 2
    holes = {cell: mark in PEGS for cell, mark in marked.items() if mark not in NO_HOLE}
    left, right = min(c for _, c in holes), max(c for _, c in holes)
    if askew := [r for r, c in holes if (c - left) % stride]:
        raise rows[askew[0]][0].error("this does not line up with the other rows: use columns")
    if max(len(rows), (right - left) // stride + 1) > MAX_SIDE:
        raise first.error(f"a grid may have at most {MAX_SIDE} cells a side")
    return [[holes.get((r, c)) for c in range(left, right + 1, stride)] for r in range(len(rows))]

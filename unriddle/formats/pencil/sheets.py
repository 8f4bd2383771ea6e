"""Divides a file's rows among its puzzles, and holds each puzzle to its size."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from statistics import mode
from typing import NamedTuple, TypeVar

from ...runtime.errors import ModelError
from .blanks import check_spaces, without_rules
from .cells import BLANKS, CellReader, Rows, region_label
from .layout import Layout
from .rows import MAX_SIDE, TOO_LARGE, Row, blocks_of, rows_of, without_margins
from .squares import each_square, likely_squares

T = TypeVar("T")


class Sheet(NamedTuple):
    """One puzzle in a file, as `read_sheets` hands it over.

    Args:
        size: The row that states its size, if one does.
        rows: Each has the text of its `cells`, its `line`, and `read(cell)` for their values.

    >>> from unriddle.formats.pencil import Layout, cell_reader
    >>> layout = Layout(cell_reader(range(9)), has_third_number=True)
    >>> [sheet] = read_sheets(["1 4 7", "1 . . 2"], layout, lambda sheet: sheet)
    >>> sheet.third_number, sheet.rows[0].cells, sheet.read(layout.cell)
    (7, ['1', '.', '.', '2'], [[1, None, None, 2]])
    """

    size: Row | None
    rows: list[Row]

    @property
    def third_number(self) -> int | None:
        """What follows ROWS COLS on the size line."""
        return next(iter(self.size.numbers[2:]), None) if self.size else None

    def read(self, cell: CellReader) -> Rows:
        return [row.read(cell) for row in self.rows]

    def regions(self, expected: int, start: int = 0) -> list[list[str]]:
        """The labels from row `start` on. `a` and `A` are one, unless that leaves too few."""
        labels = [row.read(region_label) for row in self.rows[start:]]
        firsts: dict[str, str] = {}
        alike = [[firsts.setdefault(label.casefold(), label) for label in row] for row in labels]
        return alike if len(firsts) >= expected else labels

    def error(self, problem: object) -> ModelError:
        """It names the puzzle's first line."""
        return (self.size or self.rows[0]).line.error(problem)


def read_sheets(
    lines: Iterable[str], layout: Layout, parse: Callable[[Sheet], T]
) -> Iterator[T | ModelError]:
    """What `parse` makes of each puzzle in a file, or else its error. This is the reader of grids.

    Args:
        lines: The lines of the file.
        layout: What the genre's cells and shape may be.
        parse: It takes a `Sheet`, whose rows are equally long and rightly many. It may raise
            ModelError.

    >>> from unriddle.formats.pencil import Layout, cell_reader
    >>> cell = cell_reader(range(9))
    >>> list(read_sheets(["1.2", "3.4"], Layout(cell), lambda sheet: sheet.read(cell)))
    [[[1, None, 2], [3, None, 4]]]
    """
    for sheet in (_in_turn if layout.split else _all_at_once)(rows_of(lines, layout), layout):
        try:
            yield sheet if isinstance(sheet, ModelError) else parse(_checked(sheet, layout))
        except ModelError as error:
            yield error


def _in_turn(rows: Iterable[Row | None], layout: Layout) -> Iterator[Sheet | ModelError]:
    for square in each_square(rows, layout):
        yield square if isinstance(square, ModelError) else Sheet(None, square)


def _all_at_once(found: Iterable[Row | None], layout: Layout) -> Iterator[Sheet | ModelError]:
    rows: list[Row] = []
    fatal: list[ModelError] = []
    try:
        for row in filter(None, found):
            rows.append(row)
    except ModelError as error:
        fatal.append(error)
    sheets = list(_sheets(rows if layout.squares else without_margins(rows, layout), layout))
    # The last puzzle may have been cut off, and must not pass for a whole one.
    yield from sheets[:-1] if fatal and sheets and not _is_whole(sheets[-1], layout) else sheets
    yield from fatal


def _sheets(rows: list[Row], layout: Layout) -> Iterator[Sheet]:
    starts = list(_size_lines(rows, layout))
    yield from _unsized(rows[: min(starts, default=None)], layout)
    for start, end in pairwise([*starts, len(rows)]):
        size, below = rows[start], rows[start + 1 : end]
        taken = _extent(below, max(_heights(size, layout)), size.numbers[1])
        yield Sheet(size, _fitted(below[:taken], size, layout))
        if extra := next((row for row in below[taken:] if not row.is_doubtful), None):
            extra.line.warn("this was taken for a new puzzle: give it a size line too")
        yield from _unsized(below[taken:], layout)


def _heights(size: Row, layout: Layout) -> tuple[int, ...]:
    height = size.numbers[0]
    return layout.heights(height) if layout.heights else tuple(height * n for n in layout.layers)


def _is_whole(sheet: Sheet, layout: Layout) -> bool:
    return sheet.size is not None and len(sheet.rows) == max(_heights(sheet.size, layout))


def _size_lines(rows: list[Row], layout: Layout) -> Iterator[int]:
    owed, width = 0, 0
    for place, row in enumerate(rows):
        is_owed = place < owed and len(row.cells) == width and not row.titles
        if row.numbers and not (is_owed and all(row.cells)) and _is_size(rows, place, layout):
            yield place
            owed, width = place + 1 + min(_heights(row, layout)), row.numbers[1]


def _is_size(rows: list[Row], place: int, layout: Layout) -> bool:
    """A few numbers that are as long as the rows below are a row, unless they are their size."""
    row, below = rows[place], rows[place + 1 : place + 3 * MAX_SIDE]
    numbers, heights = row.numbers, _heights(row, layout)
    first = next((each for each in below if not each.is_doubtful), None)
    fits_width = first is not None and len(first.cells) == numbers[1]
    if first and first.cells[0] and not row.cells[0]:  # It starts with a blank.
        return False
    if layout.squares:  # Any numbers may then be a row, or a square's first that lacks a cell.
        is_no_row = len(row.cells) == 2 < numbers[1] != numbers[0] + 1
        return row.follows_gap and fits_width and is_no_row
    if not row.follows_gap:  # As in files that were joined end to end.
        return fits_width and len(rows[place - 1].cells) != len(row.cells) != numbers[1]
    if first is None or first.is_run_together or len(first.cells) != len(row.cells):
        return True
    if len(numbers) == 3 and not layout.has_third_number:
        return False
    ends = (_extent(below, height, numbers[1]) for height in heights)
    fits_height = any(len(_fitted(below[:end], row, layout)) in heights for end in ends)
    is_wider = len(row.cells) > max(len(numbers), numbers[1])
    is_padded = is_wider and not any(first.cells[numbers[1] :])
    if fits_height and (fits_width or is_padded):
        return True
    if not all(map(layout.holds, row.cells)):
        return fits_width or fits_height
    if (fits_width or fits_height) and not layout.heights:
        row.line.warn("this was read as a row: if it is the size, it does not fit the grid")
    return False


def _extent(rows: list[Row], height: int, width: int) -> int:
    """How many rows a size line governs: up to the first gap by which it has enough."""
    count = 0
    for place, row in enumerate(rows):
        if row.follows_gap and count >= height:
            return place
        count += not row.is_doubtful or len(row.cells) == width
    return len(rows)


def _fitted(rows: list[Row], size: Row, layout: Layout) -> list[Row]:
    """The rows, less those doubtful ones that the size has no room for."""
    heights, width = _heights(size, layout), size.numbers[1]
    kept = [row for row in rows if not row.is_doubtful or _could_be_row(row, width)]
    if len(sure := [row for row in kept if not row.is_doubtful]) in heights:
        return kept if len(kept) in heights else sure
    while len(kept) > max(heights) and kept[-1].is_doubtful and not kept[0].is_doubtful:
        kept.pop()
    return kept


def _could_be_row(row: Row, width: int) -> bool:
    return len(row.cells) == width or (len(row.cells) > width and not row.is_run_together)


def _unsized(rows: list[Row], layout: Layout) -> Iterator[Sheet]:
    """With no size to go by, it is gaps that part the puzzles."""
    if not (layout.squares and all(row.is_doubtful for row in rows)):
        rows = without_rules(rows, layout)
    if layout.squares and (squares := likely_squares(rows, layout)):
        yield from (Sheet(None, square) for square in squares)
        return
    blocks = [block for block in blocks_of(rows) if not all(row.is_doubtful for row in block)]
    is_spaced = all(row.follows_gap and not row.titles for row in rows[1:])
    if (len(blocks) > 1 and is_spaced) or (rows and layout.squares):
        if len(blocks) > 1 and not is_spaced and len(rows) != len(rows[0].cells):
            blocks[1][0].line.warn("this was joined to the rows above, since they are not square")
        blocks = [rows]
    for block, following in pairwise([*blocks, []]):
        if _goes_on(block, following, layout):
            following[:0] = block
        else:
            _warn_of_edges(block)
            yield Sheet(None, block)


def _warn_of_edges(rows: list[Row]) -> None:
    """Empty cells and dashes may be blanks, or a margin."""
    doubtful, first = next((row for row in rows if row.is_doubtful), None), rows[0]
    if doubtful and (not doubtful.line.is_rule or doubtful in (first, rows[-1])):
        doubtful.line.warn("this was read as a row of blanks: to be sure, state the size")
    if not any(row.cells[-1] for row in rows):
        first.line.warn("the empty last column was read as blanks: to be sure, state the size")
    if first.margin and len(first.cells) + first.margin == len(rows):
        first.line.warn("an empty column was left out: to be sure, state the size")


def _goes_on(block: list[Row], following: list[Row], layout: Layout) -> bool:
    """Whether a gap falls inside a puzzle, as one between the clues and the cages does."""
    width = len(block[0].cells)
    if not following or len(following[0].cells) != width:
        return False
    if layout.layers != (1,):
        return any(cell in BLANKS for row in block[len(block) // 2 :] for cell in row.cells)
    heights = layout.heights(width) if layout.heights else (width,)
    both = len(block) + len(following)
    if layout.heights and not (len(block) in heights and len(following) in heights):
        return both <= max(heights) and (len(block) not in heights or both in heights)
    is_uneven = len(block) != len(following) and not layout.heights
    if both in heights and is_uneven and not following[0].titles:
        following[0].line.warn("this was joined to the rows above, since they then make a square")
        return True
    if both in heights or is_uneven:
        following[0].line.warn(
            "this was taken for a new puzzle: if it is not, remove the gap or state the size"
        )
    return False


def _checked(sheet: Sheet, layout: Layout) -> Sheet:
    size, rows = sheet
    # Above a size line a title cannot be a row that was mistyped.
    for title in (title for row in rows for title in row.titles):
        title.pass_over()
    if size:
        _check_size(size, rows, layout)
    elif not (layout.heights or layout.squares):
        check_spaces(rows, layout)
    width = len(rows) if layout.split else mode(len(row.cells) for row in rows)
    if odd := next((row for row in rows if len(row.cells) != width), None):
        advice = ", and put spaces between them" * odd.is_run_together
        raise odd.line.error(f"this has {len(odd.cells)} cells: give each row {width}{advice}")
    height = 0 if layout.heights else len(rows) / max(layout.layers)
    if not layout.squares and max(width, height) > MAX_SIDE:
        raise rows[0].line.error(TOO_LARGE)
    if layout.heights and len(rows) not in layout.heights(width):
        raise rows[0].line.error(
            f"the puzzle that starts here is {width} wide, so give it "
            f"{' or '.join(map(str, layout.heights(width)))} rows, and not {len(rows)}"
        )
    return sheet


def _check_size(size: Row, rows: list[Row], layout: Layout) -> None:
    height, width, *third = size.numbers
    if max(height, width) > MAX_SIDE:
        raise size.line.error(TOO_LARGE)
    if third and not layout.has_third_number:
        raise size.line.error("this is neither a whole row nor a size: write a size as ROWS COLS")
    if layout.heights and height != width:
        raise size.line.error(f"this puzzle must be square, and not {height} by {width}")
    if not rows:
        raise size.line.error("there is no grid below this size: write a row on each line")
    for row in rows:
        if width == 1 and row.is_run_together:
            row.cells = ["".join(row.cells)]
        elif not any(row.cells[width:]):  # A spreadsheet pads each row to the longest.
            del row.cells[width:]
    found = mode(len(row.cells) for row in rows)
    if found != width or len(rows) not in _heights(size, layout):
        wanted = " or ".join(map(str, _heights(size, layout)))
        raise size.line.error(
            f"this size calls for {wanted} rows of {width} cells, but there are {len(rows)} of "
            f"{found}: correct the grid, or the size, which is ROWS COLS"
        )

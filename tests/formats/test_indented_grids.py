"""Grids of hexagons and triangles, as people type them."""

import pytest

from unriddle import HexGrid, ModelError, TriangleGrid
from unriddle.formats.pencil import hex_reader, triangle_reader, write_indented

READERS = {HexGrid: hex_reader(range(1000)), TriangleGrid: triangle_reader(range(1000))}
FLOWER = [[1, None], [None, 5, None], [None, None]]


def read(text, kind=HexGrid):
    return list(READERS[kind](text.splitlines(keepends=True)))


@pytest.mark.parametrize(
    "text",
    [
        " 1 .\n. 5 .\n . .\n",
        "\n\n    1   -\r\n  -   5   -\r\n    -   -\r\n\r\n",
        "1 .\n. 5 .\n. .",
        "1.\n.5.\n..",
        "# a flower\n1,.,\n.,5,. # the middle\n# more\n.,.,\n,,\n",
        "\t1\t.\n.\t5\t.\n\t.\t.\n",
    ],
)
def test_each_way_of_typing_gives_the_same_rows(text):
    assert read(text) == [FLOWER]


@pytest.mark.parametrize("kind", READERS)
@pytest.mark.parametrize("scale", [1, 9, 40])
def test_what_is_written_is_read_again(kind, scale):
    for grid in kind.hexagon(2), kind.triangle(3), kind.blank(3, 4), kind.parallelogram(3, 2):
        clues = {cell: scale * (at % 10) for at, cell in enumerate(grid) if at % 3}
        (rows,) = read(write_indented(grid.rows(clues)), kind)
        assert (list(kind(rows)), kind(rows).clues) == (list(grid), clues)


def test_indentation_tells_a_parallelogram_from_a_rectangle():
    left, right = map(HexGrid, read("  1 2\n 3 4\n5 6\n\n1 2\n 3 4\n  5 6\n"))
    assert [left.clues[cell] for cell in left.neighbours((0, 0))] == [2, 3, 4]
    assert [right.clues[cell] for cell in right.neighbours((0, 0))] == [2, 3]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" 1 2\n3 x 4", "line 2: a cell cannot hold 'x'"),
        ("1 2\n 3 4 5", "line 2: this row is not centred"),
        (" 1 2\n1 2 3 4", "line 1: in the grid that starts here, rows 1 and 2"),
        ("1 2\n" * 300, "line 201: a grid may have at most 200"),
    ],
)
def test_a_fault_names_its_line_and_spoils_no_other_grid(text, message):
    error, rows = read(text + "\n\n7\n")
    assert isinstance(error, ModelError) and message in str(error) and rows == [[7]]

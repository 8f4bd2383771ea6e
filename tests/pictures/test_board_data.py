"""A board checks what it is given, and can be copied with changes."""

import re
from dataclasses import replace

import pytest

from unriddle import ModelError
from unriddle.pictures import Board

CELLS = [[1, None, 2], [None, 3, None]]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"ruling": "dashes"}, "ruling is 'dashes': use 'lines', 'dots' or 'none'"),
        ({"loop": [(0, 0), (0, 4)]}, "loop: (0, 4) is not a corner of this 2×3 board"),
        ({"loop": [(0, 0), (0, 1), (1, 1)]}, "loop: (1, 1) and (0, 0) are not in the same row"),
        ({"loop": None}, "loop: expected a list, not None"),
        ({"lines": [[(0, 2), (0, 3)]]}, "lines: (0, 3) is not a cell of this 2×3 board"),
        ({"lines": [[(0, 0), (1, 1)]]}, "lines: (0, 0) and (1, 1) are not in the same row"),
        ({"lines": [(0, 0), (0, 1)]}, "lines: expected a pair, not 0"),
        ({"pearls": {(0, 0): "grey"}}, "pearls: (0, 0) has 'grey': use 'w' or 'b'"),
        ({"pearls": [(0, 0)]}, "pearls: expected a dict, not list"),
        ({"circled": [(0.5, 0)]}, "circled: (0.5, 0) is not a (row, column) of whole numbers"),
        ({"bridges": {((0, 0), (1, 1)): 1}}, "bridges: (0, 0) and (1, 1) are not in the same row"),
        ({"bridges": {((0, 0), (0, 0)): 1}}, "bridges: (0, 0) is joined to itself"),
        ({"bridges": {((0, 0), (0, 2)): 3}}, "has 3: use 0, 1 or 2"),
        ({"regions": ["aab", "ab"]}, "regions must have a label for each cell"),
        ({"regions": [1, 2]}, "regions: expected a list, not 1"),
        ({"notes": {(-1, 0): "x"}}, "notes: (-1, 0) is not a cell"),
        ({"sums": {(0, 0): 12}}, "sums: expected a pair, not 12"),
        ({"outside": {(0, 0): 1}}, "use row -1 or 2, or column -1 or 3"),
        ({"outside": {(-1, 4): 1}}, "outside: (-1, 4) is not just beyond the board"),
    ],
)
def test_a_bad_value_is_named(fields, message):
    with pytest.raises(ModelError, match=re.escape(message)):
        Board(CELLS, **fields)


def test_a_copy_keeps_what_came_from_an_iterator():
    puzzle = Board(CELLS, circled=iter([(0, 0)]), regions=iter(["aab", "abb"]))
    answer = replace(puzzle, lines=[[[0, 0], [0, 2]]])
    assert answer == Board(
        CELLS, circled=[(0, 0)], regions=["aab", "abb"], lines=[[(0, 0), (0, 2)]]
    )

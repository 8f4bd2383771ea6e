"""The arguments that were released go on drawing what they drew."""

import hashlib
from xml.etree import ElementTree

import pytest

from unriddle.pictures import Board, tour_board

DIGITS = [[1, 2, None, 4], [3, 4, 1, 2], [2, "", 4, 3], [4, 3, 2, 10]]
BOARDS = {
    "empty": Board([]),
    "ragged": Board([["♛", "ab"], ["漢"]], chequered=True, caption="a < b"),
    "killer": Board(DIGITS, boxes=(2, 2), givens=[(0, 0)], cages=[(7, [(0, 0), (0, 1), (1, 1)])]),
    "nonogram": Board(
        [[None] * 2] * 2, filled=[(0, 0), (1, 0)], row_clues=[[1], [1]], column_clues=[[2], []]
    ),
    "tour": tour_board([(0, 0), (1, 2), (2, 0)], closed=True),
}


def digest(board):
    """Of its shapes, and not of how a version of drawsvg lays them out."""
    elements = ElementTree.fromstring(board.svg()).iter()
    shapes = [(each.tag, sorted(each.items()), (each.text or "").strip()) for each in elements]
    return hashlib.sha256(repr(shapes).encode()).hexdigest()[:12]


@pytest.mark.parametrize(
    ("name", "text", "shapes"),
    [
        ("empty", "", "544f66854abd"),
        ("ragged", " ♛ ab\n漢\na < b", "b759075467bb"),
        (
            "killer",
            " 1  2 │  ·  4\n 3  4 │  1  2\n──────┼──────\n 2  · │  4  3\n 4  3 │  2 10",
            "121f1a05fdce",
        ),
        ("nonogram", "██·  1\n██·  1", "0484278e3ba2"),
        ("tour", "1 · ·\n· · 2\n3 · ·", "7920333c9266"),
    ],
)
def test_it_is_drawn_as_it_was_released(name, text, shapes):
    assert (BOARDS[name].text(), digest(BOARDS[name])) == (text, shapes)

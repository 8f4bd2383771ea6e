"""The shapes of each genre's board."""

from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import pytest

from unriddle.pictures import Board
from unriddle.pictures.picture import ACCENT, INK

BLANK = [[None] * 3] * 2
FIELDS = [
    {"ruling": "dots"},
    {"ruling": "none"},
    {"loop": [(0, 0), (0, 2), (1, 2), (1, 0)]},
    {"lines": [[(0, 0), (1, 0), (1, 2)]]},
    {"pearls": {(0, 0): "w", (1, 1): "b"}},
    {"circled": [(0, 0), (0, 1)]},
    {"bridges": {((0, 2), (0, 0)): 2}},
    {"regions": [[0, 0, "b"], [None, 0, "b"]], "coloured": True},
    {"notes": {(0, 0): "12×"}},
    {"sums": {(0, 1): (3, None)}},
    {"outside": {(-1, 0): 2, (1, 3): 10}},
    {"filled": [(0, 0), (1, 2)]},
    {"boxes": (1, 2)},
]


def shapes(board, tag, **attributes):
    found = ElementTree.fromstring(board.svg()).findall("{*}" + tag)
    return [each for each in found if attributes.items() <= each.attrib.items()]


def strokes(board, colour):
    return [path.get("d") for path in shapes(board, "path", stroke=colour)]


def texts(board):
    return {each.text: each for each in shapes(board, "text")}


def place(shape):
    return float(shape.get("x")), float(shape.get("y"))


def test_dots_are_dashes_of_no_length_and_none_is_nothing():
    (dots,) = shapes(Board(BLANK, ruling="dots"), "path")
    assert (dots.get("d").count("M"), dots.get("stroke-dasharray")) == (3, "0 44")
    assert shapes(Board(BLANK, ruling="none"), "path") == []


@pytest.mark.parametrize("again", [[], [(0, 0)]])
def test_a_loop_is_closed_and_keeps_only_its_turns(again):
    board = Board(BLANK, loop=[(0, 0), (0, 1), (0, 2), (1, 2), (1, 1), (1, 0), *again])
    assert strokes(board, ACCENT) == ["M0,0L88,0L88,44L0,44L0,0"]


def test_a_line_that_doubles_back_keeps_its_far_end():
    board = Board(BLANK, lines=[[(0, 0), (0, 1), (0, 2), (0, 1)]])
    assert strokes(board, ACCENT) == ["M22,22L110,22L66,22"]


def test_a_value_on_a_line_has_a_disc_between_them():
    board = Board([[1, 2, 1], [3, None, None]], ruling="none", lines=[[(0, 0), (0, 2)]])
    tags = [each.tag.partition("}")[2] for each in ElementTree.fromstring(board.svg())]
    assert tags[tags.index("path") :] == ["path"] + ["circle"] * 3 + ["text"] * 4


def test_pearls_are_white_or_black():
    board = Board([[None, 5]], pearls={(0, 0): "w", (0, 1): "b"})
    assert [disc.get("fill") for disc in shapes(board, "circle")] == ["white", INK]
    assert texts(board)["5"].get("fill") == "white"


def test_bridges_are_single_or_double():
    bridges = {((0, 0), (0, 2)): 2, ((0, 0), (1, 0)): 1, ((0, 2), (1, 2)): 0}
    board = Board(BLANK, ruling="none", circled=[(0, 0), (0, 2)], bridges=bridges)
    assert strokes(board, ACCENT) == ["M22,17.6L110,17.6M22,26.4L110,26.4M22,22L22,66"]
    assert len(shapes(board, "circle", stroke=INK)) == 2


def test_a_hole_is_neither_ruled_nor_tinted():
    board = Board([[None, None]], regions=[["a", None]], coloured=True)
    tint, rules, border = (path.get("d") for path in shapes(board, "path"))
    assert tint == "M0,0h44v44h-44z"
    assert rules == border == "M0,0L44,0M0,44L44,44M0,0L0,44M44,0L44,44"


def test_each_label_has_its_own_tint_wherever_it_lies():
    def tints(labels):
        board = Board([labels], regions=[labels], coloured=True)
        return [path.get("fill") for path in shapes(board, "path") if path.get("fill") != "none"]

    assert len(set(tints(range(40)))) == 40
    first, second = (Board([row], regions=[row], coloured=True) for row in ("FI", "IF"))
    (tint,) = shapes(first, "path", d="M0,0h44v44h-44z")
    assert shapes(second, "path", d="M44,0h44v44h-44z", fill=tint.get("fill"))


def test_a_sum_down_is_below_the_diagonal_and_one_across_is_above():
    drawn = texts(Board(BLANK, sums={(0, 0): (16, 7), (0, 1): (None, None)}))
    (down_x, down_y), (across_x, across_y) = place(drawn["16"]), place(drawn["7"])
    assert len(drawn) == 2 and down_x < down_y and across_y < across_x


def test_clues_are_in_ink_and_found_values_in_colour():
    puzzle = Board([[1, None]], givens=[(0, 0)], notes={(0, 1): "3+"}, outside={(0, -1): 0})
    drawn = texts(replace(puzzle, cells=[[1, "★"]]))
    colours = {text: shape.get("fill") for text, shape in drawn.items()}
    assert colours == {"1": INK, "3+": INK, "0": INK, "★": ACCENT}
    assert 0 < place(drawn["0"])[0] < place(drawn["1"])[0] < place(drawn["3+"])[0]


def test_text_is_never_markup():
    board = Board(
        [["<a>", None]],
        notes={(0, 0): "</svg>"},
        sums={(0, 1): ("&", "<b/>")},
        outside={(1, 0): "\x1b"},
    )
    assert texts(board).keys() == {"<a>", "</svg>", "&", "<b/>", r"\x1b"}


def test_any_two_fields_are_drawn_together():
    for first, second in combinations(FIELDS, 2):
        board = replace(Board([[1, None, 234], [None, "★", None]], **first), **second)
        assert texts(board).keys() >= {"1", "234", "★"}


def test_a_large_board_takes_few_shapes():
    snake = [(r, c) for r in range(50) for c in range(50)[:: -1 if r % 2 else 1]]
    regions = [[(r // 10, c // 10) for c in range(50)] for r in range(50)]
    board = Board([[None] * 50] * 50, ruling="dots", lines=[snake], regions=regions, coloured=True)
    assert len(board.svg()) < 12_000

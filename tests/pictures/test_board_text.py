"""The text of each genre's board."""

from dataclasses import replace

from unriddle.pictures import Board


def blank(rows, columns):
    return [[None] * columns] * rows


def lines(board):
    return board.text().split("\n")


def test_a_shaded_value_has_shade_on_both_sides():
    assert lines(Board([[1, 12, 3], [4, None, 6]], filled=[(0, 0), (1, 1)])) == [
        "██1█ 12   3",
        "  4 ████  6",
    ]


def test_slitherlink():
    puzzle = Board([[3, 3, None]], ruling="dots")
    assert lines(puzzle) == [
        "·   ·   ·   ·",
        "  3   3",
        "·   ·   ·   ·",
    ]
    assert lines(replace(puzzle, loop=[(0, 0), (0, 2), (1, 2), (1, 0)], caption="Done")) == [
        "┏━━━━━━━┓   ·",
        "┃ 3   3 ┃",
        "┗━━━━━━━┛   ·",
        "Done",
    ]


def test_a_wide_board_gives_up_its_padding():
    drawn = lines(Board([[2] * 45] * 30, ruling="dots", loop=[(0, 0), (0, 45), (30, 45), (30, 0)]))
    assert (len(drawn), set(map(len, drawn))) == (61, {91})


def test_masyu():
    puzzle = Board(blank(3, 4), pearls={(0, 0): "b", (2, 1): "w"})
    assert lines(replace(puzzle, lines=[[(0, 0), (0, 2), (2, 2), (2, 0), (0, 0)]])) == [
        "●───┐ ·",
        "│ · │ ·",
        "└─○─┘ ·",
    ]


def test_rows_are_parted_to_show_a_link_between_two_values():
    links = [[(0, 0), (1, 0)], [(0, 1), (0, 2), (1, 2), (1, 1)]]
    assert lines(Board([[1, 12, None], [1, 12, None]], lines=links)) == [
        "  1   12────┐",
        "  │         │",
        "  1   12────┘",
    ]


def test_hashi():
    puzzle = Board([[4, None, 3], [2, None, 1]], ruling="none")
    puzzle = replace(puzzle, circled=[(0, 0), (0, 2), (1, 0), (1, 2)])
    bridges = {((0, 0), (0, 2)): 2, ((1, 0), (0, 0)): 2, ((0, 2), (1, 2)): 1, ((1, 0), (1, 2)): 0}
    assert lines(replace(puzzle, bridges=bridges)) == [
        "(4)═════(3)",
        " ║       │",
        "(2)     (1)",
    ]


def test_regions_with_a_star_and_a_hole():
    assert lines(Board([["★", None, None], [None] * 3], regions=[[0, 0, 1], [0, 1, None]])) == [
        "┏━━━━━━━┳━━━┓",
        "┃ ★   · ┃ · ┃",
        "┃   ┏━━━╋━━━┛",
        "┃ · ┃ · ┃",
        "┗━━━┻━━━┛",
    ]


def test_kenken():
    assert lines(Board([[3, 4, 1]], regions=["aab"], notes={(0, 0): "12×", (0, 2): 1})) == [
        "┏━━━━━━━━━━━┳━━━━━┓",
        "┃12×        ┃1    ┃",
        "┃  3     4  ┃  1  ┃",
        "┗━━━━━━━━━━━┻━━━━━┛",
    ]


def test_kakuro():
    sums = {(0, 1): (16, None), (0, 2): (4, 3), (1, 0): (None, 10)}
    assert lines(Board([[None] * 3, [None, 9, None]], sums=sums, filled=[(0, 0), (0, 1)])) == [
        "┌─────┬─────┬─────┐",
        "│█████│16╲██│ 4╲3 │",
        "├─────┼─────┼─────┤",
        "│██╲10│  9  │     │",
        "└─────┴─────┴─────┘",
    ]


def test_skyscrapers():
    outside = {(-1, 0): 2, (2, 1): 2, (1, -1): 1, (0, 2): 1, (1, 2): None}
    assert lines(Board([[1, 2], [2, None]], outside=outside)) == [
        "    2",
        "  ┌─────┐",
        "  │ 1 2 │ 1",
        "1 │ 2 · │",
        "  └─────┘",
        "      2",
    ]


def test_wide_and_hidden_characters_keep_the_columns():
    assert lines(Board([["漢", "a\nb"], ["\x1b", 123]], regions=["ab", "ab"])) == [
        "┏━━━━━┳━━━━━┓",
        "┃  漢 ┃ a b ┃",
        "┃     ┃     ┃",
        r"┃ \x1b┃ 123 ┃",
        "┗━━━━━┻━━━━━┛",
    ]

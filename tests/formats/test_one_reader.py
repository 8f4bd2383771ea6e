"""Plain grids, sudokus and pencil genres share their rules. A / parts the lines of a file."""

import pytest
from samples import lines

from unriddle.formats.grids import read_grids
from unriddle.models.fillomino import read_fillominoes
from unriddle.models.sudoku import read_sudokus

GRID = [[1, 0, 0, 2], [0, 0, 2, 0], [0, 3, 0, 0], [3, 0, 0, 4]]
ROWS = "1 . . 2 / . . 2 . / . 3 . . / 3 . . 4"


@pytest.mark.parametrize("read", [read_grids, read_sudokus, read_fillominoes])
@pytest.mark.parametrize(
    "text",
    [
        ROWS,
        f"4 4 / {ROWS}",
        f"Set 1 / {ROWS}",
        f"2024-01-15 / {ROWS}",
        f"a b c / {ROWS}",
        f"---- / {ROWS} / ----",
        "1..2 / ..2. / .3.. / 3..4",
        "1 . | . 2 / . . | 2 . / ----+---- / . 3 | . . / 3 . | . 4",
        "1,.,.,2, / .,.,2,., / .,3,.,., / 3,.,.,4, / ,,,,",
        ",A,B,C,D / 1,1,,,2 / 2,,,2, / 3,,3,, / 4,3,,,4",
        "[[1, _, _, 2], / [_, _, 2, _], / [_, 3, _, _], / [3, _, _, 4]]",
    ],
)
def test_a_layout_means_the_same_to_each(reading, read, text):
    [rows], errors, _ = reading(read, lines(text))
    assert ([[cell or 0 for cell in row] for row in rows], errors) == (GRID, [])


@pytest.mark.parametrize(
    ("text", "grids"),
    [
        ("2 2 / 1 2 / 3 4", [[[2, 2], [1, 2], [3, 4]]]),
        ("3x2 / x1x / 2x3", [[[3, 0, 2], [0, 1, 0], [2, 0, 3]]]),
        ("5 / 12 / 3", [[[5], [12], [3]]]),
        ("1,2, / 2,1, / 3,3,", [[[1, 2, 0], [2, 1, 0], [3, 3, 0]]]),
        ("A / 1 2 / 3 4 / B / 5 6 / 7 8", [[[1, 2], [3, 4]], [[5, 6], [7, 8]]]),
        ("1 2 / 3 4 / # next / 5 6 / 7 8", [[[1, 2], [3, 4]], [[5, 6], [7, 8]]]),
        ("<<<>>> / 1 2 / 3 4", [[[1, 2], [3, 4]]]),
        ("0 1 / 5 6 /  / 7 8", [[[5, 6], [7, 8]]]),
        ("--- / --- / ---", [[[0] * 3] * 3]),
        (" / ".join(["1 2 3"] * 500), [[[1, 2, 3]] * 500]),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_plain_grid_may_hold_any_numbers(reading, text, grids):
    assert reading(lambda file: read_grids(file, 0), lines(text))[:2] == (grids, [])


@pytest.mark.parametrize("text", ["2 3 / 2 3 1 / 3 1 2", "1,5 2,5 / 3,5 4,5", "1.5 2.5 / 1 2"])
def test_a_slip_in_a_plain_grid_is_no_size_and_no_title(reading, text):
    instances, errors, _ = reading(read_grids, lines(text))
    assert (instances, errors[0][:6]) == ([], "line 1")


def test_a_sudoku_is_handed_out_at_the_gap_below_it():
    file = iter(["1..2", "..2.", ".3..", "3..4", ""] * 100)
    assert next(read_sudokus(file)) == GRID
    assert len(list(file)) == 495


@pytest.mark.parametrize("rule", ["-" * 4, "-" * 5, "-" * 36, "- - - - -", "====", ".---.---."])
def test_a_rule_of_any_length_may_cross_a_sudoku(reading, rule):
    text = f"1..2 / ..2. / {rule} / .3.. / 3..4"
    assert reading(read_sudokus, lines(text)) == ([GRID], [], [])

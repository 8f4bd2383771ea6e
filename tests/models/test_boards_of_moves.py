"""The readers of sliding tiles, car parks and peg boards."""

import pytest

from unriddle import ModelError
from unriddle.models.peg_solitaire.reading import read_peg_boards
from unriddle.models.rush_hour.reading import read_car_parks
from unriddle.models.sliding_tiles.reading import read_tiles

EIGHT = [[1, 2, 3], [4, 0, 5], [6, 7, 8]]
FIFTEEN = [[4, 1, 2, 7], [0, 5, 6, 11], [8, 9, 10, 15], [12, 13, 14, 3]]
LINE = " ".join(str(tile) for row in FIFTEEN for tile in row)
PARK = [["A", "A", "B", None], [None, None, "B", "x"], [None] * 4, ["O", "O", None, None]]
PLUS = [[None, True, None], [True, False, True], [None, True, None]]

LAYOUTS = {
    read_tiles: {
        "1 2 3\n4 0 5\n6 7 8": [EIGHT],
        "3 3\r\n1 2 3\r\n4 _ 5\r\n6 7 8 # last": [EIGHT],
        "1,2,3\n4,,5\n6,7,8": [EIGHT],
        "123\n4.5\n678\n\n123\n405\n678": [EIGHT] * 2,
        "123405678\n1, 2, 3, 4, , 5, 6, 7, 8\n[[1, 2, 3], [4, 0, 5], [6, 7, 8]]": [EIGHT] * 3,
        f"{LINE}\n7 {LINE}\n8. {LINE} 41 57 276,361,933": [FIFTEEN] * 3,
        f"2 {LINE}\n3 {LINE}": [FIFTEEN] * 2,
        "1 2\n3 0": [[[1, 2], [3, 0]]],
        "0 1 2 3 4 5 6 7 / 8 9 10 11 12 13 14 15": [[[*range(8)], [*range(8, 16)]]],
        "0 1 2 3 4 5 6 7 8\n9 10 11 12 13 14 15 16 17": [[[*range(9)], [*range(9, 18)]]],
    },
    read_car_parks: {
        "AABo\nooBx\noooo\nOOoo": [PARK],
        "# easy\nA A B .\n. . B x\n. . . .\nO O . .": [PARK],
        "A,A,B,\n,,B,x\n,,,\nO,O,,": [PARK],
        "02 AABoooBxooooOOoo 9\nAAB...Bx....OO..\nAAB./..Bx/..../OO..": [PARK] * 3,
        "aab\n..b": [[["A", "A", "B"], [None, None, "B"]]],
        f"AA{'.' * 14}\n{'.' * 16}": [[["A", "A", *[None] * 14], [None] * 16]],
    },
    read_peg_boards: {
        " o\no.o\n o": [PLUS],
        "# a plus\n    X\n  X . X # its middle\n    X": [PLUS],
        "#o#\no.o\n#o#\n\n- 1 -\n1 0 1\n- 1 -": [PLUS] * 2,
        ",1,\r\n1.0,0,1\r\n,1,": [PLUS],
    },
}


@pytest.mark.filterwarnings("ignore:.*row of blanks")
@pytest.mark.parametrize(("read", "text"), [(x, text) for x in LAYOUTS for text in LAYOUTS[x]])
def test_each_layout(read, text):
    assert list(read(text.splitlines())) == LAYOUTS[read][text]


@pytest.mark.filterwarnings("ignore:.*state the size")
def test_a_spreadsheets_margin_is_no_row_of_gaps():
    assert list(read_tiles(["1,2,3,", "4,,5,", "6,7,8,", ",,,"])) == [EIGHT]


@pytest.mark.parametrize(
    ("read", "text", "complaint"),
    [
        (read_tiles, "1 2 3\n4 9 5\n6 7 8", "line 1: this 3×3 board has no gap"),
        (read_tiles, "0 1 2 3 4 5 6 7 8 9 10 11", "12 cells are no square board"),
        (read_tiles, "0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 14", "16 cells are no square board"),
        (read_tiles, f"3 {LINE}", "3 could be a tile or the board's number"),
        (read_tiles, f"{LINE}\n{LINE}\n{LINE[:-2]}", "line 3: these 15 cells"),
        (read_car_parks, "AAB...Bx....OO...", "17 cells make no square"),
        (read_car_parks, "AAB0\n00B0", "line 1: a cell cannot hold '0'"),
        (read_peg_boards, "xox\nxxx", "both o and x"),
        (read_peg_boards, "  o\n o o\no . o", "line 2: this does not line up"),
        (read_peg_boards, "ooo\nopo", "line 2: a cell cannot hold 'p'"),
    ],
)
def test_what_could_be_misread_is_refused(read, text, complaint):
    *_, last = read(text.splitlines())
    assert isinstance(last, ModelError) and complaint in str(last)

"""The layouts of pencil puzzles. The puzzles were made up for these tests."""

import random
from itertools import repeat

import pytest

from unriddle import ModelError, count
from unriddle.formats import pencil as p
from unriddle.formats.pencil import Cage, Kenken, Skyscrapers, StarBattle, Sums
from unriddle.models.minesweeper import minesweeper

_ = None
LOOP = [[_, 3, _, 0], [_, _, _, _], [2, _, _, 1]]
KAKURO = [[_, Sums(4, _), Sums(13, _)], [Sums(_, 12), 0, 9], [Sums(_, 5), 0, 0]]
CAGES = [
    Cage(1, "-", [(0, 0), (1, 0)]),
    Cage(6, "*", [(0, 1), (0, 2), (1, 2)]),
    Cage(3, "", [(1, 1)]),
    Cage(3, "/", [(2, 0), (2, 1)]),
    Cage(_, "", [(2, 2)]),
]
SIDES = [3, _, _], [_, 2, _], [_, _, 1], [_, _, _]
SAMPLES = [
    (p.read_slitherlinks, "3 4\n- 3 - 0\n- - - -\n2 - - 1", LOOP),
    (p.read_masyus, "2 3\nw - b\n- W -", [["w", _, "b"], [_, "w", _]]),
    (p.read_numberlinks, "2 4\n1 - - 12\n12 - 1 -", [[1, _, _, 12], [12, _, 1, _]]),
    (p.read_masyus, "2 4\n1 - 2 0\n- 1 - -", [["w", _, "b", _], [_, "w", _, _]]),
    (p.read_numberlinks, "2 4\nA - - C\nc - A -", [[1, _, _, 3], [3, _, 1, _]]),
    (p.read_numberlinks, "2 4\n9 - - A\nA - 9 -", [[9, _, _, 10], [10, _, 9, _]]),
    (p.read_hashis, "2 3\n? - 1\n- - -", [["?", _, 1], [_, _, _]]),
    (p.read_hitoris, "3 3\n- 1 2\n2 3 1\n3 2 -", [[_, 1, 2], [2, 3, 1], [3, 2, _]]),
    (p.read_hashis, "2 3\n8 - 1\n- - -", [[8, _, 1], [_, _, _]]),
    (p.read_hitoris, "3 3\n1 1 2\n2 3 1\n3 2 2", [[1, 1, 2], [2, 3, 1], [3, 2, 2]]),
    (p.read_nurikabes, "2 3\n? - -\n- - 30", [["?", _, _], [_, _, 30]]),
    (p.read_fillominoes, "3 2\n2 -\n- 4\n1 1", [[2, _], [_, 4], [1, 1]]),
    (p.read_pentomino_boards, "2 3\nx X -\n- x x", [[True, True, False], [False, True, True]]),
    (p.read_minefields, "2 4\n0 1 - F\n? 8 * -", p.Minefield([[0, 1, _, "*"], [_, 8, "*", _]])),
    (p.read_kakuros, "3 3\n- 4\\ 13\\\n\\12 0 9\n\\5 0 0", KAKURO),
    (p.read_kenkens, "3 3\n1- 6x -\n- 3 -\n3÷ - -\na b b\na c b\nd d e", Kenken(3, CAGES)),
    (
        p.read_star_battles,
        "4 4 1\nA A B B\nA C C B\nA C C B\nD D D D",
        StarBattle([[*"AABB"], [*"ACCB"], [*"ACCB"], [*"DDDD"]], 1),
    ),
    (
        p.read_skyscrapers,
        "3 3 3\n3 - -\n- 2 -\n- - 1\n- - -",
        Skyscrapers(*SIDES, [[_] * 3] * 3),
    ),
    (
        p.read_skyscrapers,
        "3 3\n3 - -\n- 2 -\n- - 1\n- - -\n- - -\n- 1 -\n- - -",
        Skyscrapers(*SIDES, [[_, _, _], [_, 1, _], [_, _, _]]),
    ),
]


def as_a_spreadsheet(text, blank="-"):
    rows = [[blank if cell == "-" else cell for cell in line.split()] for line in text.split("\n")]
    width = max(map(len, rows))
    return "\n".join(",".join(row + [""] * (width - len(row))) for row in rows)


SAVINGS = {
    "clean": lambda text: text,
    "commas": lambda text: text.replace(" ", ","),
    "commas and spaces": lambda text: text.replace(" ", ", "),
    "semicolons": lambda text: text.replace(" ", ";"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "indented": lambda text: "\t" + text.replace(" ", "   ").replace("\n", "  \n\t"),
    "dots": lambda text: " ".join("." if cell == "-" else cell for cell in text.split(" ")),
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n") + "\r\n\r\n",
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "title": lambda text: "Sunday puzzle 7\n===============\n\n" + text,
    "comments": lambda text: "# from a friend\n" + text.replace("\n", " # hard, this\n# yes\n"),
    "padded": as_a_spreadsheet,
    "padded, with an empty row": lambda text: as_a_spreadsheet(text + "\n"),
    "empty cells": lambda text: as_a_spreadsheet(text, blank=""),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize(("read", "text", "value"), SAMPLES)
def test_however_it_was_saved(reading, read, text, value, saving):
    assert reading(read, SAVINGS[saving](text)) == ([value], [], [])


@pytest.mark.parametrize(("read", "text", "value"), SAMPLES)
def test_several_in_a_file(reading, read, text, value):
    assert reading(read, f"{text}\n\n{text}\n\nThe last one\n{text}") == ([value] * 3, [], [])


@pytest.mark.parametrize(("read", "text", "value"), SAMPLES)
def test_the_size_is_optional(reading, read, text, value):
    if read is not p.read_star_battles:
        rows = text.partition("\n")[2]
        assert reading(read, f"{rows}\n\n{rows}")[:2] == ([value] * 2, [])


@pytest.mark.parametrize(
    "text",
    [
        ".3.0\n....\n2..1",
        "-3-0\n----\n2--1",
        "3x4\n-3-0\n----\n2--1",
        "----\n.3.0\n....\n2..1\n----",
        "-,3.0,-,0.0\n-,-,-,-\n2.0,-,-,1.0",
        "|-|3|-|0|\n|---|---|---|---|\n|-|-|-|-|\n|2|-|-|1|",
        ",-,3,-,0,\n,-,-,-,-,\n,2,-,-,1,\n,,,,,",
    ],
)
def test_other_ways_to_write_a_grid(reading, text):
    assert reading(p.read_slitherlinks, text) == ([LOOP], [], [])


@pytest.mark.parametrize(
    "text",
    [
        "3 3\n- 4, 13,\n,12 0 9\n,5 0 0",
        "- 4, 13, # top, down\n,12 0 9\n,5 0 0",
        "3\t3\n-\t4,\t13,\n,12\t0\t9\n,5\t0\t0",
        "3;3;\n;4,;13,\n,12;0;9\n,5;0;0",
        '3,3\n-,"4,","13,"\n",12",0,9\n",5",0,0',
        '-, "4,", "13,"\n",12", 0, 9\n",5", 0, 0',
        "3, 3\nX 4, 13,\n,12 0 9\n,5 0 0",
    ],
)
def test_a_kakuros_clues_hold_commas(reading, text):
    assert reading(p.read_kakuros, text) == ([KAKURO], [], [])


def test_skyscrapers_may_have_empty_lots(reading):
    text = "3 3 2\n2 . .\n. . .\n. . 1\n. . .\n. . .\n. x .\n1 . .\n"
    clues = Skyscrapers([2, _, _], [_] * 3, [_, _, 1], [_] * 3, [[_] * 3, [_, 0, _], [1, _, _]], 2)
    assert reading(p.read_skyscrapers, text) == ([clues], [], [])
    assert p.write_skyscrapers(clues) == text


def test_a_word_above_a_numberlink_is_a_title(reading):
    found = reading(p.read_numberlinks, "Monday\n#todo\nABBA\n....")
    assert found.instances == [[[1, 2, 2, 1], [_] * 4]]
    assert "'Monday' was taken for a title" in found.messages


def test_files_joined_end_to_end(reading):
    assert reading(p.read_slitherlinks, f"{SAMPLES[0][1]}\n" * 2) == ([LOOP] * 2, [], [])


def test_a_gap_may_part_the_clues_from_the_cages(reading):
    text = "1- 6x -\n- 3 -\n3/ - -\n\nred tan tan\nred c tan\nd d e"
    assert reading(p.read_kenkens, text).instances == [Kenken(3, CAGES)]


def test_one_column_of_large_numbers(reading):
    assert reading(p.read_nurikabes, "2 1\n12\n10").instances == [[[12], [10]]]


def test_the_xs_are_holes_if_the_blanks_number_sixty(reading):
    rows = ["........"] * 3 + ["...xx..."] * 2 + ["........"] * 3
    [board] = reading(p.read_pentomino_boards, "\n".join(rows)).instances
    assert board == [[cell == "." for cell in row] for row in rows]
    [board] = reading(p.read_pentomino_boards, "xxxxxx......\n" * 10).instances
    assert board == [[True] * 6 + [False] * 6] * 10


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (p.read_slitherlinks, "- 1 -\n- 5 -", "line 2: a cell cannot hold '5': write 0 to 4, or ."),
        (p.read_slitherlinks, "- 1 -\n- l -", "line 2: a cell cannot hold 'l'"),
        (p.read_slitherlinks, "- 1 -\n- 1. -", "line 2: a cell cannot hold '1.'"),
        (p.read_slitherlinks, "- 1 -\n- 1\n- - -", "line 2: this has 2 cells: give each row 3"),
        (p.read_slitherlinks, "3 2\n- 1 -\n- - -", "line 1: this size calls for 3 rows of 2"),
        (p.read_slitherlinks, "1 3\n- 1 -\n- - -", "but there are 2 of 3"),
        (p.read_slitherlinks, "3 3\n- 1 -\n- - -", "but there are 2 of 3"),
        (p.read_slitherlinks, "5 5", "line 1: there is no grid below this size"),
        (p.read_slitherlinks, "2 4 1\n- 1 - -\n- - - -", "line 1: this is neither a whole row"),
        (p.read_slitherlinks, "201 3\n- 1 -", "line 1: a grid may have at most 200 cells a side"),
        (p.read_slitherlinks, "- 1 -\n" * 201, "at most 200 cells a side"),
        (p.read_slitherlinks, "." * 201, "at most 200 cells a side"),
        (p.read_nurikabes, ",NaN,,3\n?,,,", "line 1: a cell cannot hold 'NaN'"),
        (p.read_hitoris, "#VALUE!,1,2,3\n1,2,3,4", "line 1: a cell cannot hold '#VALUE!'"),
        (p.read_hashis, "1 - 0", "line 1: a cell cannot hold '0': write 1 to 8"),
        (p.grid_reader(range(4), blanks=False), "1 2 3\n2 - 1", "line 2: a cell cannot hold '-'"),
        (p.read_numberlinks, "A-B\nA-C", "B is at r1c3; C is at r2c3: write each letter"),
        (p.read_masyus, "w..b\nwbq.", "line 2: a cell cannot hold 'q'"),
        (p.read_nurikabes, "...\n.12.\n...", "give each row 3, and put spaces between them"),
        (
            p.read_numberlinks,
            "1 - 2\n1 - 3",
            "2 is at r1c3; 3 is at r2c3: write each number exactly",
        ),
        (p.read_kakuros, "- 46, -\n,4 0 -", "line 1: a cell cannot hold '46\\': write sums from"),
        (p.read_kakuros, "- 4, -\n,4 . -", "no cell to fill: write 0"),
        (p.read_kakuros, "-,4,,3,\n,3,0,0,", "has no clue"),
        (p.read_kenkens, "3+ 2\n- -\na a\nb b", "line 1: 2 is a second clue for the cage a"),
        (p.read_kenkens, "3^ -\n- -\na a\nb b", "line 1: a cell cannot hold '3^'"),
        (p.read_kenkens, "3+ -\n- -\na a", "is 2 wide, so give it 4 rows, and not 3"),
        (p.read_star_battles, "AAB\nABB\nCCC", "line 1: say how many stars"),
        (p.read_star_battles, "2 2 0\nAA\nBB", "line 1: say how many stars"),
        (p.read_star_battles, "2 4 1\nAABB\nAABB", "line 1: this puzzle must be square"),
        (p.read_star_battles, "2 2 1\nA@\nBB", "line 2: there are 3 regions"),
        (p.read_nurikabes, "2 . #\n. . #", "line 1: a cell cannot hold '#'"),
        (p.read_nurikabes, "2..\n#..\n..1", "line 2: a cell cannot hold '#'"),
        (p.read_minefields, "..1?\n..1?\n111?\n????", "line 1: '.' could be opened or covered"),
        (p.read_minefields, "..1-\n..1-\n111-", "line 1: '-' could be opened or covered"),
        (p.read_minefields, "..1#\n..1#\n111#\n####", "line 1: '.' could be opened or covered"),
        (p.read_minefields, ",,1,#\n,,1,#\n1,1,1,#\n#,#,#,#", "line 1: 'an empty cell' could be"),
        (p.read_minefields, " 1##\n1##\n###", "line 2: this does not line up"),
        (p.read_minefields, "  1#\n  1#\n111#\n####", "line 3: this does not line up"),
        (p.read_masyus, "w  b\n w w", "line 2: this does not line up"),
        (p.read_skyscrapers, "4 4 5\n" + "- - - -\n" * 4, "the tallest height: give 1 to 4"),
        (p.read_skyscrapers, "4 4 3\n" + "- 4 - -\n" * 4, "cannot hold '4': write 1 to 3"),
        (p.read_skyscrapers, "- 4 -\n" * 4, "line 1: a cell cannot hold '4': write 1 to 3"),
    ],
)
def test_a_fault_is_named(reading, read, text, message):
    found = reading(read, text)
    assert not found.instances
    assert message in found.errors[0]


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (p.read_slitherlinks, "Monday\n- 1 -\n- - -", "line 1: 'Monday' was taken for a title"),
        (p.read_slitherlinks, "- 1 -\n- - -\nno diagonals", "line 3: 'no diagonals' was taken"),
        (p.read_slitherlinks, "- 1 -\n- - -\n\n2 - -", "line 4: this was joined to the rows above"),
        (p.read_slitherlinks, "1 3\n- 1 -\n\n2 - -", "line 4: this was taken for a new puzzle"),
        (p.read_slitherlinks, "1,,2\n,,\n,3,1", "line 2: this was read as a row of blanks"),
        (p.read_slitherlinks, "1,,2,\n,3,1,", "line 1: the empty last column"),
        (p.read_slitherlinks, "- 1 - -\n\n2 - - -\n- - - 3", "line 3: this was taken for a new"),
        (p.read_hitoris, "1,2,\n2,2,\n3,1,", "line 1: an empty column was left out"),
        (p.read_hashis, "Bridges 2\n1 - 1", "line 1: 'Bridges 2' was taken for a title"),
        (p.read_fillominoes, "4,3,\n1,,2\n,3,1", "line 1: this was read as a row"),
        (p.read_nurikabes, "2 - -\n# - -\n- - 1", "line 2: '# - -' was taken for a comment"),
        (p.read_slitherlinks, "3..2\n----\n0..3", "line 2: this was read as a row of blanks"),
        (p.read_slitherlinks, "3-2\n" * 3 + "---\n" + "-1-\n" * 3, "line 4: this was taken for a"),
        (p.read_fillominoes, ",0,1,2\n0,1,,\n1,,2,\n2,,,3", "line 1: this was taken for the num"),
        (p.read_skyscrapers, "- 1 - -\n" * 4 + "\n" + "- - - -\n" * 4, "line 6: this was taken"),
    ],
)
def test_a_doubt_is_named(reading, read, text, message):
    assert message in reading(read, text).messages


@pytest.mark.parametrize("text", ["# 1 #\n1 2 #", "#1#\r\n12#", "# Game 7\n#,1,#\n1,2,#"])
def test_a_hash_may_be_a_covered_cell(reading, text):
    assert reading(p.read_minefields, text) == ([p.Minefield([[_, 1, _], [1, 2, _]])], [], [])


@pytest.mark.parametrize(
    ("text", "layouts"),
    [
        (". . 1 #\n. . 1 #\n1 1 1 #", 4),
        ("1 # -\n- - -\n- - -", 3 * 2**5),
        ("#...\n.1..\n....", 8 * 2**3),
        (".1#\n.##", 5),
        ("1 5 2\n. 1 # 1 #", 1),
        (". 1 # 1 # 1", 1),
    ],
)
def test_a_blank_that_cannot_be_opened_is_covered(reading, text, layouts):
    [position], errors, warnings = reading(p.read_minefields, text)
    assert (count(minesweeper(position)), errors, warnings) == (layouts, [], [])


@pytest.mark.parametrize(
    ("read", "text", "value"),
    [
        (p.read_slitherlinks, "3..2\n----\n0--3", [[3, _, _, 2], [_] * 4, [0, _, _, 3]]),
        (p.read_slitherlinks, "3-2\n---\n---\n0-3", [[3, _, 2], [_] * 3, [_] * 3, [0, _, 3]]),
        (p.read_slitherlinks, "# 1\n3 - # 1\n#####\n- 2 # 2", [[3, _], [_, 2]]),
        (p.read_hitoris, ",2,3\n1,2,3\n3,1,", [[_, 2, 3], [1, 2, 3], [3, 1, _]]),
        (p.read_minefields, "3-3\n***\n3-3", p.Minefield([[3, _, 3], ["*"] * 3, [3, _, 3]])),
        (p.read_minefields, "01-\n--*", p.Minefield([[0, 1, _], [_, _, "*"]])),
        (p.read_minefields, "#1# # top\n# 2\n###", p.Minefield([[_, 1, _], [_] * 3])),
        (p.read_pentomino_boards, "# mine\n##.\n.##", [[True, True, False], [False, True, True]]),
        (p.read_kakuros, "########\n# 1\n#-------\n- 4, 13,\n,12 0 9\n,5 0 0", KAKURO),
        (p.read_slitherlinks, "3 - - #\n- 2 -", [[3, _, _], [_, 2, _]]),
        (p.read_kakuros, "# 4, 13,\n,12 0 9\n,5 0 0", KAKURO),
        (p.grid_reader(range(5), "#"), "# 1 -\n- - #", [["#", 1, _], [_, _, "#"]]),
        (p.read_star_battles, "2 2 1\nA A\nB b", StarBattle([[*"AA"], [*"BB"]], 1)),
        (p.read_star_battles, "2 2 1\nA A\na a", StarBattle([[*"AA"], [*"aa"]], 1)),
    ],
)
def test_what_looks_like_a_comment_or_a_rule_may_be_cells(reading, read, text, value):
    assert reading(read, text) == ([value], [], [])


@pytest.mark.parametrize("labels", ["#@AB", "@#%*", "A*#~", "%=@#", "+~#="])
@pytest.mark.parametrize("separator", ["", " ", ",", "\t"])
def test_any_mark_may_label_a_region(reading, labels, separator):
    rows = [[labels[int(n)] for n in row] for row in ("0011", "0221", "0221", "3333")]
    text = "# a new one\n4 4 1\n".replace("4 4 1", (separator or " ").join("441"))
    text += "\n# row by row\n".join(map(separator.join, rows))
    assert reading(p.read_star_battles, text) == ([StarBattle(rows, 1)], [], [])


@pytest.mark.parametrize(("clues", "cages"), [("3+ -\n3+ -", 2), ("6+ -\n- -", 1)])
def test_the_clues_show_whether_letter_case_parts_cages(reading, clues, cages):
    [kenken], errors, warnings = reading(p.read_kenkens, f"{clues}\na a\nA A")
    assert (len(kenken.cages), errors, warnings) == (cages, [], [])


def test_a_bad_puzzle_spoils_no_other(reading):
    found = reading(p.read_hashis, "2 3\n1 - 1\n\n1 3\n1 - 9\n\n1 3\n2 - 2")
    assert found.instances == [[[2, _, 2]]]
    assert [error[:6] for error in found.errors] == ["line 1", "line 5"]


@pytest.mark.parametrize("row", ["- " * 5000, "- 1 -"])
def test_an_endless_grid_is_refused(row):
    [error] = p.read_slitherlinks(repeat(row))
    assert "at most 200 cells a side" in str(error)


def test_a_genre_of_your_own(reading):
    read = p.grid_reader(range(-2, 3), "A", "B", "C", {"o": True})
    text = "- a b c\na -2 O -\nb - - -\nc - - 0"
    rows = [[_, "A", "B", "C"], ["A", -2, True, _], ["B", _, _, _], ["C", _, _, 0]]
    assert reading(read, text) == ([rows], [], [])
    with pytest.raises(ModelError, match="a cell cannot be 4: give range"):
        p.grid_reader(4)


@pytest.mark.parametrize(("read", "text", "value"), SAMPLES)
def test_no_damage_ends_in_a_traceback(reading, read, text, value):
    rng = random.Random(text)
    for _round in range(150):
        pieces = [*SAVINGS[rng.choice([*SAVINGS])](text)]
        for _slip in range(rng.randint(1, 6)):
            start = rng.randrange(len(pieces) + 1)
            new = rng.choice([*'\n\n,,;\t -.0129x#\\"|', "", "\n----\n", "\n,,\n", "\n2 2\n"])
            pieces[start : start + rng.choice([0, 1, 1, 8])] = new
        assert all(error.startswith("line ") for error in reading(read, "".join(pieces)).errors)


@pytest.mark.parametrize(("marks", "advice"), [(["%"], "a comment"), (["a", "A"], "either case")])
def test_a_mark_that_could_not_be_read_is_refused(marks, advice):
    with pytest.raises(ModelError, match=advice):
        p.grid_reader(*marks)

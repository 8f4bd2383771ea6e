"""What could be data is used, refused, or named in a warning. A / parts the lines of a file."""

import re
from pathlib import Path

import pytest
from samples import edges, lines, read_cages

from unriddle.formats.grids import read_grids
from unriddle.formats.lists import read_numbers
from unriddle.models.alphametic.equations import read_equations
from unriddle.models.nonogram.reading import read_nonograms
from unriddle.models.sudoku import EXAMPLE
from unriddle.models.sudoku.reading import read_sudokus

SMALL = [[1, 0, 0, 0], [0, 0, 2, 0], [0, 3, 0, 0], [0, 0, 0, 4]]
CLUES = ([[1], [2]], [[2], [1]])
SEND = "SEND + MORE = MONEY"
GRAPHML = "<graphml><graph><node id='a'/>{}</graph></graphml>"


def file_of(text, encoding="utf-8"):
    Path("input.txt").write_text(lines(text), encoding=encoding)
    return "-f", "input.txt", "--json"


@pytest.mark.parametrize(
    ("read", "text", "expected"),
    [
        (read_equations, "FORTY / TEN / + TEN / ----- / SIXTY", "FORTY + TEN + TEN = SIXTY"),
        (read_equations, "FORTY /  / TEN /  / +TEN /  / ___ / SIXTY", "FORTY + TEN +TEN = SIXTY"),
        (read_equations, "FORTY / TEN / + TEN / = SIXTY", "FORTY + TEN + TEN = SIXTY"),
        (read_equations, "FORTY + / TEN + / TEN = / ----- / SIXTY", "FORTY + TEN + TEN = SIXTY"),
        (read_equations, "SEND / MORE + / ----- / MONEY / =====", "SEND + MORE = MONEY"),
        (read_equations, "MONEY / MORE − / ───── / SEND", "MONEY - MORE = SEND"),
        (read_equations, "FORTY /   TEN / + TEN / ----- / SIXTY", "FORTY + TEN + TEN = SIXTY"),
        (read_equations, "  TEN / FORTY / + TEN / ----- / SIXTY", "TEN + FORTY + TEN = SIXTY"),
        (read_equations, "  TEN /   FORTY / + TEN / ----- /   SIXTY", "TEN + FORTY + TEN = SIXTY"),
        (read_equations, "SEND + MORE / ----- / MONEY", "SEND + MORE = MONEY"),
        (read_equations, "S I X / S I X / + S I X / --- / N I N E", "SIX + SIX + SIX = NINE"),
        (read_equations, "TEXT / + BOOK / ---- / STUDY", "TEXT + BOOK = STUDY"),
        (read_equations, "ABCD / x 4 / ---- / DCBA", "ABCD × 4 = DCBA"),
        (read_equations, "A B C D / X 4 / ---- / D C B A", "ABCD × 4 = DCBA"),
        (read_equations, "abcd / x4 / ---- / dcba", "abcd ×4 = dcba"),
        (read_equations, "A B / x C / --- / D E", "AB × C = DE"),
        (read_equations, "1. TO + GO = OUT.", "TO + GO = OUT"),
        (read_equations, "• “TO + GO = OUT”", "TO + GO = OUT"),
        (read_equations, "``` / * TO + GO = OUT / ```", "TO + GO = OUT"),
        (read_equations, 'id,puzzle,notes / 7,TO + GO = OUT,"easy, this"', "TO + GO = OUT"),
        (edges, "New York,Boston / Boston,Troy", ["Boston-New York", "Boston-Troy"]),
        (edges, "New York\tBoston / Boston\tTroy", ["Boston-New York", "Boston-Troy"]),
        (edges, '"New York" Boston / Boston Troy', ["Boston-New York", "Boston-Troy"]),
        (edges, "C# F# / F# G # a remark / G C#", ["C#-F#", "C#-G", "F#-G"]),
        (edges, "A,Room 1 / A,Room 2", ["A-Room 1", "A-Room 2"]),
        (edges, "A;Room #1 / A;Room #2", ["A-Room #1", "A-Room #2"]),
        (edges, '"Troy, NY",A / A,"The ""B"""', ['A-The "B"', "A-Troy, NY"]),
        (edges, "Weight,Target,Source / 2,B,A / 3,C,B", ["A-B", "B-C"]),
        (edges, ",source,target / 0,A,B / 1,B,C", ["A-B", "B-C"]),
        (edges, "| from | to | / |---|---| / | A | B | / | B | C |", ["A-B", "B-C"]),
        (edges, "sep=; / A;B;0,5 / B;C;1,5", ["A-B", "B-C"]),
        (edges, "1 2 1E-3 / 2 3 -.5 / 3 4 inf / 4 5 NaN", ["1-2", "2-3", "3-4", "4-5"]),
        (edges, "A B, 3 / B C, 4", ["A-B", "B-C"]),
        (edges, "A B 0,5 / B C 0,7", ["A-B", "B-C"]),
        (edges, "Room A,1 / Room B,1 / Hall,1", ["1-Hall", "1-Room A", "1-Room B"]),
        (edges, "1 2 1,200 / 2 3 900", ["1-2", "2-3"]),
        (edges, "A;B / B,C / C\tA", ["A-B", "A-C", "B-C"]),
        (edges, "Christopher\tAl / Al\t\tBo B", ["Al-Bo B", "Al-Christopher"]),
        (edges, "A, B 1; / B 1, C; // last", ["A-B 1", "B 1-C"]),
        (edges, "[(A, B), / (B, C)]", ["A-B", "B-C"]),
        (edges, ",u,v / 0,10,20 / 1,20,30", ["10-20", "20-30"]),
        (edges, "```xml / " + GRAPHML.format("") + " / ```", []),
        (read_numbers, "1. 50 / 2. 30", [50, 30]),
        (read_numbers, "[1] 50 30", [50, 30]),
        (read_numbers, '"","x" / "1",5 / "2",3', [5, 3]),
        (read_grids, "[[1, None], / [None, 2]]", [[1, None], [None, 2]]),
        (read_grids, "1 2 | 3 4 / 5 6 | 7 8", [[1, 2, 3, 4], [5, 6, 7, 8]]),
        (read_grids, "x 1 2 / 1 2 x / 2 x 1", [[None, 1, 2], [1, 2, None], [2, None, 1]]),
        (read_sudokus, "1| | | /  | |2| /  |3| | /  | | |4", SMALL),
        (read_equations, "Puzzle 1: TO + GO = OUT", "TO + GO = OUT"),
        (read_equations, ",,T,O / +,,G,O / - - - - / ,O,U,T", "TO + GO = OUT"),
        (edges, "\u2028 / A B / B C", ["A-B", "B-C"]),
        (edges, "p edge 2 1 / \x1c / e 1 2", ["1-2"]),
        (edges, "1 - 2 / 2 -> 3", ["1-2", "2-3"]),
        (edges, "1 2 {} / 2 3 {'weight': 2}", ["1-2", "2-3"]),
        (edges, "p edge 2 1 / d 2 L2 / v 0.5 1 / x SEED 7 / n 1 4 / e 1 2 2.5e0", ["1-2"]),
        (read_numbers, "values: 5 3 / 4 1", [5, 3, 4, 1]),
        (read_numbers, '"1,200" / "30"', [1200, 30]),
        (read_numbers, "+5 / 3.0 / −4 / 1.200E+03 / -2.00", [5, 3, -4, 1200, -2]),
        (read_numbers, "id,Value,remarks / 1,7,big / 2,5,", [7, 5]),
        (read_numbers, "id;value / 1;1 300 / 2;5", [1300, 5]),
        (read_cages, "3E+00,r1c1+r1c2", [(3, [(0, 0), (0, 1)])]),
        (read_equations, "#1 TO + GO = OUT # easy", "TO + GO = OUT"),
        (read_equations, "Puzzle #1: TO + GO = OUT", "TO + GO = OUT"),
        (read_numbers, "[5, 3, / 4]", [5, 3, 4]),
        (read_numbers, "(5, 3)", [5, 3]),
        (read_numbers, '"5","3","1,200"', [5, 3, 1200]),
        (read_numbers, "id\tvalue / 1\t1,200 / 2\t3 400", [1200, 3400]),
        (read_numbers, "100,200,300", [100, 200, 300]),
        (read_numbers, "100 200 300", [100, 200, 300]),
        (read_cages, 'Sum,Cells / 3.0,"R1C1 R1C2"', [(3, [(0, 0), (0, 1)])]),
        (read_cages, "sum,cells / 3,r1c1,r1c2", [(3, [(0, 0), (0, 1)])]),
        (read_sudokus, ",1,2,3,4 / 1,1,,, / 2,,,2, / 3,,3,, / 4,,,,4", SMALL),
        (read_sudokus, ";A;B;C;D / 0;1.0;;; / 1;;;2.0; / 2;;3.0;; / 3;;;;4.0", SMALL),
        (read_sudokus, "  c1 c2 c3 c4 / r1 1 . . . / r2 . . 2 . / r3 . 3 . . / r4 . . . 4", SMALL),
        (read_sudokus, "1 – – – / — — 2 — / ‒ 3 − − / ‑ ‑ ‑ 4", SMALL),
        (read_sudokus, "My own,,, / ,,, / 1.0E+00,,, / ,0.0,2E+00, / ,3,, / ,,,4", SMALL),
        (read_sudokus, "1: 1... / 2: ..2. / 3: .3.. / 4: ...4", SMALL),
        (read_grids, "3-2 / --- / 0-3", [[3, None, 2], [None] * 3, [0, None, 3]]),
        (read_grids, "# 1 / ----- / 1 2 / 3 4 # 2 / -----", [[1, 2], [3, 4]]),
        (read_sudokus, "1.....2..3.....4,easy", SMALL),
        (read_sudokus, "Puzzle 7;1000002003000004;2.5", SMALL),
        (read_sudokus, "1243342143122134 1.....2..3.....4", SMALL),
        (read_sudokus, "1… / ..2. / .3.. / …4", SMALL),
        (read_sudokus, "| 1 | | | | / | | | 2 | | / | | 3 | | | / | | | | 4 |", SMALL),
        (read_sudokus, "1 . || . . / . . || 2 . / ====++==== / . 3 || . . / . . || . 4", SMALL),
        (read_sudokus, "[[1,0,0,0], / [0,0,2,0], / [0,3,0,0], / [0,0,0,4]]", SMALL),
        (read_grids, ",A,B / 1,5, / 2,,7", [[5, None], [None, 7]]),
        (read_grids, ", / 1,. / .,2", [[1, None], [None, 2]]),
        (read_grids, "1,., / .,2,", [[1, None], [None, 2]]),
        (read_nonograms, "width 2 / my_key 3 / height 2 / rows / 1 / 2 / cols / 2 / 1", CLUES),
        (read_nonograms, "width 2 / height 2 / rows / 1 / k-2 / 2 / cols / 2 / 1 / id3 / 7", CLUES),
        (read_nonograms, 'title "#1" / rows / 1 / 2 / columns / 2 / 1 / goal / 10 / 11', CLUES),
    ],
)  # fmt: skip
def test_is_read_in_silence(reading, read, text, expected):
    assert reading(read, lines(text)) == ([expected], [], [])


@pytest.mark.parametrize(
    ("read", "text", "expected", "warning"),
    [
        (read_equations, "Puzzle / TO / + GO / --- / OUT", "TO + GO = OUT", "1: .*title"),
        (read_equations, "SUM /  / TO / + GO / --- / OUT", "TO + GO = OUT", "1: .*title"),
        (read_equations, "My sums / ======= / A + A = B", "A + A = B", "1: .*title"),
        (read_equations, "SEND / MORE / ---- / MONEY", "SEND + MORE = MONEY", "1: .*no sign"),
        (read_equations, "A B + C = D", "AB + C = D", "1: .*one word"),
        (read_equations, "ABxC = DE", "AB×C = DE", "1: .*times"),
        (read_equations, "- A + B = C", "A + B = C", "1: .*mark of a list"),
        (read_equations, "EASY /  SEND / +MORE / ----- / MONEY", "SEND +MORE = MONEY", "1: 'EASY'"),
        (read_equations, "MINE /   SEND / + MORE / ----- /  MONEY", SEND, "1: 'MINE' .*title"),
        (read_equations, "MINE /   SEND / + MORE / ----- /   MONEY", SEND, "1: 'MINE' .*title"),
        (read_equations, "MINE / SEND + MORE / ----- / MONEY", SEND, "1: 'MINE' .*title"),
        (read_equations, "MINE / SEND + / MORE / = MONEY", SEND, "1: 'MINE' .*title"),
        (read_equations, "QUICK / SEND / + MORE / --- / MONEY", f"QUICK + {SEND}", "1: QUICK was"),
        (read_equations, "ME / A / + B / + C / --- / DE", "A + B + C = DE", "1: 'ME' .*title"),
        (read_equations, "EASY / SEND / + MORE / --- / MONEY", f"EASY + {SEND}", "1: EASY was"),
        (edges, "Exam clashes / source,target / A,B / B,C", ["A-B", "B-C"], "1: .*title"),
        (edges, "Exam clashes / source target / A B / B C", ["A-B", "B-C"], "1: .*title"),
        (edges, "Exam clashes / A,B / B,C", ["A-B", "B-C"], "1: .*title"),
        (edges, "from to / to a / a from", ["a-from", "a-to", "from-to"], "1: .*come again"),
        (edges, "u v / 1 2 / 2 3", ["1-2", "2-3"], "1: .*title"),
        (read_numbers, "name,value / a,5 / b,3 / Total,8", [5, 3], "4: 'Total,8'"),
        (read_numbers, "Top 10 / 5 3", [5, 3], "1: .*title"),
        (read_numbers, "My values / 5 3 / 4 1", [5, 3, 4, 1], "1: .*title"),
        (read_numbers, "30 / 1\u202f200", [30, 1, 200], "2: 1 200 was read as several"),
        (read_numbers, "age,value / 1,7", [7], "1: the column 'age'"),
        (read_cages, "Killer / 3: r1c1", [(3, [(0, 0)])], "1: .*title"),
        (read_sudokus, "oops / 1.....2..3.....4", SMALL, "1: .*title"),
        (read_sudokus, "1... / ..2. / .3.. / ...4 /  / 1234", SMALL, "6: .*title"),
        (read_grids, "0,1 / 1,2 / 3,4", [[1, 2], [3, 4]], "1: .*numbers of the columns"),
        (read_grids, "3.2 / --- / 0.3", [[3, None, 2], [None] * 3, [0, None, 3]], "2: .*blanks"),
        (read_grids, "Grid 1 / 1 2 / 3 4", [[1, 2], [3, 4]], "1: .*title"),
        (read_sudokus, "0,1,2,3 / 1,,, / ,,2, / ,3,, / ,,,4", SMALL, "1: .*title"),
        (read_equations, "1. / TO / + GO / --- / OUT", "TO + GO = OUT", "1: .*title"),
        (edges, "A B / B C / The end", ["A-B", "B-C", "The-end"], "3: .*note"),
        (edges, "A,B / А,C", ["A-B", "C-А"], "2: 'А' and"),
        (read_grids, "1,, / ,2,", [[1, None], [None, 2]], "1: empty cells"),
        (read_grids, ",1,2 / 1,2, / 2,,1", [[2, None], [None, 1]], "1: .*numbers of the columns"),
        (read_nonograms, "rows / 1 / 2 / oops / columns / 2 / 1", CLUES, "4: .*title"),
    ],
)  # fmt: skip
def test_is_read_with_a_warning(reading, read, text, expected, warning):
    found = reading(read, lines(text))
    assert (found.instances, found.errors) == ([expected], [])
    assert re.search(f"line {warning}", found.messages)


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (read_cages, "3: 1c1 1c2 / 3: r3c3 r3c4", "line 1: this is no cage"),
        (read_numbers, "l0 / 4", "line 1"),
        (read_numbers, "value / NaN / 4", "line 2: 'NaN' is not a whole number"),
        (read_numbers, "5 / #DIV/0! / 4", "line 2"),
        (read_numbers, 'value / "" / 5', "line 2: this value is missing"),
        (read_numbers, "5 / (3)", "line 2"),
        (read_numbers, "5, (3), 4", "line 1"),
        (read_numbers, "id;value / 1;1,000 / 2;5", "line 2: '1,000' is not a whole number"),
        (read_numbers, "1.000 / 5", "line 1: 1.000 could be 1 or 1000"),
        (read_numbers, "5 / 1.23457E+11", "line 2"),
        (read_numbers, '5 / "3,5"', "line 2"),
        (read_numbers, "5 / 10² / 10₂", "line 2"),
        (read_numbers, "5 3#4", "line 1"),
        (read_numbers, "5\0 / 3\0", "line 1 is not plain text"),
        (edges, "A,B / ,C,2", "line 2"),
        (edges, "Around Troy / Albany,Troy / Troy,Rome", "line 1: this is no edge"),
        (edges, "New York Boston / Boston Troy", "line 1: this is no edge"),
        (read_grids, "l . / 1 2 / 3 4", "line 1: a cell cannot hold 'l'"),
        (read_grids, "3 / 1 . / . 2", "line 1: this has 1 cells"),
        (read_cages, "3: r0c0 r0c1", "line 1: rows and columns count from 1"),
        (read_nonograms, "rows / l,1 / columns / 1", "line 2: 'l' is not"),
        (read_sudokus, "1OOO / OO2O / O3OO / OOO4", "line 1: 'O' is not a symbol"),
        (read_sudokus, "Row a: 1... / Row b: ..2. / Row c: .3.. / Row d: ...4", "line 1"),
        (read_sudokus, EXAMPLE.replace(".", "o"), "line 1: 'O' is not a symbol"),
        (edges, "source,target,weight / A,B,1 / B,,2", "line 3: there is nothing under 'target'"),
        (edges, "p edge 3 2 / e 1 2", "promises 2 edges and has 1"),
        (edges, "p edge 3 2 / e 1 2 / e 2 3 x", "line 3"),
        (edges, GRAPHML.format("</graph><graph>"), "several graphs"),
        (edges, GRAPHML.format("<edge source='a'/>"), "<edge>"),
        (edges, GRAPHML.format("<egde/>"), "<egde>"),
        (read_equations, "ABC / x DE / --- / FGH / IJK / --- / LMNO", "line [56]"),
        (read_equations, "SEND + MORE = МONEY", "М in МONEY is Cyrillic"),
        (read_sudokus, f"{EXAMPLE[:64].replace('9', '.')} {EXAMPLE[64:]}", "line 1"),
        (read_grids, "1 2 3 / 4 5 6 /  / 1 2 3 / 4 5 6", "line 4: this was joined"),
        (read_nonograms, "width 2 / height 2 / rows / 1 /  / columns / 2 / 1", "add up"),
    ],
)  # fmt: skip
def test_is_loud(reading, read, text, message):
    assert re.search(message, reading(read, lines(text)).messages)


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (read_numbers, "1,200 / 30", "line 1: 1,200 could be one number or several"),
        (read_numbers, "100,000 / 200,000", "line 1: 100,000 could be"),
        (read_numbers, "4;3,5", "line 1: 3,5 could be"),
        (read_numbers, "0 5 / 1 3 / 2 4", "line 1: the first column seems to number the rows"),
        (read_grids, "1 . # / . 5 #", "line 1: a cell cannot hold '#'"),
        (read_grids, "1.. / #.5 / ..2", "line 2: a cell cannot hold '#'"),
        (read_sudokus, "1.....2..3.....4 1.....2..3.....4", "line 1: there are several puzzles"),
        (read_sudokus, f"{EXAMPLE} {EXAMPLE}", "line 1: there are several puzzles"),
        (edges, "p edge 3 3 / e 1 2 / e 2 3", "promises 3 edges and has 2"),
        (edges, GRAPHML.format("<edge source='a' target='b'/>"), "'b', which has no <node>"),
    ],
)
def test_what_would_most_likely_be_misread_is_refused(reading, read, text, message):
    found = reading(read, lines(text))
    assert not found.instances
    assert message in found.errors[0]


def test_a_bad_instance_loses_no_other(reading, cli):
    found = reading(read_grids, lines("1 2 / 3 /  / 5 6 / 7 8"))
    assert (found.instances, len(found.errors)) == ([[[5, 6], [7, 8]]], 1)
    done = cli("count", "queens", *file_of("n,notes / 4,a / ,b / 5,c"), code=2)
    assert [record.get("count") for record in done.records] == ["2", None, "10"]


def test_only_the_first_few_titles_are_named(reading):
    found = reading(read_sudokus, f"Hard\n{EXAMPLE}\n" * 50)
    assert (len(found.instances), len(found.warnings)) == (50, 6)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("puzzle", "text", "count"),
    [
        ("alphametic", "FORTY / TEN / + TEN / ----- / SIXTY", 1),
        ("alphametic", "SEND / MORE + / ----- / MONEY", 1),
        ("alphametic", "ABCD / x 4 / ---- / DCBA", 1),
        ("sudoku", ",1,2,3,4 / 1,1,,, / 2,,,2, / 3,,3,, / 4,,,,4", 1),
        ("queens", "n / 8.0", 92),
        ("queens", "name,n / small,8", 92),
        ("queens", "N = ８", 92),
    ],
)
def test_counts_from_the_command_line(cli, puzzle, text, count):
    done = cli("count", puzzle, *file_of(text))
    assert ([record["count"] for record in done.records], done.stderr) == ([str(count)], "")


@pytest.mark.slow
@pytest.mark.parametrize(
    "words", [["n", "=", "8"], ["n", "=8"], ["n=", "8"], ["n = 8"], ["ｎ＝８"], ["N", "＝", "8"]]
)
def test_spaces_around_a_parameters_sign(cli, words):
    assert cli("count", "queens", *words).stdout == "92\n"


def test_a_slip_on_the_first_line_of_values_is_no_title(cli):
    done = cli("count", "keypad", *file_of("l0 / 4"), code=2)
    assert "line 1" in done.stdout + done.stderr


@pytest.mark.slow
@pytest.mark.parametrize(("encoding", "line"), [("cp1251", 2), ("utf-16", 1), ("utf-16-le", 1)])
def test_another_encoding_is_refused(cli, encoding, line):
    done = cli("solve", "graph-colouring", *file_of("# 3 / А Б / Б В / В А", encoding), code=2)
    assert re.search(f"line {line}.* UTF-8", done.stdout + done.stderr)


def test_a_users_reader_and_a_users_text_get_what_was_typed(cli):
    Path("mine.py").write_text(
        "from unriddle import *\n"
        "def length(text: str):\n"
        "    model = Model()\n"
        "    model.int_var('x', 1, len(text))\n"
        "    return model\n"
        "whole = puzzle(read=lambda file: file.read())(length)\n"
    )
    arguments = file_of("..#²… # a remark / -----")
    assert [r["count"] for r in cli("count", "mine.py:length", *arguments).records] == ["5", "5"]
    done = cli("count", "mine.py:whole", *file_of("café", "latin-1"), code=2)
    assert "not UTF-8" in done.stdout + done.stderr


def test_a_second_puzzle_in_one_value_is_refused(cli):
    assert "more than one" in cli("count", "sudoku", f"{EXAMPLE}\n{EXAMPLE}", code=2).stderr


def test_the_rows_of_a_large_sudoku_are_no_small_ones(reading):
    rows = ["1" + "." * 15, ".G" + "." * 14, *["." * 16] * 14]
    grid = [[1] + [0] * 15, [0, 16] + [0] * 14, *[[0] * 16] * 14]
    for between in " \n":
        assert reading(read_sudokus, between.join(rows)) == ([grid], [], [])


def test_a_long_serial_number_is_no_small_sudoku(reading):
    grid = [[1] + [0] * 8, *[[0] * 9] * 8]
    assert reading(read_sudokus, f"{12:016},1{'.' * 80}") == ([grid], [], [])

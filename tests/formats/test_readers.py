import json
import re
import warnings

import networkx as nx
import pytest
from samples import read_cages

import unriddle as u
from unriddle.formats.graphs import read_graph
from unriddle.formats.grids import read_grids
from unriddle.models.graph_colouring import graph_colouring
from unriddle.models.nonogram import nonogram
from unriddle.models.nonogram.reading import read_nonograms
from unriddle.models.sudoku import EXAMPLE, sudoku
from unriddle.models.sudoku.reading import read_sudokus

ROWS = [EXAMPLE[start : start + 9] for start in range(0, 81, 9)]


GRID = [[int(cell.replace(".", "0")) for cell in row] for row in ROWS]


PLAIN = "\n".join(ROWS)


def ruled(rule, blank="."):
    lines = ["|".join(row[i : i + 3] for i in (0, 3, 6)).replace(".", blank) for row in ROWS]
    return "\n".join([*lines[:3], rule, *lines[3:6], rule, *lines[6:]])


def separated(mark, blank):
    return "\n".join(mark.join(cell.replace(".", blank) for cell in row) for row in ROWS)


def sudokus(text):
    return list(read_sudokus(text.splitlines(keepends=True)))


@pytest.mark.parametrize(
    "text",
    [
        EXAMPLE,
        EXAMPLE.replace(".", "0") + "  rated 7.2",
        f"quizzes,solutions\n{EXAMPLE},{'1' * 81}",
        ",".join(EXAMPLE),
        *(PLAIN.replace(".", blank) for blank in ".0xX*_-?"),
        f"#Aauthor\n#B03-08-2006\n[Puzzle]\n{PLAIN}",
        f"Grid 01\n\n{PLAIN}\n\nSolved on 2024-01-15",
        f"2024-01-15\n{PLAIN}",
        PLAIN.replace("\n", "\r\n\r\n"),
        "\n".join([*ROWS[:4], "", *ROWS[4:]]),
        ruled("-----------"),
        ruled("---+---+---", blank="-"),
        f"*-----------*\n{ruled('|---+---+---|')}\n*-----------*",
        separated(" ", "."),
        separated(",", ""),
        separated(";", "0"),
        re.sub("[0-9]", r"\g<0>.0", separated(",", "0")),
        separated("\t", ""),
        *(ruled("", blank).replace("|", "\t") for blank in "._"),
        separated(",", "").replace("\n", ",\n") + ",",
        separated(", ", "0").replace("\n", ",\n"),
        f"My sudoku,,,,,,,,\n,,,,,,,,\n{separated(',', '')}\n,,,,,,,,",
    ],
)
def test_sudoku_layouts(text):
    assert sudokus(text) == [GRID]


def test_a_row_is_no_date_for_having_two_dots():
    [grid] = sudokus("\n".join(["1.52.7469", *ROWS[1:]]))
    assert grid == [[1, 0, 5, 2, 0, 7, 4, 6, 9], *GRID[1:]]


def test_an_empty_row_of_a_spreadsheet_is_a_row():
    text = separated(",", "").split("\n")
    assert sudokus("\n".join([*text[:8], ",,,,,,,,"])) == [[*GRID[:8], [0] * 9]]


@pytest.mark.parametrize(
    ("symbols", "blank"),
    [
        ("0123456789abcdef", "."),
        ("123456789ABCDEFG", "0"),
        ("ABCDEFGHIJKLMNOP", "-"),
        ([f"{n} " for n in range(1, 17)], "0 "),
    ],
)
def test_symbols_of_large_sudokus(symbols, blank):
    grid = [
        [(4 * r + r // 4 + c) % 16 + 1 if (r + c) % 3 else 0 for c in range(16)] for r in range(16)
    ]
    text = "\n".join("".join(symbols[v - 1] if v else blank for v in row) for row in grid)
    assert sudokus(text) == [grid]


@pytest.mark.parametrize(
    ("bad", "line"),
    [
        ("\n".join(ROWS[:8]), 11),
        ("\n".join([*ROWS[:4], ROWS[4] + "1", *ROWS[5:]]), 15),
        ("\n".join([*ROWS[:4], "o" + ROWS[4][1:], *ROWS[5:]]), 15),
        (EXAMPLE[:-1], 11),
    ],
)
def test_a_bad_sudoku_is_named_by_line_and_loses_no_other(bad, line):
    first, error, last = sudokus(f"{PLAIN}\n\n{bad}\n\n{PLAIN}")
    assert first == last == GRID
    assert f"line {line}" in str(error)


def test_a_batch_streams():
    lines = iter([EXAMPLE] * 1000)
    assert next(read_sudokus(lines)) == GRID
    assert len(list(lines)) == 999


def test_small_and_large_sudokus():
    assert u.count(sudoku(*sudokus("." * 16))) == 288
    pattern = [[(5 * r + r // 5 + c) % 25 + 1 for c in range(25)] for r in range(25)]
    text = "\n".join(
        "".join(chr(64 + v) if r != c else "." for c, v in enumerate(row))
        for r, row in enumerate(pattern)
    )
    assert u.solve(sudoku(*sudokus(text))).solution["grid"] == pattern


@pytest.mark.parametrize(
    "text",
    [
        'title "T"\nwidth 3\nheight 3\n\nrows\n1,1\n0\n2\n\ncolumns\n1,1\n1\n1\n\ngoal "111111111"',
        "A title\nHEIGHT 3\nWIDTH 3\nCOLUMNS\n1 1\n\n1\n\n1\nROWS\n1;1\n\n2\n",
    ],
)
def test_nonograms(text):
    assert list(read_nonograms(text.splitlines())) == [([[1, 1], [], [2]], [[1, 1], [1], [1]])]


def test_a_bad_nonogram_is_named_by_line():
    (error,) = read_nonograms(["width 1", "height 1", "rows", "1a", "columns", "1"])
    assert "line 4" in str(error)


@pytest.mark.parametrize(
    "text",
    [
        "c a comment\np edge 3 4\ne 1 2\ne 2 1\ne 2 3\ne 3 2",
        "Title\nP COL 3 2\n\nE 1 2\nE\t2\t3",
        "# edges\n1 2\n2 3 0.5",
        "source,target\n1.0,2.0\n2,3",
        "\n".join(nx.generate_graphml(nx.path_graph([1, 2, 3]))),
    ],
)
def test_graphs(text):
    assert {frozenset(map(int, edge)) for edge in read_graph(text.splitlines(True)).edges} == {
        frozenset({1, 2}),
        frozenset({2, 3}),
    }


def test_square_grids_set_apart_are_a_batch_and_bands_are_one_grid():
    with pytest.warns(UserWarning, match="line 4: 'Next' was taken for a title"):
        grids = list(read_grids(["1 .", ". 2", "", "Next", "3,", ",4"], 0))
    assert grids == [[[1, 0], [0, 2]], [[3, 0], [0, 4]]]
    assert list(read_grids(["12.", "", "3.4", "..5"])) == [
        [[1, 2, None], [3, None, 4], [None, None, 5]]
    ]


def test_self_loops_are_dropped_with_a_warning():
    with pytest.warns(UserWarning, match="self-loops"):
        assert list(read_graph(["p edge 2 2", "e 1 1", "e 1 2"]).edges) == [(1, 2)]


@pytest.mark.parametrize(
    ("read", "lines", "message"),
    [
        (read_graph, ["p edge 2 1", "e 1 3"], "line 2: there is no node 3"),
        (read_graph, ["1 2", "3", "2 4"], "line 2"),
        (read_graph, ["NaN,2", "2,3", "3,4"], "line 1 could be a title"),
        (read_graph, ["<graphml>", "<graph>"], "line 1"),
        (read_graph, ["p edge 99999999999 1"], "limit"),
        (read_cages, ["3: r1c1 r1c2", "four: r2c1"], "line 2"),
        (lambda lines: list(read_grids(lines)), ["1 2", "3"], "line 2"),
    ],
)
def test_errors_name_the_line(read, lines, message):
    with pytest.raises(u.ModelError, match=message):
        read(lines)


@pytest.mark.slow
def test_published_sudokus(shared):
    for entry in json.loads((shared / "sudoku/expected.json").read_text())["files"]:
        read = sudokus((shared / "sudoku" / entry["file"]).read_text())
        for givens, expected in zip(read, entry["puzzles"], strict=True):
            assert (
                "".join(entry["symbols"][v - 1] if v else "." for row in givens for v in row)
                == expected["puzzle"]
            )
            assert u.count(sudoku(givens), solver="backtrack") == expected["solutions"]


def test_published_nonograms(shared):
    for entry in json.loads((shared / "nonograms/expected.json").read_text())["puzzles"]:
        (clues,) = read_nonograms((shared / "nonograms" / entry["file"]).read_text().splitlines())
        (solution,) = u.solutions(nonogram(clues))
        assert ["".join(map(str, row)) for row in solution["grid"]] == entry["goal"]


def test_published_graphs(shared):
    for entry in json.loads((shared / "graphs/expected.json").read_text())["graphs"]:
        with warnings.catch_warnings(action="ignore"):
            graph = read_graph((shared / "graphs" / entry["file"]).read_text().splitlines())
        assert graph.number_of_edges() == entry["distinct_edges"]
        assert u.solve(graph_colouring(graph)).objective == entry["chromatic_number"]

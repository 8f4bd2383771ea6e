import shutil
import sys
from pathlib import Path

import pytest

import unriddle as u

ROWS = [[1, 0, 0, 0], [0] * 4, [0] * 4, [0] * 4]  # A quarter of the 288 small sudokus.


@pytest.fixture(autouse=True)
def files(in_a_scratch_folder, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    Path("one.txt").write_text("1...\n....\n....\n....\n")
    Path("two.txt").write_text("1" + "." * 15 + "\n" + "." * 16 + "\n")
    Path("sum.txt").write_text("SEND + MORE = MONEY\n")
    Path("q.fzn").write_text(u.export(u.load("queens", 6), "flatzinc"))
    Path("mine.py").write_text(
        "from unriddle import *\n"
        "@puzzle\n"
        "def letters(puzzle: str):\n"
        "    (model := Model()).int_var('x', 1, len(puzzle))\n"
        "    return model\n"
    )


@pytest.mark.parametrize(
    ("data", "parameters", "expected"),
    [
        (["queens", 6], {}, 4),
        (["Queens", "6"], {}, 4),
        (["queens", "n=6"], {}, 4),
        (["queens"], {"n": 6}, 4),
        (["queens"], {"n": "6"}, 4),
        (["knight-tour", 3, "4"], {}, 16),
        (["SEND + MORE = MONEY"], {}, 1),
        (["SEND + MORE = MONEY"], {"leading_zeros": True}, 25),
        (["alphametic", "sum.txt"], {}, 1),
        (["sudoku", ROWS], {}, 72),
        (["sudoku", "1" + "." * 15], {}, 72),
        (["sudoku", "one.txt"], {}, 72),
        (["sudoku", Path("one.txt")], {}, 72),
        (["https://puzz.link/p?sudoku/4/4/1u"], {}, 72),
        (["sudoku", "https://puzz.link/p?sudoku/4/4/1u"], {}, 72),
        ([Path("q.fzn")], {}, 4),
        (["mine.py", "one.txt"], {}, len("one.txt")),
        (["mine.py:letters"], {"puzzle": "a=b"}, 3),
    ],
)
def test_it_loads_what_the_command_line_would(data, parameters, expected):
    assert u.count(u.load(*data, **parameters)) == expected


@pytest.mark.skipif(not shutil.which("minizinc"), reason="MiniZinc is not installed")
def test_minizinc_takes_data_files_and_values():
    Path("m.mzn").write_text("int: n; array[int] of int: w; var sum(w)..n: x;")
    Path("d.dzn").write_text("w = [1, 2];")
    assert u.count(u.load("m.mzn", Path("d.dzn"), n=7)) == 5
    assert u.count(u.load("m.mzn", "n=7", w=[2, 2])) == 4


def test_an_array_from_a_file_is_compared_by_its_terms():
    Path("a.fzn").write_text(
        "var 1..3: x; var 1..3: y;\n"
        "array [1..2] of var int: a :: output_array([1..2]) = [x, y];\n"
        "solve satisfy;\n"
    )
    model = u.load("a.fzn")
    with pytest.raises(u.ModelError, match=r"model\['a'\].terms\(\)\['a\[1\]'\]"):
        model.add(model["a"] != [1, 2])
    model.add(model["a"].terms()["a[1]"] == 2)
    assert u.count(model) == 3


def test_several_models_come_from_a_sweep_or_a_file():
    assert [*map(u.count, u.load_all("queens", "4..6"))] == [2, 10, 4]
    assert [*map(u.count, u.load_all("sudoku", "two.txt"))] == [72, 288]


@pytest.mark.parametrize(
    ("data", "parameters", "message"),
    [
        (["quens"], {}, "Did you mean 'queens'"),
        (["queens"], {"m": 4}, "no parameter 'm'"),
        (["queens", 4], {"n": 4}, "n is given twice"),
        (["queens", 4, 5], {}, "5 is one value too many"),
        (["queens"], {"n": "4..5"}, "call load_all"),
        (["sudoku", "two.txt"], {}, "call load_all"),
        (["sudoku", "missing.txt"], {}, "cannot read missing.txt"),
        (["one.txt"], {}, "name its puzzle"),
        ([u.Model()], {}, "takes a name or a file"),
    ],
)
def test_bad_input_names_the_fix(data, parameters, message):
    with pytest.raises(u.ModelError, match=message):
        u.load(*data, **parameters)


def test_a_puzzle_with_an_address_and_no_reader_takes_both_addresses_and_grids():
    Path("ones.py").write_text(
        "from unriddle import *\n"
        "from unriddle.formats.puzzlink import grid_address\n"
        "@puzzle(address=grid_address('ones', range(1, 9)))\n"
        "def ones(clues: list[list[int | None]]):\n"
        "    (model := Model()).int_var('x', 1, sum(row.count(None) for row in clues))\n"
        "    return model\n"
    )
    for source in "one.txt", "https://puzz.link/p?ones/4/4/1u":
        assert u.count(u.load("ones.py", source)) == 15

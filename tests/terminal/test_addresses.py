"""A puzz.link address stands for a puzzle, and a puzzle is exported as one."""

from pathlib import Path

import pytest

from unriddle import ModelError, export, puzzle
from unriddle.formats.puzzlink import grid_address, read_address, write_address
from unriddle.models.nonogram import nonogram
from unriddle.models.queens import queens
from unriddle.models.sudoku import sudoku
from unriddle.runtime import plugins
from unriddle.tasks.load.instances import instances

SUDOKU = "https://puzz.link/p?sudoku/4/4/1k2h3k4"
GIVENS = [[1, 0, 0, 0], [0, 0, 2, 0], [0, 3, 0, 0], [0, 0, 0, 4]]
NONOGRAM = "https://puzz.link/p?nonogram/4/2/11g112h"


def in_a_file(tmp_path, text):
    (tmp_path / "links.txt").write_text(text, "utf-8")
    found = instances("sudoku", [], ["links.txt"])
    return [str(each.error) if each.error else each.arguments["givens"] for each in found]


def test_an_address_is_a_puzzle(cli):
    assert cli("solve", NONOGRAM).stdout.startswith("████· ██ 2 1\n")


@pytest.mark.parametrize(
    "words",
    [
        [SUDOKU],
        ["pzv.jp/p.html?type=editor&sudoku/4/4/+001k2h3k4"],
        ["sudoku", SUDOKU],
        ["sudoku", f"givens={SUDOKU}"],
    ],
)
def test_wherever_it_stands(words):
    [instance] = instances(words[0], words[1:], [])
    assert (instance.puzzle, instance.arguments) == (sudoku, {"givens": GIVENS})


def test_a_bad_address_is_not_taken_for_a_path(cli):
    assert "ends before its grid does" in cli("solve", SUDOKU[:-2], code=2).stderr
    assert "not the address of a puzzle" in cli("solve", "puzz.link/db", code=2).stderr


def test_a_variant_is_refused_until_its_mark_is_deleted(cli):
    variant = SUDOKU.replace("sudoku/", "sudoku/v:/")
    assert "delete v:/ from it" in cli("count", variant, code=2).stderr
    assert cli("count", variant.replace("v:/", "")).stdout == "1\n"


def test_a_file_of_addresses(tmp_path):
    text = f'\ufeff# mine\r\n{SUDOKU} # easy\r\n\r\n{NONOGRAM}\r\n"{SUDOKU}",\r\n1 . . .\r\n'
    first, second, third, fourth = in_a_file(tmp_path, text)
    assert first == third == GIVENS
    assert "line 4: this is the address of a nonogram puzzle" in second
    assert "line 6: in a file of addresses" in fourth


def test_nothing_beside_an_address_is_lost_in_silence(tmp_path):
    with pytest.warns(UserWarning, match="'Monday' was taken for a title"):
        assert in_a_file(tmp_path, f"Monday\n{SUDOKU}") == [GIVENS]
    with pytest.warns(UserWarning, match="'diagonal' was taken for a remark"):
        assert in_a_file(tmp_path, f"{SUDOKU} diagonal") == [GIVENS]
    assert "several addresses" in in_a_file(tmp_path, f"{SUDOKU},{SUDOKU}")[0]
    assert "line 2: put addresses" in in_a_file(tmp_path, f"1.....2..3.....4\n{SUDOKU}")[-1]


def test_export(cli):
    done = cli("export", "sudoku", "-f", "-", "--to", "puzzlink", stdin="1...\n..2.\n.3..\n...4")
    assert done.stdout == SUDOKU + "\n"
    assert export(sudoku("1.....2..3.....4"), "puzzlink") == SUDOKU + "\n"
    assert export(nonogram(([[2, 1], [0]], [[1], [1], [], [1]])), "puzzlink") == NONOGRAM + "\n"


def test_a_puzzle_may_pass_on_anothers_model():
    assert export(puzzle(lambda: sudoku(GIVENS))(), "puzzlink") == SUDOKU + "\n"


def with_a_further_rule():
    model = sudoku(GIVENS)
    model.add(model["grid"][0, 1] == 2)
    return model


def a_namesake():
    def sudoku(givens):
        return queens(4)

    return puzzle(sudoku)(GIVENS)


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (queens, "queens has no puzz.link address: only the catalogue's .*slitherlink"),
        (a_namesake, "only the catalogue's"),
        (with_a_further_rule, "was changed after"),
        (puzzle(with_a_further_rule), "was changed after"),
        (lambda: sudoku(size=4), "cannot hold size=4"),
        (sudoku, "made from the givens"),
    ],
)
def test_what_export_refuses(build, message):
    with pytest.raises(ModelError, match=message):
        export(build(), "puzzlink")


OWN = """
from unriddle import Grid, Model, puzzle
from unriddle.formats.pencil import grid_reader
from unriddle.formats.puzzlink import Address, grid_address, pack_regions

def choices(rows):
    model = Model()
    model.int_var("x", 1, sum(map(int, Grid(rows).clues.values())))
    return model

@puzzle(read=grid_reader(range(20)), address=grid_address("total sum", range(20)))
def total(rows):
    return choices(rows)

def pack(rows):
    return *Grid(rows).shape, pack_regions(rows)

@puzzle(address=Address("rooms", lambda packed, *size: packed.regions(*size), pack))
def rooms(rows):
    return choices(rows)
"""


def test_a_puzzle_of_your_own_may_have_an_address(cli):
    Path("own.py").write_text(OWN)
    address = "https://puzz.link/p?total/3/1/2g-10"
    assert cli("count", "own.py:total", address).stdout == "18\n"
    done = cli("count", "own.py:total", "-f", "-", "--json", stdin=f"{address}\np?sum/1/1/7")
    assert [record["count"] for record in done.records] == ["18", "7"]
    assert cli("export", "own.py:total", "2 . 16", "--to", "puzzlink").stdout == address + "\n"
    assert "a sudoku puzzle" in cli("count", "own.py:total", SUDOKU, code=2).stderr


def test_it_may_supply_its_own_packing_and_needs_no_reader(cli):
    Path("own.py").write_text(OWN)
    address = "https://puzz.link/p?rooms/3/2/kc"  # The regions are 1 2 2 above 1 3 3.
    assert cli("count", "own.py:rooms", address).stdout == "12\n"
    assert cli("export", "own.py:rooms", address, "--to", "puzzlink").stdout == address + "\n"


def test_a_plug_in_is_found_by_its_address(monkeypatch):
    plug_in = puzzle(address=grid_address("total", range(20)))(lambda rows: queens(4))
    monkeypatch.setattr(plugins, "names", lambda group: ["adding"])
    monkeypatch.setattr(plugins, "load", lambda group, name: plug_in)
    address = "https://puzz.link/p?total/2/1/g7"
    assert read_address(address) == ("adding", [[None, 7]])
    assert write_address("adding", [[None, 7]]) == address


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: puzzle(address="akari")(queens), "give it grid_address"),
        (lambda: grid_address("a", range(5), packing="number"), "Did you mean 'numbers'"),
        (lambda: grid_address("a", range(5), packing="circles"), "a mark for white"),
    ],
)
def test_a_bad_option_is_refused(make, message):
    with pytest.raises(ModelError, match=message):
        make()

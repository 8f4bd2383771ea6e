from pathlib import Path

import numpy as np
import pytest

import unriddle as u
from unriddle.models.kenken import kenken
from unriddle.models.nonogram import nonogram
from unriddle.models.slitherlink import slitherlink
from unriddle.models.sudoku import sudoku
from unriddle.models.zebra import zebra

ANSWER = [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]
PUZZLE = "1...\n...2\n..4.\n.3..\n"
ALL_BUT_ONE = "1 2 3 4\n3 4 1 2\n2 . 4 3\n4 3 2 1\n"


@pytest.mark.slow
@pytest.mark.parametrize("puzzle", [kenken, slitherlink, zebra, nonogram])
def test_following_the_hints_solves_it(puzzle):
    model, known = puzzle(), []
    solution = u.solve(model, solver="cpsat").solution
    while result := u.hint(model, known):
        assert all(solution[fact.condition] for fact in result.deduced)
        assert not set(map(str, known)) & set(map(str, result.deduced))
        known += result.deduced
    assert result.status == "solved"
    assert u.count(model.restricted(*(fact.condition for fact in known))) == 1


def test_the_first_hint_is_the_first_step_that_places_something():
    result, steps = u.hint(kenken()), u.steps(kenken())
    assert str(result.deduced) == str(steps[len(result.earlier)].deduced)


@pytest.mark.parametrize(
    "known",
    [
        ALL_BUT_ONE,
        ALL_BUT_ONE.replace(".", "0").replace(" ", ",").replace("\n", "\r\n"),
        ALL_BUT_ONE.replace(" ", "").replace("\n", ""),
        ALL_BUT_ONE.replace("\n", "\n\n"),
        "# so far\n\n" + ALL_BUT_ONE.replace("2 . 4 3", ". . 4 3") + "\nR3C1=2\n",
        [[None if (r, c) == (2, 1) else v for c, v in enumerate(x)] for r, x in enumerate(ANSWER)],
        np.array(ANSWER) * (np.arange(16) != 9).reshape(4, 4),
        {"grid": [*ANSWER[:2], [0, 0, 4, 3], ANSWER[3]], "r3c1": 2},
    ],
)
def test_a_half_solved_grid_in_any_form(known):
    result = u.hint(sudoku(PUZZLE), known)
    assert [*map(str, result.deduced)] == ["r3c2 = 1"]
    assert "known" in {reason.kind for reason in result.because}


def test_a_wrong_entry_is_pointed_out(cli):
    Path("puzzle.txt").write_text(PUZZLE)
    Path("mine.txt").write_text("1 2 . .\n. . 3 2\n. . 4 .\n. 3 . .\nr4c4 != 1; r4c1 ≠ 2\n")
    args = "hint", "sudoku", "-f", "puzzle.txt", "--known", "mine.txt"
    assert cli(*args, code=1).stdout == "wrong: r2c3 = 3, r4c4 ≠ 1\n"
    assert cli(*args, "--json", code=1).records[0]["wrong"] == ["r2c3 = 3", "r4c4 ≠ 1"]


@pytest.mark.slow
def test_what_steps_and_solve_print_reads_back(cli):
    for name in "slitherlink", "hashi", "zebra":
        done = cli("hint", name, "--known", "-", stdin=cli("steps", name).stdout)
        assert done.stdout.startswith("solved") and not done.stderr
    solved = cli("solve", "sudoku").stdout.split("\n\n")[0]
    assert cli("hint", "sudoku", "--known", "-", stdin=solved).stdout.startswith("solved")


def test_a_side_goes_by_either_of_its_cells():
    model = slitherlink([[3, 3], [None, None]])
    model.add(~model["loop"].uses((2, 0), (2, 1)), ~model["loop"].uses((2, 1), (2, 2)))
    for known in (
        "loop avoids the bottom of r1c1",
        "LOOP avoids top of R2C1",
        {"loop": {((1, 1), (1, 0)): 0}},
    ):
        assert [*map(str, u.hint(model, known).wrong)] == ["loop avoids the top of r2c1"]


def test_a_zero_is_a_value_where_it_can_be():
    rows = [[None] * 10 for _ in range(10)]
    rows[0][4] = 0
    assert [*map(str, u.hint(nonogram(), rows).wrong)] == ["r1c5 is not shaded"]


def test_a_hash_shades_a_cell():
    rows = ["..######..", "# note", "##........", *["." * 10] * 8]
    assert [*map(str, u.hint(nonogram(), rows).wrong)] == ["r2c1 is shaded"]


def test_values_and_names_that_are_hard_to_tell_apart(m):
    a, b = (m.enum_var(name, [(1, 2), (3, 4)]) for name in "ab")
    odd = m.int_dict("odd", [1, "1"], 0, 3)
    m.add((a == (3, 4)) & (a != b), odd[1] + 4 * odd["1"] == 9)
    result = u.steps(m)
    assert u.hint(m, result.steps).status == "solved"
    assert u.hint(m, "a = 3, 4; b = 1, 2").status == "found"


def test_a_cell_as_a_pair_or_before_a_colon():
    for known in {(4, 3): 2}, "r5c4: 2":
        assert [*map(str, u.hint(kenken(), known).wrong)] == ["r5c4 = 2"]


def test_named_values_in_a_grid(m):
    tiles = m.enum_array("tiles", (2, 2), ["red", "blue"])
    m.add(tiles[0, 0] == "red", tiles[0, 1] != tiles[0, 0], tiles[1] == tiles[0])
    assert [*map(str, u.hint(m, "Red .\n\nblue .").wrong)] == ["tiles r2c1 = blue"]
    assert u.hint(m, {"tiles": [["red", "blue"]] * 2}).status == "solved"


@pytest.mark.parametrize(
    ("puzzle", "text", "message"),
    [
        ("kenken", "r1c1 = 1\nr9c9 = 2\n", "line 2: nothing to fill in is named 'r9c9'"),
        ("kenken", "r1c1 = one\n", "line 1: r1c1 cannot be 'one'"),
        ("kenken", "1 2\n2 1\n", "give 5 rows of 5"),
        ("kenken", ". . . . .\n" * 4 + ". . 9 . .\n", "line 5"),
        ("zebra", "blue = 2\nfox 1\n", "line 2: this is no fact"),
    ],
)
def test_a_bad_entry_is_placed(cli, puzzle, text, message):
    Path("mine.txt").write_text(text)
    error = cli("hint", puzzle, "--known", "mine.txt", code=2).stderr
    assert error.startswith("error: mine.txt: ") and message in error


def test_what_has_only_one_value_may_be_known_too():
    model = u.Model()
    model.add(model.int_var("fixed", 3, 3) + model.int_var("x", 0, 9) == 7)
    assert str(u.hint(model, "fixed = 3").deduced) == "[<x = 4>]"
    assert str(u.hint(model, "fixed = 2")) == "wrong: fixed = 2"

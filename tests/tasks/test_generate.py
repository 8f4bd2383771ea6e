import copy
import itertools
import warnings
from pathlib import Path

import numpy as np
import pytest
from samples import LATIN

import unriddle as u
from unriddle.models.sudoku import starting_grid, sudoku


def latin_square(size, givens):
    model = u.Model()
    grid = model.int_array("grid", (size, size), 1, size)
    model.add(u.all_different(line) for line in [*grid, *grid.T])
    model.add(grid[0, 0] == 1)
    model.add(grid[r, c] == givens[r][c] for r, c in np.ndindex(size, size) if givens[r][c] > 0)
    return model


@pytest.mark.parametrize("seed", range(6))
def test_generate_keeps_what_the_function_adds_to_a_blank_grid(seed):
    givens = np.zeros((4, 4), int)
    givens[1, 1] = 3
    with warnings.catch_warnings(action="error"):
        made = u.generate(u.puzzle(latin_square)(4, givens), seed)
    rows = [[value or 0 for value in row] for row in made.givens]
    assert [each["grid"] for each in u.solutions(latin_square(4, rows))] == [made.solution["grid"]]
    for r, c in zip(*np.nonzero(rows), strict=True):
        fewer = copy.deepcopy(rows)
        fewer[r][c] = 0
        assert u.count(latin_square(4, fewer)) > 1


@pytest.mark.parametrize("seed", range(3))
def test_what_the_generate_verb_writes_is_unique(cli, seed):
    Path("latin.py").write_text(LATIN)
    made = cli("generate", "latin.py", "--seed", seed)
    assert made.stderr == ""
    assert cli("count", "latin.py", "-f", "-", stdin=made.stdout).stdout == "1\n"


def test_generate_warns_where_a_rule_and_a_given_look_alike():
    blank = [[0] * 3] * 3
    with pytest.warns(UserWarning, match=r"grid\[0, 0\] == 1.* was dropped as a given"):
        u.generate(latin_square(3, blank), 1)
    later = u.puzzle(latin_square)(3, blank)
    later.add(later["grid"][2, 2] == 1)
    with pytest.warns(UserWarning, match=r"grid\[2, 2\] == 1"):
        u.generate(later, 1)


def test_generate_refuses_a_puzzle_without_givens(cli):
    assert "grid of givens" in cli("generate", "nonogram", code=2).stderr


def test_generated_sudokus_are_minimal_repeatable_and_read_back(cli):
    text = cli("generate", "sudoku", "--seed", 1).stdout
    assert text == cli("generate", "sudoku", "--seed", 1, "--solver", "cpsat").stdout
    assert cli("unique", "sudoku", "-f", "-", "--solver", "cpsat", stdin=text).stdout.endswith(
        "unique\n"
    )
    givens = starting_grid(text, None)
    for r, c in itertools.product(range(9), repeat=2):
        fewer = [
            [0 if (i, j) == (r, c) else v for j, v in enumerate(row)]
            for i, row in enumerate(givens)
        ]
        assert (u.unique(sudoku(fewer)).status == "unique") == (fewer == givens)

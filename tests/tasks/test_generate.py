import copy
import itertools
import json
import random
import time
import warnings
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from samples import LATIN

import unriddle as u
from unriddle.models.killer_sudoku import killer_sudoku
from unriddle.models.killer_sudoku.reading import read_killers
from unriddle.models.slitherlink import slitherlink
from unriddle.models.sudoku import starting_grid, sudoku
from unriddle.puzzles import catalogue
from unriddle.setting.generation import removal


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


@pytest.mark.slow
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


def test_generate_says_what_a_puzzle_that_it_cannot_serve_lacks(cli, tmp_path):
    (file := tmp_path / "mine.py").write_text(
        "from unriddle import Model, puzzle\n"
        "@puzzle\n"
        "def mine(n: int = 2):\n"
        "    (model := Model()).bool_array('shaded', (n, n))\n"
        "    return model\n"
    )
    error = cli("generate", file, code=2).stderr
    assert "grid of givens" in error and "clues=" in error


@pytest.mark.slow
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


SIZES = {
    "sudoku": (6, 6),
    "slitherlink": (4, 6),
    "masyu": (6, 5),
    "fillomino": (4, 5),
    "skyscrapers": (4, 4),
    "kenken": (5, 5),
    "killer-sudoku": (6, 6),
    "nonogram": (6, 9),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", SIZES)
def test_twenty_of_each_genre_are_unique_and_distinct_and_read_back(cli, name):
    size = f"rows={SIZES[name][0]}", f"cols={SIZES[name][1]}"
    made = cli("generate", name, *size, "-k", 20, "--seed", 1, "--json").records
    assert len({record["text"] for record in made}) == 20
    Path("all.txt").write_text("\n".join(record["text"] for record in made))
    done = cli("unique", name, "-f", "all.txt", "--solver", "cpsat", "--json")
    assert not done.stderr
    assert [each["solutions"] for each in done.records] == [[each["solution"]] for each in made]
    assert len({json.dumps(record["solution"]) for record in made}) > 15
    graded = cli("grade", name, "-f", "all.txt", "--json").records
    assert [each["level"] for each in graded] == [each["level"] for each in made]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["slitherlink", "masyu", "fillomino"])
def test_no_clue_can_be_spared_and_any_back_end_gives_the_same(name):
    puzzle = catalogue.find(name)
    made = u.generate(puzzle(), 2, rows=4)
    assert made.text == u.generate(puzzle(), 2, rows=4, solver="cpsat").text
    assert u.explain(puzzle(made.clues), solver="cpsat").redundant == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "size", "level"),
    [
        *(("sudoku", 9, level) for level in ("easy", "medium", "hard", "expert")),
        ("slitherlink", 6, "easy"),
        ("slitherlink", 6, "medium"),
        ("kenken", 6, "medium"),
    ],
)
def test_the_level_asked_for_is_the_level_made(name, size, level):
    puzzle = catalogue.find(name)
    made = u.generate(puzzle(), 0, rows=size, difficulty=level)
    assert made.level == u.grade(puzzle(made.clues), solver="cpsat").level == level


@pytest.mark.parametrize(
    ("pattern", "move"),
    [("rotational", np.flip), ("mirror", np.fliplr), ("diagonal", np.transpose)],
)
def test_clues_keep_the_pattern(pattern, move):
    for puzzle in sudoku, slitherlink:
        made = u.generate(puzzle(), 3, rows=6, pattern=pattern)
        filled = np.array([[clue is not None for clue in row] for row in made.clues])
        assert (filled == move(filled)).all() and 0 < filled.sum() < 30
        assert u.unique(puzzle(made.clues), solver="cpsat")


def test_clues_outside_the_grid_keep_it_too():
    clues = u.generate(catalogue.find("skyscrapers")(), 1, pattern="rotational").clues
    for one, other in (clues.top, clues.bottom), (clues.left, clues.right):
        assert [*map(bool, one)] == [*map(bool, other[::-1])]


@pytest.mark.slow
def test_a_level_out_of_reach_is_a_stop(cli):
    args = "generate", "sudoku", "size=4", "--difficulty", "expert"
    done = cli(*args, "--time-limit", 1, "--json", "--pdf", "none.pdf", code=3)
    assert [record["status"] for record in done.records] == ["stopped"]
    assert "could be made expert" in done.stderr and not Path("none.pdf").exists()
    with pytest.raises(u.LimitReached, match="none of the 200 puzzles"):
        u.generate(sudoku(), rows=4, difficulty="hard")


@pytest.mark.slow
def test_a_stop_in_a_slow_step_still_says_what_was_tried(monkeypatch):
    pauses, started = iter([0, 0, 30]), time.monotonic()
    monkeypatch.setattr(removal, "_thinned", lambda *_: time.sleep(next(pauses)))
    with pytest.raises(u.LimitReached, match="none of the 2 puzzles tried"):
        u.generate(sudoku(size=4), 1, difficulty="expert", time_limit=2)
    assert time.monotonic() < started + 30  # The sleep was cut short.


def test_a_stop_keeps_the_puzzles_made_so_far(cli):
    done = cli("generate", "nonogram", "rows=1", "-k", 3, "--json", "--pdf", "two.pdf", code=3)
    assert [record["status"] for record in done.records] == ["unique", "unique", "stopped"]
    assert "puzzle 3 of 3" in done.stderr and Path("two.pdf").exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["kenken", "rows=4", "cols=5"], "cannot be made 4×5"),
        (["kenken", "--pattern", "rotational"], "no optional clues"),
        (["sudoku", "--difficulty", "tough"], "easy"),
        (["slitherlink", "rows=3", "cols=4", "--pattern", "diagonal"], "square"),
        (["masyu", "rows=1"], "no solution"),
        (["kenken", "rows=4", "size=6"], "rows= and size= overlap"),
        (["masyu", "cols=4", "columns=6"], "cols= and columns= overlap"),
        (["sudoku", "rows=0"], "1 or more"),
        (["sudoku", "rows=many"], "whole number"),
    ],
)
def test_a_bad_request_gets_one_message(cli, args, message):
    assert message in cli("generate", *args, code=2).stderr


@pytest.mark.slow
@pytest.mark.parametrize("genre", ["killer-sudoku", "nonogram"])
def test_python_gives_what_the_command_line_does(cli, genre):
    made = u.generate(catalogue.puzzles()[genre](), 1)
    assert made.text == cli("generate", genre, "--seed", 1).stdout
    assert cli("count", genre, "-f", "-", stdin=made.text).stdout == "1\n"
    assert made.picture().svg() + "\n" == u.export(made.model, "svg")


def test_new_clues_never_lose_what_was_added_to_a_model():
    model = killer_sudoku([(3, [(0, 0), (0, 1)])], size=4)
    model.add(u.all_different(model["grid"].diagonal()))
    with pytest.raises(u.ModelError, match="would lose what was added"):
        u.generate(model, 1)


@pytest.mark.parametrize("words", ["slitherlink rows=2 cols=201", "fillomino rows=1000"])
def test_a_size_that_could_not_be_read_back_is_refused_before_any_work(cli, words):
    done = cli("generate", *words.split(), "--time-limit", 5, code=2)
    assert "at most 200 cells a side" in done.stderr


def test_a_fixed_cell_with_a_name_is_a_rule_and_stays():
    model = sudoku(size=4).restricted()
    model.add(model["grid"][1, 1] == 2, name="the second cell of the diagonal is 2")
    assert {u.generate(model, seed).solution["grid"][1][1] for seed in range(6)} == {2}


class Less(u.Constraint):
    def __init__(self, a, b):
        super().__init__([a, b])
        self.a, self.b = a, b

    def meaning(self, values):
        return values[0] < values[1]

    def decompose(self):
        return self.a < self.b


def test_a_model_that_cannot_be_graded_still_gets_givens():
    model = sudoku(size=4)
    model.add(Less(model["grid"][3, 2], model["grid"][3, 3]))
    made = u.generate(model, 1)
    assert made.level is None and u.unique(made.model)
    with pytest.raises(u.Declined, match=r"from self\.args"):
        u.steps(made.model)


ODD_GIVENS = """
from unriddle import Model, all_different, puzzle

@puzzle
def odd(givens: list[list[int | None]] = [[1, None, None], [None] * 3, [None] * 3]):
    model = Model()
    grid = model.int_array("grid", (3, 3), 1, 3)
    model.add(all_different(line) for line in [*grid, *grid.T])
    for r, row in enumerate(givens):
        for c, value in enumerate(row):
            if value:
                model.add(grid[r, c] == value, {}, label=f"{{r}} {{c}}")
    return model
"""


def test_what_is_printed_is_unique_whatever_else_a_given_adds(cli):
    Path("odd.py").write_text(ODD_GIVENS.format('model.bool_var(f"seen {r} {c}")'))
    made = cli("generate", "odd.py", "--seed", 1, "--over", "grid").stdout
    assert cli("count", "odd.py", "-f", "-", stdin=made).stdout == "1\n"
    Path("odd.py").write_text(ODD_GIVENS.format("grid[r, c - 1] == value"))
    assert "would not read back" in cli("generate", "odd.py", "--seed", 1, code=2).stderr


WITHOUT_A_READER = """
from unriddle import Grid, Model, all_different, optional, puzzle
from unriddle.formats.pencil import Rows, grid_reader

def read_off(solution):
    return [[optional(value) for value in row] for row in solution["grid"]]

@puzzle(clues=read_off, {})
def latin(clues{} = {}):
    model, grid = Model(), Grid(clues)
    numbers = model.int_array("grid", grid.shape, 1, 3)
    model.add(all_different(numbers[cell] for cell in line) for line in grid.lines)
    for cell, value in grid.clues.items():
        model.add(numbers[cell] == [1, 2, 3][[1, 2, 3].index(value)], label=grid.label(cell))
    return model
"""


@pytest.mark.slow
@pytest.mark.parametrize(("annotation", "height"), [("", 1), ("", 3), (": Rows", 3)])
def test_clues_without_a_reader_get_advice_that_works(cli, annotation, height):
    def generated(hooks, annotation, code):
        Path("own.py").write_text(WITHOUT_A_READER.format(hooks, annotation, [[None] * 3] * height))
        return cli("generate", "own.py", "--seed", 1, code=code)

    error = generated("", annotation, 2).stderr
    assert "read= function" in error and "own.py" not in error
    for advised in ("read=grid_reader(range(1, 10))", ""), ("", ": list[list[int | None]]"):
        made = generated(*advised, 0).stdout
        assert cli("count", "own.py", "-f", "-", stdin=made).stdout == "1\n"


def test_the_answers_may_be_drawn_on_a_layout_that_is_itself_by_chance():
    def walled(rng):
        return lamps({"wall": rng.randrange(5), "lamp": None})

    @u.puzzle(answers=walled, clues=lambda solution, clues: clues | {"lamp": solution["at"]})
    def lamps(clues={"wall": 0, "lamp": 1}):  # noqa: B006
        model = u.Model()
        at = model.int_var("at", 0, 4)
        model.add(at != clues["wall"], clues["lamp"] is None or at == clues["lamp"])
        return model

    walls = [[u.generate(lamps(), seed).clues["wall"] for seed in range(12)] for _ in range(2)]
    assert walls[0] == walls[1] and len(set(walls[0])) > 2
    lamps.clues = lambda solution, chance: None
    with pytest.raises(u.ModelError, match="cannot be given 'chance'"):
        u.generate(lamps())


def signs_between(solution):
    row = solution["row"]
    return {at: u.optional(row[at] < row[at + 1], omit=True) for at in range(4)} | {
        "first": u.optional(row[0], otherwise=0),
        "last": u.optional(row[4], otherwise=0),
        "middle": u.optional(row[2], otherwise=0, early=True),
    }


@u.puzzle(clues=signs_between)
def ups_and_downs(clues=None):
    model, clues = u.Model(), clues or {}
    row = model.int_array("row", 5, 1, 5)
    model.bool_var("helper")
    model.add(u.all_different(row))
    for key, clue in clues.items():
        if isinstance(key, int):
            model.add((row[key] < row[key + 1]) == clue, label=f"sign {key}")
        elif clue:
            model.add(row[{"first": 0, "middle": 2, "last": 4}[key]] == clue, label=key)
    return model


@pytest.mark.parametrize("seed", range(4))
def test_a_users_own_clues_with_a_helper(seed):
    made = u.generate(ups_and_downs(), seed, over="row")
    model = ups_and_downs(made.clues)
    assert u.count(model, over="row", solver="exhaustive") == 1
    assert u.explain(model, over="row").redundant == [] and None not in made.clues.values()
    assert (
        made.text is None and made.givens == [] and made.level == u.grade(model, over="row").level
    )


@pytest.mark.slow
def test_clues_that_are_never_enough_are_a_stop():
    with pytest.raises(u.LimitReached, match="was unique with all of its clues"):
        u.generate(ups_and_downs(), 0, time_limit=1)


def test_clues_that_do_not_fit_their_model_are_refused():
    @u.puzzle(clues=lambda solution: solution["x"] + 10)
    def same(clue=1):
        model = u.Model()
        model.add(model.int_var("x", 0, 3) == clue, label="it")
        return model

    with pytest.raises(u.ModelError, match="agree with its model"):
        u.generate(same())
    later = slitherlink()
    later.add(later["loop"].includes((0, 0)))
    with pytest.raises(u.ModelError, match="would lose what was added"):
        u.generate(later)


def test_a_notebook_shows_the_clues_and_not_the_answer():
    for model in sudoku(size=4), slitherlink([[None] * 4] * 4):
        made = u.generate(model, 1)
        clues = [clue for row in made.clues for clue in row if clue is not None]
        assert made._repr_svg_().count("</text>") == len([*clues, made.status])
        assert "#1c64b4" not in made._repr_svg_()


@pytest.mark.parametrize("seed", range(5))
def test_cages_are_connected_and_cover_the_grid(seed):
    grid = u.Grid([[(r + 2 * c) % 3 for c in range(5)] for r in range(4)])
    cages = grid.cut(random.Random(seed), 3, distinct=True)
    assert sorted(cell for cage in cages for cell in cage) == list(grid)
    for cage in cages:
        assert len(cage) == len({grid.clues[cell] for cell in cage}) <= 3
        assert nx.is_connected(grid.graph().subgraph(cage))


def test_a_size_line_starts_a_killer_sudoku():
    lines = ["Size: 4", "3: r1c1 r1c2", "", "size,6", "7,r1c1,r2c1", "size 4"]
    first, second, third = read_killers(lines)
    assert (first.size, first, second.size, second) == (
        4,
        [(3, [(0, 0), (0, 1)])],
        6,
        [(7, [(0, 0), (1, 0)])],
    )
    assert "line 6" in str(third) and u.count(killer_sudoku(first)) == 288 // 6

"""`backtrack` on exact-cover problems, against plain recursion and published counts."""

import itertools

import pytest

import unriddle as u
from unriddle import Grid
from unriddle.fuzzing.covers import cover_faults, random_cover
from unriddle.models.pentominoes import PIECES, pentominoes
from unriddle.models.queens import queens
from unriddle.solvers.backtrack import Backtrack


def pentominoes_by_booleans(rows, cols):
    grid, model = Grid([[True] * cols] * rows), u.Model()
    options = [
        {name, *cells} for name, shape in PIECES.items() for cells in u.placements(shape, grid)
    ]
    laid = model.bool_array("laid", len(options))
    for item in [*PIECES, *grid]:
        model.add(sum(x for x, option in zip(laid, options, strict=True) if item in option) == 1)
    return model, options


def queens_by_booleans(n):
    model = u.Model()
    queen = model.bool_array("queen", (n, n))
    model.add(queen.sum(axis=0) == 1, queen.sum(axis=1) == 1)
    for board, offset in itertools.product((queen, queen[::-1]), range(2 - n, n - 1)):
        model.add(board.diagonal(offset).sum() <= 1)
    return model


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, {"cache": False}])
def test_random_covers_agree_with_recursion(options):
    backend, recognised = Backtrack(**options), 0
    for seed in range(200):
        model, expected = random_cover(seed)
        assert list(cover_faults(backend, model, expected)) == [], seed
        recognised += backend.suits(u.Job(model))
    assert recognised > 100


def test_a_cover_is_found_in_sums_and_in_tables_but_not_in_other_models(m):
    m.add(m.bool_array("shift", (9, 3)).sum(axis=1) == 1)
    models = [queens_by_booleans(6), pentominoes(), queens(8), m]
    assert [Backtrack().suits(u.Job(each)) for each in models] == [True, True, False, False]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("model", "expected"),
    [
        (lambda: pentominoes(rows=3, cols=20), 8),
        (lambda: pentominoes_by_booleans(3, 20)[0], 8),
        (lambda: pentominoes(rows=4, cols=15), 1472),
        (lambda: queens_by_booleans(10), 724),
    ],
)
def test_published_counts(model, expected):
    assert u.count(model(), solver="backtrack") == expected


def test_the_tilings_of_six_by_ten(thorough):
    if not thorough:
        pytest.skip("it takes several seconds: set UNRIDDLE_THOROUGH=1")
    model = pentominoes(rows=6, cols=10)
    assert (u.count(model), u.count(model, up_to_symmetry=True)) == (9356, 2339)


def test_other_constraints_are_kept_in_a_search_too_long_to_propagate_at_every_node():
    model, options = pentominoes_by_booleans(3, 20)
    tilings = [each["laid"] for each in u.solutions(model, solver="backtrack")]
    cross = [max(option - {"X"})[1] if "X" in option else 0 for option in options]
    model.add(model["laid"] @ cross <= model.int_var("limit", 9, 10))
    kept = [each for each in tilings if sum(itertools.compress(cross, each)) <= 9]
    found = [each["laid"] for each in u.solutions(model, solver="backtrack")]
    assert len(kept) == 4
    assert sorted(found) == sorted(kept * 2)


def test_restarts_find_one_of_many_and_still_end_if_there_is_none():
    assert u.solve(queens_by_booleans(60), solver="backtrack").status == "solved"
    board = [[(r, c) not in {(0, 1), (0, 3), (2, 1)} for c in range(21)] for r in range(3)]
    assert u.solve(pentominoes(board), solver="backtrack").status == "unsatisfiable"
    assert u.count(pentominoes(board), solver="learn") == 0


def test_the_marginals_of_a_cover():
    by_columns = u.marginals(queens(8), solver="python-constraint")["q"]
    found = u.marginals(queens_by_booleans(8), solver="backtrack:cache=false")["queen"]
    assert [[cell[1] for cell in row] for row in found] == [
        [row[column] for column in range(8)] for row in by_columns
    ]


def test_numbers_past_a_machine_word(m):
    """Four pieces each lie on one of four cells. A row that cannot be is passed over."""
    for names in [1, 2, 3, 4], [10**30 + k for k in range(4)]:
        model = m.copy()
        owner = model.int_array("owner", 4, values=names)
        rows = [[int(at == cell) for cell in range(4)] for at in range(4)]
        model.add(u.table(owner == name, [*rows, [10**30, 0, 0, 0]]) for name in names)
        assert Backtrack().suits(u.Job(model))
        found = [each["owner"] for each in u.solutions(model, solver="backtrack")]
        assert sorted(found) == [*map(list, itertools.permutations(names))]

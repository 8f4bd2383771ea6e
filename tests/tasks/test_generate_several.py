import pytest

import unriddle as u
from unriddle.models.kenken import kenken
from unriddle.models.sudoku import sudoku


@pytest.mark.parametrize("model", [sudoku(size=4), kenken()], ids=["givens", "clues"])
def test_several_are_distinct_and_the_same_with_any_number_of_workers(model):
    alone, shared = (u.generate(model, 1, k=5, rows=4, workers=n) for n in (1, 2))
    texts = [each.text for each in alone]
    assert len(set(texts)) == 5 and texts == [each.text for each in shared]
    assert texts[0] == u.generate(model, 1, rows=4).text
    assert all(u.unique(each.model) for each in shared)
    assert {each.model.origin.puzzle for each in shared} == {model.origin.puzzle}


def test_a_solution_from_a_worker_takes_the_callers_variables(m):
    grid = m.int_array("grid", (3, 3), 1, 3)
    m.add(u.all_different(line) for line in [*grid, *grid.T])
    for made in u.generate(m, 1, k=2, workers=2):
        assert sorted(made.solution[grid[0]]) == [1, 2, 3]


def test_running_out_of_puzzles_keeps_those_that_were_made(m):
    grid = m.int_array("grid", (2, 2), 1, 2)
    m.add(u.all_different(line) for line in [*grid, *grid.T])
    with pytest.raises(u.LimitReached, match=r"same puzzles.*puzzle 9 of 9") as stop:
        u.generate(m, 1, k=9)
    assert len(stop.value.solutions) == 2 * 4  # Either square, with any one cell given.


def test_each_can_be_taken_as_it_is_made():
    taken = []
    assert u.generate(sudoku(size=4), 1, k=3, on_puzzle=taken.append) == []
    assert taken == u.generate(sudoku(size=4), 1, k=3)

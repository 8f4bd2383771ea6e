"""An engine that is left in a cycle keeps its model in memory until the collector next runs."""

import gc

import pytest

import unriddle as u

#: Each of these models and engines is many hundreds of objects.
FEW = 50
TASKS = {
    "solve": lambda solver: u.solve(u.load("sudoku"), solver=solver),
    "count": lambda solver: u.count(u.load("sudoku"), solver=solver),
    "unique": lambda solver: u.unique(u.load("sudoku"), solver=solver),
    "list": lambda solver: list(u.solutions(u.load("sudoku"), solver=solver)),
    "stop listing": lambda solver: next(u.solutions(u.load("sudoku"), solver=solver)),
    "optimise": lambda solver: u.solve(u.load("golomb", 6), solver=solver),
}


@pytest.fixture
def without_the_collector():
    gc.disable()
    gc.freeze()  # Or each collection would go through all that other tests have loaded.
    yield
    gc.unfreeze()
    gc.enable()


@pytest.mark.usefixtures("without_the_collector")
@pytest.mark.parametrize("solver", ["auto", "backtrack", "learn"])
@pytest.mark.parametrize("task", TASKS)
def test_a_task_leaves_little_for_the_collector(task, solver):
    TASKS[task](solver)  # Its imports leave some.
    gc.collect()
    TASKS[task](solver)
    assert gc.collect() < FEW

import networkx as nx
import pytest

import unriddle as u
from unriddle.models.knight_tour import knight_tour
from unriddle.models.queens import queens


@pytest.mark.parametrize(
    ("solver", "full", "closed"), [("warnsdorff", 63, 4), ("warnsdorff-lookahead", 64, 13)]
)
def test_warnsdorff_from_every_square(solver, full, closed):
    runs = [
        u.trials(knight_tour(start_row=r, start_col=c), solver, 1)
        for r in range(8)
        for c in range(8)
    ]
    assert (sum(run.successes for run in runs), sum(run.closed for run in runs)) == (full, closed)


def test_a_heuristic_that_gives_up_has_only_stopped():
    result = u.solve(knight_tour(start_row=3, start_col=2), solver="warnsdorff")
    assert (result.status, "60 of 64" in result.reason) == ("stopped", True)
    with pytest.raises(u.Declined):
        u.count(queens(), solver="greedy")


def test_random_tours_have_the_known_mean_lengths():
    assert u.trials(knight_tour(start_row=0), "random", 40_000, seed=1).mean == pytest.approx(
        36.29, abs=0.2
    )
    assert u.trials(knight_tour(), "random", 40_000, seed=1).mean == pytest.approx(34.56, abs=0.2)


def test_queens_by_heuristics():
    assert u.trials(queens(), "greedy", 3).histogram == {7: 3}
    assert u.trials(queens(), "greedy:recount=false", 1).histogram == {6: 1}
    assert u.trials(queens(), "greedy", until_solved=True).stopped
    lucky = u.trials(queens(), "random", until_solved=True, seed=1)
    assert (lucky.successes, lucky.attempts) == (1, lucky.runs)
    assert u.solve(queens(5), solver="generate-and-test").stats["candidates"] >= 1


@pytest.mark.parametrize("solver", ["warnsdorff", "random", "greedy"])
def test_heuristics_respect_side_constraints_on_any_graph(solver):
    model = u.Model()
    route = u.hamiltonian_path(model, nx.complete_graph("abcde"), end="b")
    model.add(
        route.at(0, "c"),
        ~route.uses("c", "a"),
        model.int_var("x", 0, 3) * 2 == 4 * route.at(0, "c"),
    )
    solution = u.solve(model, solver=solver, seed=1).solution
    assert (solution[route][::4], solution["x"]) == (["c", "b"], 2)

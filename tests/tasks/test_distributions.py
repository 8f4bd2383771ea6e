"""`distribution` and `marginals`, against brute force and formulas."""

import itertools
import math
import pickle
from collections import Counter
from xml.etree import ElementTree

import networkx as nx
import pytest

import unriddle as u
from unriddle.fuzzing.claims import tally_faults
from unriddle.fuzzing.generator import Case
from unriddle.models.grid_paths import grid_paths
from unriddle.models.minesweeper import EXAMPLE, minesweeper
from unriddle.models.queens import queens
from unriddle.solvers import registry
from unriddle.solvers.frontier import Frontier

COUNTERS = ["frontier", "backtrack"]
EVERY_KIND = [*COUNTERS, "auto", "python-constraint"]


@pytest.mark.slow
@pytest.mark.parametrize("solver", [*COUNTERS, "learn"])
def test_random_models_agree_with_brute_force(solver):
    for seed in range(150):
        case = Case(seed)
        terms = [case.term(2), case.term(1)]
        assert list(tally_faults(registry.backend(solver), case, terms)) == [], seed


@pytest.mark.parametrize("solver", COUNTERS)
def test_far_too_many_to_list(m, solver):
    coins = m.bool_array("coins", 100)
    assert u.distribution(m, coins.sum(), solver=solver) == {
        k: math.comb(100, k) for k in range(101)
    }
    m.add(coins.sum() == 30)
    expected = {0: math.comb(99, 30), 1: math.comb(99, 29)}
    assert u.marginals(m, solver=solver)["coins"] == [expected] * 100


@pytest.mark.parametrize("solver", EVERY_KIND)
@pytest.mark.parametrize("weights", [(1, 1, 1), (-6, 4, 2), (10**30, 7, -(10**12))])
def test_a_sum_with_any_weights(m, solver, weights):
    x = m.int_array("x", 3, -1, 2)
    m.add(x[0] != x[1])
    rows = [row for row in itertools.product(range(-1, 3), repeat=3) if row[0] != row[1]]
    expected = Counter(5 + sum(w * v for w, v in zip(weights, row, strict=True)) for row in rows)
    found = u.distribution(m, 5 + x @ list(weights), solver=solver)
    assert list(found.items()) == sorted(expected.items())


@pytest.mark.parametrize("solver", EVERY_KIND)
def test_names_undefined_terms_and_values_that_no_solution_has(m, solver):
    colour, n = m.enum_var("colour", ["red", "green", "blue"]), m.int_var("n", 0, 2)
    m.add(colour != "green")
    found = u.distribution(m, "colour", solver=solver)
    assert (found, found["green"]) == ({"red": 3, "blue": 3}, 0)
    with pytest.raises(KeyError):
        found["gren"]
    assert list(u.distribution(m, 4 // n, solver=solver).items()) == [(2, 2), (4, 2), (None, 2)]
    assert pickle.loads(pickle.dumps(found)) == found


@pytest.mark.parametrize("solver", EVERY_KIND)
def test_marginals_are_indexed_like_a_solution(m, solver):
    grid, pet = m.bool_array("grid", (1, 2)), m.enum_dict("pet", ["Ann"], ["cat", "dog"])
    m.add(grid[0, 0] | grid[0, 1], u.implies(grid[0, 0], pet["Ann"] == "dog"))
    found = u.marginals(m, solver=solver)
    assert dict(found) == {
        "grid": [[{0: 2, 1: 2}, {0: 1, 1: 3}]],
        "pet": {"Ann": {"cat": 1, "dog": 3}},
    }
    assert found[grid] == found["grid"] and found[pet["Ann"]] == found[pet]["Ann"]
    assert (found[grid.sum()], found.total) == ({1: 3, 2: 1}, 4)
    assert dict(u.marginals(m, grid[0, 1], solver=solver)) == {"grid": [[None, {0: 1, 1: 1}]]}


@pytest.mark.parametrize("solver", COUNTERS)
def test_a_route_has_marginals_for_its_edges(solver):
    graph = nx.wheel_graph(6)
    cycles = [{*map(frozenset, itertools.pairwise(c + c[:1]))} for c in nx.simple_cycles(graph)]
    for declare, shortest in (u.simple_cycle, 3), (u.hamiltonian_cycle, 6):
        route = declare(model := u.Model(), graph)
        kept = [each for each in cycles if len(each) >= shortest]
        expected = {e: Counter(int(frozenset(e) in each) for each in kept) for e in graph.edges}
        found = u.marginals(model, solver=solver)[route]
        assert (found, found[1, 0]) == (expected, expected[0, 1])
        assert u.distribution(model, route.cost(), solver=solver) == Counter(map(len, kept))


def test_a_walk_has_marginals_for_its_positions(m):
    u.walk(m, nx.path_graph("abc"), 3, start="a")
    assert u.marginals(m)["route"] == [{"a": 2}, {"b": 2}, {"a": 1, "c": 1}]


def test_the_lengths_of_paths():
    model = grid_paths(8)
    found = u.distribution(model, model["path"].cost())
    assert (found[14], sum(found.values())) == (math.comb(14, 7), 789360053252)  # OEIS A007764


@pytest.mark.parametrize("solver", [*COUNTERS, "auto"])
def test_the_odds_of_a_mine(solver):
    """Brute force takes the cells beside a number, and a binomial the rest."""
    cells = [[1, None, None, None], [None, 2, None, None], [None, None, None, None]]
    grid, ways = u.Grid(cells), Counter()
    covered = [cell for cell in grid if cell not in grid.clues]
    for mines in map(set, itertools.combinations(covered, 4)):
        near = {c: mines.intersection(grid.neighbours(c, diagonal=True)) for c in grid.clues}
        ways.update(mines if all(len(near[c]) == n for c, n in grid.clues.items()) else ())
    found = u.marginals(minesweeper(cells, mines=4), solver=solver)["mines"]
    assert all(found[r][c][1] == ways[r, c] for r, c in grid)


def test_workers_share_the_tally():
    assert u.marginals(queens(7), workers=2, solver="backtrack") == u.marginals(
        queens(7), solver="python-constraint"
    )


def test_no_solution_gives_empty_dicts(m, x):
    m.add(x[0] < x[0])
    found = u.marginals(m)
    assert (u.distribution(m, x.sum()), found["x"], found.total) == ({}, [{}] * 3, 0)
    assert str(found.picture()) == "no solution"


def test_a_slip_is_named(m, x):
    with pytest.raises(u.ModelError, match="one term"):
        u.distribution(m, x)
    with pytest.raises(u.ModelError, match="add it to over="):
        u.distribution(m, x[0], over=x[1])
    with pytest.raises(u.ModelError, match="another model"):
        u.distribution(m, u.Model().bool_var("y"))
    m.int_var("vast", 0, 10**30)
    with pytest.raises(u.Declined, match="too many to tabulate"):
        u.marginals(m)


def test_a_heat_map_never_rounds_to_certainty(m):
    lit = m.bool_array("lit", (1, 3))
    m.add(lit[0, 0], lit[0, 1] == (m.int_var("n", 0, 999) == 0), lit[0, 2] != lit[0, 1])
    assert str(u.marginals(m, [lit, "n"]).picture()).splitlines()[1] == "100%  <1% >99%"


def test_a_heat_map_shows_the_clues_of_its_puzzle():
    rows = str(u.marginals(minesweeper()).picture()).splitlines()[1:]
    assert [rows[r].split()[c] for r, c in u.Grid(EXAMPLE.cells).clues] == [
        str(clue) for clue in u.Grid(EXAMPLE.cells).clues.values()
    ]


def test_names_stay_text_in_pictures(m):
    m.enum_var("<b>", ["</text>", "&"])
    for picture in u.marginals(m), u.distribution(m, "<b>"):
        assert "</text>" in ElementTree.fromstring(picture._repr_svg_()).itertext()


class Lopsided(Frontier):
    """It has the right total, but gives each term's counts to its values backwards."""

    name = "lopsided"

    def distributions(self, job, terms):
        found = super().distributions(job, terms)
        return [dict(zip(each, reversed(each.values()), strict=True)) for each in found]


@pytest.mark.parametrize(
    ("question", "compared"), [({"marginals": True}, "marginals"), ({"by": "n"}, "distribution")]
)
def test_check_compares_them(m, question, compared):
    m.add(m.int_var("n", 1, 2) <= m.bool_array("x", 80).sum())
    report = u.check(m, COUNTERS, **question)
    assert (report.verdict, report.compared, report.count) == ("agree", compared, 2**81 - 82)
    report = u.check(m, ["backtrack", Lopsided()], **question)
    assert report.verdict == "disagree"
    assert f"counts {2**80 - 1} with n = 1" in report.disagreements[0].text

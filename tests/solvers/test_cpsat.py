import itertools
import random
import subprocess
import sys
import threading

import pytest

import unriddle as u
from unriddle.models.golomb import golomb
from unriddle.models.queens import queens
from unriddle.solvers import cpsat
from unriddle.solvers.cpsat.parameters import SAFE, configured
from unriddle.solvers.cpsat.running import Session


def test_cpsat_survives_an_element_that_indexes_itself():
    model = u.Model()
    x, y = model.int_var("x", 0, 3), model.int_var("y", 0, 3)
    picked = u.element([x, y, y, y], x)
    model.add(picked == y - 1, u.lex_leq([y - 1, y - 1, y, x], [picked, x, picked, 2, y]))
    assert u.check(model, ["cpsat", "exhaustive"]).count == 0


@pytest.mark.parametrize("used", [False, True])
def test_presolve_goes_off_only_for_a_wide_variable_that_is_used(used):
    model = queens(6)
    wide = model.int_var("wide", 0, 2**40)
    model.add([wide > model["q"][0]] * used)
    assert Session(u.Job(model), {}).translation.wide == used
    assert u.count(model, over=model["q"], solver="cpsat") == 4


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("fix_variables_to_their_hinted_value=true", "known to keep its answers right"),
        ("use_optional_variables=true", "known to keep its answers right"),
        ("cp_model_probing_level=2", "sets cp_model_probing_level itself"),
        ("linearization_level=-3", "linearization_level must be non-negative"),
        ("search_branching=99", "one of AUTOMATIC_SEARCH"),
        ("cut_level=high", "a value like 1"),
    ],
)
def test_an_option_that_is_unsafe_or_invalid_is_refused_with_the_reason(option, message):
    with pytest.raises(u.ModelError, match=message):
        u.solve(golomb(4), solver=f"cpsat:{option}", start_from={"marks": [0, 1, 3, 7]})


def test_each_safe_option_is_one_of_cpsats():
    assert [name for name in SAFE if not hasattr(configured({}).parameters, name)] == []


@pytest.mark.parametrize("value", ["fixed_search", "PORTFOLIO_SEARCH", 0])
def test_the_way_of_branching_may_be_chosen(value):
    solver = f"cpsat:search_branching={value}"
    assert (u.count(queens(6), solver=solver), u.solve(golomb(5), solver=solver).objective) == (
        4,
        11,
    )


def test_its_own_seed_is_used_and_its_log_is_kept_out_of_the_results(cli):
    solver = "cpsat:random_seed=77,log_search_progress=true"
    done = cli("solve", "queens", 6, "--solver", solver, "--json")
    assert done.records[0]["status"] == "solved" and "random_seed: 77" in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("most", [0, 10**9], ids=["process", "thread"])
def test_it_gives_the_same_answers_from_a_process_and_leaves_no_thread(most, monkeypatch):
    monkeypatch.setattr(cpsat, "_MOST_THAT_STOPS_AT_ONCE", most)
    threads, limited = threading.enumerate(), {"solver": "cpsat", "time_limit": 100}
    model, result = queens(6), u.solve(golomb(6), **limited)
    assert (result.status, result.objective, "nodes" in result.stats) == ("optimal", 17, True)
    assert (u.count(model, **limited), u.count(model, over=[], **limited)) == (4, 1)
    assert u.explain(model, **limited).status == "multiple"
    assert u.solve(golomb(14), solver="cpsat", time_limit=0.5).status == "stopped"
    assert threading.enumerate() == threads


LARGE_TOUR = """
import math, random, sys, threading
import networkx as nx, psutil
from unriddle import Model, hamiltonian_cycle, solve

rng, roads, model = random.Random(0), nx.complete_graph(250), Model()
places = [(rng.randrange(1000), rng.randrange(1000)) for _ in roads]
for a, b in roads.edges:
    roads[a][b]["weight"] = round(math.dist(places[a], places[b]))
model.minimize(hamiltonian_cycle(model, roads).cost())
status = solve(model, solver="cpsat", time_limit=float(sys.argv[1])).status
print(status, threading.active_count(), psutil.Process().children())
"""


@pytest.mark.slow
@pytest.mark.parametrize("seconds", ["2.5", "4"])
def test_a_script_whose_last_line_is_stopped_on_a_large_tour_ends_well(seconds):
    command = [sys.executable, "-c", LARGE_TOUR, seconds]
    assert subprocess.check_output(command, text=True) == "stopped 1 []\n"


def test_cuts_for_a_maximum_do_not_repeat_solutions(m):
    x, y = m.int_var("x", -1, 1), m.int_var("y", values=[-3, -2, 0])
    m.add((u.maximum([-2, x, y]) == y + 2) | (u.maximum([-2, x, y]) == x))
    expected = sum(max(-2, a, b) in (a, b + 2) for a in (-1, 0, 1) for b in (-3, -2, 0))
    assert u.count(m, solver="cpsat:linearization_level=2") == expected


def test_on_one_core_it_turns_to_its_neighbourhood_search(capfd):
    def phases(solver):
        assert u.solve(golomb(14), solver=solver, time_limit=1).solution
        return [line for line in capfd.readouterr().err.splitlines() if "Parameters:" in line]

    first, second = phases("cpsat:log_search_progress=true")
    assert "use_lns_only" not in first and "use_lns_only: true" in second
    assert len(phases("cpsat:log_search_progress=true,use_lns=false")) == 1


@pytest.mark.parametrize("seed", range(12))
def test_tables_on_two_variables_that_fix_each_other_keep_their_solutions(m, seed):
    rng, pairs = random.Random(seed), list(itertools.product(range(3), repeat=2))
    x, y, *looked_up = m.int_array("x", 5, 0, 2)
    rows = list(zip(rng.sample(range(3), 2), rng.sample(range(3), 2), strict=True))
    m.add(u.table([x, y], rows))
    m.add(u.table([x, y, z], [(*pair, rng.randrange(3)) for pair in pairs]) for z in looked_up)
    assert u.count(m, solver="cpsat") == 2

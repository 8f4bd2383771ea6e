"""Where `explore` stops, declines or warns, and the corners of its packed states."""

import math
import random
import subprocess
import sys
from collections import Counter
from itertools import permutations

import networkx as nx
import pytest
from librt.vecs import vec
from mypy_extensions import i64

import unriddle as u
from unriddle.models.hanoi import hanoi
from unriddle.runtime.clock import progress_listener
from unriddle.solvers import registry
from unriddle.solvers.states import ABSENT, States


def counter(top, *steps, costs=None):
    space = u.StateSpace()
    n = space.int_var("n", 0, top)
    space.start(n == 0)
    for step, cost in zip(steps, costs or [1] * len(steps), strict=True):
        space.move(f"add {step}", u.becomes(n, n + step), cost=cost)
    return space, n


def test_the_table_numbers_rows_as_a_dict_does():
    rng, states, plain = random.Random(0), States(2, 0), {}
    words = [-(2**63), -1, 0, 2**62, 2**63 - 1, *(k << 60 for k in range(8)), *range(300)]
    for _ in range(800):
        rows = [(rng.choice(words), rng.choice(words)) for _ in range(100)]
        flat, numbers = vec[i64]([word for row in rows for word in row]), vec[i64]([0] * 100)
        states.number_all(flat, 100, numbers, False)
        assert list(numbers) == [plain.get(row, ABSENT) for row in rows]
        states.number_all(flat, 100, numbers, True)
        assert list(numbers) == [plain.setdefault(row, len(plain)) for row in rows]


def test_a_formula_may_write_the_sign_bit_of_a_word():
    space = u.StateSpace()
    wide, low = space.int_var("wide", 0, 2**54 - 1), space.int_var("low", 0, 1023)
    space.start(wide == 1, low == 0)
    space.move("step", u.becomes(wide, 2 * wide), u.becomes(low, (low + wide) % 1021))
    distances = u.reachable(space, solver="explore")
    assert len(distances) == 54
    assert dict(distances.farthest) == {"wide": 2**53, "low": (2**53 - 1) % 1021}
    space.goal(low > 800)
    first = next(k for k in range(54) if (2**k - 1) % 1021 > 800)
    assert u.solve(space, solver="explore").objective == first


def test_a_predicate_never_sees_a_value_that_is_out_of_range():
    space, n = counter(3, 1, 2)
    space.add(u.predicate(lambda value: [True, False, True, True][value], n))
    assert u.reachable(space, solver="explore") == {0: 1, 1: 1, 2: 1}


@pytest.mark.parametrize(
    ("top", "costs", "reason"), [(2**70, [1, 1], "71 bits"), (9, [10**20, 10**20 + 1], "31 bits")]
)
def test_numbers_that_it_cannot_hold_are_left_to_unrolling(top, costs, reason):
    space, n = counter(top, 1, 2, costs=costs)
    space.goal(n == 3)
    with pytest.raises(u.Declined, match=reason):
        u.solve(space, solver="explore")
    assert (u.solve(space).objective, u.count(space)) == (sum(costs), 2)


def test_costs_that_outgrow_it_along_the_way_are_declined():
    space, n = counter(9, 1, 1, costs=[2**30, 2**30 + 1])
    space.goal(n == 3)
    for verb in u.solve, u.count, u.reachable:
        with pytest.raises(u.Declined, match="31 bits"):
            verb(space, solver="explore")


def test_a_common_factor_of_the_costs_may_be_of_any_size():
    space, _ = counter(2, 1, 2, costs=[10**30, 3 * 10**30])
    assert u.reachable(space, solver="explore") == {0: 1, 10**30: 1, 2 * 10**30: 1}


def test_a_symmetry_spares_states_and_loses_none():
    plain, stats, few = hanoi(6, 4), {}, {}
    plain.symmetries.clear()
    assert u.reachable(hanoi(6, 4), stats=few) == u.reachable(plain, stats=stats)
    assert stats["states"] == 4**6 > 5 * few["states"]
    assert u.count(hanoi(6, 4)) == u.count(plain)


def test_a_symmetry_may_move_variables_that_have_one_value():
    space = u.StateSpace()
    x, y = space.int_array("level", 2, 0, 20)
    a, b = space.int_array("capacity", 2, 20, 20)
    space.start(x == 0, y == 0)
    space.goal(x == 3, y == 3)
    space.move("x", u.becomes(x, x + 1), when=x < a)
    space.move("y", u.becomes(y, y + 1), when=y < b)
    space.symmetry([x, y, a, b], [y, x, b, a])
    assert (u.count(space), sum(u.reachable(space).values())) == (math.comb(6, 3), 21**2)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("couples", [2, 3, 4])
def test_a_symmetry_of_rules_and_of_values_is_confirmed(couples):
    space, banks = u.StateSpace(), ["left", "right"]
    men, women = space.enum_array("men", couples, banks), space.enum_array("women", couples, banks)
    pairs = permutations(range(couples), 2)
    space.add(u.implies(women[i] == men[j], women[i] == men[i]) for i, j in pairs)
    space.start(u.all_equal([*men, *women]))
    for person in *men, *women:
        space.move("row", u.becomes(person, u.element(dict(permutations(banks)), person)))
    plain, stats = u.reachable(space), {}
    space.symmetry([men, women], places=u.interchangeable(range(couples)))
    space.symmetry([men, women], values=u.interchangeable(banks))
    assert u.reachable(space, stats=stats) == plain
    assert stats["states"] < sum(plain.values()) / 2


@pytest.mark.parametrize("form", ["table", "element", "predicate"])
def test_a_rule_too_large_for_cases_is_tested_on_each_new_state(form):
    rng, grid = random.Random(1), nx.grid_2d_graph(70, 70)
    wall = [[int(rng.random() < 0.2 and 3 < i + j < 135) for j in range(70)] for i in range(70)]
    grid.remove_nodes_from([(i, j) for i, j in grid if wall[i][j]])
    space = u.StateSpace()
    r, c = space.int_array("at", 2, 0, 69)
    rules = {"table": u.table([r, c], list(grid)), "element": u.Array.of(wall)[r, c] == 0}
    space.add(rules.get(form, u.predicate(lambda i, j: not wall[i][j], r, c)))
    space.start(r == 0, c == 0)
    space.goal(r == 69, c == 69)
    for step in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
        space.move("step", u.becomes([r, c], step))
    lengths = nx.single_source_shortest_path_length(grid, (0, 0))
    assert u.reachable(space) == Counter(lengths.values())
    hasty = registry.backend("explore:search=both-ends").self_checking()
    assert u.solve(space, solver=hasty).objective == lengths[69, 69]


def test_a_start_may_be_a_long_chain_or_range_over_a_sparse_domain():
    space = u.StateSpace()
    x, sparse = space.int_array("x", 1200, 0, 2), space.int_var("s", values=range(0, 11**6, 1500))
    space.start(x[0] == 0, x[1:] == x[:-1], sparse == 0)
    assert u.reachable(space, solver="explore") == {0: 1}
    space = u.StateSpace()
    space.start()
    space.goal(space.int_var("s", values=range(0, 11**6, 1500)) == 3000)
    assert u.count(space, solver="explore") == 1


def test_a_start_that_breaks_a_rule_is_named_as_the_cause():
    space, n = counter(9, 1)
    space.add(n != 0)
    space.goal(n == 3)
    assert "no solution, since no state meets both the start and the rules" in str(u.solve(space))


@pytest.mark.filterwarnings("error")
def test_a_rule_may_break_a_symmetry():
    space = hanoi(4, 4)
    assert u.solve(space, assume=space["peg"] != "B").objective == 2**4 - 1
    assert u.solve(space, assume=space["peg"] != "C").objective == 2**4 - 1


def test_a_false_symmetry_is_not_used():
    space = u.StateSpace()
    x, y = space.int_var("x", 0, 3), space.int_var("y", 0, 3)
    space.start(x == 0, y == 0)
    space.move("x", u.becomes(x, x + 1))
    space.move("y", u.becomes(y, y + 3))
    space.symmetry([x, y], [y, x])
    with pytest.warns(UserWarning, match="the symmetry at .* is not used"):
        assert u.reachable(space) == {0: 1, 1: 2, 2: 2, 3: 2, 4: 1}


def test_a_stopped_search_has_its_bound_and_shows_progress():
    shown = []
    token = progress_listener.set(shown.append)
    try:
        result = u.solve(hanoi(30), time_limit=0.5)
    finally:
        progress_listener.reset(token)
    assert result.status == "stopped"
    assert 1 < result.bound < 2**30 and result.stats["states"] > 1000
    assert "states seen" in shown[-1] and "bound" in shown[-1]


def test_a_stopped_search_keeps_a_dear_plan():
    (space := hanoi(30)).symmetries.clear()
    space.move("cheat", u.becomes(space["peg"], "C"), cost=10**9)
    result = u.solve(space, time_limit=0.3)
    assert (result.status, result.solution["moves"]) == ("stopped", ["cheat"])
    assert result.bound < result.objective == 10**9


MEASURED = """
import resource, psutil, unriddle as u
from unriddle.models.hanoi import hanoi
space = hanoi(20, 4)
u.solve(hanoi(10, 4))
before = psutil.Process().memory_info().rss
try:
    print(u.{verb}(space, solver="explore:memory=40").reason)
except u.LimitReached as stop:
    print(stop)
print((resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 - before) >> 20)
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it reads the peak in Linux's units")
@pytest.mark.parametrize("verb", ["solve", "count", "reachable"])
def test_it_stops_within_its_memory(verb):
    # Through a shell that forks, since a process inherits the peak of the one that it replaces.
    command = ["sh", "-c", '"$0" -c "$1"; true', sys.executable, MEASURED.format(verb=verb)]
    reason, megabytes = subprocess.check_output(command, text=True).splitlines()
    assert "past the memory budget of 40 MB" in reason and "states" in reason
    assert 10 < int(megabytes) <= 40


def test_an_unknown_search_is_refused():
    with pytest.raises(u.ModelError, match="Did you mean 'both-ends'"):
        u.solve(hanoi(2), solver="explore:search=both")

"""Counting and listing up to symmetry, against brute force and published counts."""

import itertools
import math
import operator
import pickle
from functools import partial

import networkx as nx
import pytest

import unriddle as u
from unriddle.fuzzing.symmetries import SymmetricCase, symmetry_faults
from unriddle.models.dominoes import dominoes
from unriddle.models.grid_paths import grid_paths
from unriddle.models.knight_tour import knight_tour
from unriddle.models.langford import langford
from unriddle.models.magic_square import magic_square
from unriddle.models.minesweeper import minesweeper
from unriddle.models.pentominoes import pentominoes
from unriddle.models.queens import queens
from unriddle.models.slitherlink import slitherlink
from unriddle.runtime.clock import Clock
from unriddle.search.checkpoints.fingerprint import fingerprint
from unriddle.search.symmetry.invariance import Invariance
from unriddle.solvers import registry


def classes(model, **options):
    return u.count(model, up_to_symmetry=True, time_limit=60, **options)


def one_of_each(model, **options):
    return list(u.solutions(model, up_to_symmetry=True, **options))


@pytest.mark.slow
@pytest.mark.parametrize("solver", ["frontier", "backtrack"])
def test_random_symmetries_agree_with_brute_force(solver):
    cases = [SymmetricCase(seed) for seed in range(100)]
    assert 15 < sum(case.classes() is None for case in cases) < 60
    for seed, case in enumerate(cases):
        assert list(symmetry_faults(registry.backend(solver), case)) == [], seed


@pytest.mark.slow
@pytest.mark.parametrize(
    ("model", "expected"),
    [
        (lambda: queens(1), 1),
        (lambda: queens(8), 12),
        (lambda: queens(12), 1787),
        (lambda: magic_square(4), 880),
        (lambda: knight_tour(6, closed=True), 1245),
        (lambda: pentominoes(rows=3, cols=20), 2),
        (lambda: langford(8), 150),  # OEIS A014552
        (lambda: dominoes(4), 9),
        (lambda: dominoes(6), 930),
    ],
)
def test_published_counts(model, expected):
    assert classes(model()) == expected


@pytest.mark.parametrize(
    "model",
    [
        grid_paths(4),
        dominoes(4, 5),
        knight_tour(5, start_row=2, start_col=2),
        knight_tour(3, 10, closed=True),
        slitherlink([[None] * 3, [None, 2, None], [None] * 3]),
        minesweeper([[None] * 3, [None, 3, None], [None] * 3]),
    ],
)
def test_burnside_agrees_with_listing_in_the_catalogue(model):
    assert classes(model) == len(one_of_each(model)) < u.count(model)


@pytest.mark.parametrize(
    "model", [grid_paths(5), knight_tour(6, closed=True), pentominoes(rows=3, cols=20), dominoes(4)]
)
def test_a_symmetry_of_the_rules_needs_no_search(model):
    invariance = Invariance(model, Clock())
    assert {str(invariance.obligations(each.permutation)) for each in model.symmetries} == {"[]"}


def test_necklaces_too_many_to_list(m):
    beads = m.int_array("beads", 60, 0, 2)
    m.symmetry(beads, places=lambda at: (at + 1) % 60)
    assert classes(m) == sum(3 ** math.gcd(turn, 60) for turn in range(60)) // 60


def test_colourings_too_many_to_list_up_to_renaming(m):
    """A path's colourings are partitions of its edges, into one block fewer: Stirling's numbers."""
    colour = m.int_array("colour", 30, 0, 5)
    m.add(colour[1:] != colour[:-1])
    m.symmetry(colour, values=u.interchangeable(range(6)))
    stirling = [
        sum((-1) ** j * math.comb(k, j) * (k - j) ** 29 for j in range(k)) // math.factorial(k)
        for k in range(1, 6)
    ]
    assert classes(m) == sum(stirling)


def test_unlabelled_trees(m):
    graph = nx.complete_graph(7)
    m.add(u.tree(graph, edges=(used := m.bool_dict("used", graph.edges))))
    m.symmetry(used, places=[{0: 1, 1: 0}, {node: (node + 1) % 7 for node in graph}])
    assert classes(m) == nx.number_of_nonisomorphic_trees(7)


def test_disjoint_paths_change_places(m):
    graph, pairs = nx.grid_2d_graph(3, 4), [((0, 0), (0, 3)), ((2, 3), (2, 0))]
    m.symmetry(u.disjoint_paths(m, graph, pairs), places=u.turns_and_flips(3, 4))

    def least_image(paths):
        flips = itertools.product((0, 2), (0, 3))
        images = ([[(abs(a - r), abs(b - c)) for r, c in p] for p in paths] for a, b in flips)
        return min(str(sorted(min(path, path[::-1]) for path in each)) for each in images)

    both = itertools.product(*(nx.all_simple_paths(graph, *pair) for pair in pairs))
    expected = {least_image(paths) for paths in both if set(paths[0]).isdisjoint(paths[1])}
    assert classes(m) == len(one_of_each(m)) == len(expected)


def test_a_walk_and_a_group_too_large_to_write_out(m):
    m.symmetry(
        u.walk(m, nx.complete_graph(11), 4),
        places=[{0: 1, 1: 0}, lambda node: (node + 1) % 11],
    )
    assert classes(m) == 5  # abab, abac, abca, abcb and abcd


def test_pairs_that_no_solution_takes_may_be_left_out(m):
    x, y = m.int_var("x", 0, 9), m.int_var("y", 0, 9)
    m.add(x + y == 2)
    m.symmetry([x, y], pairs={(at, value): (1 - at, value) for at in (0, 1) for value in range(3)})
    assert classes(m) == len(one_of_each(m)) == 2


def test_variables_with_vast_domains_move_whole(m):
    x, y = m.int_var("x", 1, 10**20), m.int_var("y", 1, 10**20)
    m.symmetry([x, y], [y, x])
    assert classes(m) == 10**20 * (10**20 + 1) // 2


@pytest.mark.parametrize("size", [4, 70])
def test_a_false_symmetry_is_refused_with_a_solution_that_shows_it(m, size):
    """Of the longer, only one solution in 2^68 does."""
    x = m.bool_array("x", size)
    m.add(x[0] | ~x[1:].all() | ~x[1], label="not just the first")
    m.symmetry(x, x[::-1])
    with pytest.raises(u.ModelError, match=r"test_symmetry.py:\d+ is false.*not just the") as error:
        classes(m)
    assert error.value.solution["x"] == [1] * (size - 1) + [0]
    assert u.count(m) == 2**size - 1


def test_a_symmetry_may_hold_only_of_the_projection_or_of_the_optima(m, x):
    m.add(m.int_var("first", 0, 9) == x[0])
    m.symmetry(x, x[::-1])
    values = x[0].domain.size
    with pytest.raises(u.ModelError, match="leave them out of over="):
        classes(m)
    assert classes(m, over=x) == (values**3 + values**2) // 2
    with pytest.raises(u.ModelError, match="count over both"):
        classes(m, over=x[0])
    m.maximize(2 * x[0] + x[2])
    assert classes(m) == values


def test_a_declaration_changes_no_plain_count_or_checkpoint_and_can_be_pickled(tmp_path):
    model, bare = queens(7), queens(7)
    bare.symmetries = []
    assert fingerprint(model, None) == fingerprint(bare, None)
    assert classes(pickle.loads(pickle.dumps(model)), checkpoint=tmp_path / "saved", workers=2) == 6
    assert u.count(bare, checkpoint=tmp_path / "saved") == 40
    with pytest.raises(u.ModelError, match="declares no symmetry"):
        classes(bare)
    bare.symmetry("q", pairs=[])  # As for a board whose clues allow no turn or flip.
    assert classes(bare) == 40


def test_a_function_is_read_when_it_is_declared(m):
    x = m.bool_array("x", 3)
    for fixed in 0, 2:
        m.symmetry(x, places=lambda at: at if at == fixed else 3 - fixed - at)  # noqa: B023
    assert classes(m) == 4


def test_so_is_one_whose_arguments_may_change(m):
    x, order = m.bool_array("x", 3), [1, 0, 2]
    m.symmetry(x, places=partial(operator.getitem, order))
    order[:] = 0, 2, 1
    m.symmetry(x, places=partial(operator.getitem, order))
    assert classes(m) == 4


def test_moves_that_read_a_loops_variable_late_are_refused(m):
    x = m.bool_array("x", 4)
    with pytest.raises(u.ModelError, match="last value of a loop"):
        m.symmetry(x, places=[lambda at: (at + k) % 4 for k in (1, 2)])  # noqa: B023
    m.symmetry(x, places=[lambda at, k=k: (at + k) % 4 for k in (1, 5)])
    assert classes(m) == 6  # The necklaces of four beads.


def test_keys_follow_their_members(m):
    teams = list(itertools.combinations(range(6), 3))
    picked = m.bool_dict("picked", teams)
    m.add(sum(picked[team] for team in teams if one in team) == 1 for one in range(6))
    m.symmetry(picked, places=u.interchangeable(range(6)))
    assert (u.count(m), classes(m)) == (10, 1)


def test_plain_lists_serve_as_a_board_and_none_as_a_value(m):
    rows = [[m.enum_var(f"{r}{c}", [None, "x"]) for c in range(2)] for r in range(2)]
    m.symmetry(rows, places=u.turns_and_flips((2, 2)))
    m.symmetry(rows, values={None: "x", "x": None})
    assert classes(m) == 4


def test_a_path_whose_ends_move_is_named(m):
    path = u.simple_path(m, nx.grid_2d_graph(3, 3), (0, 0), (2, 2))
    m.symmetry(path, places=u.turns_and_flips(3))
    with pytest.raises(u.ModelError, match="moves an end of route"):
        classes(m)


def test_check_compares_classes():
    report = u.check(grid_paths(4), ["frontier", "backtrack"], up_to_symmetry=True)
    assert (report.verdict, report.compared) == ("agree", "classes")
    assert report.count == len(one_of_each(grid_paths(4)))


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda m, x: m.symmetry(x), "just one of"),
        (lambda m, x: m.symmetry(x, x, values={}), "just one of"),
        (lambda m, x: m.symmetry(x, [x[::-1], x]), "the same shape"),
        (lambda m, x: m.symmetry(g := m.bool_array("g", (2, 3)), g.T), "the same shape"),
        (lambda m, x: m.symmetry([x[0], 1], [1, x[0]]), "1 is none"),
        (lambda m, x: m.symmetry([x[0], *x], [*x[::-1], x[0]]), "two different images"),
        (lambda m, x: m.symmetry([x[0], e := m.enum_var("e", ["a"])], [e, x[0]]), "named"),
        (lambda m, x: m.symmetry(r := u.walk(m, nx.path_graph(2), 2), r), "as places="),
        (lambda m, x: m.symmetry(x, u.turns_and_flips(3)), "write places="),
        (lambda m, x: m.symmetry([x[:2], x[1:]], places={0: 1, 1: 0}), "twice"),
        (lambda m, x: m.symmetry(m.bool_array("g", (2, 2)), places={0: 1, 1: 0}), "no such index"),
        (lambda m, x: m.symmetry(x, places=lambda r, c: (c, r)), "takes one argument"),
        (lambda m, x: u.turns_and_flips(3, keeping=[[(0, 0)]]), "a list of cells"),
        (lambda m, x: m.symmetry(x[0], x[1]), "the same variables"),
        (lambda m, x: m.symmetry(x, x + 1), "moves variables"),
        (lambda m, x: m.symmetry(x, places=[1, 2, 0]), "a dict or a function"),
        (lambda m, x: m.symmetry(x, places={0: 1}), "0 and 1 to the same place"),
        (lambda m, x: m.symmetry(x, places=lambda at: at + 1), "2 to 3, where there is no"),
        (lambda m, x: m.symmetry(x, places={7: 8, 8: 7}), "no such index"),
        (lambda m, x: m.symmetry(x, values={"red": "blue"}), "no such value"),
        (lambda m, x: m.symmetry(x, pairs={0: 1}), "is no pair"),
        (lambda m, x: m.symmetry(x, pairs=sum), "is no pair"),
        (lambda m, x: m.symmetry(u.walk(m, nx.path_graph(2), 2), values={}), "as places="),
        (lambda m, x: m.symmetry(x, places=u.turns_and_flips(3)) or classes(m), "0 is no cell"),
    ],
)
def test_a_slip_is_named(m, x, call, advice):
    with pytest.raises(u.ModelError, match=advice):
        call(m, x)


@pytest.mark.parametrize(("size", "over"), [(4, None), (4, "x"), (30, None)])
def test_a_false_symmetry_is_refused_before_the_first_few_classes(m, size, over):
    x = m.int_array("x", size, 0, 3)
    m.bool_var("helper")
    m.add(~u.all_of([x[0] == 2, x[1:] == 3]))  # The last solutions to be listed have no image.
    m.symmetry(x, x[::-1])
    with pytest.raises(u.ModelError, match="is false"):
        list(u.solutions(m, 3, over, solver="backtrack", up_to_symmetry=True))

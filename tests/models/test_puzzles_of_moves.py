"""The eight puzzles of moves, against their published answers."""

import random

import pytest

import unriddle as u
from unriddle.models.bridge_and_torch import bridge_and_torch
from unriddle.models.hanoi import hanoi
from unriddle.models.jugs import jugs
from unriddle.models.peg_solitaire import peg_solitaire
from unriddle.models.pocket_cube import pocket_cube
from unriddle.models.river_crossing import river_crossing
from unriddle.models.rush_hour import rush_hour
from unriddle.models.sliding_tiles import sliding_tiles

slow = pytest.mark.slow
HARDEST = "GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo"
#: A line of Fogleman's database: the fewest moves, the board, and its number of states.
WITH_A_WALL = "60 IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM 2332"
LATIN_CROSS = "--...--\n--.o.--\n..ooo..\n...o...\n...o...\n--...--\n--...--"


def solved(space):
    result = u.solve(space, time_limit=60)
    assert result.status == "optimal"
    return result


@pytest.mark.parametrize(
    ("puzzle", "arguments", "cost"),
    [
        (jugs, (), 6),
        (river_crossing, (), 7),
        (river_crossing, (None, None, 3), 3),
        (river_crossing, (3,), 11),
        (river_crossing, (None, 5, 3), 11),
        (bridge_and_torch, (), 17),
        (bridge_and_torch, ([1, 2, 5, 10], 3), 13),
        *((hanoi, (n,), 2**n - 1) for n in (1, 3, 8)),
        (hanoi, (8, 4), 33),
        (sliding_tiles, ("8 6 7 2 5 4 3 0 1",), 31),
        (sliding_tiles, ("8 0 6 5 4 7 2 3 1", "first"), 31),
        (rush_hour, (HARDEST,), 51),
        (rush_hour, (WITH_A_WALL,), 60),
        (peg_solitaire, (LATIN_CROSS,), 5),
        pytest.param(peg_solitaire, (), 31, marks=slow),
        (pocket_cube, ("",), 0),
        (pocket_cube, ("R L'",), 0),
        (pocket_cube, ("R U R' U' " * 6,), 0),
        (pocket_cube, ("R U F'",), 3),
    ],
)
def test_the_least_cost(puzzle, arguments, cost):
    assert solved(puzzle(*arguments)).objective == cost


def test_the_ways_across_the_river():
    assert [u.count(river_crossing()), u.count(river_crossing(cannibals=3))] == [2, 4]


@pytest.mark.parametrize(
    "space", [jugs(6, 4, 3), jugs(5, 3, 6), river_crossing(4), sliding_tiles([[2, 1], [3, 0]])]
)
def test_what_cannot_be_done(space):
    assert u.solve(space, time_limit=60).status == "unsatisfiable"


@pytest.mark.parametrize(
    ("puzzle", "start", "states", "greatest", "farthest"),
    [
        (sliding_tiles, "1 2 3 / 4 5 0", 360, 21, 1),
        pytest.param(sliding_tiles, "1 2 3 4 5 6 7 8 0", 181_440, 31, 2, marks=slow),
        pytest.param(pocket_cube, "", 3_674_160, 11, 2644, marks=slow),
    ],
)
def test_the_states_of_a_solved_puzzle(puzzle, start, states, greatest, farthest):
    distances = u.reachable(puzzle(start), time_limit=100)
    assert sum(distances.values()) == states
    assert max(distances.items()) == (greatest, farthest)


def test_the_states_of_a_car_park():
    assert sum(u.reachable(rush_hour(WITH_A_WALL), time_limit=60).values()) == 2332


def ways_to_one_peg(holes, pegs):
    if len(pegs) == 1:
        return 1
    lines = (
        ((r, c), (r + down, c + across), (r + 2 * down, c + 2 * across))
        for r, c in pegs
        for down, across in [(0, 1), (1, 0), (0, -1), (-1, 0)]
    )
    jumps = [(a, b, c) for a, b, c in lines if b in pegs and c in holes - pegs]
    return sum(ways_to_one_peg(holes, pegs ^ set(jump)) for jump in jumps)


def test_plans_that_are_mirror_images_are_all_counted():
    rows = ["..o..", ".ooo.", "..o..", "..o..", "....."]
    ways = ways_to_one_peg(set(u.Grid(rows)), set(u.Grid(rows).regions()["o"]))
    assert u.count(peg_solitaire(rows, "anywhere"), time_limit=60) == ways > 1


def test_the_plans_of_the_english_board_are_as_many_as_published(thorough):
    if not thorough:
        pytest.skip("it takes over a minute: set UNRIDDLE_THOROUGH=1")
    assert u.count(peg_solitaire()) == 40_861_647_040_079_968  # From durangobill.com/Peg33.html.


def test_the_last_peg_may_be_asked_for_in_any_hole():
    assert solved(peg_solitaire("oo.", "R1C3")).solution["moves"] == ["r1c1 jumps right"]


def test_a_full_board_loses_its_centre_first():
    assert u.reachable(peg_solitaire("ooooo")) == u.reachable(peg_solitaire("oo.oo")) != {0: 1}


def test_a_turn_of_the_cube_is_clockwise():
    start = solved(pocket_cube("R")).solution["states"][0]["colour"]
    assert start[1, 2, 1] == start[1, 2, -1] == "green"  # The front has come to the top.


@pytest.mark.parametrize("seed", range(3))
def test_a_plan_solves_the_cube_as_the_scramble_leaves_it(seed):
    rng = random.Random(seed)
    turns = [face + rng.choice(["", "'", "2"]) for face in rng.sample("URFDLB", 4)]
    moves = solved(pocket_cube(" ".join(turns))).solution["moves"]
    assert len(moves) <= 4
    assert solved(pocket_cube(" ".join(turns + moves))).objective == 0


@pytest.mark.parametrize(
    ("puzzle", "arguments", "complaint"),
    [
        (jugs, (0,), "a jug holds 1 or more"),
        (river_crossing, (-1,), "0 or more"),
        (river_crossing, (3, 3, 0), "cannot hold 0"),
        (river_crossing, (10**9, 10**9, 10**9), "the limit is"),
        (bridge_and_torch, ([1, 0],), "a time of 1 or more"),
        (bridge_and_torch, ([],), "a time of 1 or more"),
        (bridge_and_torch, (range(1, 100), 50), "the limit is"),
        (hanoi, (3, 27), "2 to 26 pegs"),
        (hanoi, (10**5,), "the limit is"),
        (sliding_tiles, ([[1, 2], [2, 0]],), "no tile 3"),
        (sliding_tiles, ([[1, 2], [3, 0]], "middle"), "gap=last"),
        (rush_hour, (["A.", "A."],), "no car A in a row"),
        (rush_hour, (["AAB", "..."],), "car B at r1c3"),
        (rush_hour, (["AAB", ".BB"],), "car B at r1c3"),
        (peg_solitaire, ("oo.o",), "no hole at 'centre'"),
        (pocket_cube, ("R U3",), "'U3' is no turn"),
        (pocket_cube, ("r u",), "in capitals"),
    ],
)
def test_bad_input_is_named(puzzle, arguments, complaint):
    with pytest.raises(u.ModelError, match=complaint):
        puzzle(*arguments)


@pytest.mark.parametrize("words", [("1", "2", "5"), ("1,", "2,", "5"), ("1,2,5", "2")])
def test_a_list_may_be_typed_as_words(words):
    arguments = u.load("bridge-and-torch", *words).origin.arguments
    assert arguments == {"times": [1, 2, 5], "capacity": 2}


def test_words_that_could_each_be_a_parameter_are_doubted():
    with pytest.warns(UserWarning, match="5 was taken for another parameter"):
        assert u.load("bridge-and-torch", "1", "5").origin.arguments["capacity"] == 5
    assert u.load("bridge-and-torch", "1", "5", "capacity=3").origin.arguments["times"] == [1, 5]

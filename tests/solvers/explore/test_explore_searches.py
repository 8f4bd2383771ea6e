"""`explore` on spaces large enough to go through its stages, against plain searches."""

import random
from collections import Counter
from functools import cache
from itertools import combinations

import pytest

import unriddle as u

SEARCHES = ["auto", "forward", "both-ends", "patterns"]


def beside(cell, side):
    r, c = divmod(cell, side)
    steps = (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
    return [a * side + b for a, b in steps if 0 <= a < side and 0 <= b < side]


def cheapest(start, goal, moves):
    """The least cost and its number of plans, by Dijkstra's algorithm."""
    layers, closed = {0: Counter([start])}, set()
    while goal not in (layer := layers.pop(cost := min(layers))):
        for state in layer.keys() - closed:
            closed.add(state)
            for following, price in moves(state):
                if following not in closed:
                    layers.setdefault(cost + price, Counter())[following] += layer[state]
    return cost, layer[goal]


def by_cells(board, side):
    space = u.StateSpace()
    tiles = space.int_array("tiles", side**2, 0, side**2 - 1)
    space.add(u.all_different(tiles))
    space.start(tiles == board)
    space.goal(tiles == sorted(board))
    for p in range(side**2):
        for q in beside(p, side):
            swap = u.becomes([tiles[p], tiles[q]], [tiles[q], tiles[p]])
            space.move("slide", swap, when=tiles[p] == 0)
    return space


def by_an_index(board, side):
    space = u.StateSpace()
    tiles, gap = (
        space.int_array("tiles", side**2, 0, side**2 - 1),
        space.int_var("gap", 0, side**2 - 1),
    )
    space.start(tiles == board, gap == board.index(0))
    space.goal(tiles == sorted(board))
    for step, fits in (-side, True), (side, True), (-1, gap % side > 0), (1, gap % side < side - 1):
        slide = u.becomes([tiles[gap], tiles[gap + step], gap], [tiles[gap + step], 0, gap + step])
        space.move("slide", slide, when=fits)
    return space


def by_row_and_column(board, side):
    space = u.StateSpace()
    tiles = space.int_array("tiles", (side, side), 0, side**2 - 1)
    r, c = space.int_var("r", 0, side - 1), space.int_var("c", 0, side - 1)
    space.start(tiles.flat == board, r * side + c == board.index(0))
    space.goal(tiles.flat == sorted(board))
    for a, b in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
        swap = u.becomes([tiles[r, c], tiles[a, b]], [tiles[a, b], tiles[r, c]])
        space.move("slide", swap, u.becomes([r, c], [a, b]))
    return space


def by_places(board, side):
    space = u.StateSpace()
    gap, *places = at = space.int_array("at", side**2, 0, side**2 - 1)
    space.start(at == [board.index(tile) for tile in sorted(board)])
    space.goal(at == sorted(board))
    for x in places:
        touches = abs(x // side - gap // side) + abs(x % side - gap % side) == 1
        space.move("slide", u.becomes([x, gap], [gap, x]), when=touches)
    return space


MODELS = [by_cells, by_an_index, by_row_and_column, by_places]
EIGHT = (6, 5, 8, 1, 4, 7, 2, 0, 3)


@cache
def eight_by_hand():
    def slides(state):
        gap = state.index(0)
        for cell in beside(gap, 3):
            following = list(state)
            following[gap], following[cell] = state[cell], 0
            yield tuple(following), 1

    return cheapest(EIGHT, tuple(range(9)), slides)


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize("model", MODELS)
def test_each_search_counts_the_plans_of_each_model_of_an_eight_puzzle(model, search):
    space, solver = model(list(EIGHT), 3), f"explore:search={search}"
    assert (
        u.solve(space, solver=solver).objective,
        u.count(space, solver=solver),
    ) == eight_by_hand()


@pytest.mark.parametrize("model", MODELS)
def test_a_fifteen_puzzle_needs_few_states_however_it_is_modelled(model):
    korf_12 = [14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15]
    result = u.solve(model(korf_12, 4))
    assert result.objective == 45
    assert result.stats["states"] < 1_000_000  # From both ends, it would take over 30,000,000.


@pytest.mark.parametrize("model", [by_cells, by_an_index, by_places])
def test_two_tiles_cannot_be_swapped(model):
    result = u.solve(model([*range(14), 15, 14], 4), time_limit=20)
    assert result.status == "unsatisfiable"


@pytest.mark.parametrize("search", SEARCHES)
def test_costs_are_shared_among_patterns_without_counting_any_twice(search):
    times = [1, 2, 4, 7, 7, 11, 12, 15, 20, 31]
    groups = [*combinations(range(10), 1), *combinations(range(10), 2)]
    space = u.StateSpace()
    over, torch = space.bool_array("over", 10), space.bool_var("torch")
    space.start(~over, ~torch)
    space.goal(over)
    for group in groups:
        walkers = [over[i] for i in group]
        cross = u.becomes([torch, *walkers], ~torch)
        space.move("cross", cross, when=[x == torch for x in walkers], cost=times[group[-1]])

    def crossings(state):
        across, light = state
        for group in groups:
            if all((i in across) == light for i in group):
                yield (across ^ frozenset(group), not light), times[group[-1]]

    solver = f"explore:search={search}"
    found = u.solve(space, solver=solver).objective, u.count(space, solver=solver)
    assert found == cheapest((frozenset(), False), (frozenset(range(10)), True), crossings)


def pancakes(pile):
    space = u.StateSpace()
    cakes = space.int_array("cakes", len(pile), 0, len(pile) - 1)
    space.start(cakes == pile)
    space.goal(cakes == sorted(pile))
    for k in range(2, len(pile) + 1):
        space.move(f"flip {k}", u.becomes(cakes[:k], cakes[:k][::-1]))
    return space


@pytest.mark.parametrize("search", SEARCHES)
def test_moves_that_shift_many_tokens(search):
    pile = random.Random(5).sample(range(8), 8)
    expected = cheapest(
        tuple(pile), tuple(range(8)), lambda x: ((x[:k][::-1] + x[k:], 1) for k in range(2, 9))
    )
    plans = list(u.solutions(pancakes(pile), solver=f"explore:search={search}"))
    assert {len(plan["moves"]) for plan in plans} == {expected[0]}
    assert len({tuple(plan["moves"]) for plan in plans}) == len(plans) == expected[1]


def test_the_distances_of_eight_pancakes_are_those_published():
    published = [1, 7, 42, 251, 1191, 4281, 10561, 15011, 8520, 455]  # OEIS A092113.
    assert u.reachable(pancakes([*range(8)])) == dict(enumerate(published))


def test_a_count_may_pass_64_bits():
    space = u.StateSpace()
    n = space.int_var("n", 0, 100)
    space.start(n == 0)
    space.goal(n == 100)
    for name in "abc":
        space.move(name, u.becomes(n, n + 1))
    assert u.count(space, solver="explore") == 3**100
    draws = Counter(name for plan in u.sample(space, 30, seed=1) for name in plan["moves"])
    assert all(900 < draws[name] < 1100 for name in "abc")


def test_many_operators_are_told_apart_by_a_switch():
    space = u.StateSpace()
    lit, at = space.bool_array("lit", 300), space.int_var("at", 0, 299)
    space.start(~lit, at == 0)
    space.goal(at == 299)
    for stride in 1, 7:
        space.move("on", u.becomes(at, at + stride), when=~lit[at + stride])
    space.move("light", u.becomes(lit[at], True), when=at == 299)
    assert u.solve(space, solver="explore").objective == 299 // 7 + 299 % 7
    assert sum(u.reachable(space, solver="explore").values()) == 301

"""The language of moves. Each expected state is worked out by hand."""

from types import SimpleNamespace

import numpy as np
import pytest

import unriddle as u
from unriddle import becomes
from unriddle.core.replay import Replay
from unriddle.search.assignments import whole_assignment
from unriddle.search.positions import starting_at

BEFORE = {
    **{"x": 1, "y": 0, "lit": 0, "colour": "green", "row": [1, 2, 3], "grid": [[0, 1], [2, 3]]},
    **{"lamps": [0, 1], "paints": ["red", "blue"], "stock": {"red": 0, "green": 2}},
    "hats": {"Ann": "red", "Bo": "green"},
}


@pytest.fixture
def space():
    space = u.StateSpace()
    space.int_var("x", -1, 3), space.int_var("y", values=[0, 1, 3]), space.bool_var("lit")
    space.enum_var("colour", ["red", "green"]), space.int_array("row", 3, 0, 3)
    space.int_array("grid", (2, 2), 0, 3), space.bool_array("lamps", 2)
    space.enum_array("paints", 2, ["blue", "red", "green"])
    space.int_dict("stock", ["red", "green"], 0, 3)
    space.enum_dict("hats", ["Ann", "Bo"], ["red", "green"])
    return space


def declare(space, arguments):
    other = SimpleNamespace(x=u.Model().int_var("x", 0, 3))
    names = {**space.named, **vars(u), "space": space, "np": np, "other": other}
    eval(f"space.move('m', {arguments})", names)


#: A move's arguments, and what it changes in BEFORE; or None, if it is not allowed there.
EFFECTS = {
    "becomes(x, y), becomes(y, x)": {"x": 0, "y": 1},
    "becomes((x, y), (y, x))": {"x": 0, "y": 1},
    "becomes(x, np.int64(2)), cost=np.int64(1), when=np.True_": {"x": 2},
    "becomes(lit, ~lit), becomes(x, lit)": {"lit": 1, "x": 0},
    "becomes(lit, x > y)": {"lit": 1},
    "becomes(lamps, True)": {"lamps": [1, 1]},
    "becomes(lamps[x], ~lamps[x])": {"lamps": [0, 0]},
    "becomes(colour, 'red')": {"colour": "red"},
    "becomes(colour, paints[0]), becomes(paints[x], colour)": {
        "colour": "red",
        "paints": ["red", "green"],
    },
    "becomes(paints, paints[::-1])": {"paints": ["blue", "red"]},
    "becomes(paints, ['green', colour])": {"paints": ["green", "green"]},
    "becomes([x, colour], [3, 'red'])": {"x": 3, "colour": "red"},
    "becomes(row[1:], row[:-1])": {"row": [1, 1, 2]},
    "becomes(row, np.arange(3))": {"row": [0, 1, 2]},
    "becomes(row, (each - 1 for each in row))": {"row": [0, 1, 2]},
    "becomes(row[:2], stock.values())": {"row": [0, 2, 3]},
    "(becomes(row[i], i) for i in (0, 2)), [[becomes(x, 0)]]": {"row": [0, 2, 2], "x": 0},
    "becomes(row[x], 0), becomes(x, 2)": {"row": [1, 0, 3], "x": 2},
    "becomes(row[row[0]], row[y]), becomes(row[y], row[x])": {"row": [2, 1, 3]},
    "becomes(row[x], 0), becomes(row[1], 0)": {"row": [1, 0, 3]},
    "becomes(grid, grid.T)": {"grid": [[0, 2], [1, 3]]},
    "becomes(grid[x, y], 0)": {"grid": [[0, 1], [0, 3]]},
    "becomes(grid[x], grid[y]), becomes(grid[y], grid[x])": {"grid": [[2, 3], [0, 1]]},
    "becomes(grid[:, x], 0)": {"grid": [[0, 0], [2, 0]]},
    "becomes(stock, 1)": {"stock": {"red": 1, "green": 1}},
    "becomes(stock[colour], stock[colour] + 1)": {"stock": {"red": 0, "green": 3}},
    "becomes(hats, {'Bo': hats['Ann'], 'Ann': colour})": {"hats": {"Ann": "green", "Bo": "red"}},
    "becomes(x, 2), when=[row > 0, ~lit]": {"x": 2},
    "becomes(x, 2), when=[row > 1, ~lit]": None,
    "becomes(x, 2), when=False": None,
    "becomes(x, x + 3)": None,
    "becomes(y, 2)": None,
    "becomes(lit, x + 1)": None,
    "becomes(colour, paints[1])": None,
    "becomes(row, row + 1)": None,
    "becomes(x, 1 // y)": None,
    "becomes(x, row[x + 2])": None,
    "becomes(row[y - 1], 0)": None,
    "becomes(grid[y, x + 1], 0)": None,
    "becomes(element([row[x + 2], y], x), 1)": None,
    "becomes(x, -1)": None,  # It breaks the rule.
}


@pytest.mark.parametrize("solver", ["auto", "backtrack"])
@pytest.mark.parametrize("arguments", EFFECTS)
def test_what_a_move_does(space, arguments, solver):
    declare(space, arguments)
    space.add(space["x"] >= 0)
    space = starting_at(space, [start := whole_assignment(space, BEFORE, "a test")])
    space.goal(u.any_of(x != value for x, value in zip(space.variables, start, strict=True)))
    plan, changes = u.solve(space, solver=solver).solution, EFFECTS[arguments]
    assert (plan and plan["states"]) == (changes and [BEFORE, BEFORE | changes])
    assert (Replay(space).after(start, 0) is None) == (changes is None)


MISTAKES = {
    "becomes(x, 1), becomes(x, 1)": "it changes x twice",
    "becomes(row, 1), [becomes(row[0], 2)]": r"it changes row\[0\] twice",
    "becomes(x + 1, 2)": r"it changes \(x \+ 1\), which is no variable",
    "becomes(3, x)": "it changes 3, which is no variable",
    "becomes('x', 1)": "it changes 'x', which is no variable",
    "becomes(element([x, 2], y), 1)": "it changes 2, which is no variable",
    "becomes(other.x, 1)": "x belongs to another model",
    "becomes(x, other.x)": "x belongs to another model",
    "when=other.x == 1": "x belongs to another model",
    "becomes(x, 1.5)": "1.5 is not a whole number",
    "becomes(x, colour)": "colour has named values",
    "becomes(colour, 'blue')": "'blue' is not a value of colour",
    "becomes(x, row)": "x cannot become more values than it has variables",
    "becomes(row, [1, 2])": r"arrays of shapes \(3,\) and \(2,\)",
    "becomes([x, y], [1])": "2 things cannot become 1",
    "becomes([x, y], {1, 0})": "a list of variables becomes a list of values",
    "becomes(stock, {'red': 1})": "a dictionary becomes one with the same keys",
    "becomes(stock, [1, 2])": "a dictionary becomes one with the same keys",
    "x == 1": r"\(x == 1\) is no change: write becomes",
    "when=x": "when= needs a condition",
    "when=becomes(x, 1)": r"becomes\(x, 1\) is a change, which only a move makes",
    "cost=0": "its cost is 0: give a whole number, 1 or more",
    "cost=1.5": "its cost: 1.5 is not a whole number",
    "cost=x": "a cost is a fixed number",
}


@pytest.mark.parametrize("arguments", MISTAKES)
def test_a_mistake_names_its_move_and_adds_none(space, arguments):
    with pytest.raises(u.ModelError, match=f"^the move 'm': {MISTAKES[arguments]}"):
        declare(space, arguments)
    assert not space.moves


def test_indices_that_turn_out_equal_are_an_error(space):
    declare(space, "becomes(row[x], 0), becomes(row[1], 3)")
    space = starting_at(space, [whole_assignment(space, BEFORE, "a test")])
    space.goal(space["row"][1] == 3)
    with pytest.raises(u.ModelError, match=r"the move 'm' at .* two values at once"):
        u.solve(space)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda space: space.int_var("moves", 0, 1), "'moves' is kept for a space's plans"),
        (lambda space: space.enum_array("states", 2, [1, 2]), "'states' is kept"),
        (lambda space: space.move(becomes(space["x"], 1)), "a move's name comes first"),
        (lambda space: space.start(becomes(space["x"], 1)), "only a move makes: here, write =="),
        (lambda space: space.goal(space["x"]), "goal needs a condition"),
        (lambda space: space.minimize(space["x"]), "give its moves a cost="),
        (lambda space: space.prefer(space["lit"]), "give its moves a cost="),
        (lambda space: (space.goal(), u.solve(space)), "this space has no start"),
        (lambda space: (space.start(), u.count(space)), "this space has no goal"),
        (lambda space: (space.goal(), u.hint(space)), "this space has no start"),
    ],
)
def test_other_mistakes(space, call, message):
    with pytest.raises(u.ModelError, match=message):
        call(space)


def test_a_start_that_is_a_goal_needs_no_move():
    space = u.StateSpace()
    n = space.int_var("n", 0, 9)
    space.start(n > 2)
    space.start(n < 7)
    space.goal(n % 2 == 0)
    assert sorted(plan["states"][0][n] for plan in u.solutions(space)) == [4, 6]
    space.move("add", becomes(n, n + 1))
    result = u.solve(space)
    assert (result.status, result.objective, result.solution["moves"]) == ("optimal", 0, [])
    assert u.count(space) == 2


@pytest.mark.parametrize("is_a_goal", [True, False])
def test_a_space_may_have_no_variables(is_a_goal):
    space = u.StateSpace()
    space.start()
    space.goal(is_a_goal)
    space.move("wait")
    plans = [{"moves": [], "states": [{}]}] * is_a_goal
    assert u.solve(space).to_dict()["solutions"] == plans and u.count(space) == len(plans)
    assert u.hint(space, ["wait"]).status == ("solved" if is_a_goal else "none")


def test_a_space_prints_as_it_was_stated():
    space = u.StateSpace()
    n, side = space.int_var("n", 0, 9), space.enum_var("side", ["near", "far"])
    space.add(n != 5)
    space.start(n == 0, side == "near")
    space.goal(n > 7)
    space.move(
        "cross", becomes(side, "far"), becomes(n, n + 1), when=[n < 3, side == "near"], cost=2
    )
    space.move("wait")
    assert repr(space) == "<StateSpace: 2 variables, 2 moves>"
    assert str(space).splitlines()[3:] == [
        *("Constraints:", "  n != 5", "Start:", "  n == 0", "  side == 'near'", "Goal:", "  n > 7"),
        "Moves:",
        "  cross: side becomes 'far', n becomes n + 1, when n < 3 and side == 'near', cost 2",
        "  wait: no change",
    ]

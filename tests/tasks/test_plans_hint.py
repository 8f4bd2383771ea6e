"""The best next move."""

from pathlib import Path

import pytest
import spaces
from spaces import counter, line

import unriddle as u
from unriddle.formats.played import MoveNames
from unriddle.models.zebra import zebra


@pytest.mark.parametrize(
    ("known", "move", "cost"),
    [
        (["add 1"], "double", 3),
        (("double", "double"), "add 1", 2),
        (["double"] * 3, "add 1", 2),
        ("1. add 1\n2. double\n3. add 1\n", "double", 1),
        ({"n": 5}, "double", 1),
        ({"moves": ["add 1"], "states": [{"n": 4}]}, "double", 1),
    ],
)
def test_it_gives_a_best_move_and_the_cost_that_is_left(known, move, cost):
    found = u.hint(counter(), known)
    assert isinstance(found, u.Hint) and found
    assert (found.move, found.deduced, found.cost, found.start) == (move, [move], cost, None)


def test_it_goes_by_cost_and_not_by_length():
    found = u.hint(line(("jump", 4, 9), ("walk", 2, 3)))
    assert str(found) == "walk\n  left to go, with this one: 2 moves at a cost of 6"
    record = found.to_dict()
    assert record == u.Hint().to_dict() | {
        **{"status": "found", "seconds": found.seconds, "deduced": ["walk"], "move": "walk"},
        **{"cost": 6, "leads_to": {"n": 2}, "start": None},
    }
    assert "move" not in u.hint(zebra(), time_limit=0).to_dict()


def test_it_takes_the_states_of_a_plan():
    plan = u.solve(counter()).solution
    assert [u.hint(counter(), state).cost for state in plan["states"]] == [4, 3, 2, 1, 0]
    assert u.hint(counter(), plan).status == "solved"


def test_each_other_status():
    wrong = u.hint(counter(), ["double"] * 6)
    assert (wrong.status, wrong.wrong) == ("wrong", ["5. double"])
    assert str(wrong) == "wrong: move 5, 'double', is not allowed"
    assert str(u.hint(counter(), {"n": 21})) == "wrong: that is no state, since n cannot be 21"
    others = [
        u.hint(counter(), ["double"] * 4),
        u.hint(line(("go", 1), start=[99]), ["go"]),
        u.hint(counter(1)),
        u.hint(counter(), time_limit=0),
    ]
    assert [each.status for each in others] == ["none", "none", "solved", "stopped"]
    assert not any(each or each.move for each in [wrong, *others])


def test_a_shared_name_is_refused_only_if_the_state_is_in_doubt():
    space = line(("go", -1), ("go", 3), ("leap", 7), ("back", -5), goal=4)
    assert u.hint(space, ["go"]).cost is not None  # From 0, only one of the two is allowed.
    assert u.hint(space, ["go", "go", "leap"]).move == "back"  # It fits at 2, and not at 6.
    with pytest.raises(u.ModelError, match="move 2, 'go', stands for several moves"):
        u.hint(space, ["go", "go"])
    assert u.hint(line(("go", 2), ("go", 2)), ["go"]).cost == 1
    assert "the one that leads to n = 4" in str(u.hint(space, {"n": 5}))


def test_it_says_which_start_it_supposes():
    space = line(("go", 1), ("back", -2), start=(0, 2, 9), goal=5)
    first = u.hint(space)
    assert first.cost == 2 and first.start == {"n": 9}
    assert "from the start with n = 9" in str(first)
    later = u.hint(space, ["go"])
    assert (later.cost, later.start, later.leads_to) == (2, {"n": 2}, {"n": 4})
    assert u.hint(space, {"n": 0}).start is None


def test_moves_are_not_followed_from_countless_starts():
    space = u.StateSpace()
    n = space.int_var("n", 0, 10**5)
    space.start(n > 0)
    space.goal(n == 0)
    space.move("down", u.becomes(n, n - 1))
    with pytest.raises(u.ModelError, match="so many starts: give the state itself"):
        u.hint(space, ["down"])


@pytest.mark.parametrize(
    ("known", "message"),
    [
        (["add 1", "duble"], "move 2: no move is named 'duble'. Did you mean 'double'"),
        ("1. add 1\nduble", "line 2: no move is named 'duble'"),
        ("1. add 1\n3. double", "line 2: move 2 comes next, and not 3"),
        ([0], "move 1: 0 is not text"),
        ({}, "known needs a value for n"),
        ({"m": 1}, "nothing is named 'm'"),
        ({"double"}, "known takes a list of moves, or a state"),
        (3, "known takes a list of moves, or a state"),
    ],
)
def test_what_cannot_be_read_is_refused(known, message):
    with pytest.raises(u.ModelError, match=message):
        u.hint(counter(), known)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("\ufeff# so far\r\n\r\n 1) ADD  1 # easy\r\n2:\tdouble \r\n", ["add 1", "double"]),
        ("1.   add 1\n    2. double\ndouble", ["add 1", "double", "double"]),
        ("add 1\n    double", ["add 1", "double"]),
        ("R\nr\n2. r\ncar # 1\n5. car # 1", ["R", "r", "2. r", "car # 1", "car # 1"]),
        ("start\ndouble", ["start", "double"]),
        ("start\n   R\n\n1. start\n   7.1\n   r\n", ["start"]),
        ("\x1b[32m1. add 1\x1b[0m\n２． double", ["add 1", "double"]),
        ("", []),
    ],
)
def test_moves_are_read_as_people_type_them(text, names):
    declared = ["add 1", "double", "R", "r", "2. r", "car # 1", "start"]
    assert MoveNames(declared).in_text(text) == names


def test_letter_case_counts_where_it_tells_moves_apart():
    with pytest.raises(u.ModelError, match="line 1: 'UP' could be 'Up' or 'up'"):
        MoveNames(["Up", "up"]).in_text("UP")


@pytest.mark.parametrize("draw", [None, lambda state: f"{state['n']}. step\nstep"])
def test_what_solve_prints_can_be_read(draw):
    space = u.puzzle(draw=draw)(lambda: line(("step", 1, 2), goal=11, most=11))()
    printed = str(u.solve(space))
    assert u.hint(space, printed).status == "solved"
    assert u.hint(space, printed.partition("10. step (")[0]).cost == 4


@pytest.mark.slow
def test_the_command(cli):
    def ask(text, *words, code=0):
        Path("moves.txt").write_text(text)
        return cli("hint", f"{spaces.__file__}:counter", "--known", "moves.txt", *words, code=code)

    assert ask("1. add 1\n").stdout == "double\n  left to go, with this one: 3 moves\n"
    assert ask("double\n" * 5, "--json", code=1).records[0]["wrong"] == ["5. double"]
    assert "no plan leads from here" in ask("double\n" * 4, code=1).stdout
    assert "moves.txt: line 1: no move is named 'halve'" in ask("halve", code=2).stderr

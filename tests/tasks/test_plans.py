"""What the verbs that list, count and draw solutions do with a state space."""

import copy
import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
import spaces
from spaces import counter, line, path

import unriddle as u
from unriddle.solvers.planning import Planner

COUNTER = f"{spaces.__file__}:counter"
STATES = [{"n": n} for n in (1, 2, 4, 5, 10)]
PLANS = [{"moves": [x, "double", "add 1", "double"], "states": STATES} for x in ("add 1", "double")]


class Weary(Planner):
    name = "weary"

    def improve(self, job):
        job.report(u.Bound(3))
        job.report(u.Statistic("states", 1234))
        raise u.LimitReached


def test_the_closing_line_has_the_length_and_any_other_cost():
    def closing(space):
        return str(u.solve(space)).splitlines()[-1].rpartition(" (")[0]

    assert closing(counter()) == "optimal, 4 moves"
    assert closing(counter(1)) == "optimal, 0 moves"
    assert closing(line(("jump", 4, 3), ("step", 1))) == "optimal, 1 move at a cost of 3"
    assert closing(line(("jump", 3))).startswith("no solution")


def test_a_stopped_search_shows_its_bound_and_its_states():
    result = u.solve(counter(), solver=Weary())
    assert str(result).startswith("stopped, no plan costs less than 3, 1,234 states seen (weary")
    record = result.to_dict()
    assert [record[x] for x in ("status", "bound", "states")] == ["stopped", 3, 1234]


def test_an_assumption_holds_in_every_state():
    space = counter()
    assert path(u.solve(space, assume=space["n"] != 5).solution) == [1, 2, 4, 8, 9, 10]
    assert u.solve(space, assume=space["n"] != 1).status == "unsatisfiable"
    assert u.solve(space).objective == 4


def test_a_summary_is_of_the_cheapest_plans():
    summed = u.puzzle(summarise=lambda plans: sorted(x["moves"][0] for x in plans))(counter.build)
    assert u.solve(summed()).summary == ["add 1", "double"]


def test_plans_that_look_alike_are_two():
    one, other = u.solutions(line(("jump", 4), ("jump", 4)))
    assert dict(one) == dict(other) and one != other and len({one, other}) == 2
    assert set(u.solutions(counter())) == set(u.solutions(counter()))
    assert u.solve(line(("jump", 4))).solution != u.solve(line(("leap", 4))).solution


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_spaces_plans_and_states_are_copied(clone):
    space = counter()
    plan, other = u.solve(space).solution, clone(space)
    assert type(clone(plan)) is u.Plan and clone(plan) == plan and path(clone(plan))[-1] == 10
    assert clone(plan["states"][2]) == {"n": 4}
    other.move("leap", u.becomes(other["n"], 10))
    assert (u.solve(other).objective, u.solve(space).objective) == (1, 4)


def test_a_plan_is_not_changed_by_what_is_done_later():
    space = counter()
    plan = u.solve(space).solution
    space.bool_var("late")
    plan["states"].clear()
    assert path(plan) == [1, 2, 4, 5, 10]
    with pytest.raises(KeyError, match=r"""write solution\["states"\]\[-1\]\['n'\]"""):
        plan["n"]


@pytest.mark.parametrize(
    ("space", "place", "values"),
    [
        (line(("walk", 2), ("a", 1), ("b", 1), goal=1), "move 1", {"a", "b"}),
        (line(("go", 1), ("go", 3)), "n after move 1", {1, 3}),
        (line(("go", 2), ("go", -2), start=(2, 6)), "n at the start", {2, 6}),
        (
            line(("go", 4), ("back", -1), ("go", 4)),
            "move 1",
            {"go (no. 1 of those declared)", "go (no. 3 of those declared)"},
        ),
    ],
)
def test_unique_says_where_two_plans_part(space, place, values):
    result = u.unique(space)
    assert {x: set(y) for x, y in result.differences.items()} == {place: values}
    a, b = result.to_dict()["differences"][place]
    assert str(result).endswith(f"these two first differ in\n  {place}: {a} or {b}")


def test_unique_passes_over_the_moves_that_plans_share():
    space = line(("in", 3))
    for name in "ab":
        space.move(name, u.becomes(space["n"], 4), when=space["n"] == 3)
    assert list(u.unique(space).differences) == ["move 2"]
    assert [u.unique(line(("go", x))).status for x in (2, 3)] == ["unique", "none"]


def test_draws_are_even_among_plans_of_different_lengths():
    drawn = Counter(map(tuple, map(path, u.sample(line(("a", 1), ("b", 2, 2), goal=3), 300, 1))))
    assert set(drawn) == {(0, 1, 2, 3), (0, 1, 3), (0, 2, 3)} and min(drawn.values()) > 70


def test_fewer_long_plans_may_be_drawn():
    class Direct(Planner):
        def improve(self, job):
            yield [0] * 1000

    with pytest.raises(u.ModelError, match="from 0 to 99,009 draws"):
        u.sample(line(("step", 1), goal=999, most=999), 100_000, solver=Direct())


def test_workers_are_ignored_aloud():
    with ThreadPoolExecutor(1) as executor:
        for option in {"workers": 2}, {"executor": executor}:
            with pytest.warns(UserWarning, match=f"{min(option)} is ignored") as warnings:
                listed = list(u.solutions(counter(), **option))
                assert (len(set(listed)), u.count(counter(), **option)) == (2, 2)
            assert len(warnings) == 2


@pytest.mark.slow
def test_the_commands(cli):
    (solved,) = cli("solve", COUNTER, "--json").records
    assert (solved["status"], solved["objective"], solved["bound"]) == ("optimal", 4, 4)
    assert solved["solutions"][0] in PLANS
    for words, code in (["solve", "--all"], 0), (["unique"], 1):
        (record,) = cli(*words, COUNTER, "--json", code=code).records
        assert sorted(record["solutions"], key=str) == PLANS
    assert "optimal, 4 moves, 2 solutions" in cli("solve", COUNTER, "--all").stdout
    counted = cli("count", COUNTER, "--workers", 2)
    assert counted.stdout == "2\n" and "--workers is ignored" in counted.stderr
    drawn = cli("sample", COUNTER, "-k", 3, "--json").records[0]["solutions"]
    assert [each in PLANS for each in drawn] == [True] * 3
    for verb in "solve", "sample", "unique":
        assert "no solution" in cli(verb, COUNTER, "goal=0", code=1).stdout
    assert cli("solve", COUNTER, "--time-limit", 0, "--json", code=3).records[0]["solutions"] == []
